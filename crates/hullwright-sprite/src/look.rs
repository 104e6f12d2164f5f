use std::sync::Arc;

use hullwright_content::{Image, Node, Problem, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::view::BLANK_ACTOR;
use hullwright_core::{Direction, Footprint, Name};

use crate::smooth::Smoothing;
use crate::visualizer::{Visualizer, Visualizers};
use crate::{DVec2, Depth, Sprite, Textures};

/// What all entities of one prototype look like before any appearance data.
#[derive(Debug)]
#[non_exhaustive]
pub struct Look {
    /// The id of the prototype.
    pub id: Name,
    /// Whether it has a `Sprite` component.
    pub has_sprite: bool,
    /// Its sprite as written.
    pub sprite: Sprite,
    /// Its `Icon`, which menus and ghosts show in place of the sprite.
    pub icon: Option<Image>,
    /// The tiles that it covers. Its sprite is drawn in the middle of them.
    pub footprint: Footprint,
    /// The values that could not be read. A default stands in for each.
    pub problems: Vec<Problem>,
    pub(crate) visualizers: Vec<Box<dyn Visualizer>>,
    pub(crate) smoothing: Option<Smoothing>,
    pub(crate) has_sockets: bool,
    /// Whether it is someone who has to be seen, with a sprite or without.
    pub(crate) is_actor: bool,
}

impl Look {
    pub(crate) fn blank(id: Name, textures: &Arc<Textures>) -> Self {
        let sprite = Sprite::blank(Arc::clone(textures));
        Self {
            id,
            has_sprite: false,
            sprite,
            icon: None,
            footprint: Footprint::ONE,
            problems: Vec::new(),
            visualizers: Vec::new(),
            smoothing: None,
            has_sockets: false,
            is_actor: id == BLANK_ACTOR,
        }
    }

    pub(crate) fn read(
        entity: Prototype<'_>,
        textures: &Arc<Textures>,
        known: &Visualizers,
    ) -> Self {
        let mut look = Self::blank(entity.id(), textures);
        look.is_actor |= entity.component("Crew").is_some();
        let mut errors = Vec::new();
        let mut report = |error| errors.push(error);
        if let Some(node) = entity.component("Sprite") {
            look.has_sprite = true;
            look.problems.extend(look.sprite.read(node, &mut report).iter().map(|state| {
                let text =
                    format!("entity `{}`: the state `{state}` has no RSI to be in", entity.id());
                Problem::warning(text).at(entity.content().locate(state.span()))
            }));
            let cable = || entity.component("CableVisualizer").map(Smoothing::of_cable);
            let smoothing = entity.component("IconSmooth").map(|node| node.read()).or_else(cable);
            look.smoothing = smoothing.and_then(|own| own.map_err(&mut report).ok());
            look.smoothing.iter_mut().for_each(|smoothing| {
                smoothing.has_edges = entity.component("SmoothEdge").is_some();
                smoothing.prepare(&mut look.sprite);
            });
            look.problems.extend(look.smoothing.iter().flat_map(|own| &own.unknown).map(|state| {
                let kind = state.tag().unwrap_or_default();
                let text = format!("entity `{}`: the smoothing `{kind}` is not drawn", entity.id());
                Problem::warning(text).at(entity.content().locate(state.span()))
            }));
        }
        look.sprite.occludes = entity
            .component("Occluder")
            .is_some_and(|node| node.field_or("enabled", true).unwrap_or(true));
        look.icon = entity.component("Icon").and_then(|node| node.read().ok());
        // A wrong size is a problem of the rules already.
        let size = entity.component("Footprint").and_then(|node| node.required("size").ok());
        look.footprint = size.unwrap_or_default();
        look.visualizers = known.read(entity, &mut report);
        look.has_sockets = look
            .visualizers
            .iter()
            .any(|it| !it.sockets(&Appearance::default(), Direction::South).is_empty());

        let problem = |make: fn(String) -> Problem, error: ValueError| {
            make(format!("entity `{}`: {error}", entity.id()))
                .at(entity.content().locate(error.span))
        };
        look.problems.extend(errors.into_iter().map(|error| problem(Problem::error, error)));
        // The entity's own picture is right without its lamp.
        match entity.component("PointLight").map(Node::read).transpose() {
            Ok(lamp) => look.sprite.lamp = lamp,
            Err(error) => look.problems.push(problem(Problem::warning, error)),
        }
        // Forks name draw depths of their own in code.
        match entity.component("Sprite").map(|node| node.field("drawdepth")).transpose() {
            Ok(depth) => look.sprite.depth = depth.unwrap_or_default(),
            Err(error) => {
                let typed = entity
                    .component("Sprite")
                    .and_then(|node| node.get("drawdepth")?.text())
                    .unwrap_or_default();
                let slips = Depth::names().filter(|name| name.len().abs_diff(typed.len()) <= 1);
                look.problems.push(problem(Problem::warning, error).suggesting(&typed, slips));
            }
        }
        look
    }

    /// How many tiles the middle of its footprint is from its position, while it faces a way.
    pub fn middle(&self, facing: Direction) -> DVec2 {
        let (width, height) = self.footprint.size();
        let (east, north) = facing.turn((width - 1, height - 1));
        DVec2::new(east.into(), north.into()) / 2.0
    }

    /// Changes to its appearance data that between them show everything that its visualizers do.
    pub fn samples(&self) -> Vec<Appearance> {
        let mut samples = Vec::new();
        for sample in self.visualizers.iter().flat_map(|visualizer| visualizer.samples()) {
            if !samples.contains(&sample) {
                samples.push(sample);
            }
        }
        samples
    }
}
