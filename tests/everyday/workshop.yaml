# A model-written world.
format: 1
name: workshop
map: |
  ####################
  #gggggggggggg#hhhhh#
  #gggggggggggg.hhhhh#
  #gggggggggggg#hhhhh#
  #gggggggggggg#######
  #gggggggggggg.ttttt#
  ###.######.###ttttt#
  #wwwwwww#yyyy#ttttt#
  #wwwwwww#yyyy#######
  #wwwwwww.yyyy.ppppp#
  #wwwwwww#yyyy#ppppp#
  #wwwwwww#yyyy#ppppp#
  ####################
rooms:
  g: garden
  h: {name: greenhouse, tags: [warm]}
  t: tool shed
  w: workshop
  y: yard
  p: paint store
things:
  - {id: user, kind: person, at: [2, 9]}
  - {id: workbench, kind: workbench, traits: [surface], at: [1, 11], size: [3, 1]}
  - {id: hammer, kind: hammer, traits: [portable], on: workbench, at: [1, 11]}
  - {id: large_wrench, kind: wrench, tags: [large, rusty], traits: [portable], on: workbench, at: [3, 11]}
  - {id: toolbox, kind: toolbox, color: blue, traits: [container], at: [7, 11]}
  - {id: small_wrench, kind: wrench, tags: [small, shiny], traits: [portable], in: toolbox}
  - {id: lathe, kind: lathe, traits: [], at: [1, 7]}
  - {id: stool, kind: stool, traits: [surface], at: [6, 7]}
  - {id: key, kind: key, tags: [iron], on: stool}
  - {id: tarp, kind: tarp, traits: [walkable], at: [6, 8], size: [2, 3]}
  - {id: workshop_door, kind: door, color: red, at: [3, 6], state: closed}
  - {id: greenhouse_door, kind: door, tags: [glass], at: [13, 2], state: closed}
  - {id: shed_door, kind: door, tags: [wooden], at: [13, 5], state: locked, key: key}
  - {id: lawn, kind: lawn, traits: [walkable], at: [5, 2], size: [4, 3]}
  - {id: tall_tree, kind: tree, tags: [tall], traits: [], at: [2, 2]}
  - {id: young_tree, kind: tree, tags: [young], traits: [], at: [12, 1]}
  - {id: fountain, kind: fountain, tags: [stone], traits: [], at: [10, 3]}
  - {id: bench, kind: bench, traits: [surface], at: [6, 1], size: [2, 1]}
  - {id: glove, kind: glove, traits: [portable], on: bench, at: [6, 1]}
  - {id: watering_can, kind: watering can, traits: [portable], at: [1, 5]}
  - {id: wheelbarrow, kind: wheelbarrow, traits: [container], at: [1, 1]}
  - {id: table, kind: table, at: [16, 1], size: [3, 1]}
  - {id: plain_pot, kind: pot, traits: [portable], on: table, at: [18, 1]}
  - {id: painted_pot, kind: pot, tags: [painted], traits: [portable], on: table, at: [16, 1]}
  - {id: chipped_pot, kind: pot, tags: [painted, chipped], traits: [portable], on: table, at: [17, 1]}
  - {id: crate, kind: crate, traits: [container], at: [18, 3]}
  - {id: tomato, kind: tomato, traits: [portable], in: crate}
  - {id: shelf, kind: shelf, at: [18, 5], size: [1, 2]}
  - {id: saw, kind: saw, traits: [portable], on: shelf, at: [18, 5]}
  - {id: rope, kind: rope, traits: [portable], on: shelf, at: [18, 6]}
  - {id: mower, kind: mower, traits: [], at: [15, 7]}
  - {id: bin, kind: bin, at: [12, 11]}
  - {id: barrel, kind: barrel, traits: [], at: [12, 7]}
  - {id: red_bucket, kind: bucket, color: red, traits: [portable, container], at: [9, 11]}
  - {id: brick, kind: brick, traits: [portable], at: [9, 7]}
  - {id: rack, kind: rack, traits: [surface], at: [18, 9], size: [1, 3]}
  - {id: white_tin, kind: tin, color: white, traits: [portable], on: rack, at: [18, 9]}
  - {id: yellow_tin, kind: tin, color: yellow, traits: [portable], on: rack, at: [18, 10]}
  - {id: black_tin, kind: tin, color: black, tags: [empty], traits: [portable], on: rack, at: [18, 11]}
  - {id: green_bucket, kind: bucket, color: green, traits: [portable, container], at: [15, 11]}
robot: {at: [4, 9], facing: east}
