# A `stack` is what material steps ask for. Its `spawn` is the entity that a split or a refund makes.

- {type: stack, id: Steel, name: stack-steel, spawn: SteelSheet, maxCount: 30}
- {type: stack, id: Glass, name: stack-glass, spawn: GlassSheet, maxCount: 30}
- {type: stack, id: Armour, name: stack-armour, spawn: ArmourPlate, maxCount: 30}
- {type: stack, id: Rod, name: stack-rod, spawn: SteelRod, maxCount: 30}
- {type: stack, id: Copper, name: stack-copper, spawn: CopperIngot, maxCount: 30}
- {type: stack, id: Cable, name: stack-cable, spawn: CableCoil, maxCount: 30}

- type: entity
  id: BaseMaterial
  parent: BaseItem
  abstract: true
  components:
  - {type: Sprite, sprite: materials.rsi}
  - type: Appearance
  - type: Stack
    count: 1
    baseLayer: pile
    layerFunction: Threshold
  # The pile grows at these counts.
  - type: StackLayerThreshold
    thresholds: [2, 5]

- type: entity
  id: SteelSheet
  parent: BaseMaterial
  name: steel sheet
  description: Most of a ship is this.
  components:
  - {type: Sprite, layers: [{state: steel_1, map: [pile]}]}
  - type: Stack
    stackType: Steel
    layerStates: [steel_1, steel_2, steel_3]
  - {type: Tag, tags: [Pressable]}

- type: entity
  id: GlassSheet
  parent: BaseMaterial
  name: glass sheet
  description: For windows and screens.
  components:
  - {type: Sprite, layers: [{state: glass_1, map: [pile]}]}
  - type: Stack
    stackType: Glass
    layerStates: [glass_1, glass_2, glass_3]

- type: entity
  id: CopperIngot
  parent: BaseMaterial
  name: copper ingot
  description: A loom draws it out into cable.
  components:
  - {type: Sprite, layers: [{state: ingot_1, map: [pile]}]}
  - type: Stack
    stackType: Copper
    layerStates: [ingot_1, ingot_2, ingot_3]

- type: entity
  id: CableCoil
  parent: BaseMaterial
  name: cable
  description: Wires up anything with a board in it.
  components:
  - {type: Sprite, layers: [{state: cable_1, map: [pile]}]}
  - type: Stack
    stackType: Cable
    layerStates: [cable_1, cable_2, cable_3]

- type: entity
  id: SteelRod
  parent: BaseMaterial
  name: steel rod
  description: A sheet cuts into two, painted so that nobody trips over them.
  components:
  - {type: Sprite, layers: [{state: rod_1, map: [pile]}]}
  - type: Stack
    stackType: Rod
    layerStates: [rod_1, rod_2, rod_3]
  - type: Construction
    graph: Metalwork
    node: rod

- type: entity
  id: ArmourPlate
  parent: BaseMaterial
  name: armour plate
  description: Steel, ribbed with rods.
  components:
  - {type: Sprite, layers: [{state: armour_1, map: [pile]}]}
  - type: Stack
    stackType: Armour
    layerStates: [armour_1, armour_2, armour_3]
  - type: Construction
    graph: Metalwork
    node: armour

- type: constructionGraph
  id: Metalwork
  start: start
  graph:
  - node: start
    edges:
    - to: rod
      steps:
      - {material: Steel, amount: 1, doAfter: 0.5}
      completed:
      - !type:SetStackCount {amount: 2}
    - to: armour
      steps:
      - {material: Steel, amount: 1, doAfter: 1}
      - {material: Rod, amount: 2, doAfter: 1}

  - node: rod
    entity: SteelRod

  - node: armour
    entity: ArmourPlate

- type: construction
  id: SteelRod
  graph: Metalwork
  startNode: start
  targetNode: rod
  objectType: Item
  category: category-materials

- type: construction
  id: ArmourPlate
  graph: Metalwork
  startNode: start
  targetNode: armour
  objectType: Item
  category: category-materials
