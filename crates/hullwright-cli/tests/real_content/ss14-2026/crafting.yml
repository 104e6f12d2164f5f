name: A sheet makes two rods
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- give: SheetSteel1
- craft: MetalRod
- {expect: it, is: PartRodMetal, count: 2}
---
name: Crafting does only the first edge
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- {give: SheetSteel1, count: 5}
- craft: ModularGrenadeRecipe
- {expect: it, is: ModularGrenade, node: emptyCase}
---
name: A spear needs its shard
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- {give: PartRodMetal1, count: 10}
- {spawn: CableApcStack1, count: 10, at: "0,0"}
- {craft: Spear, refused: GlassShard}
- {expect: user, holds: {MetalRod: 8}}
- {expect: floor, holds: {MetalRod: 2, Cable: 10}}
- {spawn: ShardGlass, count: 3}
- craft: Spear
- {expect: floor, holds: {MetalRod: 2, Cable: 7, ShardGlass: 2, Spear: 1}}
- {expect: user, holds: {MetalRod: 6}}
---
name: A cancelled craft loses nothing
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- {spawn: PartRodMetal1, count: 10, as: rods}
- {spawn: CableApcStack1, count: 10, as: cable}
- {spawn: ShardGlass, as: shard}
- {craft: Spear, wait: false}
- wait: tick
- {expect: user, tasks: 1}
- {expect: shard, in: user}
- {expect: rods, count: 8, in: none}
- {expect: cable, count: 7, in: none}
- cancel: user
- {expect: shard, in: none}
- {expect: floor, holds: {MetalRod: 10, Cable: 10, ShardGlass: 1}}
- {craft: Spear, wait: false}
- wait: tick
- {expect: user, tasks: 1, holds: nothing}
- {expect: shard, in: user}
- wait: done
- {expect: user, holds: {Spear: 1}}
- {expect: shard, exists: false}
- {expect: rods, in: none}
- {expect: cable, in: none}
---
name: Heat cooks meat
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- spawn: FoodMeat
- {set: it, temperature: 300}
- wait: tick
- {expect: it, is: FoodMeat}
- {set: it, temperature: 400}
- wait: tick
- {expect: it, is: FoodMeatCooked}
---
name: An edge stays selected while its first step runs
prototypes:
- type: constructionGraph
  id: TwoWays
  start: A
  graph:
  - node: A
    edges:
    - {to: B, steps: [{tool: Anchoring, doAfter: 1}]}
    - {to: C, steps: [{tool: Screwing, doAfter: 1}]}
  - node: B
  - node: C
- type: entity
  id: TwoWays
  components:
  - {type: Construction, graph: TwoWays, node: A}
  - type: Temperature
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- spawn: TwoWays
- {use: Screwdriver, wait: false}
- wait: tick
- {set: it, temperature: 400}
- wait: done
- {expect: it, node: C}
