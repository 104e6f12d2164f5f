# Guns, their shells, and the press that makes those.

- {type: stack, id: Shell, name: stack-shell, spawn: Shell, maxCount: 12}
- {type: Tag, id: Ammunition}
- {type: Tag, id: Pressable}

- type: entity
  id: Shell
  parent: BaseMaterial
  name: shell
  description: For a cannon or a railgun.
  components:
  - {type: Sprite, sprite: ship.rsi, layers: [{state: shell_1, map: [pile]}]}
  - type: Stack
    stackType: Shell
    layerStates: [shell_1, shell_2, shell_3]
  - {type: Tag, tags: [Ammunition]}

- {type: craftRecipe, id: ForgeShell, parent: BaseForging, takes: [Steel], gives: [Shell]}
- {type: craftRecipe, id: PressShells, station: ShellPress, takes: [Steel], gives: {Shell: 3}, time: 2}

- type: entity
  id: BaseDuctedMachine
  parent: BaseMachine
  abstract: true
  components:
  - {type: CargoLinkVisuals, sprite: ducts.rsi, state: stub}
  - {type: Tag, tags: [Unstackable]}

- type: entity
  id: ShellPress
  parent: BaseDuctedMachine
  name: shell press
  description: Takes steel at the left, and gives three shells for each sheet at the right.
  components:
  - type: Sprite
    sprite: ship.rsi
    layers:
    - {state: press, map: [body]}
    - &panel {sprite: machine.rsi, state: panel, map: [enum.WiresVisualLayers.MaintenancePanel]}
  - type: GenericVisualizer
    visuals:
      enum.StationVisuals.Working:
        body: {True: {state: pressing}, False: {state: press}}
  - {type: Machine, board: PressBoard}
  - {type: Station, automatic: true}
  - type: Logistics
    groups:
      steel: {role: Input, whitelist: {tags: [Pressable]}}
      output: {role: Output}
    faces: {west: steel, east: output}

- type: entity
  id: BaseGun
  parent: BaseDuctedMachine
  abstract: true
  components:
  - {type: Readout, sprite: digits.rsi, color: "#ffc95c", offset: "-0.15625,-0.28125"}
  - type: Logistics
    groups:
      magazine: {role: Input, whitelist: {tags: [Ammunition]}}
    faces: {all: magazine}

- type: entity
  id: Cannon
  parent: BaseGun
  name: cannon
  description: Fires often. It takes shells by hand, or by duct from any side.
  components:
  - type: Sprite
    sprite: ship.rsi
    layers:
    - {state: cannon, map: [body]}
    - {state: flash, map: [flash], shader: unshaded, visible: false}
    - *panel
  - type: GenericVisualizer
    visuals:
      firing:
        body: {True: {state: cannon_firing}, False: {state: cannon}}
        flash: {True: {visible: true}, False: {visible: false}}
  - {type: Machine, board: CannonBoard}

- type: entity
  id: Railgun
  parent: BaseGun
  name: railgun
  description: Fires seldom and hard, straight through shields. It takes shells as a cannon does.
  components:
  - type: Sprite
    sprite: ship.rsi
    layers:
    - {state: railgun}
    - {state: charge, shader: unshaded}
    - {state: flash, map: [flash], shader: unshaded, visible: false, color: "#6fd3f2"}
    - *panel
  - type: GenericVisualizer
    visuals:
      firing:
        flash: {True: {visible: true}, False: {visible: false}}
  - {type: Machine, board: RailgunBoard}

- type: entity
  id: PressBoard
  parent: BaseItem
  name: press board
  description: Makes a machine frame into a shell press.
  components:
  - {type: Sprite, sprite: ship.rsi, state: press_board}
  - {type: MachineBoard, prototype: ShellPress, stackRequirements: {Steel: 4, Rod: 2}}

- type: entity
  id: CannonBoard
  parent: BaseItem
  name: cannon board
  description: Makes a machine frame into a cannon.
  components:
  - {type: Sprite, sprite: ship.rsi, state: cannon_board}
  - {type: MachineBoard, prototype: Cannon, stackRequirements: {Armour: 3, Rod: 2}}

- type: entity
  id: RailgunBoard
  parent: BaseItem
  name: railgun board
  description: Makes a machine frame into a railgun. No loom can weave one.
  components:
  - {type: Sprite, sprite: ship.rsi, state: railgun_board}
  - type: MachineBoard
    prototype: Railgun
    stackRequirements: {Armour: 2}
    tagRequirements:
      Coil: {amount: 3, defaultPrototype: FieldCoil}

- {type: craftRecipe, id: PressBoard, parent: BaseBoard, gives: [PressBoard]}
- {type: craftRecipe, id: CannonBoard, parent: BaseBoard, gives: [CannonBoard]}
