name: A bill keeps the stock up, as far as materials go
steps:
- {crew: ann, at: "0,0"}
- {spawn: Anvil, at: "3,0", as: anvil}
- {spawn: SteelSheet, count: 3, at: "-3,0"}
- {spawn: SteelRod, count: 4, at: "7,7", as: rods}
- {goal: anvil, bill: {SteelRod: 20}}
- wait: crew
- {expect: colony, stock: {Rod: 10, Steel: 0}}
- {expect: anvil, stalled: lacks}
- {spawn: SteelSheet, count: 30, at: "-3,0"}
- wait: crew
- {expect: colony, stock: {Rod: 20, Steel: 25}}
- reload:
- {delete: rods}
- wait: crew
- {expect: colony, stock: {Rod: 20, Steel: 23}}
---
name: A bill for so many ends, and one for ever uses all that there is
steps:
- {crew: ann, at: "0,0"}
- {spawn: Anvil, at: "3,0", as: anvil}
- {spawn: Hammer, at: "0,3"}
- {spawn: Wrench, at: "0,3"}
- {spawn: SteelSheet, count: 7, at: "-3,0"}
- {goal: anvil, make: {Wrench: 3}}
- wait: crew
- {expect: colony, stock: {Wrench: 4, Steel: 4}}
- {expect: anvil, jobs: 0}
- {goal: anvil, bill: {Cutter: forever}}
- wait: crew
- {expect: colony, stock: {Cutter: 4, Steel: 0}}
- {expect: anvil, jobs: 1}
---
name: Several crew do not make too many between them
steps:
- {crew: ann, at: "0,0"}
- {crew: bob, at: "0,1"}
- {crew: cy, at: "0,2"}
- {spawn: Anvil, at: "3,0", as: anvil}
- {spawn: Anvil, at: "3,3", as: other}
- {spawn: Hammer, at: "0,3", to: "1,3"}
- {spawn: SteelSheet, count: 30, at: "-3,0"}
- {goal: anvil, bill: {Wrench: 5}}
- {goal: other, bill: {Wrench: 5}}
- wait: crew
- {expect: colony, stock: {Wrench: 5, Steel: 25}}
---
name: A bill leaves alone what a planned building and another bill have claimed
steps:
- {crew: ann, at: "0,0", work: [craft]}
- {spawn: Anvil, at: "3,0", as: anvil}
- {spawn: SteelSheet, count: 10, at: "-3,0"}
- {goal: ann, build: Girder, at: "5,5", as: site}
- {withdraw: site}
- {crew: bob, at: "7,7", work: []}
- {goal: site, build: true}
- {goal: anvil, bill: {Steel: 3}}
- {goal: anvil, bill: {SteelRod: forever}}
- wait: crew
- {expect: colony, stock: {Steel: 5, Rod: 10}}
---
name: An automatic station stops at its limit, and leaves the last of its input
steps:
- {spawn: Sawmill, at: "2,2", as: mill}
- {spawn: PowerCable, at: "3,4"}
- {spawn: SolarPanel, at: "3,5"}
- {spawn: Plank, count: 3, at: "-5,0", as: planks}
- {limit: mill, until: {Plank: 9}, keep: {Log: 2}}
- {stock: {Log: 5}, in: mill, container: logs}
- wait: 30s
- {expect: colony, stock: {Plank: 9, Log: 3}}
- reload:
- {delete: planks}
- wait: 30s
- {expect: colony, stock: {Plank: 9, Log: 2}}
- {limit: mill, keep: {Log: 2}}
- wait: 30s
- {expect: colony, stock: {Plank: 9, Log: 2}}
- {limit: mill}
- wait: 30s
- {expect: colony, stock: {Plank: 15, Log: 0}}
---
name: A tree gives four logs to someone with an axe, and is gone
steps:
- {spawn: Tree, as: tree}
- {use: Wrench, on: tree, refused: true}
- {use: Axe, on: tree}
- {expect: tree, exists: false}
- {expect: builder, holds: {Axe: 1, Log: 4}}
---
name: Crew who lack a log fell one tree
steps:
- {crew: ann, at: "0,0"}
- {spawn: Tree, at: "4,4", as: near}
- {spawn: Tree, at: "-8,-8", as: far}
- {goal: ann, build: Shelf, at: "2,0", as: shelf}
- wait: crew
- {expect: shelf, stalled: lacks}
- {spawn: Axe, at: "0,3"}
- wait: crew
- {expect: shelf, is: Shelf}
- {expect: near, exists: false}
- {expect: far, exists: true}
- {expect: colony, stock: {Log: 2}}
---
name: Logs at hand are used before any tree
steps:
- {crew: ann, at: "0,0"}
- {give: Axe, to: ann}
- {spawn: Tree, at: "1,1", as: tree}
- {spawn: Log, count: 2, at: "-3,0"}
- {goal: ann, build: Shelf, at: "2,0", as: shelf}
- wait: crew
- {expect: tree, exists: true}
---
name: A vein runs out
steps:
- {crew: ann, at: "0,0"}
- {crew: bob, at: "0,1"}
- {spawn: Pickaxe, at: "0,3", to: "1,3"}
- {spawn: IronVein, at: "4,4", as: vein}
- {goal: ann, have: {IronOre: 6}}
- wait: crew
- {expect: vein, harvests: 8}
- reload:
- {goal: vein, harvest: true}
- wait: crew
- {expect: vein, exists: false}
- {expect: colony, stock: {IronOre: 40}}
---
name: A bush bears again, and a bill waits for that
steps:
- {crew: ann, at: "0,0"}
- {spawn: BerryBush, at: "3,0", as: bush}
- {spawn: Table, at: "-3,0", as: table}
- {goal: table, bill: {Berry: 6}}
- wait: 30s
- {expect: colony, stock: {Berry: 3}}
- {expect: bush, harvests: 0}
- reload:
- wait: 200s
- {expect: colony, stock: {Berry: 6}}
- {expect: bush, harvests: 1}
---
name: A marked structure is taken apart for the materials of another
steps:
- {crew: ann, at: "0,0"}
- {spawn: Crowbar, at: "0,3"}
- {spawn: Shelf, at: "-4,0", as: old}
- {goal: ann, build: Shelf, at: "4,0", as: new}
- wait: crew
- {expect: old, exists: true}
- {goal: old, dismantle: true}
- wait: crew
- {expect: new, is: Shelf}
---
name: The anvil for a crowbar is not put up against what the crowbar is for
steps:
- {crew: ann, at: "0,0"}
- {spawn: Shelf, at: "1,1", as: old}
- {give: SteelSheet, count: 9, to: ann}
- {give: Hammer, to: ann}
- {spawn: Shelf, at: "-1,-1", as: other}
- {goal: old, dismantle: true}
- {goal: other, dismantle: true}
- wait: 60s
- {expect: colony, stock: {Log: 4}}
