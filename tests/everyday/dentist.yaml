# A model-written world.
format: 1
name: dentist
map: |
  ###############
  #wwwww#h#sssss#
  #wwwww.h.sssss#
  #wwwww#h#sssss#
  #wwwww#h#sssss#
  ##.####h#######
  #rrrrr#h#lllll#
  #rrrrr.h#lllll#
  #rrrrr#h.lllll#
  #rrrrr#h#lllll#
  ###############
rooms:
  w: waiting room
  h: hallway
  s: surgery
  r: reception
  l: lab
things:
  - {id: sofa, kind: sofa, color: blue, at: [1, 1], size: [3, 1]}
  - {id: magazine, kind: magazine, traits: [portable], on: sofa, at: [2, 1]}
  - {id: aquarium, kind: aquarium, at: [5, 1]}
  - {id: rug, kind: rug, at: [3, 2], size: [2, 2]}
  - {id: teddy, kind: teddy, traits: [portable], at: [1, 4]}
  - {id: desk, kind: desk, at: [1, 9], size: [3, 1]}
  - {id: key, kind: key, on: desk, at: [1, 9]}
  - {id: clipboard, kind: clipboard, traits: [portable], on: desk, at: [3, 9]}
  - {id: user, kind: person, at: [1, 7]}
  - {id: orange_chair, kind: chair, color: orange, tags: [plastic], at: [5, 9]}
  - {id: green_chair, kind: chair, color: green, tags: [padded], at: [11, 4]}
  - {id: bin, kind: bin, at: [5, 6]}
  - {id: puddle, kind: puddle, traits: [walkable], at: [7, 5]}
  - {id: counter, kind: counter, at: [10, 1], size: [3, 1]}
  - {id: broken_toothbrush, kind: toothbrush, tags: [electric, broken], traits: [portable], on: counter, at: [10, 1]}
  - {id: plain_toothbrush, kind: toothbrush, traits: [portable], on: counter, at: [11, 1]}
  - {id: electric_toothbrush, kind: toothbrush, tags: [electric], traits: [portable], on: counter, at: [12, 1]}
  - {id: sink, kind: sink, traits: [container], at: [13, 4]}
  - {id: pink_cup, kind: cup, color: pink, traits: [portable], in: sink}
  - {id: white_cup, kind: cup, color: white, traits: [portable], on: sofa, at: [1, 1]}
  - {id: shelf, kind: shelf, at: [13, 6]}
  - {id: mirror, kind: mirror, traits: [portable], on: shelf}
  - {id: lamp, kind: lamp, at: [13, 9]}
  - {id: surgery_door, kind: door, at: [8, 2], state: closed}
  - {id: lab_door, kind: door, at: [8, 8], state: locked, key: key}
robot: {at: [4, 7], facing: north}
