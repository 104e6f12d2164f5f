# The least that can be built: a floor, a material, and a structure with its graph and its recipe.

- {type: tile, id: Grass}

- {type: stack, id: Wood, name: wood, spawn: Log, maxCount: 20}
- type: entity
  id: Log
  name: log
  components:
  - type: Item
  - {type: Stack, stackType: Wood, count: 1}

- type: entity
  id: Fence
  name: fence
  components:
  - {type: Transform, anchored: true}
  - {type: Fixtures, fixtures: {body: {layer: [WallLayer]}}}
  - {type: Construction, graph: Fence, node: fence}

- type: constructionGraph
  id: Fence
  start: start
  graph:
  - node: start
    edges:
    - to: fence
      steps:
      - {material: Wood, amount: 2, doAfter: 1}
  - node: fence
    entity: Fence

- type: construction
  id: Fence
  graph: Fence
  startNode: start
  targetNode: fence
  conditions:
  - !type:TileNotBlocked
