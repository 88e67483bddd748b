# Words for worlds of patterned halls, such as the maps of MacMahon, Stankiewicz & Kuipers (2006).
format: 1

nouns: [easel, hatrack, barstool]

synonyms:
  hall: [alley, alleyway, road, street, lane, walkway, pathway, trail, tunnel, floor, flooring, ground, carpet,
    carpeting, rug, tile, tiling, pattern, area, room, branch, portion, part, expanse, stretch, strip, section, side, patch,
    direction, picture, pic, image, painting, poster, photo, wall hanging, wallpaper]
  spot: [block, section, segment, space, area, hall segment, hall section, square area]
  unit: [alley, street, intersection, move, click, length, panel, spot]
  dead end: [deadend, dead ended street, dead ending, cul de sac, alcove, nook]
  hatrack: [hat rack, coat rack, coatrack, rack, hat stand, hatstand, coat stand, coat hanger, hat hanger, hanger,
    coat tree, hat tree, coat hook]
  barstool: [stool, bar stool]
  sofa: [bench, sofa chair, loveseat, love seat]
  easel: [aesal, painting easel, art easel, painting thing, painting stand, art stand, canvas, tripod]
  lamp: [light, lamp post, lamppost, floor lamp, light pole, lamp pole, street light]
  furniture: [piece of furniture, pieces of furniture, object, item]
  side: [sideways]
  reach: [encounter, run into, come across, come upon, come up on]
  meet: [connect, connect to, run into, t]
  turn: [bear]
  right: [rt]
  left: [lt]
  forward: [foward]
  position: [postion, posn]
  there is: [their is, their are]
  and: [though, although]

words:
  NOUN:
    chair: [chair, "λx.sofa(x) ∨ barstool(x) ∨ chair(x) @-0.7"]
    wooden chair, wood chair, dining chair: chair @1
    seat: λx.sofa(x) ∨ barstool(x) ∨ chair(x)
    intersection: spot @-1.2
    corner: λx.intersection(x) @-1.5
    bend, curve, elbow: corner
    t, t intersection, t junction, three way intersection, 3 way intersection, fork: t_junction
    four way intersection, 4 way intersection, four way, 4 way, cross intersection: crossroads
    side alley, side hall, side street, side hallway, side path, cross street, cross hall: opening @0.5
    butterfly, monarch butterfly, moth: butterfly
    fish, goldfish: fish
    tower, eiffel tower, eiffel: tower
    octagon, hexagon, honeycomb: yellow
    flower, rose: flower
    brick: brick
    stone, rock, gravel, pebble, cobblestone: gravel
    wood, hardwood, plank: wood
    grass, lawn, turf: grass
    cement, concrete, pavement: concrete
  ADJ:
    blue: blue
    brick, bricked, red, red brick, red bricked, brown brick, reddish: brick
    brown: [wood, "brick @-0.5"]
    wood, wooden, hardwood, brown wooden, brown wood: [wood, "furniture @-1"]
    grass, grassy, green grass, green grassy: grass
    green: [grass, "yellow @-1"]
    yellow, yellowish, olive, octagon, octagonal, hexagon, hexagonal, hexagonally, honeycomb, honeycombed: yellow
    green octagon, yellow stone, olive green, yellow green: yellow @0.5
    flower, flowered, flowery, floral, pink, purple, rose, rosy, pink flowered: flower
    gravel, stone, stoned, stony, rock, rocky, pebble, pebbled, cobblestone, cobbled, black stone, grey stone: gravel
    almost black, black, dark: [gravel, "furniture @-0.7"]
    grey, gray: [concrete, "gravel @-0.5"]
    concrete, cement, plain, bare, white, regular, blank, normal, untiled, uncarpeted: concrete
    butterfly: butterfly
    fish, fishy: fish
    tower, eiffel tower, eiffel: tower
    immediate, immediately adjacent: nearby
    perpendicular, side, intersecting, crossing, adjoining: opening
  WAY:
    other, opposite: longer @-1

courtesies: [either, however, almost, immediate, immediately, also, possibly, regardless, single, still, basically,
  hopefully, of some sort, or something, or so, at this point, i guess, good luck, congratulations]

