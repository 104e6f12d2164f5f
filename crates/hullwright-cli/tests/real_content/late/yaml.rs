//! YAML as JSON values that can be edited. A `!` key holds a tag, and `=` the value that it is on.

use hullwright::content::{Node, Shape};
use serde_json::{Value, json};

pub(super) fn tagged(tag: &str, value: Value) -> Value {
    json!({"!": tag, "=": value})
}

pub(super) fn read(node: &Node) -> Value {
    let value = match node.shape() {
        Shape::Null => Value::Null,
        Shape::Text(text) => json!(text),
        Shape::List(items) => items.iter().map(read).collect(),
        Shape::Map(entries) => {
            entries.iter().map(|own| (own.key.as_str(), read(&own.value))).collect()
        }
    };
    match node.tag() {
        Some(tag) => tagged(&format!("type:{tag}"), value),
        None => value,
    }
}

pub(super) fn write(value: &Value) -> String {
    match value {
        Value::Object(own) if own.contains_key("!") => {
            format!("!{} {}", own["!"].as_str().unwrap(), write(&own["="]))
        }
        Value::Object(own) => {
            let pairs = own.iter().map(|(key, value)| format!("{}: {}", json!(key), write(value)));
            format!("{{{}}}", Vec::from_iter(pairs).join(", "))
        }
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(write)).join(", ")),
        scalar => scalar.to_string(),
    }
}

/// The items of a list, or a single value, or nothing.
pub(super) fn items(value: &Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items.clone(),
        Value::Null => Vec::new(),
        one => vec![one.clone()],
    }
}

pub(super) fn component<'v>(entity: &'v mut Value, name: &str) -> Option<&'v mut Value> {
    entity.get_mut("components")?.as_array_mut()?.iter_mut().find(|own| own["type"] == name)
}

pub(super) fn add_component(entity: &mut Value, component: Value) {
    entity["components"] = [items(&entity["components"]), vec![component]].concat().into();
}

pub(super) fn remove(mapping: &mut Value, key: &str) -> Option<Value> {
    mapping.as_object_mut()?.shift_remove(key)
}
