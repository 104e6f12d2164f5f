//! Which grid and which entity of an old map is which of the new.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use hullwright::content::schema::Schema;
use hullwright::map::{Grid, Map, MapEntity, Uid};
use hullwright::{Length, Name, Tile};

use super::overrides::Overrides;

/// An entity that is gone, and a like one that is new within so many tiles, are one that has moved.
const FURTHEST_MOVE: i32 = 8;
/// Of more like entities than this on one spot, the rest are paired in order.
const MOST_COMPARED: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Side {
    Old,
    New,
}

pub(super) struct Pairing<'m> {
    pub(super) maps: [&'m Map; 2],
    pub(super) schema: &'m Schema,
    pub(super) grids: Vec<[Option<&'m Grid>; 2]>,
    pub(super) entities: Vec<[Option<&'m MapEntity>; 2]>,
    /// For each side, the number of each grid's pair.
    grid_numbers: [HashMap<Uid, usize>; 2],
    /// The new uid of each old entity that has been paired.
    pub(super) successors: HashMap<Uid, Uid>,
    taken: HashSet<Uid>,
}

/// The game writes one angle in several ways.
pub(super) fn degrees(entity: &MapEntity) -> i64 {
    (entity.rotation.degrees().to_f64().round() as i64).rem_euclid(360)
}

/// Grids are paired by how many tiles they have in common.
fn pair_grids([old, new]: [&Map; 2]) -> Vec<[Option<&Grid>; 2]> {
    let mut owners = HashMap::<_, Vec<_>>::default();
    for (number, grid) in old.grids().iter().enumerate() {
        grid.tiles
            .iter()
            .for_each(|it| owners.entry((it.x, it.y, it.floor)).or_default().push(number));
    }
    let mut shared = HashMap::<_, usize>::default();
    for (to, grid) in new.grids().iter().enumerate() {
        let others = grid.tiles.iter().filter_map(|it| owners.get(&(it.x, it.y, it.floor)));
        others
            .flat_map(|all| all.iter().take(MOST_COMPARED))
            .for_each(|&from| *shared.entry((from, to)).or_default() += 1);
    }
    let mut ranked = Vec::from_iter(shared);
    ranked.sort_by_key(|&((from, to), count)| {
        let [before, after] = [(old, from), (new, to)]
            .map(|(map, n)| map.entity(map.grids()[n].uid).map(|it| it.offset));
        (Reverse(count), before != after, from, to)
    });
    let mut left = [old, new].map(|map| Vec::from_iter(map.grids().iter().map(Some)));
    let mut pairs = Vec::new();
    for ((from, to), _) in ranked {
        if left[0][from].is_some() && left[1][to].is_some() {
            pairs.push([left[0][from].take(), left[1][to].take()]);
        }
    }
    let [mut gone, mut added] = left.map(|all| all.into_iter().flatten());
    pairs.extend(
        std::iter::repeat_with(|| [gone.next(), added.next()])
            .take_while(|pair| pair.iter().any(Option::is_some)),
    );
    pairs
}

impl<'m> Pairing<'m> {
    pub(super) fn new(maps: [&'m Map; 2], schema: &'m Schema) -> Self {
        let grids = pair_grids(maps);
        let grid_numbers = [0, 1].map(|side| {
            grids
                .iter()
                .enumerate()
                .filter_map(|(number, pair)| Some((pair[side]?.uid, number)))
                .collect()
        });
        let (entities, successors, taken) = Default::default();
        let mut this = Self { maps, schema, grids, entities, grid_numbers, successors, taken };
        for pair in this.grids.clone() {
            if let [Some(old), Some(new)] = [0, 1].map(|side| maps[side].entity(pair[side]?.uid)) {
                this.pair(old, new);
            }
        }
        this.pair_by(|this, side, it| Some((it.prototype, this.spot(side, it), degrees(it))));
        this.pair_by(|this, side, it| Some((it.prototype, this.spot(side, it))));
        if this.successors.iter().filter(|(old, new)| old == new).count() * 10
            > this.successors.len() * 9
        {
            this.pair_by(|this, side, it| Some((it.prototype, it.uid, this.place(side, it).0)));
        }
        this.pair_nearby();
        // What a thing holds moves with it.
        this.pair_by(|this, side, it| {
            let holder = it.parent.filter(|_| maps[side as usize].outermost(it).uid != it.uid)?;
            Some((
                it.prototype,
                if let Side::Old = side { *this.successors.get(&holder)? } else { holder },
            ))
        });
        let [gone, added] = [Side::Old, Side::New].map(|side| Vec::from_iter(this.unpaired(side)));
        this.entities.extend(
            gone.into_iter()
                .map(|it| [Some(it), None])
                .chain(added.into_iter().map(|it| [None, Some(it)])),
        );
        this
    }

    /// The number of the pair of grids that an entity is on, and its tile. What is on none has the number after the last.
    pub(super) fn place(&self, side: Side, entity: &MapEntity) -> (usize, Tile) {
        let (outer, numbers) =
            (self.maps[side as usize].outermost(entity), &self.grid_numbers[side as usize]);
        match numbers.get(&entity.uid) {
            Some(&own) => (own, Tile::default()),
            None => (
                outer.parent.and_then(|it| numbers.get(&it).copied()).unwrap_or(self.grids.len()),
                outer.tile(),
            ),
        }
    }

    /// Exactly where an entity is, and in what.
    fn spot(&self, side: Side, entity: &MapEntity) -> (usize, [Length; 2], Option<Name>) {
        let outer = self.maps[side as usize].outermost(entity);
        (self.place(side, entity).0, outer.offset, outer.prototype)
    }

    fn unpaired(&self, side: Side) -> impl Iterator<Item = &'m MapEntity> {
        self.maps[side as usize].entities().iter().filter(move |it| match side {
            Side::Old => !self.successors.contains_key(&it.uid),
            Side::New => !self.taken.contains(&it.uid),
        })
    }

    fn pair(&mut self, old: &'m MapEntity, new: &'m MapEntity) {
        self.successors.insert(old.uid, new.uid);
        self.taken.insert(new.uid);
        self.entities.push([Some(old), Some(new)]);
    }

    /// Pairs those with equal keys. Among several, the ones with the fewest differences go together.
    fn pair_by<K: Eq + std::hash::Hash>(
        &mut self,
        key: impl Fn(&Self, Side, &MapEntity) -> Option<K>,
    ) {
        let (mut numbers, mut groups) = (HashMap::default(), Vec::<[Vec<_>; 2]>::new());
        for side in [Side::Old, Side::New] {
            for (key, entity) in
                self.unpaired(side).filter_map(|it| Some((key(self, side, it)?, it)))
            {
                let number = *numbers.entry(key).or_insert(groups.len());
                groups.resize_with(groups.len().max(number + 1), Default::default);
                groups[number][side as usize].push(entity);
            }
        }
        // Those that leave no doubt come first, as the others may name them.
        groups.sort_by_key(|[old, new]| old.len() * new.len());
        for [mut old, mut new] in groups {
            if (2..=MOST_COMPARED.pow(2)).contains(&(old.len() * new.len())) {
                old.retain(|&before| {
                    let is_same = |after: &&MapEntity| {
                        Overrides::of(self, Side::Old, before)
                            .details(Overrides::of(self, Side::New, after))
                            .is_empty()
                    };
                    new.iter()
                        .position(is_same)
                        .map(|same| self.pair(before, new.remove(same)))
                        .is_none()
                });
            }
            old.into_iter().zip(new).for_each(|(old, new)| self.pair(old, new));
        }
    }

    fn pair_nearby(&mut self) {
        let maps = self.maps;
        let is_outer = |side: Side, it: &MapEntity| maps[side as usize].outermost(it).uid == it.uid;
        let mut added = HashMap::<_, Vec<_>>::default();
        for entity in self.unpaired(Side::New).filter(|it| is_outer(Side::New, it)) {
            added
                .entry((entity.prototype, self.place(Side::New, entity)))
                .or_default()
                .push(entity);
        }
        let mut steps = Vec::from_iter(
            Tile::new(-FURTHEST_MOVE, -FURTHEST_MOVE)
                .through(Tile::new(FURTHEST_MOVE, FURTHEST_MOVE)),
        );
        steps.sort_by_key(|it| it.x * it.x + it.y * it.y);
        let mut gone = Vec::from_iter(
            self.unpaired(Side::Old)
                .filter(|it| is_outer(Side::Old, it))
                .map(|it| (it, self.place(Side::Old, it))),
        );
        for step in steps {
            gone.retain(|&(old, (grid, tile))| {
                let near = added.get_mut(&(old.prototype, (grid, tile.offset(step.x, step.y))));
                near.and_then(Vec::pop).map(|new| self.pair(old, new)).is_none()
            });
        }
    }
}
