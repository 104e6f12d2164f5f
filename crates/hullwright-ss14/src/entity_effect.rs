//! The game's entity effects, which some forks write in place of a graph's actions.

use hullwright_content::{Node, ValueError};
use hullwright_core::{Count, Decimal};
use hullwright_world::behaviour::{Action, Condition, Effect, Named, Subject};
use hullwright_world::{Reader, Registry, WorldState, limits};

/// Effects that happen if some conditions hold, and then by chance.
#[derive(Debug)]
struct EntityEffect {
    effects: Vec<Effect>,
    conditions: Vec<Named<dyn Condition>>,
    chance: Decimal,
}

impl Action for EntityEffect {
    fn effects(&self) -> Option<&[Effect]> {
        (self.conditions.is_empty() && self.chance >= Decimal::ONE).then_some(&self.effects)
    }

    fn run(&self, world: &mut WorldState, subject: Subject) {
        let holds = |condition: &Named<dyn Condition>| {
            world.entity(subject.entity).is_some_and(|entity| condition.holds(entity))
        };
        let millionths = Count(self.chance.millionths().try_into().unwrap_or(0));
        if self.conditions.iter().all(holds)
            && (self.chance >= Decimal::ONE
                || world.random(Count::ONE, Count(1_000_000)) <= millionths)
        {
            self.effects.iter().for_each(|effect| world.carry_out(effect, subject));
        }
    }
}

/// Several actions as one.
#[derive(Debug)]
struct Sequence {
    actions: Vec<Named<dyn Action>>,
    effects: Option<Vec<Effect>>,
}

impl Action for Sequence {
    fn effects(&self) -> Option<&[Effect]> {
        self.effects.as_deref()
    }

    fn run(&self, world: &mut WorldState, subject: Subject) {
        world.run_actions(&self.actions, subject);
    }
}

fn spawn_entity(node: &Node, reader: &mut Reader<'_>) -> Result<EntityEffect, ValueError> {
    let prototype = reader.reference("entity", &node.required("entity")?)?;
    let number: u32 = node.field_or("number", 1)?;
    if number > limits::SLOTS {
        let expected = format!("a number up to {}, the limit", limits::SLOTS);
        return Err(node.get("number").unwrap_or(node).expected(expected));
    }
    // Each is a whole entity, so a stack has the count that its prototype gives it.
    let stack = reader.content().get("entity", prototype).and_then(|own| own.component("Stack"));
    let amount = stack.map_or(Ok(Count::ONE), |stack| stack.field_or("count", Count(30)))?;
    Ok(EntityEffect {
        effects: vec![Effect::Spawn { prototype, amount }; number as usize],
        conditions: reader.list(node, "conditions", Reader::condition),
        chance: node.field_or("probability", Decimal::ONE)?,
    })
}

pub(crate) fn register(registry: &mut Registry) {
    registry.action("SpawnEntity", spawn_entity).action("EffectGraphAction", |node, reader| {
        let actions = reader.list(node, "effects", Reader::action);
        let each: Option<Vec<_>> = actions.iter().map(|action| action.effects()).collect();
        let effects = each.map(|each| each.concat());
        Ok(Sequence { actions, effects })
    });
}
