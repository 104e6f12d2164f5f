//! A short fight in the ship's own world. What stands on each ship, and what reaches it, decides it tick by tick.

mod damage;
mod side;
mod stats;

use std::collections::BTreeMap;

use hullwright::Length;
use hullwright::prelude::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use self::side::{Fitting, Side, exposure};
pub(crate) use self::stats::{Combat, Raider, Stats};
use crate::protocol::{BattleView, Combatant, Fate, ShotView};
use crate::ship::{self, structure_on, within};

/// The tiles of floor that give the player's ship one point of hull.
const FLOOR_PER_HULL: usize = 4;
const LENGTH: Seconds = Seconds::whole(60);
/// Before the first shot, and after the last.
const LULL: Seconds = Seconds::whole(2);
const FLIGHT: Seconds = Seconds::from_millis(800);
const FLASH: Seconds = Seconds::from_millis(200);
/// How long a raider takes to mend a gun or a shield.
const MENDING: Seconds = Seconds::whole(5);
/// The percentage of shots that hit, before aim and evasion.
const ACCURACY: u32 = 75;
/// The places of the sides in a pair.
const OURS: usize = 0;
const THEIRS: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Won,
    Lost,
    /// Time ran out.
    Drawn,
}

/// What held the player's ship back. Times are summed over all guns and shields.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) without_shells: Ticks,
    pub(crate) without_power: Ticks,
    pub(crate) lines_cut: usize,
}

#[derive(Clone, Copy, Debug)]
struct Shot {
    gun: Fitting,
    to: Position,
    /// The side that it is aimed at.
    side: usize,
    leaves: Tick,
    fate: Fate,
}

#[derive(Debug)]
pub(crate) struct Battle {
    pub(crate) raider: Raider,
    pub(crate) tally: Tally,
    sides: [Side; 2],
    /// The player's target for all guns, and those of single guns by their tiles, which outlast being mended.
    target: Option<Tile>,
    own_targets: BTreeMap<Tile, Tile>,
    shots: Vec<Shot>,
    random: Pcg32,
    start: Tick,
    /// How it came out, and when it is over.
    end: Option<(Verdict, Tick)>,
}

impl Battle {
    /// Brings the raider alongside. The same world, visit and orders give the same battle.
    pub(crate) fn begin(
        world: &mut World,
        our_name: Name,
        raider: Raider,
        visit: u32,
    ) -> Result<Self, Refusal> {
        raider.ship.build_hull(world)?;
        let (low, high) = ship::extent(world);
        let hull = low.through(high).filter(|&tile| world.has_floor(tile)).count() / FLOOR_PER_HULL;
        let sides = [
            Side::new(our_name, (low, high), hull.max(1) as u32),
            Side::new(raider.ship.name, ship::bounds(&raider.ship), raider.hull),
        ];
        Ok(Self {
            raider,
            tally: Tally::default(),
            sides,
            target: None,
            own_targets: BTreeMap::new(),
            shots: Vec::new(),
            random: Pcg32::new(world.seed(), visit.into()),
            start: world.now(),
            end: None,
        })
    }

    pub(crate) fn can_aim_at(&self, world: &WorldState, tile: Tile) -> bool {
        let (low, high) = self.sides[THEIRS].bounds;
        hullwright::Rect::new(low, high).contains(tile) && structure_on(world, tile).is_some()
    }

    /// Gives the gun on a tile, or all guns, a target or none.
    pub(crate) fn aim(&mut self, gun: Option<Tile>, target: Option<Tile>) {
        match (gun, target) {
            (Some(gun), Some(target)) => _ = self.own_targets.insert(gun, target),
            (Some(gun), None) => _ = self.own_targets.remove(&gun),
            (None, _) => (self.target, self.own_targets) = (target, BTreeMap::new()),
        }
    }

    /// Plays one tick. Once the battle is over, the raider is gone and this says how it came out.
    pub(crate) fn step(&mut self, world: &mut World, stats: &Stats) -> Option<Verdict> {
        let (now, rate) = (world.now(), world.rate());
        for shot in self.shots.clone() {
            if now == shot.leaves + rate.ticks(FLASH) {
                show_firing(world, shot.gun.id, false);
            } else if now == shot.leaves + rate.ticks(FLIGHT) && self.end.is_none() {
                self.land(world, stats, shot);
            }
        }
        self.shots.retain(|shot| now < shot.leaves + rate.ticks(LULL));
        self.sides[OURS].bounds = ship::extent(world);
        self.sides.iter_mut().for_each(|side| side.survey(world, stats));
        let verdict = match self.sides.each_ref().map(|side| side.hull) {
            [_, 0] => Some(Verdict::Won),
            [0, _] => Some(Verdict::Lost),
            _ => (now >= self.start + rate.ticks(LENGTH)).then_some(Verdict::Drawn),
        };
        self.end = self.end.or(verdict.map(|verdict| (verdict, now + rate.ticks(LULL))));
        let Some((verdict, over)) = self.end else {
            self.count_lacks(world);
            [OURS, THEIRS].into_iter().for_each(|side| self.fire(world, stats, side));
            return None;
        };
        (now >= over).then(|| {
            let (from, to) = self.sides[THEIRS].bounds;
            let wreckage: Vec<_> = within(world, (from, to)).map(EntityRef::id).collect();
            wreckage.into_iter().for_each(|entity| _ = world.apply(Command::Delete { entity }));
            _ = world.apply(Command::SetFloor { from, to, floor: None });
            verdict
        })
    }

