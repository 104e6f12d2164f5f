//! A short, automatic fight in the ship's own world. What stands on each ship, tick by tick, decides it.

mod stats;

use std::collections::BTreeMap;

use bevy_hullwright::hullwright::prelude::*;
use bevy_hullwright::hullwright::shipyard::Ship;
use bevy_hullwright::hullwright::world::crew::{Priority, Request};
use bevy_hullwright::hullwright::{Length, TickRate};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use self::stats::Combat;
pub(crate) use self::stats::{Raider, Stats};
use crate::protocol::{BattleView, Bounds, Combatant, Fate, ShotView};

const HULL: u32 = 24;
const LENGTH: Seconds = Seconds::whole(60);
/// Before the first shot, and after the last.
const LULL: Seconds = Seconds::whole(2);
const FLIGHT: Seconds = Seconds::from_millis(800);
const FLASH: Seconds = Seconds::from_millis(200);
/// The percentage of shots that hit, before aim and evasion.
const ACCURACY: u32 = 75;
/// Enough to knock a wall back to its girder.
const BLOW: Quantity = Quantity::units(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Won,
    Lost,
    /// Time ran out.
    Drawn,
}

pub(crate) fn bounds(ship: &Ship) -> Bounds {
    let tiles = || {
        ship.floors
            .iter()
            .map(|&(tile, _)| tile)
            .chain(ship.fixtures.iter().map(|fixture| fixture.0))
    };
    let corner = |pick: fn(i32, i32) -> i32| {
        tiles().reduce(|a, b| Tile::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
    };
    (corner(i32::min), corner(i32::max))
}

/// All that lies or stands in a rectangle.
pub(crate) fn within(
    world: &WorldState,
    (from, to): Bounds,
) -> impl Iterator<Item = EntityRef<'_>> {
    from.through(to).flat_map(|tile| world.entities_on(tile))
}

/// What can be shot at.
pub(crate) fn structures(
    world: &WorldState,
    bounds: Bounds,
) -> impl Iterator<Item = EntityRef<'_>> {
    within(world, bounds)
        .filter(|entity| entity.is(Switch::Anchored) && !entity.def().body.is_empty())
}

#[derive(Debug)]
struct Side {
    name: Name,
    bounds: Bounds,
    hull: u32,
    full_hull: u32,
    /// When each gun and shield is next ready.
    ready: BTreeMap<EntityId, Tick>,
}

impl Side {
    fn new(ship: &Ship, hull: u32) -> Self {
        Self {
            name: ship.name,
            bounds: bounds(ship),
            hull,
            full_hull: hull,
            ready: BTreeMap::new(),
        }
    }

    fn fittings(&self, world: &WorldState, stats: &Stats) -> Vec<(EntityId, Position, Combat)> {
        structures(world, self.bounds)
            .map(|entity| (entity.id(), entity.position(), stats.of(entity.prototype())))
            .collect()
    }

    fn charged_shield(&self, world: &WorldState, stats: &Stats) -> Option<(EntityId, Seconds)> {
        let mut shields = self
            .fittings(world, stats)
            .into_iter()
            .filter_map(|(id, _, combat)| Some((id, combat.shield?)));
        shields.find(|(id, _)| self.ready.get(id).is_none_or(|&ready| ready <= world.now()))
    }
}

#[derive(Clone, Copy, Debug)]
struct Shot {
    gun: EntityId,
    from: Position,
    to: Position,
    /// The side that it is aimed at.
    side: usize,
    leaves: Tick,
    fate: Fate,
    is_heavy: bool,
}

#[derive(Debug)]
pub(crate) struct Battle {
    pub(crate) raider: Raider,
    /// Ours, then theirs.
    sides: [Side; 2],
    shots: Vec<Shot>,
    random: Pcg32,
    start: Tick,
    /// How it came out, and when it is over.
    end: Option<(Verdict, Tick)>,
}

impl Battle {
    /// Brings the raider alongside. The same world and visit give the same battle.
    pub(crate) fn begin(
        world: &mut World,
        ours: &Ship,
        raider: Raider,
        visit: u32,
    ) -> Result<Self, Refusal> {
        raider.ship.build_hull(world)?;
        let sides = [Side::new(ours, HULL), Side::new(&raider.ship, raider.hull)];
        Ok(Self {
            raider,
            sides,
            shots: Vec::new(),
            random: Pcg32::new(world.seed(), visit.into()),
            start: world.now(),
            end: None,
        })
    }

    /// Plays one tick. Once the battle is over, the raider is gone and this says how it came out.
    pub(crate) fn step(&mut self, world: &mut World, stats: &Stats) -> Option<Verdict> {
        let (now, rate) = (world.now(), world.rate());
        for shot in self.shots.clone() {
            if now == shot.leaves + rate.ticks(FLASH) {
                show_firing(world, shot.gun, false);
            } else if now == shot.leaves + rate.ticks(FLIGHT) && self.end.is_none() {
                self.land(world, shot);
            }
        }
        self.shots.retain(|shot| now < shot.leaves + rate.ticks(LULL));
        let verdict = match self.sides.each_ref().map(|side| side.hull) {
            [_, 0] => Some(Verdict::Won),
            [0, _] => Some(Verdict::Lost),
            _ => (now >= self.start + rate.ticks(LENGTH)).then_some(Verdict::Drawn),
        };
        self.end = self.end.or(verdict.map(|verdict| (verdict, now + rate.ticks(LULL))));
        let Some((verdict, over)) = self.end else {
            (0..2).for_each(|side| self.fire(world, stats, side));
            return None;
        };
        (now >= over).then(|| {
            let (from, to) = self.sides[1].bounds;
            let wreckage: Vec<_> = within(world, (from, to)).map(EntityRef::id).collect();
            wreckage.into_iter().for_each(|entity| _ = world.apply(Command::Delete { entity }));
            _ = world.apply(Command::SetFloor { from, to, floor: None });
            verdict
        })
    }

