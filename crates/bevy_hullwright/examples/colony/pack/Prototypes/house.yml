# What a house is built from, and its blueprint.

- type: blueprint
  id: House
  floor: Boards
  map: |
    #####
    #b-b#
    #---#
    #+###
  legend:
    "#": {spawn: Wall}
    "+": {spawn: Door}
    b: {spawn: Bed}
    "-": {}

- type: constructionGraph
  id: Carpentry
  start: start
  graph:
  - node: start
    edges:
    - {to: floor, steps: [{material: Plank, amount: 1, doAfter: 0.5}]}
    - {to: wall, steps: [{material: Plank, amount: 2, doAfter: 1.5}]}
    - {to: door, steps: [{material: Plank, amount: 3, doAfter: 2}]}
    - {to: bed, steps: [{material: Plank, amount: 4, doAfter: 2}]}
  - {node: floor, entity: Floorboards}
  - {node: wall, entity: Wall}
  - {node: door, entity: Door}
  - {node: bed, entity: Bed}

- {type: construction, id: Floorboards, graph: Carpentry, startNode: start, targetNode: floor, conditions: [!type:TileType {targets: [Grass]}]}
- {type: construction, id: Wall, graph: Carpentry, startNode: start, targetNode: wall, conditions: &free [!type:TileNotBlocked {filterMobs: true}]}
- {type: construction, id: Door, graph: Carpentry, startNode: start, targetNode: door, conditions: *free}
- {type: construction, id: Bed, graph: Carpentry, startNode: start, targetNode: bed, conditions: *free}

- type: entity
  id: Floorboards
  parent: Fixed
  components:
  - {type: Sprite, texture: boards.png, drawdepth: BelowFloor}
  - {type: Construction, graph: Carpentry, node: floor}
  - {type: Flooring, tile: Boards, over: Grass}

- type: entity
  id: Wall
  parent: Fixed
  components:
  - {type: Sprite, region: "0,32,32,32", drawdepth: Walls}
  - {type: Construction, graph: Carpentry, node: wall}
  - {type: Fixtures, fixtures: {body: {layer: [WallLayer]}}}

- type: entity
  id: Door
  parent: Fixed
  components:
  - {type: Sprite, noRot: false, layers: [{texture: village.png, region: "32,32,32,32", map: [leaf]}]}
  - {type: Construction, graph: Carpentry, node: door}
  - {type: Fixtures, fixtures: {body: {layer: [AirlockLayer]}}}
  - type: Door
  - type: GenericVisualizer
    visuals:
      enum.DoorVisuals.State:
        leaf: {Closed: {region: "32,32,32,32"}, Opening: &open {region: "64,32,32,32"}, Open: *open}

- type: entity
  id: Bed
  parent: Solid
  components:
  - {type: Sprite, region: "96,32,32,32", noRot: false}
  - {type: Construction, graph: Carpentry, node: bed}
