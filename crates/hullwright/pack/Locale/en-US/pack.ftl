category-cargo = Cargo
category-furniture = Furniture
category-hull = Hull
category-machines = Machines
category-materials = Materials
category-power = Power
category-stations = Stations

recipe-computer = computer
recipe-machine = machine

stack-armour = armour { $amount ->
    [one] plate
   *[other] plates
}
stack-berry = { $amount ->
    [one] berry
   *[other] berries
}
stack-briquette = { $amount ->
    [one] briquette
   *[other] briquettes
}
stack-cable = cable
stack-coal = coal
stack-copper = copper
stack-copper-ore = copper ore
stack-glass = glass
stack-iron-ore = iron ore
stack-log = { $amount ->
    [one] log
   *[other] logs
}
stack-plank = { $amount ->
    [one] plank
   *[other] planks
}
stack-quartz = quartz
stack-rod = steel { $amount ->
    [one] rod
   *[other] rods
}
stack-shell = { $amount ->
    [one] shell
   *[other] shells
}
stack-steel = steel

part-computer-board = a computer board
part-door-board = a door board

examine-rotten = It has gone off.
hint-empty-frame = Pry the board and the parts out first.

tool-anchoring = anchoring
tool-chopping = chopping
tool-cutting = cutting
tool-mining = mining
tool-prying = prying
tool-pulsing = pulsing
tool-screwing = screwing
tool-welding = welding

tool-axe = axe
tool-crowbar = crowbar
tool-cutter = wire cutter
tool-pickaxe = pickaxe
tool-probe = circuit probe
tool-screwdriver = screwdriver
tool-welder = welder
tool-wrench = wrench

reagent-welding-fuel = welding fuel

tile-deck = deck
tile-plating = plating
tile-walkway = walkway

ship-wren = Wren
offer-shield-kit = shield kit

room-armoury = armoury
room-battery = gun deck
room-bay = shield bay
room-bridge = bridge
room-forge = forge
room-hold = hold
room-workshop = workshop
