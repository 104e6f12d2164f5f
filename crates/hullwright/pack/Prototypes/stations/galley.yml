# An oven, what goes into it, and what should not.

- type: entity
  id: Oven
  parent: BaseHearth
  name: oven
  description: Takes food at the left and fuel at the back, and gives meals at the right.
  components:
  - type: Sprite
    layers:
    - {state: oven}
    - {state: oven_embers, map: [embers], shader: unshaded, visible: false}
    - {state: oven_fire, map: [fire], shader: unshaded, visible: false}
  - {type: Construction, node: oven}
  - type: Logistics
    groups:
      food: {role: Input, slots: 4, whitelist: {tags: [Food]}}
      fuel: {role: Input, whitelist: {tags: [Fuel]}}
      output: {role: Output, slots: 4}
    faces: {west: food, north: fuel, east: output}

- type: craftRecipe
  id: Roast
  station: Oven
  takes: [meat, Potato]
  draws: {Heat: 2}
  gives: [Meal, Bone]
  passesOn: all
  time: 4

- type: entity
  id: Table
  parent: BaseStation
  name: table
  description: Things are put down on it.
  components:
  - {type: Sprite, state: table, drawdepth: FloorObjects}
  - {type: Construction, node: table}
  - type: PlaceableSurface

# Crew would leave poisoned food alone, if only they could see it.
- {type: attachment, id: poisoned, hidden: true, shunned: true}
- {type: attachment, id: rotten, shunned: true, examine: examine-rotten}

- type: entity
  id: BaseFood
  parent: BaseItem
  abstract: true
  components:
  - {type: Sprite, sprite: galley.rsi}
  - {type: Tag, tags: [Food]}
  - type: Treatable
    with:
      poison: {poisoned: true}

- {type: Tag, id: Food}

- type: entity
  id: meat
  parent: BaseFood
  name: meat
  description: Raw, and on the bone.
  components:
  - {type: Sprite, state: meat}

- type: entity
  id: Potato
  parent: BaseFood
  name: potato
  description: Goes with anything.
  components:
  - {type: Sprite, state: potato}

- type: entity
  id: Meal
  parent: BaseFood
  name: roast dinner
  description: What the crew live for.
  components:
  - {type: Sprite, state: meal}

- type: entity
  id: Bone
  parent: BaseItem
  name: bone
  description: All that is left.
  components:
  - {type: Sprite, sprite: galley.rsi, state: bone}

- type: entity
  id: poisonberry
  parent: BaseItem
  name: poisonberry
  description: The colour is a hint.
  components:
  - {type: Sprite, sprite: galley.rsi, state: berry}

- type: entity
  id: masher
  parent: BaseItem
  name: masher
  description: A bowl and a pestle.
  components:
  - {type: Sprite, sprite: galley.rsi, state: masher}

- type: entity
  id: poison
  parent: BaseItem
  name: poison
  description: A drop on any food leaves no trace.
  components:
  - {type: Sprite, sprite: galley.rsi, state: poison}

- type: entity
  id: poisoned_meat
  parent: BaseFood
  name: poisoned meat
  description: Bait, soaked so deep that it shows.
  components:
  - {type: Sprite, state: bait}

- {type: craftRecipe, id: poison, takes: [poisonberry], tools: [masher], gives: [poison], time: 2}

- type: craftRecipe
  id: poisoned_meat
  takes: [meat, poison]
  gives: [poisoned_meat]
  attaches: {poisoned: true}
  passesOn: [meat]
  time: 1
