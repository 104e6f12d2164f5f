//! Damage and repair.

use std::sync::Arc;

use hullwright_content::{Node, ValueError};
use hullwright_core::{Decimal, EntityId, Name, Quantity, Seconds, name};
use hullwright_kernel::behaviour::{Click, Mechanism, Move, Offer, Requirement, ToolUse};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, Reader, Registry, WorldState};
use hullwright_protocol::{Event, Refusal};

use crate::damage_types::{damage_group, read_damage};
use crate::destructible::Destructible;
use crate::records::Wounds;

#[derive(Debug, Default)]
struct Damageable {
    /// The types that it can take; all, if there is no list.
    supported: Option<Vec<Name>>,
    reductions: Vec<(Name, Quantity)>,
    coefficients: Vec<(Name, Decimal)>,
    initial: Wounds,
}

impl Mechanism for Damageable {}

fn wounds(entity: EntityRef<'_>) -> Wounds {
    let initial = || Some(entity.def().mechanism::<Damageable>()?.initial.clone());
    entity.data().or_else(initial).unwrap_or_default()
}

/// The damage that an entity has taken.
#[easy_ext::ext(DamageEntity)]
pub impl EntityRef<'_> {
    /// Its damage, of all types together.
    fn damage(self) -> Quantity {
        wounds(self).total(None)
    }
}

/// Damage and healing.
#[easy_ext::ext(DamageWorld)]
pub impl WorldState {
    /// Deals damage by type; a negative amount heals. Thresholds that are passed take effect.
    ///
    /// # Errors
    /// If the entity is neither `Damageable` nor an actor.
    fn damage(
        &mut self,
        id: EntityId,
        damage: &[(Name, Quantity)],
        ignore_resistances: bool,
    ) -> Result<(), Refusal> {
        let (rules, entity, unarmoured) =
            (Arc::clone(self.rules()), self.find(id)?, Damageable::default());
        let def = &rules[entity.def().kind];
        let body = def.mechanism::<Damageable>().or(entity.is_actor().then_some(&unarmoured));
        let body = body.ok_or(Refusal::Lacks(name!("Damageable")))?;
        let before = wounds(entity);
        let mut after = before.clone();
        for &(kind, amount) in damage {
            if body.supported.as_ref().is_none_or(|types| types.contains(&kind)) {
                let wound = after.0.entry(kind).or_default();
                let amount = if ignore_resistances { amount } else { body.resist(kind, amount) };
                *wound = (*wound + amount).max(Quantity::ZERO);
            }
        }
        after.0.retain(|_, amount| *amount > Quantity::ZERO);
        if after == before {
            return Ok(());
        }
        self.set_data(id, &after);
        self.emit(Event::Damaged { entity: id, total: after.total(None) });
        if after.total(None) - before.total(None) >= Quantity::units(1) {
            self.interrupt_for_damage(id);
        }
        if let Some(destructible) = def.mechanism::<Destructible>() {
            destructible.react_to_damage(self, id, &before, &after);
        }
        Ok(())
    }
}

impl Damageable {
    fn resist(&self, kind: Name, amount: Quantity) -> Quantity {
        if amount <= Quantity::ZERO {
            return amount;
        }
        let flat = self.reductions.iter().find(|(of, _)| *of == kind).map(|&(_, by)| by);
        let factor = self.coefficients.iter().find(|(of, _)| *of == kind).map(|&(_, by)| by);
        (amount - flat.unwrap_or_default())
            .max(Quantity::ZERO)
            .scaled(factor.unwrap_or(Decimal::ONE))
    }
}

/// What can be mended with a tool.
#[derive(Debug)]
pub struct Repairable {
    /// What one repair takes.
    pub tool: ToolUse,
    /// What one repair heals: these amounts, or else `share_out` among all wounds, or else all.
    change: Vec<(Name, Quantity)>,
    share_out: Option<Quantity>,
}

impl Mechanism for Repairable {
    fn outranks_construction(&self) -> bool {
        true
    }

    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        let is_needed = self.tool.fits(target.world(), click) && target.damage() > Quantity::ZERO;
        is_needed.then_some(Offer::Work(name!("repair"), self.tool))
    }

    fn remedy(&self, _: EntityRef<'_>, requirement: &Requirement) -> Option<Move> {
        let ToolUse { quality, fuel, .. } = self.tool;
        matches!(requirement, Requirement::Intact).then_some(Move::Tool { quality, fuel })
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        let wounds = world.entity(click.target).map(wounds).unwrap_or_default();
        let total = wounds.total(None);
        let healed = self.share_out.map_or(total, |amount| total.min(Quantity::ZERO - amount));
        let heal = |(&kind, &wound): (&Name, &Quantity)| {
            (kind, Quantity::ZERO - wound.share(healed.hundredths(), total.hundredths()))
        };
        let evenly: Vec<_> = wounds.0.iter().map(heal).collect();
        let change = if self.change.is_empty() { &evenly } else { &self.change };
        let outcome = world.damage(click.target, change, true);
        world.report_refusal(Some(click.user), outcome);
    }
}

fn damageable(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let content = reader.content();
    let initial = Wounds(read_damage(node, "damage", content)?.into_iter().collect());
    let mut body = Damageable { initial, ..Damageable::default() };
    let container = content.get("damageContainer", node.field::<Name>("damageContainer")?);
    if let Some(fields) = container.map(|container| container.fields()) {
        let mut types: Vec<Name> = fields.field("supportedTypes")?;
        let groups: Vec<Name> = fields.field("supportedGroups")?;
        types.extend(groups.into_iter().flat_map(|group| damage_group(content, group)));
        // Before groups were content, a container could only name classes that were in code.
        body.supported = Some(types).filter(|_| fields.get("supportedClasses").is_none());
        body.supported.take_if(|types| types.is_empty());
    }
    if node.field("immune")? {
        body.supported = Some(Vec::new());
    }
    let id: Name = node.field("damageModifierSet")?;
    if let Some(set) =
        content.get("damageModifierSet", id).or_else(|| content.get("resistanceSet", id))
    {
        body.reductions = set.fields().pairs("flatReductions")?;
        body.coefficients = set.fields().pairs("coefficients")?;
    }
    def.add_mechanism(body);
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("Damageable", damageable).component("Repairable", |node, def, reader| {
        def.add_mechanism(Repairable {
            tool: ToolUse {
                quality: node.field_or("qualityNeeded", "Welding".into())?,
                time: node.field_or("doAfterDelay", Seconds::whole(1))?,
                fuel: node.field_or("fuelCost", Quantity::units(5))?,
            },
            change: read_damage(node, "damage", reader.content())?,
            share_out: node.optional("damageValue")?,
        });
        Ok(())
    });
}
