# How cables and power devices are built. Each gives back all that it took.

- type: constructionGraph
  id: Power
  start: start
  graph:
  - node: start
    edges:
    - to: cable
      steps:
      - {material: Cable, amount: 1, doAfter: 0.5}
    - to: riser
      steps:
      - {material: Cable, amount: 2, doAfter: 0.5}
      - {material: Steel, amount: 1, doAfter: 1}
    - to: generator
      steps:
      - {material: Steel, amount: 6, doAfter: 3}
      - {material: Cable, amount: 4, doAfter: 1}
    - to: solarPanel
      steps:
      - {material: Steel, amount: 2, doAfter: 1}
      - {material: Glass, amount: 4, doAfter: 2}
      - {material: Cable, amount: 2, doAfter: 1}
    - to: battery
      steps:
      - {material: Steel, amount: 3, doAfter: 2}
      - {material: Copper, amount: 4, doAfter: 2}
    - to: lamp
      steps:
      - {material: Rod, amount: 1, doAfter: 0.5}
      - {material: Glass, amount: 1, doAfter: 0.5}
      - {material: Cable, amount: 1, doAfter: 0.5}
    - to: press
      steps:
      - {material: Steel, amount: 5, doAfter: 3}
      - {material: Cable, amount: 2, doAfter: 1}

  - node: cable
    entity: PowerCable
    edges:
    - to: start
      steps:
      - {tool: Cutting, doAfter: 0.5}
      completed:
      - !type:SpawnPrototype {prototype: CableCoil, amount: 1}
      - !type:DeleteEntity

  - node: riser
    entity: PowerRiser
    edges:
    - to: start
      steps:
      - {tool: Cutting, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: CableCoil, amount: 2}
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 1}
      - !type:DeleteEntity

  - node: generator
    entity: CoalGenerator
    edges:
    - to: start
      steps:
      - {tool: Screwing, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 6}
      - !type:SpawnPrototype {prototype: CableCoil, amount: 4}
      - !type:DeleteEntity

  - node: solarPanel
    entity: SolarPanel
    edges:
    - to: start
      steps:
      - {tool: Screwing, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 2}
      - !type:SpawnPrototype {prototype: GlassSheet, amount: 4}
      - !type:SpawnPrototype {prototype: CableCoil, amount: 2}
      - !type:DeleteEntity

  - node: battery
    entity: BatteryBank
    edges:
    - to: start
      steps:
      - {tool: Screwing, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 3}
      - !type:SpawnPrototype {prototype: CopperIngot, amount: 4}
      - !type:DeleteEntity

  - node: lamp
    entity: WiredLamp
    edges:
    - to: start
      steps:
      - {tool: Screwing, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: SteelRod, amount: 1}
      - !type:SpawnPrototype {prototype: GlassSheet, amount: 1}
      - !type:SpawnPrototype {prototype: CableCoil, amount: 1}
      - !type:DeleteEntity

  - node: press
    entity: BriquettePress
    edges:
    - to: start
      steps:
      - {tool: Screwing, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 5}
      - !type:SpawnPrototype {prototype: CableCoil, amount: 2}
      - !type:DeleteEntity

- type: construction
  id: PowerCable
  graph: Power
  startNode: start
  targetNode: cable
  category: category-power
  placementMode: SnapgridCenter
  canRotate: false
  conditions: &floor
  - !type:TileNotBlocked

- type: construction
  id: PowerRiser
  graph: Power
  startNode: start
  targetNode: riser
  category: category-power
  placementMode: SnapgridCenter
  canRotate: false
  conditions: *floor

- type: construction
  id: CoalGenerator
  graph: Power
  startNode: start
  targetNode: generator
  category: category-power
  placementMode: SnapgridCenter
  canRotate: false
  conditions: &free
  - !type:TileNotBlocked
  - !type:NoUnstackableInTile

- type: construction
  id: SolarPanel
  graph: Power
  startNode: start
  targetNode: solarPanel
  category: category-power
  placementMode: SnapgridCenter
  canRotate: false
  conditions: *free

- type: construction
  id: BatteryBank
  graph: Power
  startNode: start
  targetNode: battery
  category: category-power
  placementMode: SnapgridCenter
  canRotate: false
  conditions: *free

- type: construction
  id: WiredLamp
  graph: Power
  startNode: start
  targetNode: lamp
  category: category-power
  placementMode: SnapgridCenter
  canRotate: false
  conditions: *free

- type: construction
  id: BriquettePress
  graph: Power
  startNode: start
  targetNode: press
  category: category-power
  placementMode: SnapgridCenter
  canRotate: false
  conditions: *free
