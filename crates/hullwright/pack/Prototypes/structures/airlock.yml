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
  - type: Sprite
    sprite: airlock.rsi
    layers:
    - {state: frame}
    - {state: wires, map: [wires], visible: false}
    - {state: board, map: [board], visible: false}
  - type: GenericVisualizer
    visuals:
      enum.ConstructionVisuals.Key:
        wires: {frame: {visible: false}, wired: {visible: true}, fitted: {visible: true}}
        board: {frame: {visible: false}, wired: {visible: false}, fitted: {visible: true}}
  - type: Construction
    graph: Airlock
    node: frame

- type: entity
  id: Airlock
  parent: BaseHull
  name: airlock
  description: Opens, shuts, bolts and welds.
  components:
  - type: Sprite
    sprite: airlock.rsi
    layers:
    - {state: closed, map: [enum.DoorVisualLayers.Base]}
    - {state: opening_unlit, map: [enum.DoorVisualLayers.BaseUnlit], shader: unshaded}
    - {state: bolted_unlit, map: [enum.DoorVisualLayers.BaseBolted], shader: unshaded}
    - {state: emergency_unlit, map: [enum.DoorVisualLayers.BaseEmergencyAccess], shader: unshaded}
    - {state: welded, map: [enum.WeldableLayers.BaseWelded]}
    - {state: panel_open, map: [enum.WiresVisualLayers.MaintenancePanel]}
  - {type: Airlock, animatePanel: false}
  - type: WiresVisuals
  - type: ApcPowerReceiver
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
  - {type: Door, openingAnimationTime: 0.6, closingAnimationTime: 0.6}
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
  - {type: Sprite, sprite: parts.rsi, state: door_board}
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
