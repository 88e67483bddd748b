# A model-written world.
format: 1
name: scout hut
map: |
  ###############
  #hhhhhhhh#kkkk#
  #hhhhhhhh.kkkk#
  #hhhhhhhh#kkkk#
  #hhhhhhhh###.##
  #hhhhhhhh#yyyy#
  ##.###.###yyyy#
  #sss#cccc#yyyy#
  #sss#cccc.yyyy#
  #sss#cccc#yyyy#
  ###############
rooms:
  h: hall
  k: kitchen
  y: yard
  c: cloakroom
  s: storeroom
things:
  - {id: table, kind: table, at: [2, 1], size: [3, 1]}
  - {id: round_badge, kind: badge, tags: [round], traits: [portable], on: table, at: [2, 1]}
  - {id: shiny_badge, kind: badge, tags: [round, shiny], traits: [portable], on: table, at: [3, 1]}
  - {id: plain_badge, kind: badge, traits: [portable], on: table, at: [4, 1]}
  - {id: bench, kind: bench, traits: [surface], at: [1, 3], size: [1, 2]}
  - {id: map, kind: map, traits: [portable], on: bench, at: [1, 3]}
  - {id: tarp, kind: tarp, traits: [walkable], at: [5, 3], size: [2, 2]}
  - {id: user, kind: person, at: [8, 5]}
  - {id: flag, kind: flag, at: [7, 1]}
  - {id: counter, kind: counter, at: [11, 1], size: [2, 1]}
  - {id: kettle, kind: kettle, traits: [portable], on: counter, at: [11, 1]}
  - {id: black_torch, kind: torch, color: black, traits: [portable], on: counter, at: [12, 1]}
  - {id: shelf, kind: shelf, at: [5, 9], size: [2, 1]}
  - {id: key, kind: key, on: shelf, at: [5, 9]}
  - {id: red_torch, kind: torch, color: red, traits: [portable], on: shelf, at: [6, 9]}
  - {id: rucksack, kind: rucksack, traits: [portable, container], at: [8, 7]}
  - {id: puddle, kind: puddle, traits: [walkable], at: [10, 7], size: [2, 2]}
  - {id: tent, kind: tent, at: [13, 9]}
  - {id: bin, kind: bin, at: [13, 5]}
  - {id: ball, kind: ball, at: [10, 5]}
  - {id: crate, kind: crate, traits: [container], at: [1, 9]}
  - {id: rope, kind: rope, traits: [portable], in: crate}
  - {id: compass, kind: compass, traits: [portable], on: bench, at: [1, 4]}
  - {id: kitchen_door, kind: door, at: [9, 2], state: closed}
  - {id: storeroom_door, kind: door, at: [2, 6], state: locked, key: key}
robot: {at: [3, 3], facing: east}
