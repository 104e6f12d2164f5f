//! What crew do for each sort of leaf.

use std::sync::Arc;

use hullwright_construction::Site;
use hullwright_construction::graph::NodeId;
use hullwright_construction::prelude::*;
use hullwright_construction::recipe::{ObjectType, Recipe};
use hullwright_core::{Count, Direction, EntityId, Name, Ticks, Tile, name};
use hullwright_kernel::rules::{CraftRecipe, KindId};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_navigation::prelude::*;
use hullwright_navigation::{is_door, span};
use hullwright_plan::tree::{Leaf, Tree};
use hullwright_plan::{ItemId, RecipeId};
use hullwright_protocol::{Act, Goal, Limit, Priority, Refusal, Request, Stall, Want};
use hullwright_stations::prelude::*;

use super::{Agent, Leaves, Pause, Step, Worker};
use crate::board::{JobRef, board_mut, find_job};
use crate::choose::{BUILD, DELIVER, DISMANTLE, HAND_IN, HARVEST, HAUL, MOVE, REPAIR, WALK};
use crate::closing::{is_being_opened, is_site};
use crate::filing::{offer, posting_mut};
use crate::jobs::{end_job, post, release, reopen};
use crate::planning::{CrewRules, Thing, Way};
use crate::state::{CraftCount, Reservation};
use crate::supply::{Fetch, piles_on};

/// How far from where they stand crew look for room to build a station.
const SITE_RADIUS: u32 = 16;

/// Whether a structure on a tile would leave the ways past it open.
fn is_out_of_the_way(world: &WorldState, tile: Tile) -> bool {
    const RING: [(i32, i32); 8] =
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let ring = RING.map(|(x, y)| tile.offset(x, y));
    let is_free = ring.map(|tile| world.is_standing_room(tile) && !is_site(world, tile));
    let changes = (0..8).filter(|&n| is_free[n] != is_free[(n + 1) % 8]).count();
    let is_worked_at =
        |entity: EntityRef<'_>| is_door(entity.def()) || entity.def().station().is_some();
    changes <= 2
        && is_free.iter().filter(|&&is_free| is_free).count() >= 3
        && world.entities_on(tile).all(|entity| entity.def().flooring().is_some())
        && !ring.into_iter().any(|tile| is_being_opened(world, tile))
        && !ring.into_iter().flat_map(|tile| world.entities_on(tile)).any(is_worked_at)
}

