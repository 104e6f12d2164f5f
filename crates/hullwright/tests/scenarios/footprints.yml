name: A footprint turns about its own tile, and nothing is built within it
steps:
- {actor: builder, at: "-1,-1"}
- {spawn: Sawmill, at: "0,0", as: mill}
- {ghost: Wall, at: "2,1", refused: true}
- {ghost: Wall, at: "3,1"}
- {ghost: Sawmill, at: "-2,1", refused: true}
- {move: mill, to: "0,0", facing: east}
- {ghost: Wall, at: "2,1"}
- {ghost: Wall, at: "-1,2", refused: true}
- {ghost: Wall, at: "-2,2"}
---
name: Every tile of a footprint needs a floor
steps:
- {ghost: Sawmill, at: "7,0", refused: true}
- {ghost: Sawmill, at: "7,0", facing: north}
---
name: A large thing is reached at its nearest tile
steps:
- {actor: builder, at: "5,1"}
- {spawn: Sawmill, at: "2,0", as: mill}
- {use: Crowbar, on: mill}
- {expect: mill, exists: false}
- {expect: floor, holds: {Steel: 8}}
---
name: A footprint shuts a corridor
steps:
- {floor: none, from: "-8,2", to: "8,8"}
- {floor: none, from: "-8,-8", to: "8,-1"}
- {crew: ann, at: "-4,1"}
- {spawn: Sawmill, at: "0,0", as: mill}
- {goal: ann, go: "5,1"}
- wait: crew
- {expect: ann, at: "-4,1", jobs: 1}
- {delete: mill}
- wait: crew
- {expect: ann, at: "5,1", jobs: 0}
---
name: Crew step off all of a site before they build on it
steps:
- {crew: ann, at: "1,1"}
- {crew: bob, at: "2,0", work: []}
- {spawn: SteelSheet, count: 8, at: "1,0"}
- {goal: ann, build: Sawmill, at: "0,0", as: mill}
- wait: crew
- {expect: mill, is: Sawmill, at: "0,0"}
---
name: Ducts and cables join only at the ports
steps:
- {spawn: Sawmill, at: "0,0", as: mill}
- {spawn: Silo, at: "-3,0", facing: west, as: logs}
- {line: Duct, through: ["-2,0", "-1,0"]}
- {line: Duct, through: ["3,0", "4,0"]}
- {spawn: Silo, at: "5,0", facing: west, as: planks}
- {spawn: Duct, at: "1,-1", as: stray}
- {expect: stray, links: []}
- {stock: {Log: 2}, in: logs}
- {spawn: PowerCable, at: "0,2"}
- {spawn: SolarPanel, at: "0,3"}
- wait: 20s
- {expect: planks, holds: nothing}
- {spawn: PowerCable, at: "1,2"}
- wait: 20s
- {expect: planks, holds: {Plank: 6}}
---
name: Ports turn with their machine
steps:
- {actor: builder, at: "5,5"}
- {spawn: Sawmill, at: "0,0", facing: east, as: mill}
- {spawn: Duct, at: "0,-1", as: in}
- {spawn: Duct, at: "0,3", as: out}
- {spawn: Duct, at: "1,0", as: side}
- {expect: in, links: [north]}
- {expect: out, links: [south]}
- {expect: side, links: []}
- {spawn: PowerCable, at: "-2,1"}
- {spawn: SolarPanel, at: "-3,1"}
- wait: tick
- {expect: mill, powered: true}
---
name: A footprint over a border is whole after a save, and keeps its tiles while its own region is away
steps:
- {actor: builder, at: "3,3"}
- {spawn: Sawmill, at: "-2,-1", as: mill}
- {spawn: Duct, at: "1,-1", as: out}
- save:
- reload:
- {ghost: Wall, at: "0,0", refused: true}
- {expect: out, links: [west]}
- {unload: "-2,-1"}
- {ghost: Wall, at: "0,0", refused: true}
- save:
- reload:
- {ghost: Wall, at: "0,0", refused: true}
- {load: "-2,-1"}
- {expect: out, links: [west]}
- {delete: mill}
- {ghost: Wall, at: "0,0"}
---
name: A new deck is begun from the top of a ladder
steps:
- {crew: ann, at: "-3,0"}
- {spawn: SteelSheet, count: 9, at: "-4,0"}
- {goal: ann, floor: Plating, from: "1,-1,1", to: "3,1,1"}
- wait: crew
- {expect: floor, at: "2,0,1", laid: none}
- {spawn: Ladder, at: "2,0"}
- wait: crew
- {expect: colony, ghosts: 0, stock: {Steel: 0}}
- {expect: floor, at: "3,1,1", laid: Plating}
