# A model-written world.
format: 1
name: pharmacy
map: |
  ###############
  #sssss#ddddddd#
  #sssss.ddddddd#
  #sssss#ddddddd#
  ########.###.##
  #ccccccccccccc#
  ##.####.####.##
  #ooo#wwwww#rrr#
  #ooo#wwwww.rrr#
  #ooo#wwwww#rrr#
  ###############
rooms:
  s: stockroom
  d: dispensary
  c: corridor
  o: office
  w: waiting room
  r: shop
things:
  - {id: user, kind: person, at: [13, 3]}
  - {id: counter, kind: counter, at: [9, 1], size: [3, 1]}
  - {id: brown_bottle, kind: bottle, color: brown, tags: [sealed], on: counter, at: [9, 1]}
  - {id: prescription, kind: prescription, traits: [portable], on: counter, at: [10, 1]}
  - {id: white_bottle, kind: bottle, color: white, tags: [empty], on: counter, at: [11, 1]}
  - {id: fridge, kind: fridge, traits: [container], at: [13, 1]}
  - {id: blue_vial, kind: vial, color: blue, tags: [sealed], traits: [portable], in: fridge}
  - {id: bin, kind: bin, at: [7, 1]}
  - {id: mat, kind: mat, at: [8, 3]}
  - {id: stockroom_door, kind: door, at: [6, 2], state: locked, key: key}
  - {id: shelf, kind: shelf, at: [1, 1], size: [3, 1]}
  - {id: green_bottle, kind: bottle, color: green, tags: [expired], on: shelf, at: [1, 1]}
  - {id: bandage, kind: bandage, traits: [portable], on: shelf, at: [3, 1]}
  - {id: box, kind: box, tags: [cardboard], at: [4, 3]}
  - {id: office_door, kind: door, at: [2, 6], state: closed}
  - {id: desk, kind: desk, at: [1, 9], size: [2, 1]}
  - {id: key, kind: key, on: desk, at: [1, 9]}
  - {id: ledger, kind: ledger, traits: [portable], on: desk, at: [2, 9]}
  - {id: red_chair, kind: chair, color: red, at: [5, 9]}
  - {id: grey_chair, kind: chair, color: grey, at: [9, 7]}
  - {id: carpet, kind: carpet, traits: [walkable], at: [7, 7], size: [1, 2]}
  - {id: table, kind: table, at: [13, 7]}
  - {id: inhaler, kind: inhaler, traits: [portable], on: table}
  - {id: red_vial, kind: vial, color: red, tags: [expired], traits: [portable], on: table}
  - {id: basket, kind: basket, at: [13, 9]}
robot: {at: [10, 3], facing: north}
