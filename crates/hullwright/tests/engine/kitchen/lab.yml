# A small laboratory and kitchen, with one of everything.
- {type: reagent, id: Sap}
- {type: reagent, id: Lye}
- {type: reagent, id: Brine}
- {type: reagent, id: Rust}
- {type: reagent, id: Flour}
- {type: reagent, id: Yolk}
- {type: reagent, id: Husk}
- {type: reagent, id: Nectar}
- {type: reagent, id: Tonic}
- {type: reagent, id: Elixir}
- {type: reagent, id: Sludge}
- {type: reagent, id: Salve}
- {type: reagent, id: Syrup, specificHeat: 2}
- {type: reagent, id: Char}
- {type: reagent, id: Cream}
- {type: reagent, id: Whey}
- {type: reagent, id: Fizz}
- {type: reagent, id: Glaze}
- {type: mixingCategory, id: Stir}
- {type: mixingCategory, id: Shake}
- {type: mixingCategory, id: Spin}

- {type: reaction, id: Tonic, reactants: {Sap: {amount: 2}, Lye: {}}, products: {Tonic: 3}}
- {type: reaction, id: Elixir, reactants: {Tonic: {}, Brine: {}}, products: {Elixir: 2}}
# Rust and brine spoil, unless the nectar is there first.
- {type: reaction, id: Sludge, reactants: {Rust: {}, Brine: {}}, products: {Sludge: 2}}
- {type: reaction, id: Salve, priority: 1, reactants: {Rust: {}, Brine: {}, Nectar: {}}, products: {Salve: 3}}
- {type: reaction, id: Syrup, minTemp: 350, conserveEnergy: false, reactants: {Nectar: {amount: 2}}, products: {Syrup: 1}}
- {type: reaction, id: Char, minTemp: 500, conserveEnergy: false, reactants: {Syrup: {}}, products: {Char: 1}}
- {type: reaction, id: Cream, requiredMixerCategories: [Stir], reactants: {Yolk: {}, Nectar: {}}, products: {Cream: 2}}
- {type: reaction, id: Fizz, requiredMixerCategories: [Shake], reactants: {Lye: {}, Nectar: {}}, products: {Fizz: 2}}
- {type: reaction, id: Skim, requiredMixerCategories: [Spin], reactants: {Cream: {amount: 4}}, products: {Whey: 3, Husk: 1}}
- {type: reaction, id: Glaze, reactants: {Whey: {}, Rust: {catalyst: true}}, products: {Glaze: 1}}
- type: reaction
  id: Dough
  quantized: true
  reactants: {Flour: {amount: 15}, Yolk: {amount: 6}}
  effects: [!type:SpawnEntity {entity: Dough}, !type:Explosion {}]

- {type: entity, id: LabThing, abstract: true, components: [{type: Item}]}
- type: entity
  id: Flask
  parent: LabThing
  components:
  - {type: SolutionContainerManager, solutions: {inside: {maxVol: 50}}}
  - {type: RefillableSolution, solution: inside}
  - {type: DrainableSolution, solution: inside}
  - {type: MixableSolution, solution: inside}
- {type: entity, id: Phial, parent: Flask, components: [{type: SolutionContainerManager, solutions: {inside: {maxVol: 12}}}]}
- {type: entity, id: ColdFlask, parent: Flask, components: [{type: SolutionContainerManager, solutions: {inside: {maxVol: 50, canReact: false}}}]}
- {type: entity, id: Shaker, parent: Flask, components: [{type: ReactionMixer, mixerType: Handheld, timeToMix: 1, reactionTypes: [Shake]}]}
- {type: entity, id: SapJug, parent: Flask, components: [{type: SolutionContainerManager, solutions: {inside: {reagents: [{ReagentId: Sap, Quantity: 100}]}}}]}
- {type: entity, id: LyeJug, parent: Flask, components: [{type: SolutionContainerManager, solutions: {inside: {reagents: [{ReagentId: Lye, Quantity: 100}]}}}]}
- {type: entity, id: RustJar, parent: Flask, components: [{type: Openable}, {type: SolutionContainerManager, solutions: {inside: {reagents: [{ReagentId: Rust, Quantity: 10}]}}}]}
- type: entity
  id: BrineTank
  components:
  - {type: SolutionContainerManager, solutions: {inside: {maxVol: 600, reagents: [{ReagentId: Brine, Quantity: 500}]}}}
  - {type: DrainableSolution, solution: inside}
- type: entity
  id: Vat
  components:
  - {type: SolutionContainerManager, solutions: {inside: {maxVol: 600}}}
  - {type: RefillableSolution, solution: inside}
  - {type: DrainableSolution, solution: inside}
