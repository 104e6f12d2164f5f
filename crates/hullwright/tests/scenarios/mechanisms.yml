# Tools, doors, frames and machines.

name: A welder must be lit, pays when its work ends, and burns out
steps:
- spawn: Wall
- {give: Welder, as: welder}
- {use: welder, refused: not lit}
- {toggle: welder, lit: true}
- {use: welder, wait: false}
- wait: 1s
- cancel: builder
- {expect: welder, reagents: {WeldingFuel: 98.5}}
- use: welder
- {expect: welder, reagents: {WeldingFuel: 86.5}}
- {spawn: Wall, at: "0,1"}
- wait: 76s
- {use: welder, refused: went out or ran low}
- {use: welder, refused: needs 10 fuel}
- wait: 10s
- {expect: welder, lit: false, reagents: {WeldingFuel: 0}}
- {toggle: welder, lit: true, refused: the welder has 0}
- {give: FuelCan, as: can}
- hand: 1
- pour: welder
- {expect: welder, reagents: {WeldingFuel: 100}}
- {expect: can, reagents: {WeldingFuel: 400}}
---
name: A fast tool takes less time, and one with modes has one at a time
prototypes:
- type: entity
  id: Drill
  parent: BaseItem
  components:
  - {type: Tool, speedModifier: 4}
  - {type: MultipleTool, entries: [{behavior: Screwing}, {behavior: Anchoring}]}
steps:
- spawn: Girder
- {use: Drill, refused: it must be unanchored}
- cycle: builder
- {use: held, wait: false}
- wait: 0.2s
- {expect: it, anchored: true}
- wait: tick
- {expect: it, anchored: false}
---
name: Anchoring centres and squares a thing, and needs a free tile with a floor
steps:
- {spawn: Crate, at: "1.2,0.3", facing: 80}
- use: Wrench
- {expect: it, anchored: true, at: "1,0", facing: east}
- spawn: ComputerFrame
- {use: Wrench, refused: "`Crate` is in the way"}
- {floor: none, from: "1,0"}
- {use: Wrench, refused: no floor}
- {spawn: Wall, at: "0,1"}
- {use: Wrench, refused: it takes a tool for Welding}
---
name: An airlock must be shut, welded, unbolted and unwired
steps:
- spawn: Airlock
- use: nothing
- {expect: it, open: true}
- {use: Welder, refused: must be closed}
- toggle: it
- {use: Probe, refused: open at the panel}
- use: Screwdriver
- use: Probe
- {toggle: it, refused: must be unbolted}
- use: Welder
- {cut: it, refused: a tool for Cutting}
- {give: Cutter, as: cutter}
- hand: 1
- cut: it
- deconstruct: it
- {expect: it, hint: Raise the bolts of the airlock first.}
- use: Probe
- use: Crowbar
- {expect: it, is: AirlockFrame, node: fitted, holds: {DoorBoard: 1}}
---
name: The solver finds the same way from any state
steps:
- spawn: Airlock
- {set: it, open: true, bolted: true}
- dismantle: it
- {expect: floor, holds: {Steel: 4, Cable: 3, DoorBoard: 1}}
---
name: A frame takes its board first, and adds up partial payments
steps:
- {spawn: MachineChassis, as: frame}
- use: Wrench
- {use: CableCoil, count: 2}
- {use: GlassSheet, refused: does not fit}
- use: ShieldBoard
- {use: ShieldBoard, refused: does not fit}
- use: GlassSheet
- use: FieldCoil
- {use: Screwdriver, refused: all the board's parts}
- {use: GlassSheet, count: 5}
- {expect: builder, holds: {Glass: 4}}
- use: FieldCoil
- {use: FieldCoil, refused: does not fit}
- use: Screwdriver
- {expect: frame, is: ShieldGenerator, contains: {machine_parts: {Glass: 2, FieldCoil: 2}}}
---
name: A cabinet gives and takes only while it is open
steps:
- spawn: StockedCabinet
- {take: ItemCabinet, from: it, refused: shut away}
- toggle: it
- {take: ItemCabinet, from: it}
- {expect: builder, holds: {Extinguisher: 1}}
- use: held
- {expect: it, holds: {Extinguisher: 1}}
---
name: A lock keeps a crate and its panel shut
prototypes:
- {type: entity, id: Safe, parent: Crate, components: [{type: Lock}, {type: WiresPanel, openingTool: Prying}, {type: LockedWiresPanel}]}
steps:
- spawn: Safe
- {toggle: it, refused: must be unlocked}
- {use: Crowbar, refused: must be unlocked}
- {toggle: it, locked: false}
- use: Crowbar
- {expect: it, panelOpen: true}
---
name: Exactly one of a step and a machine's store takes a click, and a discount is exact
prototypes:
- {type: material, id: Iron, stackEntity: Ingot}
- {type: stack, id: Ingot, spawn: Ingot, maxCount: 30}
- type: entity
  id: Ingot
  components:
  - {type: Stack, stackType: Ingot, count: 1}
  - {type: Material}
  - {type: PhysicalComposition, materialComposition: {Iron: 100}}
- {type: latheRecipe, id: Wrench, result: Wrench, completetime: 1, materials: {Iron: 199}}
- {type: latheRecipePack, id: Tools, recipes: [Wrench]}
- type: entity
  id: Press
  components:
  - {type: Construction, graph: Press, node: plain}
  - {type: MaterialStorage}
  - {type: Lathe, staticPacks: [Tools], materialUseMultiplier: 0.5}
- type: constructionGraph
  id: Press
  start: plain
  graph:
  - {node: plain, edges: [{to: plated, steps: [{material: Ingot}]}]}
  - {node: plated}
steps:
- spawn: Press
- {use: Ingot, count: 2}
- {expect: it, node: plated}
- {expect: builder, holds: {Ingot: 1}}
- {order: Wrench, refused: "needs 100 of `Iron`, and there is 0"}
- use: held
- order: Wrench
- {order: Wrench, refused: there is 0}
- wait: 1s
- {expect: floor, holds: {Wrench: 1}}
---
name: A chassis becomes a mech around its battery
prototypes:
- {type: entity, id: Cell, parent: BaseItem, components: [{type: Battery}]}
- {type: entity, id: Walker}
- {type: entity, id: Chassis, components: [{type: Construction, graph: Walker, node: bare}]}
- type: constructionGraph
  id: Walker
  start: bare
  graph:
  - {node: bare, edges: [{to: done, steps: [{component: Battery, store: battery-container}]}]}
  - {node: done, actions: [!type:BuildMech {mechPrototype: Walker}]}
steps:
- spawn: Chassis
- use: Cell
- {expect: it, is: Walker, contains: {mech-battery-slot: {Cell: 1}}}
