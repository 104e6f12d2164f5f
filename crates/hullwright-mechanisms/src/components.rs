//! The components that are only data.

use hullwright_content::{Node, Problem, ValueError};
use hullwright_core::{Count, Decimal, Kelvin, Name, Quantity, Value};
use hullwright_kernel::rules::{Bounds, EntityDef, Fill, Fixture, Layers, StackSize, Unless};
use hullwright_kernel::{Reader, Registry};
use hullwright_protocol::{Solution, Switch};

use crate::indicator::StackIndicator;
use crate::vessel::Inert;

pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("Tag", |node, def, _| {
            def.tags = node.field("tags")?;
            Ok(())
        })
        .component("Transform", |node, def, _| {
            def.add_switch(Switch::Anchored, node.field("anchored")?);
            Ok(())
        })
        .component("Item", |node, def, _| {
            def.is_item = true;
            def.size = Some(node.field_or("size", "Small".into())?);
            Ok(())
        })
        // Clothing was a kind of item before it became a component beside one.
        .component("Clothing", |_, def, _| {
            def.is_item = true;
            Ok(())
        })
        .component("Unremoveable", |_, def, _| {
            def.is_unremovable = true;
            Ok(())
        })
        .component("Stack", stack)
        .component("Tool", |node, def, _| {
            def.is_item |= !def.switches.has(Switch::Anchored);
            def.tool.modes = vec![qualities(node, "qualities")?];
            def.tool.speed = node.field_or("speedModifier", Decimal::ONE)?;
            Ok(())
        })
        .component("MultipleTool", |node, def, _| {
            let entries: Vec<Node> = node.field("entries")?;
            let modes = entries.iter().map(|entry| qualities(entry, "behavior"));
            if !entries.is_empty() {
                def.tool.modes = modes.collect::<Result<_, _>>()?;
            }
            Ok(())
        })
        .component("Fixtures", fixtures)
        .component("Occluder", |node, def, _| {
            let screen = Fixture { bounds: Bounds::TILE, layer: Layers::SIGHT, mask: Layers::NONE };
            def.body.extend(node.field_or("enabled", true)?.then_some(screen));
            Ok(())
        })
        .component("Temperature", |node, def, _| {
            def.temperature = Some(node.field_or("currentTemperature", Kelvin::ROOM)?);
            Ok(())
        })
        .component("InternalTemperature", |node, def, _| {
            let outside = def.temperature.unwrap_or(Kelvin::ROOM);
            def.temperature = Some(node.field_or("temperature", outside)?);
            Ok(())
        })
        .component("Appearance", |node, def, _| {
            let appearance = def.appearance.insert(Default::default());
            let entries = node.get("appearanceDataInit").map_or(&[][..], Node::entries);
            let value = |node: &Node| match node.tag().as_deref() {
                Some("String") => node.text().map(Value::Text),
                _ => node.read().ok(),
            };
            appearance.extend(entries.iter().filter_map(|e| Some((e.key, value(&e.value)?))));
            Ok(())
        })
        .component("SolutionContainerManager", solutions)
        .component("Solution", |node, def, _| add_solution(node, def))
        .component("SolutionManager", solution_entities)
        .component("ContainerContainer", |node, def, _| {
            let containers = node.pairs::<Node>("containers")?;
            containers.into_iter().for_each(|(name, _)| _ = def.add_container(name));
            Ok(())
        })
        .component("ContainerFill", |node, def, reader| {
            let spares_built = node.field_or("ignoreConstructionSpawn", true)?;
            let unless = if spares_built { Unless::Built } else { Unless::Never };
            for (container, ids) in node.pairs::<Vec<Node>>("containers")? {
                for id in ids {
                    let prototype = reader.reference("entity", &id)?;
                    def.fills.push(Fill { container, prototype, unless });
                }
            }
            Ok(())
        });
}

