name: A lamp lights when its cable is built, and goes dark when it is cut
steps:
- {spawn: SolarPanel, at: "3,0"}
- {spawn: WiredLamp, as: lamp, at: "1,1"}
- {spawn: PowerCable, as: far, at: "2,0"}
- {expect: lamp, powered: false, hint: no cable runs}
- {ghost: PowerCable, as: near, at: "1,0"}
- {use: CableCoil}
- expect: lamp
  powered: true
  hint: can give 100 W, is asked for 25 W
  appearance: {enum.PowerDeviceVisuals.Powered: true, enum.GridVisuals.Lead: south}
- expect: near
  appearance: {enum.GridVisuals.North: true, enum.GridVisuals.East: true, enum.GridVisuals.West: false}
- {use: Cutter, on: near}
- {expect: lamp, powered: false}
- {expect: far, appearance: {enum.GridVisuals.West: false}}
- {expect: floor, holds: {Cable: 1}}
---
name: A click fuels a generator, which burns only what is drawn
steps:
- {spawn: CoalGenerator, as: generator}
- {spawn: PowerCable, at: "2,0"}
- {expect: generator, hint: lack of fuel}
- {give: Coal, count: 2}
- {use: held, on: generator}
- wait: 60s
- {expect: generator, holds: {Coal: 2}, hint: idle, appearance: {enum.GridVisuals.Running: false}}
- {spawn: WiredLamp, as: lamp, at: "3,0"}
- wait: 199s
- {expect: generator, holds: {Coal: 1}, hint: gives 25 of 500 W, appearance: {enum.GridVisuals.Running: true}}
- reload:
- wait: 200s
- {expect: lamp, powered: true}
- wait: 1s
- {expect: lamp, powered: false, hint: lack of fuel}
---
name: A bare hand, a signal and a wrench each stop a device
steps:
- {spawn: WiredLamp, as: lamp}
- {spawn: PowerCable, at: "2,0"}
- {spawn: SolarPanel, as: panel, at: "3,0"}
- {use: nothing, on: lamp}
- {expect: lamp, powered: false, hint: switched off}
- {use: nothing, on: lamp}
- {signal: PowerOff, to: panel}
- {expect: lamp, powered: false, hint: nothing supplies}
- {signal: PowerToggle, to: panel}
- {expect: lamp, powered: true}
- {use: Wrench, on: lamp}
- {expect: lamp, powered: false, hint: fixed to the floor}
---
name: A station works only while it has power, and gives way to a lamp
steps:
- {line: PowerCable, through: ["1,0", "6,0"]}
- {spawn: BriquettePress, as: press, at: "1,1"}
- {stock: {Coal: 4}, in: press, container: coal}
- {spawn: SolarPanel, at: "2,1", to: "3,1"}
- wait: 10s
- {expect: press, powered: false, holds: {Coal: 4}, hint: more than its whole network}
- {spawn: SolarPanel, at: "4,1"}
- wait: 5s
- {expect: press, powered: true, holds: {Coal: 2, Briquette: 1}}
- {spawn: WiredLamp, as: lamp, at: "5,1"}
- wait: 10s
- {expect: press, powered: false, holds: {Coal: 2, Briquette: 1}, hint: others come first}
- {signal: PowerOff, to: lamp}
- wait: 4s
- {expect: press, holds: {Briquette: 2}}
---
name: A battery fills, shows its level, and keeps its charge while it is unloaded
steps:
- {line: PowerCable, through: ["13,0", "17,0"]}
- {floor: Plating, from: "13,1", to: "17,1"}
- {spawn: SolarPanel, as: panel, at: "13,1"}
- {spawn: BatteryBank, as: battery, at: "17,1"}
- wait: 100s
- {expect: battery, hint: 10000 of 20000 J, appearance: {enum.GridVisuals.Level: 2, enum.GridVisuals.Charging: true}}
- delete: panel
- {spawn: WiredLamp, as: lamp, at: "14,1"}
- unload: 17,0
- {expect: lamp, powered: false}
- wait: 100s
- load: 17,0
- wait: 399s
- {expect: lamp, powered: true}
- wait: 1s
- {expect: battery, hint: flat, appearance: {enum.GridVisuals.Level: 0}}
---
name: Risers carry power to the next deck
steps:
- {floor: Plating, from: "0,0,1", to: "3,0,1"}
- {spawn: SolarPanel, at: "2,0"}
- {spawn: PowerRiser, as: lower}
- {spawn: WiredLamp, as: lamp, at: "2,0,1"}
- {spawn: PowerRiser, at: "1,0,1"}
- {expect: lamp, powered: true}
- {expect: lower, appearance: {enum.GridVisuals.Up: true, enum.GridVisuals.Down: false}}
---
name: A duct feeds a generator
steps:
- {spawn: Silo, as: silo, at: "1,0", facing: west}
- {stock: {Coal: 3}, in: silo, container: input}
- {spawn: Duct, at: "2,0"}
- {spawn: CoalGenerator, at: "3,0"}
- {spawn: PowerCable, at: "4,0"}
- {spawn: WiredLamp, as: lamp, at: "5,0"}
- wait: 2s
- {expect: lamp, powered: true}
---
name: Crew build a generator's cable, and keep it in fuel
steps:
- {crew: hand, at: "0,2"}
- {spawn: CoalGenerator, as: generator, at: "3,0"}
- {spawn: WiredLamp, as: lamp, at: "5,0"}
- {spawn: CableCoil, at: "0,3"}
- {spawn: Coal, count: 5, at: "1,3"}
- {goal: hand, build: PowerCable, at: "4,0"}
- {goal: generator, have: {Coal: 2}, standing: true}
- wait: 30s
- {expect: lamp, powered: true}
- {expect: generator, holds: {Coal: 2}}
---
name: An upgrade keeps a battery's charge and its settings
prototypes:
- type: constructionGraph
  id: Upgrade
  start: small
  graph:
  - {node: small, entity: SmallBank, edges: [{to: large, steps: [{material: Copper, amount: 1}]}]}
  - {node: large, entity: LargeBank}
- type: entity
  id: SmallBank
  parent: BatteryBank
  components:
  - {type: Construction, graph: Upgrade, node: small}
  - {type: GridBattery, capacity: 500, charge: 400}
- type: entity
  id: LargeBank
  parent: SmallBank
  components:
  - {type: Construction, node: large}
  - {type: GridBattery, capacity: 900, charge: 900}
steps:
- {spawn: SmallBank, as: bank}
- {spawn: PowerCable, at: "2,0"}
- {spawn: WiredLamp, as: lamp, at: "3,0"}
- wait: 4s
- {use: nothing, on: bank}
- {use: CopperIngot, on: bank}
- {expect: bank, is: LargeBank, hint: 300 of 900 J, appearance: {enum.GridVisuals.On: false}}
- {use: nothing, on: bank}
- {expect: lamp, powered: true}
