# A model-written world.
format: 1
name: laboratory
map: |
  ##################
  #wwwwwww#aaa#cccc#
  #wwwwwww.aaa.cccc#
  #wwwwwww#aaa#cccc#
  #wwwwwww##.#######
  #wwwwwww#ppp#mmmm#
  ###.#####ppp.mmmm#
  #uuuuuuu#ppp#mmmm#
  #uuuuuuu.ppp#mmmm#
  #uuuuuuu#ppp#mmmm#
  ##################
rooms:
  w: wet lab
  a: airlock
  c: cold store
  p: passage
  m: darkroom
  u: workshop
things:
  - {id: long_bench, kind: bench, tags: [long], traits: [surface], at: [2, 1], size: [4, 1]}
  - {id: red_vial, kind: vial, color: red, traits: [portable], on: long_bench, at: [2, 1]}
  - {id: amber_vial, kind: vial, color: amber, traits: [portable], on: long_bench, at: [3, 1]}
  - {id: blue_vial, kind: vial, color: blue, traits: [portable], on: long_bench, at: [4, 1]}
  - {id: pipette, kind: pipette, traits: [portable], on: long_bench, at: [5, 1]}
  - {id: centrifuge, kind: centrifuge, traits: [container], at: [1, 3]}
  - {id: fume_hood, kind: fume hood, traits: [surface], at: [6, 5], size: [2, 1]}
  - {id: plain_flask, kind: flask, tags: [sealed], traits: [portable], on: fume_hood, at: [6, 5]}
  - {id: labelled_flask, kind: flask, tags: [sealed, labelled], traits: [portable], on: fume_hood, at: [7, 5]}
  - {id: drain, kind: drain, traits: [walkable], at: [4, 3], size: [2, 1]}
  - {id: lab_door, kind: door, color: white, at: [8, 2], state: closed}
  - {id: locker, kind: locker, traits: [container], at: [10, 1]}
  - {id: mask, kind: mask, traits: [portable], in: locker}
  - {id: store_door, kind: door, tags: [steel], at: [12, 2], state: locked, key: key}
  - {id: freezer, kind: freezer, traits: [container], at: [16, 1]}
  - {id: sample, kind: sample, tags: [frozen], traits: [portable], in: freezer}
  - {id: tank, kind: tank, traits: [], at: [14, 3]}
  - {id: extinguisher, kind: fire extinguisher, traits: [portable], at: [11, 9]}
  - {id: dark_door, kind: door, color: black, at: [12, 6], state: open}
  - {id: microscope, kind: microscope, traits: [], at: [16, 5]}
  - {id: desk, kind: desk, at: [14, 9], size: [2, 1]}
  - {id: notebook, kind: notebook, traits: [portable], on: desk, at: [14, 9]}
  - {id: test_tube, kind: test tube, traits: [portable], on: desk, at: [15, 9]}
  - {id: yellow_bin, kind: bin, color: yellow, at: [16, 7]}
  - {id: short_bench, kind: bench, tags: [short], traits: [surface], at: [1, 9], size: [2, 1]}
  - {id: screwdriver, kind: screwdriver, traits: [portable], on: short_bench, at: [1, 9]}
  - {id: key, kind: key, on: short_bench, at: [2, 9]}
  - {id: lathe, kind: lathe, traits: [], at: [6, 9]}
  - {id: green_bin, kind: bin, color: green, at: [1, 7]}
  - {id: user, kind: person, at: [6, 7]}
  - {id: grate, kind: grate, traits: [walkable], at: [10, 6], size: [1, 2]}
robot: {at: [9, 7], facing: south}
