//! What happens to an entity when its damage reaches a threshold.

use hullwright_content::limits::THRESHOLDS;
use hullwright_content::{Node, ValueError};
use hullwright_core::{EntityId, Name, Quantity};
use hullwright_kernel::behaviour::{Action, Family, Mechanism, Named, Subject};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{Reader, Registry, WorldState};

use crate::damage_types::damage_group;
use crate::records::{Spent, Wounds};

/// The thresholds of an entity, in the order in which one hit passes them.
#[derive(Debug)]
pub struct Destructible(pub Vec<Threshold>);

impl Mechanism for Destructible {}

/// An amount of damage, and what happens when it is reached.
#[derive(Debug)]
pub struct Threshold {
    /// The damage that it takes.
    pub trigger: DamageTrigger,
    /// Whether it is passed only once, however often the entity is repaired.
    pub is_once: bool,
    /// What happens.
    pub actions: Vec<Named<dyn Action>>,
}

/// A test of an entity's damage.
#[derive(Debug)]
#[non_exhaustive]
pub enum DamageTrigger {
    /// The damage adds up to an amount.
    Amount {
        /// The types that count; all, if there is no list.
        types: Option<Vec<Name>>,
        /// The amount.
        damage: Quantity,
    },
    /// All of these hold.
    All(Vec<DamageTrigger>),
    /// One of these holds.
    Any(Vec<DamageTrigger>),
    /// One that only a game's own code defines. It never holds.
    Unknown,
}

impl DamageTrigger {
    fn holds(&self, wounds: &Wounds) -> bool {
        match self {
            Self::Amount { types, damage } => wounds.total(types.as_deref()) >= *damage,
            Self::All(parts) => parts.iter().all(|part| part.holds(wounds)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(wounds)),
            Self::Unknown => false,
        }
    }

    /// Whether one hit on an undamaged entity sets it off.
    pub fn is_reached_by(&self, kind: Name, damage: Quantity) -> bool {
        self.holds(&Wounds([(kind, damage)].into()))
    }

    /// Itself and all the triggers that it joins, at any depth.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                [self].into_iter().chain(parts.iter().flat_map(Self::parts)).collect()
            }
            _ => vec![self],
        }
    }

    fn read(node: &Node, reader: &mut Reader<'_>) -> Result<Self, ValueError> {
        const KNOWN: [&str; 5] =
            ["DamageTrigger", "DamageTypeTrigger", "DamageGroupTrigger", "AndTrigger", "OrTrigger"];
        let amount = |types| Ok(Self::Amount { types, damage: node.field("damage")? });
        let parts = |reader: &mut Reader<'_>| -> Result<_, ValueError> {
            node.field::<Vec<Node>>("triggers")?
                .iter()
                .map(|part| Self::read(part, reader))
                .collect()
        };
        match node.tag().as_deref() {
            Some("DamageTrigger") => amount(None),
            Some("DamageTypeTrigger") => amount(Some(Vec::from_iter(
                node.optional("damageType")?.or(node.optional("type")?),
            ))),
            Some("DamageGroupTrigger") => {
                amount(Some(damage_group(reader.content(), node.field("damageGroup")?)))
            }
            Some("AndTrigger") => parts(reader).map(Self::All),
            Some("OrTrigger") => parts(reader).map(Self::Any),
            _ => {
                reader.pass_over(Family::Trigger, KNOWN.map(Name::new).into_iter(), node);
                Ok(Self::Unknown)
            }
        }
    }
}

impl Destructible {
    /// Passes each threshold that a change of damage has reached, until the entity is being deleted.
    pub(crate) fn react_to_damage(
        &self,
        world: &mut WorldState,
        id: EntityId,
        before: &Wounds,
        after: &Wounds,
    ) {
        let is_passed = |own: &Threshold| own.trigger.holds(after) && !own.trigger.holds(before);
        for (number, passed) in (0..).zip(&self.0).filter(|(_, threshold)| is_passed(threshold)) {
            world.nested(id, |world| {
                world.entity(id).filter(|entity| !entity.is_being_deleted())?;
                if passed.is_once {
                    let mut spent: Spent = world.entity(id)?.data().unwrap_or_default();
                    spent.0.insert(number).then_some(())?;
                    world.set_data(id, &spent);
                }
                world.run_actions(&passed.actions, Subject { entity: id, user: None });
                Some(())
            });
        }
    }
}

fn read(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let mut thresholds = Vec::new();
    let written: Vec<Node> = node.field("thresholds")?;
    if let Some(extra) = written.get(THRESHOLDS) {
        return Err(extra.expected(format!("at most {} thresholds, the limit", THRESHOLDS)));
    }
    for threshold in written {
        let Some(trigger) = threshold.optional::<Node>("trigger")? else { continue };
        let trigger = DamageTrigger::read(&trigger, reader)?;
        let actions = reader.list(&threshold, "behaviors", Reader::action);
        let is_once = threshold.field("triggersOnce")?;
        if !(is_once && threshold.field("triggered")?) {
            thresholds.push(Threshold { trigger, is_once, actions });
        }
    }
    def.add_mechanism(Destructible(thresholds));
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("Destructible", read);
}
