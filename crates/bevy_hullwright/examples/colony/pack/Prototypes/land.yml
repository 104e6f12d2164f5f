# The ground, what grows on it, and who lives there.

- {type: tile, id: Grass, sprite: grass.png}
- {type: tile, id: Boards, sprite: boards.png}

- {type: stack, id: Log, name: log, spawn: Log, maxCount: 10}
- {type: stack, id: Plank, name: plank, spawn: Plank, maxCount: 20}
- {type: stack, id: Berry, name: berry, spawn: Berry, maxCount: 20}
- {type: tool, id: Chopping, toolName: axe, spawn: Axe}

- type: entity
  id: Loose
  abstract: true
  components:
  - type: Item
  - {type: Sprite, texture: village.png, drawdepth: Items}
- {type: entity, id: Axe, parent: Loose, components: [{type: Sprite, region: "128,0,32,32"}, {type: Tool, qualities: Chopping}]}
- {type: entity, id: Log, parent: Loose, components: [{type: Sprite, region: "160,0,32,32"}, {type: Stack, stackType: Log, count: 1}]}
- {type: entity, id: Plank, parent: Loose, components: [{type: Sprite, region: "192,0,32,32"}, {type: Stack, stackType: Plank, count: 1}]}
- {type: entity, id: Berry, parent: Loose, components: [{type: Sprite, region: "224,0,32,32"}, {type: Stack, stackType: Berry, count: 1}]}

- type: entity
  id: Fixed
  abstract: true
  components:
  - {type: Sprite, texture: village.png, noRot: true}
  - {type: Transform, anchored: true}
  - type: Appearance
- type: entity
  id: Solid
  parent: Fixed
  abstract: true
  components:
  - {type: Fixtures, fixtures: {body: {layer: [MachineLayer]}}}

- type: entity
  id: Tree
  parent: Solid
  components:
  - {type: Sprite, layers: [{texture: village.png, region: "0,0,32,32", map: [body]}]}
  - {type: Harvestable, gives: {Log: 4}, tool: Chopping, time: 3, regrows: 90}
  - type: GenericVisualizer
    visuals:
      enum.HarvestVisuals.Ready:
        body: {True: {region: "0,0,32,32"}, False: {region: "32,0,32,32"}}

- type: entity
  id: Bush
  parent: Solid
  components:
  - {type: Sprite, layers: [{texture: village.png, region: "64,0,32,32", map: [body]}]}
  - {type: Harvestable, gives: {Berry: 4}, time: 1, regrows: 40}
  - type: GenericVisualizer
    visuals:
      enum.HarvestVisuals.Ready:
        body: {True: {region: "64,0,32,32"}, False: {region: "96,0,32,32"}}

- type: entity
  id: Woodcutter
  components:
  - {type: Sprite, texture: village.png, region: "256,0,32,32", directions: 4, drawdepth: Mobs, noRot: true}
  - {type: Crew, work: [harvest, craft, build], speeds: {harvest: 1.5}}
  - {type: Hunger, every: 45}

- type: entity
  id: Hauler
  parent: Woodcutter
  components:
  - {type: Sprite, region: "288,0,32,32"}
  - {type: Crew, work: [haul, build], speeds: {}}
  - {type: Hunger, every: 35}

- {type: entity, id: Noticeboard, parent: Solid, components: [{type: Sprite, region: "160,32,32,32"}]}
- {type: entity, id: Ladder, parent: Fixed, components: [{type: Sprite, region: "128,32,32,32"}, {type: Ladder}]}
