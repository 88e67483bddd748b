# Wayword's own vocabulary. The quoted words of grammar/*.lark need no entry here.
format: 1

verbs: [go, come, step, reach, visit, enter, find, look, arrive, hit, revisit, follow, take, pass, cross, use, touch,
  cut, leave, return, stand, stop, end, get, put, patrol, turn, face, make, hang, keep, continue, stay, pick, lift,
  hold, carry, fetch, bring, give, move, drop, open, close, lock, avoid, wait, do, see, have, contain, meet, lead, belong,
  need, want, occur, unit, start, stick, skip, metre, meter, centimetre, centimeter, second, hand, repeat, point, back, let, mean]

synonyms:
  go: [walk, move, head, travel, drive, proceed, navigate, run, roll, advance, progress, hurry, wander, pop, nip, march,
    get yourself, take yourself, direct yourself, move yourself, relocate, set off, venture, zip, scurry, trot, stroll, dash, rush, cruise, steer]
  go to: [goto, gone to, been to, been in, been at, swing by, drop by, head for, make for]
  reach: [approach, got to, get to]
  visit: [explore, tour, check out, inspect, see]
  find: [locate, seek, search for]
  leave: [exit, vacate]
  cross: [traverse]
  step: [tread, set foot]
  touch: [disturb, bump into, bump, run over]
  turn: [rotate, spin, pivot, swivel, orient, veer]
  around: [round]
  take: [snatch, nab, procure, fish out, grab, collect, snag, grasp, seize, retrieve, obtain, acquire, remove, taken, grabbed]
  pick up: [pickup, scoop up, get hold of, picked up]
  put: [place, set, lay, deposit, stick, store, stow, stash, pop, throw, toss, chuck, dump, load, plonk, plop, pile, stack, rest, position, insert, tuck, slip, pack, add]
  carry: [push, shift, transfer, transport, deliver, drag, pull, slide, haul, relocate, run, send, ferry, lug, slide, shove, cart, wheel]
  give me: [gimme]
  going to: [gonna]
  out of: [outta]
  come here: [cmere, c'mere]
  north west: [northwest]
  north east: [northeast]
  south west: [southwest]
  south east: [southeast]
  kind of: [kinda, sort of]
  i is: [im]
  i would: [id]
  let us: [lets]
  that is: [thats]
  you have: [youve, uve]
  do you: [d'you, dyou]
  throw away: [dispose of, discard]
  will not: [wont]
  should not: [shouldnt]
  must not: [mustnt]
  would not: [wouldnt]
  did not: [didnt]
  have not: [havent, haven t, hasnt, hasn t]
  what: [wat, wut]
  left: [lft]
  gather: [round up, assemble]
  let me: [lemme]
  want to: [wanna]
  have to: [gotta, have got to]
  to: ["2", "->", →]
  the: [da]
  where: [whereabouts]
  abilities: [capabilities, skills, functions]
  give: [hand, pass, toss]
  drop: [release]
  open: [unlock]
  close: [shut]
  closed: [shut]
  wait: [pause, hang on, hold on]
  stop: [halt, freeze]
  stand: [park, park yourself]
  stay: [remain, steer]
  continue: [carry on]
  avoid: [bypass, ignoring, dodge, shun, eschew, skirt, circumvent]
  see: [view, notice, observe, spot]
  meet: [intersect, cross, join]
  occur: [happen]
  belong: [live]
  undo: [revert]
  unit: [cell, square, space, tile, block, pace, segment, movement, section]
  forward: [forwards, fwd, onward, onwards]
  backwards: [backward]
  towards: [toward]
  through: [thru]
  until: [till, til]
  past: [beyond]
  next to: [beside, alongside, adjacent to]
  near: [nearby, close by]
  near to: [close to, closer to]
  on: [atop, upon]
  in: [within]
  with: [w/, w]
  without: [w/o]
  and: ["&", "+", plus, as well as, n]
  then: [subsequently, thereafter]
  one: ["1"]
  between: [btwn]
  i do not care: [idc]
  would you: [wouldya]
  first: [1st, beforehand, firstly, first of all, initially, to start, to begin with, to start with]
  finally: [lastly, last of all, at last]
  afterwards: [afterward, later, later on, after this, after which, following that]
  after that: [when you are done, when you're done, once you're done, once that's done, when that's done, when done,
    once done, once that is done, when that is done]
  next: [secondly, thirdly]
  while: [whilst, as you]
  before: [prior to, b4]
  if: [in case, provided, provided that, assuming, as long as]
  about: [approximately, roughly, around]
  closest: [nearest, closer, nearer]
  farthest: [furthest, farther, further]
  quicker: [faster, quickest, fastest, shorter, shortest]
  easier: [easiest]
  centre: [center]
  colour: [color]
  coloured: [colored]
  is: [are, am, "'s", "'re", "'m", r]
  is not: [isnt, arent, isn t, aren t]
  was: [were]
  have: [has, "'ve"]
  will: ["'ll", wo, shall]
  can: [ca]
  not: [n't]
  do not: [dont, don t, don not, doesnt, doesn t]
  can not: [cannot, cant, can t]
  what is: [whats]
  where is: [wheres]
  there is: [theres]
  it is: [its]
  you is: [youre, ur]
  you: [u, ya]
  your: [ur]
  me: [us]
  make sure: [ensure, be sure]
  never mind: [nevermind, nvm]
  any more: [anymore]
  forbidden: [prohibited, off limits, out of bounds, banned]
  allowed: [permitted]
  forever: [endlessly, indefinitely, continuously, perpetually, for ever, continually]
  rules: [rule, restriction, restrictions, ban, prohibition, prohibitions]
  times: [time, occasions]
  separate: [distinct]
  less: [fewer]
  strict: [specific, exact]
  sequentially: [consecutively]
  "yes": [yeah, yep, yup, sure, correct]
  "no": [nope, nah]
  oops: [whoops, oh no]
  ok: [okay, k, kk]
  degrees: [°, deg]
  "90": [ninety]
  "180": [one hundred and eighty, a hundred and eighty]
  nightstand: [bedside table, night table, night stand]
  could: [cld, cud]
  would: [wld, wud, "'d"]
  get: [got]
  great: [good, nice, perfect, cool, awesome, excellent, lovely, fine, brilliant, wonderful, super]
  rather: [on second thought, on second thoughts, correction]
  mean: [meant]
  hall: [hallway, corridor, passage, passageway, aisle, path, way, route]
  intersection: [junction, crossroads, crossing]
  spot: [place, location, position, point, cell, square]
  purple: [violet]
  maximum: [max, maximal]
  minimum: [min, minimal]
  rectangular: [rectangle, oblong]
  room: [rectangle, area, zone, place, location, region]
  thing: [object, item, obstacle, stuff]
  floor: [ground]
  person: [human, user, man, woman, guy]
  sofa: [couch]
  rug: [carpet]
  mug: [cup]
  bin: [trash can, trashcan, trash, garbage can, wastebasket, dustbin, rubbish bin]
  shelf: [bookshelf, bookcase]
  counter: [countertop, worktop]
  living room: [lounge, sitting room, livingroom]
  microphone: [mic]
  phone: [telephone]
  bicycle: [bike]
  fridge: [refrigerator]
  tv: [television]
  door: [doorway]
  grey: [gray]
  wooden: [wood]
  big: [large]
  small: [little]

nouns: [hall, intersection, corner, dead end, spot, room, thing, floor, wall, person, door, furniture, table, desk,
  chair, sofa, bed, shelf, counter, lamp, plant, rug, mat, mug, book, ball, key, box, bottle, apple, basket, bin,
  fridge, tv, kitchen, bedroom, bathroom, office, living room, garage, garden]
adjectives: [red, orange, yellow, green, blue, purple, pink, brown, black, white, grey, wooden, rectangular, big, small]

words:
  NUMBER: {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10,
    eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18,
    nineteen: 19, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, ninety: 90, "a hundred, one hundred": 100}
  ORDINAL: {first: 1, next: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8}
  TIMES: {once: 1, twice: 2, thrice: 3}
  SIDE: {"left, anticlockwise, counterclockwise, counter clockwise, anti clockwise": left, "right, clockwise": right}
  COMPASS: {"north, northwards, northward, northern": north, "east, eastwards, eastward, eastern": east,
    "south, southwards, southward, southern": south, "west, westwards, westward, western": west}
  NOUN:
    one: one @-0.3
    end: end
    opening, exit, turning: opening
  ADJ:
    open, opened: opened
    closed, shut: shut
    locked: locked
    unlocked: λx.door(x) ∧ ¬locked(x)
    empty, vacant: empty
    other, remaining: other
    same: λx.one(x)
    plain, ordinary: untagged @-0.7
  RANK:
    nearest, closest, closer, nearer: λx.nearest(x, you)
    farthest, furthest, farther, further: λx.farthest(x, you)
    leftmost, left most: λx.extreme(x, left)
    rightmost, right most: λx.extreme(x, right)
    northernmost: λx.extreme(x, north)
    easternmost: λx.extreme(x, east)
    southernmost: λx.extreme(x, south)
    westernmost: λx.extreme(x, west)
    middle, centre, center, central: middle
    last, final: last
    other: other @-0.3
  WAY:
    long, longer, longest, far: longer
    short, shorter, shortest, near: shorter

courtesies: [please, pls, plz, kindly, thanks, thank you, thx, ty, cheers, hey, hi, hello, yo, robot, ok, okay,
  alright, all right, well, um, uh, er, possibly, please and thank you, for us, right this minute, this instant,
  straightaway, swiftly, safely, nicely, sorry to trouble you, sorry to ask, pardon me, basically, certainly,
  definitely, absolutely, obviously, honestly, hmm, umm, ummm, uhh, uhm, erm, hm, ah, aha, oi, hiya, howdy, oh, just,
  simply, quickly, slowly, carefully, gently, directly, asap, right now, right away, straight away, for me,
  if you can, if you could, if you would, if you don't mind, if possible, when you can, when you get a sec,
  when you get a chance, when you have a moment, when you get a second, when you get a minute, when you have a sec,
  when you have a second, when you have a minute, real quick, would you, will you, could you, can you, good morning,
  good afternoon, good evening, excuse me, mate, buddy, very much, so much, a lot, currently, current, now,
  at the moment, at all costs, at all, exactly, really, be a dear and, do me a favour and, do me a favor and,
  kind regards, best regards, regards, sincerely, thanks in advance, thank you in advance, good job, well done,
  nice one, right so, hang on, wait a sec, hold on, pretty please, darling, hi there, hello there, hey there, quick favor, quick favour, quick question, sorry for my english, k, kk, thnx, tnx, pl, plez, my love, sweetie, dear, if that is ok, if that's ok, if you like,
  for now, today, still, already, presently, many thanks, thanks a lot, thanks a bunch, ta, much appreciated,
  appreciate it, like, so, yeah, dear robot, my friend, friend, pal, dude, bud, bot, sir, sorry to bother you,
  if you please, if you wouldn't mind, if it's not too much trouble, when you're ready, when ready,
  whenever you're ready, at your convenience, at your earliest convenience, when you have time,
  when you have a chance, when you get a moment, as soon as possible, as soon as you can, as fast as you can,
  as quickly as possible, quick, hurry up, at once, immediately, promptly, altogether, in total, in all,
  all together, actually, anyway, by the way, btw, by any chance, though, listen, morning, right then, lol, oh and,
  one more thing, you know, i guess, just now, a minute, a sec, a moment, for a minute, for a sec, for a second,
  for a moment, for a bit, i think, i believe, maybe, probably, perhaps, together, for starters, do us a favour and, do us a favor and,
  for goodness sake, for heaven's sake, sorry to be a pain, when you've got a minute, when you've got a moment, ooh, xx, xxx, sweetheart, honey, hun,
  poppet, ever so much, at present, a bit, a little, a little bit,
  bro, bruh, omg, ugh, haha, lmao, tbh, rn, cheers mate, be a love and, be a good robot and, there's a dear,
  there's a good robot, there's a love, good robot, shall we, won't you, wouldn't you, if you'd be so kind,
  if you would be so kind]

negations: [isn, forbidden, prohibited, neither, none, not, n't, never, dont, don, cannot, cant, without, avoid, avoiding, avoids, except, unless, nor]
