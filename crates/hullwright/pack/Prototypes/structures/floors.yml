# A built floor keeps an entity on its tile, which is what a crowbar is used on.

- type: constructionGraph
  id: Floors
  start: start
  graph:
  - node: start
    edges:
    - to: plating
      steps:
      - {material: Steel, amount: 1, doAfter: 1}
    - to: walkway
      steps:
      - {material: Steel, amount: 1, doAfter: 1}

  - node: plating
    entity: PlatingFloor
    edges:
    - to: start
      steps:
      - {tool: Prying, doAfter: 2}
      completed:
      - !type:GivePrototype {prototype: SteelSheet}
      - !type:DeleteEntity

  - node: walkway
    entity: WalkwayFloor
    edges:
    - to: start
      steps:
      - {tool: Prying, doAfter: 1}
      completed:
      - !type:GivePrototype {prototype: SteelSheet}
      - !type:DeleteEntity

- type: entity
  id: PlatingFloor
  name: plating
  description: Bare hull to stand and build on.
  components:
  - {type: Sprite, texture: /Textures/floors/plating.png, drawdepth: LowFloors, noRot: true}
  - {type: Transform, anchored: true}
  - {type: Construction, graph: Floors, node: plating}
  - {type: Flooring, tile: Plating}

- type: entity
  id: WalkwayFloor
  name: walkway
  description: Covers the cables in the plating.
  components:
  - {type: Sprite, texture: /Textures/floors/walkway.png, drawdepth: BelowFloor, noRot: true}
  - {type: Transform, anchored: true}
  - {type: Construction, graph: Floors, node: walkway}
  - {type: Flooring, tile: Walkway, over: Plating}

- type: construction
  id: PlatingFloor
  graph: Floors
  startNode: start
  targetNode: plating
  category: category-hull
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:NoFloor

- type: construction
  id: WalkwayFloor
  graph: Floors
  startNode: start
  targetNode: walkway
  category: category-hull
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:TileType {targets: [Plating, Deck]}
  - !type:TileNotBlocked