fn qualities(owner: &Node, key: &str) -> Result<Vec<Name>, ValueError> {
    let flags = owner.optional::<Node>(key)?.map(|node| node.flags()).transpose()?;
    Ok(flags.into_iter().flatten().map(Name::new).collect())
}

fn stack(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let id = match node.optional("stackType")? {
        Some(id) => id,
        None if def.is_abstract => return Ok(()),
        None => node.required("stackType")?,
    };
    let usual = reader.catalog().stack(id).map_or(Count::MAX, |stack| stack.max);
    let max = node.field_or("maxCountOverride", usual)?.max(Count::ONE);
    let count = node.field_or("count", Count(30))?.clamp(Count::ONE, max);
    def.stack = Some(StackSize { id, count, max, unlimited: node.field("unlimited")? });
    def.is_item = true;
    def.add_mechanism(StackIndicator);
    Ok(())
}

fn fixtures(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let physics = reader.prototype().component("Physics");
    let collides = physics.map_or(Ok(true), |physics| physics.field_or("canCollide", true))?;
    // A door that starts open says that it does not collide, but does once it is shut.
    let Some(all) = node.get("fixtures").filter(|_| collides || def.has_component("Door")) else {
        return Ok(());
    };
    for fixture in all.items().iter().chain(all.entries().iter().map(|entry| &entry.value)) {
        if fixture.field_or("hard", true)? {
            let bounds = fixture.field_or("shape", Bounds::TILE)?;
            def.body.push(Fixture {
                bounds,
                layer: fixture.field("layer")?,
                mask: fixture.field("mask")?,
            });
        }
    }
    Ok(())
}

/// Reads a solution as content writes it.
///
/// # Errors
/// If a reagent or a quantity cannot be read.
pub fn read_solution(name: Name, fields: &Node) -> Result<Solution, ValueError> {
    let reagent = |entry: &Node| Ok((entry.required("ReagentId")?, entry.field("Quantity")?));
    let reagents = fields.field::<Vec<Node>>("reagents")?;
    let reagents = reagents.iter().map(reagent).collect::<Result<_, ValueError>>()?;
    let solution = Solution { name, capacity: Quantity::ZERO, reagents };
    Ok(Solution {
        capacity: fields.field::<Quantity>("maxVol")?.max(solution.volume()),
        ..solution
    })
}

fn declare(name: Name, fields: &Node, def: &mut EntityDef) -> Result<(), ValueError> {
    def.solutions.push(read_solution(name, fields)?);
    if !fields.field_or("canReact", true)? {
        def.add_mechanism(Inert(name));
    }
    Ok(())
}

fn solutions(node: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    for (name, fields) in node.pairs::<Node>("solutions")? {
        declare(name, &fields, def)?;
    }
    Ok(())
}

/// Since May 2026 a solution is a component of its own. An older one of the same name wins.
fn add_solution(node: &Node, def: &mut EntityDef) -> Result<(), ValueError> {
    let name = node.field_or("id", "solution".into())?;
    if def.solutions.iter().all(|known| known.name != name) {
        match node.optional::<Node>("solution")? {
            Some(fields) => declare(name, &fields, def)?,
            None => def.solutions.push(Solution {
                name,
                capacity: Quantity::ZERO,
                reagents: Vec::new(),
            }),
        }
    }
    Ok(())
}

/// An entity with several solutions lists other entities, which have one each.
fn solution_entities(
    node: &Node,
    def: &mut EntityDef,
    reader: &mut Reader<'_>,
) -> Result<(), ValueError> {
    for written in node.field::<Vec<Node>>("solutions")? {
        let id = reader.reference("entity", &written)?;
        match reader.content().get("entity", id).map(|holder| holder.component("Solution")) {
            Some(Some(solution)) => add_solution(solution, def)?,
            Some(None) => {
                let problem = Problem::warning(format!("entity `{id}` has no `Solution`"));
                reader.report(problem, written.span());
            }
            None => {}
        }
    }
    Ok(())
}
