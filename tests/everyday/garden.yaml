# A model-written world.
format: 1
name: garden
cell_size: 0.6
map: |
  ###############
  #gggggg#cccccc#
  #gggggg.cccccc#
  #gggggg#cccccc#
  ###.#######.###
  #yyyyyyyyyyyyy#
  #yyyyyyyyyyyyy#
  ###.#######.###
  #ssssss##ttttt#
  #ssssss##ttttt#
  ###############
rooms:
  g: greenhouse
  c: cafe
  y: courtyard
  s: shop
  t: shed
things:
  - {id: greenhouse_door, kind: door, at: [3, 4], state: closed}
  - {id: shed_door, kind: door, at: [11, 7], state: locked, key: key}
  - {id: bench, kind: bench, traits: [surface], tags: [wooden], at: [1, 1], size: [3, 1]}
  - {id: fern, kind: fern, traits: [portable], on: bench, at: [1, 1]}
  - {id: cactus, kind: cactus, traits: [portable], on: bench, at: [2, 1]}
  - {id: red_pot, kind: pot, color: red, tags: [large], traits: [portable], on: bench, at: [3, 1]}
  - {id: wheelbarrow, kind: wheelbarrow, traits: [container], at: [6, 1]}
  - {id: trowel, kind: trowel, traits: [portable], in: wheelbarrow}
  - {id: table, kind: table, at: [12, 1], size: [2, 1]}
  - {id: mug, kind: mug, color: white, on: table, at: [12, 1]}
  - {id: scone, kind: scone, traits: [portable], on: table, at: [13, 1]}
  - {id: green_chair, kind: chair, color: green, at: [9, 1]}
  - {id: white_chair, kind: chair, color: white, at: [13, 6]}
  - {id: user, kind: person, at: [13, 3]}
  - {id: puddle, kind: puddle, traits: [walkable], at: [6, 5], size: [2, 1]}
  - {id: fountain, kind: fountain, traits: [], at: [9, 6]}
  - {id: gnome, kind: gnome, traits: [portable], at: [1, 5]}
  - {id: bin, kind: bin, at: [1, 6]}
  - {id: mat, kind: mat, at: [3, 8]}
  - {id: counter, kind: counter, at: [5, 9], size: [2, 1]}
  - {id: key, kind: key, on: counter, at: [5, 9]}
  - {id: shelf, kind: shelf, at: [1, 9], size: [2, 1]}
  - {id: blue_pot, kind: pot, color: blue, tags: [small], traits: [portable], on: shelf, at: [1, 9]}
  - {id: green_pot, kind: pot, color: green, tags: [small, cracked], traits: [portable], on: shelf, at: [2, 9]}
  - {id: spade, kind: spade, traits: [portable], at: [13, 9]}
robot: {at: [10, 5], facing: west}
