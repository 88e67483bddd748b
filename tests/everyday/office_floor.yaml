# A model-written world.
format: 1
name: office floor
map: |
  ###################
  #mmmmmm#oooooo#sss#
  #mmmmmm.oooooo#sss#
  #mmmmmm#oooooo#sss#
  #mmmmmm#oooooo#sss#
  ###.########.###.##
  #ccccccccccccccccc#
  #ccccccccccccccccc#
  ##.######.#####.###
  #kkkk#bbbbbbb#rrrr#
  #kkkk.bbbbbbb#rrrr#
  #kkkk#bbbbbbb#rrrr#
  ###################
rooms:
  m: boardroom
  o: studio
  s: server room
  c: corridor
  k: kitchenette
  b: lobby
  r: mail room
things:
  - {id: table, kind: table, tags: [oval], at: [2, 2], size: [3, 1]}
  - {id: laptop, kind: laptop, color: silver, traits: [portable], on: table, at: [2, 2]}
  - {id: marker, kind: marker, traits: [portable], on: table, at: [4, 2]}
  - {id: whiteboard, kind: whiteboard, traits: [], at: [1, 4]}
  - {id: black_chair, kind: chair, color: black, tags: [leather], at: [6, 4]}
  - {id: oak_desk, kind: desk, tags: [oak], at: [9, 1], size: [2, 1]}
  - {id: stapler, kind: stapler, traits: [portable], on: oak_desk, at: [9, 1]}
  - {id: badge_key, kind: key, color: gold, on: oak_desk, at: [10, 1]}
  - {id: glass_desk, kind: desk, tags: [glass], at: [13, 1], size: [1, 2]}
  - {id: phone, kind: phone, traits: [portable], on: glass_desk, at: [13, 2]}
  - {id: user, kind: person, at: [8, 4]}
  - {id: server_door, kind: door, color: grey, at: [16, 5], state: locked, key: badge_key}
  - {id: rack, kind: rack, traits: [surface], at: [15, 1], size: [2, 1]}
  - {id: router, kind: router, traits: [portable], on: rack, at: [16, 1]}
  - {id: printer, kind: printer, traits: [surface], at: [1, 6]}
  - {id: report, kind: report, traits: [portable], on: printer}
  - {id: cable, kind: cable, traits: [walkable], at: [6, 6], size: [2, 1]}
  - {id: water_cooler, kind: water cooler, traits: [], at: [17, 7]}
  - {id: kitchenette_door, kind: door, at: [2, 8], state: open}
  - {id: counter, kind: counter, at: [1, 11], size: [2, 1]}
  - {id: clean_cup, kind: cup, color: white, tags: [paper], traits: [portable], on: counter, at: [1, 11]}
  - {id: used_cup, kind: cup, color: brown, tags: [paper, dirty], traits: [portable], on: counter, at: [2, 11]}
  - {id: dishwasher, kind: dishwasher, traits: [container], at: [4, 11]}
  - {id: doormat, kind: mat, at: [8, 10], size: [2, 1]}
  - {id: orange_chair, kind: chair, color: orange, at: [6, 11]}
  - {id: fern, kind: fern, traits: [], at: [12, 9]}
  - {id: bench, kind: bench, traits: [surface], at: [11, 11], size: [2, 1]}
  - {id: umbrella, kind: umbrella, traits: [portable], on: bench, at: [12, 11]}
  - {id: mail_door, kind: door, color: blue, at: [15, 8], state: closed}
  - {id: shelf, kind: shelf, at: [14, 11], size: [3, 1]}
  - {id: red_folder, kind: folder, color: red, traits: [portable], on: shelf, at: [14, 11]}
  - {id: yellow_folder, kind: folder, color: yellow, traits: [portable], on: shelf, at: [15, 11]}
  - {id: purple_folder, kind: folder, color: purple, traits: [portable], on: shelf, at: [16, 11]}
  - {id: shredder, kind: shredder, traits: [container], at: [17, 9]}
  - {id: tray, kind: tray, traits: [container], at: [14, 9]}
  - {id: parcel, kind: parcel, traits: [portable], in: tray}
robot: {at: [11, 7], facing: north}
