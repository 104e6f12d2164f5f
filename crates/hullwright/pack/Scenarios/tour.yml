name: The tour
steps:
- ship: Wren
- {actor: engineer, prototype: Engineer, at: "3,0"}

- say: A bare hull and 200 credits. The shop has a furnace for the forge, and a deckhand.
- shop: open
- buy: Furnace
- {click: "-6,2", as: furnace}
- buy: Deckhand
- {click: "-4,1", as: deckhand}
- shop: close
- {expect: shipyard, credits: 130, rooms: {forge: Furnace}, crew: 1}
- wait: 1s

- say: The deckhand gets a ghost and a heap of ore, and works out the rest.
- {spawn: IronOre, count: 8, at: "-5,3"}
- {spawn: CopperOre, count: 2, at: "-4,3"}
- {spawn: Quartz, count: 4, at: "-7,3"}
- {spawn: Coal, count: 3, at: "-6,3"}
- {ghost: Machine, at: "4,-2", as: shield}
- {goal: shield, build: ShieldGenerator}
- wait: 12s
- say: "Steel and glass from the furnace, tools from the anvil, cable and a board from the loom."
- wait: crew
- {expect: shield, is: ShieldGenerator}
- {expect: deckhand, doing: no job}

- say: A player builds by the same rules. A computer's frame takes no board until it is fixed down.
- walk: 3,1
- {ghost: Computer, at: "4,2", as: computer}
- walk: 3,2
- {use: SteelSheet, count: 3}
- {use: HelmBoard, refused: it must be anchored}
- use: Wrench
- use: HelmBoard
- {use: CableCoil, count: 2}
- use: GlassSheet
- use: Screwdriver
- {expect: computer, is: HelmComputer, holds: {HelmBoard: 1}}
- say: The board decides which computer it becomes.
- wait: 1.5s

- say: Taking it apart follows other edges of the same graph.
- use: Screwdriver
- use: Crowbar
- use: Cutter
- use: Crowbar
- use: Wrench
- use: Screwdriver
- {expect: computer, exists: false}
- say: "Nothing was lost: 3 steel, 2 cable, 1 glass and the very same board lie on the deck."
- expect: floor
  holds: {Steel: 3, Cable: 2, Glass: 1, HelmBoard: 1, Coal: 1}

- {spawn: Bin, at: "1,-2", as: mixed}
- {spawn: CargoExtractor, at: "0,-2", facing: west, as: extractor}
- {spawn: CargoMeter, at: "-1,-2", facing: east, as: meter}
- {spawn: Duct, at: "-2,-2"}
- {line: Duct, through: ["-4,-2", "-6,-2"]}
- {spawn: CargoFilter, at: "-7,-2", facing: east, as: filter}
- {line: Duct, through: ["-7,-1", "-7,2"]}
- {spawn: Duct, at: "-7,-3"}
- {spawn: CargoInserter, at: "-6,-3", facing: west}
- {spawn: Bin, at: "-5,-3", as: copper}
- {refit: filter, samples: [CopperOre]}
- {stock: {IronOre: 4, CopperOre: 3}, in: mixed}
- {stock: {Coal: 1}, in: furnace, container: fuel}
- say: This ore gets as far as the meter, which says why it stops there.
- walk: 3,0
- walk: -4,0
- walk: -4,-1
- {expect: meter, status: {back: "dead end at -2,-2"}}
- say: One more duct completes the line. The filter sends copper to a bin, and iron to the furnace.
- {ghost: Duct, at: "-3,-2"}
- use: SteelSheet
- wait: 5s

- say: The game is saved with ore on its way, and resumes just where it was.
- save:
- reload:
- wait: 9s
- {expect: shipyard, credits: 130, state: Idle}
- {expect: furnace, contains: {output: {Steel: 4, Glass: 1}}}
- {expect: copper, holds: {CopperOre: 3}}
- {expect: extractor, status: {back: source empty}}
- say: With nothing left to do, the line and the deckhand sleep, and cost nothing.
