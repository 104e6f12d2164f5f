//! Steps that save, reload, and take regions out and back. The store is in memory.

use hullwright_content::{Node, Problem};
use hullwright_core::Name;
use hullwright_save::{Store, WorldSave};
use hullwright_shipyard::Shipyard;
use hullwright_world::{Refusal, Settings};

use super::Verb;
use crate::play::{Halt, Player, point};

pub(super) const VERBS: &[Verb] = &[
    Verb { name: "save", fields: &[], run: save },
    Verb { name: "reload", fields: &[], run: reload },
    Verb { name: "unload", fields: &[&["refused"]], run: unload },
    Verb { name: "load", fields: &[&["refused"]], run: load },
];

/// Who has the scenario's save.
pub(crate) enum Keeper {
    Plain(Box<WorldSave>),
    Phase(Box<Shipyard>),
}

impl Default for Keeper {
    fn default() -> Self {
        Self::Plain(WorldSave::new(Store::in_memory()).into())
    }
}

impl Keeper {
    fn world_save(&mut self) -> &mut WorldSave {
        match self {
            Self::Plain(save) => save,
            Self::Phase(yard) => yard.world_save(),
        }
    }

    /// Only the scenario's steps decide when it is saved.
    pub(super) fn phase(mut yard: Shipyard) -> Self {
        yard.set_autosave(None);
        Self::Phase(yard.into())
    }
}

pub(super) fn refused(reason: impl ToString) -> Halt {
    Refusal::Other(reason.to_string()).into()
}

fn save(player: &mut Player<'_>, _: &Node) -> Result<(), Halt> {
    let saved = match &mut player.keeper {
        Keeper::Plain(save) => save.commit(&mut player.sandbox.world),
        Keeper::Phase(yard) => yard.save(&mut player.sandbox.world),
    };
    saved.map_err(refused)
}

fn reload(player: &mut Player<'_>, _: &Node) -> Result<(), Halt> {
    let rules = player.sandbox.world.rules().clone();
    let saved = match std::mem::take(&mut player.keeper) {
        Keeper::Plain(mut save) => {
            let world = save.load(rules).map_err(refused)?;
            player.keeper = Keeper::Plain(save);
            world
        }
        Keeper::Phase(yard) => {
            let opened =
                Shipyard::open(yard.into_store(), rules, Name::default(), Settings::default());
            let (yard, world) = opened.map_err(refused)?;
            player.keeper = Keeper::phase(yard);
            Some(world)
        }
    };
    match saved {
        Some(world) => player.resume(world),
        None => player.sandbox.reload()?,
    }
    Ok(())
}

fn unload(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let region = point(&step.required("unload")?)?.tile().region();
    Ok(player.sandbox.lend(|world| player.keeper.world_save().unload_region(world, region))?)
}

fn load(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let written: Node = step.required("load")?;
    let region = point(&written)?.tile().region();
    if player.sandbox.world.is_loaded(region) {
        return Err(Halt::Written(
            Problem::error(format!("{region} has not been unloaded")),
            written.span(),
        ));
    }
    player
        .sandbox
        .lend(|world| player.keeper.world_save().load_region(world, region))
        .map_err(refused)
}
