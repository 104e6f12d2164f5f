- type: entity
  id: BerryBush
  parent: BaseSource
  name: berry bush
  description: Bears again a minute after it is picked.
  components:
  - type: Sprite
    layers:
    - {state: bush}
    - {state: bush_berries, map: [berries]}
  - type: GenericVisualizer
    visuals:
      enum.HarvestVisuals.Ready:
        berries: {True: {visible: true}, False: {visible: false}}
  - {type: Harvestable, gives: {Berry: 3}, time: 1.5, regrows: 60}

- {type: stack, id: Berry, name: stack-berry, spawn: Berry, maxCount: 30}

- type: entity
  id: Berry
  parent: BaseMaterial
  name: berries
  description: Not the poisonous kind.
  components:
  - {type: Sprite, sprite: colony.rsi, layers: [{state: berry_1, map: [pile]}]}
  - type: Stack
    stackType: Berry
    layerStates: [berry_1, berry_2, berry_3]
