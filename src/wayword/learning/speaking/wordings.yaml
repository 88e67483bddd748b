# Model-written sentences for what the SAIL corpus never speaks of: rooms, solid furniture and handling.
# A key lists the features that a leg must have, and a sentence is used only if the leg has all its slots.
turn:
  left: [turn left, turn left, turn to your left, turn to the left]
  right: [turn right, turn right, turn to your right, turn to the right]
  around: [turn around]
  straight steps0: [stay where you are]
walk:
  "": [walk forward COUNT steps, go forward COUNT steps, go straight for COUNT steps, walk to the GOAL, walk to the GOAL,
    go straight to the GOAL, go forward until you reach the GOAL, go forward into the ROOM, go forward into the ROOM,
    walk straight until you are in the ROOM, walk COUNT steps into the ROOM, go COUNT steps towards the AHEAD,
    follow the FLOOR hall to the GOAL, follow the FLOOR hall for COUNT steps]
  steps1: [go forward one step, take one step forward, move forward one step]
  wall: [walk forward until you reach the wall, go straight as far as you can]
handle:
  pick: [pick up THING, pick up THING, take THING]
  drop on: [put THING on HOLDER, put it on HOLDER, place THING on HOLDER]
  drop in: [put THING in HOLDER, put it in HOLDER, place THING in HOLDER]
  drop down: [put down THING, put it down, drop THING]
  open: [open THING, open the door]
  close: [close THING, close the door]
  wait: [wait, wait here]
