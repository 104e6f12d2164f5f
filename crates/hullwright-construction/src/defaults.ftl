## Guides and hints, for content whose own locale lacks these messages.

construction-presenter-to-build = Place the ghost and build it from:
construction-presenter-to-craft = Craft it from:
construction-presenter-step-wrapper = { $step-number }. { $text }
construction-presenter-material-step = Put in { $amount } × { LOC($material) }.
construction-presenter-tool-step = Work it with a { LOC($tool) }.
construction-presenter-arbitrary-step = Put in { LOC($name) }.
construction-presenter-temperature-step = Bring it to { $temperature } K.
construction-guide-condition-part-assembly = Fit all of its parts.
construction-step-condition-no-floor = It goes where there is no floor.
construction-step-condition-tile-not-blocked = It needs a clear tile.
construction-step-condition-no-unstackable-in-tile = It needs a tile with no device like it.
construction-step-condition-no-windows-in-tile = It needs a tile with no window.
construction-step-condition-low-wall-in-tile = It goes on a low wall.
construction-step-condition-wallmount = It goes on a wall.
construction-guide-condition-empty-or-window-valid-in-tile = It needs a clear tile, or a frame to sit in.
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
