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
  - type: Sprite
    sprite: computer.rsi
    layers:
    - {state: frame}
    - {state: board, map: [board], visible: false}
    - {state: wires, map: [wires], visible: false}
    - {state: glass, map: [glass], visible: false}
  - type: GenericVisualizer
    visuals:
      enum.ConstructionVisuals.Key:
        board: {frame: {visible: false}, fitted: {visible: true}, wired: {visible: true}, glazed: {visible: true}}
        wires: {frame: {visible: false}, fitted: {visible: false}, wired: {visible: true}, glazed: {visible: true}}
        glass: {frame: {visible: false}, fitted: {visible: false}, wired: {visible: false}, glazed: {visible: true}}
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
  - type: ApcPowerReceiver
  - type: GenericVisualizer
    visuals:
      enum.PowerDeviceVisuals.Powered:
        buttons: {True: {visible: true}, False: {visible: false}}
  # The picture shrinks to a line when the power goes, and swells when it returns.
  - type: AnimationVisualizer
    animations:
      enum.PowerDeviceVisuals.Powered:
        True:
          tracks:
          - layer: screen
            property: scale
            keyframes: [{value: "1,0"}, {after: 0.4, value: "1,1", ease: out}]
          - layer: screen
            property: offset
            keyframes: [{value: "0,0.17"}, {after: 0.4, value: "0,0", ease: out}]
        False:
          tracks:
          - layer: screen
            property: scale
            keyframes: [{value: "1,1"}, {after: 0.3, value: "1,0"}]
          - layer: screen
            property: offset
            keyframes: [{value: "0,0"}, {after: 0.3, value: "0,0.17"}]
  - type: Construction
    graph: Computer
    node: computer
  - type: Repairable

- type: entity
  id: HelmComputer
  parent: BaseComputer
  name: helm computer
  description: Steers the ship clear of one more shot in four.
  components:
  - type: Sprite
    sprite: computer.rsi
    layers:
    - {state: body}
    - {state: buttons, map: [buttons], shader: unshaded}
    - {state: helm, map: [screen], shader: unshaded}
  - {type: PointLight, radius: 2, energy: 0.6, color: "#6fd3f2"}
  - type: Computer
    board: HelmBoard

- type: entity
  id: HelmBoard
  parent: BaseItem
  name: helm board
  description: Makes a computer frame into a helm computer.
  components:
  - {type: Sprite, sprite: parts.rsi, state: helm_board}
  - type: ComputerBoard
    prototype: HelmComputer

- type: entity
  id: SensorComputer
  parent: BaseComputer
  name: sensor computer
  description: Aims the guns, so that they miss far less.
  components:
  - type: Sprite
    sprite: computer.rsi
    layers:
    - {state: body}
    - {state: buttons, map: [buttons], shader: unshaded}
    - {state: sensor, map: [screen], shader: unshaded}
  - {type: PointLight, radius: 2, energy: 0.6, color: "#9be87f"}
  - type: Computer
    board: SensorBoard

- type: entity
  id: SensorBoard
  parent: BaseItem
  name: sensor board
  description: Makes a computer frame into a sensor computer.
  components:
  - {type: Sprite, sprite: parts.rsi, state: sensor_board}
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
