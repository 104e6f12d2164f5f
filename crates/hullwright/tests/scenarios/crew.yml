name: An NPC runs the tree for poisoned meat to its end, through a save
steps:
- {crew: cook}
- {spawn: meat, at: "5,0"}
- {spawn: poisonberry, at: "-5,3"}
- {spawn: masher, at: "0,-6"}
- {goal: cook, follow: poisoned_meat}
- wait: 8.2s
- {expect: cook, holds: {meat: 1, masher: 1, poison: 1}, doing: "combine meat, poison"}
- {spawn: poisonberry, at: "0,-5"}
- reload:
- wait: crew
- {expect: cook, holds: {poisoned_meat: 1, masher: 1}, jobs: 0}
- {expect: floor, holds: {poisonberry: 1}}
---
name: A tree looks no further than it is told, and says what it lacked
steps:
- {crew: cook}
- {spawn: meat, at: "6,0"}
- goal: cook
  follow: {type: SUB, btf: _interact_object, args: {action: get, object: meat, dist: 3}}
- wait: crew
- {expect: cook, holds: nothing, doing: lacks 1 meat}
- {spawn: meat, at: "3,0"}
- wait: 10s
- {expect: cook, holds: {meat: 1}, jobs: 0}
- {goal: cook, follow: {type: SUB, btf: dance}}
- wait: crew
- {expect: cook, doing: "`dance`, which crew do not know"}
---
name: Trees with amounts, stations and fuel run too, and a tree can ask for a plan
steps:
- {crew: smith}
- {spawn: Furnace, at: "3,3"}
- {spawn: IronOre, count: 6, at: "-3,0"}
- {spawn: Coal, at: "0,-3"}
- {goal: smith, follow: ArmourPlate}
- wait: crew
- {expect: smith, holds: {Armour: 1}, jobs: 0}
- {goal: smith, follow: {type: SUB, btf: _plan, args: {object: SteelRod, count: 3}}}
- wait: crew
- {expect: smith, holds: {Armour: 1, Rod: 4}, jobs: 0}
---
name: The berry is stolen on the way, and later poison turns up
steps:
- {actor: thief, at: "7,1"}
- {crew: cook}
- {spawn: masher, at: "1,0"}
- {spawn: poisonberry, at: "7,0", as: berry}
- {goal: cook, have: poison}
- wait: 0.5s
- {expect: cook, doing: "get 1 poisonberry, walking to 7,0"}
- take: berry
- wait: crew
- {expect: cook, doing: "cannot have 1 poison, as it lacks 1 poisonberry", stalled: poisonberry}
- {spawn: poison, at: "-4,0"}
- wait: crew
- {expect: cook, holds: {poison: 1}, jobs: 0}
---
name: What has visibly gone off is left alone
steps:
- {crew: cook}
- {spawn: meat, at: "1,0"}
- {set: it, attached: {rotten: true}}
- {goal: cook, have: meat}
- wait: crew
- {expect: cook, holds: nothing}
- {spawn: meat, at: "6,0"}
- {set: it, attached: {poisoned: true}}
- wait: crew
- {expect: it, in: cook}
---
name: More than can be carried is done in batches, and a craft that needs too much at once is refused
prototypes:
- {type: craftRecipe, id: Stew, takes: {Potato: 16}, gives: [Meal]}
steps:
- {crew: porter, carry: 10}
- {spawn: Potato, count: 16, at: "-6,0"}
- {goal: porter, have: Meal}
- wait: crew
- {expect: porter, holds: nothing, doing: more at once than can be carried}
- withdraw: porter
- {spawn: Table, at: "6,0", as: table}
- {goal: table, have: {Potato: 16}}
- wait: 2.5s
- {expect: porter, holds: {Potato: 10}}
- wait: crew
- {expect: porter, holds: nothing}
- {expect: table, jobs: 0}
- {find: Potato}
- {expect: it, at: "6,0"}
---
name: With room for three things, a machine still gets built from raw ore, stations and all
steps:
- {crew: smith, carry: 3}
- {spawn: IronOre, count: 14, at: "-4,0"}
- {spawn: CopperOre, count: 2, at: "-4,2"}
- {spawn: Quartz, count: 10, at: "-4,4"}
- {spawn: Coal, count: 3, at: "-4,-2"}
- {goal: smith, build: ShieldGenerator, at: "5,5", as: shield}
- wait: crew
- {expect: shield, is: ShieldGenerator, at: "5,5", jobs: 0}
---
name: More heat than a furnace holds is stoked as it is needed
steps:
- {crew: smith}
- {spawn: Furnace, at: "3,0", as: furnace}
- {spawn: CopperOre, count: 30, at: "-2,0"}
- {spawn: Coal, count: 9, at: "-2,1"}
- {goal: smith, have: {Copper: 30}}
- wait: crew
- {expect: smith, holds: {Copper: 30}}
- {expect: floor, holds: {Coal: 1}}
---
name: A worn hammer is used up, and another is made
prototypes:
- {type: entity, id: Mallet, parent: BaseItem, components: [{type: Wear, uses: 2}]}
- {type: craftRecipe, id: Mallet, takes: [Bone], gives: [Mallet]}
- {type: craftRecipe, id: Mash, tools: [Mallet], takes: [Potato], gives: [Meal]}
steps:
- {crew: cook}
- {spawn: Potato, count: 5}
- {spawn: Bone, count: 4}
- {goal: cook, have: {Meal: 1}}
- wait: crew
- {goal: cook, have: {Meal: 5}}
- wait: crew
- {expect: cook, holds: {Meal: 5, Mallet: 1}}
- {expect: floor, holds: {Bone: 1}}
---
name: Crew go through doors and shut them, but not through bolted ones
steps:
- {spawn: Wall, at: "3,-8", to: "3,-1"}
- {spawn: Wall, at: "3,1", to: "3,8"}
- {spawn: Airlock, at: "3,0", as: door}
- {set: door, bolted: true}
- {spawn: Wrench, at: "7,4"}
- {crew: hand, at: "0,4"}
- {goal: hand, have: Wrench}
- {goal: hand, go: "6,-3"}
- wait: crew
- {expect: hand, at: "0,4", stalled: "Wrench, which is out of reach; there is no way there"}
- {set: door, bolted: false}
- wait: crew
- {expect: hand, at: "6,-3", holds: {Wrench: 1}}
- {expect: door, open: false}
---
name: Scarce stock goes to the more urgent job, and the other says what it lacks
steps:
- {actor: captain}
- {ghost: Wall, at: "1,1", as: near}
- {ghost: Wall, at: "7,7", as: urgent}
- {goal: near, build: true}
- {goal: urgent, build: true, priority: 1}
- {expect: near, stalled: no crew}
- {spawn: SteelSheet, count: 7, at: "2,0"}
- {crew: hand}
- wait: crew
- {expect: urgent, is: Wall}
- {expect: near, is: ghost, stalled: lacks 1 SteelSheet}
- {give: SteelSheet, to: hand}
- wait: crew
- {expect: near, is: Wall}
---
name: Two crew never go for one item, and hand a tool on rather than make another
steps:
- {crew: one, at: "0,1"}
- {crew: two, at: "0,-1"}
- {spawn: Wrench, at: "-6,0"}
- {spawn: Anvil, at: "0,5"}
- {spawn: Hammer, at: "1,5"}
- {spawn: SteelSheet, count: 9, at: "2,0"}
- {spawn: Girder, at: "5,1", as: a}
- {spawn: Girder, at: "5,-1", as: b}
- {spawn: Screwdriver, at: "4,0"}
- {spawn: Screwdriver, at: "4,0"}
- {goal: a, dismantle: true}
- {goal: b, dismantle: true}
- wait: 0.5s
- {expect: two, doing: waits for Wrench}
- wait: crew
- {expect: a, exists: false}
- {expect: b, exists: false}
- {expect: floor, holds: {Steel: 13, Hammer: 1, Screwdriver: 1}}
---
name: Stock is taken out of crates and bins, and delivered into machines
steps:
- {crew: hand}
- {spawn: Crate, at: "-4,0", as: crate}
- {stock: {Coal: 5}, in: crate}
- {spawn: Bin, at: "-4,3", as: bin}
- {stock: {IronOre: 70}, in: bin}
- {spawn: Silo, at: "4,0", as: silo}
- {spawn: Bin, at: "4,3", as: bunker}
- {goal: silo, have: {IronOre: 68}}
- {goal: bunker, have: {Coal: 3}}
- wait: crew
- {expect: silo, holds: {IronOre: 68}}
- {expect: bunker, holds: {Coal: 3}}
- {goal: bin, have: {Coal: 3}}
- wait: crew
- {expect: bin, holds: {IronOre: 2}, stalled: lacks 1 Coal}
---
name: A standing job is done again whenever its goal no longer holds
steps:
- {actor: diner, at: "1,1"}
- {crew: cook}
- {spawn: Potato, at: "-6,0"}
- {spawn: Potato, at: "-4,0"}
- {spawn: Table, at: "2,1", as: table}
- {goal: table, have: Potato, standing: true}
- wait: crew
- find: Potato
- {expect: it, at: "2,1"}
- take: it
- wait: crew
- {expect: floor, holds: {Potato: 1}}
- {expect: cook, doing: no job}
- {goal: cook, have: Potato}
- wait: crew
- {expect: table, jobs: 1, stalled: lacks 1 Potato}
---
name: Crew repair, refill a dry welder, and rebuild what has been knocked back
steps:
- {crew: hand}
- {spawn: Welder, at: "-2,0", as: welder}
- {fill: welder, with: {WeldingFuel: -98}}
- {spawn: Screwdriver, at: "-2,0"}
- {spawn: ShieldGenerator, at: "4,0", as: shield}
- {goal: shield, repair: true, standing: true}
- {goal: shield, build: true, standing: true}
- {damage: shield, types: {Blunt: 40}}
- wait: crew
- {expect: shield, damage: 40, stalled: unit of WeldingFuel}
- {spawn: FuelCan, at: "0,4"}
- wait: crew
- {expect: shield, damage: 0}
- {expect: welder, lit: false}
- {damage: shield, types: {Blunt: 100}}
- {expect: shield, is: MachineFrame}
- wait: crew
- {expect: shield, is: ShieldGenerator, jobs: 2}
---
name: A half-built thing is taken up where it stands, with the board that is at hand
steps:
- {actor: captain}
- {ghost: Computer, as: computer}
- {use: SteelSheet, count: 3}
- use: Wrench
- {crew: hand, at: "5,5"}
- {goal: computer, build: true}
- wait: crew
- {expect: computer, stalled: lacks 1 item with ComputerBoard}
- {spawn: SensorBoard, at: "5,0"}
- {spawn: CableCoil, at: "5,1"}
- {spawn: CableCoil, at: "5,2"}
- {spawn: GlassSheet, at: "5,3"}
- {spawn: Screwdriver, at: "5,4"}
- wait: crew
- {expect: computer, is: SensorComputer}
---
name: A solid block is built from the inside out
steps:
- {crew: one, at: "-6,0"}
- {crew: two, at: "-6,1"}
- {crew: three, at: "0,0"}
- {spawn: SteelSheet, count: 9, at: "-7,-1", to: "-7,2"}
- {goal: one, build: Wall, at: "-1,-1"}
- {goal: one, build: Wall, at: "-1,0"}
- {goal: one, build: Wall, at: "-1,1"}
- {goal: one, build: Wall, at: "0,-1"}
- {goal: one, build: Wall, at: "0,1"}
- {goal: one, build: Wall, at: "1,-1"}
- {goal: one, build: Wall, at: "1,0"}
- {goal: one, build: Wall, at: "1,1"}
- {goal: one, build: Wall, at: "0,0", as: middle}
- wait: crew
- {expect: middle, is: Wall}
- {expect: floor, holds: nothing}
---
name: A job outlives the crew member who had it, and the unloading of its region
steps:
- {floor: Plating, from: "0,0", to: "24,3"}
- {actor: captain}
- {crew: first, at: "2,0"}
- {spawn: SteelSheet, count: 4, at: "12,0"}
- {ghost: Wall, at: "18,1", as: wall}
- {goal: wall, build: true}
- wait: 1s
- {crew: second, at: "3,0"}
- delete: first
- wait: 3s
- unload: 18,1
- wait: crew
- {expect: second, holds: {Steel: 4}, doing: no job}
- load: 18,1
- wait: crew
- {expect: wall, is: Wall}
---
name: Goals that make no sense are refused
steps:
- {actor: captain}
- {spawn: Wall, as: wall}
- {goal: captain, have: Wrench, refused: is none}
- {goal: wall, have: Wall, refused: cannot be picked up}
- {goal: wall, have: Wrnch, refused: did you mean `Wrench`}
- {goal: wall, build: true, refused: not on its way}
- {goal: captain, build: Lamp, at: "0,3", refused: no recipe}
- {ghost: Machine, at: "0,3"}
- {goal: it, build: HelmComputer, refused: no way for it to become}
