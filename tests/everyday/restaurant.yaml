# A model-written world.
format: 1
name: restaurant
map: |
  #################
  #www#kkkkkkk#sss#
  #www.kkkkkkk.sss#
  #www#kkkkkkk#sss#
  ######.#######.##
  #ttt#ddddddd#bbb#
  #ttt#ddddddd#bbb#
  #ttt.ddddddd.bbb#
  #ttt#ddddddd#bbb#
  #ttt#ddddddd#bbb#
  ##.#####.########
  #ffffffffff######
  #ffffffffff######
  #################
rooms:
  w: wine cellar
  k: galley
  s: scullery
  t: terrace
  d: dining hall
  b: bar
  f: foyer
things:
  - {id: cellar_door, kind: door, tags: [iron], at: [4, 2], state: locked, key: key}
  - {id: wine_rack, kind: wine rack, traits: [surface], at: [1, 1], size: [1, 2]}
  - {id: champagne, kind: bottle, color: green, on: wine_rack}
  - {id: barrel, kind: barrel, traits: [], at: [3, 3]}
  - {id: oven, kind: oven, traits: [container], at: [6, 1]}
  - {id: pie, kind: pie, traits: [portable], in: oven}
  - {id: counter, kind: counter, tags: [steel], at: [8, 1], size: [3, 1]}
  - {id: small_bowl, kind: bowl, tags: [small], traits: [portable], on: counter, at: [8, 1]}
  - {id: knife, kind: knife, traits: [portable], on: counter, at: [9, 1]}
  - {id: large_bowl, kind: bowl, tags: [large], traits: [portable], on: counter, at: [10, 1]}
  - {id: spill, kind: spill, traits: [walkable], at: [8, 3], size: [2, 1]}
  - {id: galley_door, kind: door, tags: [wooden], at: [6, 4], state: open}
  - {id: sink, kind: sink, traits: [container], at: [13, 1], size: [2, 1]}
  - {id: pan, kind: pan, traits: [portable], in: sink}
  - {id: bin, kind: bin, at: [15, 2]}
  - {id: round_table, kind: table, tags: [round], at: [10, 5]}
  - {id: menu, kind: menu, traits: [portable], on: round_table}
  - {id: square_table, kind: table, tags: [square], at: [6, 9]}
  - {id: candle, kind: candle, traits: [portable], on: square_table}
  - {id: napkin, kind: napkin, color: white, traits: [portable], on: square_table}
  - {id: user, kind: person, at: [11, 9]}
  - {id: rug, kind: rug, color: red, at: [10, 7], size: [1, 2]}
  - {id: terrace_door, kind: door, tags: [sliding], at: [4, 7], state: closed}
  - {id: picnic_table, kind: table, tags: [folding], at: [1, 5], size: [2, 1]}
  - {id: ashtray, kind: ashtray, traits: [portable], on: picnic_table}
  - {id: heater, kind: heater, traits: [], at: [1, 8]}
  - {id: shelf, kind: shelf, at: [13, 9], size: [3, 1]}
  - {id: plain_glass, kind: glass, traits: [portable], on: shelf, at: [13, 9]}
  - {id: tall_glass, kind: glass, tags: [tall], traits: [portable], on: shelf, at: [14, 9]}
  - {id: chipped_glass, kind: glass, tags: [tall, chipped], traits: [portable], on: shelf, at: [15, 9]}
  - {id: till, kind: till, traits: [surface], at: [15, 6]}
  - {id: key, kind: key, on: till}
  - {id: podium, kind: podium, traits: [surface], at: [10, 11]}
  - {id: coat_stand, kind: coat stand, traits: [], at: [4, 12]}
  - {id: basket, kind: basket, traits: [portable, container], at: [7, 12]}
  - {id: lemon, kind: lemon, traits: [portable], in: basket}
robot: {at: [8, 7], facing: east}
