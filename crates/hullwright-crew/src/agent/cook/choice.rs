//! Chooses the vessel for a batch, and how to fill it.

use std::cmp::Reverse;
use std::sync::Arc;

use hullwright_core::{Count, EntityId, Name, Quantity};
use hullwright_kernel::{ItemRef, Rules};
use hullwright_kitchen::prelude::*;
use hullwright_kitchen::prepare::{Method, Preparation, charge, procedure};
use hullwright_kitchen::{Mixture, Reaction, Treatment};
use hullwright_mechanisms::Welder;
use hullwright_mechanisms::prelude::*;
use hullwright_plan::ItemId;
use hullwright_protocol::Stall;

use super::wells::{Tap, Well};
use crate::agent::{Agent, Pause, Step};
use crate::planning::{CrewRules, Thing};
use crate::state::{Batch, Operation, Reservation};

/// How many vessels are looked at when none at hand is right.
const LOOKED_AT: Count = Count(32);

/// What a batch is for.
#[derive(Clone, Copy)]
pub(super) enum Aim<'a> {
    Prepare(&'a Preparation),
    /// Units of this reagent, from taps.
    Draw(Name),
    /// What is in a vessel that is needed for something else, of which there is this much.
    Decant(EntityId, Quantity),
}

/// What would come of making a batch in one vessel.
struct Trial {
    /// Whether nothing else would be left in with the result, and no more be used up than is meant to.
    is_clean: bool,
    runs: Count,
    operations: Vec<Operation>,
    expected: Option<Mixture>,
    /// Going on in a vessel that has something in it saves an empty one.
    is_in_use: bool,
    capacity: Quantity,
}

impl Trial {
    fn rank(&self) -> (bool, Count) {
        (self.is_clean, self.runs)
    }
}

struct Order<'a> {
    rules: &'a Rules,
    aim: Aim<'a>,
    most: Count,
    wells: Vec<(Name, Vec<Well>)>,
    /// The goods that the rest of the plan uses up. What is left in such a bowl would go with it.
    spent: Vec<Name>,
}

fn times_in(room: Quantity, each: Quantity) -> Count {
    Count(
        room.hundredths()
            .checked_div(each.hundredths())
            .map_or(u64::MAX, |times| times.max(0).unsigned_abs()),
    )
}

