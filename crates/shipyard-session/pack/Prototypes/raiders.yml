# Whom the player fights, in order. A raider has no crew, and never lacks shells or power.

- {type: raider, id: Gnat, ship: Gnat, hull: 16, credits: 130, loot: {Steel: 24, Glass: 4, Cable: 15, Shell: 12}}
- type: raider
  id: Magpie
  ship: Magpie
  hull: 30
  cunning: 20
  credits: 140
  loot: {Steel: 50, Glass: 8, Cable: 25, Shell: 12, Armour: 6}
- type: raider
  id: Shrike
  ship: Shrike
  hull: 100
  cunning: 20
  credits: 170
  loot: {Steel: 70, Glass: 14, Cable: 30, Copper: 8, Armour: 8, Coal: 12, FuelCan: 1}
- type: raider
  id: Harrier
  ship: Harrier
  hull: 140
  cunning: 15
  credits: 200
  loot: {Steel: 80, Glass: 14, Cable: 30, Copper: 8, Armour: 12, Coal: 16}
- type: raider
  id: Condor
  ship: Condor
  hull: 220
  cunning: 15
  credits: 300
  loot: {Steel: 60, Glass: 10, Cable: 20, Armour: 10, Coal: 16, FuelCan: 1}

- type: ship
  id: BaseRaider
  abstract: true
  shop: Chandlery
  floor: Plating
  rooms: []
  legend:
    "#": {spawn: RaiderWall}
    "%": {spawn: ArmouredWall}
    "=": {spawn: Window}
    "-": {floor: Deck}
    "<": {spawn: RaiderThruster, floor: none}
    g: {spawn: RaiderGun}
    s: {spawn: RaiderShield, floor: Deck}
    r: {spawn: RaiderReactor, floor: Deck}
    h: {spawn: HelmComputer, floor: Deck}

- type: ship
  id: Gnat
  parent: BaseRaider
  origin: [16, 2]
  map: |
    ..###.
    .##-#<
    g=-r#.
    .##-#<
    ..###.

- type: ship
  id: Magpie
  parent: BaseRaider
  origin: [16, 3]
  map: |
    ..g###.
    ...#-#<
    .###-#.
    .=--r#.
    .###-#.
    ...#-#<
    ..g###.

- type: ship
  id: Shrike
  parent: BaseRaider
  origin: [15, 3]
  map: |
    ..g####.
    ..##--#<
    g##-s-#.
    .=---r#<
    g##---#.
    ..##--#<
    ..g####.

- type: ship
  id: Harrier
  parent: BaseRaider
  origin: [15, 4]
  map: |
    ..g##=##.
    ...#---#<
    .###-s-#.
    g=-----#.
    g%h---r#<
    g=-----#.
    .###-s-#.
    ...#---#<
    ..g##=##.

- type: ship
  id: Condor
  parent: BaseRaider
  origin: [14, 5]
  map: |
    ...g##=##.
    ....#---#<
    .g%##-s-#.
    ..%-----#.
    .g=-----#<
    .g%h---r#.
    .g=-----#<
    ..%-----#.
    .g%##-s-#.
    ....#---#<
    ...g##=##.

- type: entity
  id: RaiderWall
  parent: Wall
  name: rusty wall
  components:
  - {type: Sprite, color: "#ffb09a"}

- type: entity
  id: RaiderThruster
  parent: Thruster
  components:
  - {type: Sprite, scale: "-1,1"}

- type: entity
  id: RaiderGun
  parent: BaseStructure
  name: raider's gun
  description: Slow, but never short of shells. A hit silences it for a while.
  components:
  - type: Sprite
    sprite: ship.rsi
    scale: "-1,1"
    layers:
    - {state: cannon, map: [body]}
    - {state: flash, map: [flash], shader: unshaded, visible: false}
  - type: GenericVisualizer
    visuals:
      firing:
        body: {True: {state: cannon_firing}, False: {state: cannon}}
        flash: {True: {visible: true}, False: {visible: false}}
  - {type: Combat, damage: 1, reload: 3}

- type: entity
  id: RaiderShield
  parent: BaseStructure
  name: raider's shield
  description: Stops a shot every three seconds. A hit takes it down for a while.
  components:
  - type: Sprite
    sprite: machine.rsi
    layers:
    - {state: shield}
    - {state: field, shader: unshaded}
  - {type: Combat, shield: 3}

- type: entity
  id: RaiderReactor
  parent: BaseReactor
  name: raider's reactor
  description: A hit on it costs threefold.
  components:
  - {type: Sprite, color: "#ffb09a"}
