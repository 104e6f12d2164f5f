# How ducts, stores and cargo machines are built. What is in one drops when it is taken apart.

- type: constructionGraph
  id: Cargo
  start: start
  graph:
  - node: start
    edges:
    - to: duct
      steps: &duct
      - {material: Steel, amount: 1, doAfter: 0.5}
    - {to: paintedDuct, steps: *duct}
    - to: bin
      steps: &store
      - {material: Steel, amount: 4, doAfter: 2}
    - {to: silo, steps: *store}
    - to: extractor
      steps: &machine
      - {material: Steel, amount: 2, doAfter: 1}
      - {material: Cable, amount: 1, doAfter: 0.5}
    - {to: inserter, steps: *machine}
    - {to: buffer, steps: *machine}
    - {to: splitter, steps: *machine}
    - {to: overflowGate, steps: *machine}
    - {to: merger, steps: *machine}
    - {to: filter, steps: *machine}
    - {to: valve, steps: *machine}
    - {to: gate, steps: *machine}
    - {to: meter, steps: *machine}
    - {to: monitor, steps: *machine}
    - {to: accumulator, steps: *machine}
    - {to: source, steps: *machine}
    - {to: voider, steps: *machine}

  - node: duct
    entity: Duct
    edges: &undoDuct
    - to: start
      steps:
      - {tool: Screwing, doAfter: 0.5}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 1}
      - !type:DeleteEntity
  - {node: paintedDuct, entity: PaintedDuct, edges: *undoDuct}

  - node: bin
    entity: Bin
    edges: &undoStore
    - to: start
      steps:
      - {tool: Screwing, doAfter: 2}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 4}
      - !type:DeleteEntity
  - {node: silo, entity: Silo, edges: *undoStore}

  - node: extractor
    entity: CargoExtractor
    edges: &undoMachine
    - to: start
      steps:
      - {tool: Screwing, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: SteelSheet, amount: 2}
      - !type:SpawnPrototype {prototype: CableCoil, amount: 1}
      - !type:DeleteEntity
  - {node: inserter, entity: CargoInserter, edges: *undoMachine}
  - {node: buffer, entity: CargoBuffer, edges: *undoMachine}
  - {node: splitter, entity: CargoSplitter, edges: *undoMachine}
  - {node: overflowGate, entity: CargoOverflowGate, edges: *undoMachine}
  - {node: merger, entity: CargoMerger, edges: *undoMachine}
  - {node: filter, entity: CargoFilter, edges: *undoMachine}
  - {node: valve, entity: CargoValve, edges: *undoMachine}
  - {node: gate, entity: CargoGate, edges: *undoMachine}
  - {node: meter, entity: CargoMeter, edges: *undoMachine}
  - {node: monitor, entity: CargoMonitor, edges: *undoMachine}
  - {node: accumulator, entity: CargoAccumulator, edges: *undoMachine}
  - {node: source, entity: CargoSource, edges: *undoMachine}
  - {node: voider, entity: CargoVoider, edges: *undoMachine}