impl Order<'_> {
    fn wells_for(&self, reagent: Name, vessel: ItemRef<'_>) -> impl Iterator<Item = &Well> {
        let all = self.wells.iter().filter(move |own| own.0 == reagent).flat_map(|own| &own.1);
        // Of several alike in one slot, the vessel is only one.
        let own = all.clone().position(|well| well.slot == vessel.slot());
        all.enumerate().filter(move |&(n, _)| Some(n) != own).map(|(_, well)| well)
    }

    /// An amount of a reagent as it would come from the wells, if they have that much.
    fn portions(
        &self,
        reagent: Name,
        mut amount: Quantity,
        vessel: ItemRef<'_>,
    ) -> Option<Vec<Mixture>> {
        let portions = self.wells_for(reagent, vessel).map_while(|well| {
            let taken = Some(well.quantity.min(amount)).filter(|&taken| taken > Quantity::ZERO)?;
            amount -= taken;
            Some(Mixture::from_iter([(reagent, taken)]).at(well.temperature))
        });
        Some(Vec::from_iter(portions)).filter(|_| amount <= Quantity::ZERO)
    }

    fn try_in(&self, vessel: ItemRef<'_>) -> Option<Trial> {
        let solution = vessel.tank()?;
        let (start, room) = (vessel.mixture(solution.name)?, solution.room());
        let is_only = |ids: &mut dyn Iterator<Item = Name>| {
            start.reagents().is_empty() || ids.eq(start.reagents().iter().map(|own| own.0))
        };
        let mut trial = Trial {
            is_clean: !self.spent.contains(&vessel.def().usual),
            runs: Count::ZERO,
            operations: Vec::new(),
            expected: None,
            is_in_use: !start.reagents().is_empty(),
            capacity: solution.capacity,
        };
        let (reagent, operation): (_, fn(_, _) -> _) = match self.aim {
            Aim::Draw(reagent) => (reagent, Operation::Pour),
            Aim::Decant(source, volume) => {
                (trial.runs, trial.operations) = (Count::ONE, vec![Operation::Decant(source)]);
                return Some(trial).filter(|own| !own.is_in_use && room >= volume);
            }
            Aim::Prepare(own) => match own.method {
                Method::Separate(reagent) => (reagent, Operation::Separate),
                Method::React(id, each) => {
                    return self.try_reaction(
                        (self.rules.chemistry().reaction(id)?, each),
                        own,
                        (vessel, &start),
                        trial,
                    );
                }
                Method::Crack(kind) | Method::Grind(kind, _) => {
                    is_only(&mut own.result.reagents().iter().map(|own| own.0)).then_some(())?;
                    let program = if let Method::Grind(_, program) = own.method {
                        Some(program)
                    } else {
                        None
                    };
                    trial.runs = self.most.min(times_in(room, own.result.volume())).min(LOOKED_AT);
                    trial.operations =
                        vec![Operation::Feed(self.rules[kind].id, program); trial.runs.0 as usize];
                    return Some(trial).filter(|own| own.runs > Count::ZERO);
                }
                _ => return None,
            },
        };
        is_only(&mut [reagent].into_iter()).then_some(())?;
        let supply: Quantity = self.wells_for(reagent, vessel).map(|well| well.quantity).sum();
        trial.runs = self.most.min(room.min(supply).whole_down());
        let portions = self.portions(reagent, trial.runs.into(), vessel)?;
        trial.operations = portions.iter().map(|own| operation(reagent, own.volume())).collect();
        trial.expected =
            Some(start.reagents().iter().copied().chain([(reagent, trial.runs.into())]).collect());
        Some(trial).filter(|own| own.runs > Count::ZERO)
    }

    fn try_reaction(
        &self,
        (reaction, each): (&Reaction, Count),
        own: &Preparation,
        (vessel, start): (ItemRef<'_>, &Mixture),
        trial: Trial,
    ) -> Option<Trial> {
        let is_meant = |id: Name| own.result.quantity(id) > Quantity::ZERO;
        let is_related = |id: Name| is_meant(id) || own.pours.iter().any(|it| it.0 == id);
        start.reagents().iter().all(|it| is_related(it.0)).then_some(())?;
        let used = reaction
            .reactants
            .iter()
            .filter(|it| !it.is_catalyst)
            .map(|it| it.amount)
            .sum::<Quantity>();
        let made = reaction.products.iter().map(|it| it.1).sum::<Quantity>();
        let most = self.most.min(Count(times_in(trial.capacity, used.max(made)).0 / each.0));
        let fewer = |&runs: &Count| {
            Some(if runs + Count(4) > most { runs - Count::ONE } else { Count(runs.0 / 2) })
        };
        let mut sizes =
            std::iter::successors(Some(most), fewer).take_while(|&runs| runs > Count::ZERO);
        sizes.find_map(|runs| {
            let lacking = charge(reaction, runs * each)
                .into_iter()
                .map(|(id, all)| (id, all - start.quantity(id)));
            let portions = lacking.map(|(id, amount)| self.portions(id, amount, vessel));
            let portions: Vec<_> = portions.collect::<Option<_>>()?;
            let found = procedure(
                self.rules.chemistry(),
                (reaction, runs * each),
                start.clone(),
                &portions,
            )
            .ok()?;
            let can_heat = own.kit.treatments.contains(&Treatment::Heat);
            (found.volume <= trial.capacity && (found.heat.is_none() || can_heat)).then_some(())?;
            let pours = found.order.iter().flat_map(|&n| &portions[n]).flat_map(Mixture::reagents);
            let pours = pours.map(|&(id, amount)| Operation::Pour(id, amount));
            let heat = found.heat.map(|goal| Operation::Heat(reaction.id, goal));
            let mix =
                (!reaction.mixing.is_empty()).then(|| Operation::Mix(reaction.mixing.clone()));
            let left = found.result.reagents();
            let is_clean = left.iter().all(|it| is_meant(it.0))
                || own.result.reagents().is_empty() && left.len() == 1;
            // A plan counts on all of a catalyst but a trace staying pure.
            let spoils_catalyst = charge(reaction, runs * each)
                .iter()
                .any(|&(id, trace)| own.traces.contains(&id) && start.quantity(id) > trace);
            Some(Trial {
                is_clean: trial.is_clean
                    && is_clean
                    && !spoils_catalyst
                    && found.runs.whole_up() <= runs * each,
                runs,
                operations: pours.chain(heat).chain(mix).collect(),
                expected: Some(found.result),
                ..trial
            })
        })
    }
}

