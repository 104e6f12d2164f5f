# Ducts, and the stores that they run between. `machines.yml` has what works on the way.

# One of these to a tile: a duct, a store or a machine.
- type: Tag
  id: Unstackable

- type: entity
  id: BaseCargo
  parent: BaseStructure
  abstract: true
  components:
  - {type: Sprite, sprite: cargo.rsi}
  - {type: CargoLinkVisuals, sprite: ducts.rsi, state: stub}
  - {type: Construction, graph: Cargo}
  - {type: Tag, tags: [Unstackable]}

- type: entity
  id: Duct
  name: duct
  description: Joins two neighbours at most, so a line never forks.
  components:
  - {type: Sprite, sprite: ducts.rsi, state: hub, drawdepth: ThickPipe, noRot: true}
  - {type: Icon, sprite: ducts.rsi, state: straight}
  - {type: CargoLinkVisuals, state: arm, up: up, down: down}
  - {type: Transform, anchored: true}
  - type: Anchorable
  - type: Appearance
  - {type: Construction, graph: Cargo, node: duct}
  - {type: Tag, tags: [Unstackable]}
  - type: CargoDuct

- type: entity
  id: PaintedDuct
  parent: Duct
  name: painted duct
  description: Links only to its like, so it can run right beside a plain line.
  components:
  - {type: Sprite, color: "#7dffb0"}
  - {type: Construction, node: paintedDuct}
  - {type: CargoDuct, channel: painted}

# It has no `faces`, so ducts reach it only through an extractor or an inserter.
- type: entity
  id: Bin
  parent: BaseCargo
  name: bin
  description: Holds twelve stacks.
  components:
  - {type: Sprite, state: bin}
  - {type: ItemDisplay, offset: "0,0.09375"}
  - {type: Readout, sprite: digits.rsi, color: "#6fd3f2", offset: "0,-0.21875"}
  - {type: Construction, node: bin}
  - type: Logistics
    groups:
      inventory: {slots: 12}

- type: entity
  id: Silo
  parent: BaseCargo
  name: silo
  description: Holds 64 stacks of one thing. It fills at the front and empties at the back.
  components:
  - {type: Sprite, state: silo}
  - type: ItemDisplay
  - {type: Construction, node: silo}
  - type: Logistics
    groups:
      input: {role: Input, slots: 1, stacks: 64}
      output: {role: Output, of: input}
    faces: {front: input, back: output}
    rate: 8
