# What the saves, and the runs that have no random graph, use besides the built-in pack.
- {type: entity, id: Thing0, parent: Girder}
- type: entity
  id: Thing1
  components:
  - {type: Construction, graph: Harness, node: bare}
  - {type: PartAssembly, parts: {alarm: [Coil, Coil, DoorBoard], hose: [Extinguisher]}}
- type: entity
  id: Thing2
  components:
  - {type: Damageable}
  - {type: Temperature}
  - {type: Appearance}
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {damage: 20}
      triggersOnce: true
      behaviors: [!type:SpawnEntitiesBehavior {spawn: {SteelRod: {min: 1, max: 9}}}]
    - trigger: !type:DamageTrigger {damage: 30}
      behaviors: [!type:SpawnEntitiesBehavior {spawn: {Coal: {min: 1, max: 9}}}]
- type: entity
  id: Thing3
  components:
  - {type: Construction, graph: Guard, node: plain}
  - {type: WiresPanel, open: true}
  - {type: Wires, layoutId: Airlock}
  - {type: WiresPanelSecurity}
- type: constructionGraph
  id: Harness
  start: bare
  graph:
  - {node: bare, edges: [{to: hose, steps: [{assemblyId: hose}]}, {to: alarm, steps: [{assemblyId: alarm}]}]}
  - {node: hose}
  - {node: alarm}
- type: constructionGraph
  id: Guard
  start: plain
  graph:
  - {node: plain, edges: [{to: plated, steps: [{material: Steel}]}]}
  - node: plated
    actions: [!type:SetWiresPanelSecurity {examine: guard-plated, wiresAccessible: false}]
    edges: [{to: sealed, steps: [{material: Glass, store: a}, {tool: Screwing, doAfter: 1}]}]
  - {node: sealed}
- {type: entity, id: SlowDoor, parent: Airlock, components: [{type: Door, openTimeOne: 1, openTimeTwo: 1}]}
- {type: entity, id: Mallet, parent: Hammer, components: [{type: Wear, uses: 3}]}
- {type: craftRecipe, id: Beat, station: Anvil, tools: [Mallet], takes: [Steel], gives: {Rod: 3}, time: 1}
- {type: material, id: Iron, stackEntity: SteelSheet}
- {type: latheRecipe, id: PrintWrench, result: Wrench, completetime: 2, materials: {Iron: 100}}
- {type: latheRecipe, id: PrintCutter, result: Cutter, completetime: 1, materials: {Iron: 100}}
- {type: latheRecipe, id: PrintProbe, result: Probe, completetime: 1, materials: {Iron: 100}}
- {type: technology, id: Cutters, recipeUnlocks: [PrintCutter]}
- {type: technology, id: Probes, recipeUnlocks: [PrintProbe]}
- type: entity
  id: Printer
  components:
  - {type: MaterialStorage, storage: {Iron: 1000}}
  - {type: Lathe, staticRecipes: [PrintWrench], dynamicRecipes: [PrintCutter]}
  - {type: EmagLatheRecipes, emagDynamicRecipes: [PrintProbe]}
