## Refusals

hullwright-refusal-no-entity = It is no longer there.
hullwright-refusal-unknown-id = There is nothing called “{ $id }”.
hullwright-refusal-misspelt-id = There is nothing called “{ $id }”. Did you mean “{ $meant }”?
hullwright-refusal-abstract = Nothing of that sort can be made.
hullwright-refusal-no-grid = There is no such ship or station.
hullwright-refusal-out-of-bounds = That is beyond the edge of the world.
hullwright-refusal-unloaded = That part of the world is not loaded.
hullwright-refusal-wrong-snapshot = The saved part of the world does not belong there.
hullwright-refusal-damaged-save = The save is damaged.
hullwright-refusal-out-of-memory = There is not enough memory to load the save.
hullwright-refusal-unreadable-save = This version of the game cannot read the save.
hullwright-refusal-over-limit = The limit is { $limit } { $what }.
hullwright-refusal-bad-count = A stack of that holds from 1 to { $max }.
hullwright-refusal-inside-itself = Nothing can be put inside itself.
hullwright-refusal-no-hands = That takes hands.
hullwright-refusal-incapacitated = You are unable to act.
hullwright-refusal-too-far = It is too far away.
hullwright-refusal-obstructed = The { $entity } is in the way.
hullwright-refusal-shut-away = It is shut away inside something.
hullwright-refusal-hand-empty = Your hand is empty.
hullwright-refusal-hands-full = Your hands are full.
hullwright-refusal-full = There is no room left in it.
hullwright-refusal-no-such-part = There is no such hand, slot or wire.
hullwright-refusal-not-an-item = The { $entity } cannot be picked up.
hullwright-refusal-unremovable = You cannot let go of the { $entity }.
hullwright-refusal-must-be = It has to be { $state } first.
hullwright-refusal-cannot-switch = That is not the way to get it { $state }.
hullwright-refusal-already = It is already { $state }.
hullwright-refusal-no-floor = There is no floor there.
hullwright-refusal-covered = The floor covers it.
hullwright-refusal-needs-tool = You need { $tool }.
hullwright-refusal-welder-unlit = The welder is not lit.
hullwright-refusal-not-enough-fuel = That takes { $needed } fuel, and the welder has { $held }.
hullwright-refusal-not-enough-stored = That takes { $needed } { $store }, and it has { $held }.
hullwright-refusal-store-full = It has no room for more { $store }.
hullwright-refusal-no-room-for = It has no room for the { $entity }.
hullwright-refusal-station-busy = It is already making something.
hullwright-refusal-needs-station = That is made at { INDEFINITE($station) } { $station }.
hullwright-refusal-recipe-locked = That recipe has not been unlocked here.
hullwright-refusal-no-route = There is no way there.
hullwright-refusal-not-crew = Only a crew member can be asked to do that.
hullwright-refusal-no-zone = There is no such zone.
hullwright-refusal-no-job = That job is over.
hullwright-refusal-nothing-to-build = There is nothing left to build there.
hullwright-refusal-cannot-become = It cannot be made into { INDEFINITE($entity) } { $entity }.
hullwright-refusal-no-recipe-for = The crew do not know how to build { INDEFINITE($entity) } { $entity }.
hullwright-refusal-wires-guarded = Plating covers the wires.
hullwright-refusal-lacks = { $what ->
    [Construction] It cannot be built on or taken apart.
    [Damageable] It cannot be damaged.
    [Repairable] It cannot be repaired.
    [Station] Nothing can be made there.
    [Temperature] It cannot be heated or cooled.
    [Wires] It has no wires.
   *[other] That cannot be done to it.
}
hullwright-refusal-nothing-to-pour = There is nothing to pour, or no room for it.
hullwright-refusal-nothing-happens = Nothing happens.
hullwright-refusal-step-does-not-fit = That does not fit. It takes { $wanted }.
hullwright-refusal-condition-unmet = First, { $wanted }.
hullwright-refusal-bad-site = It cannot be built there: { $wanted }.
hullwright-refusal-unfit-site = It cannot be built there.
deconstructible-verb-activate-no-target-text = There is no way to take it apart.
hullwright-refusal-broken-recipe = That recipe is faulty, and cannot be started.
hullwright-refusal-not-a-structure = That is crafted, not built in place.
hullwright-refusal-not-craftable = That is built in place, not crafted.
construction-system-cannot-start = You cannot build that.
hullwright-refusal-ghost-in-the-way = Something is already planned there.
hullwright-refusal-not-own-ghost = That is not one of your plans.
construction-system-inside-container = You cannot build from inside something.
construction-system-already-building = You are already building that.
construction-system-construct-cannot-start-another-construction = You are already crafting something.
construction-system-construct-no-materials = You need { $wanted } within reach.
hullwright-refusal-other = { $reason }
hullwright-refusal-unreadable = This version of the game cannot read what is saved on it.
hullwright-refusal-no-system = That cannot be done in this game.

## Lists

hullwright-list-and = { $first } and { $second }
hullwright-list-or = { $first } or { $second }
hullwright-list-name = { $name }
hullwright-list-empty = something else

