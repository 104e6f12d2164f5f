use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};
use hullwright_content::{Content, Node, Prototype, Span};
use hullwright_core::Name;
use hullwright_world::Rules;
use hullwright_world::prelude::*;
use hullwright_world::rules::Graph;
use rayon::prelude::*;

use crate::economy::Economy;
use crate::finding::{self, Fault};
use crate::kinds::{self, Reach};
use crate::schema::{self, Aspect, Field, Role};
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
        let is_here = |written: &Node| self.content.locate(written.span()).file().path() == path;
        self.scope.retain(|prototype| prototype.declarations().any(is_here));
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

    /// Finds the misspelt and misplaced fields and components that may have changed some answer.
    ///
    /// The loader passes over such a field, as the game does, so a tool should show these beside its
    /// answer. `is_used` says which prototypes that rests on. This reads no pictures or text, and is quick.
    pub fn slips(
        mut self,
        aspects: &[Aspect],
        is_used: impl Fn(Prototype<'_>) -> bool,
    ) -> Vec<Finding> {
        self.fields = self.read_fields(|field| field.role == Role::Unknown);
        let mut faults = kinds::slips(&self, aspects);
        // Nothing can use a prototype whose kind is misspelt.
        let matters = |owner: Prototype<'_>| {
            schema::kind(owner.kind()).is_none() || self.family(owner).into_iter().any(&is_used)
        };
        faults.iter_mut().for_each(|(_, own)| own.retain(|fault| fault.owner.is_some_and(matters)));
        self.findings(&faults)
    }

    /// Only what is written is looked at, so nothing is ever said of what the loader's rewriting makes.
    fn read_fields(&self, is_wanted: fn(&Field<'_>) -> bool) -> Vec<(Prototype<'c>, Field<'c>)> {
        let each = |&prototype: &Prototype<'c>| {
            let mut fields = Vec::new();
            schema::walk(prototype.kind(), prototype.written(), &mut |field| {
                // What an alias repeats is reported at its anchor.
                if is_wanted(&field) && prototype.writes(field.entry.key_span) {
                    fields.push((prototype, field));
                }
            });
            fields
        };
        self.scope.par_iter().flat_map_iter(each).collect()
    }

    fn run(mut self, is_wanted: fn(&Kind) -> bool) -> Vec<Finding> {
        // What several rules share is made first, as a rule that waited for it would hold up a core.
        let read_assets = || _ = (self.assets.files(), self.assets.locale());
        let explore = || self.is_whole.then(|| Economy::explore(&self));
        let (((), fields), economy) =
            rayon::join(|| (read_assets(), self.read_fields(is_notable)), explore);
        (self.fields, self.economy) = (fields, economy);

        let kinds = KINDS.par_iter().with_max_len(1).filter(|kind| is_wanted(kind));
        let mut faults: Vec<(&'static Kind, Vec<Fault<'c>>)> =
            kinds.map(|&kind| (kind, (kind.find)(&self))).collect();
        kinds::drop_echoes(&self, &mut faults);
        self.findings(&faults)
    }

    fn findings(&self, faults: &[(&'static Kind, Vec<Fault<'_>>)]) -> Vec<Finding> {
        let mut findings: Vec<_> =
            faults.iter().flat_map(|(kind, faults)| finding::merge(self, kind, faults)).collect();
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
        let is_it = |node: &Node| {
            node.span() == value || node.entries().iter().any(|entry| entry.key_span == value)
        };
        let has_it = |member: &Prototype<'_>| member.inherited().descendants().any(is_it);
        self.family(writer).into_iter().filter(has_it).collect()
    }
}

impl Kind {
    /// Whether [`Checker::check_file`] looks for it.
    pub fn is_quick(&self) -> bool {
        self.reach == Reach::Prototype
    }
}

fn is_notable(field: &Field<'_>) -> bool {
    matches!(
        field.role,
        Role::Unknown | Role::Id { .. } | Role::Keys(_) | Role::Lists(_) | Role::Text | Role::Image
    )
}
