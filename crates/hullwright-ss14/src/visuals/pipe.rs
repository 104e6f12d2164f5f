//! Pipes: their paint, the three layers that they can lie in, and the collars where they join.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Direction, Name, Value, appearance_keys};
use hullwright_sprite::visualizer::{Socket, Visualizer};
use hullwright_sprite::{Colour, Facing, Sprite};

appearance_keys! {
    enum PipeColorVisuals { Color }
    enum PipeVisualLayers { Pipe }
    enum AtmosPipeLayerVisuals { Layer }
}

/// The colour that its prototype gives it.
#[derive(Debug)]
pub(super) struct Paint(Option<Colour>);

pub(super) fn read(_: &Node, entity: Prototype<'_>) -> Result<Paint, ValueError> {
    entity.component("AtmosPipeColor").map_or(Ok(None), |it| it.optional("color")).map(Paint)
}

impl Visualizer for Paint {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        let colour = match data.get(PipeColorVisuals::Color) {
            Some(Value::Text(written)) => Colour::parse(&written),
            _ => self.0,
        };
        if let Some((colour, layer)) = colour.zip(sprite.layer(PipeVisualLayers::Pipe)) {
            layer.colour = colour;
        }
    }
}

const LAYERS: [&str; 3] = ["Primary", "Secondary", "Tertiary"];
/// The RSI of the collar of each layer, in `Structures/Piping/Atmospherics`.
const COLLARS: [&str; 3] = ["pipe", "pipe_alt1", "pipe_alt2"];

/// Content gives a layer by its name or its number.
fn layer_number(written: &str) -> usize {
    LAYERS
        .iter()
        .position(|&it| it == written)
        .or(written.parse().ok())
        .unwrap_or_default()
        .min(LAYERS.len() - 1)
}

fn layer_in(data: &Appearance) -> Option<usize> {
    data.get(AtmosPipeLayerVisuals::Layer).map(|it| layer_number(&it.to_string()))
}

/// For the sprite and for some of its layers, the RSI that it has in each pipe layer.
#[derive(Debug)]
pub(super) struct PipeLayers(Option<Node>, Vec<(Name, Node)>);

pub(super) fn layers(node: &Node, _: Prototype<'_>) -> Result<PipeLayers, ValueError> {
    Ok(PipeLayers(node.optional("spriteRsiPaths")?, node.pairs("spriteLayersRsiPaths")?))
}

impl Visualizer for PipeLayers {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        let Some(number) = layer_in(data) else { return };
        let rsi = |paths: &Node| paths.get(LAYERS[number])?.text();
        sprite.rsi = self.0.as_ref().and_then(rsi).or(sprite.rsi);
        for (key, paths) in &self.1 {
            sprite.layer(*key).into_iter().for_each(|layer| layer.rsi = rsi(paths).or(layer.rsi));
        }
    }
}

/// The sides that it opens to while it faces south, each with its layer.
#[derive(Debug)]
pub(super) struct Collars(Vec<(Direction, usize)>);

/// The sides of a name such as `SWBend` or `TSouth`.
fn sides(shape: &str) -> Vec<Direction> {
    let letters = match shape {
        "Longitudinal" => "NS",
        "Lateral" => "EW",
        "Fourway" | "All" => "NSEW",
        "TNorth" => "NEW",
        "TSouth" => "SEW",
        "TEast" => "NSE",
        "TWest" => "NSW",
        "None" => "",
        _ => shape.strip_suffix("Bend").or(shape.get(..1)).unwrap_or_default(),
    };
    Direction::ALL
        .into_iter()
        .zip("SENW".chars())
        .filter(|own| letters.contains(own.1))
        .map(|own| own.0)
        .collect()
}

pub(super) fn collars(_: &Node, entity: Prototype<'_>) -> Result<Collars, ValueError> {
    let nodes = entity.component("NodeContainer").and_then(|it| it.get("nodes"));
    let openings = nodes.into_iter().flat_map(Node::children).flat_map(|node| {
        let [shape, layer] = ["pipeDirection", "pipeLayer"]
            .map(|key| node.get(key).and_then(Node::text).unwrap_or_default());
        sides(&shape).into_iter().map(move |side| (side, layer_number(&layer)))
    });
    Ok(Collars(openings.collect()))
}

impl Visualizer for Collars {
    fn update(&self, _: &mut Sprite, _: &Appearance, _: Option<&Appearance>) {}

    fn sockets(&self, data: &Appearance, facing: Direction) -> Vec<Socket> {
        let socket = |&(side, layer): &(Direction, usize)| Socket {
            side: Direction::ALL[(side as usize + facing as usize) % 4],
            sort: COLLARS[layer_in(data).unwrap_or(layer)].into(),
        };
        self.0.iter().map(socket).collect()
    }

    fn join(&self, sprite: &mut Sprite, _: &Appearance, joined: &[Socket]) {
        let Some(pipe) = sprite.layer(PipeVisualLayers::Pipe).cloned() else { return };
        for (side, facing) in Direction::ALL.into_iter().zip([
            Facing::South,
            Facing::East,
            Facing::North,
            Facing::West,
        ]) {
            let key = Name::new(&format!("collar {side:?}"));
            sprite.set_visible(key, false);
            let Some(Socket { sort, .. }) = joined.iter().find(|it| it.side == side) else {
                continue;
            };
            let (rsi, state) = (
                Name::new(&format!("Structures/Piping/Atmospherics/{sort}.rsi")),
                "pipeConnector".into(),
            );
            if sprite.can_show(rsi, state) {
                let index = sprite.reserve_over(key, PipeVisualLayers::Pipe);
                let collar = &mut sprite.layers[index];
                (collar.rsi, collar.state, collar.corner) = (Some(rsi), Some(state), Some(facing));
                (collar.colour, collar.is_visible) = (pipe.colour, pipe.is_visible);
            }
        }
    }
}
