# A `tool` is a quality that steps ask for. Any entity whose `Tool` lists it will do.

- {type: tool, id: Anchoring, name: tool-anchoring, toolName: tool-wrench, spawn: Wrench}
- {type: tool, id: Screwing, name: tool-screwing, toolName: tool-screwdriver, spawn: Screwdriver}
- {type: tool, id: Prying, name: tool-prying, toolName: tool-crowbar, spawn: Crowbar}
- {type: tool, id: Cutting, name: tool-cutting, toolName: tool-cutter, spawn: Cutter}
- {type: tool, id: Welding, name: tool-welding, toolName: tool-welder, spawn: Welder}
- {type: tool, id: Pulsing, name: tool-pulsing, toolName: tool-probe, spawn: Probe}

- type: entity
  id: Wrench
  parent: BaseItem
  name: wrench
  description: Fixes things to the floor, and frees them again.
  components:
  - {type: Sprite, sprite: tools.rsi, state: wrench}
  - type: Tool
    qualities: [Anchoring]

- type: entity
  id: Screwdriver
  parent: BaseItem
  name: screwdriver
  description: Opens panels, and finishes most things.
  components:
  - {type: Sprite, sprite: tools.rsi, state: screwdriver}
  - type: Tool
    qualities: [Screwing]

- type: entity
  id: Crowbar
  parent: BaseItem
  name: crowbar
  description: For what will not come out politely.
  components:
  - {type: Sprite, sprite: tools.rsi, state: crowbar}
  - type: Tool
    qualities: [Prying]

- type: entity
  id: Cutter
  parent: BaseItem
  name: wire cutter
  description: Cuts wires, and mends them too.
  components:
  - {type: Sprite, sprite: tools.rsi, state: cutter}
  - type: Tool
    qualities: [Cutting]

- type: entity
  id: Hammer
  parent: BaseItem
  name: hammer
  description: Good for fifty jobs at an anvil.
  components:
  - {type: Sprite, sprite: tools.rsi, state: hammer}
  - {type: Wear, uses: 50}

- type: entity
  id: Probe
  parent: BaseItem
  name: circuit probe
  description: Pulses the wires behind a panel, which works a door's bolts.
  components:
  - {type: Sprite, sprite: tools.rsi, state: probe}
  - type: Tool
    qualities: [Pulsing]

- type: entity
  id: Welder
  parent: BaseItem
  name: welder
  description: Must be lit, and burns fuel for as long as it is.
  components:
  - type: Sprite
    sprite: tools.rsi
    layers:
    - {state: welder}
    - {state: flame, map: [flame], shader: unshaded, visible: false}
  - type: GenericVisualizer
    visuals:
      enum.ToggleableVisuals.Enabled:
        flame:
          True: {visible: true}
          False: {visible: false}
  - {type: PointLight, enabled: false, radius: 2, color: "#6fd3f2"}
  - type: Tool
    qualities: [Welding]
  - type: Welder
  - type: Appearance
  - type: RefillableSolution
    solution: Welder
  - type: SolutionContainerManager
    solutions:
      Welder:
        maxVol: 100
        reagents:
        - {ReagentId: WeldingFuel, Quantity: 100}

- type: entity
  id: FuelCan
  parent: BaseItem
  name: fuel can
  description: Refills a welder.
  components:
  - {type: Sprite, sprite: tools.rsi, state: fuel_can}
  - type: DrainableSolution
    solution: can
  - type: SolutionContainerManager
    solutions:
      can:
        reagents:
        - {ReagentId: WeldingFuel, Quantity: 500}

- type: reagent
  id: WeldingFuel
  name: reagent-welding-fuel

- type: entity
  id: Extinguisher
  parent: BaseItem
  name: fire extinguisher
  description: Belongs in its cabinet.
  components:
  - {type: Sprite, sprite: tools.rsi, state: extinguisher}
  - type: Tag
    tags: [Extinguisher]

- type: Tag
  id: Extinguisher
