# Cargo in a world. The library's own tests have the rules of routing; these have what ties them to
# entities, hands and content.

name: A line is built by hand, carries at its rate, and gives everything back
steps:
- {spawn: Bin, at: "-2,1", as: from}
- {spawn: Bin, at: "2,1", as: to}
- {stock: {IronOre: 10}, in: from}
- {ghost: CargoExtractor, at: "-1,1", facing: east, as: extractor}
- build: it
- {ghost: CargoInserter, at: "1,1", facing: west, as: inserter}
- build: it
- {expect: extractor, status: {front: no link}, hint: nothing is linked}
- {ghost: Duct, at: "0,1", as: duct}
- build: it
- {expect: duct, links: [east, west], appearance: {enum.CargoVisuals.East: true, enum.CargoVisuals.North: false}}
- {ghost: Duct, at: "0,1", refused: cannot be built there}
- wait: 4s
- {expect: to, holds: {IronOre: 4}}
- dismantle: duct
- {expect: inserter, links: [], status: {front: no link}}
- wait: 10s
- {expect: from, holds: nothing}
- dismantle: extractor
- {expect: to, holds: {IronOre: 4}}
- {expect: floor, holds: {IronOre: 6, Steel: 3, Cable: 1}}
---
name: A budget comes from one slot, and goes to the first that fit
prototypes:
- type: entity
  id: Giver
  components:
  - {type: Transform, anchored: true}
  - {type: Logistics, groups: {items: {role: Output, slots: 3}}, faces: {all: items}, rate: 8}
- type: entity
  id: Taker
  components:
  - {type: Transform, anchored: true}
  - {type: Lock, locked: false}
  - {type: Logistics, groups: {items: {role: Input, slots: 3}}, faces: {all: items}}
steps:
- {spawn: Giver, at: "1,0", as: giver}
- {stock: {IronOre: 3, CopperOre: 20}}
- {spawn: Taker, at: "2,0", as: taker}
- {stock: {IronOre: 62}}
- wait: 1s
- {expect: taker, slots: {items: [{IronOre: 64}, {IronOre: 1}]}}
- {set: taker, locked: true}
- wait: 5s
- {expect: giver, status: {east: vetoed}, slots: {items: [nothing, {CopperOre: 20}]}}
- {set: taker, locked: false}
- wait: 1s
- {expect: taker, slots: {items: [{IronOre: 64}, {IronOre: 1}, {CopperOre: 8}]}}
- {refit: taker, filters: {items: {blacklist: {components: [Stack]}}}}
- {expect: giver, status: {east: filtered}}
- {refit: taker, filters: {items: {}}}
- {refit: giver, rate: 0}
- {expect: giver, status: {east: rate 0}}
- {refit: giver, rate: 64, faces: {east: none}}
- {expect: taker, links: []}
- {refit: giver, faces: {east: items}}
- wait: 1s
- {expect: giver, holds: nothing, status: {east: source empty}}
---
name: The very same tool arrives, and marked items stay apart
steps:
- {spawn: Bin, at: "1,0", as: from}
- {spawn: CargoExtractor, at: "1,1", facing: north}
- {spawn: CargoInserter, at: "1,2", facing: south}
- {spawn: Bin, at: "1,3", as: to}
- {give: Probe, as: probe}
- {use: probe, on: from}
- {spawn: Coal, count: 2, in: from, as: marked}
- {set: marked, attached: {poison: 1}}
- {stock: {Coal: 2}, in: from}
- wait: 10s
- {expect: probe, in: to}
- {expect: to, slots: {inventory: [{Probe: 1}, {Coal: 2}, {Coal: 2}]}}
- {move: builder, to: "0,3"}
- {take: probe}
- {expect: builder, holds: {Probe: 1}}
---
name: A click puts in what fits, and wakes the line
prototypes:
- type: entity
  id: Cup
  components:
  - {type: Transform, anchored: true}
  - {type: Logistics, groups: {cup: {}}, faces: {all: cup}}
