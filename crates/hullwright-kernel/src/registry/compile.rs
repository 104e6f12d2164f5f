//! From content and a registry to rules.

use std::any::{Any, TypeId};
use std::sync::Arc;

use foldhash::HashSet;
use hullwright_content::{Content, Problem, Prototype};
use hullwright_core::{Footprint, Name};
use rayon::prelude::*;

use super::Registry;
use super::reader::Reader;
use crate::rules::{EntityDef, GhostDef, Rules};

/// Rules while they are being compiled, for a system that has kinds of prototype of its own.
#[derive(Debug)]
pub struct Compiler<'r> {
    registry: &'r Registry,
    rules: Rules,
    problems: Vec<Problem>,
}

impl Compiler<'_> {
    /// All the content.
    pub fn content(&self) -> Arc<Content> {
        Arc::clone(self.rules.content())
    }

    /// The rules so far.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Reads a prototype, and keeps the problems that the reader is told of.
    pub fn read<T>(
        &mut self,
        prototype: Prototype<'_>,
        read: impl FnOnce(&mut Reader<'_>) -> T,
    ) -> T {
        let mut reader = Reader::new(self.registry, &self.rules, prototype);
        let result = read(&mut reader);
        self.problems.append(&mut reader.problems);
        result
    }

    /// Reports a problem.
    pub fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    /// Keeps what has been compiled, for [`Rules::part`]. It replaces any value of the same type.
    pub fn insert_part<T: Any + Send + Sync>(&mut self, part: T) {
        self.rules.parts.insert(TypeId::of::<T>(), Box::new(part));
    }

    /// Says what the ghosts of a recipe are like.
    pub fn add_ghost(&mut self, recipe: Name, ghost: GhostDef) {
        self.rules.ghosts.insert(recipe, ghost);
    }

    fn read_entities(&mut self) {
        let (content, registry, rules) = (self.content(), self.registry, &self.rules);
        let prototypes: Vec<_> = content.of_kind("entity").filter(|p| p.is_usable()).collect();
        let compiled = prototypes.par_iter().enumerate().map(|(number, &prototype)| {
            let mut reader = Reader::new(registry, rules, prototype);
            let mut def = EntityDef::blank(prototype.id(), rules.next_kind(number));
            def.is_abstract = prototype.is_abstract();
            def.components = prototype.components().map(|(name, _)| name).collect();
            reader.components(&mut def);
            def.unknown = reader.unknown;
            (def, reader.problems)
        });
        for (def, problems) in compiled.collect::<Vec<_>>() {
            self.rules.entities.push(def);
            self.problems.extend(problems);
        }

        let rules = &mut self.rules;
        let footprints = rules.entities.iter().map(EntityDef::footprint);
        rules.largest_footprint = footprints.fold(Footprint::ONE, Footprint::around);
        for index in 0..rules.entities.len() {
            let def = &rules.entities[index];
            let spawn = def.stack.and_then(|s| rules.entity(rules.catalog().stack(s.id)?.spawn?));
            rules.entities[index].usual =
                spawn.filter(|u| u.good() == def.good()).unwrap_or(def).id;
        }
    }
}

impl Rules {
    /// Compiles content. This never fails: what is wrong is listed in [`Rules::problems`].
    pub fn compile(content: impl Into<Arc<Content>>, registry: &Registry) -> Self {
        let mut problems = Vec::new();
        let mut rules = Self::outline(content.into(), &mut problems);
        rules.parts = registry.tables.map(|table| (**table).copy());
        rules.capacity = registry.capacity;
        rules.locales = vec![include_str!("../defaults.ftl"), hullwright_protocol::LOCALE];
        rules.locales.extend(&registry.locales);

        let mut compiler = Compiler { registry, rules, problems };
        registry.before_entities.iter().for_each(|pass| pass(&mut compiler));
        compiler.read_entities();
        registry.after_entities.iter().for_each(|pass| pass(&mut compiler));

        // A parent's faulty value is met once for each heir.
        let Compiler { mut rules, mut problems, .. } = compiler;
        let mut seen = HashSet::default();
        problems.retain(|problem| {
            let place =
                problem.location.as_ref().map(|at| (at.file().path().to_owned(), at.bytes()));
            seen.insert((problem.message.clone(), place))
        });
        rules.problems.append(&mut problems);
        rules
    }
}
