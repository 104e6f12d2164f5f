//! The tables from step keys and placement names to code.

use std::sync::Arc;

use hullwright_content::{Node, ValueError};
use hullwright_core::{Name, NameMap};
use hullwright_kernel::behaviour::{Family, Named, Opaque, Unknown};
use hullwright_kernel::{Factory, Reader, Registry};

use crate::placement::Placement;
use crate::step::StepKind;

#[derive(Clone, Default)]
struct Factories {
    placements: NameMap<Factory<dyn Placement>>,
    steps: Vec<(Name, Factory<dyn StepKind>)>,
}

/// Adds a game's own steps and placement conditions.
#[easy_ext::ext(ConstructionRegistry)]
pub impl Registry {
    /// Adds a condition for recipes, written `!type:name`.
    fn placement<P: Placement + 'static>(
        &mut self,
        name: &str,
        read: impl Fn(&Node, &mut Reader<'_>) -> Result<P, ValueError> + Send + Sync + 'static,
    ) -> &mut Self {
        let factory: Factory<dyn Placement> = Arc::new(move |node, r| Ok(Arc::new(read(node, r)?)));
        self.table::<Factories>().placements.insert(name.into(), factory);
        self
    }

    /// Adds the kind of the steps that have the field `key`. Of several keys, the last added wins.
    fn step<S: StepKind + 'static>(
        &mut self,
        key: &str,
        read: impl Fn(&Node, &mut Reader<'_>) -> Result<S, ValueError> + Send + Sync + 'static,
    ) -> &mut Self {
        let factory: Factory<dyn StepKind> = Arc::new(move |node, r| Ok(Arc::new(read(node, r)?)));
        self.table::<Factories>().steps.push((key.into(), factory));
        self
    }
}

/// Reads placement conditions from content.
#[easy_ext::ext(ConstructionReader)]
pub impl Reader<'_> {
    /// Reads a tagged condition for a recipe, as [`Reader::action`] does an action.
    fn placement(&mut self, node: &Node) -> Named<dyn Placement> {
        let none = Factories::default();
        let placements = &self.rules().part().unwrap_or(&none).placements;
        self.tagged(Family::Placement, placements, node, |name| Arc::new(Opaque(name)))
    }
}

/// Reads what a step waits for. One that is unknown is reported, and kept as opaque.
pub(crate) fn read_step_kind(reader: &mut Reader<'_>, node: &Node) -> Named<dyn StepKind> {
    const COMMON: [&str; 6] = ["doAfter", "completed", "store", "name", "icon", "amount"];
    let steps = reader.rules().part::<Factories>().map_or(&[][..], |table| &table.steps);
    let (name, made) = match steps.iter().rev().find(|(key, _)| node.get(key).is_some()) {
        Some((key, factory)) => (*key, reader.make(factory, node)),
        None => {
            let mut keys = node.entries().iter().map(|entry| entry.key);
            let key = node.tag().or(keys.find(|key| !COMMON.contains(&key.as_str())));
            reader.report_unknown(Family::Step, key, steps.iter().map(|(key, _)| *key), node);
            (key.unwrap_or("{}".into()), None)
        }
    };
    let made = made.unwrap_or_else(|| {
        reader.note_unknown(Unknown { family: Family::Step, name, span: node.span() });
        Arc::new(Opaque(name))
    });
    Named::new(name, node, made)
}
