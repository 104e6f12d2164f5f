## The names of the tool qualities that work without a prototype.

hullwright-tool-Anchoring = wrench
hullwright-tool-Prying = crowbar
hullwright-tool-Screwing = screwdriver
hullwright-tool-Cutting = pair of wirecutters
hullwright-tool-Welding = welder
hullwright-tool-Multitool = multitool
