# Each visit has all of the first two shelves, and a pick from the third.
- type: shop
  id: Chandlery
  shelves:
  - offers: [Deckhand, Rigger]
  - offers: [Cannon, Furnace, ShellPress, ShieldGenerator, ShieldKit]
  - {offers: [Helm, Sensors, Railgun], pick: 2}

- {type: shopOffer, id: Deckhand, crew: Deckhand, price: 40, stock: 3}
- {type: shopOffer, id: Rigger, crew: Rigger, price: 65}

- {type: shopOffer, id: Cannon, system: Cannon, price: 75}
- {type: shopOffer, id: Railgun, system: Railgun, price: 150}
- {type: shopOffer, id: Furnace, system: Furnace, price: 30}
- {type: shopOffer, id: ShellPress, system: ShellPress, price: 60}
- {type: shopOffer, id: ShieldGenerator, system: ShieldGenerator, price: 125}
- {type: shopOffer, id: Helm, system: HelmComputer, price: 75, rooms: [bridge]}
- {type: shopOffer, id: Sensors, system: SensorComputer, price: 60}

# A frame with its board in, which the crew complete.
- type: shopOffer
  id: ShieldKit
  name: offer-shield-kit
  system: ShieldGenerator
  node: frame
  contents:
    machine_board: {ShieldBoard: 1}
  price: 70
