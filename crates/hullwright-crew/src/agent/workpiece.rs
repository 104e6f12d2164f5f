//! Using up a thing by working on it: cutting it up, or taking it along its graph.

use std::sync::Arc;

use hullwright_construction::graph::NodeId;
use hullwright_core::{Count, EntityId, Name};
use hullwright_kernel::rules::KindId;
use hullwright_kitchen::Refinable;
use hullwright_protocol::{Act, ItemFilter, Refusal, Stall, Want};

use super::{Agent, Step};
use crate::planning::CrewRules;
use crate::state::Batch;

impl Agent<'_> {
    /// Sees to it that a thing of a prototype which cannot be carried is theirs.
    pub(super) fn workpiece(&mut self, kind: KindId, radius: u32) -> Step<EntityId> {
        let reservations = self.crew.active_job.iter().flat_map(|own| &own.reservations);
        let mut reserved = reservations.filter_map(|own| self.world.entity(own.pile.entity));
        if let Some(piece) = reserved.find(|it| it.kind() == kind) {
            return Ok(piece.id());
        }
        let found = self.survey(|survey| {
            let item = survey.world().rules().recipe_book().item_of(&survey.world().rules()[kind]);
            let (sources, _) = survey.sources(item, Count::ONE, radius);
            sources
                .into_iter()
                .find(|own| own.stock.free > Count::ZERO)
                .map(|own| own.stock.pile.entity)
        })?;
        let piece = found.ok_or_else(|| Stall::Lacks(vec![(self.rules[kind].id, Count::ONE)]))?;
        self.stand_by(piece);
        Ok(piece)
    }

    /// Sees to it that one thing of a prototype lies ready, and that a tool for it is carried.
    fn set_out_piece(&mut self, kind: KindId, tool: Option<Name>) -> Step<EntityId> {
        if self.active_job()?.leaf.batch.is_none() {
            let piece = if self.rules[kind].is_item {
                let filter = ItemFilter::like(&self.rules[kind]);
                let wants = [Want::Item(filter.clone())].into_iter().chain(tool.map(Want::Tool));
                self.bring(&Vec::from_iter(wants.map(|want| (want, Count::ONE))))?;
                let piece = self.hold(Count::ONE, |item| filter.matches(item).then_some(()))?;
                self.act(Act::Drop)?;
                self.stand_by(piece);
                piece
            } else {
                self.workpiece(kind, u32::MAX)?
            };
            let at = self.world.find(piece)?.position().tile();
            self.active_job()?.leaf.batch = Some(Box::new(Batch::on(piece, at)));
        }
        Ok(self.batch()?.subject)
    }

    /// Sees one thing cut up, by its [`Refinable`] of this number, and keeps what that gives.
    pub(super) fn refine(&mut self, kind: KindId, number: usize) -> Step {
        let rules = Arc::clone(&self.rules);
        let own: &Refinable =
            rules[kind].mechanisms_of().nth(number).ok_or(Refusal::NothingHappens)?;
        let target = self.set_out_piece(kind, Some(own.tool.quality))?;
        if self.active_job()?.leaf.crafts_before.is_none() {
            self.wield((None, target), own.tool.quality, own.tool.fuel, own.tool.time)?;
            let before = self.crafts()?;
            self.act(Act::Use { target })?;
            self.active_job()?.leaf.crafts_before = Some(before);
            self.await_work()?;
        }
        if self.is_craft_owed()? {
            return Err(Stall::Interrupted.into());
        }
        self.let_go(target)?;
        let results =
            own.results.iter().filter_map(|it| Some((rules.kind(it.prototype)?, it.least(&rules))));
        let at = self.batch()?.at;
        self.keep_results(at, &Vec::from_iter(results))?;
        self.tidy()
    }

    /// Sees one thing through to a node of its graph, at which it is `result`.
    pub(super) fn finish_piece(&mut self, kind: KindId, aim: NodeId, result: Name) -> Step {
        let piece = self.set_out_piece(kind, None)?;
        if self.active_job()?.leaf.piece.is_none() {
            self.post_piece(piece, result, Some(aim))?;
        } else if let Some(at) = self.world.entity(piece).map(|it| it.position().tile()) {
            self.batch()?.at = at;
        }
        self.see_piece_through(None)?;
        self.switch_off_grills();
        self.let_go(piece)?;
        let at = self.batch()?.at;
        self.reserve_on(at, result, Count::ONE);
        self.tidy()
    }
}
