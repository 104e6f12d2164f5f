//! What ducts and cargo blocks show, and what a click does to them.

use hullwright_cargo::{Machine, MachineKind, Role, Status};
use hullwright_content::Message;
use hullwright_core::appearance::{Appearance, CargoVisuals};
use hullwright_core::view::Place;
use hullwright_core::{Count, Decimal, Face, Name};
use hullwright_kernel::behaviour::{Click, Mechanism, Offer};
use hullwright_kernel::{EntityRef, ItemRef, WorldState};
use hullwright_protocol::{Setting, Switch};

use crate::def::{CargoDef, LogisticsDef};
use crate::filters::CargoFilters;
use crate::queries::{LogisticsEntity, LogisticsWorld};
use crate::refit::configure;

/// Every duct and cargo block has this.
#[derive(Debug)]
pub(crate) struct Piece;

impl Piece {
    /// What a bare hand does: it turns a valve, and moves an extractor or inserter to its next group.
    fn setting_for(target: EntityRef<'_>, click: Click) -> Option<Setting> {
        match target.cargo_block().filter(|_| click.item.is_none())?.machine.as_deref()? {
            Machine::Valve { is_open } => Some(Setting::Open(!is_open)),
            _ => (target.cargo_choices().len() > 1).then_some(Setting::NextGroup),
        }
    }
}

fn status_message(status: Status) -> Message {
    let message = Message::new(&*format!("cargo-status-{}", status.name().replace(' ', "-")));
    let Some(tile) = status.tile() else { return message };
    message.with("x", Decimal::whole(tile.x.into())).with("y", Decimal::whole(tile.y.into()))
}

impl Mechanism for Piece {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        Self::setting_for(target, click).map(|_| Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        let setting = world.entity(click.target).and_then(|it| Self::setting_for(it, click));
        let outcome = setting.map_or(Ok(()), |s| configure(world, click.user, click.target, s));
        world.report_refusal(Some(click.user), outcome);
    }

    fn allows_link(&self, entity: EntityRef<'_>, _: Face, other: EntityRef<'_>) -> bool {
        match (entity.def().cargo(), other.def().cargo()) {
            (Some(CargoDef::Duct { channel }), Some(CargoDef::Duct { channel: theirs })) => {
                channel == theirs
            }
            _ => true,
        }
    }

    fn show(&self, entity: EntityRef<'_>, appearance: &mut Appearance) {
        use CargoVisuals::{Down, East, North, South, Up, West};
        let links = entity.cargo_links();
        for (face, key) in Face::ALL.into_iter().zip([Up, Down, East, West, South, North]) {
            appearance.set(key, links.has(face));
        }
        let shelves = || entity.def().containers.iter().filter(|container| container.slots > 0);
        let shelved = || shelves().flat_map(|container| entity.contents(container.name));
        match entity.cargo_block().and_then(|block| block.machine.as_deref()) {
            Some(Machine::Valve { is_open }) => appearance.set(CargoVisuals::Open, *is_open),
            Some(Machine::Source { sample: Some(sample) }) => {
                appearance.set(CargoVisuals::Item, sample.prototype);
            }
            Some(Machine::Filter { samples }) if let Some(first) = samples.first() => {
                appearance.set(CargoVisuals::Item, first.prototype);
            }
            None | Some(Machine::Monitor) if let Some(first) = shelved().next() => {
                let Count(total) = shelved().map(ItemRef::count).sum();
                appearance.set(CargoVisuals::Item, first.def().usual);
                appearance.set(CargoVisuals::Count, i64::try_from(total).unwrap_or(i64::MAX));
            }
            _ if let Some(reading) = entity.cargo_reading() => {
                appearance.set(CargoVisuals::Reading, reading.millionths() / 10_000);
            }
            _ => {}
        }
    }

    fn describe(&self, entity: EntityRef<'_>) -> Vec<Message> {
        let at_work = entity.world().cargo_on(entity.position().tile()).map(EntityRef::id);
        if at_work != Some(entity.id()) {
            let is_loose = !entity.is(Switch::Anchored);
            return vec![Message::new(if is_loose {
                "cargo-examine-loose"
            } else {
                "cargo-examine-crowded"
            })];
        }
        let Some(block) = entity.cargo_block() else { return Vec::new() };
        let (links, kind) = (entity.cargo_links(), block.kind());
        // A machine that takes one link on any face has only that one to speak of.
        let only = kind.filter(|kind| kind.reaches_behind()).map(|_| links.iter().next());
        let is_told = |&face: &Face| match only {
            Some(_) if face == block.front.opposite() => kind == Some(MachineKind::Extractor),
            Some(linked) => face == linked.unwrap_or(block.front),
            None => {
                entity.cargo_status(face) != Status::NoGroup
                    && (face.left().is_some() || links.has(face))
            }
        };
        let faces = Face::ALL.into_iter().filter(is_told).map(|face| {
            Message::new("cargo-examine-face")
                .with("face", Name::new(face.name()))
                .with("status", status_message(entity.cargo_status(face)))
        });
        let group =
            entity.cargo_choice().map(|g| Message::new("cargo-examine-group").with("group", g));
        let reading =
            entity.cargo_reading().map(|r| Message::new("cargo-examine-meter").with("rate", r));
        group.into_iter().chain(reading).chain(faces).collect()
    }
}

/// Puts what is clicked on a block into the first of its groups that takes it.
#[derive(Debug)]
pub(crate) struct Hopper;

impl Hopper {
    fn intake(target: EntityRef<'_>, click: Click) -> Option<(Name, Count)> {
        let item = click.loose_item(target)?.item();
        let groups = target.def().cargo_block()?.groups.iter();
        let open = groups.filter(|g| g.role != Role::Output && target.admits(g.name, item.def()));
        open.flat_map(|group| &group.containers)
            .filter(|&&container| target.is_accessible(container))
            .map(|&container| (container, target.room_for(container, &item.ware())))
            .find(|&(_, room)| room > Count::ZERO)
    }
}

impl Mechanism for Hopper {
    fn stores_items(&self) -> bool {
        true
    }

    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        Self::intake(target, click).map(|_| Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        let intake = world.entity(click.target).and_then(|target| Self::intake(target, click));
        let slot = click.item.and_then(|item| world.entity(item)).map(|item| item.item().slot());
        if let Some(((container, room), slot)) = intake.zip(slot) {
            world.move_items(slot, room, Place::Inside(click.target, container));
        }
    }
}
