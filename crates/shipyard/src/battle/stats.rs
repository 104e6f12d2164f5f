//! What content says about battle: the components `Combat` and `Supply`, and the kind `raider`.

use std::collections::BTreeMap;

use bevy_hullwright::hullwright::content::{Content, Node, Problem, Prototype, ValueError};
use bevy_hullwright::hullwright::shipyard::{Catalogue, Credits, Ship};
use bevy_hullwright::hullwright::{Count, Name, Seconds};

/// What a structure does in a battle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Combat {
    /// A gun's, for each shot.
    pub(crate) damage: u32,
    pub(crate) reload: Seconds,
    /// The container that each shot takes an item from. A gun with none needs no ammunition.
    pub(crate) magazine: Option<Name>,
    pub(crate) pierces: bool,
    /// The time in which a shield is ready to stop another shot.
    pub(crate) shield: Option<Seconds>,
    /// Percentage points. Only a ship's best counts.
    pub(crate) evasion: u32,
    pub(crate) aim: u32,
    /// What the damage of a shot that lands here is multiplied by.
    pub(crate) exposure: u32,
}

impl Combat {
    const NONE: Self = Self {
        damage: 0,
        reload: Seconds::whole(2),
        magazine: None,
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
            pierces: fields.field("pierces")?,
            shield: fields.optional("shield")?,
            evasion: fields.field("evasion")?,
            aim: fields.field("aim")?,
            exposure: fields.field_or("exposure", Self::NONE.exposure)?,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Raider {
    pub(crate) ship: Ship,
    pub(crate) hull: u32,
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
            credits: Credits(fields.field::<u32>("credits")?.into()),
            loot: fields.pairs("loot")?,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    combat: BTreeMap<Name, Combat>,
    /// What the crew keep each prototype stocked with.
    pub(crate) supplies: BTreeMap<Name, Vec<(Name, Count)>>,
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
                let items =
                    entity.component("Supply").map(|supply| supply.pairs("items")).transpose()?;
                stats.supplies.extend(items.map(|items| (entity.id(), items)));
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
