# A store, and a blueprint of a room for it.

- type: entity
  id: Shelf
  parent: BaseStructure
  name: shelf
  description: A stockpile by itself, which haulers fill before any on the floor.
  components:
  - {type: Sprite, sprite: colony.rsi, state: shelf, drawdepth: FloorObjects}
  - {type: Construction, graph: Shelf, node: shelf}
  - type: PlaceableSurface
  - {type: Stockpile, priority: 5, stacks: 4}

- type: construction
  id: Shelf
  graph: Shelf
  startNode: start
  targetNode: shelf
  category: category-furniture
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:TileNotBlocked {filterMobs: true}
  - !type:NoUnstackableInTile

- type: constructionGraph
  id: Shelf
  start: start
  graph:
  - node: start
    edges:
    - {to: shelf, steps: [{material: Log, amount: 2, doAfter: 2}]}

  - node: shelf
    entity: Shelf
    edges:
    - to: start
      steps:
      - {tool: Prying, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: Log, amount: 2}
      - !type:DeleteEntity

- type: blueprint
  id: Storeroom
  floor: Plating
  map: |
    #####
    #sss#
    #---#
    ##-##
  legend:
    "#": {spawn: Wall}
    s: {spawn: Shelf}
    "-": {floor: Walkway}
