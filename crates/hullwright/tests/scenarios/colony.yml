# Crew on real floor plans: reach, the order of building, shared trips, and jobs that could fight.

name: Crew go any distance for stock, unless they are given a range
steps:
- {floor: Plating, from: "0,0", to: "300,0"}
- {spawn: Wrench, at: "300,0"}
- {crew: homebody, range: 40}
- {goal: homebody, have: Wrench}
- wait: crew
- {expect: homebody, stalled: "Wrench, which is out of reach"}
- {crew: rover}
- {goal: rover, have: Wrench}
- wait: crew
- {expect: rover, holds: {Wrench: 1}}
---
name: A job beyond everybody's range is done once its stock and a crew member are near
steps:
- {floor: Plating, from: "0,0", to: "60,1"}
- {crew: hand, range: 20}
- {goal: hand, build: Wall, at: "50,1", as: wall}
- {spawn: SteelSheet, count: 4, at: "0,1"}
- wait: crew
- {expect: wall, stalled: no crew}
- {goal: hand, go: "45,0"}
- wait: crew
- {expect: wall, stalled: out of reach}
- {spawn: SteelSheet, count: 4, at: "40,1"}
- wait: crew
- {expect: wall, is: Wall}
---
name: Crew fetch from the pile that is the shorter walk, not the one behind a long wall
steps:
- {floor: Plating, from: "-20,-60", to: "20,60"}
- {spawn: Wall, at: "2,-59", to: "2,60"}
- {spawn: Wrench, at: "4,0", as: behind}
- {spawn: Wrench, at: "-18,0", as: open}
- {crew: hand}
- {goal: hand, have: Wrench}
- wait: crew
- {expect: open, in: hand}
---
name: Crew climb a ladder to build on the deck above, and come down again
steps:
- {floor: Plating, from: "0,0,1", to: "6,6,1"}
- {crew: hand}
- {spawn: SteelSheet, count: 6, at: "-3,0"}
- {goal: hand, build: Wall, at: "6,6,1", as: wall}
- wait: crew
- {expect: wall, stalled: no crew}
- {goal: hand, build: Ladder, at: "2,2"}
- wait: crew
- {expect: wall, is: Wall}
- {goal: hand, go: "0,0"}
- wait: crew
- {expect: hand, at: "0,0", jobs: 0}
---
name: Any actor can be sent along a route, through a door and a save
steps:
- actor: visitor
- {spawn: Wall, at: "3,-8", to: "3,3"}
- {spawn: Wall, at: "3,5", to: "3,8"}
- {spawn: Airlock, at: "3,4", as: door}
- {goal: visitor, go: "6,0"}
- wait: 1s
- reload:
- wait: crew
- {expect: visitor, at: "6,0", jobs: 0}
- {expect: door, open: false}
- {goal: visitor, go: "0,0"}
- {set: door, bolted: true}
- wait: crew
- {expect: visitor, at: "4,4", jobs: 0}
- {goal: visitor, go: "0,0", refused: no way}
---
name: A route keeps to a quick floor, and goes round what costs more
prototypes:
- {type: tile, id: Mud, walkSpeed: 0.25}
- {type: entity, id: Embers, components: [{type: PathCost, tiles: 50}]}
steps:
- {floor: Mud, from: "1,-3", to: "6,3"}
- {crew: hand}
- {goal: hand, go: "7,0"}
- wait: 4s
- {expect: hand, at: "7,0"}
- {floor: Mud, from: "1,-8", to: "6,8"}
- {goal: hand, go: "0,0"}
- wait: 6s
- {expect: hand, jobs: 1}
- wait: crew
- {spawn: Embers, at: "-1,-7", to: "-1,8"}
- {goal: hand, go: "-2,0"}
- wait: 3s
- {expect: hand, jobs: 1}
- wait: 2s
- {expect: hand, at: "-2,0"}
---
name: Steel that other jobs need is carried out of a room before that is closed
steps:
- {spawn: Wall, at: "-2,-2", to: "2,-2"}
- {spawn: Wall, at: "-2,2", to: "2,2"}
- {spawn: Wall, at: "-2,-1", to: "-2,1"}
- {spawn: Wall, at: "2,-1"}
- {spawn: Wall, at: "2,1"}
- {spawn: SteelSheet, count: 30, at: "-1,0"}
- {spawn: SteelSheet, count: 30, at: "-1,1"}
- {spawn: Potato, at: "-1,-1", as: potato}
- {spawn: Bin, at: "7,7", as: bin}
- {crew: mason, carry: 1}
- {goal: mason, build: Wall, at: "2,0", as: gap, priority: 1}
- {goal: bin, have: {Steel: 56}}
- wait: crew
- {expect: gap, is: Wall}
- {expect: bin, holds: {Steel: 56}}
- {expect: potato, at: "-1,-1"}
---
name: A room with the only furnace is closed last
steps:
- {spawn: Wall, at: "-2,-2", to: "2,-2"}
- {spawn: Wall, at: "-2,2", to: "2,2"}
- {spawn: Wall, at: "-2,-1", to: "-2,1"}
- {spawn: Wall, at: "2,-1"}
- {spawn: Wall, at: "2,1"}
- {spawn: Furnace, at: "-1,0"}
- {spawn: IronOre, count: 8, at: "5,0"}
- {spawn: Coal, count: 2, at: "5,1"}
- {crew: mason, at: "4,0"}
- {goal: mason, build: Wall, at: "2,0", as: gap, priority: 1}
- {goal: mason, build: Wall, at: "7,7", as: far}
- wait: crew
- {expect: gap, is: Wall}
- {expect: far, is: Wall}
---
name: Nobody is built over, though they step in at the last moment
steps:
- {actor: player, at: "3,0"}
- {crew: mason}
- {spawn: SteelSheet, count: 4}
- {goal: mason, build: Wall, at: "3,0", as: wall}
- wait: crew
- {expect: wall, stalled: someone is in the way}
- {move: player, to: "4,0"}
- wait: 1.2s
- {expect: mason, tasks: 1}
- {move: player, to: "3,0"}
- wait: crew
- {expect: wall, is: ghost, stalled: someone is in the way}
- {move: player, to: "5,0"}
- wait: crew
- {expect: wall, is: Wall}
---
name: One who is walled in by a player says so, until they are let out
steps:
- {crew: hand}
- {spawn: Wall, at: "-1,-1", to: "1,-1"}
- {spawn: Wall, at: "-1,1", to: "1,1"}
- {spawn: Wall, at: "-1,0"}
- wait: crew
- {spawn: Wall, at: "1,0", as: last}
- {expect: hand, doing: shut in}
- {spawn: SteelSheet, count: 4, at: "5,0"}
- {goal: hand, build: Wall, at: "6,6", as: wall}
- wait: crew
- {expect: hand, doing: "shut in, and idle: cannot build the Wall, as there is no way there"}
- delete: last
- wait: crew
- {expect: wall, is: Wall}
---
name: A wall whose only way back is a ladder under it is not built
steps:
- {floor: Plating, from: "0,0,1", to: "2,2,1"}
- {spawn: Ladder, at: "1,1"}
- {crew: hand}
- {spawn: SteelSheet, count: 4}
- {goal: hand, build: Wall, at: "1,1,1", as: wall}
- wait: crew
- {expect: wall, stalled: would be shut in}
---
name: One trip serves a row of sites, and a newcomer takes over a part of it
steps:
- {floor: Plating, from: "0,0", to: "60,2"}
- {crew: first}
- {spawn: SteelSheet, count: 30, at: "0,1", to: "1,1"}
- {goal: first, build: Wall, at: "30,2"}
- {goal: first, build: Wall, at: "31,2"}
- {goal: first, build: Wall, at: "32,2"}
- {goal: first, build: Wall, at: "33,2"}
- {goal: first, build: Wall, at: "34,2"}
- {goal: first, build: Wall, at: "35,2"}
- {goal: first, build: Wall, at: "36,2"}
- {goal: first, build: Wall, at: "37,2"}
- {goal: first, build: Wall, at: "38,2"}
- {goal: first, build: Wall, at: "39,2", as: last}
- wait: 3s
- {expect: first, holds: {Steel: 40}}
- {crew: second}
- wait: 30s
- {expect: last, is: Wall}
---
name: One who is struck down or deleted leaves their load and their plans to the others
steps:
- {crew: first, at: "-6,0"}
- {spawn: SteelSheet, count: 8, at: "-7,0"}
- {goal: first, build: Wall, at: "7,0", as: one}
- {goal: first, build: Wall, at: "7,2", as: two}
- wait: 1s
- {set: first, incapacitated: true}
- {expect: floor, holds: {Steel: 8}}
- {crew: second}
- wait: 2s
- delete: second
- delete: first
- {expect: floor, holds: {Steel: 8}}
- reload:
- {crew: third}
- wait: crew
- {expect: one, is: Wall}
- {expect: two, is: Wall}
---
name: Standing jobs may draw on each other in a chain, but not in a circle
prototypes:
- {type: craftRecipe, id: MeltRods, takes: {Rod: 2}, gives: [Steel], time: 1}
steps:
- {crew: porter}
- {spawn: Bin, at: "-4,0", as: sheets}
- {spawn: Bin, at: "4,0", as: rods}
- {spawn: SteelSheet, count: 4, at: "0,2"}
- {goal: sheets, have: {Steel: 4}, standing: true}
- wait: crew
- {goal: rods, have: {Rod: 2}, standing: true}
- wait: crew
- {expect: sheets, holds: {Steel: 4}}
- {expect: rods, holds: nothing, stalled: lacks}
- {spawn: Bin, at: "0,4", as: hammers}
- {goal: hammers, have: Hammer, standing: true}
- wait: crew
- {expect: hammers, holds: {Hammer: 1}}
---
name: What is being taken apart is not built up again meanwhile
steps:
- {crew: one}
- {crew: two}
- {spawn: SteelSheet, count: 30}
- {spawn: Welder}
- {spawn: Wrench}
- {spawn: Screwdriver}
- {spawn: Wall, at: "3,0", as: wall}
- {goal: wall, build: true, standing: true}
- {goal: wall, dismantle: true}
- wait: crew
- {expect: wall, exists: false}
---
name: A slow welder is not lit for a cut that its fuel cannot finish
prototypes:
- {type: entity, id: WornWelder, parent: Welder, components: [{type: Tool, speedModifier: 0.2}]}
steps:
- {crew: hand}
- {spawn: WornWelder, as: welder}
- {fill: welder, with: {WeldingFuel: -85}}
- {spawn: Wrench}
- {spawn: Screwdriver}
- {spawn: Wall, at: "3,0", as: wall}
- {goal: wall, dismantle: true}
- wait: crew
- {expect: welder, reagents: {WeldingFuel: 15}}
- {expect: wall, stalled: WeldingFuel}
- {spawn: FuelCan}
- wait: crew
- {expect: wall, exists: false}
---
name: A machine's stock is what is in it, and no more is hauled than it has room for
steps:
- {crew: hand}
- {spawn: Cannon, at: "3,0", as: gun}
- {spawn: Shell, count: 5, at: "3,0"}
- {spawn: Shell, count: 12, at: "-3,0", to: "-3,1"}
- {goal: gun, have: {Coal: 1}, refused: no room}
- {spawn: Girder, at: "3,3"}
- {goal: it, have: {Shell: 1}, refused: no room}
- {goal: gun, have: {Shell: 20}}
- wait: crew
- {expect: gun, contains: {magazine: {Shell: 12}}, stalled: no room}
- {expect: hand, holds: nothing}
---
name: A crate is opened, filled and shut
steps:
- {crew: hand}
- {spawn: Crate, at: "4,0", as: crate}
- {stock: {Coal: 2}, in: crate}
- {spawn: Coal, count: 9, at: "-3,0"}
- {goal: crate, have: {Coal: 7}}
- wait: crew
- {expect: crate, holds: {Coal: 7}, open: false, jobs: 0}
- {expect: floor, holds: {Coal: 4}}
---
name: A player's cursor is in nobody's way
prototypes:
- {type: entity, id: Cursor, components: [{type: Incorporeal}]}
steps:
- {actor: player, prototype: Cursor, at: "3,0"}
- {crew: mason}
- {spawn: SteelSheet, count: 4}
- {goal: mason, build: Wall, at: "3,0", as: wall}
- wait: crew
- {expect: wall, is: Wall}
---
name: An urgent job takes someone off theirs at once, which they go back to with their load
steps:
- {crew: hand}
- {spawn: SteelSheet, count: 8}
- {spawn: Coal, at: "-6,0"}
- {goal: hand, build: Wall, at: "3,0", as: first}
- {goal: hand, build: Wall, at: "4,1", as: second}
- wait: 1s
- {goal: hand, have: {Coal: 1}, priority: 126}
- wait: 0.2s
- {expect: hand, doing: build the Wall}
- withdraw: hand
- {goal: hand, have: {Coal: 1}, priority: urgent}
- wait: 0.1s
- {expect: hand, doing: have 1 Coal}
- reload:
- wait: crew
- {expect: first, is: Wall}
- {expect: second, is: Wall}
- {expect: hand, holds: {Coal: 1}}
---
name: An urgent job that cannot be done interrupts nobody until it can
steps:
- {crew: hand, speed: 1}
- {goal: hand, go: "8,8"}
- wait: 1s
- {goal: hand, have: {Coal: 1}, priority: urgent}
- wait: 2s
- {expect: hand, doing: "8,8"}
- {spawn: Coal, at: "-6,0"}
- wait: 0.6s
- {expect: hand, doing: have 1 Coal}
---
name: An urgent job for anybody takes the nearest who is busy, and no other
steps:
- {crew: far, at: "-8,-8", speed: 1}
- {crew: near, at: "4,4", speed: 1}
- {goal: far, go: "-8,8"}
- {goal: near, go: "-8,4"}
- {spawn: SteelSheet, count: 4, at: "5,5"}
- wait: 1s
- {goal: far, build: Wall, at: "6,6", priority: urgent}
- wait: 0.1s
- {expect: near, doing: build the Wall}
- {expect: far, doing: "-8,8"}
