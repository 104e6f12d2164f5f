# The parent of what is felled, mined and picked.

- type: entity
  id: BaseSource
  abstract: true
  components:
  - {type: Sprite, sprite: colony.rsi, noRot: true}
  - {type: Transform, anchored: true}
  - type: Appearance
  - type: Fixtures
    fixtures:
      body:
        shape: !type:PhysShapeAabb
          bounds: -0.4,-0.4,0.4,0.4
        layer: [MachineLayer]
        mask: [MachineMask]
