# A model-written world.
format: 1
name: theatre
cell_size: 0.6
map: |
  ###############
  #www#sssssssss#
  #www.sssssssss#
  #www#sssssssss#
  ##.#########.##
  #ccccccccccccc#
  ##.####.####.##
  #ddd#ggggg#ppp#
  #ddd.ggggg#ppp#
  #ddd#ggggg#ppp#
  ###############
rooms:
  w: wings
  s: stage
  c: corridor
  d: dressing room
  g: green room
  p: prop store
things:
  - {id: stage_door, kind: door, at: [12, 4], state: closed}
  - {id: dressing_door, kind: door, at: [2, 6], state: open}
  - {id: store_door, kind: door, at: [12, 6], state: locked, key: key}
  - {id: desk, kind: desk, at: [1, 1], size: [2, 1]}
  - {id: script, kind: script, traits: [portable], on: desk, at: [1, 1]}
  - {id: torch, kind: torch, traits: [portable], on: desk, at: [2, 1]}
  - {id: user, kind: person, at: [1, 3]}
  - {id: trapdoor, kind: trapdoor, traits: [walkable], at: [8, 2]}
  - {id: throne, kind: throne, traits: [surface], at: [9, 1]}
  - {id: crown, kind: crown, traits: [portable], on: throne}
  - {id: table, kind: table, at: [11, 1], size: [3, 1]}
  - {id: gold_goblet, kind: goblet, color: gold, traits: [portable], on: table, at: [11, 1]}
  - {id: silver_goblet, kind: goblet, color: silver, traits: [portable], on: table, at: [12, 1]}
  - {id: dagger, kind: dagger, tags: [rubber], traits: [portable], on: table, at: [13, 1]}
  - {id: piano, kind: piano, traits: [surface], at: [5, 1], size: [2, 1]}
  - {id: cable, kind: cable, traits: [walkable], at: [5, 5]}
  - {id: mirror, kind: mirror, traits: [], at: [1, 7]}
  - {id: trunk, kind: trunk, traits: [container], at: [1, 9]}
  - {id: black_hat, kind: hat, color: black, traits: [portable], in: trunk}
  - {id: sofa, kind: sofa, color: brown, at: [8, 9], size: [2, 1]}
  - {id: red_hat, kind: hat, color: red, traits: [portable], on: sofa, at: [8, 9]}
  - {id: key, kind: key, on: sofa, at: [9, 9]}
  - {id: box, kind: box, at: [5, 9]}
  - {id: shelf, kind: shelf, at: [11, 9], size: [3, 1]}
  - {id: sword, kind: sword, traits: [portable], on: shelf, at: [11, 9]}
robot: {at: [3, 2], facing: east}
