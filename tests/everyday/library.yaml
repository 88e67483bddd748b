# A model-written world.
format: 1
name: library
map: |
  ##################
  #aaa#rrrrrrrr#sss#
  #aaa.rrrrrrrr.sss#
  #aaa#rrrrrrrr#sss#
  #####rrrrrrrr#####
  ######.####.######
  #cccccccc#fffffff#
  #cccccccc.fffffff#
  #cccccccc#fffffff#
  #cccccccc#fffffff#
  ##################
rooms: {a: archive, r: reading room, s: study room, c: cafe, f: foyer}
things:
  - {id: bookcase, kind: bookcase, traits: [surface], at: [7, 1], size: [4, 1]}
  - {id: red_book, kind: book, color: red, on: bookcase, at: [7, 1]}
  - {id: green_book, kind: book, color: green, tags: [thick], on: bookcase, at: [8, 1]}
  - {id: black_book, kind: book, color: black, tags: [overdue], on: bookcase, at: [9, 1]}
  - {id: desk, kind: desk, at: [8, 4], size: [2, 1]}
  - {id: laptop, kind: laptop, traits: [portable], on: desk, at: [9, 4]}
  - {id: printer, kind: printer, traits: [], at: [12, 1]}
  - {id: trolley, kind: trolley, traits: [surface], at: [12, 4]}
  - {id: user, kind: person, at: [5, 4]}
  - {id: archive_door, kind: door, at: [4, 2], state: locked, key: key}
  - {id: study_door, kind: door, at: [13, 2], state: closed}
  - {id: cafe_door, kind: door, tags: [glass], at: [9, 7], state: open}
  - {id: puddle, kind: puddle, traits: [walkable], at: [11, 6]}
  - {id: counter, kind: counter, at: [14, 6], size: [2, 1]}
  - {id: key, kind: key, on: counter, at: [14, 6]}
  - {id: locker, kind: locker, traits: [container], at: [16, 9]}
  - {id: charger, kind: charger, traits: [portable], in: locker}
  - {id: bin, kind: bin, at: [10, 9]}
  - {id: umbrella, kind: umbrella, traits: [portable], at: [13, 9]}
  - {id: statue, kind: statue, traits: [], at: [16, 7]}
  - {id: cafe_table, kind: table, tags: [round], at: [3, 7], size: [2, 1]}
  - {id: sandwich, kind: sandwich, traits: [portable], on: cafe_table, at: [3, 7]}
  - {id: white_cup, kind: cup, color: white, tags: [empty], traits: [portable], on: cafe_table, at: [4, 7]}
  - {id: orange_stool, kind: stool, color: orange, traits: [surface], at: [1, 9]}
  - {id: grey_stool, kind: stool, color: grey, traits: [surface], at: [5, 9]}
  - {id: vending_machine, kind: vending machine, traits: [], at: [1, 6]}
  - {id: study_table, kind: table, tags: [long], at: [14, 1], size: [3, 1]}
  - {id: plain_folder, kind: folder, traits: [portable], on: study_table, at: [14, 1]}
  - {id: labelled_folder, kind: folder, tags: [labelled], traits: [portable], on: study_table, at: [15, 1]}
  - {id: torn_folder, kind: folder, tags: [labelled, torn], traits: [portable], on: study_table, at: [16, 1]}
  - {id: beanbag, kind: beanbag, traits: [surface], at: [16, 3]}
  - {id: purple_cup, kind: cup, color: purple, traits: [portable], on: beanbag}
  - {id: cabinet, kind: cabinet, traits: [container], at: [1, 1]}
  - {id: atlas, kind: atlas, traits: [portable], in: cabinet}
robot: {at: [8, 3], facing: west}
