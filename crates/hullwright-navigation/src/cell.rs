//! What one tile is like for someone who walks.

use hullwright_core::{Direction, Face, Faces, Position, Tile, name};
use hullwright_kernel::rules::{EntityDef, Layers};
use hullwright_kernel::{EntityRef, TileRef};
use hullwright_mechanisms::{Control, Means};
use hullwright_protocol::{Switch, Switches};
use serde::{Deserialize, Serialize};

use crate::content::{DOOR_COST, Ladder, PathCost};

/// The faces of a tile that lie on its deck.
pub(crate) const SIDES: [Face; 4] = [Face::East, Face::West, Face::South, Face::North];

/// What something solid shuts of its tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Obstruction {
    /// Whether it fills the middle, so that nobody can walk in.
    pub is_solid: bool,
    /// The sides by which nobody can pass, as with a pane along one edge.
    pub sides: Faces,
}

impl Obstruction {
    /// That of a wall.
    pub fn solid() -> Self {
        Self { is_solid: true, sides: Faces::default() }
    }

    /// That of an entity of a definition on one of the tiles that it covers, while it is shut.
    pub fn on(tile: Tile, def: &EntityDef, at: Position, facing: Direction) -> Self {
        let mut all = Self::default();
        for part in def.body.iter().filter(|part| part.layer.meets(Layers::WALKING)) {
            let bounds = part.bounds.placed(at, facing);
            if bounds.contains(tile.centre()) {
                all.is_solid = true;
            } else {
                let bars =
                    |&side: &Face| bounds.is_crossed(tile.centre(), tile.beside(side).centre());
                SIDES.into_iter().filter(bars).for_each(|side| all.sides.set(side, true));
            }
        }
        all
    }

    /// What this and another shut between them.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        other.sides.iter().for_each(|side| self.sides.set(side, true));
        Self { is_solid: self.is_solid || other.is_solid, ..self }
    }

    /// Whether it shuts nothing.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// Whether entities of a definition are doors.
pub fn is_door(def: &EntityDef) -> bool {
    def.has_component(name!("Door"))
}

fn can_open_by_hand(def: &EntityDef, switches: Switches) -> bool {
    let is_handle = |c: &Control| (c.switch, c.on, c.means) == (Switch::Open, true, Means::Hand);
    def.mechanisms_of().any(is_handle) && def.unmet_guard(switches, Switch::Open, true).is_none()
}

/// Whether one could walk through a new entity of a definition, after opening it if it is a door.
pub fn lets_through(def: &EntityDef) -> bool {
    !def.layers().meets(Layers::WALKING) || is_door(def) && can_open_by_hand(def, def.switches)
}

/// Whether an entity is shut, and a bare hand could open it as things stand.
pub fn opens_by_hand(entity: EntityRef<'_>) -> bool {
    !entity.is(Switch::Open) && can_open_by_hand(entity.def(), entity.switches())
}

/// What an entity on the floor shuts of one of its tiles while it is shut.
pub(crate) fn obstruction_of(entity: EntityRef<'_>, tile: Tile) -> Obstruction {
    Obstruction::on(tile, entity.def(), entity.position(), entity.rotation().direction())
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    /// The cost of a step on its floor; 0 if it has none.
    pub(crate) pace: u16,
    /// What entering it costs besides.
    pub(crate) toll: u16,
    pub(crate) shut: Obstruction,
    /// The doors that are open or can be opened. Which of the two makes no difference to a route.
    pub(crate) doors: Obstruction,
    pub(crate) has_ladder: bool,
}

impl Cell {
    pub(crate) fn read(tile: TileRef<'_>, pace: u16) -> Self {
        let mut cell = Self { pace, ..Self::default() };
        for entity in tile.entities().filter(|it| !it.is_actor() && it.def().shapes_layout()) {
            let (def, is_open) = (entity.def(), entity.is(Switch::Open));
            let mut toll = def.part().map(|&PathCost(toll)| toll);
            if is_door(def) && (is_open || opens_by_hand(entity)) {
                cell.doors = cell.doors.and(obstruction_of(entity, tile.tile()));
                toll = toll.or(Some(DOOR_COST));
            } else if !is_open {
                cell.shut = cell.shut.and(obstruction_of(entity, tile.tile()));
            }
            cell.toll = cell.toll.saturating_add(toll.unwrap_or(0));
            cell.has_ladder |= def.part::<Ladder>().is_some();
        }
        cell
    }

    #[inline]
    pub(crate) fn is_walkable(self) -> bool {
        self.pace > 0 && !self.shut.is_solid
    }

    /// Whether one can step across a face into another cell. Nobody is held by what they stand inside.
    #[inline]
    pub(crate) fn leads_to(self, face: Face, next: Self) -> bool {
        next.is_walkable()
            && match face {
                Face::Up => self.has_ladder,
                Face::Down => next.has_ladder,
                _ => !self.shut.sides.has(face) && !next.shut.sides.has(face.opposite()),
            }
    }

    /// Whether that step is on one deck, and has no door at either end or in between.
    #[inline]
    pub(crate) fn is_open_to(self, face: Face, next: Self) -> bool {
        let has_door = |cell: Self, face| cell.doors.is_solid || cell.doors.sides.has(face);
        let is_parted = has_door(self, face) || has_door(next, face.opposite());
        !matches!(face, Face::Up | Face::Down) && self.leads_to(face, next) && !is_parted
    }

    /// Whether the two are joined to their neighbours in the same way.
    pub(crate) fn joins_as(self, other: Self) -> bool {
        let joints = |cell: Self| {
            cell.is_walkable().then_some((cell.shut.sides, cell.doors, cell.has_ladder))
        };
        joints(self) == joints(other)
    }
}
