use super::*;

#[test]
fn the_test_content_is_clean() {
    assert_eq!(RULES.problems(), []);
}

#[test]
fn mistakes_are_reported() {
    for (components, words) in [
        ("{type: GridConsumer}", "`draw` is missing"),
        ("{type: GridConsumer, draw: 2.5}", "a whole number of watts"),
        ("{type: GridConsumer, draw: -1}", "a whole number of watts"),
        ("{type: GridConsumer, draw: 1, priority: high}", "a whole number such as"),
        ("{type: GridConsumer, draw: 1, priorty: 1}", "did you mean `priority`"),
        ("{type: GridGenerator, output: 1, fuels: {Coall: 5}}", "did you mean `Coal`"),
        ("{type: GridGenerator, output: 1, fuels: {Coal: 0}}", "joules from 1"),
        ("{type: GridGenerator, output: 1, fuels: [Coal]}", "`key: value` pairs"),
        ("{type: GridBattery, capacity: 5, charge: 6, chargeRate: 1, dischargeRate: 1}", "0 to 5"),
        ("{type: GridGenerator, output: 1}, {type: GridConsumer, draw: 1}", "only one of"),
    ] {
        let rules =
            compile(&format!("{CONTENT}- {{type: entity, id: X, components: [{components}]}}"));
        let found: Vec<_> = rules.problems().iter().map(ToString::to_string).collect();
        assert!(matches!(&found[..], [only] if only.contains(words)), "{components}: {found:?}");
    }
}

#[test]
fn what_names_no_network_stays_powered() {
    let mut world = world();
    let [fridge] = row(&mut world, ["Fridge"]);
    assert!(is_powered(&world, fridge));
    assert_eq!(world.entity(fridge).unwrap().power(), None);
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let (watts, joules) = (u32::MAX, hullwright_power::limits::JOULES);
    let rules = compile(&format!(
        "{CONTENT}
- {{type: entity, id: Sun, parent: Fixed, components: [{{type: GridGenerator, output: {watts}, fuels: {{Coal: {joules}}}}}]}}
- {{type: entity, id: Sea, parent: Fixed, components: [{{type: GridBattery, capacity: {joules}, chargeRate: {watts}, dischargeRate: {watts}, levels: 100}}]}}"
    ));
    let mut world = World::new(rules);
    world.apply(Command::lay_floor(Rules::FLOOR, Tile::new(0, 0), Tile::new(1, 1))).unwrap();
    let [sun, sea] = row(&mut world, ["Sun", "Sea"]);
    world.apply(stock(sun, "Coal", 1)).unwrap();
    world.run(hullwright_core::Ticks(5000));
    assert_eq!(report(&world, sea).energy.joules(world.rate()), joules);
}
