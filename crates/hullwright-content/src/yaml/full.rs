//! Reads any YAML, through the parser that no other module knows.

use std::ops::Range;

use foldhash::HashMap;
use granit_parser::{ErrorKind, Event, Marker, Parser, ScalarStyle, ScanError, Tag};
use hullwright_core::Name;

use super::tree::{Style, Tree};
use crate::patch::PatchTag;
use crate::{Problem, Span};

pub(super) fn read(text: &str, tree: &mut Tree<'_>) -> Result<(), Problem> {
    let options =
        granit_parser::options! { emit_unresolved_aliases: true, emit_anchor_events: true };
    let mut anchor_names = HashMap::default();
    let mut after_scalar = false;
    for event in Parser::new_from_str_with_options(text, options) {
        let (event, place) = event.map_err(|error| syntax_error(tree, &error))?;
        let offset = |marker: Marker| marker.byte_offset().unwrap_or(0);
        let patch_tag = match &event {
            Event::Scalar { tag, .. }
            | Event::SequenceStart { tag, .. }
            | Event::MappingStart { tag, .. } => tag.as_ref().and_then(|tag| patch_tag(tag)),
            _ => None,
        };
        // A `!type:` is part of its value, and a patch tag is not.
        let start = place.tag_start.filter(|_| patch_tag.is_none()).unwrap_or(place.start);
        let span = tree.span(offset(start), offset(place.end));
        let is_scalar = matches!(event, Event::Scalar { .. });
        let bracket = || {
            text.as_bytes()
                .get(span.start as usize)
                .filter(|byte| b"]}".contains(byte))
                .map(|_| span.start + 1)
        };
        match event {
            Event::Scalar { value, style, tag, .. } => {
                let tag = tag.and_then(|tag| type_tag(tree, &tag, span));
                let style = match style {
                    _ if style.is_omitted() => Style::Omitted,
                    ScalarStyle::Plain { .. } => Style::Plain,
                    _ => Style::Quoted,
                };
                tree.scalar(&value, style, tag, span);
            }
            Event::SequenceStart { tag, .. } | Event::MappingStart { tag, .. } => {
                let tag = tag.and_then(|tag| type_tag(tree, &tag, span));
                tree.begin(tag, span)?;
            }
            Event::SequenceEnd { .. } => tree.end(false, bracket()),
            Event::MappingEnd { .. } => tree.end(true, bracket()),
            Event::Anchor { anchor_id, name, .. } => {
                anchor_names.insert(anchor_id, Name::new(&name));
                tree.anchor(Name::new(&name), after_scalar, span);
            }
            Event::Alias { anchor_id, .. } => {
                tree.alias(anchor_names.get(&anchor_id).copied().unwrap_or_default(), span)?
            }
            Event::UnresolvedAlias { name, .. } => tree.alias(Name::new(&name), span)?,
            Event::DocumentEnd { .. } => tree.end_document(),
            _ => {}
        }
        if let Some(tag) = patch_tag {
            tree.tag_for_patching(tag, is_scalar);
        }
        after_scalar = is_scalar;
    }
    Ok(())
}

/// The value and the place of the last scalar of some YAML, if it is valid.
pub(super) fn last_scalar(text: &str) -> Option<(String, Range<usize>)> {
    let mut last = None;
    for event in Parser::new_from_str(text) {
        if let (Event::Scalar { value, .. }, place) = event.ok()? {
            last = Some((value.to_string(), place.start.byte_offset()?..place.end.byte_offset()?));
        }
    }
    last
}

fn patch_tag(tag: &Tag) -> Option<PatchTag> {
    PatchTag::parse(tag.suffix())
}

fn type_tag(tree: &mut Tree<'_>, tag: &Tag, span: Span) -> Option<Name> {
    let name = tag.suffix().strip_prefix("type:");
    if name.is_none() && !tag.is_yaml_core_schema() && patch_tag(tag).is_none() {
        let problem = tree.error(format!("the tag `{}` is not supported", tag.original()), span);
        let help = "the tags are `!type:Name`, `!Remove`, `!Clear`, `!Index:n`, `!CombineIndex:n`, \
            `!PartialOnly` and `!Partial:n`";
        tree.problems.push(problem.with_help(help));
    }
    name.map(Name::new)
}

fn syntax_error(tree: &Tree<'_>, error: &ScanError) -> Problem {
    let at = tree.file.text().floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
    let problem = |at: usize| {
        let span = tree.span(at, at);
        tree.error(format!("invalid YAML: {}", error.info()), span)
    };
    let help = "indent with spaces, not tabs";
    match error.kind() {
        ErrorKind::TabNotAllowed | ErrorKind::TabInBlockIndentation => problem(at).with_help(help),
        // The parser points at the scalar before the tab.
        ErrorKind::TabInPlainScalar => {
            problem(at + tree.file.text()[at..].find('\t').unwrap_or(0)).with_help(help)
        }
        _ if error.info().starts_with("mapping values") => problem(at).with_help(
            "this line may be indented too far, or have `: ` in text that needs quotes, or the one above may have a space after `!type:`",
        ),
        _ => problem(at),
    }
}
