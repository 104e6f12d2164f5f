//! The messages of a culture as they are written, for tools.

use std::sync::Arc;

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};

use super::Locale;
use crate::{Location, SourceFile};

/// A message or a term, where it is written.
#[derive(Clone, Debug)]
pub struct Definition<'l> {
    /// Its id. That of a term has no `-`.
    pub id: &'l str,
    /// Whether it is a term.
    pub is_term: bool,
    /// What its value and then its attributes are made of, with every branch of a choice. There are none
    /// if it is not standard Fluent.
    pub pieces: Vec<Piece<'l>>,
    file: &'l Arc<SourceFile>,
    /// The copy of the file's text that its words are in.
    text: &'l str,
}

/// A part of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'l> {
    /// Plain text, which may have markup.
    Text(&'l str),
    /// `{"text"}`
    Quoted(&'l str),
    /// `{$name}`
    Variable(&'l str),
    /// `{id}`
    Message(&'l str),
    /// `{-id}`
    Term(&'l str),
    /// `{NAME(...)}`, before its arguments.
    Function(&'l str),
    /// The key that starts a branch of a choice.
    Branch(&'l str),
    /// The name that starts an attribute.
    Attribute(&'l str),
}

impl Definition<'_> {
    /// The place of its id, or of the text of one of its pieces.
    pub fn locate(&self, word: &str) -> Location {
        let start = word.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        Location::of_bytes(self.file, start..start.saturating_add(word.len()))
    }

    /// Its file.
    pub fn file(&self) -> &SourceFile {
        self.file
    }
}

impl Locale {
    /// All that the files of the chosen culture define, in the order in which they were read.
    pub fn definitions(&self) -> Vec<Definition<'_>> {
        let mut all = Vec::new();
        for own in &*self.files {
            let (file, text) = (&own.source, own.resource.source());
            let bare = |id, is_term| Definition { id, is_term, pieces: Vec::new(), file, text };
            for entry in own.resource.entries() {
                let (mut definition, value, attributes) = match entry {
                    Entry::Message(it) => {
                        (bare(it.id.name, false), it.value.as_ref(), &it.attributes)
                    }
                    Entry::Term(it) => (bare(it.id.name, true), Some(&it.value), &it.attributes),
                    _ => continue,
                };
                value.into_iter().for_each(|value| pattern(value, &mut definition.pieces));
                for attribute in attributes {
                    definition.pieces.push(Piece::Attribute(attribute.id.name));
                    pattern(&attribute.value, &mut definition.pieces);
                }
                all.push(definition);
            }
            let lines = own.junk.iter().filter_map(|&start| text.get(start..)?.lines().next());
            let ids = lines.filter_map(|line| Some(line.split_once('=')?.0.trim_end()));
            all.extend(ids.map(|id| bare(id.trim_start_matches('-'), id.starts_with('-'))));
        }
        all
    }
}

fn pattern<'l>(written: &Pattern<&'l str>, pieces: &mut Vec<Piece<'l>>) {
    for element in &written.elements {
        match element {
            PatternElement::TextElement { value } => pieces.push(Piece::Text(value)),
            PatternElement::Placeable { expression: inner } => expression(inner, pieces),
        }
    }
}

fn expression<'l>(written: &Expression<&'l str>, pieces: &mut Vec<Piece<'l>>) {
    match written {
        Expression::Inline(inner) => inline(inner, pieces),
        Expression::Select { selector, variants } => {
            inline(selector, pieces);
            for variant in variants {
                let (VariantKey::Identifier { name: key }
                | VariantKey::NumberLiteral { value: key }) = variant.key;
                pieces.push(Piece::Branch(key));
                pattern(&variant.value, pieces);
            }
        }
    }
}

fn inline<'l>(written: &InlineExpression<&'l str>, pieces: &mut Vec<Piece<'l>>) {
    match written {
        InlineExpression::StringLiteral { value } | InlineExpression::NumberLiteral { value } => {
            pieces.push(Piece::Quoted(value));
        }
        InlineExpression::VariableReference { id } => pieces.push(Piece::Variable(id.name)),
        InlineExpression::MessageReference { id, .. } => pieces.push(Piece::Message(id.name)),
        InlineExpression::TermReference { id, .. } => pieces.push(Piece::Term(id.name)),
        InlineExpression::FunctionReference { id, arguments } => {
            pieces.push(Piece::Function(id.name));
            arguments.positional.iter().for_each(|argument| inline(argument, pieces));
        }
        InlineExpression::Placeable { expression: inner } => expression(inner, pieces),
    }
}
