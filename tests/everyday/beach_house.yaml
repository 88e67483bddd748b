# A model-written world.
format: 1
name: beach house
map: |
  ###############
  #bbb#lllll#kkk#
  #bbb.lllll.kkk#
  #bbb#lllll#kkk#
  #bbb#lllll#kkk#
  #######.####.##
  #sss#ppppppppp#
  #sss.ppppppppp#
  #sss#ppppppppp#
  #sss#ppppppppp#
  ###############
rooms:
  b: bedroom
  l: living room
  k: kitchen
  s: shed
  p: porch
things:
  - {id: bed, kind: bed, at: [1, 1], size: [1, 2]}
  - {id: blue_towel, kind: towel, color: blue, tags: [dry], traits: [portable], on: bed, at: [1, 2]}
  - {id: basket, kind: basket, at: [1, 4]}
  - {id: sofa, kind: sofa, at: [6, 1], size: [3, 1]}
  - {id: hat, kind: hat, traits: [portable], on: sofa, at: [6, 1]}
  - {id: book, kind: book, on: sofa, at: [7, 1]}
  - {id: rug, kind: rug, at: [8, 2], size: [2, 2]}
  - {id: user, kind: person, at: [5, 4]}
  - {id: counter, kind: counter, at: [12, 1], size: [2, 1]}
  - {id: sunscreen, kind: sunscreen, traits: [portable], on: counter, at: [12, 1]}
  - {id: key, kind: key, on: counter, at: [13, 1]}
  - {id: fridge, kind: fridge, traits: [container], at: [11, 4]}
  - {id: table, kind: table, at: [8, 9], size: [3, 1]}
  - {id: plain_shell, kind: shell, traits: [portable], on: table, at: [8, 9]}
  - {id: spotted_shell, kind: shell, tags: [spotted], traits: [portable], on: table, at: [9, 9]}
  - {id: chipped_shell, kind: shell, tags: [spotted, chipped], traits: [portable], on: table, at: [10, 9]}
  - {id: hammock, kind: hammock, traits: [surface], at: [13, 8], size: [1, 2]}
  - {id: yellow_towel, kind: towel, color: yellow, tags: [wet], traits: [portable], on: hammock, at: [13, 8]}
  - {id: barbecue, kind: barbecue, at: [10, 6]}
  - {id: red_bucket, kind: bucket, color: red, traits: [portable, container], at: [5, 9]}
  - {id: green_bucket, kind: bucket, color: green, traits: [portable, container], at: [1, 6]}
  - {id: surfboard, kind: surfboard, traits: [portable], at: [1, 9]}
  - {id: bedroom_door, kind: door, at: [4, 2], state: closed}
  - {id: kitchen_door, kind: door, at: [12, 5], state: open}
  - {id: shed_door, kind: door, at: [4, 7], state: locked, key: key}
robot: {at: [7, 3], facing: south}
