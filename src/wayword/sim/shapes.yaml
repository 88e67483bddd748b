# How things look, in centimetres, for a cell of 60. A model stands on the origin and faces south (-y).
# A primitive is [form, x, y, bottom, width, depth, height, colour] and, optionally, the axes that mirror it.
# Forms: box, cylinder, cone (cut off halfway), ball, wheel (a cylinder along y).
# `main` is the thing's own colour, or else the model's; `dark` and `light` are shades of it.
# `top` is the height at which things rest on it or in it. `also` lists other kinds that look the same.
format: 1

colors:
  red: "#d6453d"
  orange: "#ee8a32"
  yellow: "#f2cd3c"
  green: "#4fa362"
  blue: "#3f7fd6"
  purple: "#8e5cc2"
  pink: "#ef94b6"
  brown: "#96653f"
  black: "#33363d"
  white: "#f7f6f2"
  grey: "#9aa0a8"
  gray: "#9aa0a8"
  gold: "#e6b422"
  wood: "#c8955c"
  steel: "#c4cad2"
  cream: "#f8ecc9"
  skin: "#e3b18c"
  card: "#d2a868"
  leaf: "#3f8f4c"
  teal: "#1fa6a0"
  navy: "#39496b"
  wall: "#e4e0d8"

# A floor is [colour, pattern]. It is found by a word of the room's name or the hall's floor.
floors:
  kitchen: ["#e9e4d6", tiles]
  bathroom: ["#cfe6ea", tiles]
  living: ["#e2c59a", planks]
  bedroom: ["#d9cde6", plain]
  office: ["#c3d5e2", plain]
  hallway: ["#d8d2c4", tiles]
  wood: ["#c79a62", planks]
  brick: ["#bd6a54", planks]
  grass: ["#7dba68", plain]
  flower: ["#efb3cb", dots]
  gravel: ["#77777c", dots]
  concrete: ["#c2c2bf", plain]
  blue: ["#7ba6e0", tiles]
  yellow: ["#eed768", tiles]
spare_floors:
  - ["#cfdcc3", tiles]
  - ["#e6d2b5", planks]
  - ["#c9d6e6", plain]
  - ["#e8cfcb", tiles]
  - ["#d5cfe4", planks]
  - ["#c5dfdb", plain]
pictures: {fish: "#4aa3c7", butterfly: "#e58a3a", tower: "#6b5b8c"}

