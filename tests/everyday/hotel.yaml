# A model-written world.
format: 1
name: hotel
map: |
  ###################
  #sssss#bbb#ddddddd#
  #sssss.bbb#ddddddd#
  #sssss#bbb#ddddddd#
  ###.########.###.##
  #cccccccccccc#llll#
  #cccccccccccc.llll#
  ##.######.####llll#
  #aaaa#ttttt###llll#
  #aaaa#ttttt###llll#
  ###################
rooms: {s: suite, b: bathroom, d: dining room, c: corridor, l: lobby, a: laundry, t: storeroom}
things:
  - {id: suite_door, kind: door, at: [3, 4], state: closed}
  - {id: bathroom_door, kind: door, at: [6, 2], state: open}
  - {id: storeroom_door, kind: door, at: [9, 7], state: locked, key: key}
  - {id: bed, kind: bed, at: [1, 1], size: [2, 2]}
  - {id: pillow, kind: pillow, traits: [portable], on: bed, at: [2, 2]}
  - {id: wardrobe, kind: wardrobe, traits: [container], at: [5, 1]}
  - {id: jacket, kind: jacket, traits: [portable], in: wardrobe}
  - {id: sink, kind: sink, traits: [surface], at: [9, 1]}
  - {id: dirty_towel, kind: towel, color: blue, tags: [dirty], traits: [portable], on: sink}
  - {id: bathtub, kind: bathtub, traits: [container], at: [8, 3], size: [2, 1]}
  - {id: table, kind: table, at: [13, 1], size: [3, 1]}
  - {id: white_plate, kind: plate, color: white, traits: [portable], on: table, at: [13, 1]}
  - {id: black_plate, kind: plate, color: black, traits: [portable], on: table, at: [14, 1]}
  - {id: green_plate, kind: plate, color: green, traits: [portable], on: table, at: [15, 1]}
  - {id: piano, kind: piano, traits: [], at: [17, 1]}
  - {id: cart, kind: cart, traits: [surface], at: [7, 5]}
  - {id: menu, kind: menu, traits: [portable], on: cart}
  - {id: elevator, kind: elevator, traits: [], at: [1, 5]}
  - {id: carpet, kind: carpet, color: red, traits: [walkable], at: [14, 6], size: [2, 1]}
  - {id: desk, kind: desk, at: [17, 6], size: [1, 2]}
  - {id: key, kind: key, on: desk, at: [17, 6]}
  - {id: passport, kind: passport, traits: [portable], on: desk, at: [17, 7]}
  - {id: yellow_armchair, kind: armchair, color: yellow, traits: [surface], at: [14, 9]}
  - {id: grey_armchair, kind: armchair, color: grey, traits: [surface], at: [17, 9]}
  - {id: user, kind: person, at: [14, 8]}
  - {id: suitcase, kind: suitcase, traits: [portable], at: [11, 1]}
  - {id: hamper, kind: hamper, traits: [container], at: [1, 9]}
  - {id: dryer, kind: dryer, traits: [surface], at: [4, 9]}
  - {id: clean_towel, kind: towel, color: white, tags: [clean], traits: [portable], on: dryer}
  - {id: shelf, kind: shelf, at: [6, 9], size: [3, 1]}
  - {id: plain_vase, kind: vase, traits: [portable], on: shelf, at: [6, 9]}
  - {id: tall_vase, kind: vase, tags: [tall], traits: [portable], on: shelf, at: [7, 9]}
  - {id: painted_vase, kind: vase, tags: [tall, painted], traits: [portable], on: shelf, at: [8, 9]}
robot: {at: [10, 6], facing: east}
