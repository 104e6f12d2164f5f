# A `stack` is what material steps ask for. Its `spawn` is the entity that a split or a refund makes.

- {type: stack, id: Steel, name: stack-steel, spawn: SteelSheet, maxCount: 30}
- {type: stack, id: Glass, name: stack-glass, spawn: GlassSheet, maxCount: 30}
- {type: stack, id: Armour, name: stack-armour, spawn: ArmourPlate, maxCount: 30}
- {type: stack, id: Rod, name: stack-rod, spawn: SteelRod, maxCount: 30}
- {type: stack, id: Cable, name: stack-cable, spawn: CableCoil, maxCount: 30}

- type: entity
  id: BaseMaterial
  parent: BaseItem
  abstract: true
  components:
  - type: Appearance
  - type: Stack
    count: 1

- type: entity
  id: SteelSheet
  parent: BaseMaterial
  name: steel sheet
  description: Most of a ship is this.
  components:
  - type: Stack
    stackType: Steel

- type: entity
  id: GlassSheet
  parent: BaseMaterial
  name: glass sheet
  description: For windows and screens.
  components:
  - type: Stack
    stackType: Glass

- type: entity
  id: CableCoil
  parent: BaseMaterial
  name: cable
  description: Wires up anything with a board in it.
  components:
  - type: Stack
    stackType: Cable

- type: entity
  id: SteelRod
  parent: BaseMaterial
  name: steel rod
  description: A sheet cuts into two of these.
  components:
  - type: Stack
    stackType: Rod
  - type: Construction
    graph: Metalwork
    node: rod

- type: entity
  id: ArmourPlate
  parent: BaseMaterial
  name: armour plate
  description: Steel, ribbed with rods.
  components:
  - type: Stack
    stackType: Armour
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