things:
  table:
    color: wood
    top: 38
    also: [workbench, bench]
    parts: [[box, 0, 0, 34, 54, 54, 4, main], [box, 22, 22, 0, 5, 5, 34, dark, xy]]
  desk:
    color: brown
    top: 38
    parts:
      - [box, 0, 0, 35, 54, 54, 3, light]
      - [box, 24, 0, 0, 4, 50, 35, main, x]
      - [box, 0, 23, 14, 46, 3, 21, dark]
      - [box, 0, -23, 27, 44, 3, 8, main]
      - [box, 0, -25, 30, 3, 2, 2, steel]
  counter:
    color: white
    top: 42
    also: [sink, stove]
    parts:
      - [box, 0, 0, 0, 52, 50, 39, main]
      - [box, 0, 0, 39, 56, 56, 3, grey]
      - [box, 13, -25, 5, 23, 2, 30, dark, x]
      - [box, 13, -27, 29, 5, 2, 2, black, x]
  nightstand:
    color: wood
    top: 30
    also: [cabinet, cupboard, dresser, drawer]
    parts:
      - [box, 0, 0, 0, 46, 46, 27, main]
      - [box, 0, 0, 27, 50, 50, 3, light]
      - [box, 0, -23, 15, 38, 2, 9, dark]
      - [box, 0, -23, 3, 38, 2, 9, dark]
      - [ball, 0, -25, 18, 4, 4, 4, gold]
  shelf:
    color: brown
    top: 42
    also: [bookshelf, bookcase]
    parts:
      - [box, 0, 0, 39, 54, 50, 3, light]
      - [box, 0, 0, 19, 50, 48, 2, main]
      - [box, 0, 0, 0, 50, 48, 3, main]
      - [box, 25, 0, 0, 3, 50, 39, main, x]
      - [box, 0, 2, 0, 50, 2, 39, dark]
      - [box, -19, 0, 21, 6, 44, 14, navy]
      - [box, -13, 0, 21, 5, 44, 12, cream]
      - [box, 17, 0, 3, 9, 44, 12, teal]
  rack:
    color: steel
    top: 40
    parts:
      - [box, 0, 0, 37, 52, 52, 3, steel]
      - [box, 0, 0, 12, 52, 52, 2, steel]
      - [box, 0, 26, 35, 52, 2, 5, main, y]
      - [box, 26, 26, 0, 4, 4, 52, main, xy]
  pallet:
    color: wood
    top: 10
    parts:
      - [box, 22, 0, 0, 8, 52, 7, dark, x]
      - [box, 0, 20, 7, 54, 13, 3, main, y]
      - [box, 0, 5, 7, 54, 8, 3, main, y]
  chair:
    color: wood
    top: 24
    parts:
      - [box, 0, 0, 20, 42, 42, 4, main]
      - [box, 18, 18, 0, 4, 4, 20, dark, xy]
      - [box, 18, 21, 20, 4, 4, 30, dark, x]
      - [box, 0, 21, 37, 40, 3, 13, main]
  stool:
    color: red
    top: 36
    also: [barstool]
    parts: [[cylinder, 0, 0, 31, 42, 42, 5, main], [cylinder, 0, 0, 2, 6, 6, 29, steel], [cylinder, 0, 0, 0, 32, 32, 2, steel]]
  sofa:
    color: navy
    top: 24
    also: [couch, armchair]
    parts:
      - [box, 0, 0, 2, 56, 54, 14, dark]
      - [box, 0, -2, 16, 46, 50, 8, light]
      - [box, 0, 23, 16, 56, 10, 28, main]
      - [box, 25, 0, 16, 8, 54, 16, main, x]
  bed:
    color: blue
    top: 22
    parts:
      - [box, 0, 0, 0, 56, 56, 12, brown]
      - [box, 0, 0, 12, 52, 52, 9, white]
      - [box, 0, -11, 11, 54, 32, 11, main]
      - [box, 0, 5, 11, 54, 3, 11.5, light]
      - [ball, 13, 16, 18, 20, 17, 9, white, x]
      - [box, 0, 27, 0, 56, 3, 40, brown]
  basket:
    color: card
    top: 4
    parts:
      - [box, 0, 0, 0, 46, 46, 4, dark]
      - [box, 23, 0, 0, 2, 48, 16, main, x]
      - [box, 0, 23, 0, 48, 2, 16, main, y]
      - [box, 24, 0, 16, 4, 52, 3, dark, x]
      - [box, 0, 24, 16, 52, 4, 3, dark, y]
      - [box, 25, 0, 19, 2, 16, 5, brown, x]
  bin:
    color: grey
    top: 16
    parts:
      - [box, 0, 0, 0, 46, 46, 16, black]
      - [box, 24, 0, 0, 3, 51, 30, main, x]
      - [box, 0, 24, 0, 51, 3, 30, main, y]
  box:
    color: card
    top: 6
    also: [tray, bag, bucket]
    parts:
      - [box, 0, 0, 0, 44, 44, 6, dark]
      - [box, 22, 0, 0, 2, 46, 24, main, x]
      - [box, 0, 22, 0, 46, 2, 24, main, y]
      - [box, 0, 23, 14, 14, 1, 5, dark, y]
  crate:
    color: wood
    also: [block, cube]
    parts: [[box, 0, 0, 0, 40, 40, 34, main], [box, 19, 19, 0, 6, 6, 35, dark, xy], [box, 0, 0, 14, 42, 42, 6, dark]]
  parcel:
    color: card
    also: [package]
    parts: [[box, 0, 0, 0, 40, 40, 26, main], [box, 0, 0, 0, 7, 41, 27, brown], [box, 0, 0, 0, 41, 7, 27, brown]]
  lamp:
    color: cream
    parts: [[cylinder, 0, 0, 0, 26, 26, 3, black], [cylinder, 0, 0, 3, 3, 3, 66, black], [cone, 0, 0, 66, 38, 38, 24, main]]
  plant:
    color: leaf
    also: [tree, flower]
    parts:
      - [cylinder, 0, 0, 0, 24, 24, 20, "#b9643e"]
      - [cylinder, 0, 0, 20, 4, 4, 20, brown]
      - [ball, 11, 0, 30, 24, 20, 20, main, x]
      - [ball, 0, 11, 35, 20, 24, 20, dark, y]
      - [ball, 0, 0, 44, 26, 26, 28, light]
  person:
    color: orange
    parts:
      - [box, 6, -2, 0, 9, 17, 5, black, x]
      - [cylinder, 6, 0, 5, 10, 11, 42, navy, x]
      - [cylinder, 0, 0, 45, 26, 18, 32, main]
      - [ball, 0, 0, 69, 36, 18, 14, main]
      - [cylinder, 16, 0, 48, 7, 8, 28, dark, x]
      - [ball, 16, 0, 42, 7, 7, 8, skin, x]
      - [ball, 0, 0, 82, 19, 19, 21, skin]
      - [ball, 0, 2, 89, 20, 20, 16, "#4a3528"]
      - [ball, 4, -9, 91, 2.5, 2.5, 2.5, black, x]
  fridge:
    color: white
    also: [wardrobe]
    parts: [[box, 0, 0, 0, 50, 48, 85, main], [box, 0, -24, 54, 50, 1, 1.5, grey], [box, 18, -26, 30, 3, 3, 46, steel]]
  tv:
    color: black
    also: [television, monitor, laptop]
    parts: [[box, 0, 0, 0, 30, 20, 3, main], [box, 0, 0, 3, 5, 4, 10, main], [box, 0, 0, 12, 52, 4, 32, main], [box, 0, -2, 14, 48, 1, 28, navy]]
  easel:
    color: wood
    parts:
      - [box, 15, -6, 0, 4, 4, 78, main, x]
      - [box, 0, 14, 0, 4, 4, 70, main]
      - [box, 0, -10, 32, 46, 7, 3, dark]
      - [box, 0, -9, 35, 42, 2, 36, white]
      - [ball, 0, -9, 44, 20, 4, 18, red]
  hatrack:
    color: brown
    parts:
      - [cylinder, 0, 0, 0, 30, 30, 3, main]
      - [cylinder, 0, 0, 3, 5, 5, 86, main]
      - [box, 0, 0, 72, 38, 3, 3, main]
      - [box, 0, 0, 62, 3, 38, 3, main]
      - [cylinder, 15, 0, 75, 20, 20, 2, black]
      - [cylinder, 15, 0, 77, 12, 12, 9, black]
  barrel:
    color: navy
    parts: [[cylinder, 0, 0, 0, 42, 42, 54, main], [cylinder, 0, 0, 14, 45, 45, 3, steel], [cylinder, 0, 0, 37, 45, 45, 3, steel]]
  forklift:
    color: yellow
    parts:
      - [box, -11, 0, 7, 32, 42, 24, main]
      - [wheel, -16, 22, 0, 18, 7, 18, black, y]
      - [box, -18, 0, 31, 14, 24, 14, black]
      - [box, -25, 18, 31, 3, 3, 38, black, y]
      - [box, 5, 16, 2, 2, 4, 72, black, y]
      - [box, -11, 0, 69, 32, 42, 3, main]
      - [box, 17, 12, 2, 22, 6, 3, steel, y]
  rug:
    color: "#b8524c"
    also: [mat, carpet]
    parts: [[box, 0, 0, 0, 56, 56, 0.6, main], [box, 0, 0, 0, 40, 40, 0.9, cream], [box, 0, 0, 0, 30, 30, 1.2, main], [box, 0, 0, 0, 8, 8, 1.5, cream]]
  spill:
    color: "#7db7d9"
    also: [puddle]
    parts: [[cylinder, -4, 3, 0, 46, 42, 0.8, main], [cylinder, 12, -11, 0, 28, 28, 0.8, main]]
  mug:
    color: white
    also: [cup]
    parts:
      - [cylinder, 0, 0, 0, 9, 9, 10, main]
      - [cylinder, 0, 0, 10, 7, 7, 0.2, "#4a3528"]
      - [box, 5.5, 0, 7, 3, 1.6, 1.5, main]
      - [box, 5.5, 0, 2, 3, 1.6, 1.5, main]
      - [box, 7, 0, 2, 1.5, 1.6, 6.5, main]
  bottle:
    color: "#5aa889"
    also: [vase]
    parts: [[cylinder, 0, 0, 0, 7, 7, 9, main], [cone, 0, 0, 9, 7, 7, 3, main], [cylinder, 0, 0, 12, 3, 3, 3, main], [cylinder, 0, 0, 15, 3.6, 3.6, 1, white]]
  book:
    color: "#a63d52"
    parts: [[box, 0, 0, 0, 10, 13, 0.7, main], [box, 0, 0, 0.7, 9.4, 12.4, 2.6, white], [box, 0, 0, 3.3, 10, 13, 0.7, main], [box, -4.7, 0, 0, 0.8, 13, 4, main]]
  key:
    color: gold
    parts: [[cylinder, -4, 0, 0, 7, 7, 2.5, main], [cylinder, -4, 0, 2.5, 3, 3, 0.1, black], [box, 3, 0, 0, 9, 2, 2.5, main], [box, 6.5, -2, 0, 1.6, 3, 2.5, main], [box, 3.5, -2, 0, 1.6, 3, 2.5, main]]
  ball:
    color: orange
    parts: [[ball, 0, 0, 0, 16, 16, 16, main]]
  apple:
    color: red
    also: [tomato]
    parts: [[ball, 0, 0, 0, 9, 9, 8.5, main], [cylinder, 0, 0, 8, 0.8, 0.8, 2.5, brown], [ball, 1.6, 0, 9, 3, 1.6, 1, leaf]]
  wrench:
    color: grey
    parts: [[box, -1, 0, 0, 13, 2.4, 2.5, main], [box, 6, 0, 0, 2, 6, 2.5, main], [box, 8, 2.1, 0, 3, 1.8, 2.5, main, y]]
  badge:
    color: blue
    also: [card, keycard, phone]
    parts: [[box, 0, 0, 0, 8, 11, 2.4, white], [box, 0, 2.5, 2.4, 7, 4, 0.2, main]]