## States, which follow “it is”

hullwright-switch-on-anchored = fixed to the floor
hullwright-switch-off-anchored = loose from the floor
hullwright-switch-on-panel-open = open at the panel
hullwright-switch-off-panel-open = closed at the panel
hullwright-switch-on-bolted = bolted
hullwright-switch-off-bolted = unbolted
hullwright-switch-on-welded = welded shut
hullwright-switch-off-welded = unwelded
hullwright-switch-on-locked = locked
hullwright-switch-off-locked = unlocked
hullwright-switch-on-open = open
hullwright-switch-off-open = closed
hullwright-switch-on-lit = lit
hullwright-switch-off-lit = unlit
hullwright-switch-on-powered = powered
hullwright-switch-off-powered = unpowered
hullwright-switch-on-microwaved = in a microwave
hullwright-switch-off-microwaved = out of the microwave
hullwright-switch-on-weightless = weightless
hullwright-switch-off-weightless = on its feet
hullwright-switch-on-incapacitated = unable to act
hullwright-switch-off-incapacitated = able to act

## What is limited, after a number

hullwright-limit-entities = things in the world
hullwright-limit-slots = slots
hullwright-limit-regions = regions
hullwright-limit-labels = labels
hullwright-limit-stacks-at-once = stacks at once
hullwright-limit-tiles-at-once = tiles at once
hullwright-limit-timed-actions = tasks at once
hullwright-limit-orders = orders in a queue
hullwright-limit-jobs = jobs on one thing
hullwright-limit-tree-levels = levels in a plan
hullwright-limit-cargo-blocks = cargo blocks

## Items, as nouns

hullwright-item-stack = { $amount } × { $stack }
hullwright-item-prototype = { $amount } × { $entity }
hullwright-item-component = { $amount } × any { $kind }
hullwright-item-tags = { $amount } × any { $kind }

## What steps take, as nouns

hullwright-need-heating = heating to { $temperature } K
hullwright-need-cooling = cooling to { $temperature } K
hullwright-need-temperature = a change of temperature
hullwright-need-assembly = the rest of its parts
hullwright-need-signal = a signal
hullwright-need-opaque = something else
hullwright-need-tool = { $quality ->
    [Anchoring] a wrench
    [Prying] a crowbar
    [Screwing] a screwdriver
    [Cutting] a pair of wirecutters
    [Welding] a welder
    [Multitool] a multitool
   *[other] a tool for { $quality }
}
hullwright-need-reagent = { $amount } { $amount ->
    [one] unit
   *[other] units
} of { $reagent }
hullwright-need-uses = { $amount } { $amount ->
    [one] use
   *[other] uses
} of { INDEFINITE($entity) } { $entity }

## What conditions ask for, as clauses

hullwright-requirement-switch = it has to be { $state }
hullwright-requirement-wires-cut = every wire has to be cut
hullwright-requirement-wires-whole = every wire has to be mended
hullwright-requirement-filled = a part has to be put in
hullwright-requirement-emptied = what is in it has to be taken out
hullwright-requirement-frame-complete = it needs a board and all the parts that the board lists
hullwright-requirement-reagent = it has to hold { $contents }
hullwright-requirement-drained = it has to be drained
hullwright-requirement-tag = it has to be marked as { $tag }
hullwright-requirement-on-tile = its tile needs { INDEFINITE($kind) } { $kind }
hullwright-requirement-not-on-tile = its tile has to be clear of any { $kind }
hullwright-requirement-intact = it has to be repaired
hullwright-requirement-opaque = something else has to be done

## What building sites need, as clauses

hullwright-site-clear = it needs a firm floor with nothing solid on it
hullwright-site-without = { $kind ->
    [Unstackable] a duct, a store or a machine is in the way
   *[other] the tile has to be clear of any { $kind }
}
hullwright-site-with = it has to stand on { INDEFINITE($kind) } { $kind }
hullwright-site-floor = the floor has to be { $floors }
hullwright-site-no-floor = it goes where there is no floor
hullwright-site-on-wall = it goes on a wall, on the side that you face
hullwright-site-user = it takes another kind of builder
hullwright-site-opaque = it needs another sort of place

## Refusals of cargo blocks

hullwright-refusal-cargo-occupied = There is already a duct or a cargo block there.
hullwright-refusal-cargo-no-block = That is not a cargo block.
hullwright-refusal-cargo-loaded = That part of the world is already loaded.
hullwright-refusal-cargo-no-group = It has no group “{ $group }” that will do.
hullwright-refusal-cargo-cannot-face = It cannot face that way.
hullwright-refusal-cargo-no-such-setting = It has no such setting.
hullwright-refusal-cargo-too-many-samples = It takes at most { $max } samples.
hullwright-refusal-cargo-too-low = That setting has to be at least { $min }.
hullwright-refusal-cargo-out-of-range = That setting has to be from { $min } to { $max }.
hullwright-refusal-cargo-faulty = That block is faulty, and cannot carry cargo.
