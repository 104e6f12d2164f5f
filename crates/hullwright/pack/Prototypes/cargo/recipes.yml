- type: construction
  id: Duct
  graph: Cargo
  startNode: start
  targetNode: duct
  category: category-cargo
  placementMode: SnapgridCenter
  canRotate: false
  conditions: &free
  - !type:TileNotBlocked
  - !type:NoUnstackableInTile

- type: construction
  id: PaintedDuct
  graph: Cargo
  startNode: start
  targetNode: paintedDuct
  category: category-cargo
  placementMode: SnapgridCenter
  canRotate: false
  conditions: *free

- type: construction
  id: Bin
  graph: Cargo
  startNode: start
  targetNode: bin
  category: category-cargo
  placementMode: SnapgridCenter
  canRotate: false
  conditions: *free

- type: construction
  id: Silo
  graph: Cargo
  startNode: start
  targetNode: silo
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

- type: construction
  id: CargoExtractor
  graph: Cargo
  startNode: start
  targetNode: extractor
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

- type: construction
  id: CargoInserter
  graph: Cargo
  startNode: start
  targetNode: inserter
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

- type: construction
  id: CargoBuffer
  graph: Cargo
  startNode: start
  targetNode: buffer
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

- type: construction
  id: CargoSplitter
  graph: Cargo
  startNode: start
  targetNode: splitter
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

- type: construction
  id: CargoOverflowGate
  graph: Cargo
  startNode: start
  targetNode: overflowGate
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

- type: construction
  id: CargoMerger
  graph: Cargo
  startNode: start
  targetNode: merger
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

- type: construction
  id: CargoFilter
  graph: Cargo
  startNode: start
  targetNode: filter
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

- type: construction
  id: CargoValve
  graph: Cargo
  startNode: start
  targetNode: valve
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

- type: construction
  id: CargoGate
  graph: Cargo
  startNode: start
  targetNode: gate
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

- type: construction
  id: CargoMeter
  graph: Cargo
  startNode: start
  targetNode: meter
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

- type: construction
  id: CargoMonitor
  graph: Cargo
  startNode: start
  targetNode: monitor
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

- type: construction
  id: CargoAccumulator
  graph: Cargo
  startNode: start
  targetNode: accumulator
  category: category-cargo
  placementMode: SnapgridCenter
  conditions: *free

# Only an actor with this tag may build what makes something from nothing, or nothing from something.
- type: Tag
  id: Creative

- type: construction
  id: CargoSource
  graph: Cargo
  startNode: start
  targetNode: source
  category: category-cargo
  placementMode: SnapgridCenter
  entityWhitelist: {tags: [Creative]}
  conditions: *free

- type: construction
  id: CargoVoider
  graph: Cargo
  startNode: start
  targetNode: voider
  category: category-cargo
  placementMode: SnapgridCenter
  entityWhitelist: {tags: [Creative]}
  conditions: *free
