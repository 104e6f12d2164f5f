## Text for content whose own locale lacks these messages.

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
