# Whom the game Shipyard fights, in order. A raider is a ship, and the same rules of battle bind it.

- {type: raider, id: Gnat, ship: Gnat, hull: 7, credits: 110, loot: {Steel: 16, Glass: 4, Shell: 12}}
- {type: raider, id: Magpie, ship: Magpie, hull: 13, credits: 140, loot: {Steel: 24, Glass: 6, Shell: 12, Armour: 4}}
- {type: raider, id: Shrike, ship: Shrike, hull: 17, credits: 170, loot: {Steel: 30, Glass: 6, IronOre: 20, Armour: 6, FuelCan: 1}}
- {type: raider, id: Harrier, ship: Harrier, hull: 30, credits: 200, loot: {Steel: 40, Glass: 8, Cable: 15, Armour: 10, Coal: 12}}
- {type: raider, id: Condor, ship: Condor, hull: 46, credits: 300, loot: {Steel: 60, Glass: 10, Armour: 10, FuelCan: 1}}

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
    s: {spawn: ShieldGenerator, floor: Deck}
    h: {spawn: HelmComputer, floor: Deck}

- type: ship
  id: Gnat
  parent: BaseRaider
  origin: [16, 2]
  map: |
    ..###.
    .##-#<
    g=--#.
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
    .=---#.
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
    ###---#.
    =---s-#<
    ###---#.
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
    .=-----#.
    g#h----#<
    .=-----#.
    .###---#.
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
    ..=-----#<
    .g%h----#.
    ..=-----#<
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
  description: Slow, but never short of shells.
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
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {damage: 200}
      behaviors:
      - !type:DoActsBehavior {acts: [Destruction]}
