# Words for worlds of patterned halls, such as the maps of MacMahon, Stankiewicz & Kuipers (2006).
format: 1

nouns: [easel, hatrack, barstool]

synonyms:
  hall: [alley, road, street, walkway, floor, flooring, carpet, carpeting, tile, area, room, branch, portion, expanse,
    section, side, patch, picture, pic, image, painting, wall hanging]
  spot: [block, section, segment, space, area]
  unit: [alley, street, intersection]
  dead end: [deadend, dead ended street]
  hatrack: [hat rack, coat rack, coatrack, rack, hat stand, coat stand, coat hanger, hanger]
  barstool: [stool, bar stool]
  sofa: [bench, sofa chair]
  easel: [aesal, painting easel, painting thing]
  lamp: [light, lamp post]
  furniture: [piece of furniture, pieces of furniture, object, item]
  side: [sideways]

words:
  NOUN:
    chair: [chair, "λx.sofa(x) ∨ barstool(x) ∨ chair(x) @-0.7"]
    seat: λx.sofa(x) ∨ barstool(x) ∨ chair(x)
    corner: λx.intersection(x) @-1.5
    t, t intersection: t_junction
    four way intersection, 4 way intersection: crossroads
    side alley, side hall, side street, side hallway: opening @0.5
    butterfly, monarch butterfly: butterfly
    fish: fish
    tower, eiffel tower, eiffel: tower
    octagon, hexagon: yellow
    flower, rose: flower
    brick: brick
    stone, rock, gravel: gravel
    wood: wood
    grass: grass
    cement, concrete: concrete
  ADJ:
    blue: blue
    brick, bricked, red, red brick, red bricked, brown brick: brick
    brown: [wood, "brick @-0.5"]
    wood, wooden: [wood, "furniture @-1"]
    grass, grassy: grass
    green: [grass, "yellow @-1"]
    yellow, olive, octagon, octagonal, hexagonal, hexagonally, honeycomb, green octagon, yellow stone: yellow
    flower, flowered, flowery, floral, pink, rose, pink flowered: flower
    gravel, stone, rock, rocky, pebble, cobblestone: gravel
    black, dark: [gravel, "furniture @-0.7"]
    grey, gray: [concrete, "gravel @-0.5"]
    concrete, cement, plain, bare, white, regular, blank: concrete
    butterfly: butterfly
    fish, fishy: fish
    tower, eiffel tower, eiffel: tower
    perpendicular, side, intersecting: opening

courtesies: [either, however, almost, immediate, immediately, also, possibly, regardless, single, of some sort, or something]

rules: |
  %extend attribute: ADJ _patterned                         //= $1
      | _patterned                                          //= hall  @-0.5
  %extend head: ADJ _patterned                              //= $1  @-1
      | _pictures "of" np                                   //= λx.equals(x, $1)  @1
  %extend nominal: nominal _on_the_walls                    //= $1  @1
      | "intersection" "with" np                            //= λx.intersection(x) ∧ with(x, $1)  @0.2
      | attribute "and" attribute _pattern? "intersection"  //= λx.intersection(x) ∧ of(x, εy.$1(y)) ∧ of(x, εy.$2(y))  @1
  %extend _goal: ("position" | "pos" | "p") "#"? _digit | _digit | "it"
  %extend setting: ("at" | "from" | "start at") _goal       //= at(you, here)  @1
  %extend place: "at" _goal                                 //= λx.at(x, here)  @0.5
  _patterned: "tiled" | "floored" | "walled" | "carpeted" | "coloured" | "patterned"
  _pattern: "hall"
  _pictures: "pictures" | "pics" | "picture" | "images" | "paintings"
  _on_the_walls: "on the" ("wall" | "walls" | "side" | "sides")
  _digit: "1" | "2" | "3" | "4" | "5" | "6" | "7" | "one" | "two" | "three" | "four" | "five" | "six" | "seven"
