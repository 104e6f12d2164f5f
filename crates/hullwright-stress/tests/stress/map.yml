meta:
  format: 7
tilemap:
  0: Space
  1: Deck
entities:
- proto: ""
  entities:
  - uid: 1
    components:
    - type: MetaData
      name: >-
        A small
        deck
    - type: MapGrid
      chunkSize: 3
      chunks:
        0,0:
          ind: 0,0
          tiles: AQAAAAAAAAEAAAAAAAABAAAAAAAAAQAAAAAAAAEAAAAAAAABAAAAAAAAAQAAAAAAAAEAAAAAAAABAAAAAAAA
          version: 7
    - type: DecalGrid
      chunkCollection:
        nodes:
        - {node: {id: Smear, angle: 1.5 rad}, decals: {4: '1,1'}}
- proto: Chest
  entities:
  - uid: 2
    components:
    - {type: Transform, parent: 1, pos: '0.5,1.5', rot: 3.14 rad}
    - {type: ContainerContainer, containers: {entity_storage: !type:Container {ents: [3]}}}
- proto: SteelSheet
  entities:
  - {uid: 3, components: [{type: Transform, parent: 2}, {type: Stack, count: 7}]}
- proto: Wall
  entities:
  - {uid: 4, components: [{type: Transform, parent: 1, pos: '1.5,0.5'}, {type: DeviceList, devices: [2]}]}
  - {uid: 5, components: [{type: Transform, parent: 1, pos: '2.5,0.5'}]}
