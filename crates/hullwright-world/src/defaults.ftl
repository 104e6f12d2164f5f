## Text for content whose own locale lacks these messages.

hullwright-tool-Anchoring = wrench
hullwright-tool-Prying = crowbar
hullwright-tool-Screwing = screwdriver
hullwright-tool-Cutting = pair of wirecutters
hullwright-tool-Welding = welder
hullwright-tool-Multitool = multitool

## Guides

construction-presenter-to-build = Place the ghost and build it from:
construction-presenter-to-craft = Craft it from:
construction-presenter-step-wrapper = { $step-number }. { $text }
construction-presenter-material-step = Put in { $amount } × { LOC($material) }.
construction-presenter-tool-step = Work it with a { LOC($tool) }.
construction-presenter-arbitrary-step = Put in { LOC($name) }.
construction-presenter-temperature-step = Bring it to { $temperature } K.
construction-guide-condition-part-assembly = Fit all of its parts.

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

construction-step-condition-tile-not-blocked = It needs a clear tile.
construction-step-condition-no-unstackable-in-tile = It needs a tile with no device like it.
construction-step-condition-no-windows-in-tile = It needs a tile with no window.
construction-step-condition-low-wall-in-tile = It goes on a low wall.
construction-step-condition-wallmount = It goes on a wall.
construction-guide-condition-empty-or-window-valid-in-tile = It needs a clear tile, or a frame to sit in.

## Examining

construction-component-to-create-header = On the way to { $targetName }:
deconstruction-header-text = To take it apart:
construction-ghost-examine-message = Planned: { $name }
construction-insert-material-entity = It takes { $amount } × { $materialName } next.
construction-use-tool-entity = It takes a { $toolName } next.
construction-insert-arbitrary-entity = It takes { $stepName } next.
construction-insert-exact-entity = It takes { $entityName } next.
construction-insert-entity-with-component = It takes some { $componentName } next.
construction-insert-prototype = It takes { $entityName } next.
construction-insert-prototype-no-name = It takes { $prototypeName } next.
construction-temperature-default = It has to reach { $temperature } K next.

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

cargo-examine-face = { $face ->
    [up] Top
    [down] Bottom
    [east] East
    [west] West
    [south] South
   *[north] North
}: { $status }.
cargo-examine-loose = It carries nothing until it is fixed to the floor.
cargo-examine-crowded = It carries nothing, as another has its tile.
cargo-examine-group = It works on the group “{ $group }”.
cargo-examine-meter = It reads { $rate } items a second.
cargo-status-moving = moving
cargo-status-no-group = closed
cargo-status-no-link = nothing is linked
cargo-status-dead-end = the line ends in the open at { $x },{ $y }
cargo-status-unloaded = the line is not loaded at { $x },{ $y }
cargo-status-nothing-behind = the machine at { $x },{ $y } has nothing to work on
cargo-status-wrong-direction = both ends give, or both take
cargo-status-same-block = the line leads back here
cargo-status-rate-0 = the giver is shut off
cargo-status-source-empty = there is nothing to send
cargo-status-filtered = a filter stops all that there is
cargo-status-vetoed = one end refuses
cargo-status-target-full = there is no room
cargo-status-waiting-its-turn = another line goes first

station-examine-making = It is making: { $item }.
station-examine-store = { $store }: { $amount }.
