# What the built-in pack's structures do in a battle, and what the crew keep them stocked with.
# Guns and shields start switched off, and the game switches them on for each battle.

- type: !PartialOnly entity
  id: BaseGun
  components:
  - {type: Supply, items: {Shell: 12}}
  # A duct links to any face that it passes, which would break a line that runs by a gun.
  - {type: Logistics, faces: !Clear {west: magazine}}

- type: !PartialOnly entity
  id: Cannon
  description: Fires often, and draws 100 W. It takes shells by hand, or by a duct at its left.
  components:
  - {type: Combat, damage: 1, reload: 1.2, magazine: magazine}
  - {type: GridConsumer, draw: 100, on: false}

- type: !PartialOnly entity
  id: Railgun
  description: Fires seldom, straight through shields. It draws 200 W, and takes shells.
  components:
  - {type: Combat, damage: 2, reload: 3, magazine: magazine, pierces: true}
  - {type: GridConsumer, draw: 200, on: false}

- type: !PartialOnly entity
  id: ShieldGenerator
  description: Stops a shot every three seconds, and draws 150 W.
  components:
  - {type: Combat, shield: 3}
  - {type: GridConsumer, draw: 150, on: false}

- type: !PartialOnly entity
  id: ShellPress
  components:
  - {type: Supply, items: {Steel: 6}, until: {Shell: 72}, keep: {Steel: 6}}

- type: !PartialOnly entity
  id: CoalGenerator
  description: Gives 500 W to a cable beside it. It burns coal, and only in battle or to charge a battery.
  components:
  - {type: Supply, items: {Coal: 8}}

- type: !PartialOnly entity
  id: SolarPanel
  description: Gives 100 W to a cable beside it, and needs no fuel.

- type: !PartialOnly entity
  id: BatteryBank
  description: Charges in dock, and then gives 500 W for 40 seconds.

- type: !PartialOnly entity
  id: HelmComputer
  components:
  - {type: Combat, evasion: 25}

- type: !PartialOnly entity
  id: SensorComputer
  components:
  - {type: Combat, aim: 25}

- type: !PartialOnly entity
  id: Wall
  components:
  - {type: Combat, exposure: 1}

- type: !PartialOnly entity
  id: ArmouredWall
  description: Stops shots at all that is behind it in its row. Three hits break it.
  components:
  - {type: Combat, exposure: 0}

- type: !PartialOnly entity
  id: PlatingFloor
  description: New deck to build on, and a point of hull for every four tiles. The crew need a gap in a wall to reach it.

# A ship has one deck, and no timber.
- {type: !PartialOnly construction, id: Ladder, hide: true}
- {type: !PartialOnly construction, id: PowerRiser, hide: true}
- {type: !PartialOnly construction, id: Sawmill, hide: true}
- {type: !PartialOnly construction, id: Shelf, hide: true}

- type: entity
  id: BaseReactor
  parent: BaseStructure
  abstract: true
  components:
  - type: Sprite
    layers:
    - {texture: reactor.png, region: "0,0,32,32", frames: 4, delay: 0.2}
  - {type: Anchorable, flags: [Anchorable]}
  - {type: Tag, tags: [Unstackable]}
  - {type: Combat, exposure: 3}

- type: entity
  id: Reactor
  parent: BaseReactor
  name: reactor
  description: Gives 300 W to the cable beside it, and never fails. A hit on it costs threefold.
  components:
  - {type: GridGenerator, output: 300}
