# A model-written world.
format: 1
name: garage
map: |
  ###############
  #wwwwwwwww#sss#
  #wwwwwwwww.sss#
  #wwwwwwwww#sss#
  #wwwwwwwww#####
  #wwwwwwwww.ooo#
  #wwwwwwwww#ooo#
  ##.#####.###.##
  #yyyyyyyyy.rrr#
  #yyyyyyyyy#rrr#
  ###############
rooms:
  w: workshop
  s: storeroom
  o: office
  y: yard
  r: reception
things:
  - {id: user, kind: person, at: [1, 4]}
  - {id: bench, kind: bench, traits: [surface], at: [1, 1], size: [3, 1]}
  - {id: small_wrench, kind: wrench, tags: [small], traits: [portable], on: bench, at: [1, 1]}
  - {id: hammer, kind: hammer, traits: [portable], on: bench, at: [2, 1]}
  - {id: big_wrench, kind: wrench, tags: [big, rusty], traits: [portable], on: bench, at: [3, 1]}
  - {id: toolbox, kind: toolbox, traits: [container], at: [6, 1]}
  - {id: screwdriver, kind: screwdriver, traits: [portable], in: toolbox}
  - {id: red_car, kind: car, color: red, traits: [], at: [3, 3], size: [2, 3]}
  - {id: blue_car, kind: car, color: blue, traits: [], at: [6, 3], size: [2, 3]}
  - {id: oil, kind: oil, traits: [walkable], at: [8, 6]}
  - {id: ramp, kind: ramp, traits: [walkable], at: [2, 6]}
  - {id: rag, kind: rag, tags: [dirty], traits: [portable], at: [1, 6]}
  - {id: flat_tyre, kind: tyre, tags: [flat], traits: [portable], at: [9, 1]}
  - {id: storeroom_door, kind: door, at: [10, 2], state: locked, key: key}
  - {id: new_tyre, kind: tyre, tags: [new], traits: [portable], at: [13, 3]}
  - {id: shelf, kind: shelf, at: [12, 1], size: [2, 1]}
  - {id: battery, kind: battery, traits: [portable], on: shelf, at: [12, 1]}
  - {id: filter, kind: filter, traits: [portable], on: shelf, at: [13, 1]}
  - {id: office_door, kind: door, at: [10, 5], state: closed}
  - {id: desk, kind: desk, at: [13, 5]}
  - {id: key, kind: key, on: desk}
  - {id: counter, kind: counter, at: [13, 9]}
  - {id: mug, kind: mug, color: black, on: counter}
  - {id: van, kind: van, color: white, traits: [container], at: [5, 9], size: [2, 1]}
  - {id: bin, kind: bin, at: [1, 9]}
robot: {at: [5, 4], facing: north}
