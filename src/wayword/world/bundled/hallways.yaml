format: 1
name: patterned hallways
packs: [sail]
halls:
  - {from: [0, 0], to: [4, 0], floor: brick, wall: fish}
  - {from: [0, 2], to: [6, 2], floor: blue, wall: butterfly}
  - {from: [2, 4], to: [6, 4], floor: grass, wall: tower}
  - {from: [0, 5], to: [2, 5], floor: concrete, wall: tower}
  - {from: [0, 0], to: [0, 3], floor: wood, wall: fish}
  - {from: [2, 0], to: [2, 5], floor: flower, wall: butterfly}
  - {from: [4, 0], to: [4, 2], floor: concrete, wall: fish}
  - {from: [5, 1], to: [5, 4], floor: gravel, wall: tower}
  - {from: [6, 2], to: [6, 5], floor: yellow, wall: tower}
things:
  - {id: north_lamp, kind: lamp, traits: [walkable], at: [2, 0]}
  - {id: south_lamp, kind: lamp, traits: [walkable], at: [6, 5]}
  - {id: easel, kind: easel, traits: [walkable], at: [4, 2]}
  - {id: sofa, kind: sofa, traits: [walkable], at: [0, 3]}
  - {id: chair, kind: chair, traits: [walkable], at: [2, 4]}
  - {id: hatrack, kind: hatrack, traits: [walkable], at: [5, 4]}
  - {id: barstool, kind: barstool, traits: [walkable], at: [0, 5]}
robot: {at: [0, 2], facing: east}
