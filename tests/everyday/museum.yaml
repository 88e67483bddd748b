# A model-written world.
format: 1
name: museum
map: |
  ###################
  #wwwww#vvvvv#eeeee#
  #wwwww#vvvvv#eeeee#
  #wwwww###.###eeeee#
  #wwwww#aaaaa#eeeee#
  #wwwww.aaaaa.eeeee#
  #wwwww#aaaaa#eeeee#
  ###.###aaaaa###.###
  #ccccc#aaaaa#sssss#
  #ccccc.aaaaa.sssss#
  #ccccc#aaaaa#sssss#
  ###################
rooms:
  w: {name: fossil gallery, color: green}
  e: {name: sculpture gallery, color: blue}
  v: vault
  a: atrium
  c: cloakroom
  s: gift shop
things:
  - {id: skeleton, kind: skeleton, traits: [], at: [2, 2], size: [2, 1]}
  - {id: cabinet, kind: cabinet, traits: [container], at: [5, 1]}
  - {id: shell, kind: shell, traits: [portable], in: cabinet}
  - {id: stone_bench, kind: bench, tags: [stone], traits: [surface], at: [1, 5], size: [1, 2]}
  - {id: glove, kind: glove, traits: [portable], on: stone_bench}
  - {id: vault_door, kind: door, tags: [heavy], at: [9, 3], state: locked, key: key}
  - {id: safe, kind: safe, traits: [container], at: [7, 1]}
  - {id: crown, kind: crown, color: gold, traits: [portable], in: safe}
  - {id: marble_statue, kind: statue, color: white, tags: [marble], traits: [], at: [14, 2]}
  - {id: bronze_statue, kind: statue, tags: [bronze], traits: [], at: [17, 2]}
  - {id: plinth, kind: plinth, traits: [surface], at: [17, 5]}
  - {id: vase, kind: vase, tags: [ancient], traits: [portable], on: plinth}
  - {id: fountain, kind: fountain, traits: [], at: [9, 6]}
  - {id: mosaic, kind: mosaic, traits: [walkable], at: [8, 8], size: [1, 2]}
  - {id: ticket_desk, kind: desk, at: [10, 10], size: [2, 1]}
  - {id: map, kind: map, traits: [portable], on: ticket_desk, at: [10, 10]}
  - {id: key, kind: key, on: ticket_desk, at: [11, 10]}
  - {id: user, kind: person, at: [7, 4]}
  - {id: sign, kind: sign, traits: [portable], at: [11, 7]}
  - {id: cloakroom_door, kind: door, at: [6, 9], state: closed}
  - {id: rail, kind: rail, traits: [surface], at: [1, 10], size: [2, 1]}
  - {id: plain_coat, kind: coat, color: black, traits: [portable], on: rail, at: [1, 10]}
  - {id: hooded_coat, kind: coat, color: black, tags: [hooded], traits: [portable], on: rail, at: [2, 10]}
  - {id: chest, kind: chest, traits: [container], at: [1, 8]}
  - {id: shop_door, kind: door, tags: [glass], at: [12, 9], state: open}
  - {id: stand, kind: stand, traits: [surface], at: [14, 10], size: [3, 1]}
  - {id: red_postcard, kind: postcard, color: red, traits: [portable], on: stand, at: [14, 10]}
  - {id: orange_postcard, kind: postcard, color: orange, traits: [portable], on: stand, at: [15, 10]}
  - {id: pink_postcard, kind: postcard, color: pink, traits: [portable], on: stand, at: [16, 10]}
  - {id: wooden_bench, kind: bench, tags: [wooden], traits: [surface], at: [17, 8]}
  - {id: bag, kind: bag, traits: [portable, container], at: [13, 8]}
  - {id: toy, kind: dinosaur, tags: [toy], traits: [portable], on: wooden_bench}
robot: {at: [10, 8], facing: west}
