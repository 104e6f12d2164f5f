name: Items go to the best zone that takes them, and on from a worse one
steps:
- {crew: ann, at: "0,0"}
- {spawn: Coal, count: 10, at: "5,5"}
- {spawn: Wrench, at: "-5,5"}
- {zone: dump, from: "-6,-6", to: "-5,-5"}
- wait: crew
- {expect: dump, holds: {Coal: 10, Wrench: 1}}
- {zone: bunker, from: "5,-6", to: "6,-6", accepts: [Coal], priority: 1}
- wait: crew
- {expect: bunker, holds: {Coal: 10}}
- {expect: dump, holds: {Wrench: 1}}
- {expect: ann, holds: nothing}
- {unzone: bunker}
- wait: crew
- {expect: dump, holds: {Coal: 10, Wrench: 1}}
---
name: Nothing is carried between zones of one priority
steps:
- {crew: ann, at: "0,0"}
- {zone: a, from: "4,4"}
- {zone: b, from: "1,0"}
- {spawn: Coal, count: 10, at: "4,4"}
- wait: crew
- {expect: a, holds: {Coal: 10}}
- {expect: ann, at: "0,0"}
---
name: A stockpile makes nothing, and takes part of a heap when that is all that fits
steps:
- {crew: ann, at: "0,0"}
- {spawn: SteelSheet, count: 30, at: "5,5"}
- {spawn: SteelSheet, count: 30, at: "5,6"}
- {spawn: SteelSheet, count: 10, at: "-3,0"}
- {zone: rods, from: "3,0", accepts: [Rod]}
- {zone: small, from: "-3,0", accepts: [Steel], stacks: 1}
- wait: crew
- {expect: rods, holds: nothing}
- {expect: small, holds: {Steel: 30}}
- {expect: floor, holds: {Steel: 70}}
- {expect: ann, holds: nothing}
---
name: Filters go by tags too, and what a zone no longer takes leaves it
steps:
- {crew: ann, at: "0,0"}
- {spawn: IronOre, count: 3, at: "5,5"}
- {spawn: Quartz, count: 3, at: "5,4"}
- {zone: ores, from: "3,0", accepts: [Ore], priority: 2}
- {zone: dump, from: "-3,0"}
- wait: crew
- {expect: ores, holds: {IronOre: 3, Quartz: 3}}
- {zone: ores, accepts: [Ore], refuses: [Quartz], priority: 2}
- wait: crew
- {expect: dump, holds: {Quartz: 3}}
- {zone: wrong, from: "1,1", accepts: [Coall], refused: Coal}
---
name: Bins and shelves are stores
steps:
- {crew: ann, at: "0,0"}
- {spawn: Bin, at: "4,0", as: bin}
- {zone: bunker, from: "4,0", accepts: [Coal], priority: 9}
- {spawn: Shelf, at: "-4,0", as: shelf}
- {zone: dump, from: "0,-4"}
- {spawn: Coal, count: 10, at: "0,5"}
- {spawn: Wrench, at: "0,5", as: wrench}
- wait: crew
- {expect: bin, holds: {Coal: 10}}
- {expect: shelf, anchored: true}
- {expect: wrench, at: "-4,0"}
- {expect: dump, holds: nothing}
---
name: One trip fills the arms and serves several zones
steps:
- {floor: Plating, from: "0,0", to: "60,2"}
- {crew: ann, at: "0,0"}
- {spawn: Coal, count: 5, at: "0,1", to: "2,1"}
- {spawn: Wrench, at: "0,2", to: "3,2"}
- {zone: coal, from: "60,0", accepts: [Coal]}
- {zone: tools, from: "58,2", accepts: [Wrench]}
- wait: 25s
- {expect: coal, holds: {Coal: 15}}
- {expect: tools, holds: {Wrench: 4}}
---
name: What is walled off is hauled once there is a way, also up a ladder and after a save
steps:
- {crew: ann, at: "0,0"}
- {floor: Plating, from: "0,0,1", to: "3,3,1"}
- {zone: loft, from: "3,3,1"}
- {spawn: Coal, count: 4, at: "-5,-5"}
- wait: crew
- {expect: loft, holds: nothing}
- reload:
- {spawn: Ladder, at: "1,1"}
- wait: 2s
- reload:
- wait: crew
- {expect: loft, holds: {Coal: 4}}
---
name: Crew take only their kinds of work, the best first
steps:
- {crew: ann, at: "0,0", work: [haul]}
- {spawn: SteelSheet, count: 4, at: "2,2"}
- {spawn: Coal, count: 4, at: "7,7"}
- {zone: dump, from: "-7,-7"}
- {actor: foreman, at: "0,5"}
- {ghost: Wall, at: "1,4", as: wall}
- {goal: wall, build: true}
- wait: crew
- {expect: dump, holds: {Steel: 4, Coal: 4}}
- {expect: wall, is: ghost, stalled: allowed}
- {duties: ann, work: [build, haul]}
- {spawn: Wrench, at: "-5,-6", as: wrench}
- wait: 4s
- {expect: wrench, at: "-5,-6"}
- wait: crew
- {expect: wall, is: Wall}
- {expect: dump, holds: {Wrench: 1, Coal: 4}}
- {duties: ann, work: [hual], refused: haul}
---
name: A speed is for one kind of work
steps:
- {crew: quick, at: "-4,0", speeds: {harvest: 3}, range: 2}
- {crew: slow, at: "4,0", speeds: {build: 3}, range: 2}
- {give: Axe, to: quick}
- {give: Axe, to: slow}
- {spawn: Tree, at: "-4,1", as: first}
- {spawn: Tree, at: "4,1", as: second}
- {goal: first, harvest: true}
- {goal: second, harvest: true}
- wait: 2s
- {expect: first, exists: false}
- {expect: second, exists: true}
---
name: An urgent job stops a hauler, who loses nothing and goes on afterwards
steps:
- {crew: ann, at: "-7,0"}
- {spawn: Coal, count: 9, at: "-7,1"}
- {zone: dump, from: "7,0"}
- wait: 1s
- {expect: ann, holds: {Coal: 9}}
- {goal: ann, go: "-7,-3", priority: urgent}
- wait: 0.5s
- {expect: ann, doing: go}
- wait: crew
- {expect: dump, holds: {Coal: 9}}
---
name: Crew loosen a structure, carry it, and fix it where it is wanted
steps:
- {crew: ann, at: "0,0"}
- {spawn: Wrench, at: "0,3"}
- {spawn: Bin, at: "4,4", as: bin}
- {stock: {Coal: 5}, in: bin}
- {set: bin, anchored: false}
- {goal: bin, move: "-5,-5", facing: east}
- wait: 3s
- reload:
- wait: crew
- {expect: bin, at: "-5,-5", facing: east, jobs: 0}
- {expect: colony, stock: {Coal: 5}}
---
name: A player lifts what is loose, and sets it down where there is room
steps:
- {spawn: Crate, at: "1,0", as: crate}
- {spawn: Wall, at: "0,1", as: wall}
- {lift: wall, refused: true}
- {set: crate, anchored: false}
- {lift: crate}
- {expect: crate, in: builder}
- {setDown: "0,1", refused: true}
- {setDown: "5,5", refused: true}
- {setDown: "-1,0"}
- {expect: crate, at: "-1,0", in: none}
---
name: Haulers leave what the larger of two standing jobs keeps on the second of two tables
steps:
- {crew: ann, at: "0,0"}
- {spawn: Table, at: "3,0"}
- {spawn: Table, at: "3,0", as: table}
- {zone: dump, from: "-3,0"}
- {spawn: Coal, count: 10, at: "-3,0"}
- {goal: table, have: {Coal: 4}, standing: true}
- {goal: table, have: {Coal: 1}, standing: true}
- wait: crew
- {expect: dump, holds: {Coal: 6}}
