//! Spoils prototypes, and writes the patches of a fork that make them right again.

use serde_json::{Value, json};

use super::yaml::{add_component, component, items, remove, tagged};

/// The patch that undoes what this does to a prototype.
pub(super) fn spoil(prototype: &mut Value) -> Option<Value> {
    let kind = tagged("PartialOnly", prototype["type"].clone());
    let mut patch = json!({"type": kind, "id": prototype["id"]});
    match prototype["type"].as_str()? {
        "entity" => spoil_entity(prototype, &mut patch)?,
        "constructionGraph" => spoil_graph(prototype, &mut patch)?,
        "construction" => {
            patch["targetNode"] = prototype.get_mut("targetNode")?.take();
            prototype["targetNode"] = json!("nowhere");
        }
        _ => return None,
    }
    Some(patch)
}

fn spoil_entity(entity: &mut Value, patch: &mut Value) -> Option<()> {
    if component(entity, "Unremoveable").is_some() {
        return None;
    }
    let construction = component(entity, "Construction")?;
    let node = remove(construction, "node")?;
    let mut changes = vec![json!({"type": "Construction", "node": node})];
    add_component(entity, json!({"type": "Unremoveable"}));
    changes.push(json!({"type": tagged("Remove", json!("Unremoveable"))}));
    if let Some(tags) = component(entity, "Tag").and_then(|own| own.get_mut("tags")?.as_array_mut())
        && let Some(first) = tags.first_mut()
    {
        let right = std::mem::replace(first, json!("Undefined"));
        let tags = [tagged("Remove", json!("Undefined")), tagged("Index:0", right)];
        changes.push(json!({"type": "Tag", "tags": tags}));
    }
    patch["components"] = changes.into();
    patch["parent"] = tagged("Clear", items(&entity["parent"]).into());
    entity["parent"] = json!("Undefined");
    Some(())
}

fn spoil_graph(graph: &mut Value, patch: &mut Value) -> Option<()> {
    let nodes = graph["graph"].as_array_mut().filter(|nodes| nodes.len() > 1)?;
    let step =
        nodes[0].pointer_mut("/edges/0/steps/0").filter(|step| step["amount"].is_string())?;
    let first = |change| tagged("CombineIndex:0", change);
    let steps = [first(json!({"amount": std::mem::replace(&mut step["amount"], json!("999"))}))];
    patch["graph"] =
        json!([first(json!({"edges": [first(json!({"steps": steps}))]})), nodes.pop()?]);
    Some(())
}
