# Something to build takes three prototypes: the thing, its graph, and a recipe for the menu.

- type: entity
  id: Locker
  parent: BaseStructure
  name: locker
  description: A crate with a coat of green paint.
  components:
  - type: Sprite
    sprite: crate.rsi # A folder in Textures
    state: closed
    color: "#9fe0a0"
  - type: EntityStorage
  - type: Construction
    graph: Locker
    node: locker

- type: constructionGraph
  id: Locker
  start: start
  graph:
  - node: start
    edges:
    - to: locker
      steps:
      - material: Steel
        amount: 4
        doAfter: 2

  - node: locker
    entity: Locker
    edges:
    - to: start
      steps:
      - tool: Screwing
        doAfter: 1
      completed:
      - !type:EmptyAllContainers
      - !type:SpawnPrototype
        prototype: SteelSheet
        amount: 4 # Make this 5, and `hullwright check` finds the exploit.
      - !type:DeleteEntity

- type: construction
  id: Locker
  graph: Locker
  startNode: start
  targetNode: locker
  category: category-furniture # An id in Locale
  placementMode: SnapgridCenter
  conditions:
  - !type:TileNotBlocked
