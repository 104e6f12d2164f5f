# What makes, stores and uses power. Power is in watts, and energy in joules.

- type: entity
  id: BasePowerDevice
  parent: BaseStructure
  abstract: true
  components:
  - {type: Sprite, sprite: power.rsi}
  - {type: Construction, graph: Power}
  - {type: Tag, tags: [Unstackable]}

- type: entity
  id: CoalGenerator
  parent: BasePowerDevice
  name: coal generator
  description: Burns coal or briquettes, and only as fast as power is drawn. Ducts feed it from any side.
  components:
  - type: Sprite
    layers:
    - &lead {sprite: cables.rsi, state: north, map: [lead], visible: false}
    - {state: generator}
    - {state: flywheel, map: [flywheel]}
    - {state: generator_fire, map: [fire], shader: unshaded, visible: false}
  - type: GenericVisualizer
    visuals:
      enum.GridVisuals.Lead: &toCable
        lead:
          none: {visible: false}
          north: {state: north, visible: true}
          south: {state: south, visible: true}
          east: {state: east, visible: true}
          west: {state: west, visible: true}
      enum.GridVisuals.Running:
        flywheel: {True: {state: flywheel_turning}, False: {state: flywheel}}
        fire: &shown {True: {visible: true}, False: {visible: false}}
  - {type: CargoLinkVisuals, sprite: ducts.rsi, state: stub}
  - {type: Construction, node: generator}
  - type: Logistics
    groups:
      fuel: {role: Input, slots: 2, whitelist: {tags: [Fuel, Briquette]}}
    faces: {all: fuel}
  - type: GridGenerator
    output: 500
    fuels: {Coal: 5000, Briquette: 15000}

- type: entity
  id: SolarPanel
  parent: BasePowerDevice
  name: solar panel
  description: Gives a little, and asks for nothing.
  components:
  - type: Sprite
    layers:
    - *lead
    - {state: solar_panel}
    - {state: solar_light, map: [light], shader: unshaded, visible: false}
  - type: GenericVisualizer
    visuals:
      enum.GridVisuals.Lead: *toCable
      enum.GridVisuals.Running: {light: *shown}
  - {type: Construction, node: solarPanel}
  - {type: GridGenerator, output: 100}

- type: entity
  id: BatteryBank
  parent: BasePowerDevice
  name: battery bank
  description: Takes what the generators can spare, and gives it back when they fall short.
  components:
  - type: Sprite
    layers:
    - *lead
    - {state: battery}
    - {state: level_0, map: [gauge], shader: unshaded}
    - {state: battery_light, map: [light], shader: unshaded}
    - {state: battery_charging, map: [charging], shader: unshaded, visible: false}
  - type: GenericVisualizer
    visuals:
      enum.GridVisuals.Lead: *toCable
      enum.GridVisuals.Level:
        gauge:
          0: {state: level_0}
          1: {state: level_1}
          2: {state: level_2}
          3: {state: level_3}
          4: {state: level_4}
      enum.GridVisuals.On: {light: *shown}
      enum.GridVisuals.Charging: {charging: *shown}
  - {type: Construction, node: battery}
  - {type: GridBattery, capacity: 20000, chargeRate: 250, dischargeRate: 500}

- type: entity
  id: WiredLamp
  parent: BasePowerDevice
  name: wired lamp
  description: The last thing to go out when power is short.
  components:
  - type: Sprite
    layers:
    - *lead
    - {state: lamp}
    - {state: lamp_glow, map: [glow], shader: unshaded}
  - type: GenericVisualizer
    visuals:
      enum.GridVisuals.Lead: *toCable
      enum.PowerDeviceVisuals.Powered: {glow: *shown}
  - {type: PointLight, radius: 7, color: "#ffe9c4"}
  - {type: Construction, node: lamp}
  - {type: GridConsumer, draw: 25, priority: 1}

- type: entity
  id: BriquettePress
  parent: BasePowerDevice
  name: briquette press
  description: Takes coal at the left, and gives briquettes at the right. It needs power.
  components:
  - type: Sprite
    layers:
    - *lead
    - {state: press}
    - {state: ram, map: [ram]}
    - {state: press_light, map: [light], shader: unshaded}
  - type: GenericVisualizer
    visuals:
      enum.GridVisuals.Lead: *toCable
      enum.StationVisuals.Working:
        ram: {True: {state: ram_working}, False: {state: ram}}
      enum.PowerDeviceVisuals.Powered: {light: *shown}
  - {type: CargoLinkVisuals, sprite: ducts.rsi, state: stub}
  - {type: Construction, node: press}
  - type: Logistics
    groups:
      coal: {role: Input, whitelist: {tags: [Fuel]}}
      output: {role: Output}
    faces: {west: coal, east: output}
  - {type: Station, automatic: true}
  - {type: GridConsumer, draw: 300}

- type: craftRecipe
  id: PressBriquette
  station: BriquettePress
  takes: {Coal: 2}
  gives: [Briquette]
  time: 4

- {type: stack, id: Briquette, name: stack-briquette, spawn: Briquette, maxCount: 64}
- {type: Tag, id: Briquette}

- type: entity
  id: Briquette
  parent: BaseItem
  name: briquette
  description: Pressed coal. A generator gets half as much again out of it.
  components:
  - {type: Sprite, sprite: power.rsi, state: briquette}
  - {type: Stack, stackType: Briquette, count: 1}
  - {type: Tag, tags: [Briquette]}
