name: A farmhand builds a fence from two logs
steps:
- {floor: Grass, from: "-5,-5", to: "5,5"}
- {spawn: Log, count: 3, at: "-3,0"}
- {crew: farmhand}
- {goal: farmhand, build: Fence, at: "3,0", as: fence}
- wait: crew
- {expect: fence, is: Fence}
- {expect: floor, holds: {Wood: 1}}
