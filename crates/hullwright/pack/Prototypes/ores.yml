# What is dug up.

- {type: stack, id: IronOre, name: stack-iron-ore, spawn: IronOre, maxCount: 64}
- {type: stack, id: CopperOre, name: stack-copper-ore, spawn: CopperOre, maxCount: 64}
- {type: stack, id: Quartz, name: stack-quartz, spawn: Quartz, maxCount: 64}
- {type: stack, id: Coal, name: stack-coal, spawn: Coal, maxCount: 64}

- type: entity
  id: IronOre
  parent: BaseMaterial
  name: iron ore
  description: Rusty rock, on its way to being steel.
  components:
  - {type: Sprite, layers: [{state: iron_1, map: [pile]}]}
  - type: Stack
    stackType: IronOre
    layerStates: [iron_1, iron_2, iron_3]
  - {type: Tag, tags: [Ore]}

- type: entity
  id: CopperOre
  parent: BaseMaterial
  name: copper ore
  description: Green rock, on its way to being cable.
  components:
  - {type: Sprite, layers: [{state: copper_1, map: [pile]}]}
  - type: Stack
    stackType: CopperOre
    layerStates: [copper_1, copper_2, copper_3]
  - {type: Tag, tags: [Ore]}

- type: entity
  id: Quartz
  parent: BaseMaterial
  name: quartz
  description: Pale rock, on its way to being glass. It also lines a furnace.
  components:
  - {type: Sprite, layers: [{state: quartz_1, map: [pile]}]}
  - type: Stack
    stackType: Quartz
    layerStates: [quartz_1, quartz_2, quartz_3]
  - {type: Tag, tags: [Ore]}

- type: entity
  id: Coal
  parent: BaseMaterial
  name: coal
  description: Burns long and hot.
  components:
  - {type: Sprite, layers: [{state: coal_1, map: [pile]}]}
  - type: Stack
    stackType: Coal
    layerStates: [coal_1, coal_2, coal_3]
  - {type: Tag, tags: [Fuel]}

- {type: Tag, id: Ore}
- {type: Tag, id: Fuel}
