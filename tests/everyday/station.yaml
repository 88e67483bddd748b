# A model-written world.
format: 1
name: station
cell_size: 0.6
map: |
  ################
  #pppppppppppppp#
  #pppppppppppppp#
  ##.####.#####.##
  #www#cccccc#ooo#
  #www.cccccc#ooo#
  #www#cccccc#ooo#
  #####cccccc#####
  #bbb.cccccc#####
  #bbb#cccccc#####
  ################
rooms: {p: platform, w: waiting room, c: concourse, o: ticket office, b: buffet}
things:
  - {id: signal, kind: signal, traits: [], at: [14, 1]}
  - {id: bin, kind: bin, at: [1, 1]}
  - {id: trolley, kind: trolley, traits: [surface], at: [10, 1]}
  - {id: brown_suitcase, kind: suitcase, traits: [portable], color: brown, tags: [leather], on: trolley}
  - {id: green_bench, kind: bench, traits: [surface], color: green, at: [4, 1], size: [2, 1]}
  - {id: flag, kind: flag, traits: [portable], on: green_bench, at: [5, 1]}
  - {id: white_bench, kind: bench, traits: [surface], color: white, tags: [broken], at: [1, 6], size: [2, 1]}
  - {id: umbrella, kind: umbrella, traits: [portable], on: white_bench, at: [1, 6]}
  - {id: silver_suitcase, kind: suitcase, traits: [portable], color: silver, at: [1, 4]}
  - {id: grate, kind: grate, traits: [walkable], at: [7, 5], size: [2, 1]}
  - {id: clock, kind: clock, traits: [], at: [10, 4]}
  - {id: kiosk, kind: kiosk, traits: [surface], at: [10, 7]}
  - {id: key, kind: key, on: kiosk}
  - {id: timetable, kind: timetable, traits: [portable], on: kiosk}
  - {id: user, kind: person, at: [5, 6]}
  - {id: shelf, kind: shelf, at: [7, 9], size: [3, 1]}
  - {id: plain_parcel, kind: parcel, traits: [portable], on: shelf, at: [7, 9]}
  - {id: fragile_parcel, kind: parcel, traits: [portable], tags: [fragile], on: shelf, at: [8, 9]}
  - {id: urgent_parcel, kind: parcel, traits: [portable], tags: [fragile, urgent], on: shelf, at: [9, 9]}
  - {id: counter, kind: counter, at: [1, 8]}
  - {id: sandwich, kind: sandwich, traits: [portable], on: counter}
  - {id: basket, kind: basket, at: [1, 9]}
  - {id: desk, kind: desk, at: [12, 6], size: [2, 1]}
  - {id: stamp, kind: stamp, traits: [portable], on: desk, at: [13, 6]}
  - {id: printer, kind: printer, traits: [], at: [14, 4]}
  - {id: buffet_door, kind: door, at: [4, 8], state: closed}
  - {id: office_door, kind: door, at: [13, 3], state: locked, key: key}
robot: {at: [7, 7], facing: north}
