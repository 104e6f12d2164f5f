- {type: stack, id: Coal, spawn: Coal, maxCount: 64}
- {type: entity, id: Coal, components: [{type: Item}, {type: Stack, stackType: Coal, count: 1}]}
- {type: entity, id: Twig, components: [{type: Item}]}
- type: entity
  id: Fixed
  abstract: true
  components: [{type: Transform, anchored: true}, {type: Appearance}]
- {type: entity, id: Cable, parent: Fixed, components: [{type: GridConductor}]}
- {type: entity, id: Riser, parent: Fixed, components: [{type: GridConductor, up: true, down: true}]}
- {type: entity, id: Pipe, parent: Fixed, components: [{type: GridConductor, network: steam}]}
- {type: entity, id: Panel, parent: Fixed, components: [{type: GridGenerator, output: 30}]}
- {type: entity, id: Vent, parent: Fixed, components: [{type: GridGenerator, output: 50, network: steam}]}
- type: entity
  id: Burner
  parent: Fixed
  components: [{type: GridGenerator, output: 100, fuels: {Coal: 100, Twig: 1}}]
- type: entity
  id: Cell
  parent: Fixed
  components: [{type: GridBattery, capacity: 100, chargeRate: 40, dischargeRate: 80}]
- {type: entity, id: FullCell, parent: Cell, components: [{type: GridBattery, charge: 100}]}
- {type: entity, id: Lamp, parent: Fixed, components: [{type: GridConsumer, draw: 20}]}
- {type: entity, id: Alarm, parent: Fixed, components: [{type: GridConsumer, draw: 7, priority: 2, adjustable: false}]}
- {type: entity, id: Saw, parent: Fixed, components: [{type: GridConsumer, draw: 65}]}
- {type: entity, id: Whistle, parent: Fixed, components: [{type: GridConsumer, draw: 30, network: steam}]}
- {type: entity, id: Relay, parent: Cable, components: [{type: GridConsumer, draw: 0}]}
- {type: entity, id: Fridge, parent: Fixed, components: [{type: ApcPowerReceiver}]}
