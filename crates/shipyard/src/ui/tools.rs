//! What the mouse does in the world.

use bevy_egui::egui::{self, Key, PointerButton::Primary};
use bevy_hullwright::hullwright::Rect;
use bevy_hullwright::prelude::*;

use super::Screen;
use super::bars::pressed;
use crate::designs::Design;
use crate::protocol::{Order, Plan, Pointer, Request, Stage};

/// The most tiles along one side of a drag.
const SIDE: i32 = 15;
/// The least seconds between two reports of where the pointer is.
const REPORT: f64 = 0.04;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Select,
    Build(Id),
    Clear,
    Zone,
    Copy,
    Paste(usize),
}

impl Tool {
    pub(super) fn hint(self) -> Option<&'static str> {
        match self {
            Self::Select => None,
            Self::Build(_) => Some(
                "Click to plan it, or drag a line. R turns it, and a right click puts it away.",
            ),
            Self::Clear => {
                Some("Click or drag over what is to be taken apart. You get its materials back.")
            }
            Self::Zone => Some("Drag over the floor that is to be a zone."),
            Self::Copy => Some("Drag over what is to be copied."),
            Self::Paste(_) => {
                Some("Click to plan it all. R turns it, and a right click puts it away.")
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Hand {
    pub(super) tool: Tool,
    pub(super) facing: Direction,
    /// Where a click, or the end of the drag, would use the tool.
    pub(super) sites: Vec<Position>,
    /// What is under the mouse.
    pub(super) entity: Option<EntityId>,
    /// Where the drag began, and whether it first went across.
    drag: Option<(Position, Option<bool>)>,
    reported: (Pointer, f64),
}

/// The tiles from one to another, with one corner.
fn line(from: Tile, to: Tile, goes_across: bool) -> Vec<Tile> {
    let corner = if goes_across { Tile { x: to.x, ..from } } else { Tile { y: to.y, ..from } };
    let step = |at: &Tile| {
        let goal = if (goes_across && at.x != to.x) || (!goes_across && at.y != to.y) {
            corner
        } else {
            to
        };
        (*at != to).then(|| at.offset((goal.x - at.x).signum(), (goal.y - at.y).signum()))
    };
    std::iter::successors(Some(from), step).collect()
}

impl Screen<'_> {
    pub(super) fn design_in_hand(&self) -> Option<&Design> {
        self.memory
            .menu
            .designs
            .iter()
            .find(|design| self.memory.hand.tool == Tool::Build(design.id))
    }

    pub(super) fn is_laying_floor(&self) -> bool {
        let def = self.design_in_hand().and_then(|design| self.content.rules.entity(design.id));
        def.is_some_and(|def| def.flooring().is_some())
    }

    pub(super) fn work(&mut self, world: &egui::Response, entity: Option<EntityId>) {
        let recipe = self
            .design_in_hand()
            .and_then(|design| self.content.rules.recipe(design.entry.recipe).ok());
        let is_floor = self.is_laying_floor();
        let is_large = recipe.is_some_and(|recipe| recipe.footprint.is_large());
        let (hand, lens, context) = (&mut self.memory.hand, &self.memory.lens, &world.ctx);
        if pressed(context, Key::R) {
            hand.facing = Direction::ALL[(hand.facing as usize + 1) % 4];
        }
        let locate = |point| {
            let at = lens.position(self.view, point);
            recipe.map_or(at.tile().centre(), |recipe| recipe.snap(at))
        };
        let at = world.hover_pos().or(world.interact_pointer_pos()).map(locate);
        hand.entity = entity.filter(|_| at.is_some());
        if world.drag_started_by(Primary) {
            hand.drag = context
                .input(|input| input.pointer.press_origin())
                .map(|point| (locate(point), None));
        }
        hand.sites = match (&mut hand.drag, at) {
            (Some((start, goes_across)), Some(at)) if start.tile() != at.tile() => {
                let (from, to) = (start.tile(), at.tile());
                let to = from
                    .offset((to.x - from.x).clamp(-SIDE, SIDE), (to.y - from.y).clamp(-SIDE, SIDE));
                let goes_across =
                    *goes_across.get_or_insert(to.x.abs_diff(from.x) >= to.y.abs_diff(from.y));
                let tiles = match hand.tool {
                    Tool::Paste(_) => vec![to],
                    Tool::Build(_) if is_large => vec![to],
                    Tool::Build(_) if !is_floor => line(from, to, goes_across),
                    _ => from.through(to).collect(),
                };
                tiles.into_iter().map(Tile::centre).collect()
            }
            (drag, at) => {
                drag.iter_mut().for_each(|(_, goes_across)| *goes_across = None);
                Vec::from_iter(at)
            }
        };

        let plan = if let Tool::Build(id) = hand.tool {
            Some(Plan { blueprint: id.to_string(), facing: hand.facing })
        } else {
            None
        };
        let (pointer, now) = (
            Pointer { at, entity: hand.entity, plan: plan.clone() },
            context.input(|input| input.time),
        );
        if pointer != hand.reported.0 && now - hand.reported.1 > REPORT {
            hand.reported = (pointer.clone(), now);
            self.requests.push(Request::Point(pointer));
        }

        let is_released =
            world.clicked() || world.drag_stopped_by(Primary) && hand.drag.take().is_some();
        if let Some(at) = at.filter(|_| is_released) {
            let (tool, facing, sites) = (hand.tool, hand.facing, hand.sites.clone());
            let [from, to] = [sites.first(), sites.last()].map(|site| site.unwrap_or(&at).tile());
            self.requests.push(match (self.stage(), plan, tool) {
                (Some(Stage::Placing { .. }), ..) => Request::Click(at.tile()),
                (Some(Stage::Battle(battle)), ..)
                    if !battle.is_replay
                        && Rect::from(battle.ships[1].bounds).contains(at.tile()) =>
                {
                    Request::Aim(Some(at.tile()))
                }
                (_, Some(plan), _) => Request::Build { plan, sites },
                (.., Tool::Clear) => {
                    Request::Clear(sites.into_iter().map(Position::tile).collect())
                }
                (.., Tool::Zone) => Request::Order(Order::AddZone(from, to)),
                (.., Tool::Copy) => Request::Order(Order::Copy(from, to)),
                (.., Tool::Paste(blueprint)) => {
                    Request::Order(Order::Paste { blueprint, at: to, facing })
                }
                _ => Request::Select(entity),
            });
            if matches!(tool, Tool::Zone | Tool::Copy) {
                self.memory.hand.tool = Tool::Select;
            }
        }
        let is_escape = pressed(context, Key::Escape);
        if world.secondary_clicked() || is_escape {
            self.back_out(is_escape);
        }
    }

    /// Cancels the innermost thing.
    fn back_out(&mut self, closes_windows: bool) {
        let stage = self.stage();
        let memory = &mut *self.memory;
        match stage {
            _ if closes_windows && memory.is_help_open => memory.is_help_open = false,
            Some(Stage::Placing { .. }) => self.requests.push(Request::Cancel),
            _ if memory.hand.tool != Tool::Select => {
                (memory.hand.tool, memory.hand.drag) = (Tool::Select, None)
            }
            _ if self.board.selected.is_some() => self.requests.push(Request::Select(None)),
            Some(Stage::Shopping(_)) if closes_windows => self.requests.push(Request::CloseShop),
            _ if closes_windows => (memory.menu.is_open, memory.orders) = (false, None),
            _ => {}
        }
    }
}
