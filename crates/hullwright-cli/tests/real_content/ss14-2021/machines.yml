name: A computer keeps the board that it was built with
steps:
- ghost: Computer
- {build: it, with: SupplyComputerCircuitboard}
- {expect: it, is: ComputerSupplyOrdering, holds: {SupplyComputerCircuitboard: 1}}
- dismantle: it
- {expect: floor, holds: {SupplyComputerCircuitboard: 1, Steel: 5, Cable: 5, Glass: 2}}
---
name: A machine that was never built still has its parts
steps:
- spawn: Autolathe
- dismantle: it
- expect: floor
  holds: {AutolatheMachineCircuitboard: 1, MatterBinStockPart: 3, MicroManipulatorStockPart: 1, Glass: 1, Cable: 1, Steel: 5}
