# What an entity keeps when it turns into another.

name: A swap keeps position, rotation and the stored board, and spawns no second one
steps:
- {spawn: AirlockFrame, at: "1.2,0.1", facing: east}
- {use: CableCoil, count: 3}
- {give: DoorBoard, as: board}
- use: board
- use: Screwdriver
- {expect: it, is: Airlock, at: "1.2,0.1", facing: east, anchored: true, holds: {DoorBoard: 1}}
- {expect: board, in: Airlock}
---
name: An entity of another graph starts at its own node, and an item comes loose from the floor
prototypes:
- type: entity
  id: Bollard
  components: [{type: Transform, anchored: true}, {type: Construction, graph: Bollard, node: bollard}]
- type: constructionGraph
  id: Bollard
  start: bollard
  graph:
  - {node: bollard, edges: [{to: scrap, steps: [{tool: Cutting}]}]}
  - {node: scrap, entity: FieldCoil, actions: [!type:SpawnPrototype {prototype: Wrench}]}
steps:
- spawn: Bollard
- use: Cutter
- {expect: it, is: FieldCoil, node: coil, anchored: false}
- {expect: floor, holds: {FieldCoil: 1}}
- take: it
- {expect: it, in: builder}
---
name: An heir stays as it is at a node that says so
prototypes:
- {type: entity, id: Beacon, components: [{type: Construction, graph: Beacon, node: "off"}]}
- {type: entity, id: RedBeacon, parent: Beacon}
- type: constructionGraph
  id: Beacon
  start: "off"
  graph:
  - {node: "off", entity: Beacon, edges: [{to: "on", steps: [{tool: Screwing}]}]}
  - {node: "on", entity: Beacon, doNotReplaceInheritingEntities: true, edges: [{to: "off", steps: [{tool: Prying}]}]}
steps:
- spawn: RedBeacon
- use: Screwdriver
- {expect: it, is: RedBeacon, node: "on"}
- use: Crowbar
- {expect: it, is: Beacon, node: "off"}
---
name: A crate's contents and a seat's occupant end up on the floor
prototypes:
- type: entity
  id: Seat
  components: [{type: Strap}, {type: Construction, graph: Seat, node: seat}]
- type: constructionGraph
  id: Seat
  start: start
  graph:
  - {node: start, actions: [!type:DeleteEntity {}]}
  - {node: seat, edges: [{to: start, steps: [{tool: Screwing}]}]}
steps:
- actor: ann
- actor: bob
- {spawn: Crate, as: crate}
- {spawn: Probe, in: crate}
- {dismantle: crate}
- {expect: floor, holds: {Probe: 1, Steel: 3}}
- {spawn: Seat, at: "0,1", as: seat}
- {move: bob, into: seat}
- {use: Screwdriver, on: seat}
- {expect: bob, exists: true, in: none, at: "0,1"}
---
name: What a wall-mounted thing gives back can be reached
prototypes:
- type: entity
  id: Sign
  components: [{type: WallMount}, {type: Transform, anchored: true}, {type: Construction, graph: Sign, node: sign}]
- type: constructionGraph
  id: Sign
  start: start
  graph:
  - {node: start, entity: GlassSheet}
  - {node: sign, edges: [{to: start, steps: [{tool: Screwing}]}]}
steps:
- spawn: Wall
- spawn: Sign
- use: Screwdriver
- take: it
- {expect: builder, holds: {Screwdriver: 1, Glass: 1}}
---
name: A machine that was placed and one that was built come apart into the same things
steps:
- {actor: builder, hands: 1}
- spawn: ShieldGenerator
- dismantle: it
- {expect: floor, holds: {Steel: 4, Cable: 2, Glass: 2, FieldCoil: 2, ShieldBoard: 1}}
- {ghost: Machine, at: "0,1"}
- {build: it, with: ShieldBoard}
- {expect: it, is: ShieldGenerator}
- dismantle: it
- {expect: floor, holds: {Steel: 8, Cable: 4, Glass: 4, FieldCoil: 4, ShieldBoard: 2}}
---
name: Damage changes the node, and a welder repairs before it cuts
steps:
- spawn: Wall
- {damage: it, types: {Blunt: 199}}
- use: Welder
- {expect: it, is: Wall, damage: 0}
- {damage: it, types: {Blunt: 150, Heat: 50}}
- {expect: it, is: Girder, node: girder, damage: 0, anchored: true}
- {expect: floor, holds: nothing}
---
name: Thresholds drop things, after resistances
prototypes:
- {type: damageModifierSet, id: Tough, flatReductions: {Blunt: 4}, coefficients: {Blunt: 0.5}}
- {type: damageContainer, id: Stone, supportedTypes: [Blunt]}
- type: entity
  id: Urn
  components:
  - {type: Storage}
  - {type: Damageable, damageContainer: Stone, damageModifierSet: Tough}
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {damage: 10}
      behaviors:
      - !type:SpawnEntitiesBehavior {spawn: {GlassSheet: {min: 40, max: 40}}}
      - !type:DoActsBehavior {acts: [Destruction]}
    - trigger: !type:DamageTrigger {damage: 10}
      behaviors: [!type:SpawnEntitiesBehavior {spawn: {Wrench: {min: 1, max: 1}}}]
steps:
- {spawn: Urn, as: urn}
- {spawn: Probe, in: urn}
- {damage: urn, types: {Blunt: 20, Heat: 99}}
- {expect: urn, damage: 8}
- {damage: urn, types: {Blunt: 2}, ignoreResistances: true}
- {expect: urn, exists: false}
- {expect: floor, holds: {Glass: 40, Probe: 1}}
---
name: What a replaced entity does not hand on drops, unless its content says to lose it
prototypes:
- {type: entity, id: Chest, parent: Crate, components: [{type: Construction, graph: Chest, node: plain}]}
- {type: entity, id: Coffer, parent: Crate, components: [{type: Construction, graph: Chest, node: lined}]}
- {type: entity, id: GreedyChest, parent: Chest, components: [{type: Construction, dropContents: false}]}
- type: constructionGraph
  id: Chest
  start: plain
  graph:
  - {node: plain, edges: [{to: lined, steps: [{tool: Screwing}]}]}
  - {node: lined, entity: Coffer}
steps:
- {spawn: GreedyChest, as: greedy}
- {spawn: Cutter, in: greedy}
- {use: Screwdriver, on: greedy}
- {spawn: Chest, as: chest, at: "0,1"}
- {spawn: Wrench, in: chest}
- {use: Screwdriver, on: chest}
- {expect: chest, is: Coffer, holds: nothing}
- {expect: floor, holds: {Wrench: 1}}