# For a kind that is not listed above, by its traits. These get a label.
unknown:
  surface: {color: steel, top: 34, parts: [[box, 0, 0, 0, 46, 46, 30, dark], [box, 0, 0, 30, 52, 52, 4, main]]}
  container: {color: steel, top: 6, parts: [[box, 0, 0, 0, 46, 46, 6, dark], [box, 24, 0, 0, 2, 50, 22, main, x], [box, 0, 24, 0, 50, 2, 22, main, y]]}
  portable: {color: purple, parts: [[cylinder, 0, 0, 0, 10, 10, 7, main], [ball, 0, 0, 2, 10, 10, 10, light]]}
  walkable: {color: grey, parts: [[box, 0, 0, 0, 54, 54, 0.8, main]]}
  other: {color: grey, parts: [[box, 0, 0, 0, 44, 44, 40, main], [box, 0, 0, 40, 36, 36, 4, light]]}

# A leaf reaches from its hinge along x. A gate sinks into the floor.
door:
  leaf: {color: brown, parts: [[box, 13.4, 0, 1, 26.8, 2.4, 60, main], [box, 13.4, 0, 34, 17, 2.8, 20, light], [box, 13.4, 0, 7, 17, 2.8, 19, dark], [ball, 23, 0, 28, 4, 6, 4, gold]]}
  gate: {color: brown, parts: [[box, 0, 0, 1, 54, 2.4, 60, main], [box, 13, 0, 34, 17, 2.8, 20, light, x], [box, 13, 0, 7, 17, 2.8, 19, dark, x]]}
  frame: {color: brown, parts: [[box, 30, 0, 0, 4, 8, 66, dark, x], [box, 0, 0, 0, 58, 8, 0.8, light]]}

