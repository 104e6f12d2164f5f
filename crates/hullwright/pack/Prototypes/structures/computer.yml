# start -> frame -> fitted -> wired -> glazed -> computer
# The last node names no entity of its own: the board decides which computer it is.

- type: constructionGraph
  id: Computer
  start: start
  graph:
  - node: start
    edges:
    - to: frame
      steps:
      - {material: Steel, amount: 3, doAfter: 1.5}

  - node: frame
    entity: ComputerFrame
    actions:
    - !type:AppearanceChange
    edges:
    - to: fitted
      conditions:
      - !type:EntityAnchored
      steps:
      - {component: ComputerBoard, store: board, name: part-computer-board, doAfter: 0.5}
    - to: start
      conditions:
      - !type:EntityAnchored {anchored: false}
      steps:
      - {tool: Screwing, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 3}
      - !type:DeleteEntity

  - node: fitted
    actions:
    - !type:AppearanceChange
    edges:
    - to: wired
      steps:
      - {material: Cable, amount: 2, doAfter: 1}
    - to: frame
      steps:
      - {tool: Prying, doAfter: 0.5}
      completed:
      - !type:EmptyContainer {container: board}

  - node: wired
    actions:
    - !type:AppearanceChange
    edges:
    - to: glazed
      steps:
      - {material: Glass, amount: 1, doAfter: 1}
    - to: fitted
      steps:
      - {tool: Cutting, doAfter: 0.5}
      completed:
      - !type:SpawnPrototype {prototype: CableCoil, amount: 2}

  - node: glazed
    entity: ComputerFrame
    actions:
    - !type:AppearanceChange
    edges:
    - to: computer
      conditions:
      - !type:EntityAnchored
      steps:
      - {tool: Screwing, doAfter: 1}
    - to: wired
      steps:
      - {tool: Prying, doAfter: 0.5}
      completed:
      - !type:SpawnPrototype {prototype: GlassSheet}

  - node: computer
    entity: !type:BoardNodeEntity {container: board}
    edges:
    - to: glazed
      steps:
      - {tool: Screwing, doAfter: 1}

- type: entity
  id: ComputerFrame
  parent: BaseStructure
  name: computer frame
  description: Becomes whichever computer its board is for.
  components:
  - type: Transform
    anchored: false
  - type: Construction
    graph: Computer
    node: frame

- type: entity
  id: BaseComputer
  parent: BaseStructure
  abstract: true
  components:
  - type: Construction
    graph: Computer
    node: computer
  - type: Repairable

- type: entity
  id: HelmComputer
  parent: BaseComputer
  name: helm computer
  description: Points the ship at things.
  components:
  - type: Computer
    board: HelmBoard

- type: entity
  id: HelmBoard
  parent: BaseItem
  name: helm board
  description: Makes a computer frame into a helm computer.
  components:
  - type: ComputerBoard
    prototype: HelmComputer

- type: entity
  id: SensorComputer
  parent: BaseComputer
  name: sensor computer
  description: Finds things to point the ship at.
  components:
  - type: Computer
    board: SensorBoard

- type: entity
  id: SensorBoard
  parent: BaseItem
  name: sensor board
  description: Makes a computer frame into a sensor computer.
  components:
  - type: ComputerBoard
    prototype: SensorComputer

- type: construction
  id: Computer
  name: recipe-computer
  graph: Computer
  startNode: start
  targetNode: computer
  category: category-machines
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:TileNotBlocked {filterMobs: true}
