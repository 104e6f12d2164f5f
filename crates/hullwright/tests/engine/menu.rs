//! Guides and the construction menu.

use hullwright::prelude::*;
use hullwright::world::construction::Menu;

use crate::{BUILT_IN, SITE, hands, rules_with, workshop};

fn ids(menu: &Menu) -> Vec<&'static str> {
    menu.entries().iter().map(|entry| entry.recipe.as_str()).collect()
}

#[test]
fn a_guide_numbers_its_steps_and_says_a_condition_once() {
    let locale = BUILT_IN.locale(Locale::ENGLISH);
    let guide = BUILT_IN.guide(BUILT_IN.recipe("Machine").unwrap()).unwrap();
    let lines: Vec<_> =
        guide.iter().map(|line| " ".repeat(line.indent.into()) + &line.localise(&locale)).collect();
    let expected = [
        "1. Place the ghost and build it from:",
        "Put in 4 × steel.",
        "    It needs a clear tile.",
        "",
        "    It has to be fixed to the floor.",
        "2. Put in 2 × cable.",
        "3. Fit the board of a machine.",
        "4. Fit the parts that the board lists.",
        "5. Work it with a screwdriver.",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn the_menu_sorts_groups_and_searches() {
    let menu = Menu::new(&BUILT_IN, &BUILT_IN.locale(Locale::ENGLISH));
    assert_eq!(
        menu.categories(),
        ["Cargo", "Furniture", "Hull", "Machines", "Materials", "Power", "Stations"]
    );
    assert_eq!(
        ids(&menu.in_category("Hull")),
        ["Airlock", "ArmouredWall", "Girder", "PlatingFloor", "WalkwayFloor", "Wall", "Window"]
    );
    assert_eq!(ids(&menu.search("WALL arm")), ["ArmouredWall"]);
    assert_eq!(ids(&menu.search("extinguisher")), ["Cabinet"]);
}

#[test]
fn the_menu_knows_what_an_actor_can_start() {
    let rules = rules_with(
        "
- {type: construction, id: Hidden, graph: Wall, startNode: start, targetNode: wall, hide: true, category: category-hull}
- {type: construction, id: Guild, graph: Wall, startNode: start, targetNode: wall, entityWhitelist: {tags: [Mason]}, category: category-hull}",
    );
    let menu = Menu::new(&rules, &rules.locale(Locale::ENGLISH)).in_category("Hull");
    let (mut world, builder) = workshop(&rules);
    let affordable = |world: &World| ids(&menu.affordable(world.entity(builder).unwrap()));
    assert!(affordable(&world).is_empty());
    world.apply(Command::spawn_stack("SteelSheet", 3, hands(builder))).unwrap();
    world.apply(Command::spawn_stack("SteelRod", 2, SITE)).unwrap();
    assert_eq!(
        affordable(&world),
        ["ArmouredWall", "Girder", "PlatingFloor", "WalkwayFloor", "Wall", "Window"]
    );
    world.apply(Command::AddTag { entity: builder, tag: "Mason".into() }).unwrap();
    assert!(affordable(&world).contains(&"Guild"));
}
