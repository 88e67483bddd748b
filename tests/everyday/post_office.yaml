# A model-written world.
format: 1
name: post office
map: |
  ###############
  #lllllll#sssss#
  #lllllll#sssss#
  #lllllll.sssss#
  #lllllll#sssss#
  ##.########.###
  #ccccccccccccc#
  ###.####.###.##
  #kkkk#oooo#vvv#
  #kkkk#oooo#vvv#
  ###############
rooms:
  l: lobby
  s: sorting room
  c: corridor
  k: canteen
  o: office
  v: storeroom
things:
  - {id: counter, kind: counter, at: [2, 1], size: [3, 1]}
  - {id: pen, kind: pen, traits: [portable], on: counter, at: [2, 1]}
  - {id: red_parcel, kind: parcel, color: red, tags: [small], traits: [portable], on: counter, at: [4, 1]}
  - {id: bench, kind: bench, traits: [surface], at: [5, 4], size: [2, 1]}
  - {id: newspaper, kind: newspaper, traits: [portable], on: bench, at: [5, 4]}
  - {id: mat, kind: mat, at: [6, 2], size: [2, 2]}
  - {id: user, kind: person, at: [1, 2]}
  - {id: postbox, kind: postbox, traits: [container], at: [7, 1]}
  - {id: table, kind: table, at: [10, 1], size: [3, 1]}
  - {id: plain_envelope, kind: envelope, traits: [portable], on: table, at: [10, 1]}
  - {id: stamped_envelope, kind: envelope, tags: [stamped], traits: [portable], on: table, at: [11, 1]}
  - {id: torn_envelope, kind: envelope, tags: [stamped, torn], traits: [portable], on: table, at: [12, 1]}
  - {id: sack, kind: sack, traits: [container], at: [13, 4]}
  - {id: trolley, kind: trolley, traits: [surface], at: [13, 2]}
  - {id: blue_parcel, kind: parcel, color: blue, tags: [fragile], traits: [portable], on: trolley}
  - {id: green_stool, kind: stool, color: green, tags: [metal], traits: [surface], at: [9, 4]}
  - {id: black_stool, kind: stool, color: black, tags: [wooden], traits: [surface], at: [1, 8]}
  - {id: umbrella, kind: umbrella, traits: [portable], at: [1, 6]}
  - {id: plant, kind: plant, at: [13, 6]}
  - {id: canteen_door, kind: door, at: [3, 7], state: closed}
  - {id: storeroom_door, kind: door, at: [12, 7], state: locked, key: key}
  - {id: desk, kind: desk, at: [6, 9], size: [2, 1]}
  - {id: key, kind: key, on: desk, at: [7, 9]}
  - {id: shelf, kind: shelf, at: [11, 9], size: [2, 1]}
  - {id: stapler, kind: stapler, traits: [portable], on: shelf, at: [12, 9]}
robot: {at: [4, 3], facing: east}
