# start -> chassis -> frame -> machine
# The frame takes a board and the parts that the board lists by itself, outside the graph.

- type: constructionGraph
  id: Machine
  start: start
  graph:
  - node: start
    edges:
    - to: chassis
      steps:
      - {material: Steel, amount: 4, doAfter: 2}

  - node: chassis
    entity: MachineChassis
    edges:
    - to: frame
      conditions:
      - !type:EntityAnchored
      steps:
      - {material: Cable, amount: 2, doAfter: 1}
    - to: start
      conditions:
      - !type:EntityAnchored {anchored: false}
      steps:
      - {tool: Screwing, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 4}
      - !type:DeleteEntity

  - node: frame
    entity: MachineFrame
    edges:
    - to: machine
      conditions:
      - !type:EntityAnchored
      - !type:MachineFrameComplete
      steps:
      - {tool: Screwing, doAfter: 1}
    - to: frame
      conditions:
      - !type:ContainerNotEmpty {container: machine_board}
      steps:
      - {tool: Prying, doAfter: 1}
      completed:
      - !type:EmptyAllContainers
    - to: chassis
      conditions:
      - !type:ContainerEmpty {container: machine_board, examineText: hint-empty-frame}
      steps:
      - {tool: Cutting, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: CableCoil, amount: 2}

  - node: machine
    entity: !type:BoardNodeEntity {container: machine_board}
    edges:
    - to: frame
      conditions:
      - !type:WirePanel
      steps:
      - {tool: Prying, doAfter: 2}
      completed:
      - !type:RaiseEvent {event: !type:MachineDeconstructedEvent {}}

- type: entity
  id: MachineChassis
  parent: BaseStructure
  name: machine chassis
  description: Four legs and a plan.
  components:
  - {type: Sprite, sprite: machine.rsi, state: chassis}
  - type: Transform
    anchored: false
  - type: Construction
    graph: Machine
    node: chassis

- type: entity
  id: MachineFrame
  parent: BaseStructure
  name: machine frame
  description: Takes a board, then the parts that the board lists.
  components:
  - type: Sprite
    sprite: machine.rsi
    layers:
    - {state: frame}
    - {state: parts, map: [parts], visible: false}
    - {state: board, map: [board], visible: false}
  - type: GenericVisualizer
    visuals:
      enum.MachineFrameVisuals.Stage:
        board: {Empty: {visible: false}, Board: {visible: true}, Complete: {visible: true}}
        parts: {Empty: {visible: false}, Board: {visible: false}, Complete: {visible: true}}
  - type: MachineFrame
  - type: Construction
    graph: Machine
    node: frame
    containers: [machine_board, machine_parts]

- type: entity
  id: BaseMachine
  parent: BaseStructure
  abstract: true
  components:
  - type: Construction
    graph: Machine
    node: machine
  - type: WiresPanel
  - type: WiresVisuals
  - type: ApcPowerReceiver
  - type: Repairable
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {damage: 100}
      behaviors:
      - !type:ChangeConstructionNodeBehavior {node: frame}

- type: entity
  id: ShieldGenerator
  parent: BaseMachine
  name: shield generator
  description: Stops a shot every three seconds, and hums reassuringly.
  components:
  - type: Sprite
    sprite: machine.rsi
    layers:
    - {state: shield}
    - {state: field, map: [field], shader: unshaded}
    - {state: panel, map: [enum.WiresVisualLayers.MaintenancePanel]}
  - type: GenericVisualizer
    visuals:
      enum.PowerDeviceVisuals.Powered:
        field: {True: {visible: true}, False: {visible: false}}
  - {type: PointLight, radius: 3, color: "#6fd3f2"}
  - type: Machine
    board: ShieldBoard

- type: entity
  id: ShieldBoard
  parent: BaseItem
  name: shield board
  description: Makes a machine frame into a shield generator.
  components:
  - {type: Sprite, sprite: parts.rsi, state: shield_board}
  - type: MachineBoard
    prototype: ShieldGenerator
    stackRequirements:
      Glass: 2
    tagRequirements:
      Coil: {amount: 2, defaultPrototype: FieldCoil}

- type: entity
  id: FieldCoil
  parent: BaseItem
  name: field coil
  description: Cable, wound tight around a rod.
  components:
  - {type: Sprite, sprite: parts.rsi, state: coil}
  - type: Tag
    tags: [Coil]
  - type: Construction
    graph: FieldCoil
    node: coil

- type: Tag
  id: Coil

- type: constructionGraph
  id: FieldCoil
  start: start
  graph:
  - node: start
    edges:
    - to: coil
      steps:
      - {material: Rod, amount: 1}
      - {material: Cable, amount: 3, doAfter: 2}

  - node: coil
    entity: FieldCoil
    edges:
    - to: start
      steps:
      - {tool: Cutting, doAfter: 1}
      completed:
      - !type:GivePrototype {prototype: SteelRod}
      - !type:GivePrototype {prototype: CableCoil, amount: 3}
      - !type:DeleteEntity

- type: construction
  id: FieldCoil
  graph: FieldCoil
  startNode: start
  targetNode: coil
  objectType: Item
  category: category-materials

- type: construction
  id: Machine
  name: recipe-machine
  graph: Machine
  startNode: start
  targetNode: machine
  category: category-machines
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:TileNotBlocked {filterMobs: true}
