use std::sync::Arc;

use hullwright_content::{
    Content, Location, Node, Problem, SourceFile, Span, ValueError, parse_documents,
};
use hullwright_core::Name;
use hullwright_world::Settings;

use crate::verbs::{self, Verb};

const KEYS: [&str; 5] = ["name", "seed", "map", "prototypes", "steps"];

/// A script that sets up a world, acts in it, waits, and says what it expects.
///
/// ```yaml
/// name: A girder takes two sheets
/// steps:
/// - ghost: Girder
/// - use: SteelSheet
///   count: 5
/// - expect: it
///   is: Girder
/// - expect: builder
///   holds: {Steel: 3}
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    file: Arc<SourceFile>,
    name: String,
    pub(crate) settings: Settings,
    /// The map that it starts on, and where that is written.
    pub(crate) map: Option<(Name, Span)>,
    prototypes: Option<Node>,
    pub(crate) steps: Vec<(&'static Verb, Node)>,
}

impl Scenario {
    /// Reads the scenarios of a file, which may hold several with `---` between them.
    ///
    /// # Errors
    /// Everything that is wrong with their form.
    pub fn parse(path: &str, bytes: impl Into<Vec<u8>>) -> Result<Vec<Self>, Vec<Problem>> {
        let file = SourceFile::decode(path, bytes.into()).map_err(|problem| vec![problem])?;
        let mut problems = Vec::new();
        let mut documents = parse_documents(&file, &mut problems);
        documents.retain(|document| !document.is_null());
        if documents.is_empty() && problems.is_empty() {
            problems
                .push(Problem::error("the file holds no scenario").at(Location::whole_file(path)));
        }
        let mut scenarios = Vec::new();
        for (number, document) in (1..).zip(&documents) {
            let unnamed =
                if documents.len() > 1 { format!("{path} #{number}") } else { path.to_owned() };
            match Self::read(&file, document, unnamed, &mut problems) {
                Ok(scenario) => scenarios.push(scenario),
                Err(error) => problems
                    .push(Problem::error(error.to_string()).at(Location::new(&file, error.span))),
            }
        }
        if problems.is_empty() { Ok(scenarios) } else { Err(problems) }
    }

    fn read(
        file: &Arc<SourceFile>,
        document: &Node,
        unnamed: String,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, ValueError> {
        if document.entries().is_empty() {
            return Err(document.expected("a scenario, with its list of steps under `steps:`"));
        }
        let mut report =
            |problem: Problem, span| problems.push(problem.at(Location::new(file, span)));
        check_keys(document, "a scenario", &KEYS, &mut report);
        let mut steps = Vec::new();
        for step in document.required::<Vec<Node>>("steps")? {
            let Some(first) = step.entries().first() else {
                report(
                    Problem::error("a step must be `verb: value`, such as `use: Wrench`"),
                    step.span(),
                );
                continue;
            };
            match verbs::all().find(|verb| first.key == verb.name) {
                Some(verb) => {
                    let keys: Vec<_> = verb.keys().collect();
                    check_keys(&step, &format!("`{}`", verb.name), &keys, &mut report);
                    steps.push((verb, step));
                }
                None => {
                    let problem = Problem::error(format!(
                        "a step starts with its verb, and `{}` is none",
                        first.key
                    ));
                    report(
                        problem.suggesting(&first.key, verbs::all().map(|verb| verb.name)),
                        first.key_span,
                    );
                }
            }
        }
        Ok(Self {
            file: Arc::clone(file),
            name: document.optional::<Name>("name")?.map_or(unnamed, |name| name.to_string()),
            settings: Settings {
                seed: document.field::<hullwright_core::Count>("seed")?.0,
                ..Settings::default()
            },
            map: document.optional("map")?.zip(document.get("map").map(Node::span)),
            prototypes: document.optional("prototypes")?,
            steps,
        })
    }

    /// Its name, or else the path of its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path of its file.
    pub fn path(&self) -> &str {
        self.file.path()
    }

    /// `base` with the scenario's own prototypes added, if it has any.
    pub(crate) fn content(&self, base: &Content) -> Option<Content> {
        Some(base.with_prototypes(&self.file, self.prototypes.as_ref()?))
    }

    pub(crate) fn locate(&self, span: Span) -> Location {
        Location::new(&self.file, span)
    }
}

fn check_keys(node: &Node, owner: &str, known: &[&str], report: &mut impl FnMut(Problem, Span)) {
    for entry in node.entries().iter().filter(|entry| !known.contains(&entry.key.as_str())) {
        let problem = Problem::error(format!("{owner} has no field `{}`", entry.key));
        let problem = problem.with_help(format!("its fields are {}", known.join(", ")));
        report(problem.suggesting(&entry.key, known), entry.key_span);
    }
}
