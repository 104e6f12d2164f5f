name: Replacing a system, and cancelling instead
steps:
- {ship: Wren, credits: 275}
- {buy: Cannon, refused: the shop is closed}
- shop: open
- buy: Cannon
- {expect: shipyard, state: PlacingSystem, credits: 200, held: 75, highlighted: 7}
- {click: "0,0", refused: no room}
- {click: "5,3", as: gun}
- {expect: gun, is: Cannon, at: "4,2", anchored: true}
- {expect: shipyard, offers: {Cannon: has one already, Furnace: for sale}}
- buy: ShieldGenerator
- hover: 4,2
- {expect: shipyard, credits: 75, netPrice: 88}
- rightClick:
- {expect: shipyard, state: InShop, credits: 200, highlighted: 0}
- buy: ShieldGenerator
- click: 4,2
- {expect: shipyard, credits: 112, rooms: {battery: ShieldGenerator, bay: none}}
- reload:
- {expect: shipyard, state: Idle, credits: 112}
- undo:
- {expect: shipyard, credits: 200, rooms: {battery: Cannon}}
- redo:
- {expect: shipyard, credits: 112}
---
name: To battle and back
steps:
- ship: Wren
- {battle: , refused: no crew}
- shop: open
- buy: Deckhand
- {spawn: Wall, at: "3,3"}
- {click: "3,3", refused: nobody can stand}
- {click: "4,2", as: hand}
- shop: close
- battle:
- {shop: open, refused: in battle}
- {return: , credits: 50, loot: {Coal: 2}}
- {expect: shipyard, state: Idle, credits: 210, crew: 1}
- {expect: floor, holds: {Coal: 2}}
---
name: A reload forgets what came after the save
steps:
- {spawn: Girder, as: beam}
- {use: SteelSheet, count: 2, wait: false}
- wait: 0.5s
- save:
- delete: beam
- reload:
- {expect: builder, tasks: 1}
- wait: done
- {expect: beam, is: Wall}
