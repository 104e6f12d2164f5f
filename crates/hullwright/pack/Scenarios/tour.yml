name: The tour
steps:
- {floor: Deck, from: "-5,-2", to: "5,2"}
- {spawn: Wall, at: "-5,2", to: "-3,2"}
- {spawn: Window, at: "-2,2", to: "-1,2"}
- {spawn: Wall, at: "0,2"}
- {spawn: Wall, at: "2,2"}
- {spawn: ArmouredWall, at: "3,2", to: "5,2"}
- {spawn: ArmouredWall, at: "5,-2", to: "5,1"}
- {spawn: Wall, at: "-5,1"}
- {spawn: Airlock, at: "-5,0", as: door}
- {spawn: Wall, at: "-5,-2", to: "-5,-1"}
- {spawn: StockedCabinet, at: "-3,2"}
- {spawn: SensorComputer, at: "-2,1"}
- {spawn: ShieldGenerator, at: "4,-2"}
- {spawn: Lamp, at: "4,1"}
- {spawn: Crate, at: "-3,-2"}
- {actor: engineer, prototype: Engineer, at: "0,0"}
- {ghost: Wall, at: "1,2", as: wall}
- {ghost: Computer, at: "2,0", as: computer}

- say: A ghost is only a plan. Steel makes this one a girder, and more steel a wall.
- walk: 1,1
- {use: SteelSheet, count: 2, on: wall}
- {expect: wall, is: Girder, hint: 2 × steel}
- {use: SteelSheet, count: 2, on: wall}
- {expect: wall, is: Wall}

- say: A computer has more stages. Its frame takes no board until it is fixed to the floor.
- walk: 1,0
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

- say: Taking things apart follows other edges of the same graphs.
- use: Screwdriver
- use: Crowbar
- use: Cutter
- use: Crowbar
- use: Wrench
- use: Screwdriver
- {expect: computer, exists: false}
- walk: 1,1
- {use: Welder, on: wall}
- {use: Wrench, on: wall}
- {use: Screwdriver, on: wall}

- say: "Nothing was lost: 7 steel, 2 cable, 1 glass and the very same board lie on the deck."
- expect: floor
  holds: {Steel: 7, Cable: 2, Glass: 1, HelmBoard: 1}
- walk: 0,0
- walk: -4,0
- {use: nothing, on: door}
- wait: 1s
