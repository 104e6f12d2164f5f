//! From what rules notice to one finding for each fault.

use std::collections::BTreeMap;

use hullwright_content::{Location, Problem, Prototype, Severity, Span};
use hullwright_core::Name;
use hullwright_map::Map;

use crate::{Checker, Kind};

/// The most names in a list. The others are counted.
const NAMED: usize = 8;
/// The most things that are said of one place.
const PARTS: usize = 3;

/// One fault, at the place where it is written.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What sort it is.
    pub kind: &'static Kind,
    /// What is wrong, where, and what to do.
    pub problem: Problem,
    /// Each prototype that it is wrong for. None of that changes when the fault moves to another line or file.
    pub charges: Vec<Charge>,
    /// A scenario that shows it, which has been played.
    pub witness: Option<String>,
}

/// What is wrong for one prototype.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Charge {
    /// The name of the kind of fault.
    pub kind: String,
    /// The prototype's kind and id, or else a file.
    pub owner: String,
    /// What is wrong.
    pub fault: String,
}

impl Finding {
    /// The path of its file, with `/`.
    pub fn file(&self) -> &str {
        self.problem.location.as_ref().map_or("", |at| at.file().path())
    }

    /// Its line, from 1.
    pub fn line(&self) -> usize {
        self.problem.location.as_ref().map_or(1, Location::line)
    }

    /// Whether its line, or a comment above that, says `hullwright: allow(kind)`.
    pub(crate) fn is_waived(&self) -> bool {
        let Some((text, bytes)) =
            self.problem.location.as_ref().and_then(|at| Some((at.file().text(), at.bytes()?)))
        else {
            return false;
        };
        let end = text[bytes.start..]
            .find(['\r', '\n'])
            .map_or(text.len(), |length| bytes.start + length);
        let mut lines = text[..end]
            .rsplit('\n')
            .flat_map(|line| line.strip_suffix('\r').unwrap_or(line).rsplit('\r'));
        let own = lines.next();
        let comments = lines
            .take_while(|line| ["#", "//"].iter().any(|mark| line.trim_start().starts_with(mark)));
        let mut lists = own
            .into_iter()
            .chain(comments)
            .filter_map(|line| Some(line.split_once("hullwright: allow(")?.1.split_once(')')?.0));
        lists.any(|list| list.split(',').any(|name| name.trim() == self.kind.name))
    }
}

/// What a rule has noticed.
#[derive(Clone, Debug)]
pub(crate) struct Fault<'c> {
    pub(crate) owner: Option<Prototype<'c>>,
    pub(crate) span: Option<Span>,
    problem: Problem,
    pub(crate) witness: Option<String>,
}

impl<'c> Fault<'c> {
    pub(crate) fn error(owner: Prototype<'c>, span: Span, text: impl Into<String>) -> Self {
        Self::of(owner, span, Problem::error(text))
    }

    pub(crate) fn of(owner: Prototype<'c>, span: Span, problem: Problem) -> Self {
        let problem = problem.at(owner.content().locate(span));
        Self { owner: Some(owner), span: Some(span), problem, witness: None }
    }

    pub(crate) fn warning(owner: Prototype<'c>, span: Span, text: impl Into<String>) -> Self {
        Self::error(owner, span, text).error_if(false)
    }

    pub(crate) fn error_if(mut self, is_error: bool) -> Self {
        self.problem.severity = if is_error { Severity::Error } else { Severity::Warning };
        self
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { problem: self.problem.with_help(help), ..self }
    }

    pub(crate) fn meaning(self, typed: &str, meant: &str) -> Self {
        Self { problem: self.problem.meaning(typed, meant), ..self }
    }

    pub(crate) fn suggesting(
        self,
        typed: &str,
        known: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        Self { problem: self.problem.suggesting(typed, known), ..self }
    }

    /// What it says, for a value that is written in a map.
    pub(crate) fn in_map(self, map: &Map) -> Option<Problem> {
        Some(self.problem.at(map.locate(self.span?)))
    }

    /// The text that it points at.
    pub(crate) fn marked(&self) -> Option<&str> {
        let at = self.problem.location.as_ref()?;
        Some(at.file().text()[at.bytes()?].trim_matches(['"', '\'']))
            .filter(|text| !text.is_empty())
    }

    pub(crate) fn place(&self) -> (&str, Option<usize>) {
        place(&self.problem)
    }
}

pub(crate) fn place(problem: &Problem) -> (&str, Option<usize>) {
    problem
        .location
        .as_ref()
        .map_or(("", None), |at| (at.file().path(), at.bytes().map(|bytes| bytes.start)))
}

