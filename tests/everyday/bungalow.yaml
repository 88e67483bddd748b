# A model-written world.
format: 1
name: bungalow
cell_size: 0.6
map: |
  ###############
  #nnn#llllll#gg#
  #nnn.llllll.gg#
  #nnn#llllll#gg#
  #####llllll#gg#
  #uuu###.####gg#
  #uuu.dddddd.gg#
  #uuu#dddddd#gg#
  #####dddddd#gg#
  ###############
rooms: {n: nursery, l: lounge, g: garden, d: dining room, u: utility room}
things:
  - {id: cot, kind: cot, traits: [container], at: [1, 1]}
  - {id: teddy, kind: teddy, traits: [portable], in: cot}
  - {id: dresser, kind: dresser, traits: [surface], at: [1, 3]}
  - {id: yellow_cup, kind: cup, traits: [portable], color: yellow, on: dresser}
  - {id: sofa, kind: sofa, at: [5, 4], size: [2, 1]}
  - {id: remote, kind: remote, traits: [portable], on: sofa, at: [6, 4]}
  - {id: piano, kind: piano, traits: [surface], at: [5, 1]}
  - {id: key, kind: key, on: piano}
  - {id: television, kind: television, traits: [], at: [9, 1]}
  - {id: carpet, kind: carpet, traits: [walkable], at: [8, 2], size: [2, 2]}
  - {id: user, kind: person, at: [7, 1]}
  - {id: sideboard, kind: sideboard, traits: [surface], at: [8, 8], size: [3, 1]}
  - {id: plain_candle, kind: candle, traits: [portable], on: sideboard, at: [8, 8]}
  - {id: scented_candle, kind: candle, traits: [portable], tags: [scented], on: sideboard, at: [9, 8]}
  - {id: tall_candle, kind: candle, traits: [portable], tags: [scented, tall], on: sideboard, at: [10, 8]}
  - {id: table, kind: table, at: [5, 8]}
  - {id: green_cup, kind: cup, traits: [portable], color: green, tags: [chipped], on: table}
  - {id: oak_chair, kind: chair, color: brown, tags: [oak], at: [6, 8]}
  - {id: white_chair, kind: chair, color: white, tags: [wicker], at: [13, 4]}
  - {id: hat, kind: hat, traits: [portable], on: white_chair}
  - {id: birdbath, kind: birdbath, traits: [], at: [13, 1]}
  - {id: wheelbarrow, kind: wheelbarrow, traits: [container], at: [13, 8]}
  - {id: trowel, kind: trowel, traits: [portable], at: [12, 8]}
  - {id: boiler, kind: boiler, traits: [], at: [1, 5]}
  - {id: basket, kind: basket, at: [1, 7]}
  - {id: sock, kind: sock, traits: [portable], in: basket}
  - {id: nursery_door, kind: door, at: [4, 2], state: closed}
  - {id: utility_door, kind: door, at: [4, 6], state: locked, key: key}
robot: {at: [7, 2], facing: east}
