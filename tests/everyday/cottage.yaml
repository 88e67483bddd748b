# A model-written world.
format: 1
name: cottage
map: |
  #################
  #pppppp#kkkkk#aa#
  #pppppp.kkkkk.aa#
  #pppppp#kkkkk#aa#
  #pppppp#kkkkk#aa#
  ###.######.######
  #sssssssssssssss#
  ##.######.####.##
  #bbbbb#ccccc#www#
  #bbbbb#ccccc#www#
  #bbbbb#ccccc#www#
  #################
rooms: {p: parlour, k: kitchen, a: pantry, s: passage, b: bedroom, c: conservatory, w: woodshed}
things:
  - {id: fireplace, kind: fireplace, traits: [], at: [1, 1], size: [2, 1]}
  - {id: green_armchair, kind: armchair, color: green, traits: [surface], at: [1, 3]}
  - {id: brown_armchair, kind: armchair, color: brown, tags: [leather], traits: [surface], at: [6, 4]}
  - {id: newspaper, kind: newspaper, traits: [portable], on: green_armchair}
  - {id: sideboard, kind: sideboard, traits: [surface], at: [4, 1], size: [3, 1]}
  - {id: white_candle, kind: candle, color: white, traits: [portable], on: sideboard, at: [4, 1]}
  - {id: red_candle, kind: candle, color: red, traits: [portable], on: sideboard, at: [5, 1]}
  - {id: yellow_candle, kind: candle, color: yellow, traits: [portable], on: sideboard, at: [6, 1]}
  - {id: carpet, kind: carpet, traits: [walkable], at: [8, 2], size: [1, 2]}
  - {id: user, kind: person, at: [1, 4]}
  - {id: table, kind: table, at: [10, 2], size: [1, 2]}
  - {id: pink_teacup, kind: teacup, color: pink, traits: [portable], on: table, at: [10, 3]}
  - {id: stove, kind: stove, traits: [surface], at: [12, 4]}
  - {id: kettle, kind: kettle, tags: [copper], traits: [portable], on: stove}
  - {id: dresser, kind: dresser, traits: [surface], at: [12, 1]}
  - {id: key, kind: key, tags: [iron], on: dresser}
  - {id: pantry_door, kind: door, at: [13, 2], state: closed}
  - {id: shelf, kind: shelf, at: [15, 1], size: [1, 2]}
  - {id: jar, kind: jar, traits: [portable], on: shelf, at: [15, 2]}
  - {id: basket, kind: basket, at: [1, 6]}
  - {id: clock, kind: clock, traits: [], at: [15, 6]}
  - {id: bedroom_door, kind: door, at: [2, 7], state: closed}
  - {id: bed, kind: bed, at: [4, 9], size: [2, 2]}
  - {id: shawl, kind: shawl, traits: [portable], on: bed, at: [4, 9]}
  - {id: chest, kind: chest, traits: [container], at: [1, 10]}
  - {id: blanket, kind: blanket, traits: [portable], in: chest}
  - {id: bench, kind: bench, traits: [surface], at: [7, 10], size: [2, 1]}
  - {id: blue_teacup, kind: teacup, color: blue, tags: [chipped], traits: [portable], on: bench, at: [8, 10]}
  - {id: fern, kind: fern, traits: [], at: [11, 10]}
  - {id: slipper, kind: slipper, traits: [portable], at: [11, 8]}
  - {id: mat, kind: mat, at: [9, 9]}
  - {id: woodshed_door, kind: door, at: [14, 7], state: locked, key: key}
  - {id: log, kind: log, traits: [portable], at: [15, 10]}
robot: {at: [3, 3], facing: east}
