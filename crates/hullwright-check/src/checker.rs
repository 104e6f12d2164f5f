use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};
use hullwright_content::{Content, Dialect, Node, Prototype, Span};
use hullwright_core::Name;
use hullwright_world::Rules;
use hullwright_world::rules::Graph;
use rayon::prelude::*;

use crate::economy::Economy;
use crate::finding::{self, Fault};
use crate::kinds::{self, Reach};
use crate::schema::{self, Field, Role};
use crate::{Assets, Finding, KINDS, Kind};

/// Checks some rules, on all cores.
#[derive(Debug)]
pub struct Checker<'c> {
    pub(crate) rules: &'c Arc<Rules>,
    pub(crate) content: &'c Content,
    pub(crate) assets: Arc<Assets>,
    /// The prototypes to look at.
    pub(crate) scope: Vec<Prototype<'c>>,
    is_whole: bool,
    children: OnceLock<HashMap<(Name, Name), Vec<Prototype<'c>>>>,
    fields: Vec<(Prototype<'c>, Field<'c>)>,
    economy: Option<Economy>,
}

impl<'c> Checker<'c> {
    /// For all of some rules.
    pub fn new(rules: &'c Arc<Rules>) -> Self {
        Self::with_assets(rules, Arc::new(Assets::new(rules)))
    }

    /// The same, with pictures and text that have been read before.
    pub fn with_assets(rules: &'c Arc<Rules>, assets: Arc<Assets>) -> Self {
        let (content, children) = (&**rules.content(), OnceLock::new());
        Self {
            rules,
            content,
            assets,
            scope: content.prototypes().collect(),
            is_whole: true,
            children,
            fields: Vec::new(),
            economy: None,
        }
    }

    /// Finds every fault that is not waived, in the order of files and lines.
    pub fn check(self) -> Vec<Finding> {
        self.run(|_| true)
    }

    /// Finds the faults of the prototypes in one file, short of those that only playing shows. This is quick enough for each keystroke.
    pub fn check_file(mut self, path: &str) -> Vec<Finding> {
        self.scope.retain(|prototype| prototype.location().file().path() == path);
        let heirs: Vec<_> =
            self.scope.iter().flat_map(|&prototype| self.family(prototype)).collect();
        let mut seen: HashSet<_> =
            self.scope.iter().map(|prototype| (prototype.kind(), prototype.id())).collect();
        self.scope.extend(heirs.into_iter().filter(|heir| seen.insert((heir.kind(), heir.id()))));
        self.is_whole = false;
        let mut findings = self.run(Kind::is_quick);
        findings.retain(|finding| finding.file() == path);
        findings
    }

    fn run(mut self, is_wanted: fn(&Kind) -> bool) -> Vec<Finding> {
        // What several rules share is made first, as a rule that waited for it would hold up a core.
        let read_assets = || _ = (self.assets.files(), self.assets.locale());
        let read_fields = || {
            self.scope.par_iter().flat_map_iter(|&prototype| notable_fields(prototype)).collect()
        };
        let explore = || self.is_whole.then(|| Economy::explore(&self));
        let (((), fields), economy) = rayon::join(|| (read_assets(), read_fields()), explore);
        (self.fields, self.economy) = (fields, economy);

        let kinds = KINDS.par_iter().with_max_len(1).filter(|kind| is_wanted(kind));
        let mut faults: Vec<(&'static Kind, Vec<Fault<'c>>)> =
            kinds.map(|&kind| (kind, (kind.find)(&self))).collect();
        kinds::drop_echoes(&self, &mut faults);
        let mut findings: Vec<_> =
            faults.iter().flat_map(|(kind, faults)| finding::merge(&self, kind, faults)).collect();
        findings.retain(|finding| !finding.is_waived());
        findings.sort_by(|a, b| finding::place(&a.problem).cmp(&finding::place(&b.problem)));
        findings
    }

    /// The fields of all in scope that are unknown or name something, each with the prototype that it is written in.
    pub(crate) fn fields(&self) -> impl ParallelIterator<Item = (Prototype<'c>, Field<'c>)> {
        self.fields.par_iter().copied()
    }

    pub(crate) fn economy(&self) -> Option<&Economy> {
        self.economy.as_ref()
    }

    /// Those of a kind that a game would use.
    pub(crate) fn concrete(&self, kind: &str) -> impl ParallelIterator<Item = Prototype<'c>> {
        let kind = Name::new(kind);
        self.scope
            .par_iter()
            .copied()
            .filter(move |prototype| prototype.kind() == kind && !prototype.is_abstract())
    }

    pub(crate) fn graphs(&self) -> impl ParallelIterator<Item = (Prototype<'c>, &'c Graph)> {
        let rules = self.rules;
        self.concrete("constructionGraph")
            .filter_map(move |prototype| Some((prototype, rules.graph(prototype.id())?)))
    }

    /// A prototype and all its heirs, but for the abstract ones.
    pub(crate) fn family<'p>(&self, ancestor: Prototype<'p>) -> Vec<Prototype<'p>>
    where
        'c: 'p,
    {
        let children = self.children.get_or_init(|| {
            let mut children = HashMap::<_, Vec<_>>::default();
            for child in self.content.prototypes() {
                child.parents().for_each(|parent| {
                    children.entry((parent.kind(), parent.id())).or_default().push(child)
                });
            }
            children
        });
        let (mut family, mut seen, mut next) = (vec![ancestor], HashSet::default(), 0);
        while let Some(parent) = family.get(next) {
            let own = children.get(&(parent.kind(), parent.id())).into_iter().flatten();
            family.extend(own.filter(|child| seen.insert(child.id())));
            next += 1;
        }
        family.retain(|member| !member.is_abstract());
        family
    }

    /// Those that a value reaches from the prototype that it is written in.
    pub(crate) fn users(&self, writer: Prototype<'c>, value: Span) -> Vec<Prototype<'c>> {
        /// Inheritance merges only this many levels. Below them, a value is where it was written.
        const MERGED: usize = 5;
        fn has(node: &Node, value: Span, depth: usize) -> bool {
            let mut inner =
                node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
            let may_have = depth < MERGED || node.span().contains(value);
            node.span() == value
                || may_have
                    && (node.entries().iter().any(|entry| entry.key_span == value)
                        || inner.any(|inner| has(inner, value, depth + 1)))
        }
        self.family(writer).into_iter().filter(|member| has(member.fields(), value, 0)).collect()
    }
}

impl Kind {
    /// Whether [`Checker::check_file`] looks for it.
    pub fn is_quick(&self) -> bool {
        self.reach == Reach::Prototype
    }
}

fn notable_fields(prototype: Prototype<'_>) -> Vec<(Prototype<'_>, Field<'_>)> {
    // The fields of an older dialect have their present names only once they are upgraded.
    let (own, mut fields) = (prototype.written().span(), Vec::new());
    let all = if prototype.dialect() == Dialect::Current {
        prototype.written()
    } else {
        prototype.fields()
    };
    schema::walk(prototype.kind(), all, &mut |field| {
        let is_notable = matches!(
            field.role,
            Role::Unknown
                | Role::Id { .. }
                | Role::Keys(_)
                | Role::Lists(_)
                | Role::Text
                | Role::Image
        );
        fields.extend(
            (is_notable && own.contains(field.entry.key_span)).then_some((prototype, field)),
        );
    });
    fields
}
