# A model-written world.
format: 1
name: clinic
map: |
  ###################
  #ppppp#eeeee#sssss#
  #ppppp#eeeee.sssss#
  #ppppp#eeeee#sssss#
  #ppppp#eeeee#sssss#
  ###.#####.#####.###
  #ccccccccccccccccc#
  #ccccccccccccccccc#
  ##.#######.#####.##
  #wwwwwww#rrrrr#xxx#
  #wwwwwww#rrrrr#xxx#
  #wwwwwww.rrrrr#xxx#
  #wwwwwww#rrrrr#xxx#
  ###################
rooms:
  p: pharmacy
  e: exam room
  s: staff room
  c: corridor
  w: {name: waiting room, color: yellow}
  r: reception
  x: supply closet
things:
  - {id: user, kind: person, at: [13, 9]}
  - {id: desk, kind: desk, at: [12, 12], size: [2, 1]}
  - {id: clipboard, kind: clipboard, traits: [portable], on: desk, at: [12, 12]}
  - {id: key, kind: key, tags: [brass], on: desk, at: [13, 12]}
  - {id: mat, kind: mat, color: grey, at: [9, 11], size: [2, 1]}
  - {id: bench, kind: bench, traits: [surface], at: [1, 12], size: [3, 1]}
  - {id: magazine, kind: magazine, traits: [portable], on: bench, at: [1, 12]}
  - {id: teddy, kind: teddy bear, color: brown, traits: [portable], on: bench, at: [3, 12]}
  - {id: blue_chair, kind: chair, color: blue, tags: [padded], at: [4, 9]}
  - {id: orange_chair, kind: chair, color: orange, tags: [folding], at: [7, 9]}
  - {id: aquarium, kind: aquarium, traits: [], at: [1, 10]}
  - {id: bin, kind: bin, at: [6, 12]}
  - {id: puddle, kind: puddle, traits: [walkable], at: [14, 6], size: [2, 1]}
  - {id: wheelchair, kind: wheelchair, traits: [], at: [1, 6]}
  - {id: trolley, kind: trolley, tags: [steel], traits: [surface], at: [6, 6]}
  - {id: white_towel, kind: towel, color: white, tags: [dirty], traits: [portable], on: trolley}
  - {id: exam_door, kind: door, at: [9, 5], state: closed}
  - {id: pharmacy_door, kind: door, at: [3, 5], state: locked, key: key}
  - {id: closet_door, kind: door, at: [16, 8], state: open}
  - {id: bed, kind: bed, at: [7, 1], size: [2, 1]}
  - {id: thermometer, kind: thermometer, traits: [portable], on: bed, at: [8, 1]}
  - {id: sink, kind: sink, traits: [container], at: [11, 4]}
  - {id: table, kind: table, at: [15, 2], size: [2, 1]}
  - {id: green_cup, kind: cup, color: green, traits: [portable], on: table, at: [15, 2]}
  - {id: pink_cup, kind: cup, color: pink, traits: [portable], on: table, at: [16, 2]}
  - {id: fridge, kind: fridge, traits: [container], at: [17, 4]}
  - {id: sandwich, kind: sandwich, traits: [portable], in: fridge}
  - {id: shelf, kind: shelf, at: [1, 1], size: [3, 1]}
  - {id: plain_vial, kind: vial, traits: [portable], on: shelf, at: [1, 1]}
  - {id: labelled_vial, kind: vial, tags: [labelled], traits: [portable], on: shelf, at: [2, 1]}
  - {id: sealed_vial, kind: vial, tags: [labelled, sealed], traits: [portable], on: shelf, at: [3, 1]}
  - {id: hamper, kind: hamper, traits: [container], at: [15, 12]}
  - {id: rack, kind: rack, traits: [surface], at: [17, 11]}
  - {id: blue_towel, kind: towel, color: blue, tags: [clean], traits: [portable], on: rack}
  - {id: box, kind: box, tags: [cardboard], at: [15, 10]}
robot: {at: [11, 10], facing: north}
