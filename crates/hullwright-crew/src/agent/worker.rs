//! A crew member, as a game's own leaves see them.

use hullwright_core::{Count, EntityId, Name, NameMap, Seconds, Ticks, Tile, name};
use hullwright_kernel::work::{Wait, WorkKind, WorkStart};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_plan::tree::Leaf;
use hullwright_protocol::{Act, Command, ItemFilter, Outcome, Stall, Want};

use super::{Agent, Pause, Step};
use crate::board::{JobRef, find_job};
use crate::members::record_craft;

/// The kind of the timed action of [`Worker::labour`].
pub(crate) const LABOUR: &str = "hullwright.crew.labour";

pub(crate) const LABOUR_KIND: WorkKind = WorkKind {
    finish: |world, user, _| {
        record_craft(world, user);
        Ok(())
    },
    cancel: |_, _, _| {},
    is_delicate: true,
    changes_target: false,
};

/// A table of the registry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Leaves(pub(crate) NameMap<fn(&mut Worker<'_, '_>) -> Step>);

/// A crew member in their turn.
///
/// Each step is a "see to it that": it succeeds if that holds, and otherwise begins on it and gives a
/// [`Pause`]. Pass that on with `?`, and the leaf is called again when there is more to do. That also holds
/// across a save.
pub struct Worker<'a, 'w> {
    pub(super) agent: &'a mut Agent<'w>,
    pub(super) leaf: &'a Leaf,
    /// The spells of labour that this call of the leaf has got past.
    pub(super) spells: u32,
}

#[expect(clippy::missing_errors_doc, reason = "the type's doc says what each step gives")]
impl Worker<'_, '_> {
    /// The crew member's id.
    pub fn id(&self) -> EntityId {
        self.agent.id
    }

    /// The world.
    pub fn world(&self) -> &WorldState {
        self.agent.world
    }

    /// The world, for the changes that the work makes. Meanwhile the crew member's `status` and `traits` are absent.
    pub fn world_mut(&mut self) -> &mut WorldState {
        self.agent.world
    }

    /// The leaf that is being run, with its arguments.
    pub fn leaf(&self) -> &Leaf {
        self.leaf
    }

    /// The job in hand.
    pub fn job(&self) -> Step<JobRef<'_>> {
        let active = self.agent.crew.active_job.as_ref();
        Ok(active.and_then(|own| find_job(self.agent.world, own.job)).ok_or(Stall::Interrupted)?)
    }

    /// The entity that the job is on.
    pub fn target(&self) -> Step<EntityId> {
        self.job().map(JobRef::entity).map(EntityRef::id)
    }

    /// Sees to it that they stand on a tile.
    pub fn go_to(&mut self, tile: Tile) -> Step {
        if self.is_catching_up()? { Ok(()) } else { self.agent.go_to(tile) }
    }

    /// Sees to it that they can touch an entity.
    pub fn approach(&mut self, target: EntityId) -> Step {
        if self.is_catching_up()? { Ok(()) } else { self.agent.approach(target) }
    }

    /// Sees to it that they carry so many of an item, which they fetch from the stock if need be.
    pub fn fetch(&mut self, item: impl Into<Name>, count: impl Into<Count>) -> Step {
        let wants =
            [(Want::Item(ItemFilter::like(self.agent.rules.good(item.into())?)), count.into())];
        if self.is_catching_up()? {
            return Ok(());
        } else if let Some((want, lacking)) = self.agent.lacking(&wants)? {
            let short = lacking - self.agent.reserved(want);
            if short > Count::ZERO {
                self.agent.secure(want, short, u32::MAX)?;
            }
        }
        self.agent.bring(&wants)
    }

    /// Takes an item that they carry into their active hand, and gives its id.
    pub fn hold(&mut self, item: impl Into<Name>) -> Step<EntityId> {
        let good = self.agent.rules.good(item.into())?.usual;
        self.agent.hold(Count::MAX, |item| (item.def().usual == good).then(|| item.count()))
    }

    /// Uses up items that they carry.
    pub fn consume(&mut self, item: impl Into<Name>, count: impl Into<Count>) -> Step {
        let (entity, item, count) = (self.agent.id, item.into(), count.into());
        self.agent.send(Command::ConsumeItem { entity, item, count }).map(drop)
    }

    /// Does what a player could.
    pub fn act(&mut self, act: Act) -> Step<Outcome> {
        self.agent.act(act)
    }

    /// Sees to it that they have worked for a time, at their speed for the job's kind of work, with a progress
    /// bar on its entity. Once that has begun, the walks and fetches before it are passed over.
    pub fn labour(&mut self, time: Seconds) -> Step {
        let (id, target) = (self.agent.id, self.target()?);
        self.spells += 1;
        if self.agent.active_job()?.leaf.moves < self.spells {
            let (ticks, before) = (self.agent.world.rate().ticks(time), self.agent.crafts()?);
            let start = WorkStart {
                kind: name!(LABOUR),
                name: name!(""),
                ticks,
                click: None,
                fuel: None,
                shown_on: Some(target),
            };
            let is_started = self.agent.world.schedule_work(id, start) == Wait::Started;
            let leaf = &mut self.agent.active_job()?.leaf;
            (leaf.moves, leaf.crafts_before) = (self.spells, is_started.then_some(before));
            self.agent.await_work()?;
        }
        if self.agent.is_craft_owed()? { Err(Stall::Interrupted.into()) } else { Ok(()) }
    }

    /// Has the leaf called again after a time.
    pub fn wait(&self, ticks: Ticks) -> Step {
        Err(Pause::Wait(ticks))
    }

    /// Whether the leaf is only on its way to a spell of labour that it has begun already.
    fn is_catching_up(&mut self) -> Step<bool> {
        Ok(self.spells < self.agent.active_job()?.leaf.moves)
    }
}
