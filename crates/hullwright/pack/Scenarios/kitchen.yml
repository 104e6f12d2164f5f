name: Poison in the kitchen
steps:
- {floor: Deck, from: "-5,-2", to: "5,2"}
- {spawn: Wall, at: "-5,2", to: "5,2"}
- {spawn: Wall, at: "2,1"}
- {spawn: Airlock, at: "2,0"}
- {spawn: Wall, at: "2,-2", to: "2,-1"}
- {spawn: Oven, at: "-4,1", as: oven}
- {spawn: Coal, count: 3, at: "-5,-1"}
- {spawn: Table, at: "-2,1"}
- {spawn: Potato, at: "-2,1"}
- {spawn: Table, at: "-1,-2", as: dinner}
- {spawn: Table, at: "5,1"}
- {spawn: meat, at: "5,1", as: meat}
- {spawn: poisonberry, at: "4,-2"}
- {spawn: masher, at: "5,-2"}
- {actor: player, prototype: Engineer, at: "4,-1"}
- {crew: cook, prototype: Cook, at: "-2,0"}

- say: The cook is told only that there is to be a meal on the table.
- {goal: dinner, have: {Meal: 1}}
- {craft: poison, wait: false}
- wait: 2s
- {expect: oven, stores: {Heat: 4}}

- say: While the cook stokes the oven, somebody in the larder sees to the meat.
- walk: 4,0
- {use: held, on: meat}
- walk: 4,-1
- wait: crew

- say: Nobody noticed, and the poison has gone through the oven with the meat.
- {find: Meal, as: meal}
- {expect: meal, at: "-1,-2", attached: {poisoned: true}, hint: ""}
- {expect: oven, stores: {Heat: 2}}
- {expect: cook, doing: no job}
