# Each kind of step, and the actions and conditions that the built-in pack has no use for.

name: Steps that take one whole item
prototypes:
- {type: entity, id: Red, parent: BaseItem, components: [{type: Tag, tags: [Gem, Red]}]}
- {type: entity, id: Dull, parent: BaseItem, components: [{type: Tag, tags: [Gem]}]}
- {type: entity, id: BigWrench, parent: Wrench}
- {type: entity, id: Altar, components: [{type: Construction, graph: Altar, node: bare}]}
- type: constructionGraph
  id: Altar
  start: bare
  graph:
  - node: bare
    edges:
    - to: dressed
      steps:
      - {prototype: Wrench}
      - {component: Welder, store: flame}
      - {allTags: [Gem], anyTags: [Red, Blue], completed: [!type:GivePrototype {prototype: CableCoil, amount: 35}]}
      - {component: Stack}
  - node: dressed
steps:
- spawn: Altar
- {use: BigWrench, refused: "a `Wrench`"}
- use: Wrench
- use: Welder
- {use: Dull, refused: "`Gem` and `Red` or `Blue`"}
- use: Red
- {expect: builder, holds: {Cable: 35}}
- use: held
- {expect: builder, holds: {Cable: 5}}
- {expect: it, node: dressed, holds: {Welder: 1}}
---
name: Heat completes a step, but not in a microwave
prototypes:
- {type: entity, id: Dough, components: [{type: Temperature}, {type: Construction, graph: Dough, node: raw}]}
- type: constructionGraph
  id: Dough
  start: raw
  graph:
  - {node: raw, edges: [{to: baked, steps: [{minTemperature: 400, maxTemperature: 500, doAfter: 60}]}]}
  - node: baked
steps:
- spawn: Dough
- {set: it, temperature: 501}
- {set: it, microwaved: true, temperature: 450}
- {set: it, microwaved: false}
- wait: tick
- {expect: it, node: raw}
- {set: it, temperature: 400}
- wait: tick
- {expect: it, node: baked}
---
name: The first part fixes the assembly, and the last completes the step
prototypes:
- type: entity
  id: Harness
  components:
  - {type: Construction, graph: Harness, node: bare, defaultTarget: alarm}
  - {type: PartAssembly, parts: {alarm: [Coil, Coil, DoorBoard], hose: [Extinguisher]}}
- type: constructionGraph
  id: Harness
  start: bare
  graph:
  - node: bare
    edges:
    - {to: hose, steps: [{assemblyId: hose}]}
    - {to: alarm, steps: [{assemblyId: alarm}]}
  - node: alarm
  - node: hose
steps:
- spawn: Harness
- use: DoorBoard
- {use: Extinguisher, refused: true}
- {use: DoorBoard, refused: true}
- use: FieldCoil
- {expect: it, node: bare}
- build: it
- {expect: it, node: alarm, holds: {FieldCoil: 2, DoorBoard: 1}}
---
name: Actions on containers, appearance and position
prototypes:
- type: entity
  id: Rig
  components: [{type: Appearance}, {type: Construction, graph: Rig, node: a}]
- type: constructionGraph
  id: Rig
  start: a
  graph:
  - node: a
    actions:
    - !type:SpawnPrototypeAtContainer {prototype: Probe, container: left, amount: 2}
    - !type:SpawnPrototypeAtContainer {prototype: Cutter, container: bin}
    - !type:VisualizerDataInt {key: stage, data: 1}
    - !type:SpriteStateChange {layer: 1, state: "0"}
    edges:
    - to: b
      steps: [{tool: Screwing}]
      conditions:
      - !type:AnyConditions
        conditions: [!type:HasTag {tag: Never}, !type:ContainerNotEmpty {container: left}]
      - !type:ComponentInTile {component: Occluder}
      completed:
      - !type:MoveContainer {from: left, to: right}
      - !type:DeleteEntitiesInContainer {container: bin}
      - !type:AppearanceChange
      - !type:SnapToGrid {offset: Edge, southRotation: true}
      - !type:SpriteChange {layer: 1, specifier: rig.png}
      - !type:ConditionalAction
        condition: !type:HasTag {tag: Thrifty}
        passUser: true
        action: !type:SpawnPrototype {prototype: SteelSheet, amount: 99}
        else: !type:DeleteEntity
  - node: b
    edges:
    - {to: c, steps: [{tool: Prying}], completed: [!type:EmptyContainer {container: right, pickup: true}]}
  - {node: c, actions: [!type:SnapToGrid {offset: Center}, !type:DestroyEntity {}, !type:SpawnPrototype {prototype: Wrench}]}
steps:
- {set: builder, tags: Thrifty}
- {spawn: Rig, at: "1.2,0.2", facing: north}
- {expect: it, appearance: {stage: 1, layer.1.state: 0}}
- use: Screwdriver
- expect: it
  at: 0.5,-0.5
  facing: south
  contains: {left: nothing, right: {Probe: 2}, bin: nothing}
  appearance: {enum.ConstructionVisuals.Key: b, layer.1.state: null, layer.1.texture: rig.png}
- use: Crowbar
- {expect: it, exists: false}
- {expect: builder, holds: {Crowbar: 1, Probe: 1}}
- {expect: floor, holds: {Steel: 30, Probe: 1, Wrench: 1}}
---
name: Attached data rides along with a split, and keeps stacks apart
steps:
- {give: CableCoil, count: 5, as: cable}
- {set: cable, attached: {frayed: true}}
- {spawn: FieldCoil, as: coil}
- {give: Cutter, as: cutter}
- {use: cutter, on: coil}
- {expect: cable, count: 5, attached: {frayed: true}}
- {expect: floor, holds: {Cable: 3, Rod: 1}}
