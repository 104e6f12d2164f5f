//! Actions, conditions, goals and leaves in GDScript.

use std::collections::BTreeMap;

use godot::prelude::*;
use hullwright::Name;
use hullwright::world::{Command, Refusal};
use hullwright_host::plain::{self, entity_number};
use hullwright_host::scripts::{Chore, Invocation, ScriptNames, Scripts};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::variant;

#[derive(Clone, Default)]
pub(crate) struct Callables {
    pub(crate) actions: BTreeMap<Name, Callable>,
    pub(crate) conditions: BTreeMap<Name, Callable>,
    pub(crate) leaves: BTreeMap<Name, Callable>,
    pub(crate) tests: BTreeMap<Name, Callable>,
}

impl Callables {
    pub(crate) fn names(&self) -> ScriptNames {
        let [actions, conditions, leaves] =
            [&self.actions, &self.conditions, &self.leaves].map(|it| it.keys().copied().collect());
        ScriptNames { actions, conditions, leaves }
    }
}

fn run(table: &BTreeMap<Name, Callable>, call: Invocation<'_>) -> Variant {
    let mut context = VarDictionary::new();
    context.set("entity", entity_number(call.entity).cast_signed());
    context.set("user", call.user.map_or(0, entity_number).cast_signed());
    context.set(
        "fields",
        &if call.fields.is_object() {
            variant::from_json(call.fields)
        } else {
            VarDictionary::new().to_variant()
        },
    );
    table.get(&call.name).map(|script| script.callv(&varray![&context])).unwrap_or_default()
}

/// A script may give nothing, one dictionary, or a list of them.
fn listed<T: DeserializeOwned>(name: Name, given: &Variant) -> Result<Vec<T>, String> {
    let all = match variant::to_json(given) {
        Value::Null => Vec::new(),
        Value::Array(all) => all,
        one => vec![one],
    };
    let read = all.iter().map(plain::read).collect::<Result<_, _>>();
    read.map_err(|error| format!("what the script `{name}` gave is wrong: {error}"))
        .inspect_err(|it| godot_error!("{it}"))
}

impl Scripts for Callables {
    fn action(&self, call: Invocation<'_>) -> Vec<Command> {
        listed(call.name, &run(&self.actions, call)).unwrap_or_default()
    }

    fn condition(&self, call: Invocation<'_>) -> bool {
        run(&self.conditions, call).booleanize()
    }

    fn is_met(&self, call: Invocation<'_>) -> bool {
        run(&self.tests, call).booleanize()
    }

    fn leaf(&self, call: Invocation<'_>) -> Vec<Chore> {
        listed(call.name, &run(&self.leaves, call))
            .unwrap_or_else(|reason| vec![Chore::Fail { reason }])
    }

    fn refused(&self, script: Name, refusal: &Refusal) {
        godot_error!("a command of the script `{script}` was refused: {refusal}");
    }
}
