# A model-written world.
format: 1
name: chalet
map: |
  ###############
  #bbbbb#sss#kkk#
  #bbbbb#sss#kkk#
  ###.####.##kkk#
  #lllllllll.kkk#
  #lllllllll#kkk#
  #lllllllll#kkk#
  #####.######.##
  #ccc.hhhhhhhhh#
  #ccc#hhhhhhhhh#
  ###############
rooms:
  b: bedroom
  s: sauna
  k: kitchen
  l: lounge
  c: cellar
  h: hall
things:
  - {id: user, kind: person, at: [1, 4]}
  - {id: fireplace, kind: fireplace, traits: [container], at: [1, 6]}
  - {id: sofa, kind: sofa, at: [6, 6], size: [2, 1]}
  - {id: phone, kind: phone, traits: [portable], on: sofa, at: [6, 6]}
  - {id: red_hat, kind: hat, color: red, tags: [wet], traits: [portable], on: sofa, at: [7, 6]}
  - {id: rug, kind: rug, tags: [sheepskin], at: [6, 4], size: [2, 2]}
  - {id: bedroom_door, kind: door, at: [3, 3], state: closed}
  - {id: bed, kind: bed, at: [1, 1], size: [2, 1]}
  - {id: blue_hat, kind: hat, color: blue, tags: [dry], traits: [portable], on: bed, at: [1, 1]}
  - {id: charger, kind: charger, traits: [portable], on: bed, at: [2, 1]}
  - {id: sauna_door, kind: door, at: [8, 3], state: open}
  - {id: bench, kind: bench, traits: [surface], at: [7, 1], size: [2, 1]}
  - {id: towel, kind: towel, traits: [portable], on: bench, at: [7, 1]}
  - {id: fridge, kind: fridge, traits: [container], at: [11, 1]}
  - {id: beer, kind: beer, traits: [portable], in: fridge}
  - {id: table, kind: table, at: [13, 1], size: [1, 3]}
  - {id: red_mug, kind: mug, color: red, tags: [empty], on: table, at: [13, 1]}
  - {id: white_mug, kind: mug, color: white, tags: [full], on: table, at: [13, 2]}
  - {id: green_mug, kind: mug, color: green, tags: [empty], on: table, at: [13, 3]}
  - {id: sink, kind: sink, traits: [container], at: [13, 6]}
  - {id: rack, kind: rack, tags: [ski], traits: [surface], at: [8, 9], size: [2, 1]}
  - {id: key, kind: key, on: rack, at: [8, 9]}
  - {id: helmet, kind: helmet, color: black, traits: [portable], on: rack, at: [9, 9]}
  - {id: cellar_door, kind: door, at: [4, 8], state: locked, key: key}
  - {id: log, kind: log, traits: [portable], at: [1, 9]}
robot: {at: [4, 5], facing: east}
