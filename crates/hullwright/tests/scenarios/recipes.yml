# Ghosts and crafting: the first edge of a recipe.

name: An interrupted craft, or one that lacks its last ingredient, leaves every ingredient
steps:
- {give: SteelRod, count: 2}
- {craft: FieldCoil, refused: there is not a stack of 3 Cable in reach}
- {expect: builder, holds: {Rod: 1}}
- {expect: floor, holds: {Rod: 1}}
- {spawn: CableCoil, count: 3}
- {craft: FieldCoil, wait: false}
- {craft: FieldCoil, refused: crafting something already}
- {expect: floor, holds: {Rod: 1}}
- wait: 1s
- {move: builder, to: "-1,0"}
- {expect: floor, holds: {Rod: 2, Cable: 3}}
- craft: FieldCoil
- {expect: it, is: FieldCoil, in: builder}
---
name: One item fills one step
prototypes:
- {type: entity, id: Bundle, parent: BaseItem, components: [{type: Construction, graph: Bundle, node: bundle}]}
- type: constructionGraph
  id: Bundle
  start: start
  graph:
  - {node: start, edges: [{to: bundle, steps: [{tag: Coil}, {tag: Coil}, {tag: Coil}, {tag: Coil}]}]}
  - {node: bundle, entity: Bundle}
- {type: construction, id: Bundle, graph: Bundle, startNode: start, targetNode: bundle, objectType: Item}
steps:
- give: FieldCoil
- {craft: Bundle, refused: tagged `Coil`}
- {expect: floor, holds: {FieldCoil: 1}}
- {spawn: FieldCoil, count: 3}
- craft: Bundle
- {expect: floor, holds: nothing}
---
name: A box is emptied before it is used, and nothing anchored or unremovable is an ingredient
prototypes:
- {type: entity, id: Box, parent: BaseItem, components: [{type: Storage}, {type: Tag, tags: [Box]}]}
- {type: entity, id: FixedBox, parent: Box, components: [{type: Transform, anchored: true}]}
- {type: entity, id: GluedBox, parent: Box, components: [{type: Unremoveable}]}
- {type: entity, id: Robot, parent: BaseItem, components: [{type: Construction, graph: Robot, node: robot}]}
- type: constructionGraph
  id: Robot
  start: start
  graph:
  - {node: start, edges: [{to: robot, steps: [{tag: Box}]}]}
  - {node: robot, entity: Robot, edges: [{to: bigger, steps: [{tag: Box}]}]}
  - {node: bigger}
- {type: construction, id: Robot, graph: Robot, startNode: start, targetNode: robot, objectType: Item}
steps:
- spawn: FixedBox
- {give: GluedBox, as: glued}
- {craft: Robot, refused: tagged `Box`}
- {spawn: Box, as: box}
- {spawn: Wrench, in: box}
- craft: Robot
- {expect: box, exists: false}
- {expect: floor, holds: {Wrench: 1}}
- {use: glued, refused: does not fit}
- {drop: builder, refused: cannot be let go of}
---
name: Two small stacks do not add up to a large one
steps:
- {give: SteelSheet, count: 2}
- {give: SteelSheet, count: 1}
- ghost: Computer
- {use: held, refused: a stack of 3 Steel}
- {spawn: CableCoil, count: 2}
- {spawn: CableCoil, count: 1}
- spawn: SteelRod
- {craft: FieldCoil, refused: a stack of 3 Cable}
---
name: Ingredients come from a bag that is worn, but not through a wall or out of a crate
prototypes:
- {type: entity, id: Bag, parent: BaseItem, components: [{type: Storage}]}
steps:
- {spawn: Wall, at: "1,0"}
- {spawn: SteelSheet, at: "2,0"}
- {spawn: SteelSheet, at: "0,2.1"}
- {spawn: Crate, at: "-1,0", as: crate}
- {spawn: SteelSheet, in: crate}
- {craft: SteelRod, refused: in reach}
- {give: Bag, as: bag}
- {spawn: SteelSheet, count: 2, in: bag}
- wear: builder
- craft: SteelRod
- craft: SteelRod
- {expect: bag, holds: nothing}
- {expect: builder, contains: {hands: {Rod: 4}}}
---
name: A ghost gives the result its place and rotation, and goes away
steps:
- {spawn: Wall, at: "0,1"}
- {ghost: Cabinet, at: "0,1", facing: north, refused: must go on a wall}
- {ghost: Cabinet, at: "0,1", facing: east}
- {ghost: Cabinet, at: "0,1", facing: east, refused: a ghost there already}
- {spawn: GlassSheet, at: "0,0", as: glass}
- {ghost: Cabinet, at: "0,1.1", facing: west, as: cabinet}
- use: SteelSheet
- {expect: cabinet, is: Cabinet, at: "0,1.1", facing: west, anchored: true}
- {ghost: Cabinet, at: "0,1.1"}
- {ghost: Crate, at: "-1,0", facing: north}
- {use: SteelSheet, count: 3}
- {expect: it, is: Crate, facing: south}
---
name: A stale ghost blocks nothing, and nobody builds from a crate or another's ghost
steps:
- actor: ann
- actor: bob
- {ghost: Wall, as: stale}
- {use: SteelSheet, count: 2, by: bob, refused: not one of the actor's ghosts}
- {ghost: Wall, by: bob}
- {build: it, by: bob}
- {use: SteelSheet, count: 2, on: stale, refused: cannot be built there}
- ghost: Cabinet
- {expect: stale, exists: false}
- {ghost: Crate, at: "0,-1", as: planned}
- {spawn: Crate, at: "0,-1"}
- {ghost: Crate, at: "0,-1"}
- {expect: planned, exists: false}
- {ghost: Girder, at: "0,1", as: girder}
- {spawn: Crate, at: "0,0", as: crate}
- {move: ann, into: crate}
- {use: SteelSheet, count: 2, on: girder, refused: inside a container}
- delete: ann
- {expect: girder, exists: false}
---
name: A ghost needs a floor, a view and a builder near enough
steps:
- {floor: none, from: "1,0"}
- {ghost: Wall, refused: firm floor}
- {spawn: Wall, at: "0,1"}
- {ghost: Wall, at: "0,2", refused: "`Wall` is in the way"}
- {spawn: Window, at: "0,-1"}
- {ghost: Wall, at: "0,-3"}
- {use: SteelSheet, count: 2, refused: too far}
- {ghost: Wall, at: "-21,0", refused: too far}
- {ghost: SteelRod, refused: craft it}
- {craft: Wall, refused: place its ghost}
---
name: On a first edge the conditions are not tested, and node actions come before edge actions
prototypes:
- type: entity
  id: Post
  components: [{type: Construction, graph: Post, node: post}]
- type: constructionGraph
  id: Post
  start: start
  graph:
  - node: start
    actions: [!type:SpawnPrototype {prototype: Wrench}]
    edges:
    - to: post
      conditions: [!type:HasTag {tag: Never}]
      steps: [{material: Steel, store: core}]
      completed: [!type:SetAnchor {value: false}]
  - {node: post, entity: Post, actions: [!type:SetAnchor {}]}
- {type: construction, id: Post, graph: Post, startNode: start, targetNode: post, entityWhitelist: {tags: [Smith]}}
steps:
- {ghost: Post, refused: not for this actor}
- {set: builder, tags: Smith}
- ghost: Post
- use: SteelSheet
- {expect: it, is: Post, anchored: false, contains: {core: {Steel: 1}}}
- {expect: floor, holds: nothing}
