- type: constructionGraph
  id: Furniture
  start: start
  graph:
  - node: start
    edges:
    - to: cabinet
      steps:
      - {material: Steel, amount: 1, doAfter: 1}
      - {material: Glass, amount: 1, doAfter: 1}
    - to: crate
      steps:
      - {material: Steel, amount: 3, doAfter: 2}

  - node: cabinet
    entity: Cabinet
    edges:
    - to: start
      steps:
      - {tool: Screwing, doAfter: 1}
      completed:
      - !type:EmptyAllContainers {emptyAtUser: true}
      - !type:GivePrototype {prototype: SteelSheet}
      - !type:GivePrototype {prototype: GlassSheet}
      - !type:DeleteEntity

  - node: crate
    entity: Crate
    edges:
    - to: start
      conditions:
      - !type:StorageWelded {welded: false}
      steps:
      - {tool: Screwing, doAfter: 2}
      completed:
      - !type:EmptyAllContainers
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 3}
      - !type:DeleteEntity

- type: entity
  id: Cabinet
  name: extinguisher cabinet
  description: Hangs on a wall, and holds one extinguisher behind glass.
  components:
  - type: Sprite
    sprite: cabinet.rsi
    drawdepth: WallMountedItems
    noRot: true
    layers:
    - {state: case}
    - {state: extinguisher, map: [enum.ItemCabinetVisualLayers.ContainsItem]}
    - {state: closed, map: [enum.ItemCabinetVisualLayers.Door]}
  # A visualizer in code. A `GenericVisualizer` could do the same.
  - type: ItemCabinetVisuals
  - type: Transform
    anchored: true
  - type: WallMount
  - type: Appearance
  - type: Construction
    graph: Furniture
    node: cabinet
  - type: Openable
    closeable: true
  - type: ItemCabinet
  - type: ItemSlots
    slots:
      ItemCabinet:
        whitelist: {tags: [Extinguisher]}

- type: entity
  id: StockedCabinet
  parent: Cabinet
  suffix: Stocked
  components:
  - type: ContainerFill
    containers:
      ItemCabinet: [Extinguisher]

- type: entity
  id: Crate
  parent: BaseStructure
  name: crate
  description: Takes in whatever lies on its tile when it is shut.
  components:
  - type: Sprite
    sprite: crate.rsi
    layers:
    - {state: closed, map: [body]}
    - {state: welded, map: [enum.WeldableLayers.BaseWelded]}
  - type: GenericVisualizer
    visuals:
      enum.StorageVisuals.Open:
        body: {True: {state: open}, False: {state: closed}}
  - type: Transform
    anchored: false
  - type: Construction
    graph: Furniture
    node: crate
  - type: EntityStorage
  - type: Weldable

- type: entity
  id: Lamp
  parent: BaseStructure
  name: work lamp
  description: Walls cast shadows from it.
  components:
  - type: Sprite
    sprite: lamp.rsi
    layers:
    - {state: stand}
    - {state: glow, map: [glow], shader: unshaded}
  - type: GenericVisualizer
    visuals:
      enum.PowerDeviceVisuals.Powered:
        glow: {True: {visible: true}, False: {visible: false}}
  - {type: PointLight, radius: 7, color: "#ffe9c4"}
  - type: ApcPowerReceiver

- type: construction
  id: Cabinet
  graph: Furniture
  startNode: start
  targetNode: cabinet
  category: category-furniture
  placementMode: SnapgridCenter
  canBuildInImpassable: true
  conditions:
  - !type:WallmountCondition

- type: construction
  id: Crate
  graph: Furniture
  startNode: start
  targetNode: crate
  category: category-furniture
  canRotate: false
  conditions:
  - !type:TileNotBlocked
