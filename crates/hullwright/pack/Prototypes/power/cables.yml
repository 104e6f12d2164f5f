# Cables join on all four sides, and can run under machines.

- type: entity
  id: PowerCable
  name: power cable
  description: Feeds whatever stands on it or beside it.
  components:
  - type: Sprite
    sprite: cables.rsi
    drawdepth: ThickWire
    noRot: true
    layers:
    - {state: joint}
    - {state: north, map: [north], visible: false}
    - {state: south, map: [south], visible: false}
    - {state: east, map: [east], visible: false}
    - {state: west, map: [west], visible: false}
  - type: GenericVisualizer
    visuals:
      enum.GridVisuals.North: &north {north: &shown {True: {visible: true}, False: {visible: false}}}
      enum.GridVisuals.South: &south {south: *shown}
      enum.GridVisuals.East: &east {east: *shown}
      enum.GridVisuals.West: &west {west: *shown}
  - {type: Icon, sprite: cables.rsi, state: straight}
  - {type: Transform, anchored: true}
  - type: Appearance
  - {type: Construction, graph: Power, node: cable}
  - type: GridConductor

- type: entity
  id: PowerRiser
  parent: PowerCable
  name: power riser
  description: A cable that also joins the risers right above it and below it.
  components:
  - type: Sprite
    layers:
    - {state: north, map: [north], visible: false}
    - {state: south, map: [south], visible: false}
    - {state: east, map: [east], visible: false}
    - {state: west, map: [west], visible: false}
    - {state: riser}
    - {state: up, map: [up], visible: false}
    - {state: down, map: [down], visible: false}
  - type: GenericVisualizer
    visuals:
      enum.GridVisuals.North: *north
      enum.GridVisuals.South: *south
      enum.GridVisuals.East: *east
      enum.GridVisuals.West: *west
      enum.GridVisuals.Up: {up: *shown}
      enum.GridVisuals.Down: {down: *shown}
  - {type: Icon, state: riser}
  - {type: Construction, node: riser}
  - {type: GridConductor, up: true, down: true}