- {type: entity, id: Whisk, parent: LabThing, components: [{type: ReactionMixer, timeToMix: 0.5, reactionTypes: [Stir]}]}
- {type: entity, id: Cleaver, parent: LabThing, components: [{type: Sharp}, {type: Utensil, types: [Knife]}]}
- type: entity
  id: Mortar
  parent: LabThing
  components:
  - {type: HandheldGrinder, doAfterDuration: 2}
  - {type: SolutionContainerManager, solutions: {grinderOutput: {maxVol: 20}}}
  - {type: DrainableSolution, solution: grinderOutput}

- {type: entity, id: LabMachine, abstract: true, components: [{type: Transform, anchored: true}, {type: ApcPowerReceiver}]}
- type: entity
  id: Dispenser
  parent: LabMachine
  components:
  - {type: ReagentDispenser}
  - {type: Storage}
  - {type: EntityTableContainerFill, containers: {storagebase: !type:AllSelector {children: [{id: SapJug}, {id: LyeJug}]}}}
- {type: entity, id: Separator, parent: LabMachine, components: [{type: ChemMaster}]}
- {type: entity, id: Blender, parent: LabMachine, components: [{type: ReagentGrinder, workTime: 2}]}
- {type: entity, id: Hotplate, parent: LabMachine, components: [{type: SolutionHeater, heatPerSecond: 200}]}
- {type: entity, id: Griddle, parent: LabMachine, components: [{type: EntityHeater, power: 1500}]}
- {type: entity, id: Spinner, parent: LabMachine, components: [{type: SolutionContainerMixer, mixDuration: 3}, {type: ReactionMixer, reactionTypes: [Spin]}]}
- {type: entity, id: Hook, parent: LabMachine, components: [{type: KitchenSpike}]}

- type: entity
  id: Egg
  parent: LabThing
  components:
  - {type: SolutionContainerManager, solutions: {food: {reagents: [{ReagentId: Yolk, Quantity: 6}]}}}
  - {type: SolutionSpiker, sourceSolution: food, ignoreEmpty: true}
- type: entity
  id: Grain
  parent: LabThing
  components:
  - {type: SolutionContainerManager, solutions: {food: {reagents: [{ReagentId: Flour, Quantity: 8}, {ReagentId: Husk, Quantity: 2}]}}}
  - {type: Extractable, grindableSolutionName: food}
- {type: entity, id: Plum, parent: LabThing, components: [{type: Extractable, juiceSolution: {reagents: [{ReagentId: Nectar, Quantity: 10}]}}]}
- type: entity
  id: Dough
  parent: LabThing
  components:
  - {type: SliceableFood, slice: DoughBall, count: 3}
  - {type: SolutionContainerManager, solutions: {food: {maxVol: 30, reagents: [{ReagentId: Flour, Quantity: 9}]}}}
- type: entity
  id: DoughBall
  parent: LabThing
  components:
  - {type: SolutionContainerManager, solutions: {food: {maxVol: 10, reagents: [{ReagentId: Flour, Quantity: 1}]}}}
  - {type: Temperature}
  - {type: InternalTemperature, area: 1, thickness: 0.01}
  - {type: Construction, graph: Flatbread, node: start}
- {type: entity, id: Flatbread, parent: LabThing}
- type: constructionGraph
  id: Flatbread
  start: start
  graph:
  - {node: start, edges: [{to: baked, steps: [{minTemperature: 350}]}]}
  - {node: baked, entity: Flatbread}
- {type: entity, id: Chop, parent: LabThing}
- {type: entity, id: Hen, components: [{type: MobState}, {type: Butcherable, butcherDelay: 2, spawned: [{id: Chop, amount: 2}]}]}
- {type: entity, id: Boar, components: [{type: MobState}, {type: Butcherable, butcheringType: Spike, spawned: [{id: Chop, amount: 5}]}]}

- {type: entity, id: KitArm, parent: LabThing, components: [{type: Tag, tags: [KitArm]}]}
- {type: entity, id: KitLeg, parent: LabThing, components: [{type: Tag, tags: [KitLeg]}]}
- {type: entity, id: KitFrame, components: [{type: PartAssembly, parts: {whole: [KitArm, KitLeg]}}, {type: Construction, graph: Walker, node: start}]}
- {type: entity, id: Walker}
- type: constructionGraph
  id: Walker
  start: start
  graph:
  - {node: start, edges: [{to: walker, steps: [{assemblyId: whole}, {tool: Anchoring, doAfter: 1}]}]}
  - {node: walker, entity: Walker}
