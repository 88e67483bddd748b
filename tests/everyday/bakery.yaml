# A model-written world.
format: 1
name: bakery
cell_size: 0.6
map: |
  ################
  #sssssss#bbbbbb#
  #sssssss.bbbbbb#
  #sssssss#bbbbbb#
  #sssssss#bbbbbb#
  ##.#######.##.##
  #ccccc#yyyyy#pp#
  #ccccc.yyyyy#pp#
  #ccccc#yyyyy#pp#
  ################
rooms: {s: shop, b: bakehouse, c: cafe, y: yard, p: pantry}
things:
  - {id: counter, kind: counter, at: [2, 1], size: [3, 1]}
  - {id: plain_tin, kind: tin, traits: [portable], on: counter, at: [2, 1]}
  - {id: round_tin, kind: tin, traits: [portable], tags: [round], on: counter, at: [3, 1]}
  - {id: dented_tin, kind: tin, traits: [portable], tags: [round, dented], on: counter, at: [4, 1]}
  - {id: mat, kind: mat, at: [5, 2], size: [2, 2]}
  - {id: user, kind: person, at: [1, 4]}
  - {id: till, kind: till, traits: [], at: [7, 1]}
  - {id: oven, kind: oven, traits: [], at: [14, 1]}
  - {id: table, kind: table, at: [10, 1], size: [2, 1]}
  - {id: loaf, kind: loaf, traits: [portable], on: table, at: [10, 1]}
  - {id: white_bowl, kind: bowl, traits: [portable], color: white, on: table, at: [11, 1]}
  - {id: rack, kind: rack, traits: [surface], at: [14, 3]}
  - {id: key, kind: key, on: rack}
  - {id: mixer, kind: mixer, traits: [], at: [9, 4]}
  - {id: black_stool, kind: stool, traits: [surface], color: black, tags: [tall], at: [12, 4]}
  - {id: red_stool, kind: stool, traits: [surface], color: red, tags: [padded], at: [4, 8]}
  - {id: bench, kind: bench, traits: [surface], at: [1, 8], size: [2, 1]}
  - {id: blue_bowl, kind: bowl, traits: [portable], color: blue, on: bench, at: [1, 8]}
  - {id: menu, kind: menu, traits: [portable], on: bench, at: [2, 8]}
  - {id: crate, kind: crate, traits: [container], at: [7, 8]}
  - {id: broom, kind: broom, traits: [portable], at: [9, 8]}
  - {id: bin, kind: bin, at: [11, 8]}
  - {id: shelf, kind: shelf, at: [13, 8], size: [2, 1]}
  - {id: jar, kind: jar, traits: [portable], on: shelf}
  - {id: yard_door, kind: door, at: [10, 5], state: closed}
  - {id: pantry_door, kind: door, at: [13, 5], state: locked, key: key}
robot: {at: [3, 3], facing: east}
