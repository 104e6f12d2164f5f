# From ore to machines: a furnace smelts, an anvil makes tools, and a loom makes cable and boards.

- type: entity
  id: Furnace
  parent: BaseHearth
  name: furnace
  description: Takes ore at the left and fuel at the back, and gives metal and glass at the right.
  components:
  - type: Sprite
    layers:
    - {state: furnace}
    - {state: furnace_embers, map: [embers], shader: unshaded, visible: false}
    - {state: furnace_fire, map: [fire], shader: unshaded, visible: false}
  - {type: Construction, node: furnace}
  - type: Logistics
    groups:
      ore: {role: Input, slots: 3, whitelist: {tags: [Ore]}}
      fuel: {role: Input, whitelist: {tags: [Fuel]}}
      output: {role: Output, slots: 3}
    faces: {west: ore, north: fuel, east: output}

- type: craftRecipe
  id: BaseSmelting
  abstract: true
  station: Furnace
  draws: {Heat: 1}
  time: 1.5

- {type: craftRecipe, id: SmeltIron, parent: BaseSmelting, takes: {IronOre: 2}, gives: {Steel: 2}}
- {type: craftRecipe, id: SmeltCopper, parent: BaseSmelting, takes: [CopperOre], gives: [Copper]}
- {type: craftRecipe, id: MeltQuartz, parent: BaseSmelting, takes: {Quartz: 2}, gives: {Glass: 2}}

- type: entity
  id: Anvil
  parent: BaseStation
  name: anvil
  description: With a hammer, it turns steel into tools.
  components:
  - type: Sprite
    layers:
    - {state: anvil}
    - {state: sparks, map: [sparks], shader: unshaded, visible: false}
  - type: GenericVisualizer
    visuals:
      enum.StationVisuals.Working:
        sparks: {True: {visible: true}, False: {visible: false}}
  - {type: Construction, node: anvil}
  - type: Logistics
    groups:
      stock: {slots: 2}
  - {type: Station, attended: true}

- {type: craftRecipe, id: Hammer, takes: [Steel, Rod], gives: [Hammer], time: 1}

- type: craftRecipe
  id: BaseForging
  abstract: true
  station: Anvil
  tools: [Hammer]
  time: 2

- {type: craftRecipe, id: Wrench, parent: BaseForging, takes: [Steel], gives: [Wrench]}
- {type: craftRecipe, id: Screwdriver, parent: BaseForging, takes: [Rod], gives: [Screwdriver]}
- {type: craftRecipe, id: Crowbar, parent: BaseForging, takes: {Rod: 2}, gives: [Crowbar]}
- {type: craftRecipe, id: Cutter, parent: BaseForging, takes: [Steel], gives: [Cutter]}

- type: entity
  id: Loom
  parent: BaseStation
  name: wiring loom
  description: Draws copper into cable, and weaves cable into boards.
  components:
  - type: Sprite
    layers:
    - {state: loom}
    - {state: shuttle, map: [shuttle], visible: false}
  - type: GenericVisualizer
    visuals:
      enum.StationVisuals.Working:
        shuttle: {True: {visible: true}, False: {visible: false}}
  - {type: Construction, node: loom}
  - type: Logistics
    groups:
      stock: {slots: 2}
  - {type: Station, attended: true}

- {type: craftRecipe, id: DrawCable, station: Loom, takes: [Copper], gives: {Cable: 5}, time: 1.5}

- type: craftRecipe
  id: BaseBoard
  abstract: true
  station: Loom
  takes: {Glass: 1, Cable: 2}
  time: 2

- {type: craftRecipe, id: DoorBoard, parent: BaseBoard, gives: [DoorBoard]}
- {type: craftRecipe, id: HelmBoard, parent: BaseBoard, gives: [HelmBoard]}
- {type: craftRecipe, id: SensorBoard, parent: BaseBoard, gives: [SensorBoard]}
- {type: craftRecipe, id: ShieldBoard, parent: BaseBoard, gives: [ShieldBoard]}
