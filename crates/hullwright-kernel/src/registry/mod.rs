//! The table from `!type:` names and component names to code.

mod compile;
mod reader;
mod schema;

use std::any::{Any, TypeId};
use std::fmt;
use std::sync::Arc;

pub use compile::Compiler;
use hullwright_content::schema::Schema;
use hullwright_content::{Node, ValueError};
use hullwright_core::{Name, NameMap};
pub use reader::Reader;

use crate::behaviour::{Action, Condition};
use crate::limits::Capacity;
use crate::rules::{EntityDef, Rules};
use crate::type_map::TypeMap;

/// Reads a behaviour from its mapping in the content.
pub type Factory<T> =
    Arc<dyn Fn(&Node, &mut Reader<'_>) -> Result<Arc<T>, ValueError> + Send + Sync>;

type ComponentReader =
    Box<dyn Fn(&Node, &mut EntityDef, &mut Reader<'_>) -> Result<(), ValueError> + Send + Sync>;

/// The systems of a game, and the behaviours that its content may name. A later entry replaces an earlier
/// one of the same name.
#[derive(Default)]
pub struct Registry {
    actions: NameMap<Factory<dyn Action>>,
    host_actions: Vec<Name>,
    conditions: NameMap<Factory<dyn Condition>>,
    components: Vec<ComponentReader>,
    component_order: NameMap<usize>,
    tables: TypeMap<Box<dyn Table>>,
    locales: Vec<&'static str>,
    capacity: Capacity,
    pub(crate) before_entities: Vec<fn(&mut Compiler<'_>)>,
    pub(crate) after_entities: Vec<fn(&mut Compiler<'_>)>,
}

/// What systems have declared of the content that they read. Only tools ask, so it is not worked out until then.
#[derive(Clone, Default)]
struct Descriptions(Vec<Description>);

type Description = Arc<dyn Fn(&mut Schema) + Send + Sync>;

impl Rules {
    /// The kinds, components and classes that the registered systems have declared.
    pub fn declared_schema(&self) -> Schema {
        let mut schema = Schema::default();
        schema::describe(&mut schema);
        let all = self.part::<Descriptions>().into_iter().flat_map(|all| &all.0);
        all.for_each(|describe| describe(&mut schema));
        schema
    }
}

trait Table: Any + Send + Sync {
    fn copy(&self) -> Box<dyn Any + Send + Sync>;
}

impl<T: Any + Clone + Send + Sync> Table for T {
    fn copy(&self) -> Box<dyn Any + Send + Sync> {
        Box::new(self.clone())
    }
}

impl Registry {
    /// A table of a system's own, by which others can extend that system. The rules get a copy of it as
    /// a [part](crate::Rules::part).
    pub fn table<T: Any + Clone + Default + Send + Sync>(&mut self) -> &mut T {
        let table = match self.tables.position::<T>() {
            Some(index) => self.tables.at_mut(index),
            None => self.tables.insert(TypeId::of::<T>(), Box::new(T::default())),
        };
        (&mut **table as &mut dyn Any).downcast_mut().expect("a table is listed under its own type")
    }

    /// Adds Fluent messages, which are used wherever the content's own locale lacks them.
    pub fn locale(&mut self, messages: &'static str) -> &mut Self {
        self.locales.push(messages);
        self
    }

    /// Says what the fields of kinds, components and classes hold, so that the checker and the editor know them.
    pub fn describe(
        &mut self,
        describe: impl Fn(&mut Schema) + Send + Sync + 'static,
    ) -> &mut Self {
        self.table::<Descriptions>().0.push(Arc::new(describe));
        self
    }

    fn describe_tagged(&mut self, family: &'static str, name: Name) -> &mut Self {
        self.describe(move |schema| _ = schema.declare_tagged(family, &name))
    }

    /// Sets how large a world may grow.
    pub fn capacity(&mut self, capacity: Capacity) -> &mut Self {
        let entities = capacity.entities.min(crate::limits::ENTITIES);
        self.capacity = Capacity { entities, ..capacity };
        self
    }

    /// Adds an action, written `!type:name`. Damage thresholds can use it too.
    pub fn action<A: Action + 'static>(
        &mut self,
        name: &str,
        read: impl Fn(&Node, &mut Reader<'_>) -> Result<A, ValueError> + Send + Sync + 'static,
    ) -> &mut Self {
        self.actions.insert(name.into(), Arc::new(move |node, r| Ok(Arc::new(read(node, r)?))));
        self.describe_tagged("action", name.into())
    }

    /// Names actions that the host carries out itself, when it gets an
    /// [`Event::UnknownAction`](hullwright_protocol::Event::UnknownAction). Content may use them with no warning.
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
        self.conditions.insert(name.into(), Arc::new(move |node, r| Ok(Arc::new(read(node, r)?))));
        self.describe_tagged("condition", name.into())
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
                let name = Name::new(name);
                self.describe(move |schema| _ = schema.declare_component(&name));
            }
        }
        self
    }

    /// Reads more of a component, after the reader that it has. [`Registry::component`] would replace that.
    pub fn after_component(
        &mut self,
        name: &str,
        read: impl Fn(&Node, &mut EntityDef, &mut Reader<'_>) -> Result<(), ValueError>
        + Send
        + Sync
        + 'static,
    ) -> &mut Self {
        let Some(&index) = self.component_order.get(&name.into()) else {
            return self.component(name, read);
        };
        let first = std::mem::replace(&mut self.components[index], Box::new(|_, _, _| Ok(())));
        self.component(name, move |node, def, reader| {
            first(node, def, reader).and_then(|()| read(node, def, reader))
        })
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").finish_non_exhaustive()
    }
}
