- type: entity
  id: IronVein
  parent: BaseSource
  name: iron vein
  description: Runs out in the end.
  components:
  - {type: Sprite, state: vein}
  - {type: Harvestable, gives: {IronOre: 4}, tool: Mining, time: 2, harvests: 10}

- {type: tool, id: Mining, name: tool-mining, toolName: tool-pickaxe, spawn: Pickaxe}

- type: entity
  id: Pickaxe
  parent: BaseItem
  name: pickaxe
  description: Breaks ore out of a vein.
  components:
  - {type: Sprite, sprite: colony.rsi, state: pickaxe}
  - {type: Tool, qualities: [Mining]}
