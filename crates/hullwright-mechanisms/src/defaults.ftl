## Text for content whose own locale lacks these messages.

## Guides

construction-step-condition-entity-anchored = It has to be fixed to the floor.
construction-step-condition-entity-unanchored = It has to be loose from the floor.
construction-step-condition-wire-panel-open = Its panel has to be off.
construction-step-condition-wire-panel-close = Its panel has to be on.
construction-step-condition-wire-panel-lock = Its lock has to be engaged.
construction-step-condition-wire-panel-unlock = Its lock has to be released.
construction-step-condition-airlock-bolt = Its bolts have to be down.
construction-step-condition-airlock-unbolt = Its bolts have to be up.
construction-step-condition-toilet-lid-closed = Its lid has to be down.
construction-step-condition-machine-frame-board = Fit the board of a machine.
construction-step-condition-machine-frame-parts = Fit the parts that the board lists.
construction-guide-condition-door-weld = It has to be welded shut.
construction-guide-condition-door-unweld = Any weld has to be cut open.
construction-guide-condition-all-wires-cut = Every wire has to be cut.
construction-guide-condition-all-wires-intact = Every wire has to be whole.
construction-guide-condition-any-conditions = One of these has to hold:
construction-guide-condition-min-solution = It has to hold { $quantity } units of { $reagent }.
construction-guide-condition-solution-empty = It has to be drained.

## Examining

construction-examine-condition-entity-anchored = Fix it to the floor first.
construction-examine-condition-entity-unanchored = Loosen it from the floor first.
construction-examine-condition-wire-panel-open = Take its panel off first.
construction-examine-condition-wire-panel-close = Put its panel back first.
construction-examine-condition-lock = Engage its lock first.
construction-examine-condition-unlock = Release its lock first.
construction-examine-condition-airlock-bolt = Drop the bolts of the { $entityName } first.
construction-examine-condition-airlock-unbolt = Raise the bolts of the { $entityName } first.
construction-examine-condition-toilet-lid-closed = Put its lid down first.
construction-examine-condition-door-weld = Weld the { $entityName } shut first.
construction-examine-condition-door-unweld = Cut the weld on the { $entityName } first.
construction-examine-condition-all-wires-cut = Cut every wire first.
construction-examine-condition-all-wires-intact = Mend every wire first.
construction-examine-condition-any-conditions = See to one of these first:
construction-examine-condition-min-solution = Pour in { $quantity } more units of { $reagent } first.
construction-examine-condition-solution-empty = Drain it first.
construction-condition-machine-frame-insert-circuit-board-message = It takes the board of a machine next.
construction-condition-machine-frame-requirement-label = It still lacks:
construction-condition-machine-frame-required-element-entry = { $amount } × { $elementName }
