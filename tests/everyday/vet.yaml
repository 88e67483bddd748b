# A model-written world.
format: 1
name: vet
cell_size: 0.6
map: |
  ###############
  #sss#www#ggggg#
  #sss#www#ggggg#
  #sss#www.ggggg#
  ##.###.####.###
  #ccccccccccccc#
  ###.#####.##.##
  #rrrrrrrrr#ddd#
  #rrrrrrrrr#ddd#
  #rrrrrrrrr#ddd#
  ###############
rooms: {s: surgery, w: ward, g: grooming room, c: corridor, r: reception, d: dispensary}
things:
  - {id: table, kind: table, tags: [steel], at: [1, 1], size: [2, 1]}
  - {id: thermometer, kind: thermometer, traits: [portable], on: table, at: [2, 1]}
  - {id: bin, kind: bin, at: [3, 3]}
  - {id: cage, kind: cage, traits: [container], at: [5, 1]}
  - {id: bandage, kind: bandage, traits: [portable], in: cage}
  - {id: trolley, kind: trolley, traits: [surface], at: [7, 1]}
  - {id: green_towel, kind: towel, traits: [portable], color: green, tags: [damp], on: trolley}
  - {id: bench, kind: bench, traits: [surface], at: [10, 1], size: [3, 1]}
  - {id: plain_brush, kind: brush, traits: [portable], on: bench, at: [10, 1]}
  - {id: soft_brush, kind: brush, traits: [portable], tags: [soft], on: bench, at: [11, 1]}
  - {id: tiny_brush, kind: brush, traits: [portable], tags: [soft, tiny], on: bench, at: [12, 1]}
  - {id: hamper, kind: hamper, traits: [container], at: [13, 3]}
  - {id: pink_towel, kind: towel, traits: [portable], color: pink, in: hamper}
  - {id: desk, kind: desk, at: [1, 9], size: [2, 1]}
  - {id: key, kind: key, on: desk, at: [1, 9]}
  - {id: clipboard, kind: clipboard, traits: [portable], on: desk, at: [2, 9]}
  - {id: aquarium, kind: aquarium, traits: [], at: [1, 7]}
  - {id: orange_chair, kind: chair, color: orange, at: [5, 9]}
  - {id: collar, kind: collar, traits: [portable], on: orange_chair}
  - {id: grey_chair, kind: chair, color: grey, tags: [folding], at: [9, 9]}
  - {id: user, kind: person, at: [7, 7]}
  - {id: puddle, kind: puddle, traits: [walkable], at: [4, 7], size: [1, 2]}
  - {id: bone, kind: bone, traits: [portable], at: [13, 5]}
  - {id: fridge, kind: fridge, traits: [], at: [13, 7]}
  - {id: shelf, kind: shelf, at: [11, 9], size: [2, 1]}
  - {id: syringe, kind: syringe, traits: [portable], on: shelf}
  - {id: surgery_door, kind: door, at: [2, 4], state: closed}
  - {id: dispensary_door, kind: door, at: [12, 6], state: locked, key: key}
robot: {at: [6, 8], facing: west}
