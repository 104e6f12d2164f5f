//! The table from `!type:` names, step keys and component names to code.

mod reader;

use std::fmt;
use std::sync::Arc;

use hullwright_content::{Node, ValueError};
use hullwright_core::{Name, NameMap};
pub use reader::Reader;

use crate::behaviour::{Action, Condition, Placement, StepKind};
use crate::rules::EntityDef;

type Factory<T> = Box<dyn Fn(&Node, &mut Reader<'_>) -> Result<Arc<T>, ValueError> + Send + Sync>;
type ComponentReader =
    Box<dyn Fn(&Node, &mut EntityDef, &mut Reader<'_>) -> Result<(), ValueError> + Send + Sync>;

/// The behaviours that content may name. A later entry replaces an earlier one of the same name.
#[derive(Default)]
pub struct Registry {
    actions: NameMap<Factory<dyn Action>>,
    host_actions: Vec<Name>,
    conditions: NameMap<Factory<dyn Condition>>,
    placements: NameMap<Factory<dyn Placement>>,
    steps: Vec<(Name, Factory<dyn StepKind>)>,
    components: Vec<ComponentReader>,
    component_order: NameMap<usize>,
}

impl Registry {
    /// All that this crate knows. [`Registry::default`] is an empty one.
    pub fn standard() -> Self {
        let mut registry = Self::default();
        crate::builtin::register(&mut registry);
        crate::mechanisms::register(&mut registry);
        crate::cargo::register(&mut registry);
        crate::station::register(&mut registry);
        crate::crew::register(&mut registry);
        registry
    }

    /// Adds an action, written `!type:name`. Damage thresholds can use it too.
    pub fn action<A: Action + 'static>(
        &mut self,
        name: &str,
        read: impl Fn(&Node, &mut Reader<'_>) -> Result<A, ValueError> + Send + Sync + 'static,
    ) -> &mut Self {
        self.actions.insert(name.into(), Box::new(move |node, r| Ok(Arc::new(read(node, r)?))));
        self
    }

    /// Names actions that the host carries out itself, when it gets an
    /// [`Event::UnknownAction`](crate::Event::UnknownAction). Content may use them with no warning.
    pub fn leave_to_host(&mut self, actions: &[&str]) -> &mut Self {
        self.host_actions.extend(actions.iter().copied().map(Name::new));
        self
    }

    /// Adds a condition for edges, written `!type:name`.
    pub fn condition<C: Condition + 'static>(
        &mut self,
        name: &str,
        read: impl Fn(&Node, &mut Reader<'_>) -> Result<C, ValueError> + Send + Sync + 'static,
    ) -> &mut Self {
        self.conditions.insert(name.into(), Box::new(move |node, r| Ok(Arc::new(read(node, r)?))));
        self
    }

    /// Adds a condition for recipes, written `!type:name`.
    pub fn placement<P: Placement + 'static>(
        &mut self,
        name: &str,
        read: impl Fn(&Node, &mut Reader<'_>) -> Result<P, ValueError> + Send + Sync + 'static,
    ) -> &mut Self {
        self.placements.insert(name.into(), Box::new(move |node, r| Ok(Arc::new(read(node, r)?))));
        self
    }

    /// Adds the kind of the steps that have the field `key`. Of several keys, the last added wins.
    pub fn step<S: StepKind + 'static>(
        &mut self,
        key: &str,
        read: impl Fn(&Node, &mut Reader<'_>) -> Result<S, ValueError> + Send + Sync + 'static,
    ) -> &mut Self {
        self.steps.push((key.into(), Box::new(move |node, r| Ok(Arc::new(read(node, r)?)))));
        self
    }

    /// Adds a component. `read` writes its meaning into the definition of each entity that has it.
    ///
    /// Components are read, and their mechanisms offered a click, in the order of registration.
    pub fn component(
        &mut self,
        name: &str,
        read: impl Fn(&Node, &mut EntityDef, &mut Reader<'_>) -> Result<(), ValueError>
        + Send
        + Sync
        + 'static,
    ) -> &mut Self {
        match self.component_order.get(&name.into()) {
            Some(&index) => self.components[index] = Box::new(read),
            None => {
                self.component_order.insert(name.into(), self.components.len());
                self.components.push(Box::new(read));
            }
        }
        self
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").finish_non_exhaustive()
    }
}
