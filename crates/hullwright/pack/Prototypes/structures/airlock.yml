# start -> frame -> wired -> fitted -> airlock
# The board is stored rather than used up, so the very same one comes out again.

- type: constructionGraph
  id: Airlock
  start: start
  graph:
  - node: start
    edges:
    - to: frame
      steps:
      - {material: Steel, amount: 4, doAfter: 2}

  - node: frame
    entity: AirlockFrame
    actions:
    - !type:AppearanceChange
    edges:
    - to: wired
      conditions:
      - !type:EntityAnchored
      steps:
      - {material: Cable, amount: 3, doAfter: 1}
    - to: start
      conditions:
      - !type:EntityAnchored {anchored: false}
      steps:
      - {tool: Welding, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 4}
      - !type:DeleteEntity

  - node: wired
    actions:
    - !type:AppearanceChange
    edges:
    - to: fitted
      steps:
      - {tag: DoorBoard, store: board, name: part-door-board, doAfter: 1}
    - to: frame
      steps:
      - {tool: Cutting, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: CableCoil, amount: 3}

  - node: fitted
    entity: AirlockFrame
    actions:
    - !type:AppearanceChange
    edges:
    - to: airlock
      conditions:
      - !type:EntityAnchored
      steps:
      - {tool: Screwing, doAfter: 1}
    - to: wired
      steps:
      - {tool: Prying, doAfter: 1}
      completed:
      - !type:EmptyContainer {container: board}

  - node: airlock
    entity: Airlock
    edges:
    - to: fitted
      conditions:
      - !type:DoorWelded
      - !type:DoorBolted {value: false}
      - !type:WirePanel
      - !type:AllWiresCut
      steps:
      - {tool: Prying, doAfter: 3}

- type: entity
  id: AirlockFrame
  parent: BaseStructure
  name: airlock frame
  description: A doorway with ambitions.
  components:
  - type: Construction
    graph: Airlock
    node: frame

- type: entity
  id: Airlock
  parent: BaseHull
  name: airlock
  description: Opens, shuts, bolts and welds.
  components:
  - type: Construction
    graph: Airlock
    node: airlock
    containers: [board]
  - type: ContainerContainer
    containers:
      board: !type:Container
  # One that was placed rather than built gets a board of its own.
  - type: ContainerFill
    containers:
      board: [DoorBoard]
  - type: Door
  - type: DoorBolt
  - type: Weldable
  - type: WiresPanel
  - type: Wires
    layoutId: Airlock
  - type: Occluder
  - type: Fixtures
    fixtures:
      body:
        layer: [AirlockLayer]
        mask: [FullTileMask]

- type: wireLayout
  id: Airlock
  dummyWires: 3

- type: entity
  id: DoorBoard
  parent: BaseItem
  name: door board
  description: Knows when to open, and when not to.
  components:
  - type: Tag
    tags: [DoorBoard]

- type: Tag
  id: DoorBoard

- type: construction
  id: Airlock
  graph: Airlock
  startNode: start
  targetNode: airlock
  category: category-hull
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:TileNotBlocked {filterMobs: true}
