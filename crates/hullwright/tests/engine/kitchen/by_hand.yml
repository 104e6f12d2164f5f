name: All that can react does, in hundredths, and its products react on
steps:
- {spawn: Flask, as: flask}
- {fill: flask, with: {Sap: 5}}
- {fill: flask, with: {Lye: 10}}
- {expect: flask, reagents: {Sap: 0, Lye: 7.5, Tonic: 7.5}}
- {fill: flask, with: {Brine: 2}}
- {expect: flask, reagents: {Tonic: 5.5, Elixir: 4}}
- {spawn: ColdFlask, as: cold}
- {fill: cold, with: {Sap: 2, Lye: 1}}
- {expect: cold, reagents: {Sap: 2, Tonic: 0}}
---
name: The order of pouring decides, and then the priority
steps:
- {spawn: Flask, as: spoilt}
- {fill: spoilt, with: {Rust: 5, Brine: 5, Nectar: 5}}
- {expect: spoilt, reagents: {Sludge: 10, Nectar: 5}}
- {spawn: Flask, as: sound}
- {fill: sound, with: {Nectar: 5, Rust: 5, Brine: 5}}
- {expect: sound, reagents: {Salve: 15}}
---
name: A trace of a catalyst does for any amount, and stays
steps:
- {spawn: Flask, as: flask}
- {fill: flask, with: {Whey: 30, Rust: 0.01}}
- {expect: flask, reagents: {Glaze: 30, Rust: 0.01}}
---
name: Eggs are cracked into a vessel, and only whole runs make dough
steps:
- {spawn: Flask, as: bowl}
- {fill: bowl, with: {Flour: 29}}
- {use: Egg, on: bowl}
- {use: Egg, on: bowl}
- {expect: bowl, reagents: {Flour: 14, Yolk: 6}}
- {expect: floor, holds: {Dough: 1, Flask: 1}}
- {fill: bowl, with: {Husk: 28}}
- {use: Egg, on: bowl, refused: no room}
---
name: Measured amounts are poured, drawn and dispensed
steps:
- {spawn: Dispenser, as: dispenser}
- {spawn: BrineTank, as: tank, at: "0,1"}
- {dispense: Sap, amount: 10, on: dispenser, refused: no vessel}
- {give: Flask, as: flask}
- {use: flask, on: dispenser}
- {dispense: Sap, amount: 10, on: dispenser}
- {dispense: Rust, amount: 5, on: dispenser, refused: Rust}
- {dispense: Lye, amount: -5, on: dispenser, refused: pour}
- {set: dispenser, powered: false}
- {dispense: Lye, amount: 5, on: dispenser, refused: power}
- {set: dispenser, powered: true}
- {dispense: Lye, amount: 5, on: dispenser}
- {take: beakerSlot, from: dispenser}
- {draw: tank, amount: 15}
- {expect: flask, reagents: {Elixir: 30}}
- {spawn: Phial, as: phial, at: "0,0"}
- {pour: phial, amount: 2.5}
- {expect: phial, reagents: {Elixir: 2.5}}
- {pour: phial, amount: 99}
- {expect: flask, reagents: {Elixir: 18}}
- {expect: tank, reagents: {Brine: 485}}
---
name: A separator keeps what it takes out, where nothing reacts
steps:
- {spawn: Separator, as: separator}
- {give: Flask, as: flask}
- {fill: flask, with: {Sap: 4, Husk: 3}}
- {use: flask, on: separator}
- {extract: Sap, amount: 9, on: separator}
- {fill: flask, with: {Lye: 2}}
- {extract: Lye, amount: 2, on: separator}
- reload:
- {expect: separator, hint: 4 units of Sap}
- {dispense: Lye, amount: 1, on: separator}
- {dispense: Sap, amount: 9, on: separator}
- {expect: flask, reagents: {Tonic: 3, Sap: 2, Husk: 3}}
---
name: A hotplate heats while it has power, and heat is carried by pouring
steps:
- {spawn: Hotplate, as: plate}
- {give: Flask, as: flask}
- {fill: flask, with: {Nectar: 20}}
- {use: flask, on: plate}
# 200 W warm 20 units by 10 K a second.
- wait: 5s
- {expect: flask, reagents: {Nectar: 20}}
- {set: plate, powered: false}
- wait: 5s
- reload:
- {expect: flask, reagents: {Nectar: 20}}
- {set: plate, powered: true}
- wait: 1s
- {expect: flask, reagents: {Syrup: 10}}
- wait: 16s
- {expect: flask, reagents: {Char: 10}}
- take: flask
- {spawn: Flask, as: other, at: "0,0"}
- {fill: other, with: {Nectar: 2}}
- pour: other
- {expect: other, reagents: {Syrup: 1, Char: 10}}
---
name: A microwave heats a vessel that fits no recipe, while it has power, and no further than boiling
prototypes:
- {type: entity, id: Nuker, parent: LabMachine, components: [{type: Microwave}]}
- {type: microwaveMealRecipe, id: Roast, result: Chop, time: 10, reagents: {Yolk: 6}}
steps:
- {spawn: Nuker, as: oven}
- {order: 5, on: oven, refused: true}
- {give: Flask, as: flask}
- {fill: flask, with: {Nectar: 20}}
- {use: flask, on: oven}
# 100 W warm 20 units by 5 K a second, and syrup takes 57 K.
- {order: 10, on: oven}
- {order: 5, on: oven, refused: true}
- wait: 11s
- {expect: flask, reagents: {Nectar: 20}}
- {expect: floor, holds: {Flask: 1}}
- take: flask
- {use: flask, on: oven}
- {order: 30, on: oven}
- {set: oven, powered: false}
- wait: 5s
- reload:
- {expect: flask, reagents: {Nectar: 20}}
- {set: oven, powered: true}
- wait: 2s
- {expect: flask, reagents: {Syrup: 10}}
- reload:
- wait: 29s
- {expect: flask, reagents: {Syrup: 10}}
- {expect: floor, holds: {Flask: 1}}
# A meal is not spoilt by the wrong time.
- {give: Flask, as: batter}
- {fill: batter, with: {Yolk: 6}}
- {use: batter, on: oven}
- {order: 5, on: oven, refused: true}
---
name: The host can set the temperature of what is in a vessel
steps:
- {spawn: Flask, as: flask}
- {fill: flask, with: {Nectar: 4}}
- {set: flask, temperature: 350}
- {expect: flask, reagents: {Syrup: 2, Nectar: null}}
---
name: Some reactions wait for a whisk, a shaker or a machine
steps:
- {spawn: Flask, as: flask, at: "0,0"}
- {fill: flask, with: {Yolk: 4, Nectar: 4}}
- {expect: flask, reagents: {Cream: 0}}
- {use: Whisk, on: flask}
- {expect: flask, reagents: {Cream: 8}}
- {spawn: Spinner, as: spinner}
- {use: flask, on: spinner}
- {order: mix, on: spinner}
- {order: mix, on: spinner, refused: already}
- wait: 2s
- {expect: flask, reagents: {Cream: 8}}
- wait: 1s
- {expect: flask, reagents: {Whey: 6, Husk: 2}}
- {give: Shaker, as: shaker}
- {fill: shaker, with: {Lye: 1, Nectar: 1}}
- {use: shaker, on: shaker}
- {expect: shaker, reagents: {Fizz: 2}}
---
name: A grinder takes what fits its vessel, and leaves the rest
steps:
- {spawn: Blender, as: blender}
- {give: Phial, as: phial}
- {use: phial, on: blender}
- {order: grind, on: blender, refused: nothing in it}
- {spawn: Grain, count: 2, in: blender, container: inputContainer}
- {order: juice, on: blender, refused: cannot juice}
- {order: grind, on: blender}
- wait: 2s
- {expect: phial, reagents: {Flour: 8, Husk: 2}}
- {expect: blender, contains: {inputContainer: {Grain: 1}}}
- {spawn: Mortar, as: mortar, at: "0,0"}
- {use: Grain, on: mortar}
- {expect: mortar, reagents: {Flour: 8}}
---
name: Slices share what was in the whole, poison too, and a grill bakes them
steps:
- {spawn: Dough, as: dough}
- {fill: dough, with: {Sludge: 3}}
- {set: dough, attached: {poisoned: true}}
- {use: Cleaver, on: dough}
- {expect: floor, holds: {DoughBall: 3}}
- {find: DoughBall, as: ball}
- {expect: ball, reagents: {Flour: 3, Sludge: 1}, attached: {poisoned: true}}
- {spawn: Griddle, as: grill, at: "0,1"}
- {use: ball, on: grill}
- wait: 20s
- {expect: ball, is: DoughBall}
- {order: high, on: grill}
- wait: 6s
- {expect: ball, is: Flatbread}
---
name: Only a dead animal is butchered, and a large one only by a spike
steps:
- {spawn: Hen, as: hen}
- {use: Cleaver, on: hen, refused: unable to act}
- {set: hen, incapacitated: true}
- {use: Cleaver, on: hen}
- {spawn: Boar, as: boar}
- {set: boar, incapacitated: true}
- {use: Cleaver, on: boar, refused: KitchenSpike}
- {spawn: Hook, at: "2,0"}
- {use: Cleaver, on: boar}
- {expect: floor, holds: {Chop: 7}}
