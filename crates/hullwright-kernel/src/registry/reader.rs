use std::sync::Arc;

use hullwright_content::{Content, Node, Problem, Prototype, Span, ValueError, ValueFault};
use hullwright_core::{Name, NameMap};

use super::{Factory, Registry};
use crate::behaviour::{Action, Condition, Named, Opaque};
use crate::rules::unknown::{Family, Unknown};
use crate::rules::{Catalog, EntityDef, Rules};

/// What a behaviour has at hand while it is read from content.
#[derive(Debug)]
pub struct Reader<'a> {
    registry: &'a Registry,
    rules: &'a Rules,
    prototype: Prototype<'a>,
    pub(crate) problems: Vec<Problem>,
    /// The behaviours met so far that cannot be run.
    pub(crate) unknown: Vec<Unknown>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(registry: &'a Registry, rules: &'a Rules, prototype: Prototype<'a>) -> Self {
        Self { registry, rules, prototype, problems: Vec::new(), unknown: Vec::new() }
    }

    /// The rules so far. They have no entities until all of those are read.
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// How many problems it has reported.
    pub fn problem_count(&self) -> usize {
        self.problems.len()
    }

    /// Notes a behaviour that cannot be run.
    pub fn note_unknown(&mut self, unknown: Unknown) {
        self.unknown.push(unknown);
    }

    /// The behaviours that cannot be run, of those met since the last call.
    pub fn take_unknown(&mut self) -> Vec<Unknown> {
        std::mem::take(&mut self.unknown)
    }

    /// All the content.
    pub fn content(&self) -> &'a Content {
        self.rules.content()
    }

    /// The stacks, tool qualities and floors.
    pub fn catalog(&self) -> &'a Catalog {
        self.rules.catalog()
    }

    /// The prototype that is being read.
    pub fn prototype(&self) -> Prototype<'a> {
        self.prototype
    }

    /// Reports a problem at a value.
    pub fn report(&mut self, problem: Problem, span: Span) {
        self.problems.push(problem.at(self.rules.content().locate(span)));
    }

    /// Reads the id of a prototype of `kind`, and warns if there is none that can be used.
    ///
    /// # Errors
    /// If the node holds no name.
    pub fn reference(&mut self, kind: &str, node: &Node) -> Result<Name, ValueError> {
        let id: Name = node.read()?;
        let problem = match self.rules.content().get(kind, id) {
            Some(found) if found.is_usable() => return Ok(id),
            Some(_) => {
                Problem::warning(format!("{kind} `{id}` is abstract, so it can only be a parent"))
            }
            None => {
                let known = self.rules.content().of_kind(kind).map(Prototype::id);
                Problem::warning(format!("there is no {kind} `{id}`")).suggesting(&id, known)
            }
        };
        self.report(problem, node.span());
        Ok(id)
    }

    /// Reads a tagged action. One that is unknown or misspelt is reported, and kept as opaque.
    pub fn action(&mut self, node: &Node) -> Named<dyn Action> {
        self.tagged(Family::Action, &self.registry.actions, node, |name| Arc::new(Opaque(name)))
    }

    /// Reads a tagged condition for an edge, as [`Reader::action`] does an action.
    pub fn condition(&mut self, node: &Node) -> Named<dyn Condition> {
        let conditions = &self.registry.conditions;
        self.tagged(Family::Condition, conditions, node, |name| Arc::new(Opaque(name)))
    }

    /// Reads each item of the list under `key` with `read`.
    pub fn list<T>(
        &mut self,
        node: &Node,
        key: &str,
        mut read: impl FnMut(&mut Self, &Node) -> T,
    ) -> Vec<T> {
        let items: Vec<Node> = self.or_default(node.field(key));
        items.iter().map(|item| read(self, item)).collect()
    }

    /// The value, or the default after reporting the error.
    pub fn or_default<T: Default>(&mut self, value: Result<T, ValueError>) -> T {
        value.unwrap_or_else(|error| {
            self.report_value(&error);
            T::default()
        })
    }

    /// Reports a value that could not be read, as an error.
    pub fn report_value(&mut self, error: &ValueError) {
        let (kind, id) = (self.prototype.kind(), self.prototype.id());
        self.report(Problem::error(format!("{kind} `{id}`: {error}")), error.span);
    }

    /// Reads every component of the current entity that is registered.
    pub(crate) fn components(&mut self, def: &mut EntityDef) {
        let (registry, components) = (self.registry, self.prototype.components());
        let mut known: Vec<_> = components
            .filter_map(|(name, fields)| {
                Some((*registry.component_order.get(&name)?, name, fields))
            })
            .collect();
        known.sort_by_key(|&(order, ..)| order);
        for (order, name, fields) in known {
            let Err(error) = registry.components[order](fields, def, self) else { continue };
            // Forks reshape components freely, but no fork reads `ten` as a number.
            let message = format!("component `{name}`: {error}");
            let problem = match error.fault {
                ValueFault::Spelling { .. } => Problem::error(message),
                _ => Problem::warning(message).with_help("the rest of the component is not read"),
            };
            self.report(problem, error.span);
        }
    }

    /// Reads a behaviour by its `!type:` tag. One that `table` lacks is reported, and `opaque` stands in.
    pub fn tagged<T: ?Sized>(
        &mut self,
        family: Family,
        table: &NameMap<Factory<T>>,
        node: &Node,
        opaque: impl FnOnce(Name) -> Arc<T>,
    ) -> Named<T> {
        let name = node.tag().unwrap_or_default();
        let made = match table.get(&name) {
            Some(factory) => self.make(factory, node),
            None if family == Family::Action && self.registry.host_actions.contains(&name) => None,
            None => {
                self.report_unknown(family, node.tag(), table.keys().copied(), node);
                None
            }
        };
        let made = made.unwrap_or_else(|| {
            self.unknown.push(Unknown { family, name, span: node.span() });
            opaque(name)
        });
        Named::new(name, node, made)
    }

    /// Reports a tagged behaviour that is none of those that are `known`, and notes that it cannot be run.
    pub fn pass_over(&mut self, family: Family, known: impl Iterator<Item = Name>, node: &Node) {
        self.report_unknown(family, node.tag(), known, node);
        self.unknown.push(Unknown {
            family,
            name: node.tag().unwrap_or_default(),
            span: node.span(),
        });
    }

    /// Reads a behaviour, or reports why it cannot be read.
    pub fn make<T: ?Sized>(&mut self, factory: &Factory<T>, node: &Node) -> Option<Arc<T>> {
        factory(node, self).inspect_err(|error| self.report_value(error)).ok()
    }

    /// Reports a behaviour that is none of those that are `known`.
    pub fn report_unknown(
        &mut self,
        family: Family,
        name: Option<Name>,
        known: impl Iterator<Item = Name>,
        node: &Node,
    ) {
        // Every heir then has the same words for it, and it is listed once.
        let writer = self.prototype.writer_of(node.span()).unwrap_or(self.prototype);
        let owner = format!("{} `{}`", writer.kind(), writer.id());
        let problem = match (name, family) {
            (Some(name), _) => Problem::warning(format!("{owner}: unknown {family} `{name}`"))
                .with_help("it is kept as data, and cannot be played")
                .suggesting(&name, known),
            (None, Family::Step) => Problem::error(format!("{owner}: this step asks for nothing"))
                .with_help("give it a `material`, `tool`, `tag` or `component`"),
            (None, _) => Problem::error(format!("{owner}: this {family} has no `!type:` tag")),
        };
        self.report(problem, node.span());
    }
}
