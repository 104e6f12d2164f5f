# A room's letter is its floor, and the capital is where its system goes.
- type: ship
  id: Wren
  name: ship-wren
  shop: Chandlery
  credits: 200
  origin: [-9, 4]
  floor: Deck
  map: |
    .###==###==#####...
    >#ffff#pppp#ggg#...
    .#fFff-pPpp-gGg###.
    .#ffff#pppp#ggg#bb=
    >#-------------+bB=
    .#hhhh#awwl#sss#bb=
    .#hHhh-wWww-sSs###.
    >#hhhh#wwww#sss#...
    .###==###==#####...
  legend:
    "#": {spawn: Wall, floor: Plating}
    "=": {spawn: Window, floor: Plating}
    "+": {spawn: Airlock, floor: Walkway}
    "-": {floor: Walkway}
    ">": {spawn: Thruster, floor: none}
    a: {spawn: Anvil}
    l: {spawn: Loom}
  rooms:
  - {id: hold, key: h, name: room-hold}
  - {id: forge, key: f, name: room-forge}
  - {id: armoury, key: p, name: room-armoury}
  - {id: battery, key: g, name: room-battery}
  - {id: workshop, key: w, name: room-workshop}
  - {id: bay, key: s, name: room-bay}
  - {id: bridge, key: b, name: room-bridge}

# The same hull, ready to sail.
- type: ship
  id: FittedWren
  parent: Wren
  crew:
  - {offer: Deckhand, at: [-2, 0]}
  cargo:
  - {spawn: SteelSheet, count: 30, at: [-7, -3]}
  - {spawn: GlassSheet, count: 8, at: [-6, -3]}
  - {spawn: CableCoil, count: 20, at: [-5, -3]}
  - {spawn: Shell, count: 18, at: [-4, -3]}
  - {spawn: IronOre, count: 30, at: [-7, -1]}
  - {spawn: Coal, count: 16, at: [-7, -2]}
  - {spawn: Wrench, at: [-2, -3]}
  - {spawn: Screwdriver, at: [-2, -3]}
  - {spawn: Hammer, at: [-2, -3]}
  - {spawn: Welder, at: [1, -3]}
  - {spawn: Crowbar, at: [1, -3]}
  - {spawn: Cutter, at: [1, -3]}
  - {spawn: FuelCan, at: [0, -3]}

- type: entity
  id: Thruster
  name: thruster
  description: The hot end.
  components:
  - type: Sprite
    sprite: ship.rsi
    noRot: true
    layers:
    - {state: exhaust, shader: unshaded}
    - {state: thruster}
  - {type: PointLight, radius: 2, color: "#6fd3f2"}
