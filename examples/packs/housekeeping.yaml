# Chores for the bundled flat, all in English.   wayword grammar check examples/packs/housekeeping.yaml
format: 1

synonyms:
  sofa: [chesterfield, davenport]
  go: [mosey]
  pick up: [yoink]
  blue mug: [bedside mug]

phrases:
  - {say: "shelve {thing}", means: "put {thing} on the shelf"}
  - {say: "sneak to {place}", means: "go to {place} without stepping on the rug"}
  - {say: "hamper {thing}", means: "put {thing} in the basket"}
  - {say: "gingerly", means: "without stepping on the rug"}  # said of any action
  - {say: "the long way round", means: "via the hallway"}  # a route
  - {say: "quiet hours", means: "never enter the bedroom"}  # a standing order
  - {say: "the crockery", means: "all the mugs"}  # a noun phrase
  - {say: "hop {n} squares", means: "go forward {n} steps"}  # this slot takes a number
  - {say: "tidy up", means: "shelve the crockery, then hamper the ball"}  # built on those above

examples:
  - {say: "mosey to the chesterfield", same_as: "go to the sofa"}
  - {say: "yoink the bedside mug", same_as: "pick up the blue mug"}
  - {say: "shelve the apple", same_as: "put the apple on the shelf"}
  - say: "before shelving both mugs, sneak to the kitchen"
    same_as: "before putting both mugs on the shelf, go to the kitchen without stepping on the rug"
  - {say: "take the book to the kitchen gingerly", same_as: "take the book to the kitchen without stepping on the rug"}
  - {say: "go to the kitchen the long way round", same_as: "go to the kitchen via the hallway"}
  - {say: "quiet hours", same_as: "never enter the bedroom"}
  - {say: "hop three squares", same_as: "go forward 3 steps"}
  - {say: "tidy up", same_as: "put all the mugs on the shelf, then put the ball in the basket"}
