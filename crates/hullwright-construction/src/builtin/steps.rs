//! Each built-in step is a [`Need`], with its text.

use hullwright_content::{Argument, Image, Message, Node, ValueError};
use hullwright_core::{Count, Kelvin, Name, Quantity};
use hullwright_kernel::behaviour::GuideLine;
use hullwright_kernel::{EntityRef, Reader, Registry};
use hullwright_protocol::{ItemFilter, Need, Trigger};

use crate::registry::ConstructionRegistry;
use crate::step::{ConstructionNeed, StepKind};

#[derive(Debug)]
struct Declared {
    need: Need,
    hint: Option<Message>,
    guide: GuideLine,
}

impl StepKind for Declared {
    fn need(&self) -> Option<&Need> {
        Some(&self.need)
    }

    fn accepts(&self, entity: EntityRef<'_>, trigger: Trigger) -> bool {
        self.need.is_met(entity, trigger)
    }

    fn hint(&self) -> Option<Message> {
        self.hint.clone()
    }

    fn guide(&self) -> Option<GuideLine> {
        Some(self.guide.clone())
    }
}

/// The key added last wins, so these are in rising order of rank.
pub(super) fn register(registry: &mut Registry) {
    registry
        .step("guideString", assembly)
        .step("assemblyId", assembly)
        .step("maxTemperature", temperature)
        .step("minTemperature", temperature)
        .step("anyTags", tags)
        .step("allTags", tags)
        .step("tag", |node, _| {
            let tag = node.required("tag")?;
            whole_item(node, ItemFilter::tag(tag), tag.into(), arbitrary_hint)
        })
        .step("component", |node, _| {
            let component: Name = node.required("component")?;
            whole_item(node, ItemFilter::Component(component), component.into(), |name| {
                Some(match name {
                    Some(name) => message("insert-exact-entity").with("entityName", name),
                    None => {
                        message("insert-entity-with-component").with("componentName", component)
                    }
                })
            })
        })
        .step("prototype", |node, reader| {
            let id = reader.reference("entity", &node.required("prototype")?)?;
            whole_item(node, ItemFilter::Prototype(id), Argument::EntityName(id), |name| {
                Some(match name {
                    Some(name) => message("insert-prototype").with("entityName", name),
                    None => message("insert-prototype-no-name")
                        .with("prototypeName", Argument::EntityName(id)),
                })
            })
        })
        .step("tool", tool)
        .step("material", material);
}

fn message(key: &str) -> Message {
    Message::new(&*format!("construction-{key}"))
}

fn text(node: &Node, key: &str) -> Result<Option<Message>, ValueError> {
    Ok(node.optional::<Name>(key)?.filter(|id| !id.is_empty()).map(Message::new))
}

fn material(node: &Node, reader: &mut Reader<'_>) -> Result<Declared, ValueError> {
    let id = reader.reference("stack", &node.required("material")?)?;
    let amount = node.field_or("amount", Count::ONE)?;
    if amount == Count::ZERO {
        return Err(node.get("amount").unwrap_or(node).expected("an amount of 1 or more"));
    }
    let stack = reader.catalog().stack(id);
    let name = Message::new(stack.map_or(id, |stack| stack.name)).with("amount", amount);
    let with = |key, variable| message(key).with("amount", amount).with(variable, name.clone());
    let icon = stack.and_then(|stack| stack.icon.or(stack.spawn.map(Image::Entity)));
    Ok(Declared {
        need: Need::Item { filter: ItemFilter::Stack(id), amount, store: store(node)? },
        hint: Some(with("insert-material-entity", "materialName")),
        guide: GuideLine::new(with("presenter-material-step", "material")).with_icon(icon),
    })
}

fn store(node: &Node) -> Result<Option<Name>, ValueError> {
    Ok(node.optional::<Name>("store")?.filter(|name| !name.is_empty()))
}

fn tool(node: &Node, reader: &mut Reader<'_>) -> Result<Declared, ValueError> {
    let written: Node = node.required("tool")?;
    let has_tool_kind = reader.content().of_kind("tool").next().is_some();
    let quality =
        if has_tool_kind { reader.reference("tool", &written)? } else { written.read()? };
    let def = reader.catalog().quality(quality);
    let name = Message::new(def.tool_name);
    let usual_hint = message("use-tool-entity").with("toolName", name.clone());
    let icon = def.icon.or(def.spawn.map(Image::Entity));
    Ok(Declared {
        need: Need::Tool { quality, fuel: node.field_or("fuel", Quantity::units(10))? },
        hint: Some(text(node, "examine")?.unwrap_or(usual_hint)),
        guide: GuideLine::new(message("presenter-tool-step").with("tool", name)).with_icon(icon),
    })
}

fn arbitrary_hint(name: Option<Message>) -> Option<Message> {
    Some(message("insert-arbitrary-entity").with("stepName", name?))
}

fn tags(node: &Node, _: &mut Reader<'_>) -> Result<Declared, ValueError> {
    let (all, any): (Vec<Name>, Vec<Name>) = (node.field("allTags")?, node.field("anyTags")?);
    let first = all.iter().chain(&any).next().copied().unwrap_or_default();
    whole_item(node, ItemFilter::Tags { all, any }, first.into(), arbitrary_hint)
}

/// A step that takes one whole entity. The guide calls it `unnamed` if it has no name.
fn whole_item(
    node: &Node,
    filter: ItemFilter,
    unnamed: Argument,
    hint: impl FnOnce(Option<Message>) -> Option<Message>,
) -> Result<Declared, ValueError> {
    let name = text(node, "name")?;
    let line = message("presenter-arbitrary-step")
        .with("name", name.clone().map_or(unnamed, Argument::from));
    Ok(Declared {
        need: Need::Item { filter, amount: Count::ONE, store: store(node)? },
        hint: hint(name),
        guide: GuideLine::new(line).with_icon(node.optional("icon")?),
    })
}

fn temperature(node: &Node, _: &mut Reader<'_>) -> Result<Declared, ValueError> {
    let min: Option<Kelvin> = node.optional("minTemperature")?;
    let max: Option<Kelvin> = node.optional("maxTemperature")?;
    let shown = min.or(max).map(|kelvin| kelvin.0).unwrap_or_default();
    Ok(Declared {
        need: Need::Temperature { min, max },
        hint: Some(message("temperature-default").with("temperature", shown)),
        guide: GuideLine::new(message("presenter-temperature-step").with("temperature", shown)),
    })
}

fn assembly(node: &Node, _: &mut Reader<'_>) -> Result<Declared, ValueError> {
    let line = text(node, "guideString")?.unwrap_or(message("guide-condition-part-assembly"));
    let need = Need::Assembly(node.field("assemblyId")?);
    Ok(Declared { need, hint: Some(line.clone()), guide: GuideLine::new(line) })
}
