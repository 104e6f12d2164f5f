name: A blueprint is built over empty space, with its floors, by whoever is left
steps:
- {crew: ann, at: "0,0"}
- {crew: bob, at: "0,1"}
- {spawn: SteelSheet, count: 30, at: "5,5", to: "8,5"}
- {spawn: Log, count: 6, at: "5,4"}
- {spawn: Wrench, at: "0,3"}
- {spawn: Welder, at: "0,3"}
- {paste: Storeroom, at: "-2,9"}
- wait: 5s
- {delete: ann}
- reload:
- wait: crew
- {expect: colony, ghosts: 0, stock: {Log: 0}}
- {expect: floor, at: "0,10", laid: Walkway}
- {expect: floor, at: "2,12", laid: Plating}
---
name: A paste is refused whole or made in part, and is cancelled as one
steps:
- {spawn: Anvil, at: "2,3"}
- {paste: Storeroom, at: "2,2", refused: true}
- {expect: colony, ghosts: 0}
- {paste: Storeroom, at: "-7,-7", as: first}
- {expect: colony, ghosts: 16}
- {paste: Storeroom, at: "-7,-7", as: again}
- {expect: colony, ghosts: 16}
- {paste: Storeroom, at: "2,2", partly: true}
- {expect: colony, ghosts: 31}
- reload:
- {unplan: first}
- {expect: colony, ghosts: 15}
---
name: A copy keeps facings and settings, turned and mirrored
steps:
- {crew: ann, at: "0,-5"}
- {spawn: Bin, at: "0,-7"}
- {stock: {SteelSheet: 60, CableCoil: 30, SteelRod: 20, GlassSheet: 20}}
- {spawn: CargoValve, at: "-7,7", facing: east, as: valve}
- {refit: valve, open: false}
- {spawn: Sawmill, at: "-6,6", as: mill}
- {limit: mill, until: {Plank: 3}}
- {copy: works, from: "-7,6", to: "-4,7"}
- {paste: works, at: "4,0", mirrored: true, facing: north}
- wait: crew
- {expect: colony, ghosts: 0}
- {find: CargoValve}
- {expect: it, at: "4,-1", facing: east}
- {find: Sawmill, as: twin}
- {expect: twin, at: "7,0", facing: north}
- {spawn: PowerCable, at: "6,-2"}
- {spawn: SolarPanel, at: "6,-3"}
- {stock: {Log: 3}, in: twin, container: logs}
- wait: 20s
- {expect: colony, stock: {Plank: 3}}
---
name: A ship is a blueprint
steps:
- {paste: FittedWren, at: "30,30", jobs: false, partly: true, as: ship}
- {unplan: ship}
- {expect: colony, ghosts: 0}
