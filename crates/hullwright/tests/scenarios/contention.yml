# What happens when plans go wrong, or two builders get in each other's way.

name: Of two who finish one step on one tick, one succeeds and the other keeps their steel
steps:
- {actor: ann, at: "0,0"}
- {actor: bob, at: "2,0"}
- spawn: Girder
- {use: SteelSheet, count: 2, by: ann, wait: false}
- {use: SteelSheet, count: 2, by: bob, wait: false}
- wait: done
- {expect: it, is: Wall}
- {expect: ann, holds: nothing}
- {expect: bob, holds: {Steel: 2}}
- {use: Welder, by: ann, wait: false}
- {use: Welder, by: bob, wait: false}
- wait: done
- {expect: it, is: Girder}
- {expect: floor, holds: {Steel: 2}}
---
name: A later finisher completes the next step if their item fits it
prototypes:
- {type: entity, id: Pile, components: [{type: Construction, graph: Pile, node: low}]}
- type: constructionGraph
  id: Pile
  start: low
  graph:
  - {node: low, edges: [{to: high, steps: [{material: Steel, doAfter: 1}, {material: Steel, doAfter: 9}]}]}
  - {node: high}
steps:
- actor: ann
- actor: bob
- spawn: Pile
- {use: SteelSheet, by: ann, wait: false}
- {use: SteelSheet, by: bob, wait: false}
- wait: 1s
- {expect: it, node: high}
---
name: An ingredient that is dropped, split or deleted during a step is not consumed
steps:
- spawn: Girder
- {give: SteelSheet, count: 3, as: steel}
- {use: steel, wait: false}
- wait: 1s
- drop: builder
- wait: 2s
- {expect: it, is: Girder, step: none}
- {expect: floor, holds: {Steel: 3}}
- {use: steel, wait: false}
- wait: 1s
- split: 2
- {expect: builder, tasks: 1}
- wait: 2s
- {expect: it, is: Girder, step: none}
- {expect: builder, holds: {Steel: 3}}
- hand: 1
- {use: held, wait: false}
- wait: 1s
- {expect: builder, tasks: 1}
- hand: 0
- {expect: builder, tasks: 0}
- delete: steel
- {give: SteelSheet, count: 2, as: doomed}
- {use: doomed, wait: false}
- wait: 1s
- delete: doomed
- wait: 2s
- {expect: it, is: Girder, step: none}
---
name: Moving, a blow, a wall in the way and a second click each end the work
steps:
- {spawn: Girder, at: "1.4,0"}
- {use: Wrench, wait: false}
- {move: builder, to: "0,0.3"}
- {expect: builder, tasks: 1}
- {move: builder, to: "0,0.31"}
- {expect: builder, tasks: 0}
- {use: Wrench, wait: false}
- {damage: builder, types: {Blunt: 0.5}}
- {expect: builder, tasks: 1}
- {damage: builder, types: {Blunt: 1}}
- {expect: builder, tasks: 0}
- {use: Wrench, wait: false}
- {use: held, refused: called off}
- {use: SteelSheet, count: 2, wait: false}
- wait: tick
- {damage: builder, types: {Blunt: 5}}
- {expect: builder, tasks: 1}
- {set: builder, incapacitated: true}
- {expect: builder, tasks: 0}
- {use: held, refused: unable to act}
- {set: builder, incapacitated: false}
- {move: builder, to: "0,0"}
- {use: Wrench, wait: false}
- {spawn: Wall, at: "0.7,0", as: wall}
- {expect: builder, tasks: 0}
---
name: Someone weightless may drift while using a tool
steps:
- spawn: Girder
- {set: builder, weightless: true}
- {use: Wrench, wait: false}
- {move: builder, to: "0,0.6"}
- wait: done
- {expect: it, anchored: false}
---
name: A cancelled first step opens all edges again, but a finished one fixes the edge
steps:
- spawn: Girder
- {use: SteelSheet, count: 2, wait: false}
- wait: 1s
- {expect: it, step: 0}
- cancel: builder
- {expect: it, step: none}
- {use: SteelRod, count: 4}
- {use: ArmourPlate, count: 2}
- {expect: it, node: braced, step: 1}
- {use: Cutter, refused: it takes a tool for Welding}
- use: Wrench
- {use: Welder, refused: it must be anchored}
- use: Wrench
- use: Welder
- {expect: it, is: ArmouredWall}
---
name: One who gives up does not release the edge under another
steps:
- actor: ann
- actor: bob
- spawn: Girder
- {use: SteelSheet, count: 2, by: ann, wait: false}
- {use: SteelSheet, count: 2, by: bob, wait: false}
- wait: 1s
- cancel: ann
- {use: SteelRod, count: 4, by: ann, refused: it takes a stack of 2 Steel}
- wait: done
- {expect: it, is: Wall}
---
name: Deleting the entity skips later actions and drops queued clicks
prototypes:
- {type: entity, id: Bubble, components: [{type: Construction, graph: Bubble, node: whole}]}
- type: constructionGraph
  id: Bubble
  start: whole
  graph:
  - node: whole
    edges:
    - to: burst
      steps: [{material: Glass}]
      completed:
      - !type:SpawnPrototype {prototype: SteelRod}
      - !type:DeleteEntity
      - !type:SpawnPrototype {prototype: Wrench}
  - {node: burst, actions: [!type:SpawnPrototype {prototype: Crowbar}]}
steps:
- actor: ann
- actor: bob
- spawn: Bubble
- {use: GlassSheet, by: ann, wait: false}
- {use: GlassSheet, by: bob, wait: false}
- wait: tick
- {expect: floor, holds: {Rod: 1}}
- {expect: bob, holds: {Glass: 1}}
---
name: Hints follow a detour, and taking apart is offered only where there is a way
steps:
- ghost: Wall
- {expect: it, hint: "Planned: wall It takes 2 × steel next."}
- {use: SteelSheet, count: 2}
- {expect: it, target: wall, hint: "On the way to wall: It takes 2 × steel next."}
- {use: SteelRod, count: 4}
- {expect: it, node: braced, target: wall, hint: wire cutter}
- deconstruct: it
- {expect: it, target: start, hint: "To take it apart:"}
- use: Cutter
- {expect: it, hint: Loosen it from the floor first.}
- {deconstruct: it, refused: nothing happens}
- spawn: SteelRod
- {deconstruct: it, refused: no way}