/// One whose message names its owner already.
impl From<Problem> for Fault<'_> {
    fn from(problem: Problem) -> Self {
        Self { owner: None, span: None, problem, witness: None }
    }
}

fn noun(kind: Name, is_plural: bool) -> String {
    match (kind.as_str(), is_plural) {
        ("entity", true) => "entities".into(),
        (kind, _) => format!(
            "{}{}",
            [("constructionGraph", "graph"), ("construction", "recipe")]
                .iter()
                .find(|(long, _)| *long == kind)
                .map_or(kind, |(_, short)| short),
            if is_plural { "s" } else { "" }
        ),
    }
}

/// `a`, `b` and `c`, in backticks.
pub(crate) fn listed(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let mut names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    let last = match names.len() > NAMED {
        true => format!("{} more", names.drain(NAMED - 2..).count()),
        false => names.pop().unwrap_or_default(),
    };
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// Names the prototypes that have one fault, and the parent that they have it from.
fn owners(checker: &Checker<'_>, faults: &[&Fault<'_>]) -> Option<String> {
    let (first, span) = faults[0].owner.zip(faults[0].span)?;
    let mut ids: Vec<_> = faults.iter().filter_map(|fault| Some(fault.owner?.id())).collect();
    ids.sort_unstable();
    ids.dedup();
    let writer = first.writer_of(span);
    let all = format!("{} {}", noun(first.kind(), ids.len() > 1), listed(&ids));
    Some(match writer {
        Some(writer) if ids.len() > NAMED && checker.family(writer).len() == ids.len() => {
            format!("{} `{}` and all its heirs", noun(first.kind(), false), writer.id())
        }
        Some(writer) if !ids.contains(&writer.id()) => {
            format!("{all}, from the parent `{}`", writer.id())
        }
        _ => all,
    })
}

/// Whether the value of some faults is right for another prototype that has it, so that changing it would break that one.
fn serves_others(checker: &Checker<'_>, faults: &[&Fault<'_>]) -> bool {
    let Some((first, span)) = faults[0].owner.zip(faults[0].span) else { return false };
    let is_charged = |it: Prototype<'_>| {
        faults.iter().any(|fault| fault.owner.is_some_and(|owner| owner.id() == it.id()))
    };
    let parent = first.writer_of(span).filter(|&writer| !is_charged(writer));
    let parent = parent.and_then(|parent| checker.content.get(parent.kind(), parent.id()));
    parent.is_some_and(|parent| !checker.users(parent, span).into_iter().all(is_charged))
}

/// Makes one finding of all that one rule has to say of one place.
pub(crate) fn merge(
    checker: &Checker<'_>,
    kind: &'static Kind,
    faults: &[Fault<'_>],
) -> Vec<Finding> {
    let mut places = BTreeMap::<_, BTreeMap<&str, Vec<_>>>::new();
    for fault in faults {
        // Faults of a file as a whole are apart unless they read the same.
        let apart = fault.owner.is_none().then_some(&fault.problem.message);
        places
            .entry((fault.place(), apart))
            .or_default()
            .entry(&fault.problem.message)
            .or_default()
            .push(fault);
    }
    let findings = places.into_values().filter_map(|texts| {
        let parts = texts.iter().map(|(text, faults)| {
            owners(checker, faults).map_or(text.to_string(), |owners| format!("{owners}: {text}"))
        });
        let all = || texts.values().flatten();
        let worst = all()
            .rev()
            .max_by_key(|fault| (fault.problem.severity, fault.problem.help.is_some()))?;
        let charges = all().map(|fault| Charge {
            kind: kind.name.into(),
            owner: fault.owner.map_or(from_anywhere(fault.place().0).into(), |owner| {
                format!("{} {}", owner.kind(), owner.id())
            }),
            fault: fault.problem.message.clone(),
        });
        let mut charges: Vec<_> = charges.collect();
        charges.sort_unstable();
        charges.dedup();
        let slip = worst.problem.slip.filter(|_| {
            texts.len() == 1 && texts.values().all(|faults| !serves_others(checker, faults))
        });
        let more =
            (texts.len() > PARTS).then(|| format!("and {} more like that", texts.len() - PARTS));
        let message = parts.take(PARTS).chain(more).collect::<Vec<_>>().join("; ");
        let problem = Problem { message, slip, ..worst.problem.clone() };
        Some(Finding { kind, problem, charges, witness: worst.witness.clone() })
    });
    findings.collect()
}

/// A path that is the same whether a checkout or its `Resources` was opened.
fn from_anywhere(path: &str) -> &str {
    path.trim_start_matches("Resources/").trim_start_matches("../")
}
