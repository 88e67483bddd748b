# A model-written world.
format: 1
name: ship
map: |
  #####################
  #eeeee#ggggg#ccc#bbb#
  #eeeee#ggggg#ccc#bbb#
  #eeeee.ggggg#ccc#bbb#
  ###.######.###.##bbb#
  #ppppppppppppppp.bbb#
  #ppppppppppppppp#bbb#
  ####.#######.########
  #hhhhhhhh#wwwww######
  #hhhhhhhh#wwwww######
  #hhhhhhhh#wwwww######
  #####################
rooms:
  e: engine room
  g: {name: galley, color: white}
  c: cabin
  b: bridge
  p: corridor
  h: cargo hold
  w: workshop
things:
  - {id: generator, kind: generator, traits: [], at: [1, 1], size: [2, 1]}
  - {id: pump, kind: pump, traits: [], at: [5, 1]}
  - {id: workbench, kind: workbench, traits: [surface], at: [1, 3]}
  - {id: large_wrench, kind: wrench, tags: [large], traits: [portable], on: workbench}
  - {id: engine_door, kind: door, tags: [watertight], at: [3, 4], state: open}
  - {id: table, kind: table, at: [8, 1], size: [3, 1]}
  - {id: green_can, kind: can, color: green, traits: [portable], on: table, at: [8, 1]}
  - {id: black_can, kind: can, color: black, tags: [dented], traits: [portable], on: table, at: [9, 1]}
  - {id: red_can, kind: can, color: red, traits: [portable], on: table, at: [10, 1]}
  - {id: bin, kind: bin, at: [11, 3]}
  - {id: cabin_door, kind: door, at: [14, 4], state: closed}
  - {id: bunk, kind: bunk, traits: [surface], at: [15, 1], size: [1, 2]}
  - {id: flashlight, kind: flashlight, traits: [portable], on: bunk, at: [15, 2]}
  - {id: console, kind: console, traits: [surface], at: [17, 1], size: [2, 1]}
  - {id: key, kind: key, on: console, at: [17, 1]}
  - {id: radio, kind: radio, traits: [portable], on: console, at: [18, 1]}
  - {id: user, kind: person, at: [19, 5]}
  - {id: grating, kind: grating, traits: [walkable], at: [7, 5], size: [2, 1]}
  - {id: extinguisher, kind: fire extinguisher, color: red, traits: [portable], at: [1, 6]}
  - {id: hold_door, kind: door, at: [4, 7], state: closed}
  - {id: blue_crate, kind: crate, color: blue, traits: [container], at: [1, 10]}
  - {id: yellow_crate, kind: crate, color: yellow, traits: [container], at: [5, 10]}
  - {id: rope, kind: rope, traits: [portable], in: blue_crate}
  - {id: pallet, kind: pallet, traits: [surface], at: [8, 9]}
  - {id: small_wrench, kind: wrench, tags: [small], traits: [portable], on: pallet}
  - {id: workshop_door, kind: door, at: [12, 7], state: locked, key: key}
  - {id: shelf, kind: shelf, at: [11, 10], size: [3, 1]}
  - {id: plain_valve, kind: valve, traits: [portable], on: shelf, at: [11, 10]}
  - {id: rusty_valve, kind: valve, tags: [rusty], traits: [portable], on: shelf, at: [12, 10]}
  - {id: bent_valve, kind: valve, tags: [rusty, bent], traits: [portable], on: shelf, at: [13, 10]}
  - {id: lathe, kind: lathe, traits: [], at: [14, 8]}
robot: {at: [11, 5], facing: west}
