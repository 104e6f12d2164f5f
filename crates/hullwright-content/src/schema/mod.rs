//! What fields each kind of prototype, component and class has. The loader, the checker and the editor all go by this.
//!
//! A schema has two sources: what systems declare, and a checkout's own [C#](crate::Code).
//!
//! ```
//! use hullwright_content::schema::{Schema, Type};
//!
//! let mut schema = Schema::default();
//! schema.declare_component("Nest").required("bird", Type::id("entity")).field("eggs", Type::Whole).complete();
//! assert!(schema.component("Nest".into()).unwrap().get("bird".into()).unwrap().is_required);
//! ```

mod class;
mod refine;
mod walk;

pub use class::{Aspect, Class, Field, Inheritance, Origin, Type};
use hullwright_core::{Name, NameMap};
pub use walk::{Site, Visitor};

/// The types of some content.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub(crate) kinds: NameMap<Class>,
    pub(crate) components: NameMap<Class>,
    /// By the name that a [`Type`] has for it.
    pub(crate) classes: NameMap<Class>,
    /// The classes that each `!type:` may mean.
    pub(crate) tags: NameMap<Vec<Name>>,
}

fn sorted(classes: &NameMap<Class>) -> Vec<&Class> {
    let mut all: Vec<_> = classes.values().collect();
    all.sort_by_key(|class| (class.name, class.family));
    all
}

impl Schema {
    /// Declares a kind of prototype, or adds to one. It has `type`, `id`, `abstract` and `parent` already.
    pub fn declare_kind(&mut self, name: &str) -> &mut Class {
        self.kinds.entry(name.into()).or_insert_with(|| {
            let mut kind = Class::new(name.into());
            kind.fields("type id abstract").field("parent", Type::Parent(name.into()));
            kind
        })
    }

    /// Declares a component, or adds to one.
    pub fn declare_component(&mut self, name: &str) -> &mut Class {
        self.components.entry(name.into()).or_insert_with(|| {
            let mut component = Class::new(name.into());
            component.fields("type netsync");
            component
        })
    }

    /// Declares a mapping that fields hold as [`Type::class`], or adds to one.
    pub fn declare_class(&mut self, name: &str) -> &mut Class {
        self.classes.entry(name.into()).or_insert_with(|| Class::new(name.into()))
    }

    /// Declares what is written `!type:name` in fields that hold [`Type::class`] of a family, such as `action`.
    pub fn declare_tagged(&mut self, family: &str, name: &str) -> &mut Class {
        self.declare_class(family).is_abstract = true;
        let key = Name::new(&format!("{family} {name}"));
        self.classes.entry(key).or_insert_with(|| {
            self.tags.entry(name.into()).or_default().push(key);
            Class { family: key, ancestors: vec![family.into()], ..Class::new(name.into()) }
        })
    }

    /// A kind of prototype.
    pub fn kind(&self, name: Name) -> Option<&Class> {
        self.kinds.get(&name)
    }

    /// A component.
    pub fn component(&self, name: Name) -> Option<&Class> {
        self.components.get(&name)
    }

    /// The class or enum that a [`Type`] names.
    pub fn class(&self, key: Name) -> Option<&Class> {
        self.classes.get(&key)
    }

    /// All kinds of prototype, by name.
    pub fn kinds(&self) -> Vec<&Class> {
        sorted(&self.kinds)
    }

    /// All components, by name.
    pub fn components(&self) -> Vec<&Class> {
        sorted(&self.components)
    }

    /// All classes and enums with a name, of any family.
    pub fn named(&self, name: Name) -> impl Iterator<Item = &Class> {
        let last = || Name::known(name.rsplit(['.', '+']).next()?);
        let keys = self.tags.get(&name).or_else(|| self.tags.get(&last()?));
        keys.into_iter().flatten().filter_map(|&key| self.class(key))
    }

    /// The names of all classes and enums, in no order.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.tags.keys().copied()
    }

    /// All that a `!type:` may name where a class is expected, by name.
    pub fn heirs(&self, expected: &Class) -> Vec<&Class> {
        let tagged = self.tags.values().flatten().filter_map(|&key| self.class(key));
        let mut heirs: Vec<_> = tagged.filter(|it| !it.is_abstract && it.is_a(expected)).collect();
        heirs.sort_by_key(|class| (class.name, class.family));
        heirs.dedup_by_key(|class| class.family);
        heirs
    }
}