impl Agent<'_> {
    /// The classes of vessel that go with the appliances that they have for a kit.
    fn vessel_classes(&self, kit: Option<ItemId>) -> Step<Vec<ItemId>> {
        let (book, lines) = (self.rules.recipe_book(), self.rules.recipe_book().book());
        let own = Vec::from_iter(
            self.at_hand()?
                .map(|own| book.item_of(own.0.def()))
                .chain(self.stations().map(|own| book.item_of(own.def()))),
        );
        let is_vessel = |item: &ItemId| matches!(book.thing(*item), Thing::Vessel(_));
        let outfits = kit.into_iter().flat_map(|kit| lines.makers(kit)).map(|&id| &lines[id].tools);
        let whole =
            outfits.filter(|tools| tools.iter().all(|tool| is_vessel(tool) || own.contains(tool)));
        Ok(whole.flatten().copied().filter(is_vessel).collect())
    }

    /// Sees to it that a vessel of a class is theirs.
    pub(in crate::agent) fn get_vessel(&mut self, class: ItemId, radius: u32) -> Step {
        let rules = Arc::clone(&self.rules);
        let book = rules.recipe_book();
        if self.at_hand()?.any(|own| book.is_vessel_of(class, own.0.def())) {
            return Ok(());
        }
        let found = self.survey(|survey| {
            let (sources, _) = survey.sources(class, Count::ONE, radius);
            let stock =
                sources.into_iter().map(|own| own.stock).find(|own| own.free > Count::ZERO)?;
            Some(stock.reservation_of(Count::ONE))
        })?;
        self.reserve_all(vec![
            found.ok_or_else(|| Stall::Lacks(vec![(book.book().name(class), Count::ONE)]))?,
        ]);
        Ok(())
    }

    /// Sees to it that the best vessel is carried, and works out what to do with it.
    pub(super) fn begin_batch(
        &mut self,
        aim: Aim<'_>,
        kit: Option<ItemId>,
        most: Count,
    ) -> Step<Batch> {
        let rules = Arc::clone(&self.rules);
        let book = rules.recipe_book();
        loop {
            self.tidy()?;
            let leaves = self.active_job()?.run.remaining();
            let recipes = leaves.iter().filter_map(|leaf| book.book().recipe_of(leaf));
            let spent = recipes
                .flat_map(|id| &book.book()[id].inputs)
                .map(|own| book.book().name(own.0))
                .collect();
            let (classes, order) = (
                self.vessel_classes(kit)?,
                Order { rules: &rules, aim, most, wells: self.wells_of(aim)?, spent },
            );
            let is_welder_for = |item: ItemRef<'_>| matches!(aim, Aim::Draw(id) if item.def().mechanism::<Welder>().is_some_and(|own| own.reagent == id));
            let fitting = self.at_hand()?.filter(|&(item, ..)| {
                (classes.iter().any(|&class| book.is_vessel_of(class, item.def()))
                    || is_welder_for(item))
                    && Tap::of(item, self.world).is_none()
            });
            let trials = fitting.filter_map(|(item, _, reservation)| {
                Some((order.try_in(item)?, item.slot(), reservation))
            });
            let best = trials.max_by_key(|(own, _, at)| {
                (own.rank(), at.is_none(), own.is_in_use, Reverse(own.capacity))
            });
            let rank = best.as_ref().map(|own| own.0.rank());
            if rank != Some((true, most))
                && let Some(better) = self.better_vessel(&classes, &order, rank)?
            {
                self.reserve_all(vec![better]);
                if self.at_hand()?.any(|own| order.try_in(own.0).map(|it| it.rank()) > rank) {
                    continue;
                }
            }
            if best.is_none()
                && !matches!(aim, Aim::Decant(..))
                && let Some(batch) = self.begin_freeing(&classes)?
            {
                return Ok(batch);
            }
            let lacking =
                classes.first().copied().or(kit).map(|item| (book.book().name(item), Count::ONE));
            let (trial, slot, reservation) = best.ok_or(Stall::Lacks(Vec::from_iter(lacking)))?;
            if let Some(index) = reservation {
                self.fetch_reserved(index)?;
                self.make_room(&[])?;
                continue;
            }
            let subject = self.hold(Count::ONE, |item| (item.slot() == slot).then_some(()))?;
            let (good, at) = (self.world.find(subject)?.def().usual, self.me()?.position().tile());
            if let Some(uses) =
                self.active_job()?.uses.as_mut().filter(|uses| !uses.contains(&good))
            {
                uses.push(good);
            }
            self.stow_hands()?;
            let expected = trial.expected.map(|own| own.reagents().to_vec());
            return Ok(Batch {
                runs: trial.runs,
                operations: trial.operations,
                expected,
                ..Batch::on(subject, at)
            });
        }
    }

    /// A batch that empties a vessel of some classes into a plainer one, if they have one that is in use.
    fn begin_freeing(&mut self, classes: &[ItemId]) -> Step<Option<Batch>> {
        let rules = Arc::clone(&self.rules);
        let book = rules.recipe_book();
        let fitting = self.at_hand()?.filter_map(|(item, ..)| {
            let fits = classes.iter().any(|&class| book.is_vessel_of(class, item.def()));
            (fits && Tap::of(item, self.world).is_none())
                .then_some((item.tank()?.volume(), item.entity().map(|own| own.id())))
        });
        // If an empty one would not do, neither will another.
        let Some((volume, Some(source))) = fitting.min().filter(|own| own.0 > Quantity::ZERO)
        else {
            return Ok(None);
        };
        match self.begin_batch(Aim::Decant(source, volume), book.plain_kit(), Count::ONE) {
            Err(Pause::Fail(Stall::Lacks(_))) => Ok(None),
            batch => Ok(Some(Batch { runs: Count::ZERO, ..batch? })),
        }
    }

    fn wells_of(&self, aim: Aim<'_>) -> Step<Vec<(Name, Vec<Well>)>> {
        let of = |id, suits: &dyn Fn(ItemRef<'_>) -> bool| Ok((id, self.wells(id, suits)?));
        match aim {
            Aim::Decant(..) => Ok(Vec::new()),
            Aim::Draw(id) => Ok(vec![of(id, &|item| {
                item.pure().is_some() && Tap::of(item, self.world).is_some()
            })?]),
            Aim::Prepare(own) => match own.method {
                Method::Separate(id) => Ok(vec![of(id, &|item| item.pure().is_none())?]),
                _ => own.pours.iter().map(|it| of(it.0, &|item| item.pure().is_some())).collect(),
            },
        }
    }

    /// The nearest of the best empty vessels that nobody has a use for, if that is of more than some rank.
    fn better_vessel(
        &mut self,
        classes: &[ItemId],
        order: &Order<'_>,
        rank: Option<(bool, Count)>,
    ) -> Step<Option<(Reservation, Option<EntityId>)>> {
        self.survey(|survey| {
            let sources = Vec::from_iter(
                classes.iter().flat_map(|&class| survey.sources(class, LOOKED_AT, u32::MAX).0),
            );
            survey.spend(sources.len() as u64 * 10);
            let empty = sources.into_iter().filter(|own| {
                own.stock.free > Count::ZERO
                    && own.stock.item.tank().is_some_and(|tank| tank.reagents.is_empty())
                    && Tap::of(own.stock.item, survey.world()).is_none()
            });
            let ranked = empty.filter_map(|own| Some((order.try_in(own.stock.item)?.rank(), own)));
            let best = ranked.min_by_key(|(rank, own)| (Reverse(*rank), own.distance));
            Some(best.filter(|own| Some(own.0) > rank)?.1.stock.reservation_of(Count::ONE))
        })
    }
}
