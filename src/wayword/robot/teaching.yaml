# The ways in which people teach a word. {new} is what is taught, and {old} what it means.
# (a|b) is a choice and [a] may be left out. Commas and quotes are ignored, but no frame matches inside quotes.
# The first frame that fits is used.
format: 1

# These may come before any frame. After a firm one, there is no doubt that a lesson follows.
openings: "(please|ok|okay|so|now|also|and|hey|hi|robot|well|oh|actually|no|by the way|btw|just so you know|fyi|listen|here|from here|in this house|in my house|around here)"
firm openings: "(from now on|from here on [out]|in [the] future|going forward|henceforth|(learn|add|define|teach yourself|here is|here's|i have) [a|another|this|the following] [new] (word|command|phrase|term|name|routine|trick|shortcut) [for you]|(remember|learn|note|know) [this|that]|teach|lesson|new (word|command|phrase|rule)|let (me|us) teach you [that|something|a new word|a word|a new command]|i (want|would like) to teach you [that|something|a new word]|let's say [that])"
closings: "(please|thanks|thank you|ok|okay|got it|from now on|in [the] future|instead|will you)"

# These are put in wherever their names stand in capitals.
parts:
  WHEN: "(when|whenever|if|every time|each time|any time|anytime)"
  ISAY: "((i|we|someone|somebody|people) (say|says|said|type|write|shout|use|mention|ask for|talk about|refer to|tell you [to]|ask you to)|you hear [me say])"
  IMEAN: "((i|we|they) [really|just|actually] (mean|meant) [for you to|that you should]|what i [really] mean is|(i am|i'm) (referring to|talking about|asking you to)|i (want|need|would like|expect) you to|i'd like you to|(it|that|this) [just] means)"
  WORD: "[the (word|phrase|command|term|name|verb|expression)]"
  ALIAS: "(((another|a different|an other|my|our|a|the|a new) (word|name|term|nickname)|a synonym|synonym|an alias|short|shorthand|slang|code|a shortcut|an abbreviation) (for|of)|(another|my|our|a) way (of saying|to say))"
  SAME: "(the same [thing] as|synonymous with|equivalent to|equal to)"
  MEANS: "([just|simply|really|also|now|always] (means|stands for|refers to)|(will|should|shall|is going to|is to) mean)"
  LETUS: "[let's|let us|lets|(we|i) (will|shall|can|usually|always)|we'll|i'll|we|i|you (can|may|should)|(can|could|shall) (we|you)|(i am|i'm|we are|we're) going to|i want to|i want you to|i'd like to]"
  CALLED: "(is|'s|will be|shall be) [now|also] (called|named|known as|nicknamed)"
  DEED: "((that|this|the last) (command|routine|task|sequence|job)|what you (did|just did|have just done)|all [of] that)"

frames:
  # Whatever fits one of these is a lesson.
  firm:
    - "WHEN ISAY WORD {new} [then] IMEAN {old}"
    - "(define|treat|understand|interpret|read) WORD {new} (as|to mean|as meaning) {old}"
    - "(take|use) WORD {new} to mean {old}"
    - "let WORD {new} (mean|stand for) {old}"
    - "(i|we|i'll|we'll|i will|we will|let's) (say|use) WORD {new} (to mean|(when|whenever|if) IMEAN|instead of|for) {old}"
    - "the (word|phrase|command|term|verb|expression) {new} MEANS {old}"
    - "the (meaning|definition) of WORD {new} is {old}"
    - "WORD {new} is defined as {old}"
    - "(my|our|the) (word|name|nickname) for {old} is {new}"
    - "{new} is what (i|we) call {old}"
    - "{new} is how (i|we) say {old}"
  # So is this, unless {new} is a noun phrase already.
  by:
    - "by WORD {new} IMEAN {old}"
  # So is whatever fits one of these, and either side may be the new one.
  either way:
    - "WORD {new} (is|are) [just|simply] ALIAS {old}"
    - "(another word|another name|a synonym) for {old} is {new}"
    - "WORD {new} means SAME {old}"
    - "{new} and {old} (mean the same [thing]|are synonyms)"
  # These name the last command that was carried out. So does "call that …", if what follows is no thing's name.
  deed:
    - "LETUS (call|name|dub) DEED [a|an] {new}"
    - "LETUS call that (a|an) {new}"
    - "LETUS (remember|save|store|record|learn) (DEED|that) as [a|an] {new}"
    - "DEED CALLED {new}"
  # These name a thing. Where {old} and {new} meet, the noun phrase is taken to end where it reads best.
  naming:
    - "LETUS (refer to|label) {old} as {new}"
    - "give {old} the (name|nickname) {new}"
    - "LETUS rename {old} (to|as) {new}"
    - "LETUS (call|name|nickname|dub|rename|christen) {old} {new}"
    - "{old} CALLED {new}"
    - "{old} 's name is {new}"
    - "the name of {old} is {new}"
    - "(remember|save) {old} as {new}"
    - "let {old} be (called|named|known as) {new}"
    - "let {new} be {old}"
    - "let {old} be {new}"
  # So do these, after a firm opening, if {new} begins with one of the `owners`.
  owning:
    - "{old} (is|'s|will be) {new}"
    - "{new} (is|will be) {old}"
  # These are also how people make remarks: {new} must be in quotes, or hold a word that the robot does not know.
  loose:
    - "{new} (is|are) SAME {old}"
    - "{new} MEANS {old}"
    - "{new} (=|equals) {old}"
    - "to {new} is to {old}"
    - "{new} (tells you to|(should|will) (make you|tell you to)) {old}"
    - "WHEN ISAY WORD {new} {old}"
  # Likewise, and {old} must be a kind of thing.
  kind:
    - "(a|an) {new} is [just|simply] (a|an) [(kind|type|sort) of] {old}"
    - "{new} are [just] {old}"
  # Only in quotes.
  quoted:
    - "{new} is {old}"
  # These speak of something that was taught.
  forget:
    - "(forget|unlearn) [about] WORD {new}"
    - "forget what {new} means"
  ask:
    - "what (does|did) WORD {new} mean"
    - "what do (i|we) mean by {new}"

# A lesson has a quotation, a word that the robot does not know, or one of these; or it is one of owning.
cues: [mean, means, say, call, called, name, word, forget, that as, "="]
owners: [my, our]
# What may lead into a meaning, and belongs to neither side: "when I say tea time, you bring me the mug".
lead-ins: [then, you, you should, you must, you will, you need to, you have to, you are to]

# "That means…" and "no means no" teach nothing.
not new: [it, that, this, which, what, who, he, she, they, there, i, you, we, "no", "yes", all, any, by, if, when]
not old: [a lot, the world, so much, nothing, everything, business, well, that, "no"]
not names: [a, an, to, at, in, on, if, when, later, back, tomorrow, tonight, today, soon, quits, "off", up, out, even,
  again, now, over, here, and, then, for, from, with, after, before, sometime, maybe, names, crazy, stupid]

# What is named by these is the cell where the robot stands.
this spot: [here, this spot, this place, this position, this location, this cell, where you are, where you are now,
  your position, your current position]
# Words that stand for any noun phrase, if they are on both sides.
placeholders: [x, y, z, something, someone, somebody, somewhere, sth, it]
# A sentence that begins so goes on with the meaning.
continuations: [then, and, after that, afterwards, next, finally, but]