steps:
- {spawn: Cup, as: cup}
- {spawn: CargoBuffer, at: "2,0", facing: west, as: buffer}
- wait: 5s
- {give: Coal, count: 60}
- {use: held, on: cup, wait: false}
- {give: Coal, count: 10}
- {use: held, on: cup, wait: false}
- {expect: cup, holds: {Coal: 64}}
- {expect: builder, holds: {Coal: 6}}
- {use: held, on: cup, refused: nothing happens}
- {stock: {IronOre: 1}, in: cup, refused: every slot}
- wait: 2s
- {expect: buffer, holds: {Coal: 2}}
---
name: Two extractors share one store, and nothing comes from one that is gone
steps:
- {spawn: Bin, at: "2,0", as: bin}
- {stock: {Coal: 10}}
- {spawn: CargoExtractor, at: "1,0", facing: west, as: first}
- {spawn: CargoExtractor, at: "3,0", facing: east, as: second}
- {refit: first, rate: 8}
- {refit: second, rate: 8}
- wait: 3s
- {expect: first, holds: {Coal: 8}}
- {expect: second, holds: {Coal: 2}}
- {stock: {Coal: 5}, in: bin}
- delete: bin
- wait: 3s
- {expect: first, holds: {Coal: 8}, status: {back: "nothing behind at 1,0"}}
- delete: first
- {take: output, from: first, refused: there is no entity}
- {expect: floor, holds: {Coal: 13}}
---
name: A line flows exactly while all its regions are loaded
steps:
- {spawn: CargoSource, at: "0,2", facing: west, as: source}
- {refit: it, samples: [Coal]}
- {spawn: CargoBuffer, at: "1,2", facing: west, as: buffer}
- {line: Duct, through: ["2,2", "39,2"]}
- {expect: buffer, status: {back: "dead end at 39,2"}, hint: "open at 39,2"}
- {floor: Plating, from: "40,2"}
- {spawn: Silo, at: "40,2", facing: west, as: silo}
- wait: 3s
- {expect: silo, holds: {Coal: 3}}
- unload: 20,2
- wait: 3s
- {expect: buffer, status: {east: "unloaded at 16,2"}}
- unload: 40,2
- reload:
- load: 20,2
- wait: 3s
- {expect: buffer, status: {east: "unloaded at 32,2"}}
- load: 40,2
- {expect: silo, holds: {Coal: 3}}
- wait: 100s
- {expect: silo, holds: {Coal: 103}, slots: {input: [{Coal: 103}]}}
---
name: An inserter keeps its group when it is unloaded, loosened or turned
prototypes:
- type: entity
  id: Kiln
  components:
  - {type: Transform, anchored: true}
  - type: Logistics
    groups:
      input: {role: Input}
      fuel: {role: Input, whitelist: {tags: [Burns]}}
      output: {role: Output}
