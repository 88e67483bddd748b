# A model-written world.
format: 1
name: studio
map: |
  ##################
  #oooo#ssssssss#vv#
  #oooo.ssssssss.vv#
  #oooo#ssssssss#vv#
  #oooo#ssssssss####
  ##.###ssssssss#dd#
  #rrrr#ssssssss.dd#
  #rrrr####.#####dd#
  #rrrr.wwwwwwww#dd#
  #rrrr#wwwwwwww####
  #rrrr#wwwwwwww####
  ##################
rooms: {o: office, s: stage, v: vault, r: reception, d: dressing room, w: workshop}
things:
  - {id: vault_door, kind: door, tags: [steel], at: [14, 2], state: locked, key: key}
  - {id: dressing_door, kind: door, at: [14, 6], state: closed}
  - {id: office_door, kind: door, at: [2, 5], state: open}
  - {id: desk, kind: desk, at: [1, 1], size: [2, 1]}
  - {id: contract, kind: contract, traits: [portable], on: desk, at: [1, 1]}
  - {id: key, kind: key, on: desk, at: [2, 1]}
  - {id: bin, kind: bin, at: [4, 4]}
  - {id: user, kind: person, at: [1, 3]}
  - {id: cable, kind: cable, traits: [walkable], at: [6, 2], size: [2, 1]}
  - {id: table, kind: table, at: [9, 1], size: [3, 1]}
  - {id: black_microphone, kind: microphone, color: black, traits: [portable], on: table, at: [9, 1]}
  - {id: silver_microphone, kind: microphone, color: silver, tags: [wireless], traits: [portable], on: table, at: [10, 1]}
  - {id: red_microphone, kind: microphone, color: red, tags: [broken], traits: [portable], on: table, at: [11, 1]}
  - {id: camera, kind: camera, traits: [], at: [10, 4]}
  - {id: spotlight, kind: spotlight, traits: [], at: [13, 4]}
  - {id: tripod, kind: tripod, traits: [portable], at: [6, 6]}
  - {id: safe, kind: safe, traits: [container], at: [16, 1]}
  - {id: drive, kind: hard drive, traits: [portable], in: safe}
  - {id: mirror, kind: mirror, traits: [], at: [16, 5]}
  - {id: trunk, kind: trunk, traits: [container], at: [16, 8]}
  - {id: wig, kind: wig, traits: [portable], in: trunk}
  - {id: blue_couch, kind: couch, color: blue, traits: [surface], at: [1, 6]}
  - {id: beige_couch, kind: couch, color: beige, traits: [surface], at: [1, 10]}
  - {id: old_script, kind: script, tags: [old], traits: [portable], on: beige_couch}
  - {id: counter, kind: counter, at: [4, 10]}
  - {id: parcel, kind: parcel, traits: [portable], on: counter}
  - {id: workbench, kind: workbench, traits: [surface], at: [7, 10], size: [3, 1]}
  - {id: plain_mask, kind: mask, traits: [portable], on: workbench, at: [7, 10]}
  - {id: shiny_mask, kind: mask, tags: [shiny], traits: [portable], on: workbench, at: [8, 10]}
  - {id: horned_mask, kind: mask, tags: [shiny, horned], traits: [portable], on: workbench, at: [9, 10]}
  - {id: stool, kind: stool, traits: [surface], at: [13, 8]}
  - {id: new_script, kind: script, tags: [new], traits: [portable], on: stool}
  - {id: ladder, kind: ladder, traits: [], at: [13, 10]}
robot: {at: [3, 2], facing: south}
