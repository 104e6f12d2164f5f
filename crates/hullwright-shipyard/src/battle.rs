//! The way out of the phase, and back into it.

use hullwright_core::{Count, EntityId, Name, Quantity};
use hullwright_world::prelude::*;
use hullwright_world::{Command, World};

use crate::builder::dismiss;
use crate::{Accounts, Credits, Denial, Shipyard, State};

/// What a game hands back after a battle. If it was fought in the world that is handed back, that has its
/// damage already.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Aftermath {
    /// Damage by type, which may knock structures back along their graphs.
    pub damage: Vec<(EntityId, Vec<(Name, Quantity)>)>,
    /// The crew who did not come back. What they carried does.
    pub casualties: Vec<EntityId>,
    /// The reward.
    pub credits: Credits,
    /// Entities or stacks, which are put in the ship's first room.
    pub loot: Vec<(Name, Count)>,
}

impl Shipyard {
    /// Ends the visit, if the ship can be saved as it leaves.
    pub(crate) fn cast_off(&mut self, world: &mut World) -> Result<(), Denial> {
        self.ledger.crew(world).next().ok_or(Denial::NoCrew)?;
        self.save(world).map_err(Denial::Unsaved)
    }

    /// A copy of the ship as it was saved on leaving, to fight in. A game may as well fight in the world
    /// that it has.
    ///
    /// # Errors
    /// If there is no battle, or the save cannot be read.
    pub fn battle_ship(&self, world: &World) -> Result<World, Denial> {
        self.state.map_or(Ok(()), |_| Err(Denial::NotInBattle))?;
        self.save.read(world.rules().clone()).map_err(Denial::Unsaved)?.ok_or(Denial::NotInBattle)
    }

    /// Comes back from battle to a new visit with new stock, and saves. From now on the phase works on
    /// `world`, which is the one that it had or the [copy](Shipyard::battle_ship).
    ///
    /// Nothing is saved during a battle, so a game that ends in one resumes before it.
    ///
    /// # Errors
    /// If there is no battle, or the loot is unknown. Damage to what is gone is passed over.
    pub fn return_from_battle(
        &mut self,
        world: &mut World,
        aftermath: &Aftermath,
    ) -> Result<(), Denial> {
        self.state.map_or(Ok(()), |_| Err(Denial::NotInBattle))?;
        let loot =
            aftermath.loot.iter().map(|&(id, count)| Ok((world.rules().good(id)?.id, count)));
        let loot = loot.collect::<Result<Vec<_>, Denial>>()?;
        let tiles = || self.rooms().iter().flat_map(|room| room.tiles.iter().rev().copied());
        let spots: Vec<_> = tiles().filter(|&tile| world.is_standing_room(tile)).take(4).collect();
        let spots = if spots.is_empty() { tiles().take(1).collect() } else { spots };
        for ((prototype, count), tile) in loot.into_iter().zip(spots.into_iter().cycle()) {
            world.apply(Command::Stock { prototype, count, place: tile.into() })?;
        }
        for (entity, damage) in aftermath.damage.iter().cloned() {
            _ = world.apply(Command::Damage { entity, damage, ignore_resistances: false });
        }
        aftermath.casualties.iter().for_each(|&crew| _ = dismiss(world, crew));

        self.forget_deals(world, 0);
        self.begin_visit(world, self.credits() + aftermath.credits);
        self.ledger.write(world)?;
        self.hold(None);
        self.enter(Some(State::Idle));
        self.save_and_tell(world);
        Ok(())
    }

    pub(crate) fn begin_visit(&mut self, world: &World, opening: Credits) {
        let ledger = &mut self.ledger;
        (ledger.visit, ledger.accounts) =
            (ledger.visit.saturating_add(1), Accounts { opening, ..Accounts::default() });
        let shop = self.catalogue.shops.get(&ledger.shop);
        ledger.stock = shop
            .map(|shop| shop.roll(&self.catalogue, world.seed(), ledger.visit))
            .unwrap_or_default();
        ledger.undone.clear();
    }
}
