# The cargo machines. `CargoMachine` also takes a `rate`, and the settings that one starts with.

- type: entity
  id: CargoExtractor
  parent: BaseCargo
  name: extractor
  description: Takes from the block behind it, and sends that on from any other face.
  components:
  - {type: Sprite, state: extractor}
  - {type: CargoLinkVisuals, state: neck}
  - {type: Construction, node: extractor}
  - {type: CargoMachine, kind: Extractor}

- type: entity
  id: CargoInserter
  parent: BaseCargo
  name: inserter
  description: Puts what arrives straight into the block behind it.
  components:
  - {type: Sprite, state: inserter}
  - {type: CargoLinkVisuals, state: neck}
  - {type: Construction, node: inserter}
  - {type: CargoMachine, kind: Inserter}

- type: entity
  id: CargoBuffer
  parent: BaseCargo
  name: buffer
  description: Holds one stack.
  components:
  - {type: Sprite, state: buffer}
  - {type: Construction, node: buffer}
  - {type: CargoMachine, kind: Buffer}

- type: entity
  id: CargoSplitter
  parent: BaseCargo
  name: splitter
  description: Sends so many left, then so many right, and waits for whichever is due.
  components:
  - {type: Sprite, state: splitter}
  - {type: Construction, node: splitter}
  - {type: CargoMachine, kind: Splitter}

- type: entity
  id: CargoOverflowGate
  parent: BaseCargo
  name: overflow gate
  description: Sends each item to the side that it prefers, or else to the other.
  components:
  - {type: Sprite, state: overflow}
  - {type: Construction, node: overflowGate}
  - {type: CargoMachine, kind: OverflowGate}

- type: entity
  id: CargoMerger
  parent: BaseCargo
  name: merger
  description: Joins the lines at its sides into one at its front.
  components:
  - {type: Sprite, state: merger}
  - {type: Construction, node: merger}
  - {type: CargoMachine, kind: Merger}

- type: entity
  id: CargoFilter
  parent: BaseCargo
  name: filter
  description: Sends what matches a sample left, and the rest right.
  components:
  - {type: Sprite, state: filter}
  - type: ItemDisplay
  - {type: Construction, node: filter}
  - {type: CargoMachine, kind: Filter}

- type: entity
  id: CargoValve
  parent: BaseCargo
  name: valve
  description: Lets items out only while it is open. A bare hand turns it.
  components:
  - {type: Sprite, layers: [{state: valve, map: [body]}]}
  - type: GenericVisualizer
    visuals:
      enum.CargoVisuals.Open:
        body: {True: {state: valve_open}, False: {state: valve}}
  - {type: Construction, node: valve}
  - {type: CargoMachine, kind: Valve}

- type: entity
  id: CargoGate
  parent: BaseCargo
  name: gate
  description: Passes so many from the left, then one from the right.
  components:
  - {type: Sprite, state: gate}
  - {type: Construction, node: gate}
  - {type: CargoMachine, kind: Gate}

- type: entity
  id: CargoMeter
  parent: BaseCargo
  name: meter
  description: Shows the items that pass in a second.
  components:
  - {type: Sprite, state: meter}
  - {type: Readout, key: enum.CargoVisuals.Reading, decimals: 2, sprite: digits.rsi, color: "#9be87f", offset: "0,0.09375"}
  - {type: Construction, node: meter}
  - {type: CargoMachine, kind: Meter}

- type: entity
  id: CargoMonitor
  parent: BaseCargo
  name: monitor
  description: A buffer that shows what is in it.
  components:
  - {type: Sprite, state: monitor}
  - {type: ItemDisplay, offset: "0,0.0625"}
  - {type: Readout, sprite: digits.rsi, offset: "0,-0.125"}
  - {type: Construction, node: monitor}
  - {type: CargoMachine, kind: Monitor}

- type: entity
  id: CargoAccumulator
  parent: BaseCargo
  name: accumulator
  description: Gathers a batch, and takes no more until that has left.
  components:
  - {type: Sprite, state: accumulator}
  - {type: Construction, node: accumulator}
  - {type: CargoMachine, kind: Accumulator}

- type: entity
  id: CargoSource
  parent: BaseCargo
  name: creative source
  description: Gives endless copies of its sample.
  components:
  - {type: Sprite, state: source}
  - {type: Construction, node: source}
  - {type: CargoMachine, kind: Source}

- type: entity
  id: CargoVoider
  parent: BaseCargo
  name: creative voider
  description: What goes in is gone.
  components:
  - {type: Sprite, layers: [{state: voider}, {state: whirl, shader: unshaded}]}
  - {type: Construction, node: voider}
  - {type: CargoMachine, kind: Voider}
