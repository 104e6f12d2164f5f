# Parents that the other files build on, floors, and people.

- type: entity
  id: BaseItem
  abstract: true
  components:
  - type: Sprite
    drawdepth: Items
  - type: Item

# Stands on the floor, and a wrench fixes or frees it.
- type: entity
  id: BaseStructure
  abstract: true
  components:
  - type: Sprite
    noRot: true
  - type: Transform
    anchored: true
  - type: Anchorable
  - type: Appearance
  - type: Damageable
  - type: Fixtures
    fixtures:
      body:
        shape: !type:PhysShapeAabb
          bounds: -0.45,-0.45,0.45,0.45
        layer: [MachineLayer]
        mask: [MachineMask]

# Fills its tile, and comes away only by being taken apart.
- type: entity
  id: BaseHull
  parent: BaseStructure
  abstract: true
  components:
  - type: Sprite
    drawdepth: Walls
  - type: Anchorable
    flags: [Anchorable]
  - type: Repairable
  - type: Fixtures
    fixtures:
      body:
        layer: [WallLayer]
        mask: [FullTileMask]

- type: entity
  id: Engineer
  name: engineer
  description: Has two hands and strong views on torque.
  components:
  - type: Sprite
    sprite: crew.rsi
    state: engineer
    drawdepth: Mobs
    noRot: true
  - type: Damageable

# With `Crew`, an actor takes jobs by itself.
- type: entity
  id: Deckhand
  parent: Engineer
  name: deckhand
  description: Will build anything, given a ghost and a heap of rocks.
  components:
  - {type: Sprite, state: deckhand}
  - type: Crew

- type: entity
  id: Rigger
  parent: Deckhand
  name: rigger
  description: Runs everywhere, with pockets for everything.
  components:
  - {type: Sprite, state: rigger}
  - {type: Crew, speed: 7, carry: 16}

- type: entity
  id: Cook
  parent: Deckhand
  name: cook
  description: Trusts the ingredients.
  components:
  - {type: Sprite, state: cook}

- type: tile
  id: Plating
  name: tile-plating
  sprite: /Textures/floors/plating.png
  isSubfloor: true

- type: tile
  id: Deck
  name: tile-deck
  sprite: /Textures/floors/deck.png
  variants: 5

- type: tile
  id: Walkway
  name: tile-walkway
  sprite: /Textures/floors/walkway.png

- type: damageType
  id: Blunt

- type: damageType
  id: Heat

- type: Tag
  id: Wall

- type: Tag
  id: Window
