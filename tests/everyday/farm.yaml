# A model-written world.
format: 1
name: farm
map: |
  ################
  #kkkkk#bbbbbbbb#
  #kkkkk#bbbbbbbb#
  #kkkkk#bbbbbbbb#
  ###.######.##.##
  #yyyyyyyyyy#sss#
  #yyyyyyyyyy.sss#
  #yyyyyyyyyy#sss#
  #yyyyyyyyyy#sss#
  ##.#####.#######
  #gggggggggg.hhh#
  #gggggggggg#hhh#
  ################
rooms:
  k: farmhouse
  b: {name: barn, color: red}
  y: yard
  s: stable
  g: garden
  h: henhouse
things:
  - {id: farmhouse_door, kind: door, color: green, at: [3, 4], state: closed}
  - {id: barn_door, kind: door, at: [10, 4], state: open}
  - {id: henhouse_door, kind: door, at: [11, 10], state: locked, key: key}
  - {id: table, kind: table, at: [1, 1], size: [2, 1]}
  - {id: cookie, kind: cookie, traits: [portable], on: table, at: [1, 1]}
  - {id: key, kind: key, on: table, at: [2, 1]}
  - {id: basket, kind: basket, at: [5, 1]}
  - {id: tractor, kind: tractor, color: blue, traits: [], at: [7, 1], size: [2, 2]}
  - {id: shelf, kind: shelf, at: [11, 1], size: [3, 1]}
  - {id: plain_hat, kind: hat, traits: [portable], on: shelf, at: [11, 1]}
  - {id: spotty_hat, kind: hat, tags: [spotty], traits: [portable], on: shelf, at: [12, 1]}
  - {id: fluffy_hat, kind: hat, tags: [spotty, fluffy], traits: [portable], on: shelf, at: [13, 1]}
  - {id: user, kind: person, at: [1, 6]}
  - {id: mud, kind: mud, traits: [walkable], at: [9, 6], size: [2, 1]}
  - {id: well, kind: well, traits: [], at: [5, 8]}
  - {id: wagon, kind: wagon, traits: [container], at: [7, 5]}
  - {id: teddy, kind: teddy, traits: [portable], in: wagon}
  - {id: pink_ball, kind: ball, color: pink, tags: [little], at: [10, 8]}
  - {id: orange_ball, kind: ball, color: orange, tags: [big], at: [14, 3]}
  - {id: white_pony, kind: pony, color: white, traits: [], at: [14, 5]}
  - {id: brown_pony, kind: pony, color: brown, traits: [], at: [14, 8]}
  - {id: trough, kind: trough, traits: [container], at: [12, 8]}
  - {id: bench, kind: bench, traits: [surface], at: [4, 11], size: [3, 1]}
  - {id: carrot, kind: carrot, traits: [portable], on: bench, at: [4, 11]}
  - {id: red_apple, kind: apple, color: red, on: bench, at: [5, 11]}
  - {id: green_apple, kind: apple, color: green, on: bench, at: [6, 11]}
  - {id: scarecrow, kind: scarecrow, traits: [], at: [1, 11]}
  - {id: nest, kind: nest, traits: [container], at: [14, 11]}
  - {id: egg, kind: egg, traits: [portable], in: nest}
robot: {at: [5, 6], facing: east}
