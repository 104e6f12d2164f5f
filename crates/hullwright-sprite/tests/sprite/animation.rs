use hullwright_sprite::Figure;

use crate::{cells, data, degrees, figure};

fn frames(sprite: &Figure, angle: i64, times: &[f64]) -> Vec<String> {
    times.iter().map(|&time| cells(sprite, angle, time)).collect()
}

#[test]
fn a_state_loops_stops_or_goes_back() {
    let times = [0.0, 0.1, 0.39, 0.4, 0.5];
    assert_eq!(
        frames(&figure("state: run", ""), 0, &times),
        ["run0", "run1", "run2", "run0", "run1"]
    );
    assert_eq!(
        frames(&figure("state: run, loop: false", ""), 0, &times),
        ["run0", "run1", "run2", "run2", "run2"]
    );
    assert_eq!(
        frames(&figure("layers: [{state: run, cycle: true}]", ""), 0, &times),
        ["run0", "run1", "run2", "run1", "run0"]
    );
}

#[test]
fn directions_share_a_clock_and_the_shorter_ones_wait() {
    let sprite = figure("state: uneven", "");
    assert_eq!(
        [0, 180, 90, 270].map(|angle| cells(&sprite, angle, 1.5)),
        ["uneven0", "uneven2", "uneven3", "uneven6"]
    );
    assert_eq!(cells(&sprite, 270, 2.6), "uneven5");
}

fn animated(animation: &str) -> Figure {
    let mut sprite = figure(
        "layers: [{state: a, map: [body]}]",
        &format!("{{type: AnimationVisualizer, animations: {{mood: {{wild: {{{animation}}}}}}}}}"),
    );
    sprite.update(&data(&[("mood", "wild")]), 10.0);
    sprite
}

fn x_at(sprite: &Figure, time: f64) -> f64 {
    (sprite.frame(degrees(0), time).layers[0].transform.translation.x * 1000.0).round() / 1000.0
}

#[test]
fn a_flick_plays_once_and_skips_a_missing_state() {
    let sprite = animated(
        "length: 2, tracks: [{layer: body, flick: [{state: gone}, {after: 0.5, state: run}]}]",
    );
    assert_eq!(
        frames(&sprite, 0, &[10.2, 10.5, 10.6, 11.5, 99.0]),
        ["a0", "run0", "run1", "run2", "run2"]
    );
}

#[test]
fn keyframes_count_from_the_one_before() {
    let track = |fields: &str, ease: &str| {
        let keys = format!(
            "[{{after: 1, value: '1,0'}}, {{after: 2, value: '3,0', ease: {ease}}}, {{after: 2, value: '1,0'}}]"
        );
        let sprite =
            animated(&format!("tracks: [{{property: offset, keyframes: {keys}, {fields}}}]"));
        [10.5, 11.5, 12.5, 13.0, 99.0].map(|time| x_at(&sprite, time))
    };
    assert_eq!(track("layer: body", "none"), [0.0, 1.5, 2.5, 3.0, 1.0]);
    assert_eq!(track("mode: linear", "in"), [0.0, 1.125, 2.125, 3.0, 1.0]);
    assert_eq!(track("mode: previous", "none"), [0.0, 1.0, 1.0, 3.0, 1.0]);
    assert_eq!(track("mode: nearest", "none"), [0.0, 1.0, 3.0, 3.0, 1.0]);
    assert_eq!(track("mode: cubic", "none"), [0.0, 1.453, 2.734, 3.0, 1.0]);
}

#[test]
fn an_angle_takes_the_short_way_round() {
    let sprite = animated(
        "tracks: [{property: rotation, keyframes: [{value: 350}, {after: 1, value: 10}]}]",
    );
    assert!(sprite.frame(degrees(0), 10.5).layers[0].transform.matrix2.x_axis.x > 0.06);
}

#[test]
fn an_animation_stays_where_it_stops_unless_it_loops() {
    const SLIDE: &str =
        "tracks: [{property: offset, keyframes: [{value: '0,0'}, {after: 4, value: '4,0'}]}]";
    for (loops, running, stopped) in [(false, 4.0, 1.0), (true, 1.0, 0.0)] {
        let mut sprite = animated(&format!("loop: {loops}, {SLIDE}"));
        assert_eq!(x_at(&sprite, 15.0), running);
        sprite.update(&data(&[("mood", "wild"), ("other", "1")]), 10.5);
        sprite.update(&data(&[("mood", "calm")]), 11.0);
        assert_eq!(x_at(&sprite, 20.0), stopped);
    }
    let newcomer = Figure::new(animated(SLIDE).look().clone(), data(&[("mood", "wild")]), 50.0);
    assert_eq!(x_at(&newcomer, 50.0), 4.0);
}
