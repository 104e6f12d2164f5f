name: An NPC builds a protolathe, printing the manipulators, beakers and cable that it lacks
steps:
- {crew: scientist}
- {spawn: Autolathe, at: "3,0", as: lathe}
- {spawn: Wrench, in: scientist, container: inventory}
- {spawn: Screwdriver, in: scientist, container: inventory}
- {spawn: SheetSteel1, count: 8, in: scientist, container: inventory}
- {spawn: SheetGlass1, count: 4, in: scientist, container: inventory}
- {spawn: SheetPlastic1, count: 2, in: scientist, container: inventory}
- {spawn: ProtolatheMachineCircuitboard, in: scientist, container: inventory}
- {set: lathe, powered: false}
- {goal: scientist, build: Protolathe, at: "0,3", as: machine}
- wait: crew
- {expect: machine, is: ghost, stalled: lacks}
- {set: lathe, powered: true}
- wait: crew
- expect: machine
  is: Protolathe
  holds: {ProtolatheMachineCircuitboard: 1, Manipulator: 4, Beaker: 2}
- {expect: scientist, holds: {Wrench: 1, Screwdriver: 1}}
- {expect: lathe, stores: {Steel: 70, Glass: 0, Plastic: 0}}
---
name: A lathe prints what it has been taught, one order at a time, while it has power
steps:
- {spawn: Protolathe, as: lathe}
- {use: SheetSteel1, count: 30}
- {use: SheetPlastic1, count: 30}
- {use: SheetGlass1, count: 30}
- {order: MiningDrill, refused: not been unlocked}
- {signal: SalvageEquipment, to: lathe}
- order: MiningDrill
- order: MiningDrill
- wait: 1s
- {set: lathe, powered: false}
- {order: MiningDrill, refused: must be powered}
- wait: 20s
- {expect: floor, holds: nothing}
- {set: lathe, powered: true}
- wait: crew
- {expect: floor, holds: {MiningDrill: 2}}
---
name: A microwave makes as many portions as its timer is for, and throws out the rest
steps:
- {spawn: KitchenMicrowave, as: oven}
- {spawn: FoodDoughSlice, count: 3, in: oven}
- {order: 10, on: oven}
- wait: 9.9s
- {expect: floor, holds: nothing}
- wait: 0.1s
- {expect: floor, holds: {FoodBreadBun: 2, FoodDoughSlice: 1}}
---
name: What is in a microwave decides, not the cook
steps:
- {spawn: KitchenMicrowave, as: oven}
- {spawn: PoppySeeds, in: oven}
- give: FoodDoughRope
- {order: RecipeBagel, on: oven}
- wait: 5s
- {expect: floor, holds: {FoodBagelPoppy: 1}}
---
name: An NPC smelts ore, and cooks with a reagent that is at hand
steps:
- {crew: hand}
- {spawn: OreProcessor, at: "3,0"}
- {spawn: SteelOre1, count: 4, at: "-3,0"}
- {spawn: Coal1, count: 2, at: "-3,1"}
- {goal: hand, build: Wall, at: "0,3", as: wall}
- {spawn: KitchenMicrowave, at: "3,3"}
- {spawn: Beaker, at: "-3,3", as: beaker}
- {fill: beaker, with: {Flour: 12, Milk: 10, Egg: 12}}
- {goal: hand, have: {FoodBakedPancake: 2}}
- wait: crew
- {expect: wall, is: WallSolid}
- {expect: hand, jobs: 0}
- {expect: beaker, reagents: {Flour: 2}}