- {type: Tag, id: Burns}
- {type: entity, id: Log, parent: BaseItem, components: [{type: Tag, tags: [Burns]}]}
steps:
- {spawn: Kiln, at: "2,0", as: kiln}
- {spawn: CargoInserter, at: "1,0", facing: west, as: inserter}
- {spawn: CargoExtractor, at: "1,1", as: extractor}
- {spawn: Bin, at: "1,2"}
- {stock: {IronOre: 1, Log: 1}}
- {expect: inserter, group: fuel}
- wait: 3s
- {expect: extractor, status: {front: filtered}}
- {expect: kiln, contains: {fuel: {Log: 1}}}
- {use: nothing, on: inserter}
- {configure: inserter, group: output, refused: no group}
- unload: 1,0
- load: 1,0
- {expect: inserter, group: input}
- {use: Wrench, on: inserter}
- {configure: inserter, group: next, refused: must be anchored}
- {move: inserter, facing: south}
- {use: Wrench, on: inserter}
- {expect: inserter, group: none, links: []}
- {move: inserter, facing: west}
- {expect: inserter, group: input, links: [north]}
---
name: A valve, a meter and a splitter, with a voider at the end
steps:
- {spawn: CargoSource, at: "0,1", facing: west}
- {refit: it, samples: [SteelSheet]}
- {spawn: CargoValve, at: "1,1", facing: west, as: valve}
- {spawn: CargoMeter, at: "2,1", facing: west, as: meter}
- {spawn: CargoSplitter, at: "3,1", facing: west, as: splitter}
- {refit: it, ratio: "0:1", refused: at least 1}
- {refit: it, window: 9, refused: no such setting}
- {spawn: CargoMonitor, at: "3,2", as: monitor}
- {spawn: CargoVoider, at: "3,0", facing: north}
- wait: 3s
- {expect: valve, holds: {Steel: 30}, status: {back: rate 0}}
- {use: nothing, on: valve, wait: false}
- wait: 2s
- {expect: meter, reading: 0.5}
- wait: 8s
- {expect: meter, reading: 1, appearance: {enum.CargoVisuals.Reading: 100}}
- {expect: monitor, appearance: {enum.CargoVisuals.Item: SteelSheet, enum.CargoVisuals.Count: 5}}
---
name: Ducts of two channels run side by side, and a line climbs a deck
prototypes:
- {type: cargoPace, id: Brisk, interval: 0.5, multiplier: 3}
- {type: entity, id: Riser, parent: CargoInserter, components: [{type: CargoMachine, front: down}]}
steps:
- {line: Duct, through: ["1,1", "3,1"], as: plain}
- {line: PaintedDuct, through: ["1,2", "3,2"], as: painted}
- {expect: plain, links: [west]}
- {expect: painted, links: [west]}
- {line: Duct, through: ["4,1", "4,1,1"]}
- {floor: Plating, from: "4,1,2"}
- {floor: Plating, from: "4,1,3"}
- {spawn: Riser, at: "4,1,2"}
- {spawn: Bin, at: "4,1,3", as: loft}
- {spawn: CargoExtractor, at: "0,1", facing: east}
- {spawn: Bin, at: "-1,1"}
- {stock: {Coal: 64}}
- wait: 2s
- {expect: loft, holds: {Coal: 12}}
---
name: A silo holds its many stacks even if they come by hand
steps:
- {spawn: Silo, as: silo}
- {use: Coal, count: 60}
- {use: Coal, count: 60}
- {expect: silo, holds: {Coal: 120}}
- {spawn: Bin, at: "0,1", as: bin}
- {stock: {Coal: 128}}
- {take: inventory, from: bin}
- {take: inventory, from: bin}
- {expect: builder, holds: {Coal: 128}}
---
name: A lock stops machines that have no slots, and hands too
prototypes:
- {type: entity, id: LockedSource, parent: CargoSource, components: [{type: Lock}, {type: CargoMachine, samples: [Coal]}]}
- {type: entity, id: LockedValve, parent: CargoValve, components: [{type: Lock}]}
steps:
- {spawn: LockedSource, at: "0,1", facing: west, as: source}
- {spawn: CargoBuffer, at: "1,1", facing: west, as: buffer}
- wait: 2s
- {expect: buffer, holds: nothing, status: {front: vetoed}}
- {set: source, locked: false}
- wait: 1s
- {expect: buffer, holds: {Coal: 64}}
- {spawn: LockedValve}
- {use: nothing, refused: unlocked}
---
name: A machine starts with the settings of its content, and passes its own to an upgrade
prototypes:
- type: constructionGraph
  id: Upgrade
  start: slow
  graph:
  - {node: slow, edges: [{to: fast, steps: [{material: Cable}]}]}
  - {node: fast, entity: FastSplitter}
- type: entity
  id: SlowSplitter
  parent: CargoSplitter
  components:
  - {type: Construction, graph: Upgrade, node: slow, containers: [input, left, right]}
  - {type: CargoMachine, ratio: "3:1"}
- type: entity
  id: FastSplitter
  parent: SlowSplitter
  components: [{type: Construction, node: fast}, {type: CargoMachine, ratio: "1:1", rate: 9}]
