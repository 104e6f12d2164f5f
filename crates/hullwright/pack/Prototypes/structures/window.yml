- type: constructionGraph
  id: Window
  start: start
  graph:
  - node: start
    edges:
    - to: frame
      steps:
      - {material: Rod, amount: 2, doAfter: 1}

  - node: frame
    entity: WindowFrame
    edges:
    - to: window
      conditions:
      - !type:EntityAnchored
      steps:
      - {material: Glass, amount: 2, doAfter: 2}
    - to: start
      steps:
      - {tool: Cutting, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: SteelRod, amount: 2}
      - !type:DeleteEntity

  - node: window
    entity: Window
    edges:
    - to: frame
      steps:
      - tool: Screwing
        doAfter: 1
        completed:
        - !type:VisualizerDataInt {key: unscrewed, data: 1}
      - {tool: Prying, doAfter: 1}
      completed:
      - !type:SpawnPrototype {prototype: GlassSheet, amount: 2}

- type: entity
  id: WindowFrame
  parent: BaseStructure
  name: window frame
  description: A window, but for the glass.
  components:
  - {type: Sprite, sprite: window.rsi, state: frame}
  - type: Construction
    graph: Window
    node: frame

- type: entity
  id: Window
  parent: BaseHull
  name: window
  description: A wall with a view.
  components:
  - {type: Sprite, sprite: window.rsi}
  - {type: IconSmooth, key: windows, base: pane}
  - {type: Icon, sprite: window.rsi, state: pane}
  - type: GenericVisualizer
    visuals:
      unscrewed:
        screws:
          1: {state: loose}
  - type: Construction
    graph: Window
    node: window
  - type: Tag
    tags: [Window]
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {damage: 50}
      behaviors:
      - !type:ChangeConstructionNodeBehavior {node: frame}

- type: construction
  id: Window
  graph: Window
  startNode: start
  targetNode: window
  category: category-hull
  placementMode: SnapgridCenter
  canRotate: false
  conditions:
  - !type:TileNotBlocked {filterMobs: true}