rules: |
  %extend attribute: ADJ _patterned                         //= $1
      | _patterned                                          //= hall  @-0.5
  %extend head: ADJ _patterned                              //= $1  @-1
      | _pictures "of" np                                   //= λx.equals(x, $1)  @1
  %extend nominal: nominal _on_the_walls                    //= $1  @1
      | nominal "on the floor"                              //= $1  @1
      | "intersection" "with" np                            //= λx.intersection(x) ∧ with(x, $1)  @0.2
      | attribute "and" attribute "hall"? "intersection"    //= λx.intersection(x) ∧ of(x, εy.$1(y)) ∧ of(x, εy.$2(y))  @1
  %extend qualifier: ("with no" | "without") ("tile" | "tiles" | "carpet" | "pattern") "on the floor"?    //= λx.of(x, εy.concrete(y))  @2.5
  %extend simple: "the" SIDE                                //= ιx.hall(x) ∧ extreme(x, $1)  @-2
      | _this "spot"                                        //= εx.spot(x) ∧ nearby(x)  @2.5
      | "the" ("middle" | "centre") "of" np                 //= ιx.middle_of(x, $1)  @4.5
  %extend motion: ("follow" | "take" | "stay on") ("it" | "this" | "that")    //= λa.move(a) ∧ along(a, εx.hall(x))  @0.3
      | _go ("down" | "up") amount _unit                    //= λa.move(a) ∧ len(a, $1)  @3
      | _go ("down" | "up") NUMBER                          //= λa.move(a) ∧ len(a, $1)  @1
      | _reach "here"? "with" np                            //= λa.move(a) ∧ to(a, $1)  @-1
  %extend clause: SIDE "then" clause                        //= λa.then(a, λb.turn(b) ∧ dir(b, $1) ∧ branch(b), $2)  @0.5
  %extend distance: NUMBER "step"                           //= λa.len(a, $1)  @0.8
  %extend bearing: "on" ("it" | "this" | "that")            //= λa.along(a, it)  @1
  %extend statement: _way "t" "is"? ("with" | "into") np    //= at(you, εx.wall(x)) ∧ at(you, $1)  @2
      | _you_see np                                         //= is($1, λx.seen(x))  @2
      | _you_see np place                                   //= is($1, $2)  @2.3
      | "you do not see" np                                 //= ¬is($1, λx.seen(x))  @3
      | ("this" | "that" | "here") _is np                   //= at(you, $1)  @0.3
      | _the nominal "does not" _meet np                    //= is(ιx.$1(x), λx.¬of(x, $2))  @3
      | _the nominal "does not" ("have" | "contain") np     //= is(ιx.$1(x), λx.¬with(x, $2))  @1
      | place _you_see np                                   //= is($2, $1)  @1.7
  %extend _goal: _position | _digit | "it" | ("the" | "your") ("final" | "end" | "target") ("position" | "spot" | "destination")
  %extend setting: ("at" | "from" | "start" ("at" | "from")) _goal  //= at(you, here)  @1
      | "to" ("go to" | "reach" | "find") _goal ("from" _goal)? //= at(you, here)  @2
  %extend place: "at" _goal                                 //= λx.at(x, here)  @0.5
      | "in the" ("middle" | "centre")                      //= λx.middle_of(x, εy.hall(y) ∧ lies(y, front))  @1
  %extend around: ("in front" | "ahead") "of you"           //= λx.lies(x, front)  @2
      | "behind you"                                        //= λx.lies(x, rear)  @2
      | _side_of SIDE "of you"                              //= λx.lies(x, $1)  @3
  %extend path: "to" _position                              //= λa.freely(a)  @1
  %extend complement: _position                             //= λx.at(x, here)  @-0.5
  _position: ("position" | "pos" | "p" | "spot") ("#" | "number")? _digit
  _you_see: "you" _modal? "see"
  _this: "this" | "that"
  _patterned: "tiled" | "floored" | "walled" | "carpeted" | "coloured" | "patterned" | "paved" | "pictured" | "covered"
  _pictures: "pictures" | "pics" | "picture" | "images" | "paintings" | "posters" | "photos"
  _on_the_walls: "hanging"? "on" ("the" | "its" | "both") ("wall" | "walls" | "side" | "sides")
  _digit: "1" | "2" | "3" | "4" | "5" | "6" | "7" | "one" | "two" | "three" | "four" | "five" | "six" | "seven"
