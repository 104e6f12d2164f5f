name: An NPC prints a tool from sheets
steps:
- {crew: hand}
- {spawn: Autolathe, at: "3,0"}
- {spawn: SheetSteel, count: 5, at: "-3,0"}
- {goal: hand, have: Wrench}
- wait: crew
- {expect: hand, holds: {Wrench: 1}}