# By the links of robot.urdf; x is ahead.
robot:
  base:
    - [cylinder, 0, 0, 3, 42, 34, 14, teal]
    - [cylinder, 0, 0, 17, 40, 33, 3, white]
    - [ball, 18, 6, 9, 7, 7, 7, white, y]
    - [ball, 20.5, 6, 11, 3.5, 3.5, 3.5, black, y]
    - [box, -14, 6.5, 20, 5, 4, 82, white, y]
    - [box, -14, 0, 102, 8, 19, 4, teal]
  left_wheel: &wheel [[wheel, 0, 0, -8, 16, 8, 16, black], [wheel, 0, 0, -4, 8, 9, 8, steel], [box, 0, 0, -1, 14, 8.6, 2, steel]]
  right_wheel: *wheel
  caster: [[ball, 0, 0, -3, 6, 6, 6, black]]
  lift: [[box, -14, 0, -6, 11, 21, 12, teal], [box, -4, 0, -4, 36, 8, 8, teal]]
  inner_boom: [[box, -4, 0, -3, 37, 6, 6, white]]
  outer_boom: [[box, -4, 0, -2, 35, 4, 4, steel], [box, 9, 0, -4.5, 4, 34, 2.5, black]]
  hand: [[cylinder, 0, 0, 9, 4, 4, 12, steel], [box, 0, 0, 7, 5, 9, 3, orange]]
  left_finger: [[box, 0, 0.5, 0, 3, 1, 8, black], [box, 0, -3, 7.5, 2, 8, 1.5, black]]
  right_finger: [[box, 0, -0.5, 0, 3, 1, 8, black], [box, 0, 3, 7.5, 2, 8, 1.5, black]]
