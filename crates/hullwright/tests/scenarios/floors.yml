name: Crew lay a floor outwards over empty space, for one steel a tile
steps:
- {crew: hand}
- {spawn: SteelSheet, count: 30, at: "-8,0"}
- {goal: hand, floor: Plating, from: "7,0", to: "20,1"}
- wait: 8s
- reload:
- wait: crew
- {expect: floor, at: "20,1", laid: Plating}
- {expect: floor, holds: {Steel: 6}}
- {goal: hand, build: Wall, at: "20,0", as: wall}
- wait: crew
- {expect: wall, is: Wall}
---
name: A floor that nobody can get to waits until the gap is bridged
steps:
- {crew: hand}
- {spawn: SteelSheet, count: 4}
- {goal: hand, floor: Plating, from: "12,0", as: far}
- wait: crew
- {expect: far, is: ghost, stalled: no crew member can get to it}
- {goal: hand, floor: Plating, from: "9,0", to: "11,0"}
- wait: crew
- {expect: floor, at: "12,0", laid: Plating}
---
name: A pier is taken up from its far end, with nobody left on it and all its steel back
steps:
- {floor: Plating, from: "9,0", to: "14,0"}
- {crew: first, at: "14,0"}
- {crew: second, at: "12,0"}
- {spawn: Crowbar, at: "11,0"}
- {spawn: Crowbar, at: "0,0"}
- {goal: first, floor: none, from: "9,0", to: "14,0"}
- wait: crew
- {expect: floor, at: "9,0", laid: none}
- {expect: floor, at: "14,0", laid: none}
- {goal: first, go: "0,0"}
- {goal: second, go: "0,0"}
- wait: crew
- {expect: first, at: "0,0"}
- {expect: second, at: "0,0"}
- {goal: first, have: {SteelSheet: 6}}
- wait: crew
- {expect: first, jobs: 0}
---
name: A player lays a walkway, and prying it up leaves the floor that was there
steps:
- {floor: Deck, from: "1,0"}
- {ghost: PlatingFloor, refused: no floor}
- ghost: WalkwayFloor
- use: SteelSheet
- {expect: floor, at: "1,0", laid: Walkway}
- reload:
- use: Crowbar
- {expect: floor, at: "1,0", laid: Deck}
---
name: A floor and a wall are planned on one tile, and the floor is laid first
steps:
- {crew: hand}
- {floor: Plating, from: "1,0"}
- {spawn: SteelSheet, count: 5, at: "-2,0"}
- {goal: hand, build: Wall, at: "1,0", as: wall}
- {goal: hand, floor: Walkway, from: "1,0"}
- wait: crew
- {expect: wall, is: Wall}
- {expect: floor, at: "1,0", laid: Walkway}
---
name: The last floor under a structure is not taken up, nor one that no recipe lays
steps:
- {crew: hand}
- {floor: Plating, from: "2,0"}
- {spawn: Table, at: "2,0"}
- {goal: hand, floor: none, from: "2,0", refused: in the way}
- {floor: Deck, from: "3,0"}
- {goal: hand, floor: none, from: "3,0", refused: Deck}
---
name: A floor that the host replaces takes its entity with it
steps:
- {spawn: WalkwayFloor, as: walkway}
- reload:
- {floor: Deck, from: "1,0"}
- {expect: walkway, exists: false}
- {expect: floor, at: "1,0", laid: Deck}
---
name: One crowbar does for any number of jobs, and no second is made from what they give back
steps:
- {floor: Plating, from: "9,0", to: "20,0"}
- {floor: Plating, from: "12,-4", to: "14,4"}
- {crew: first}
- {crew: second}
- {crew: third}
- {spawn: Crowbar, at: "0,0"}
- {goal: first, floor: none, from: "9,-4", to: "20,4"}
- wait: crew
- {goal: first, have: {SteelSheet: 36}}
- wait: crew
- {expect: first, jobs: 0}
