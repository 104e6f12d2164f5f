use crate::{cells, data, figure};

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
