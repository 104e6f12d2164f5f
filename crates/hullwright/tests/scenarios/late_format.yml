# Space Station 14's format of late 2026.

name: An heir's drops fall at its parent's threshold, and not after a very hard hit
prototypes:
- {type: damageContainer, id: Stone, supportedTypes: [Blunt]}
- type: entity
  id: StructureHealthStone
  abstract: true
  components:
  - type: Damageable
  - {type: Injurable, damageContainer: Stone}
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {damage: 30}
      behaviors: [!type:DoActsBehavior {acts: [Destruction]}]
- type: entity
  id: Statue
  parent: StructureHealthStone
  components:
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {damage: 30}
      behaviors: [!type:SpawnEntitiesBehavior {spawn: {Coal: {min: 1, max: 1}}}]
- {type: entity, id: Idol, parent: Statue, components: [{type: Destructible, generateOverkillThreshold: false}]}
steps:
- spawn: Statue
- {damage: it, types: {Poison: 500, Blunt: 99}}
- {expect: it, exists: false}
- spawn: Statue
- {damage: it, types: {Blunt: 100}}
- {expect: it, exists: false}
- {expect: floor, holds: {Coal: 1}}
- spawn: Idol
- {damage: it, types: {Blunt: 100}}
- {expect: floor, holds: {Coal: 2}}
---
name: A recipe inherits all but its parent's conditions, and starts at `start`
prototypes:
- type: construction
  id: BaseFrame
  abstract: true
  graph: Wall
  conditions: [!type:TileType {targets: [Nowhere]}]
- {type: construction, id: LooseFrame, parent: BaseFrame, targetNode: girder, conditions: []}
- {type: construction, id: FussyFrame, parent: BaseFrame, targetNode: girder}
steps:
- {ghost: FussyFrame, refused: Nowhere}
- ghost: LooseFrame
- build: it
- {expect: it, is: Girder}
---
name: A scenario's own patch changes the pack beneath it
prototypes:
- type: !PartialOnly constructionGraph
  id: Wall
  graph: [!CombineIndex:0 {edges: [!CombineIndex:0 {steps: [!CombineIndex:0 {amount: 7}]}]}]
steps:
- ghost: Girder
- {use: SteelSheet, count: 10}
- {expect: builder, holds: {Steel: 3}}
---
name: A solution is filled in from its parents, and a manager brings those of other entities
prototypes:
- {type: entity, id: Tank, components: [{type: Solution, id: welder, solution: {maxVol: 20}}]}
- type: entity
  id: FullTank
  parent: Tank
  components: [{type: Solution, solution: {reagents: [{ReagentId: WeldingFuel, Quantity: 15}]}}]
- type: entity
  id: Torch
  components:
  - type: Item
  - type: Welder
  - {type: Solution, id: oil, solution: {maxVol: 5}}
  - {type: SolutionManager, solutions: [FullTank]}
steps:
- {give: Torch, as: torch}
- {fill: torch, solution: welder, with: {WeldingFuel: 99}}
- {expect: torch, reagents: {WeldingFuel: 20}}
- {toggle: torch, lit: true}
- {expect: torch, lit: true, reagents: {WeldingFuel: 19.5}}
---
name: An entity effect is an action, and spawns whole entities
prototypes:
- {type: entity, id: CoalHeap, parent: Coal, components: [{type: Stack, count: 3}]}
- {type: entity, id: Seam, components: [{type: Construction, graph: Seam, node: whole}]}
- type: constructionGraph
  id: Seam
  start: whole
  graph:
  - node: whole
    edges:
    - to: spent
      steps: [{tool: Prying}]
      completed:
      - !type:SpawnEntity {entity: CoalHeap, number: 2}
      - !type:SpawnEntity {entity: Cutter, probability: 0}
      - !type:EffectGraphAction {effects: [!type:SpawnEntity {entity: Wrench}]}
  - node: spent
steps:
- spawn: Seam
- use: Crowbar
- {expect: floor, holds: {Coal: 6, Wrench: 1}}
---
name: A microwave takes stacks and nested ingredients, and priority beats size
prototypes:
- {type: entity, id: Nuker, components: [{type: Microwave}]}
- {type: microwaveMealRecipe, id: Feast, result: Cutter, stacks: {Coal: 3}}
- {type: foodRecipe, id: Snack, result: Wrench, priority: 1, ingredients: {materials: {Coal: 2}}}
steps:
- {spawn: Nuker, as: oven}
- {stock: {Coal: 3}, in: oven, container: microwave_entity_container}
- {order: 5, on: oven}
- wait: 6s
- {expect: floor, holds: {Wrench: 1, Coal: 1}}
---
name: A recipe of a dynamic emag pack needs the emag and the research, in either order
prototypes:
- {type: latheRecipe, id: Pick, result: Crowbar}
- {type: latheRecipe, id: Snips, result: Cutter}
- {type: latheRecipePack, id: Picks, recipes: [Pick]}
- {type: latheRecipePack, id: Snips, recipes: [Snips]}
- {type: technology, id: Burglary, recipeUnlocks: [Pick]}
- type: entity
  id: Fab
  components:
  - type: Lathe
  - type: TechnologyDatabase
  - {type: EmagLatheRecipes, emagDynamicPacks: [Picks], emagStaticPacks: [Snips]}
steps:
- {spawn: Fab, as: first}
- {signal: Emag, to: first}
- {order: Snips, on: first}
- {order: Pick, on: first, refused: true}
- reload:
- {signal: Burglary, to: first}
- {order: Pick, on: first}
- {spawn: Fab, as: second, at: "0,1"}
- {signal: Burglary, to: second}
- {order: Pick, on: second, refused: true}
- {signal: Emag, to: second}
- {order: Pick, on: second}
