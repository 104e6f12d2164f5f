//! What content says about battle: the components `Combat` and `Supply`, and the kind `raider`.

use std::collections::BTreeMap;

use hullwright::content::{Content, Node, Problem, Prototype, ValueError};
use hullwright::shipyard::{Catalogue, Credits, Ship};
use hullwright::world::EntityRef;
use hullwright::world::crew::StockLimits;
use hullwright::{Count, Name, Seconds};

/// What a structure does in a battle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Combat {
    /// A gun's, for each shot.
    pub(crate) damage: u32,
    pub(crate) reload: Seconds,
    /// The container that each shot takes its shells from. A gun with none needs no ammunition.
    pub(crate) magazine: Option<Name>,
    /// The items that a shot takes.
    pub(crate) shells: Count,
    pub(crate) pierces: bool,
    /// The time in which a shield is ready to stop another shot.
    pub(crate) shield: Option<Seconds>,
    /// Percentage points. Only a ship's best counts.
    pub(crate) evasion: u32,
    pub(crate) aim: u32,
    /// What the damage of a shot that lands here is multiplied by. With 0 it is armour, and covers its row.
    pub(crate) exposure: u32,
}

impl Combat {
    const NONE: Self = Self {
        damage: 0,
        reload: Seconds::whole(2),
        magazine: None,
        shells: Count::ONE,
        pierces: false,
        shield: None,
        evasion: 0,
        aim: 0,
        exposure: 2,
    };

    fn read(fields: &Node) -> Result<Self, ValueError> {
        Ok(Self {
            damage: fields.field("damage")?,
            reload: fields.field_or("reload", Self::NONE.reload)?,
            magazine: fields.optional("magazine")?,
            shells: fields.field_or("shells", Self::NONE.shells)?,
            pierces: fields.field("pierces")?,
            shield: fields.optional("shield")?,
            evasion: fields.field("evasion")?,
            aim: fields.field("aim")?,
            exposure: fields.field_or("exposure", Self::NONE.exposure)?,
        })
    }

    pub(crate) fn is_gun(self) -> bool {
        self.damage > 0
    }

    /// Whether it is a gun or a shield.
    pub(crate) fn is_system(self) -> bool {
        self.is_gun() || self.shield.is_some()
    }

    /// The shells in a gun that takes any.
    pub(crate) fn loaded(self, gun: EntityRef<'_>) -> Option<Count> {
        Some(gun.contents(self.magazine?).map(|item| item.count()).sum())
    }

    pub(crate) fn is_dry(self, gun: EntityRef<'_>) -> bool {
        self.loaded(gun).is_some_and(|loaded| loaded < self.shells)
    }
}

/// The crew's standing orders for a structure.
#[derive(Clone, Debug)]
pub(crate) struct Supply {
    /// What they keep it stocked with.
    pub(crate) items: Vec<(Name, Count)>,
    /// Where an automatic station stops.
    pub(crate) limits: StockLimits,
}

impl Supply {
    fn read(fields: &Node) -> Result<Self, ValueError> {
        Ok(Self { items: fields.pairs("items")?, limits: fields.read()? })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Raider {
    pub(crate) ship: Ship,
    pub(crate) hull: u32,
    /// The percentage of its shots that it aims at a machine, a duct or a cable.
    pub(crate) cunning: u32,
    pub(crate) credits: Credits,
    pub(crate) loot: Vec<(Name, Count)>,
}

impl Raider {
    fn read(raider: Prototype<'_>, catalogue: &Catalogue) -> Result<Self, ValueError> {
        let (fields, ship) = (raider.fields(), raider.fields().required::<Node>("ship")?);
        Ok(Self {
            ship: catalogue
                .ships
                .get(&ship.read()?)
                .ok_or_else(|| ship.expected("a sound `ship`"))?
                .clone(),
            hull: fields.required("hull")?,
            cunning: fields.field("cunning")?,
            credits: Credits(fields.field::<u32>("credits")?.into()),
            loot: fields.pairs("loot")?,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    combat: BTreeMap<Name, Combat>,
    pub(crate) supplies: BTreeMap<Name, Supply>,
    pub(crate) raiders: Vec<Raider>,
}

impl Stats {
    pub(crate) fn read(content: &Content, catalogue: &Catalogue) -> Result<Self, Problem> {
        let read = || {
            let mut stats = Self::default();
            for entity in content.of_kind("entity") {
                stats.combat.extend(
                    entity
                        .component("Combat")
                        .map(Combat::read)
                        .transpose()?
                        .map(|combat| (entity.id(), combat)),
                );
                let supply = entity.component("Supply").map(Supply::read).transpose()?;
                stats.supplies.extend(supply.map(|supply| (entity.id(), supply)));
            }
            stats.raiders = content
                .of_kind("raider")
                .map(|raider| Raider::read(raider, catalogue))
                .collect::<Result<_, _>>()?;
            Ok(stats)
        };
        read().map_err(|error: ValueError| {
            Problem::error(error.to_string()).at(content.locate(error.span))
        })
    }

    pub(crate) fn of(&self, prototype: Name) -> Combat {
        self.combat.get(&prototype).copied().unwrap_or(Combat::NONE)
    }
}
