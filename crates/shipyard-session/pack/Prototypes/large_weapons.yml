# No shop sells these. Two hits knock one back to its frame, which keeps all the materials.

- type: entity
  id: BaseLargeWeapon
  parent: BaseStructure
  abstract: true
  components:
  - {type: Tag, tags: [Unstackable]}
  - type: Repairable
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {damage: 400}
      behaviors:
      - !type:ChangeConstructionNodeBehavior {node: frame}

- type: entity
  id: Lance
  parent: BaseLargeWeapon
  name: lance
  description: Five tiles long. It burns through shields and needs no shells, but draws 500 W.
  components:
  - {type: Footprint, size: "5,1"}
  - type: Sprite
    layers:
    - {texture: lance.png, region: "0,0,160,32", map: [body]}
  - type: GenericVisualizer
    visuals:
      firing:
        body: {True: {region: "160,0,160,32"}, False: {region: "0,0,160,32"}}
  - {type: Construction, graph: Lance, node: weapon}
  - {type: Combat, damage: 7, reload: 4, pierces: true}
  - {type: GridConsumer, draw: 500, on: false}

- type: entity
  id: LanceFrame
  parent: BaseStructure
  name: unmounted lance
  description: All its parts are there. A screwdriver puts it right.
  components:
  - {type: Footprint, size: "5,1"}
  - type: Sprite
    layers:
    - {texture: lance.png, region: "0,0,160,32", color: "#70747f"}
  - {type: Tag, tags: [Unstackable]}
  - {type: Construction, graph: Lance, node: frame}

- type: constructionGraph
  id: Lance
  start: start
  graph:
  - node: start
    edges:
    - to: frame
      steps:
      - {material: Steel, amount: 14, doAfter: 2}
      - {material: Cable, amount: 10, doAfter: 2}
      - {material: Glass, amount: 6, doAfter: 2}

  - node: frame
    entity: LanceFrame
    edges:
    - to: weapon
      conditions:
      - !type:EntityAnchored
      steps:
      - {tool: Screwing, doAfter: 3}
    - to: start
      steps:
      - {tool: Cutting, doAfter: 3}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 14}
      - !type:SpawnPrototype {prototype: CableCoil, amount: 10}
      - !type:SpawnPrototype {prototype: GlassSheet, amount: 6}
      - !type:DeleteEntity

  - node: weapon
    entity: Lance
    edges:
    - to: frame
      steps:
      - {tool: Prying, doAfter: 2}

- type: construction
  id: Lance
  graph: Lance
  startNode: start
  targetNode: weapon
  category: category-machines
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:TileNotBlocked {filterMobs: true}
  - !type:NoUnstackableInTile

- type: entity
  id: Bombard
  parent: BaseLargeWeapon
  name: bombard
  description: Two tiles square. Each shot takes three shells and hits like five. It draws 150 W.
  components:
  - {type: Footprint, size: "2,2"}
  - type: Sprite
    layers:
    - {texture: bombard.png, region: "0,0,64,64", map: [body]}
  - type: GenericVisualizer
    visuals:
      firing:
        body: {True: {region: "64,0,64,64"}, False: {region: "0,0,64,64"}}
  - {type: Construction, graph: Bombard, node: weapon}
  - {type: Combat, damage: 5, reload: 3, magazine: magazine, shells: 3}
  - {type: GridConsumer, draw: 150, on: false}
  - {type: Supply, items: {Shell: 12}}
  - {type: Readout, sprite: digits.rsi, color: "#ffc95c", offset: "-0.5,-0.75"}
  - type: Logistics
    groups:
      magazine: {role: Input, whitelist: {tags: [Ammunition]}}
    faces: {west: magazine}

- type: entity
  id: BombardFrame
  parent: BaseStructure
  name: unmounted bombard
  description: All its parts are there. A screwdriver puts it right.
  components:
  - {type: Footprint, size: "2,2"}
  - type: Sprite
    layers:
    - {texture: bombard.png, region: "0,0,64,64", color: "#70747f"}
  - {type: Tag, tags: [Unstackable]}
  - {type: Construction, graph: Bombard, node: frame}

- type: constructionGraph
  id: Bombard
  start: start
  graph:
  - node: start
    edges:
    - to: frame
      steps:
      - {material: Steel, amount: 12, doAfter: 2}
      - {material: Armour, amount: 4, doAfter: 2}

  - node: frame
    entity: BombardFrame
    edges:
    - to: weapon
      conditions:
      - !type:EntityAnchored
      steps:
      - {tool: Screwing, doAfter: 3}
    - to: start
      steps:
      - {tool: Cutting, doAfter: 3}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 12}
      - !type:SpawnPrototype {prototype: ArmourPlate, amount: 4}
      - !type:DeleteEntity

  - node: weapon
    entity: Bombard
    edges:
    - to: frame
      steps:
      - {tool: Prying, doAfter: 2}

- type: construction
  id: Bombard
  graph: Bombard
  startNode: start
  targetNode: weapon
  category: category-machines
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:TileNotBlocked {filterMobs: true}
  - !type:NoUnstackableInTile
