name: A wall is built from a girder
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- ghost: Wall
- {use: SheetSteel1, count: 2}
- {expect: it, is: Girder, node: girder}
- {expect: user, holds: nothing}
- {use: SheetSteel1, count: 2}
- {expect: it, is: WallSolid, node: wall}
- {expect: user, holds: nothing}
- {expect: floor, holds: nothing}
---
name: A wall comes apart into its steel
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- spawn: WallSolid
- deconstruct: it
- {expect: it, hint: Welder}
- use: WelderExperimental
- {expect: it, is: Girder, node: girder}
- {expect: floor, holds: {Steel: 2}}
- use: Wrench
- {expect: it, anchored: false}
- use: Screwdriver
- {expect: it, exists: false}
- {expect: floor, holds: {Steel: 4}}
---
name: A window takes two of five sheets
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- ghost: Window
- {use: SheetGlass1, count: 5}
- {expect: it, is: Window}
- {expect: user, holds: {Glass: 3}}
- {expect: floor, holds: nothing}
---
name: A window comes apart in two steps
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- spawn: Window
- deconstruct: it
- use: Screwdriver
- {expect: it, step: 1}
- use: Wrench
- {expect: it, exists: false}
- {expect: floor, holds: {Glass: 2}}
---
name: A reinforced window takes two of five sheets
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- ghost: ReinforcedWindow
- {use: SheetRGlass1, count: 5}
- {expect: it, is: ReinforcedWindow}
- {expect: user, holds: {ReinforcedGlass: 3}}
- {expect: floor, holds: nothing}
---
name: A reinforced window comes apart in six steps
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- spawn: ReinforcedWindow
- deconstruct: it
- use: WelderExperimental
- {expect: it, step: 1}
- use: Screwdriver
- {expect: it, step: 2}
- use: Crowbar
- {expect: it, step: 3}
- use: WelderExperimental
- {expect: it, step: 4}
- use: Screwdriver
- {expect: it, step: 5}
- use: Wrench
- {expect: it, exists: false}
- {expect: floor, holds: {ReinforcedGlass: 2}}
---
name: A welder repairs a damaged window before it cuts it
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- spawn: ReinforcedWindow
- {expect: it, damage: 0}
- {damage: it, types: {Blunt: 10}, ignoreResistances: true}
- {expect: it, damage: 10}
- use: WelderExperimental
- {expect: it, damage: 0, step: none}
- use: WelderExperimental
- {expect: it, step: 1}
- use: Screwdriver
- {expect: it, step: 2}
- use: Crowbar
- {expect: it, step: 3}
- use: WelderExperimental
- {expect: it, step: 4}
- use: Screwdriver
- {expect: it, step: 5}
- use: Wrench
- {expect: it, exists: false}
- {expect: floor, holds: {ReinforcedGlass: 2}}
---
name: A window goes on a grille
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- {ghost: Grille, as: grille}
- {use: PartRodMetal1, count: 10}
- {expect: it, is: Grille}
- ghost: Window
- {use: SheetGlass1, count: 10}
- {expect: it, is: Window}
- use: Screwdriver
- use: Wrench
- {expect: it, exists: false}
- {use: Wirecutter, on: grille}
- {expect: grille, exists: false}
- {expect: floor, holds: {Glass: 2, MetalRod: 2}}
---
name: A grille blocks a grille
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- spawn: Grille
- {ghost: Grille, refused: cannot be built there}
---
name: A window blocks a grille
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- spawn: Window
- {ghost: Grille, refused: cannot be built there}
---
name: A window blocks a window
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- spawn: Window
- {ghost: Window, refused: cannot be built there}
---
name: A table holds things, but a wrench takes it apart
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- spawn: Table
- use: Beaker
- {expect: user, holds: nothing}
- deconstruct: it
- use: Wrench
- {expect: it, is: TableFrame}
- {expect: user, holds: {Wrench: 1}}
- use: Wrench
- {expect: it, exists: false}
- {expect: floor, holds: {Steel: 1, MetalRod: 2, Beaker: 1}}
---
name: A wall that is hit hard enough becomes a girder
steps:
- {floor: Plating, from: "0,0", to: "1,0"}
- {actor: user, hands: 1}
- spawn: WallSolid
- {damage: it, types: {Structural: 250}, ignoreResistances: true}
- {expect: it, is: Girder, node: girder, anchored: true, damage: 0}
