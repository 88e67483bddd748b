# A model-written world.
format: 1
name: nursery
map: |
  ###############
  #pppppppp#nnnn#
  #pppppppp.nnnn#
  #pppppppp#nnnn#
  #pppppppp#nnnn#
  ##.#########.##
  #hhhhhhhhhhhhh#
  ###.####.###.##
  #kkkkk#bbb#ggg#
  #kkkkk#bbb#ggg#
  ###############
rooms:
  p: playroom
  n: nap room
  h: hallway
  k: kitchen
  b: bathroom
  g: garden
things:
  - {id: user, kind: person, at: [6, 4]}
  - {id: rug, kind: rug, at: [3, 2], size: [2, 2]}
  - {id: chest, kind: chest, tags: [toy], traits: [container], at: [1, 1]}
  - {id: sofa, kind: sofa, at: [5, 1], size: [2, 1]}
  - {id: brown_teddy, kind: teddy, color: brown, tags: [big], traits: [portable], on: sofa, at: [5, 1]}
  - {id: book, kind: book, on: sofa, at: [6, 1]}
  - {id: red_ball, kind: ball, color: red, at: [1, 4]}
  - {id: table, kind: table, at: [8, 4]}
  - {id: key, kind: key, on: table}
  - {id: white_cot, kind: cot, color: white, traits: [container], at: [11, 1]}
  - {id: blanket, kind: blanket, traits: [portable], in: white_cot}
  - {id: blue_cot, kind: cot, color: blue, traits: [container], at: [13, 1]}
  - {id: white_teddy, kind: teddy, color: white, tags: [little], traits: [portable], in: blue_cot}
  - {id: puddle, kind: puddle, traits: [walkable], at: [5, 6]}
  - {id: kitchen_door, kind: door, at: [3, 7], state: closed}
  - {id: counter, kind: counter, at: [1, 9], size: [3, 1]}
  - {id: pink_cup, kind: cup, color: pink, tags: [clean], traits: [portable], on: counter, at: [1, 9]}
  - {id: yellow_cup, kind: cup, color: yellow, tags: [dirty], traits: [portable], on: counter, at: [2, 9]}
  - {id: green_cup, kind: cup, color: green, tags: [dirty], traits: [portable], on: counter, at: [3, 9]}
  - {id: sink, kind: sink, traits: [container], at: [5, 9]}
  - {id: bathroom_door, kind: door, at: [8, 7], state: open}
  - {id: basket, kind: basket, tags: [laundry], at: [7, 9]}
  - {id: towel, kind: towel, tags: [wet], traits: [portable], at: [9, 9]}
  - {id: garden_door, kind: door, at: [12, 7], state: locked, key: key}
  - {id: blue_ball, kind: ball, color: blue, at: [13, 9]}
robot: {at: [2, 3], facing: east}
