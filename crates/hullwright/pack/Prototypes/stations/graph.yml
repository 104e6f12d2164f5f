- type: constructionGraph
  id: Station
  start: start
  graph:
  - node: start
    edges:
    - {to: furnace, steps: [{material: Quartz, amount: 6, doAfter: 3}]}
    - {to: anvil, steps: [{material: Steel, amount: 4, doAfter: 3}]}
    - {to: loom, steps: [{material: Rod, amount: 4, doAfter: 2}]}
    - {to: oven, steps: [{material: Steel, amount: 3, doAfter: 2}]}
    - {to: table, steps: [{material: Steel, amount: 1, doAfter: 1}]}

  - node: furnace
    entity: Furnace
    edges:
    - to: start
      steps:
      - {tool: Prying, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: Quartz, amount: 6}
      - !type:DeleteEntity

  - node: anvil
    entity: Anvil
    edges:
    - to: start
      steps:
      - {tool: Prying, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 4}
      - !type:DeleteEntity

  - node: loom
    entity: Loom
    edges:
    - to: start
      steps:
      - {tool: Prying, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: SteelRod, amount: 4}
      - !type:DeleteEntity

  - node: oven
    entity: Oven
    edges:
    - to: start
      steps:
      - {tool: Prying, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 3}
      - !type:DeleteEntity

  - node: table
    entity: Table
    edges:
    - to: start
      steps:
      - {tool: Prying, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 1}
      - !type:DeleteEntity

- type: construction
  id: Furnace
  graph: Station
  startNode: start
  targetNode: furnace
  category: category-stations
  placementMode: SnapgridCenter
  canRotate: false
  conditions: &free
  - !type:TileNotBlocked
  - !type:NoUnstackableInTile

- type: construction
  id: Anvil
  graph: Station
  startNode: start
  targetNode: anvil
  category: category-stations
  placementMode: SnapgridCenter
  canRotate: false
  conditions: *free

- type: construction
  id: Loom
  graph: Station
  startNode: start
  targetNode: loom
  category: category-stations
  placementMode: SnapgridCenter
  canRotate: false
  conditions: *free

- type: construction
  id: Oven
  graph: Station
  startNode: start
  targetNode: oven
  category: category-stations
  placementMode: SnapgridCenter
  canRotate: false
  conditions: *free

- type: construction
  id: Table
  graph: Station
  startNode: start
  targetNode: table
  category: category-furniture
  placementMode: SnapgridCenter
  canRotate: false
  conditions: *free

- type: entity
  id: BaseStation
  parent: BaseStructure
  abstract: true
  components:
  - {type: Sprite, sprite: stations.rsi}
  - {type: Construction, graph: Station}
  - {type: Tag, tags: [Unstackable]}

# Works alone on whatever it is fed, by hand or by duct, and keeps its own fire going.
- type: entity
  id: BaseHearth
  parent: BaseStation
  abstract: true
  components:
  - {type: CargoLinkVisuals, sprite: ducts.rsi, state: stub}
  - type: GenericVisualizer
    visuals:
      enum.StationVisuals.Stoked:
        embers: {True: {visible: true}, False: {visible: false}}
      enum.StationVisuals.Working:
        fire: {True: {visible: true}, False: {visible: false}}
  - {type: Station, automatic: true, capacity: 12}

- type: craftRecipe
  id: BurnCoal
  station: BaseHearth
  takes: [Coal]
  stores: {Heat: 4}
  time: 0.5
