# Model-written data for the neural parser.

# Everyday sentences for the bundled flat. Their phrases are recombined, and the grammar gives the meanings.
seeds: >-
  go to the kitchen. go to the sofa. walk into the bedroom. enter the office. visit the living room. go to a chair.
  go to the red mug. go from the table to the bed. go to the office via the hallway. go through the kitchen to the bedroom.
  go to the bed without stepping on the rug. go to the kitchen but avoid the living room. go to the desk, avoiding the rug.
  avoid the kitchen and go to the office. go to the bedroom without going through the hallway. leave the room. come here.
  go to the lamp and then go to the plant. first go to the kitchen, then the office. go to the shelf and come back.
  go to the sofa after you visit the kitchen. before you go to the bed, open the door. go past the sofa to the lamp.
  stand next to the table. stand in front of the sofa. wait by the door. go to the left of the bed. go back. go to me.
  go to the nearest chair. go to the chair in the kitchen. go to the table with the mug on it. go behind the sofa.
  visit the kitchen, the office and the bedroom. visit the kitchen and the office in any order. visit every room.
  go to the kitchen or the bedroom. visit the office at least three times. visit the kitchen exactly twice.
  visit the kitchen at most two times. patrol the kitchen and the office. keep visiting the bedroom forever.
  do not go to the office until you visit the kitchen. go to the office only after the kitchen.
  whenever you visit the kitchen, go to the office. never enter the bedroom. do not step on the rug. avoid the rug.
  stay out of the kitchen. stay in the living room. keep away from the plant. do not touch the ball. do not open the door.
  you can enter the kitchen. turn left. turn right. turn around. face the lamp. face north. turn left twice.
  go forward. go forward two steps. move three steps forward and turn right. take one step. go backwards one step.
  turn right and walk to the wall. go forward until you reach the wall. turn left at the lamp. wait. stop.
  pick up the book. pick up the red mug. take the key from the shelf. grab a bottle. get the apple. pick it up.
  pick up the mug on the table. pick up the ball in the hallway. go to the kitchen and pick up the apple.
  put the book on the table. put the apple in the basket. put the blue mug on the counter. put it on the desk.
  take the ball to the bedroom. move the box into the office. carry the key to the kitchen without crossing the rug.
  move the book from the sofa to the shelf. put every mug on the shelf. put all the bottles in the box.
  put the apple and the book in the basket. put two bottles on the table. put the ball next to the plant.
  pick up the book and put it on the bed. get the mug, then take it to the office. put it down. drop the key. put it back.
  take the striped bottle to the sofa through the hallway. bring me the apple. bring me a mug. fetch the book for me.
  give me the key. bring the yellow ball here. bring me the mug from the bedroom. i need the book. bring me the bottle on the desk.
  i want the apple on the table. open the door. open the bedroom door. close the office door. open the door and go to the bed.
  open the office door with the key. go to the bedroom and close the door. if the door is open, close it.
  if there is a mug on the table, bring it to me. do that again. undo that.
  where is the key. where is the red mug. where are you. what is on the table. what is in the kitchen. what are you holding.
  how many mugs are there. how many chairs are in the kitchen. is the door open. is the book on the sofa.
  is there a ball in the hallway. which room is the bed in. what colour is the sofa. can you reach the office.
  how far is the kitchen. what can you do.

