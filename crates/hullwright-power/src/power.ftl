## Power networks

power-status-running = It is running.
power-status-idle = It is idle, as nothing draws on it.
power-status-charging = It is charging.
power-status-flat = It is flat.
power-status-switched-off = It is switched off.
power-status-not-anchored = It does nothing until it is fixed to the floor.
power-status-no-conductor = It is not connected: no cable runs under it or beside it.
power-status-no-supply = It has no power, as nothing supplies its network.
power-status-out-of-fuel = It has stopped for lack of fuel.
power-status-supply-too-weak = It has no power, as it needs more than its whole network can give.
power-status-outranked = It has no power, as there is too little and others come first.

power-examine-consumer = It needs { $draw } W, and has priority { $priority }.
power-examine-generator = It gives { $flow } of { $output } W.
power-examine-fuel = It has fuel for { $joules } J.
power-examine-battery = It holds { $joules } of { $capacity } J.
power-examine-network = Its network can give { $supply } W, is asked for { $demand } W, and stores { $stored } J.
power-examine-loose = It carries nothing until it is fixed to the floor.

power-refusal-not-a-device = That neither makes, stores nor uses power.
power-refusal-not-adjustable = It has no power controls.
