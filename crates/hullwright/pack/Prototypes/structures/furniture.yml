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
  - type: Transform
    anchored: false
  - type: Construction
    graph: Furniture
    node: crate
  - type: EntityStorage
  - type: Weldable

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
