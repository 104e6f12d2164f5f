name: Construction, crew and cargo, through a reload
seed: 7
prototypes:
- {type: entity, id: Hopper, parent: Bin}
steps:
- {spawn: Hopper, at: "-2,1", as: from}
- {spawn: Bin, at: "2,1", as: to}
- {stock: {IronOre: 10}, in: from}
- {ghost: CargoExtractor, at: "-1,1", facing: east}
- build: it
- {ghost: CargoInserter, at: "1,1", facing: west}
- build: it
- {ghost: Duct, at: "0,1"}
- build: it
- {crew: cook, at: "0,-1"}
- {spawn: masher, at: "2,-2"}
- {spawn: poisonberry, at: "-2,-2"}
- {goal: cook, have: poison}
- wait: 1s
- reload:
- wait: crew
- wait: 10s
- {expect: cook, holds: {masher: 1, poison: 1}}
- {expect: to, holds: {IronOre: 10}}
