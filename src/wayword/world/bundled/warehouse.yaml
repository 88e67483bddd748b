format: 1
name: warehouse
map: |
  ########################
  #dddddd.ssssssssssssss##
  #dddddd#ssssssssssssss##
  #dddddd#ssssssssssssss##
  #dddddd#ssssssssssssss##
  #dddddd#ssssssssssssss##
  #dddddd.ssssssssssssss##
  #dddddd#ssssssssssssss##
  ###.#######.#######.####
  #pppppppppppppp#ccccccc#
  #pppppppppppppp#ccccccc#
  #pppppppppppppp#ccccccc#
  #pppppppppppppp#ccccccc#
  ########################
rooms:
  d: loading dock
  s: storage area
  p: packing area
  c: {name: cold room, color: blue}
things:
  - {id: pallet, kind: pallet, traits: [surface], at: [1, 1], size: [2, 2]}
  - {id: forklift, kind: forklift, color: yellow, at: [1, 6], size: [1, 2]}
  - {id: north_rack, kind: rack, color: orange, traits: [surface], at: [10, 2], size: [5, 1]}
  - {id: south_rack, kind: rack, color: grey, traits: [surface], at: [10, 5], size: [5, 1]}
  - {id: red_crate, kind: crate, color: red, traits: [portable], on: north_rack, at: [11, 2]}
  - {id: green_crate, kind: crate, color: green, tags: [fragile], traits: [portable], on: north_rack, at: [14, 2]}
  - {id: blue_crate, kind: crate, color: blue, traits: [portable], on: south_rack, at: [12, 5]}
  - {id: spill, kind: spill, tags: [wet], traits: [walkable], at: [16, 3], size: [2, 2]}
  - {id: barrel, kind: barrel, color: black, at: [21, 1]}
  - {id: box, kind: box, at: [20, 5]}
  - {id: bench, kind: workbench, traits: [surface], at: [5, 12], size: [3, 1]}
  - {id: wrench, kind: wrench, traits: [portable], on: bench}
  - {id: badge, kind: badge, traits: [portable], on: bench, at: [7, 12]}
  - {id: bin, kind: bin, at: [14, 12]}
  - {id: worker, kind: person, at: [9, 11]}
  - {id: dock_door, kind: door, at: [3, 8], state: closed}
  - {id: cold_door, kind: door, at: [19, 8], state: locked, key: badge}
  - {id: shelf, kind: shelf, at: [20, 12], size: [3, 1]}
  - {id: parcel, kind: parcel, color: white, traits: [portable], on: shelf, at: [21, 12]}
robot: {at: [4, 4], facing: east}
