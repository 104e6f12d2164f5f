//! The operations of a batch that take an appliance.

use std::sync::Arc;

use hullwright_core::{Count, EntityId, Kelvin, Name, Quantity, Seconds, Ticks, name};
use hullwright_kernel::EntityRef;
use hullwright_kernel::rules::{EntityDef, KindId};
use hullwright_kitchen::prelude::*;
use hullwright_kitchen::{Appliance, Manner, Program, Treatment, orders};
use hullwright_mechanisms::prelude::*;
use hullwright_protocol::{Act, ItemFilter, Stall, Want};
use hullwright_stations::prelude::*;

use crate::agent::carry::numbered;
use crate::agent::{Agent, NEXT_TICK, Pause, Step};
use crate::items::count_at;
use crate::state::Operation;

/// How long crew watch something heat before they give up.
const PATIENCE: Seconds = Seconds::whole(600);

/// An appliance that they have for a vessel.
enum Means {
    Itself,
    Utensil(KindId),
    Station(EntityId),
}

impl Agent<'_> {
    /// The stations that they have reserved.
    pub(super) fn stations(&self) -> impl Iterator<Item = EntityRef<'_>> {
        let reservations = self.crew.active_job.iter().flat_map(|own| &own.reservations);
        let whole = reservations.filter(|own| own.pile.inside.is_none());
        whole
            .filter_map(|own| self.world.entity(own.pile.entity))
            .filter(|own| own.def().station().is_some())
    }

    fn means(&self, treatments: &[Treatment], subject: EntityId) -> Step<Means> {
        let subject = self.world.find(subject)?.def();
        let manner = |def: &EntityDef| {
            let own =
                Appliance::of(def, *treatments.first()?).filter(|own| own.admits(def, subject))?;
            treatments.iter().all(|it| own.treatments.contains(it)).then_some(own.manner)
        };
        let itself = (manner(subject) == Some(Manner::Itself)).then_some(Means::Itself);
        let utensil =
            self.at_hand()?.map(|own| own.0.def()).find(|def| manner(def) == Some(Manner::Utensil));
        let station =
            self.stations().find(|own| manner(own.def()).is_some() && own.check_station().is_ok());
        let found = itself
            .or(utensil.map(|def| Means::Utensil(def.kind)))
            .or(station.map(|own| Means::Station(own.id())));
        let lacking =
            || treatments.iter().map(|own| (Name::new(&own.to_string()), Count::ONE)).collect();
        Ok(found.ok_or_else(|| Stall::Lacks(lacking()))?)
    }

    fn station_for(&self, treatment: Treatment, subject: EntityId) -> Step<EntityId> {
        match self.means(&[treatment], subject)? {
            Means::Station(id) => Ok(id),
            _ => Err(Stall::Interrupted.into()),
        }
    }

    /// Takes out whatever somebody has left in a container of a machine, and puts it down.
    fn clear_out(&mut self, from: EntityId, container: Name) -> Step {
        self.tidy()?;
        let filled = numbered(self.world.find(from)?, container).filter_map(|((_, slot), _)| slot);
        for (container, slot) in Vec::from_iter(filled) {
            self.act(Act::Take { from, container, slot })?;
            self.act(Act::Drop)?;
        }
        Ok(())
    }

    /// Sees to it that they stand at a machine with a vessel in its slot.
    pub(super) fn dock(&mut self, target: EntityId, vessel: EntityId) -> Step {
        let is_docked = |agent: &Self| {
            agent.world.entity(vessel).and_then(EntityRef::holder).map(EntityRef::id)
                == Some(target)
        };
        if is_docked(self) {
            return self.approach(target);
        }
        self.regain(vessel)?;
        self.approach(target)?;
        let machine = self.world.find(target)?;
        if let Some(slot) = machine.vessel().and_then(|other| machine.container_of(other.slot())) {
            self.clear_out(target, slot)?;
        }
        self.hold_entity(vessel)?;
        self.act(Act::Use { target })?;
        is_docked(self).then_some(()).ok_or(Stall::NoProgress)?;
        self.stand_by(vessel);
        Ok(())
    }

    /// Pauses until a grinder or a mixer is done.
    fn await_machine(&self, id: EntityId) -> Step {
        let due = self.world.find(id)?.done_at();
        due.map_or(Ok(()), |due| Err(Pause::Wait((due - self.world.now()).max(Ticks(1)))))
    }

    /// Sees to it that something lies on a heater.
    fn put_on(&mut self, target: EntityId, thing: EntityId) -> Step {
        let is_on = |agent: &Self| {
            agent.world.entity(target).is_some_and(|own| own.heated().any(|it| it.id() == thing))
        };
        if !is_on(self) {
            self.regain(thing)?;
            self.approach(target)?;
            for from in Vec::from_iter(self.world.find(target)?.heated().map(EntityRef::id)) {
                self.act(Act::Stow { from, slot: None, count: Count::MAX })?;
            }
            self.hold_entity(thing)?;
            self.act(Act::Put { target })?;
            is_on(self).then_some(()).ok_or(Stall::NoProgress)?;
            self.stand_by(thing);
        }
        Ok(())
    }

    /// Pauses for a tick, unless they have watched for too long.
    fn watch(&mut self) -> Step {
        let Ticks(most) = self.world.rate().ticks(PATIENCE);
        let leaf = &mut self.active_job()?.leaf;
        leaf.watched += 1;
        Err(if u64::from(leaf.watched) > most { Stall::NoProgress.into() } else { NEXT_TICK })
    }

    pub(super) fn heat(&mut self, vessel: EntityId, reaction: Name, goal: Kelvin) -> Step {
        let item = self.world.find(vessel)?.item();
        let mixture = item.tank().and_then(|tank| item.mixture(tank.name)).unwrap_or_default();
        let reaction = self.rules.chemistry().reaction(reaction).ok_or(Stall::Interrupted)?;
        if mixture.temperature >= goal || reaction.runs_in(&mixture) == Quantity::ZERO {
            return self.regain(vessel);
        }
        self.put_on(self.station_for(Treatment::Heat, vessel)?, vessel)?;
        self.watch()
    }

    /// Goes on with a step of construction that takes heat. It only returns if that cannot be done.
    pub(in crate::agent) fn grill(&mut self, piece: EntityId) -> Step {
        let target = self.station_for(Treatment::Grill, piece)?;
        let is_on = self.world.find(target)?.heated().any(|it| it.id() == piece);
        self.put_on(target, piece)?;
        if !is_on || self.active_job()?.leaf.watched == 0 {
            self.approach(target)?;
            self.act(Act::Order { target, order: orders::SETTINGS[3].into() })?;
        }
        self.watch()
    }

    /// Switches off the grills that they have reserved and stand at, so that nothing burns.
    pub(in crate::agent) fn switch_off_grills(&mut self) {
        let grills =
            self.stations().filter(|own| Appliance::of(own.def(), Treatment::Grill).is_some());
        for target in Vec::from_iter(grills.map(EntityRef::id)) {
            _ = self.act(Act::Order { target, order: orders::SETTINGS[0].into() });
        }
    }

    pub(super) fn mix(&mut self, vessel: EntityId, ways: &[Name]) -> Step {
        let means =
            self.means(&Vec::from_iter(ways.iter().map(|&way| Treatment::Mix(way))), vessel)?;
        if !self.batch()?.is_begun {
            let act = match means {
                Means::Itself => {
                    self.regain(vessel)?;
                    self.hold_entity(vessel).map(|()| Act::Use { target: vessel })?
                }
                Means::Utensil(kind) => {
                    self.hold_with(vessel, kind).map(|()| Act::Use { target: vessel })?
                }
                Means::Station(target) => self
                    .dock(target, vessel)
                    .map(|()| Act::Order { target, order: orders::MIX.into() })?,
            };
            self.act(act)?;
            self.batch()?.is_begun = true;
        }
        if let Means::Station(id) = means { self.await_machine(id) } else { self.await_work() }
    }

    /// Sees to it that a vessel is carried, and that one item of a prototype is in hand.
    fn hold_with(&mut self, vessel: EntityId, kind: KindId) -> Step {
        let filter = ItemFilter::like(&self.rules[kind]);
        self.regain(vessel)?;
        self.bring(&[(Want::Item(filter.clone()), Count::ONE)])?;
        self.hold(Count::ONE, |item| {
            (filter.matches(item) && !super::is_entity(item, vessel)).then_some(())
        })
        .map(drop)
    }

    /// Cracks or grinds an item into a vessel.
    pub(super) fn feed(&mut self, vessel: EntityId, item: Name, program: Option<Program>) -> Step {
        let rules = Arc::clone(&self.rules);
        let def = rules.find_entity(item)?;
        let means = program.map(|own| self.means(&[Treatment::Grind(own)], vessel)).transpose()?;
        let (Some(Means::Station(target)), Some(program)) = (means, program) else {
            if !self.batch()?.is_begun {
                self.hold_with(vessel, def.kind)?;
                self.open(vessel)?;
                self.act(Act::Use { target: vessel })?;
                self.batch()?.is_begun = true;
            }
            return self.await_work();
        };
        if !self.batch()?.is_begun {
            self.hold_with(vessel, def.kind)?;
            self.dock(target, vessel)?;
            self.clear_out(target, name!("inputContainer"))?;
            self.load_grinder(target, def)?;
            self.act(Act::Order { target, order: program.order() })?;
            self.batch()?.is_begun = true;
        }
        self.await_machine(target)
    }

    /// Puts in the item of this operation, and those of the next as far as they are carried and fit.
    fn load_grinder(&mut self, target: EntityId, def: &EntityDef) -> Step {
        let filter = ItemFilter::like(def);
        let load = |agent: &mut Self| {
            agent.hold(Count::ONE, |item| filter.matches(item).then_some(()))?;
            agent.act(Act::Use { target })
        };
        load(self)?;
        while matches!(self.batch()?.operations[..], [_, Operation::Feed(..), ..])
            && count_at(self.me()?, def.usual) > Count::ZERO
            && load(self).is_ok()
        {
            self.batch()?.operations.remove(0);
        }
        self.stow_hands()
    }

    /// Moves an amount of a reagent from a mixture to a vessel, by way of a separator.
    pub(super) fn separate(&mut self, vessel: EntityId, reagent: Name, amount: Quantity) -> Step {
        let target = self.station_for(Treatment::Separate, vessel)?;
        let well =
            self.well_for(vessel, (reagent, amount), |item| item.pure().is_none(), |_, _| false)?;
        self.approach(target)?;
        self.open(vessel)?;
        let source = self.hold(Count::ONE, |item| (item.slot() == well.slot).then_some(()))?;
        self.open(source)?;
        let (machine, mixed) = (self.world.find(target)?.def(), self.world.find(source)?.def());
        let own = self.world.find(vessel)?.mouth()?.quantity(reagent);
        if Appliance::of(machine, Treatment::Separate).is_some_and(|own| own.admits(machine, mixed))
        {
            self.dock(target, source)?;
            self.act(Act::Extract { target, reagent, amount })?;
            self.regain(source)?;
            self.dock(target, vessel)?;
            self.act(Act::Dispense { target, reagent, amount })?;
        } else {
            // It does not fit the machine, so its mixture goes through the vessel and back.
            self.act(Act::Pour { target: vessel })?;
            let amount = self.world.find(vessel)?.mouth()?.quantity(reagent).min(own + amount);
            self.dock(target, vessel)?;
            self.act(Act::Extract { target, reagent, amount })?;
            self.regain(vessel)?;
            self.hold_entity(vessel)?;
            _ = self.act(Act::Pour { target: source });
            self.dock(target, vessel)?;
            self.act(Act::Dispense { target, reagent, amount })?;
        }
        self.regain(vessel)
    }
}
