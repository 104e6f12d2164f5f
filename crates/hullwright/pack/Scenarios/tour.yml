name: The tour
steps:
- floor: Deck
  from: -2,-2
  to: 3,2
- actor: engineer
  prototype: Engineer

- say: A wall starts as a ghost, which is only a plan. Steel makes it a girder, and more steel a wall.
- ghost: Wall
  as: wall
  at: 0,1
- use: SteelSheet
  count: 2
- expect: wall
  is: Girder
  hint: 2 × steel
- use: SteelSheet
  count: 2
- expect: wall
  is: Wall

- say: A computer takes more stages. Its frame will not take a board until it is fixed to the floor.
- ghost: Computer
  as: computer
  at: 1,0
- use: SteelSheet
  count: 3
- use: HelmBoard
  refused: it must be anchored
- use: Wrench
- use: HelmBoard
- use: CableCoil
  count: 2
- use: GlassSheet
- say: The board decides which computer it becomes.
- use: Screwdriver
- expect: computer
  is: HelmComputer
  holds: {HelmBoard: 1}

- say: Taking things apart follows other edges of the same graphs.
- use: Screwdriver
- use: Crowbar
- use: Cutter
- use: Crowbar
- use: Wrench
- use: Screwdriver
- expect: computer
  exists: false
- use: Welder
  on: wall
- use: Wrench
  on: wall
- use: Screwdriver
  on: wall

- say: "Nothing was lost: 7 steel, 2 cable, 1 glass and the very same board lie on the deck."
- expect: floor
  holds: {Steel: 7, Cable: 2, Glass: 1, HelmBoard: 1}