# Other ways to say a phrase, most of which the grammar refuses. A star is any English word that it does not know.
rewordings:
  go to: ["* to", "* over to", "* on over to", amble to, scoot over to, make a beeline for, find your way to, work your way to,
    report to, show up in, end up at, be in, get your butt to, set course for, pay a visit to, off to, get going to,
    your destination is, you are needed in, i will meet you in, meet me in, take a trip to, check on, aim for, land in]
  go: [scoot, zip, stroll, amble, trundle, cruise, dash, shuffle, trek, journey, crawl, make tracks, get moving, push on]
  walk: [stroll, keep walking, carry on walking, work your way, trudge, head on]
  visit: [pay a visit to, make a stop at, look in on, make a visit to, make a trip to, stop in at, call in on, pass by]
  enter: [slip into, step inside, duck into, set foot inside, make your way inside, get inside of]
  leave: [clear out of, get outta, depart, depart from, evacuate]
  come here: [get over here, come on over, come see me, join me, over here, come find me, report to me]
  come back: [make your way home, double back, retrace your steps, head back again, return to base]
  via: [by going through, passing through, making sure to pass, cutting across, routing through, by means of, by the way of]
  through: [by cutting through, right on through, straight through the middle of, by using]
  avoid: [steer well clear of, give a wide berth to, keep well out of, evade, sidestep, circumnavigate, stay the heck out of]
  avoiding: [steering clear of, evading, staying well off, making sure you miss, not entering]
  without: [but without ever, while never, and refrain from, and no, with no, but with no]
  do not: [refrain from trying to, you had better not, under no circumstances, on no account, you are not to, i forbid you to]
  never: [under no circumstances, at no point, at no time should you, you are never to, not ever]
  pick up: [scoop, nab, snatch, snatch up, fish out, gather up, hoist, lay hold of, get your hands on, take hold of, pluck, swipe]
  grab: [nab, snatch, snatch up, fish out, get ahold of, get a grip on, secure, procure]
  put: [plop, park, position, rest, shove, slip, tuck, pile, stack, plunk, bung, situate, arrange, unload, slide]
  take: [lug, ferry, cart, schlep, tote, shuttle, convey, escort, whisk, walk]
  move: [lug, ferry, cart, shove, slide, scoot, nudge, reposition, shuttle]
  bring me: [hand over, toss me, pass over, let me have, i would love, i am after, i could do with, get me hold of, i fancy,
    fetch over, run and get me, gimme, lemme have, i require, i am looking for, serve me, hook me up with]
  drop: [ditch, let loose, unhand, get rid of, set aside, discard]
  open: [crack open, swing open, push open, pull open, throw open, prop open, unlatch, get open]
  close: [slam, pull shut, push shut, swing shut, seal, latch, slam shut]
  turn: [swing, hang a, bear, wheel, twist, swerve, steer, make a turn, do a turn, bank]
  turn around: [do a one eighty, face the opposite way, flip around, reverse direction, about turn, whirl around]
  face: [point yourself at, aim at, square up to, orient yourself to, line up with, swing towards]
  forward: [dead ahead, frontwards, straight in front, the way you are facing, on ahead]
  steps: [strides, hops, notches, moves, clicks, spots, places]
  next to: [right up against, close up by, just by the side of, up next to, at the side of]
  then: [and once that is over, and following this, and from there, and when you finish, and straight after]
  and: [and while you are at it, and on top of that, and additionally, and be sure to]
  until: [up until, up to the point where, till such time as, and keep on until]
  every: [each and every, every last, every one of the]
  all the: [the whole lot of, each and every one of the, the entire set of]
  where is: [whereabouts is, where on earth is, where the heck is, any sign of, what happened to, i lost, locate for me,
    what is the location of, where might i find, where has gone]
  what is: [what all is, what have we got, what stuff is, what sits, name what is, anything]
  how many: [what number of, what is the count of, tally how many, just how many]
  wait: [hold still, sit tight, stand by, hold your horses, take a break]
  stop: [cease, hold it, come to a stop, cut it out]

# Words that add nothing.
fillers: [basically, actually, like, you know, i guess, sort of, literally, obviously, anyway, pronto, quick, at once,
  if you get a moment, for a bit, my friend, little robot, would you mind, go on and, i was hoping you could, your job is to,
  be a pal and, time to, all you have to do is, the goal is to, it would be great if you could, when you are ready, hurry up and,
  please, can you, thanks, now, just]