impl Agent<'_> {
    pub(super) fn do_leaf(&mut self, leaf: &Leaf) -> Step {
        let rules = Arc::clone(&self.rules);
        let (book, job) = (rules.recipe_book(), self.active_job()?.job);
        let unknown = || Stall::UnknownLeaf(leaf.to_string());
        match *leaf {
            Leaf::Get { object, count, dist } => match book.thing(book.find(object, &rules)?) {
                Thing::Carried(want @ Want::Reagent(id)) => {
                    self.get_reagent(want, *id, count, dist)
                }
                // It is fetched or dispensed when its turn comes to be poured.
                Thing::Carried(want @ Want::Pure(_)) => {
                    match self.lacking(&[(want.clone(), count)])? {
                        Some((_, lacking)) => self.cover(want, lacking, dist),
                        None => Ok(()),
                    }
                }
                Thing::Carried(want) => self.get(want.clone(), count, dist),
                Thing::Vessel(_) => self.get_vessel(book.find(object, &rules)?, dist),
                Thing::Kit(_) => Err(Stall::Lacks(vec![(object, count)]).into()),
                &Thing::Structure(kind) if book.is_workpiece(book.item_of(&rules[kind])) => {
                    self.workpiece(kind, dist).map(drop)
                }
                &(Thing::Wear(quality) | Thing::Burn(quality)) => {
                    self.get(Want::Tool(quality), Count::ONE, dist)
                }
                &Thing::Structure(kind) => self.workplace(kind, dist).map(drop),
                &Thing::Yield(kind) => self.source_of(kind, dist).map(drop),
                &Thing::Store(kind, store) => {
                    let station = self.workplace(kind, dist)?;
                    let lacking = count - self.world.find(station)?.stored(store);
                    (lacking == Count::ZERO)
                        .then_some(())
                        .ok_or(Stall::Lacks(vec![(object, lacking)]).into())
                }
            },
            Leaf::Combine { times, .. } => {
                self.combine(book.book().recipe_of(leaf).ok_or_else(unknown)?, times)
            }
            Leaf::Plan { object, count } => self.plan(book.find(object, &rules)?, count),
            Leaf::Call { btf, .. } => match btf.as_str() {
                BUILD | DISMANTLE => {
                    let board = self.active_job()?.board;
                    self.work_on(job, board)
                }
                REPAIR => self.repair(job),
                DELIVER => self.deliver(),
                HAUL => self.haul(),
                HARVEST => self.harvest_all(job),
                HAND_IN => self.hand_in(),
                WALK | MOVE => {
                    match find_job(self.world, job).map(|job| job.request().goal.clone()) {
                        Some(Goal::Go(tile)) => self.go_to(tile),
                        Some(Goal::Move { to, facing }) => self.shift(job, to, facing),
                        _ => Err(unknown().into()),
                    }
                }
                _ => {
                    let run =
                        rules.part().and_then(|Leaves(all)| all.get(&btf)).ok_or_else(unknown)?;
                    run(&mut Worker { agent: self, leaf, spells: 0 })
                }
            },
        }
    }

    /// Whether a leaf makes something other than stores.
    pub(super) fn is_product(&self, leaf: &Leaf) -> bool {
        let book = self.rules.recipe_book();
        let way = book.book().recipe_of(leaf).map(|recipe| &book.entry(recipe).way);
        way.is_some_and(|way| {
            !matches!(way, Way::Bookkeeping)
                && !matches!(way, Way::Craft(recipe, _) if recipe.is_stoking())
        })
    }

    /// Puts the tree of a plan in place of the current leaf.
    fn plan(&mut self, item: ItemId, count: Count) -> Step {
        self.await_time_to_think()?;
        let reservations = std::mem::take(&mut self.active_job()?.reservations);
        release(self.world, &reservations);
        let fetch = Fetch { goal: vec![(item, count)], ..Fetch::default() };
        let supplies = self.survey(|survey| {
            let outcome = survey.provide(&fetch);
            outcome.map_err(
                |stall| if stall == Stall::Undecided { stall } else { survey.explain(&fetch) },
            )
        })??;
        let book = self.rules.recipe_book().book();
        let children = [book.step_trees(&supplies.plan.steps), book.gets([(item, count)])].concat();
        let grafted =
            self.active_job()?.run.graft(Tree::Sequence(name!("Follow the plan"), children));
        grafted.map_err(|_| Refusal::over_limit(Limit::TreeLevels, Tree::DEPTH))?;
        self.note_toolmaking()?;
        self.reserve_all(supplies.reservations);
        Ok(())
    }

    /// Sees to it that a station of a prototype is theirs.
    fn workplace(&mut self, kind: KindId, radius: u32) -> Step<EntityId> {
        let reservations =
            self.crew.active_job.iter().flat_map(|active_job| &active_job.reservations);
        let mut reserved = reservations.filter_map(|reservation| {
            self.world.entity(reservation.pile.entity).filter(|_| reservation.pile.inside.is_none())
        });
        if let Some(station) = reserved.find(|station| station.def().kind == kind) {
            return Ok(station.check_station().map(|_| station.id())?);
        }
        let found = self.survey(|survey| {
            let all = survey.workplaces(survey.book.item_of(&survey.world().rules()[kind]), radius);
            Some(
                all.into_iter()
                    .find(|place| place.is_free && place.distance <= radius)?
                    .station
                    .id(),
            )
        })?;
        let station = found.ok_or_else(|| Stall::Lacks(vec![(self.rules[kind].id, Count::ONE)]))?;
        self.reserve(Reservation { pile: station.into(), count: Count::ONE });
        Ok(station)
    }

    fn combine(&mut self, id: RecipeId, times: Count) -> Step {
        let rules = Arc::clone(&self.rules);
        let book = rules.recipe_book();
        while self.active_job()?.leaf.done < times {
            let result = || book.book().name(book.book()[id].outputs[0].0);
            let mut crafts = Count::ONE;
            match book.entry(id).way {
                Way::Bookkeeping => break,
                Way::Prepare(ref own) => {
                    let left = times - self.active_job()?.leaf.done;
                    crafts = self.prepare(own, left)?;
                }
                Way::Refine(kind, number) => self.refine(kind, number)?,
                Way::Finish(kind, aim) => self.finish_piece(kind, aim, result())?,
                Way::Harvest(kind) => self.harvest_any(kind)?,
                Way::Build { recipe, board } => {
                    self.build(rules.recipe(recipe)?, board, result())?
                }
                Way::Craft(ref recipe, kind) => {
                    let station = kind.map(|kind| self.workplace(kind, u32::MAX)).transpose()?;
                    let stores =
                        station.map(|station| self.world.find(station)?.check_stores(recipe));
                    let is_under_way = self.active_job()?.leaf.crafts_before.is_some();
                    match stores.filter(|_| !is_under_way) {
                        Some(Err(Refusal::StoreFull(_))) => {
                            let active_job = self.active_job()?;
                            active_job
                                .owed
                                .push((book.book()[id].name, times - active_job.leaf.done));
                            break;
                        }
                        Some(Err(refusal @ Refusal::NotEnoughStored { .. })) => {
                            self.stoke_as_owed(recipe, station, refusal)?;
                            continue;
                        }
                        _ => self.craft(recipe, station)?,
                    }
                }
            }
            for _ in 0..crafts.0 {
                self.count_craft()?;
                self.count_for_bill(id)?;
            }
        }
        Ok(())
    }

    fn count_for_bill(&mut self, recipe: RecipeId) -> Step {
        let (job, rules) = (self.active_job()?.job, Arc::clone(&self.rules));
        let Some(good) = find_job(self.world, job).and_then(JobRef::billed) else { return Ok(()) };
        let book = rules.recipe_book().book();
        let made = book[recipe]
            .outputs
            .iter()
            .filter(|own| book.name(own.0) == good)
            .map(|own| own.1)
            .sum();
        posting_mut(self.world, job).into_iter().for_each(|posting| posting.made += made);
        self.active_job()?.batch -= made;
        Ok(())
    }

    /// Does one of the stokings that had to wait, for a recipe that the stores cannot pay for.
    fn stoke_as_owed(
        &mut self,
        recipe: &CraftRecipe,
        station: Option<EntityId>,
        lack: Refusal,
    ) -> Step {
        let rules = Arc::clone(&self.rules);
        let (book, kind) =
            (rules.recipe_book(), station.and_then(|id| Some(self.world.entity(id)?.def().kind)));
        let serves = |fuel: &CraftRecipe| {
            fuel.stores.iter().any(|s| recipe.draws.iter().any(|d| d.0 == s.0))
        };
        let found = self.active_job()?.owed.iter().enumerate().find_map(|(n, &(name, times))| {
            let Way::Craft(fuel, at) = &book.entry(book.book().recipe(name)?).way else {
                return None;
            };
            (times > Count::ZERO && *at == kind && serves(fuel)).then_some((n, fuel))
        });
        let (index, fuel) = found.ok_or(lack)?;
        self.begin_craft(fuel, station)?;
        let active_job = self.active_job()?;
        active_job.owed[index].1 -= Count::ONE;
        active_job.leaf.crafts_before = None;
        self.await_work()
    }

    /// Whether the craft that was begun has yet to be made.
    pub(super) fn is_craft_owed(&self) -> Step<bool> {
        Ok(self.crew.active_job.as_ref().and_then(|active_job| active_job.leaf.crafts_before)
            == Some(self.crafts()?))
    }

    pub(super) fn crafts(&self) -> Step<u32> {
        Ok(self.me()?.state::<CraftCount>().map_or(0, |count| count.0))
    }

    fn begin_craft(&mut self, recipe: &CraftRecipe, station: Option<EntityId>) -> Step {
        self.bring(&recipe.wants())?;
        station.map(|station| self.approach(station)).transpose()?;
        let before = self.crafts()?;
        self.act(match station {
            Some(target) => Act::Order { target, order: recipe.id },
            None => Act::Craft { recipe: recipe.id },
        })?;
        self.active_job()?.leaf.crafts_before = Some(before);
        Ok(())
    }

    /// Sees one craft through, and keeps its results for themselves.
    fn craft(&mut self, recipe: &CraftRecipe, station: Option<EntityId>) -> Step {
        if self.active_job()?.leaf.crafts_before.is_none() {
            self.begin_craft(recipe, station)?;
            self.await_work()?;
        }
        let station = station.map(|station| self.world.find(station)).transpose()?;
        let is_alone =
            station.is_some_and(|it| it.def().station().is_some_and(|s| !s.needs_hands(recipe)));
        let (ready, tile) = (
            station.and_then(|it| it.ready_at()),
            station.filter(|_| is_alone).unwrap_or(self.me()?).position().tile(),
        );
        if self.is_craft_owed()? {
            let wait =
                ready.filter(|_| is_alone).map(|ready| (ready - self.world.now()).max(Ticks(1)));
            return Err(wait.map_or(Stall::Interrupted.into(), Pause::Wait));
        }
        self.keep_results(tile, &recipe.gives)?;
        // A vessel comes back, and may have enough left for the next craft.
        if is_alone && !recipe.reagents.is_empty() {
            let wants: Vec<_> = recipe.reagents.iter().map(|&(id, _)| Want::Reagent(id)).collect();
            let vessels = piles_on(self.world, tile, |_| true).into_iter().map(|stock| stock.item);
            let vessels =
                vessels.filter(|&item| wants.iter().any(|want| want.worth(item) > Count::ZERO));
            for good in vessels.map(|item| item.def().usual).collect::<Vec<_>>() {
                self.reserve_on(tile, good, Count::ONE);
            }
        }
        self.tidy()
    }

    /// Reserves those of some results that are on a tile, for want of a hand.
    pub(super) fn keep_results(&mut self, tile: Tile, results: &[(KindId, Count)]) -> Step {
        for &(kind, count) in results {
            let good = self.rules[kind].usual;
            let held = self.me()?.contents(name!("hands")).filter(|item| item.def().usual == good);
            let held: Count = held.map(|item| item.count()).sum();
            self.reserve_on(tile, good, count - held);
        }
        Ok(())
    }

    /// Sees one construction through: an item in the hands, or a structure wherever there is room.
    fn build(&mut self, recipe: &Recipe, board: Option<Name>, result: Name) -> Step {
        if self.active_job()?.leaf.piece.is_none() {
            let Some(piece) = self.begin_piece(recipe, result)? else {
                return self.keep_made(result);
            };
            self.post_piece(piece, result, recipe.target)?;
        }
        self.see_piece_through(board)?;
        self.switch_off_grills();
        self.keep_made(result)
    }

    /// Makes the work on something that their job calls for a job too, and takes it.
    pub(super) fn post_piece(
        &mut self,
        piece: EntityId,
        result: Name,
        aim: Option<NodeId>,
    ) -> Step {
        let parent = self.active_job()?.job;
        let priority = find_job(self.world, parent)
            .map_or(0, |job| job.request().priority.0)
            .saturating_add(1);
        let goal = Goal::Build { result: Some(result) };
        let request = Request { goal, priority: Priority(priority), is_standing: false };
        let job = post(self.world, piece, request, aim.map(|node| self.rules[node].name));
        board_mut(self.world).taken.insert(job, self.id);
        offer(self.world, job, Ticks(1));
        self.active_job()?.leaf.piece = Some(job);
        Ok(())
    }

    pub(super) fn see_piece_through(&mut self, board: Option<Name>) -> Step {
        let piece = self.active_job()?.leaf.piece.ok_or(Stall::Interrupted)?;
        if find_job(self.world, piece).is_some() {
            self.work_on(piece, board)?;
        }
        reopen(self.world, self.id, piece);
        end_job(self.world, piece, true);
        Ok(())
    }

    /// What has just been made may have dropped for want of a hand.
    fn keep_made(&mut self, good: Name) -> Step {
        let me = self.me()?;
        if me.contents(name!("hands")).all(|item| item.def().usual != good) {
            let tile = me.position().tile();
            let newest =
                self.world.entities_on(tile).filter(|item| item.def().usual == good).last();
            self.reserve_on(tile, good, newest.map(|item| item.count()).unwrap_or_default());
        }
        self.tidy()
    }

    /// Gives the ghost or the half-made item, or nothing if the first edge was all that it took.
    fn begin_piece(&mut self, recipe: &Recipe, result: Name) -> Step<Option<EntityId>> {
        if recipe.object_type == ObjectType::Structure {
            let (user, facing) = (self.id, Direction::South);
            let site = self.survey(|survey| {
                let (world, here) = (survey.world(), survey.here());
                let near =
                    survey.map.flood(here).take_while(|&tile| span(here, tile) <= SITE_RADIUS);
                let fits = |tile: &Tile| {
                    world.check_ghost(recipe, Site { user, at: tile.centre(), facing }).is_ok()
                };
                near.filter(|&tile| is_out_of_the_way(world, tile)).find(fits)
            })?;
            let at = site.ok_or(Stall::NoSite(result))?.centre();
            return Ok(self.act(Act::PlaceGhost { recipe: recipe.id, at, facing })?.entity());
        }
        if self.active_job()?.leaf.crafts_before.is_none() {
            self.bring_opening(recipe)?;
            let before = self.crafts()?;
            self.act(Act::Craft { recipe: recipe.id })?;
            self.active_job()?.leaf.crafts_before = Some(before);
            self.await_work()?;
        }
        if self.is_craft_owed()? {
            return Err(Stall::Interrupted.into());
        }
        let (me, first) = (self.me()?, recipe.opening()?.1);
        let held = me.contents(name!("hands")).filter_map(|item| item.entity());
        let made = held
            .chain(self.world.entities_on(me.position().tile()))
            .filter(|e| e.def().kind == first);
        Ok(made.map(|entity| entity.id()).max().filter(|_| recipe.path.len() > 1))
    }
}
