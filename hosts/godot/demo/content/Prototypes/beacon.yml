- type: entity
  id: Beacon
  parent: BaseStructure
  name: beacon
  components:
  - {type: Sprite, sprite: beacon.rsi, state: lit}
  - {type: Construction, graph: Beacon, node: beacon}

- type: constructionGraph
  id: Beacon
  start: start
  graph:
  - node: start
    edges:
    - to: beacon
      steps:
      - {material: Steel, amount: 2, doAfter: 2}
      completed:
      # This action is `announce` in demo.gd.
      - !type:Announce {text: A beacon is lit.}
  - node: beacon
    entity: Beacon
    edges:
    - to: start
      steps:
      - {tool: Screwing, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 2}
      - !type:DeleteEntity

- type: construction
  id: Beacon
  graph: Beacon
  startNode: start
  targetNode: beacon
  placementMode: SnapgridCenter
  conditions:
  - !type:TileNotBlocked
