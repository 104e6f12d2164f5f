- type: entity
  id: Tree
  parent: BaseSource
  name: tree
  description: Four logs, for someone with an axe.
  components:
  - {type: Sprite, state: tree}
  - {type: Harvestable, gives: {Log: 4}, tool: Chopping, time: 3}

- {type: stack, id: Log, name: stack-log, spawn: Log, maxCount: 20}

- type: entity
  id: Log
  parent: BaseMaterial
  name: log
  description: A quarter of a tree.
  components:
  - {type: Sprite, sprite: colony.rsi, layers: [{state: log_1, map: [pile]}]}
  - type: Stack
    stackType: Log
    layerStates: [log_1, log_2, log_3]

- {type: tool, id: Chopping, name: tool-chopping, toolName: tool-axe, spawn: Axe}

- type: entity
  id: Axe
  parent: BaseItem
  name: axe
  description: Fells trees.
  components:
  - {type: Sprite, sprite: colony.rsi, state: axe}
  - {type: Tool, qualities: [Chopping]}