    fn fire(&mut self, world: &mut World, stats: &Stats, side: usize) {
        let (now, rate, enemy) = (world.now(), world.rate(), 1 - side);
        let own = self.sides[side].fittings(world, stats);
        for &(gun, from, combat) in own.iter().filter(|(.., combat)| combat.damage > 0) {
            // Guns do not all begin at once.
            let first = || {
                now + rate.ticks(LULL)
                    + Ticks(self.random.next_u64() % rate.ticks(combat.reload).0.max(1))
            };
            let ready = self.sides[side].ready.entry(gun).or_insert_with(first);
            let load = |container| {
                world.apply(Command::Consume { entity: gun, container, count: Count::ONE }).is_ok()
            };
            if *ready > now || !combat.magazine.is_none_or(load) {
                continue;
            }
            *ready = now + rate.ticks(combat.reload);
            show_firing(world, gun, true);

            let targets = self.sides[enemy].fittings(world, stats);
            let Some(&(_, to, struck)) =
                targets.get(self.random.next_u32() as usize % targets.len().max(1))
            else {
                continue;
            };
            let aim = own.iter().map(|(.., combat)| combat.aim).max().unwrap_or(0);
            let evasion = targets.iter().map(|(.., combat)| combat.evasion).max().unwrap_or(0);
            let (fate, to) = if self.random.next_u32() % 100 + evasion >= ACCURACY + aim {
                let (low, high) = self.sides[enemy].bounds;
                (
                    Fate::Misses,
                    Tile { y: if to.y.0 < 0 { low.y - 2 } else { high.y + 2 }, ..to.tile() }
                        .centre(),
                )
            } else if let Some((shield, time)) =
                self.sides[enemy].charged_shield(world, stats).filter(|_| !combat.pierces)
            {
                self.sides[enemy].ready.insert(shield, now + rate.ticks(time));
                let (low, high) = self.sides[enemy].bounds;
                let edge = if enemy == 0 {
                    high.centre().offset(Length::TILE, Length(0))
                } else {
                    low.offset(-1, 0).centre()
                };
                (Fate::Shielded, Position { x: edge.x, ..to })
            } else {
                (Fate::Hits(combat.damage * struck.exposure), to)
            };
            self.shots.push(Shot {
                gun,
                from,
                to,
                side: enemy,
                leaves: now,
                fate,
                is_heavy: combat.pierces,
            });
        }
    }

    fn land(&mut self, world: &mut World, shot: Shot) -> Option<()> {
        let Fate::Hits(damage) = shot.fate else { return None };
        self.sides[shot.side].hull = self.sides[shot.side].hull.saturating_sub(damage);
        let struck = |world: &World| {
            structures(world, (shot.to.tile(), shot.to.tile()))
                .next()
                .map(|it| (it.id(), it.prototype()))
        };
        let (entity, prototype) = struck(world)?;
        world.rules().entity(prototype).filter(|def| def.has_component("Destructible"))?;
        world
            .apply(Command::Damage {
                entity,
                damage: vec![("Blunt".into(), BLOW)],
                ignore_resistances: false,
            })
            .ok()?;

        let (left, _) = struck(world).filter(|_| shot.side == 0)?;
        let goal =
            if left == entity { Goal::Repair } else { Goal::Build { result: Some(prototype) } };
        let is_posted = world.entity(left)?.jobs().any(|job| job.request().goal == goal);
        // A system that is down matters more than loading, and that more than walls.
        let priority = Priority(if world.rules().entity(prototype)?.has_component("Machine") {
            2
        } else {
            -1
        });
        (!is_posted).then(|| {
            _ = world.apply(Command::assign(left, Request { goal, priority, is_standing: false }))
        })
    }

    pub(crate) fn view(
        &self,
        world: &WorldState,
        stats: &Stats,
        name: impl Fn(Name) -> String,
    ) -> BattleView {
        let rate: TickRate = world.rate();
        let seconds = |tick: Tick| rate.seconds(Ticks(tick.0)).0.to_f64();
        let ships = self.sides.each_ref().map(|side| Combatant {
            name: name(side.name),
            bounds: side.bounds,
            hull: side.hull,
            full_hull: side.full_hull,
            is_shielded: side.charged_shield(world, stats).is_some(),
        });
        let shots =
            self.shots.iter().map(|&Shot { from, to, leaves, fate, is_heavy, .. }| ShotView {
                from,
                to,
                leaves: seconds(leaves),
                lands: seconds(leaves + rate.ticks(FLIGHT)),
                fate,
                is_heavy,
            });
        let left = seconds(self.start + rate.ticks(LENGTH)) - seconds(world.now());
        BattleView { ships, shots: shots.collect(), seconds_left: left.ceil() as u64 }
    }
}

fn show_firing(world: &mut World, gun: EntityId, is_firing: bool) {
    // It may have been shot away since.
    _ = world.apply(Command::SetAppearance {
        entity: gun,
        key: "firing".into(),
        value: Some(is_firing.into()),
    });
}
