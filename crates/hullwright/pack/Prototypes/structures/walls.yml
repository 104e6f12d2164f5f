# start -> girder -> wall
#            `-> braced -> armoured
# Every edge has a way back that returns what it took.

- type: constructionGraph
  id: Wall
  start: start
  graph:
  - node: start
    edges:
    - to: girder
      steps:
      - {material: Steel, amount: 2, doAfter: 1}
      completed:
      - !type:SnapToGrid {southRotation: true}

  - node: girder
    entity: Girder
    actions:
    - !type:AppearanceChange
    edges:
    - to: wall
      conditions:
      - !type:EntityAnchored
      steps:
      - {material: Steel, amount: 2, doAfter: 2}
    - to: braced
      conditions:
      - !type:EntityAnchored
      steps:
      - {material: Rod, amount: 4, doAfter: 1}
    - to: start
      conditions:
      - !type:EntityAnchored {anchored: false}
      steps:
      - {tool: Screwing, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 2}
      - !type:DeleteEntity

  - node: wall
    entity: Wall
    edges:
    - to: girder
      steps:
      - {tool: Welding, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 2}

  # The same entity as `girder`: only its appearance data differs.
  - node: braced
    entity: Girder
    actions:
    - !type:AppearanceChange
    edges:
    - to: armoured
      conditions:
      - !type:EntityAnchored
      steps:
      - material: Armour
        amount: 2
        doAfter: 2
        completed:
        - !type:VisualizerDataInt {key: plates, data: 1}
      - {tool: Welding, doAfter: 2}
    - to: girder
      steps:
      - {tool: Cutting, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: SteelRod, amount: 4}

  - node: armoured
    entity: ArmouredWall
    edges:
    - to: braced
      steps:
      - tool: Anchoring
        doAfter: 2
        completed:
        - !type:VisualizerDataInt {key: breach, data: 1}
      - tool: Welding
        doAfter: 3
        completed:
        - !type:VisualizerDataInt {key: breach, data: 2}
      - {tool: Prying, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: ArmourPlate, amount: 2}

- type: entity
  id: Girder
  parent: BaseStructure
  name: girder
  description: The skeleton of a wall.
  components:
  - type: Sprite
    sprite: girder.rsi
    layers:
    - {state: girder}
    - {state: rods, map: [rods], visible: false}
    - {state: plate, map: [plate], visible: false}
  - type: GenericVisualizer
    visuals:
      enum.ConstructionVisuals.Key:
        rods:
          girder: {visible: false}
          braced: {visible: true}
      plates:
        plate:
          1: {visible: true}
  - type: Construction
    graph: Wall
    node: girder

- type: entity
  id: Wall
  parent: BaseHull
  name: wall
  description: Keeps the air on the right side.
  components:
  # It has no layers of its own: `IconSmooth` adds four corners that suit its neighbours.
  - {type: Sprite, sprite: walls.rsi}
  - {type: IconSmooth, key: walls, base: plain}
  - {type: Icon, sprite: walls.rsi, state: plain}
  - type: Construction
    graph: Wall
    node: wall
  - type: Tag
    tags: [Wall]
  - type: Occluder
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {damage: 200}
      behaviors:
      - !type:ChangeConstructionNodeBehavior {node: girder}

- type: entity
  id: ArmouredWall
  parent: Wall
  name: armoured wall
  description: Takes three tools to get through, or a great deal of violence.
  components:
  - {type: IconSmooth, base: armoured}
  - {type: Icon, state: armoured}
  - type: GenericVisualizer
    visuals:
      breach:
        marks:
          1: {state: unbolted}
          2: {state: cut}
  - type: Construction
    node: armoured
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {damage: 600}
      behaviors:
      - !type:ChangeConstructionNodeBehavior {node: braced}

- type: construction
  id: Girder
  graph: Wall
  startNode: start
  targetNode: girder
  category: category-hull
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:TileNotBlocked {filterMobs: true}

- type: construction
  id: Wall
  graph: Wall
  startNode: start
  targetNode: wall
  category: category-hull
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:TileNotBlocked {filterMobs: true}

- type: construction
  id: ArmouredWall
  graph: Wall
  startNode: start
  targetNode: armoured
  category: category-hull
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:TileNotBlocked {filterMobs: true}
