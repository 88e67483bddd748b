# A model-written world.
format: 1
name: digs
cell_size: 0.6
map: |
  ###############
  #aaaa#bbb#tttt#
  #aaaa#bbb#tttt#
  ###.###.###.###
  #hhhhhhhhhhhhh#
  ##.#######.####
  #kkkkk#lllllll#
  #kkkkk#lllllll#
  #kkkkk.lllllll#
  #kkkkk#lllllll#
  ###############
rooms:
  a: bedroom
  b: bathroom
  t: study
  h: hallway
  k: kitchen
  l: lounge
things:
  - {id: bedroom_door, kind: door, at: [3, 3], state: closed}
  - {id: bathroom_door, kind: door, at: [7, 3], state: open}
  - {id: study_door, kind: door, at: [11, 3], state: locked, key: key}
  - {id: bed, kind: bed, at: [1, 1], size: [2, 1]}
  - {id: laptop, kind: laptop, traits: [portable], on: bed, at: [1, 1]}
  - {id: hoodie, kind: hoodie, color: grey, traits: [portable], on: bed, at: [2, 1]}
  - {id: basket, kind: basket, tags: [laundry], at: [6, 1]}
  - {id: black_sock, kind: sock, color: black, traits: [portable], at: [8, 1]}
  - {id: desk, kind: desk, at: [12, 1], size: [2, 1]}
  - {id: charger, kind: charger, traits: [portable], on: desk, at: [13, 1]}
  - {id: fridge, kind: fridge, traits: [container], at: [1, 6]}
  - {id: milk, kind: milk, traits: [portable], in: fridge}
  - {id: sink, kind: sink, traits: [container], at: [1, 9]}
  - {id: counter, kind: counter, at: [3, 9], size: [2, 1]}
  - {id: key, kind: key, on: counter, at: [3, 9]}
  - {id: white_mug, kind: mug, color: white, tags: [clean], on: counter, at: [4, 9]}
  - {id: bin, kind: bin, at: [5, 6]}
  - {id: sofa, kind: sofa, at: [13, 8], size: [1, 2]}
  - {id: pink_sock, kind: sock, color: pink, traits: [portable], on: sofa, at: [13, 8]}
  - {id: table, kind: table, at: [9, 9], size: [3, 1]}
  - {id: blue_mug, kind: mug, color: blue, tags: [dirty], on: table, at: [9, 9]}
  - {id: pizza, kind: pizza, traits: [portable], on: table, at: [10, 9]}
  - {id: green_mug, kind: mug, color: green, tags: [dirty], on: table, at: [11, 9]}
  - {id: rug, kind: rug, at: [9, 7], size: [3, 1]}
  - {id: user, kind: person, at: [13, 6]}
robot: {at: [12, 7], facing: west}
