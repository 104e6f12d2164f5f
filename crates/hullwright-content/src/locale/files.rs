//! Reads the Fluent files of a culture.

use std::sync::Arc;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::Entry;
use fluent_syntax::parser::{ErrorKind, ParserError};
use rayon::prelude::*;

use crate::{Content, Location, Problem, SourceFile, limits};

pub(super) struct File {
    pub(super) source: Arc<SourceFile>,
    pub(super) resource: Arc<FluentResource>,
    /// Where each entry starts that was passed over.
    pub(super) junk: Vec<usize>,
}

/// The game accepts more than standard Fluent, so an entry that does not parse is passed over.
pub(super) fn parse(text: &str) -> (Arc<FluentResource>, Vec<ParserError>) {
    let (resource, errors) = FluentResource::try_new(text.to_owned())
        .map_or_else(|partial| partial, |whole| (whole, Vec::new()));
    (Arc::new(resource), errors)
}

/// The parser and the formatter have no bounds of their own.
fn check_limits(file: &Arc<SourceFile>) -> Result<(), Problem> {
    let (mut start, mut end, mut opened) = (0, 0, 0);
    for line in file.text().split_inclusive('\n') {
        // No expression goes on past the start of another entry.
        if line.split_once('=').is_some_and(|(id, _)| is_id(id)) {
            (start, opened) = (end, 0);
        }
        if !line.starts_with('#') {
            opened += line.bytes().filter(|byte| b"{(".contains(byte)).count();
        }
        end += line.len();
        if opened > limits::MESSAGE_BRACKETS || end - start > limits::MESSAGE_BYTES {
            let text = format!(
                "a message is over the limit of {} KiB, or of {} brackets",
                limits::MESSAGE_BYTES >> 10,
                limits::MESSAGE_BRACKETS
            );
            return Err(Problem::error(text).at(Location::of_bytes(file, start..start)));
        }
    }
    Ok(())
}

fn is_id(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '-')
        && text.trim_end().bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

fn doubt(file: &Arc<SourceFile>, error: &ParserError) -> Option<Problem> {
    let start = error.slice.as_ref()?.start;
    let is_plain = matches!(
        error.kind,
        ErrorKind::ExpectedToken('=' | '}') | ErrorKind::UnbalancedClosingBrace
    );
    is_plain.then(|| {
        Problem::warning(format!("this message is passed over: {}", error.kind))
            .at(Location::of_bytes(file, start..start))
    })
}

pub(super) fn read(
    content: &Content,
    culture: &str,
    problems: &mut Vec<Problem>,
    doubts: &mut Vec<Problem>,
) -> Vec<File> {
    let mut resources = Vec::new();
    let folder = format!("Locale/{culture}");
    let engines = content.packs.iter().map(|pack| (pack, pack.engine_path(&folder)));
    for (pack, folder) in engines.chain(content.packs.iter().map(|it| (it, it.path(&folder)))) {
        let paths = pack.list(&folder, problems);
        let files = paths.par_iter().filter(|path| path.ends_with(".ftl")).map(|path| {
            let file = pack.read_text(path)?;
            check_limits(&file).map(|()| (parse(file.text()), file))
        });
        let (parsed, mut seen) = (Vec::from_par_iter(files), foldhash::HashSet::default());
        for ((resource, errors), file) in parsed.iter().flatten() {
            doubts.extend(errors.iter().filter_map(|error| doubt(file, error)));
            let ids = resource.entries().filter_map(|entry| {
                if let Entry::Message(message) = entry { Some(message.id.name) } else { None }
            });
            doubts.extend(ids.filter(|id| !seen.insert(*id)).map(|id| {
                let at = id.as_ptr().addr() - resource.source().as_ptr().addr();
                Problem::warning(format!("the message `{id}` is defined twice"))
                    .at(Location::of_bytes(file, at..at + id.len()))
            }));
        }
        parsed.into_iter().for_each(|outcome| {
            outcome.map_or_else(
                |problem| problems.push(problem),
                |((resource, errors), source)| {
                    let junk = errors.iter().filter_map(|it| Some(it.slice.as_ref()?.start));
                    resources.push(File { source, resource, junk: junk.collect() });
                },
            )
        });
    }
    resources
}
