# A model-written world.
format: 1
name: school
map: |
  #################
  #aaaaa#fff#mmmmm#
  #aaaaa.fff.mmmmm#
  #aaaaa#fff#mmmmm#
  ###.###fff#######
  #ccccc#fff#lllll#
  #ccccc#fff.lllll#
  #ccccc.fff#lllll#
  #ccccc#fff#lllll#
  #ccccc#fff###.###
  ###.####.##sssss#
  #ggggggggg#sssss#
  #ggggggggg#sssss#
  #ggggggggg#######
  #################
rooms:
  a: {name: art room, color: purple}
  f: main hall
  m: music room
  c: cafeteria
  l: {name: library, tags: [quiet]}
  s: computer lab
  g: gym
things:
  - {id: user, kind: person, at: [9, 9]}
  - {id: carpet, kind: carpet, color: red, traits: [walkable], at: [7, 4], size: [3, 1]}
  - {id: locker, kind: locker, traits: [container], at: [9, 5]}
  - {id: key, kind: key, color: silver, in: locker}
  - {id: statue, kind: statue, traits: [], at: [8, 1]}
  - {id: music_door, kind: door, color: black, at: [10, 2], state: locked, key: key}
  - {id: library_door, kind: door, color: green, at: [10, 6], state: closed}
  - {id: gym_door, kind: door, color: orange, at: [8, 10], state: open}
  - {id: easel, kind: easel, traits: [], at: [1, 1]}
  - {id: square_table, kind: table, tags: [square], at: [4, 1], size: [2, 1]}
  - {id: paintbrush, kind: paintbrush, traits: [portable], on: square_table, at: [4, 1]}
  - {id: sponge, kind: sponge, tags: [wet], traits: [portable], on: square_table, at: [5, 1]}
  - {id: round_table, kind: table, tags: [round], at: [2, 6]}
  - {id: banana, kind: banana, traits: [portable], on: round_table}
  - {id: counter, kind: counter, at: [1, 9], size: [2, 1]}
  - {id: orange, kind: orange, traits: [portable], on: counter, at: [1, 9]}
  - {id: lunch_box, kind: lunch box, traits: [portable], on: counter, at: [2, 9]}
  - {id: green_bin, kind: bin, color: green, tags: [recycling], at: [5, 9]}
  - {id: black_bin, kind: bin, color: black, at: [5, 5]}
  - {id: bookcase, kind: bookcase, traits: [surface], at: [12, 5], size: [3, 1]}
  - {id: thick_book, kind: book, tags: [thick], on: bookcase, at: [14, 5]}
  - {id: plain_book, kind: book, on: bookcase, at: [13, 5]}
  - {id: torn_book, kind: book, tags: [thick, torn], on: bookcase, at: [12, 5]}
  - {id: armchair, kind: armchair, traits: [surface], at: [15, 8]}
  - {id: backpack, kind: backpack, color: purple, traits: [portable], on: armchair}
  - {id: desk, kind: desk, at: [11, 12], size: [2, 1]}
  - {id: laptop, kind: laptop, traits: [portable], on: desk, at: [12, 12]}
  - {id: printer, kind: printer, traits: [], at: [15, 12]}
  - {id: mat, kind: mat, color: blue, at: [5, 11], size: [2, 2]}
  - {id: red_ball, kind: ball, color: red, at: [1, 13]}
  - {id: blue_ball, kind: ball, color: blue, at: [9, 13]}
  - {id: basket, kind: basket, at: [3, 13]}
  - {id: cone, kind: cone, traits: [portable], at: [1, 11]}
  - {id: piano, kind: piano, traits: [surface], at: [15, 1], size: [1, 2]}
  - {id: flute, kind: flute, traits: [portable], on: piano, at: [15, 2]}
  - {id: drum, kind: drum, traits: [portable], at: [12, 3]}
robot: {at: [8, 6], facing: south}
