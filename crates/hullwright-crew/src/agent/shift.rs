//! Moving a structure that is loose.

use hullwright_core::{Direction, Tile};
use hullwright_mechanisms::prelude::*;
use hullwright_navigation::Obstruction;
use hullwright_navigation::prelude::*;
use hullwright_protocol::{Act, JobId, Stall};

use super::{Agent, Step};
use crate::board::find_job;
use crate::reach::spots_beside;

impl Agent<'_> {
    /// Sees to it that the entity of a job stands on a tile.
    pub(super) fn shift(&mut self, job: JobId, to: Tile, facing: Direction) -> Step {
        let job = find_job(self.world, job).ok_or(Stall::Interrupted)?;
        let target = job.entity().id();
        if job.is_met() {
            return Ok(());
        } else if self.me()?.lifted().is_none_or(|own| own.id() != target) {
            self.approach(target)?;
            self.act(Act::Lift { target })?;
        }
        let (load, here, map) = (self.world.find(target)?, self.me()?.position(), self.world.map());
        let covered = load.footprint().placed(to, facing);
        let shuts = covered
            .tiles()
            .map(|tile| (tile, Obstruction::on(tile, load.def(), to.centre(), facing)));
        // They put it down from the side that stays open.
        let (cut, area) = (map.cut(&Vec::from_iter(shuts)), map.area_from(here.tile()));
        let mut spots = Vec::from_iter(spots_beside(self.world, area, covered));
        if spots.iter().any(|&tile| !cut.loses(tile)) {
            spots.retain(|&tile| !cut.loses(tile));
        }
        drop(map);
        self.spend(cut.effort);
        if spots.iter().all(|tile| tile.centre() != here) {
            self.set_out(&spots, to, None)?;
        }
        self.act(Act::SetDown { at: to, facing }).map(drop)
    }
}
