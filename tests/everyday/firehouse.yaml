# A model-written world.
format: 1
name: firehouse
cell_size: 0.6
map: |
  ###############
  #ggggggg#kkkkk#
  #ggggggg.kkkkk#
  #ggggggg#kkkkk#
  #ggggggg###.###
  #ggggggg.hhhhh#
  #ggggggg#hhhhh#
  ##.######.###.#
  #sssss#dddd#oo#
  #sssss#dddd#oo#
  ###############
rooms:
  g: garage
  k: kitchen
  h: hallway
  s: storeroom
  d: dormitory
  o: office
things:
  - {id: store_door, kind: door, at: [2, 7], state: locked, key: key}
  - {id: dorm_door, kind: door, at: [9, 7], state: closed}
  - {id: kitchen_door, kind: door, at: [8, 2], state: open}
  - {id: truck, kind: truck, color: red, traits: [], at: [2, 2], size: [2, 3]}
  - {id: bench, kind: bench, traits: [surface], at: [5, 1], size: [3, 1]}
  - {id: red_helmet, kind: helmet, color: red, traits: [portable], on: bench, at: [5, 1]}
  - {id: yellow_helmet, kind: helmet, color: yellow, tags: [damaged], traits: [portable], on: bench, at: [6, 1]}
  - {id: white_helmet, kind: helmet, color: white, traits: [portable], on: bench, at: [7, 1]}
  - {id: mat, kind: mat, at: [7, 5]}
  - {id: puddle, kind: puddle, traits: [walkable], at: [5, 3], size: [2, 1]}
  - {id: crate, kind: crate, traits: [container], at: [1, 6]}
  - {id: hose, kind: hose, traits: [portable], at: [5, 6]}
  - {id: table, kind: table, at: [12, 1], size: [2, 1]}
  - {id: red_mug, kind: mug, color: red, on: table, at: [12, 1]}
  - {id: blue_mug, kind: mug, color: blue, on: table, at: [13, 1]}
  - {id: user, kind: person, at: [13, 3]}
  - {id: pole, kind: pole, traits: [], at: [13, 5]}
  - {id: desk, kind: desk, at: [12, 9]}
  - {id: key, kind: key, on: desk}
  - {id: radio, kind: radio, traits: [portable], on: desk}
  - {id: bed, kind: bed, at: [7, 9], size: [2, 1]}
  - {id: black_helmet, kind: helmet, color: black, tags: [damaged], traits: [portable], on: bed, at: [7, 9]}
  - {id: shelf, kind: shelf, at: [4, 9], size: [2, 1]}
  - {id: axe, kind: axe, traits: [portable], on: shelf, at: [5, 9]}
robot: {at: [5, 5], facing: north}
