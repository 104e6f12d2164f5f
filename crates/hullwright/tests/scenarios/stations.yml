name: A craft by hand takes its time, keeps its tool, and loses nothing if it is cut short
steps:
- {spawn: poisonberry, count: 2, at: "0,0"}
- {craft: poison, refused: there is not a masher}
- give: masher
- {craft: poison, wait: false}
- {craft: poison, refused: already}
- wait: 1s
- walk: 1,0
- wait: 2s
- {expect: floor, holds: {poisonberry: 2}}
- craft: poison
- {expect: builder, holds: {masher: 1, poison: 1}}
- {expect: floor, holds: {poisonberry: 1}}
- {craft: Roast, refused: made at a `Oven`}
---
name: A click stokes a fire, until it is full, and then fills the fuel slot
steps:
- {spawn: Oven, as: oven}
- {expect: oven, appearance: {enum.StationVisuals.Stoked: false}}
- {give: Coal, count: 5}
- use: held
- {expect: oven, stores: {Heat: 4}, appearance: {enum.StationVisuals.Stoked: true}, hint: "Heat: 4"}
- order: BurnCoal
- use: held
- {order: BurnCoal, refused: no room for more `Heat`}
- use: held
- {expect: oven, stores: {Heat: 12}, contains: {fuel: {Coal: 2}}}
---
name: An order loads a station, which works alone, shows it, and passes data on to the result only
steps:
- {spawn: Oven, as: oven}
- {give: meat, as: meat}
- {set: meat, attached: {salted: 3}}
- {spawn: Potato, at: "0,0"}
- {order: Roast, on: oven, refused: "needs 2 of `Heat`, and there is 0"}
- {order: Rost, on: oven, refused: did you mean `Roast`}
- {spawn: Coal, at: "0,0"}
- {order: BurnCoal, on: oven}
- {order: Roast, on: oven}
- expect: oven
  contains: {food: {meat: 1, Potato: 1}}
  appearance: {enum.StationVisuals.Working: true, enum.StationVisuals.Making: Meal}
- wait: 2s
- reload:
- wait: 2s
- {expect: oven, holds: {Meal: 1, Bone: 1}, stores: {Heat: 2}, appearance: {enum.StationVisuals.Working: false}}
- {take: output, from: oven}
- {take: output, from: oven}
- find: Meal
- {expect: it, attached: {salted: 3}}
- find: Bone
- {expect: it, attached: {salted: null}}
---
name: Taking an ingredient out spoils the order and gives the heat back
steps:
- {spawn: Oven, as: oven}
- {stock: {Coal: 1}, in: oven, container: fuel}
- {stock: {meat: 1, Potato: 1}, in: oven, container: food}
- wait: 2s
- {expect: oven, stores: {Heat: 2}}
- {take: food, from: oven}
- wait: 4s
- {expect: oven, holds: {Potato: 1}, stores: {Heat: 4}}
---
name: A loose station stops, and starts the order afresh when it is fixed down
steps:
- {spawn: Furnace, as: furnace}
- {stock: {Coal: 1}, in: furnace, container: fuel}
- {stock: {CopperOre: 1}, in: furnace, container: ore}
- wait: 1s
- {set: furnace, anchored: false}
- wait: 5s
- {expect: furnace, holds: {CopperOre: 1}}
- {order: SmeltCopper, refused: must be anchored}
- {set: furnace, anchored: true}
- wait: 1.5s
- {expect: furnace, holds: {Copper: 1}}
---
name: Ducts feed a furnace, which stokes itself only as needed and stops when it is full
steps:
- {spawn: Furnace, at: "0,2", as: furnace}
- {spawn: Silo, at: "-2,2", facing: west, as: ore}
- {spawn: Silo, at: "0,4", facing: north, as: coal}
- {spawn: Duct, at: "-1,2"}
- {spawn: Duct, at: "0,3"}
- {stock: {IronOre: 100}, in: ore}
- {stock: {Coal: 20}, in: coal}
- wait: 100s
- {expect: furnace, holds: {Steel: 90, IronOre: 10, Coal: 8}, stores: {Heat: 3}}
- {spawn: Silo, at: "2,2", facing: west, as: steel}
- {spawn: Duct, at: "1,2"}
- wait: 120s
- {expect: steel, holds: {Steel: 100}}
---
name: An anvil takes a smith's time and a hammer, which wears out
prototypes:
- {type: entity, id: Mallet, parent: Hammer, components: [{type: Wear, uses: 2}]}
- {type: craftRecipe, id: Beat, station: Anvil, tools: [Mallet], takes: [Steel], gives: {Rod: 3}, time: 1}
steps:
- {spawn: Anvil, as: anvil}
- {stock: {SteelSheet: 3}, in: anvil}
- {order: Beat, refused: Mallet}
- give: Mallet
- {order: Beat, wait: false}
- {expect: anvil, appearance: {enum.StationVisuals.Working: true}}
- wait: done
- {expect: builder, holds: {Mallet: 1, Rod: 3}}
- order: Beat
- {expect: builder, holds: {Rod: 6}}
- {expect: anvil, holds: {Steel: 1}, appearance: {enum.StationVisuals.Working: false}}
---
name: Tagged ingredients mix, and reagents come from any vessels at hand
prototypes:
- type: craftRecipe
  id: Firelighter
  tagged: {Ore: 3}
  reagents: {WeldingFuel: 550}
  tools: [Cutting]
  gives: [Coal]
steps:
- {spawn: IronOre, count: 2}
- {spawn: CopperOre, count: 2}
- spawn: Cutter
- {spawn: FuelCan, as: can}
- {craft: Firelighter, refused: 550 unit of WeldingFuel}
- {spawn: Welder, as: welder}
- craft: Firelighter
- {expect: can, reagents: {WeldingFuel: 0}}
- {expect: welder, reagents: {WeldingFuel: 50}}
- {expect: floor, holds: {CopperOre: 1, Cutter: 1, FuelCan: 1, Welder: 1}}
---
name: Examining shows attached data unless it is hidden
steps:
- spawn: meat
- use: poison
- {expect: it, attached: {poisoned: true}, hint: ""}
- {expect: builder, holds: nothing}
- {set: it, attached: {rotten: true}}
- {expect: it, hint: gone off}
