# A machine of six tiles.

- type: entity
  id: Sawmill
  parent: BaseStructure
  name: sawmill
  description: Takes logs at one end of its bed and gives planks at the other. Its cable goes to the motor.
  components:
  - {type: Footprint, size: "3,2"}
  - type: Sprite
    noRot: false
    layers:
    - {texture: sawmill.png, region: "0,0,96,64", map: [body]}
  - type: GenericVisualizer
    visuals:
      enum.StationVisuals.Working:
        body:
          True: {region: "0,0,96,64", frames: 2, delay: 0.1}
          False: {region: "0,0,96,64"}
  - {type: Construction, graph: Sawmill, node: sawmill}
  - {type: Tag, tags: [Unstackable]}
  - {type: Station, automatic: true}
  - type: Logistics
    groups:
      logs: {role: Input}
      planks: {role: Output, slots: 2}
    ports:
    - {at: "0,0", face: west, group: logs}
    - {at: "2,0", face: east, group: planks}
    rate: 3
  - type: GridConsumer
    draw: 40
    ports: [{at: "1,1", face: north}]

- type: construction
  id: Sawmill
  graph: Sawmill
  startNode: start
  targetNode: sawmill
  category: category-stations
  placementMode: SnapgridCenter
  conditions:
  - !type:TileNotBlocked {filterMobs: true}
  - !type:NoUnstackableInTile

- {type: craftRecipe, id: SawLog, station: Sawmill, takes: [Log], gives: {Plank: 3}, time: 2}

- {type: stack, id: Plank, name: stack-plank, spawn: Plank, maxCount: 30}

- type: entity
  id: Plank
  parent: BaseMaterial
  name: plank
  description: A third of a log.
  components:
  - {type: Sprite, sprite: colony.rsi, layers: [{state: plank_1, map: [pile]}]}
  - type: Stack
    stackType: Plank
    layerStates: [plank_1, plank_2, plank_3]

- type: constructionGraph
  id: Sawmill
  start: start
  graph:
  - node: start
    edges:
    - {to: sawmill, steps: [{material: Steel, amount: 8, doAfter: 4}]}

  - node: sawmill
    entity: Sawmill
    edges:
    - to: start
      steps:
      - {tool: Prying, doAfter: 3}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 8}
      - !type:DeleteEntity
