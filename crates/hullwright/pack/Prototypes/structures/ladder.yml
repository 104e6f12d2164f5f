- type: entity
  id: Ladder
  name: ladder
  description: Leads to the same tile one deck up, if that has a floor.
  components:
  - {type: Sprite, sprite: ladder.rsi, state: ladder, drawdepth: FloorObjects, noRot: true}
  - {type: Transform, anchored: true}
  - {type: Construction, graph: Ladder, node: ladder}
  - type: Ladder

- type: constructionGraph
  id: Ladder
  start: start
  graph:
  - node: start
    edges:
    - to: ladder
      steps:
      - {material: Steel, amount: 2, doAfter: 2}

  - node: ladder
    entity: Ladder
    edges:
    - to: start
      steps:
      - {tool: Screwing, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 2}
      - !type:DeleteEntity

- type: construction
  id: Ladder
  graph: Ladder
  startNode: start
  targetNode: ladder
  category: category-furniture
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:TileNotBlocked
