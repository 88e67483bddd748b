# A model-written world.
format: 1
name: gym
cell_size: 0.6
map: |
  ###############
  #lll#ggggggggg#
  #lll#ggggggggg#
  #lll.ggggggggg#
  #lll#ggggggggg#
  #lll#ggggggggg#
  ##.###.#####.##
  #cccc.sssss#oo#
  #cccc#sssss#oo#
  #cccc#sssss#oo#
  ###############
rooms: {l: lobby, g: main hall, c: changing room, s: studio, o: sauna}
things:
  - {id: desk, kind: desk, at: [1, 1], size: [2, 1]}
  - {id: key, kind: key, on: desk, at: [1, 1]}
  - {id: whistle, kind: whistle, traits: [portable], on: desk, at: [2, 1]}
  - {id: fountain, kind: fountain, traits: [], at: [1, 4]}
  - {id: rack, kind: rack, traits: [surface], at: [9, 1], size: [3, 1]}
  - {id: plain_dumbbell, kind: dumbbell, traits: [portable], on: rack, at: [9, 1]}
  - {id: heavy_dumbbell, kind: dumbbell, traits: [portable], tags: [heavy], on: rack, at: [10, 1]}
  - {id: rusty_dumbbell, kind: dumbbell, traits: [portable], tags: [heavy, rusty], on: rack, at: [11, 1]}
  - {id: treadmill, kind: treadmill, traits: [], at: [5, 1]}
  - {id: mirror, kind: mirror, traits: [], at: [13, 1]}
  - {id: mat, kind: mat, color: blue, at: [7, 2], size: [2, 3]}
  - {id: user, kind: person, at: [13, 4]}
  - {id: table, kind: table, at: [10, 5]}
  - {id: stopwatch, kind: stopwatch, traits: [portable], on: table}
  - {id: locker, kind: locker, traits: [container], at: [1, 9]}
  - {id: purple_ball, kind: ball, color: purple, in: locker}
  - {id: wooden_bench, kind: bench, traits: [surface], color: brown, tags: [wooden], at: [3, 9], size: [2, 1]}
  - {id: towel, kind: towel, traits: [portable], on: wooden_bench, at: [3, 9]}
  - {id: black_bench, kind: bench, traits: [surface], color: black, tags: [padded], at: [7, 9], size: [2, 1]}
  - {id: yellow_ball, kind: ball, color: yellow, on: black_bench, at: [8, 9]}
  - {id: speaker, kind: speaker, traits: [], at: [10, 9]}
  - {id: basket, kind: basket, at: [10, 7]}
  - {id: rope, kind: rope, traits: [portable], at: [3, 5]}
  - {id: heater, kind: heater, traits: [], at: [13, 9]}
  - {id: ladle, kind: ladle, traits: [portable], at: [12, 9]}
  - {id: changing_door, kind: door, at: [2, 6], state: closed}
  - {id: sauna_door, kind: door, at: [12, 6], state: locked, key: key}
robot: {at: [10, 3], facing: west}
