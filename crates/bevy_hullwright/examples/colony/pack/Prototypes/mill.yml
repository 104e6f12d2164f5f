# A sawmill, and what feeds it.

- type: entity
  id: Sawmill
  parent: Solid
  components:
  - {type: Footprint, size: "3,2"}
  - {type: Station, automatic: true}
  - type: Logistics
    groups: {logs: {role: Input}, planks: {role: Output}}
    ports:
    - {at: "0,0", face: west, group: logs}
    - {at: "2,0", face: east, group: planks}
    rate: 3
  - {type: GridConsumer, draw: 40, ports: [{at: "1,1", face: north}]}
  - {type: Sprite, noRot: false, layers: [{texture: village.png, region: "0,64,96,64", map: [body]}]}
  - type: GenericVisualizer
    visuals:
      enum.StationVisuals.Working:
        body: {True: {region: "0,64,96,64", frames: 2}, False: {region: "0,64,96,64"}}
- {type: craftRecipe, id: Saw, station: Sawmill, takes: [Log], gives: {Plank: 3}, time: 1.5}

- type: entity
  id: Hopper
  parent: Solid
  components:
  - {type: Sprite, region: "192,32,32,32"}
  - {type: Logistics, groups: {store: {}}, faces: {all: store}}
  - type: ItemDisplay
- type: entity
  id: Tray
  parent: Hopper
  components:
  - {type: Sprite, region: "224,32,32,32"}
  - {type: Logistics, groups: {store: {slots: 4}}}
- type: entity
  id: Chute
  parent: Fixed
  components: [{type: Sprite, region: "192,96,32,32", drawdepth: ThickPipe}, {type: CargoDuct}]

- type: entity
  id: Windmill
  parent: Solid
  components: [{type: Sprite, region: "192,64,32,32", frames: 2, delay: 0.3}, {type: GridGenerator, output: 50}]
- type: entity
  id: Cable
  parent: Fixed
  components: [{type: Sprite, region: "224,96,32,32", drawdepth: ThickWire}, {type: GridConductor}]
