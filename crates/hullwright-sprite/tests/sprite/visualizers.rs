use hullwright_sprite::{DVec2, Facing};

use crate::{art_with, cells, data, figure, pixels};

const TABLE: &str = "{type: GenericVisualizer, visuals: {
    power: {base: {True: {state: b}, true: {state: run}}, lamp: {True: {state: c}, False: {visible: false}}},
    level: {base: {-1: {state: four}, Off: {visible: false}}}}}";

fn after(history: &[&[(&str, &str)]]) -> String {
    let mut sprite = figure("layers: [{state: a, map: [base]}]", TABLE);
    history.iter().for_each(|entries| sprite.update(&data(entries), 0.0));
    cells(&sprite, 0, 0.0)
}

#[test]
fn values_match_as_exact_text_and_later_keys_win() {
    assert_eq!(after(&[&[("power", "True")]]), "b0 c0");
    assert_eq!(after(&[&[("power", "true")]]), "run0");
    assert_eq!(after(&[&[("power", "True"), ("level", "-1")]]), "four0 c0");
    assert_eq!(after(&[&[("level", "off")]]), "a0");
}

#[test]
fn nothing_is_undone() {
    assert_eq!(after(&[&[("power", "True")], &[]]), "b0 c0");
    assert_eq!(after(&[&[("power", "True")], &[("power", "False")], &[("power", "True")]]), "b0");
}

#[test]
fn construction_can_set_a_layer_directly() {
    assert_eq!(after(&[&[("layer.0.state", "c"), ("layer.7.state", "b")]]), "c0");
    assert_eq!(after(&[&[("layer.0.texture", "t.rsi/b.png")]]), "b0");
}

#[test]
fn a_stack_shows_its_share() {
    let shown = |stack: &str, count: &str| {
        let layers = "layers: [{state: a, map: [a]}, {state: b, map: [b]}, {state: c, map: [c]}]";
        let mut sprite = figure(
            layers,
            &format!(
                "{{type: Stack, layerStates: [a, b, c], {stack}}}, {{type: StackLayerThreshold, thresholds: [2, 3]}}"
            ),
        );
        sprite.update(
            &data(&[("enum.StackVisuals.Actual", count), ("enum.StackVisuals.MaxCount", "30")]),
            0.0,
        );
        cells(&sprite, 0, 0.0)
    };
    assert_eq!(
        ["9", "10", "30"].map(|count| shown("baseLayer: c", count)),
        ["a0 b0 a0", "a0 b0 b0", "a0 b0 c0"]
    );
    assert_eq!(["4", "5", "15"].map(|count| shown("composite: true", count)), ["", "a0", "a0 b0"]);
    assert_eq!(
        ["1", "2", "3"].map(|count| shown("baseLayer: c, layerFunction: Threshold", count)),
        ["a0 b0 a0", "a0 b0 b0", "a0 b0 c0"]
    );
}

#[test]
fn a_bad_value_costs_only_itself() {
    let table =
        "{type: GenericVisualizer, visuals: {k: {l: {A: {state: b}, B: {color: nocolor}}}}}";
    let mut sprite =
        figure("noRot: yes, scale: '2,2', layers: [{state: a, map: [l], offset: far}]", table);
    sprite.update(&data(&[("k", "A")]), 0.0);
    let frame = sprite.frame(Default::default(), 0.0);
    assert_eq!((frame.problems.len(), pixels(&frame).width()), (3, 4));
    assert!(frame.layers[0].picture.name().ends_with("b.png"));
}

#[test]
fn a_pipe_shows_unless_a_floor_covers_it() {
    let shown = |hide: &str, history: &[&str]| {
        let layers = "visible: false, layers: [{state: a}, {state: b, map: [vent]}]";
        let mut sprite = figure(layers, &format!("{{type: SubFloorHide, {hide}}}"));
        history
            .iter()
            .for_each(|is| sprite.update(&data(&[("enum.SubFloorVisuals.Covered", is)]), 0.0));
        cells(&sprite, 0, 0.0)
    };
    assert_eq!([shown("", &[]), shown("", &["False"]), shown("", &["True"])], ["", "a0 b0", ""]);
    assert_eq!(shown("visibleLayers: [vent]", &["True"]), "b0");
    assert_eq!(shown("visibleLayers: [vent]", &["True", "False"]), "a0 b0");
}

#[test]
fn arms_point_along_the_grid_however_the_entity_is_turned() {
    let mut sprite = figure("state: a", "{type: CargoLinkVisuals, state: four, up: c}");
    let linked = ["West", "North", "Up", "Down"].map(|face| format!("enum.CargoVisuals.{face}"));
    sprite.update(&data(&linked.each_ref().map(|key| (key.as_str(), "True"))), 0.0);
    assert_eq!([0, 90].map(|angle| cells(&sprite, angle, 0.0)), ["a0 four3 four1 c0"; 2]);
}

#[test]
fn a_readout_drops_decimals_before_figures() {
    let mut sprite = figure("layers: []", "{type: Readout, key: n, decimals: 2, base: ''}");
    for (number, expected) in
        [("5", "0.05"), ("1234", "12.3"), ("12345", "123"), ("123456", "999"), ("x", "")]
    {
        sprite.update(&data(&[("n", number)]), 0.0);
        let signs = sprite.sprite().layers.iter().filter_map(|layer| layer.state);
        assert_eq!(signs.map(|sign| sign.replace("point", ".")).collect::<String>(), expected);
    }
}

#[test]
fn an_item_display_borrows_the_layers_of_another_entity() {
    let other = "- {type: entity, id: Cog, components: [{type: Sprite, sprite: t.rsi, layers: [{state: b}, {state: c}]}]}";
    let components = "{type: Sprite, sprite: t.rsi, state: a}, {type: ItemDisplay, key: item}";
    let art = art_with(components, vec![("Prototypes/cog.yml", other.into())]);
    let mut sprite = art.figure("E", &data(&[("item", "Cog")]));
    assert_eq!(cells(&sprite, 0, 0.0), "a0 b0 c0");
    sprite.update(&data(&[("item", "Missing")]), 0.0);
    assert_eq!(cells(&sprite, 0, 0.0), "a0");
}

#[test]
fn a_blank_sprite_keeps_its_size_and_a_period_suits_every_layer() {
    let hidden = figure("visible: false, state: a, enableOverrideDir: true, overrideDir: 4", "");
    assert_eq!(hidden.sprite().frame_size(), Some(DVec2::splat(2.0 / 32.0)));
    assert_eq!(hidden.sprite().forced_facing, Some(Facing::North));
    let moving = figure("layers: [{state: run}, {state: run, cycle: true}]", "");
    assert!((moving.sprite().period(0.0) - 2.0).abs() < 1e-9);
}
