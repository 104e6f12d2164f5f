//! One walk through all that is written, beside the schema. The rules about fields and values share it.
//!
//! Only what is written is looked at, so nothing is ever said of what the loader's rewriting makes.

use hullwright_content::schema::{Class, Site, Type, Visitor};
use hullwright_content::{Node, Prototype, Span};
use hullwright_core::name;
use rayon::prelude::*;

use crate::Checker;
use crate::finding::Fault;
use crate::kinds::{missing_field, wrong_type};

/// A value, and what it should be.
#[derive(Clone, Debug)]
pub(crate) struct Value<'c> {
    /// The prototype that it is written in.
    pub(crate) writer: Prototype<'c>,
    pub(crate) site: Site<'c, 'c>,
    pub(crate) node: Node,
    pub(crate) expected: &'c Type,
}

#[derive(Debug, Default)]
pub(crate) struct Survey<'c> {
    /// The fields that their classes lack.
    pub(crate) unknown: Vec<(Prototype<'c>, Site<'c, 'c>)>,
    /// The scalars that refer to something.
    pub(crate) references: Vec<Value<'c>>,
    /// Those that are not known to.
    pub(crate) words: Vec<Value<'c>>,
    /// The values with a `!type:`, the lists of components, and the names of components.
    pub(crate) typed: Vec<Value<'c>>,
    /// Those that a serializer reads in a way of its own.
    pub(crate) hidden: Vec<hullwright_core::Name>,
    pub(crate) wrong_types: Vec<Fault<'c>>,
    pub(crate) missing_fields: Vec<Fault<'c>>,
}

struct Surveyor<'s, 'c> {
    checker: &'s Checker<'c>,
    writer: Prototype<'c>,
    wants_values: bool,
    survey: &'s mut Survey<'c>,
}

impl<'c> Survey<'c> {
    /// It comes in parts, in the order of the prototypes.
    pub(crate) fn of(checker: &Checker<'c>, wants_values: bool) -> Vec<Self> {
        let part = |prototypes: &[Prototype<'c>]| {
            let mut survey = Self::default();
            for &writer in prototypes {
                let mut surveyor = Surveyor { checker, writer, wants_values, survey: &mut survey };
                checker.schema_of(writer).walk(writer.kind(), writer.written(), &mut surveyor);
            }
            survey
        };
        checker.scope[..checker.scope.len() - checker.heirs].par_chunks(256).map(part).collect()
    }

    pub(crate) fn of_overrides(
        checker: &Checker<'c>,
        writer: Prototype<'c>,
        components: &[&'c Node],
    ) -> Self {
        let mut survey = Self::default();
        let mut surveyor = Surveyor { checker, writer, wants_values: true, survey: &mut survey };
        components
            .iter()
            .for_each(|own| checker.schema_of(writer).walk_component(own, &mut surveyor));
        survey
    }
}

impl Surveyor<'_, '_> {
    /// What an alias repeats is reported at its anchor.
    fn is_written_here(&self, span: Span) -> bool {
        self.checker.is_of_map || self.writer.writes(span)
    }
}

/// What a string is by the look of it, where its field does not say.
fn guess(site: &Site<'_, '_>, node: &Node, text: &str) -> Option<&'static Type> {
    let is_value = node.span() == site.entry.value.span();
    let is_path = !text.contains([' ', '{', '*']);
    let has_rsi = || site.mapping.get("sprite").and_then(Node::text);
    Some(match () {
        () if is_path && text.ends_with(".rsi") && text.contains('/') => &Type::Rsi,
        () if is_path && text.starts_with("/Audio/") && text.ends_with(".ogg") => &Type::Path,
        () if is_path && text.starts_with("/Textures/") && text.ends_with(".png") => &Type::Texture,
        () if text.starts_with("enum.") => &Type::EnumReference,
        () if is_value && site.entry.key == name!("state") && has_rsi()?.ends_with(".rsi") => {
            &Type::State
        }
        () => return None,
    })
}

impl<'c> Visitor<'c, 'c> for Surveyor<'_, 'c> {
    fn mapping(&mut self, site: Option<&Site<'c, 'c>>, node: &'c Node, class: &'c Class) {
        if let Some(site) = site.filter(|_| self.wants_values && !self.checker.is_of_map) {
            let faults = missing_field::within(self.checker, self.writer, site, node, class);
            self.survey.missing_fields.extend(faults);
        }
    }

    fn field(&mut self, site: &Site<'c, 'c>) {
        if site.is_unknown() && self.is_written_here(site.entry.key_span) {
            self.survey.unknown.push((self.writer, *site));
        }
    }

    fn value(&mut self, site: &Site<'c, 'c>, node: &Node, expected: &'c Type) {
        let is_name = [name!("type"), name!("id")].contains(&site.entry.key)
            && site.within.is_none()
            || site.entry.key == name!("type")
                && site.component.is_some()
                && site.component == node.text();
        if !self.wants_values || is_name || site.is_unknown() || !self.is_written_here(node.span())
        {
            return;
        }
        let text = node.text().filter(|text| !text.is_empty() && node.tag().is_none());
        let expected = match (expected, text) {
            (Type::Any | Type::Text | Type::Hidden(_), Some(text)) => {
                self.survey.hidden.extend(if let Type::Hidden(by) = expected {
                    Some(*by)
                } else {
                    None
                });
                guess(site, node, &text).unwrap_or(expected)
            }
            (Type::Hidden(by), None) => {
                self.survey.hidden.push(*by);
                expected
            }
            _ => expected,
        };
        let value = Value { writer: self.writer, site: *site, node: node.clone(), expected };
        self.survey.wrong_types.extend(wrong_type::of(self.checker, &value));
        use Type::*;
        match (expected, text) {
            _ if node.tag().is_some() => self.survey.typed.push(value),
            (Components, _) | (ComponentName, Some(_)) => self.survey.typed.push(value),
            (Any | Text | Hidden(_), Some(text)) if text.starts_with(char::is_alphabetic) => {
                self.survey.words.push(value);
            }
            (
                Id(_) | EntityWith(_) | Parent(_) | Message | Wording | Path | Image | Rsi | State
                | Texture,
                Some(_),
            ) => self.survey.references.push(value),
            _ => {}
        }
    }
}
