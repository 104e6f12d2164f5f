# These give way to a pack that has its own `Log` or `Ladder`. List every new file here, so that it breaks nobody's pack.
- /Prototypes/colony
- /Prototypes/power
- /Prototypes/structures/floors.yml
- /Prototypes/structures/ladder.yml
