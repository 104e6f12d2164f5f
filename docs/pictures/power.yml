name: A power network, and a branch that is cut off
steps:
- {actor: engineer, prototype: Engineer, at: "7,1"}
- {floor: Deck, from: "0,1", to: "10,4"}
- {line: PowerCable, through: ["0,3", "6,3"]}
- {spawn: PowerRiser, at: "0,2"}
- {line: PowerCable, through: ["3,2", "3,1", "5,1", "5,2"]}
- {line: PowerCable, through: ["8,3", "10,3"]}
- {spawn: SolarPanel, at: "0,4"}
- {spawn: CoalGenerator, at: "2,4"}
- {stock: {Coal: 20}, container: fuel}
- {spawn: BatteryBank, at: "4,4"}
- {spawn: WiredLamp, at: "6,4"}
- {spawn: BriquettePress, at: "2,1"}
- {stock: {Coal: 64}, container: coal}
- {spawn: WiredLamp, at: "8,4"}
- {spawn: BatteryBank, at: "10,4"}
- {spawn: BriquettePress, at: "9,2"}
- wait: 61s