steps:
- spawn: SlowSplitter
- stock: {Coal: 4}
- {expect: it, contains: {left: {Coal: 3}, right: {Coal: 1}}}
- use: CableCoil
- stock: {Coal: 4}
- {expect: it, is: FastSplitter, contains: {left: {Coal: 6}, right: {Coal: 2}}}
---
name: An extractor leaves what the end of its line never takes, and puts back what it took too early
steps:
- {spawn: Bin, at: "-3,3", as: store}
- {spawn: CargoExtractor, at: "-2,3", facing: east, as: extractor}
- {stock: {SteelSheet: 3}, in: store}
- {stock: {IronOre: 4}, in: store}
- wait: 2s
- {expect: extractor, holds: {Steel: 2}}
- {spawn: Duct, at: "-1,3"}
- {spawn: Furnace, at: "0,3", as: furnace}
- wait: 10s
- {expect: furnace, contains: {ore: {IronOre: 4}}}
- {expect: store, holds: {Steel: 3}}
- {expect: extractor, holds: nothing, status: {front: filtered, back: filtered}}
---
name: Three extractors share a trickle evenly, and none waits while there is plenty
steps:
- {spawn: Bin, at: "0,3", as: store}
- {spawn: CargoExtractor, at: "1,3", facing: east, as: a}
- {spawn: CargoExtractor, at: "-1,3", facing: west, as: b}
- {spawn: CargoExtractor, at: "0,4", facing: north, as: c}
- {stock: {Coal: 2}, in: store}
- wait: 3s
- reload:
- {stock: {Coal: 1}, in: store}
- wait: 3s
- {stock: {Coal: 30}, in: store}
- wait: 4s
- {expect: a, holds: {Coal: 5}}
- {expect: b, holds: {Coal: 5}}
- {expect: c, holds: {Coal: 5}}
---
name: A splitter's new ratio holds at once, unless a side has had a part of its share
steps:
- {spawn: CargoSplitter, at: "4,0", facing: west, as: splitter}
- {refit: splitter, ratio: "3:1"}
- {stock: {Coal: 1}, in: splitter, container: input}
- {refit: splitter, ratio: "2:4"}
- {refit: splitter, ratio: "1:2"}
- {stock: {Coal: 4}, in: splitter, container: input}
- {expect: splitter, contains: {left: {Coal: 3}, right: {Coal: 2}}}
---
name: An automatic station keeps a slot for each ingredient and for its fuel, however fast one comes
prototypes:
- type: entity
  id: Kiln
  parent: BaseHearth
  components:
  - {type: Construction, node: furnace}
  - {type: Logistics, groups: {feed: {role: Input, slots: 4}, output: {role: Output}}, faces: {west: feed}}
- {type: craftRecipe, id: Glaze, station: Kiln, takes: [IronOre, Quartz], draws: {Heat: 1}, gives: [Glass]}
steps:
- {spawn: Silo, at: "-3,3", as: store}
- {spawn: CargoExtractor, at: "-2,3", facing: east, as: extractor}
- {refit: extractor, rate: 500}
- {spawn: Kiln, at: "-1,3", as: kiln}
- {stock: {IronOre: 1000}, in: store}
- wait: 10s
- {expect: kiln, contains: {feed: {IronOre: 128}}}
---
name: A glut of one ingredient does not keep another out
prototypes:
- type: entity
  id: Mixer
  parent: BaseStructure
  components:
  - {type: Station, automatic: true}
  - {type: Logistics, groups: {feed: {role: Input, slots: 2}, output: {role: Output}}, faces: {west: feed}}
- {type: craftRecipe, id: Blend, station: Mixer, takes: [Quartz, Coal], gives: [Glass], time: 1}
steps:
- {spawn: Bin, at: "-3,3", as: store}
- {spawn: CargoExtractor, at: "-2,3", facing: east, as: extractor}
- {refit: extractor, rate: 50}
- {spawn: Mixer, at: "-1,3", as: mixer}
- {stock: {Quartz: 190}, in: store}
- wait: 10s
- {stock: {Coal: 3}, in: store}
- wait: 10s
- {expect: mixer, contains: {output: {Glass: 3}}}
