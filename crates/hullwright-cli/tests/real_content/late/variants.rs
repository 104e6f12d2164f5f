//! Writes prototypes that differ only in some values as one declaration.

use serde_json::{Value, json};

use super::yaml::tagged;

/// The same for all that one declaration can stand for.
fn shape(value: &Value) -> Value {
    match value {
        Value::Object(own) => {
            let is_fixed = |key: &str| key == "type" || key == "!";
            let each = own.iter().map(|(key, value)| match value {
                // A value has room for only one tag.
                _ if is_fixed(key) || key == "=" && !value.is_object() => (key, value.clone()),
                _ => (key, shape(value)),
            });
            each.collect()
        }
        Value::Array(items) if items.iter().all(Value::is_string) => json!("sequence"),
        Value::Array(items) => items
            .iter()
            .map(|item| if item.is_string() { item.clone() } else { shape(item) })
            .collect(),
        Value::String(_) => json!("value"),
        other => other.clone(),
    }
}

fn merge(all: &[&Value]) -> Value {
    let at =
        |pick: &dyn Fn(&Value) -> &Value| merge(&Vec::from_iter(all.iter().map(|own| pick(own))));
    match all[0] {
        first if all.iter().all(|&other| other == first) => first.clone(),
        Value::Object(own) => own.keys().map(|key| (key, at(&|other| &other[key]))).collect(),
        Value::Array(items) if !items.iter().all(Value::is_string) => {
            (0..items.len()).map(|n| at(&|other| &other[n])).collect()
        }
        Value::Array(_) => tagged("type:CreateVariants", json!({"sequences": all})),
        _ => tagged("type:CreateVariants", json!({"values": all})),
    }
}

pub(super) fn rewrite(prototypes: &[Value]) -> Vec<Value> {
    let mut groups = Vec::<(Value, Vec<&Value>)>::new();
    for prototype in prototypes {
        let own = shape(prototype);
        match groups.iter_mut().find(|(other, _)| *other == own) {
            Some((_, group)) => group.push(prototype),
            None => groups.push((own, vec![prototype])),
        }
    }
    groups.iter().map(|(_, group)| merge(group)).collect()
}