    fn count_lacks(&mut self, world: &WorldState) {
        for fitting in &self.sides[OURS].fittings {
            let Some(entity) = world.entity(fitting.id) else { continue };
            let is_on = entity.power().is_some_and(|power| power.is_on);
            self.tally.without_power.0 += u64::from(is_on && !fitting.works);
            self.tally.without_shells.0 +=
                u64::from(fitting.works && fitting.combat.is_dry(entity));
        }
    }

    fn fire(&mut self, world: &mut World, stats: &Stats, side: usize) {
        let (now, rate) = (world.now(), world.rate());
        let guns = self.sides[side].fittings.iter().filter(|it| it.works && it.combat.is_gun());
        for gun in Vec::from_iter(guns.copied()) {
            let Combat { reload, magazine, shells, .. } = gun.combat;
            // Guns do not all begin at once.
            let first = || {
                now + rate.ticks(LULL) + Ticks(self.random.next_u64() % rate.ticks(reload).0.max(1))
            };
            let ready = self.sides[side].ready.entry(gun.id).or_insert_with(first);
            let load = |container| {
                world.apply(Command::Consume { entity: gun.id, container, count: shells }).is_ok()
            };
            if *ready > now || !magazine.is_none_or(load) {
                continue;
            }
            *ready = now + rate.ticks(reload);
            show_firing(world, gun.id, true);
            if let Some(target) = self.choose_target(world, stats, side, gun) {
                let (fate, to) = self.fate(world, stats, side, gun.combat, target);
                self.shots.push(Shot { gun, to, side: 1 - side, leaves: now, fate });
            }
        }
    }

    fn roll(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound.max(1)
    }

    fn choose_target(
        &mut self,
        world: &WorldState,
        stats: &Stats,
        side: usize,
        gun: Fitting,
    ) -> Option<Tile> {
        let chosen = self.own_targets.get(&gun.tile).copied().or(self.target);
        chosen.filter(|_| side == OURS).or_else(|| {
            let is_cunning = side == THEIRS && self.roll(100) < self.raider.cunning as usize;
            let targets = self.sides[1 - side].targets(world, stats, is_cunning);
            targets.get(self.roll(targets.len())).copied()
        })
    }

    /// What comes of a shot, and where it ends.
    fn fate(
        &mut self,
        world: &WorldState,
        stats: &Stats,
        side: usize,
        gun: Combat,
        target: Tile,
    ) -> (Fate, Position) {
        let (roll, aim) = (self.roll(100) as u32, self.sides[side].best(|it| it.aim));
        let (enemy, now) = (&mut self.sides[1 - side], world.now());
        let (low, high) = enemy.bounds;
        if roll + enemy.best(|it| it.evasion) >= ACCURACY + aim {
            let y = if target.y < 0 { low.y - 2 } else { high.y + 2 };
            (Fate::Misses, Tile { y, ..target }.centre())
        } else if let Some((shield, time)) = enemy.charged_shield(now).filter(|_| !gun.pierces) {
            enemy.ready.insert(shield, now + world.rate().ticks(time));
            let (edge, outwards) = if side == THEIRS { (high, 1) } else { (low, -1) };
            let x = edge.centre().offset(Length(Length::TILE.0 * outwards), Length(0)).x;
            (Fate::Shielded, Position { x, ..target.centre() })
        } else {
            let struck = enemy.cover(world, stats, target, side == THEIRS);
            (Fate::Hits(gun.damage * exposure(world, stats, struck)), struck.centre())
        }
    }

    fn land(&mut self, world: &mut World, stats: &Stats, shot: Shot) {
        let Fate::Hits(damage) = shot.fate else { return };
        let (side, tile) = (&mut self.sides[shot.side], shot.to.tile());
        side.hull = side.hull.saturating_sub(damage);
        if shot.side == THEIRS {
            let system = side.fittings.iter().find(|it| it.tile == tile && it.combat.is_system());
            let until = world.now() + world.rate().ticks(MENDING);
            side.silenced.extend(system.map(|system| (system.id, until)));
            damage::strike(world, tile);
        } else if structure_on(world, tile).is_some() {
            // It shelters the lines under it.
            damage::strike_ours(world, stats, tile);
        } else {
            self.tally.lines_cut += damage::cut_lines(world, tile);
        }
    }

    pub(crate) fn view(&self, world: &WorldState, name: impl Fn(Name) -> String) -> BattleView {
        let rate = world.rate();
        let seconds = |tick: Tick| rate.seconds(Ticks(tick.0)).0.to_f64();
        let ships = self.sides.each_ref().map(|side| Combatant {
            name: name(side.name),
            bounds: side.bounds,
            hull: side.hull,
            full_hull: side.full_hull,
            is_shielded: side.charged_shield(world.now()).is_some(),
        });
        let shots = self.shots.iter().map(|&Shot { gun, to, leaves, fate, .. }| ShotView {
            from: gun.muzzle,
            to,
            leaves: seconds(leaves),
            lands: seconds(leaves + rate.ticks(FLIGHT)),
            fate,
            is_heavy: gun.combat.pierces,
        });
        let silenced = self.sides[THEIRS].fittings.iter().filter(|fitting| !fitting.works);
        let left = seconds(self.start + rate.ticks(LENGTH)) - seconds(world.now());
        BattleView {
            ships,
            shots: shots.collect(),
            seconds_left: left.ceil() as u64,
            target: self.target,
            own_targets: self.own_targets.iter().map(|(&gun, &target)| (gun, target)).collect(),
            silenced: silenced.map(|fitting| fitting.tile).collect(),
            is_replay: false,
        }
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
