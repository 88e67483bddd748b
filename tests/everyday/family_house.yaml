# A model-written world.
format: 1
name: family house
map: |
  #################
  #ppppp#ddddd#ggg#
  #ppppp.ddddd#ggg#
  #ppppp#ddddd#ggg#
  #ppppp#ddddd#ggg#
  ##.######.####.##
  #lllllllllllllll#
  #lllllllllllllll#
  #lllllllllllllll#
  ###.########.####
  #nnnnnn#bbbbbbbb#
  #nnnnnn#bbbbbbbb#
  #nnnnnn#bbbbbbbb#
  #################
rooms:
  p: pantry
  d: dining room
  g: garage
  l: lounge
  n: nursery
  b: bathroom
things:
  - {id: freezer, kind: freezer, traits: [container], at: [1, 1]}
  - {id: pizza, kind: pizza, traits: [portable], in: freezer}
  - {id: worktop, kind: worktop, traits: [surface], at: [3, 1], size: [3, 1]}
  - {id: kettle, kind: kettle, traits: [portable], on: worktop, at: [3, 1]}
  - {id: banana, kind: banana, traits: [portable], on: worktop, at: [5, 1]}
  - {id: bin, kind: bin, at: [5, 4]}
  - {id: table, kind: table, at: [8, 2], size: [3, 1]}
  - {id: white_plate, kind: plate, color: white, traits: [portable], on: table, at: [8, 2]}
  - {id: blue_plate, kind: plate, color: blue, traits: [portable], on: table, at: [9, 2]}
  - {id: green_plate, kind: plate, color: green, traits: [portable], on: table, at: [10, 2]}
  - {id: black_stool, kind: stool, color: black, tags: [tall], traits: [surface], at: [7, 4]}
  - {id: piano, kind: piano, traits: [], at: [11, 4]}
  - {id: garage_door, kind: door, at: [14, 5], state: locked, key: key}
  - {id: workbench, kind: workbench, traits: [surface], at: [13, 1], size: [3, 1]}
  - {id: hammer, kind: hammer, traits: [portable], on: workbench, at: [14, 1]}
  - {id: bicycle, kind: bicycle, traits: [], at: [13, 3]}
  - {id: carpet, kind: carpet, color: beige, traits: [walkable], at: [5, 6], size: [2, 2]}
  - {id: armchair, kind: armchair, traits: [surface], at: [1, 8]}
  - {id: remote, kind: remote, traits: [portable], on: armchair}
  - {id: sideboard, kind: sideboard, traits: [surface], at: [11, 6], size: [2, 1]}
  - {id: key, kind: key, on: sideboard, at: [11, 6]}
  - {id: newspaper, kind: newspaper, traits: [portable], on: sideboard, at: [12, 6]}
  - {id: television, kind: television, traits: [], at: [15, 8]}
  - {id: user, kind: person, at: [10, 8]}
  - {id: nursery_door, kind: door, at: [3, 9], state: closed}
  - {id: cot, kind: cot, traits: [container], at: [6, 10], size: [1, 2]}
  - {id: doll, kind: doll, traits: [portable], in: cot}
  - {id: red_stool, kind: stool, color: red, tags: [small], traits: [surface], at: [1, 12]}
  - {id: toy_box, kind: box, at: [4, 12]}
  - {id: bathroom_door, kind: door, at: [12, 9], state: open}
  - {id: sink, kind: sink, traits: [container], at: [8, 10]}
  - {id: hamper, kind: hamper, traits: [container], at: [8, 12]}
  - {id: bathtub, kind: bathtub, traits: [container], at: [14, 12], size: [2, 1]}
  - {id: rack, kind: rack, traits: [surface], at: [14, 10], size: [2, 1]}
  - {id: pink_towel, kind: towel, color: pink, tags: [fluffy], traits: [portable], on: rack, at: [14, 10]}
  - {id: grey_towel, kind: towel, color: grey, tags: [fluffy, wet], traits: [portable], on: rack, at: [15, 10]}
  - {id: puddle, kind: puddle, traits: [walkable], at: [11, 11], size: [2, 1]}
robot: {at: [8, 7], facing: west}
