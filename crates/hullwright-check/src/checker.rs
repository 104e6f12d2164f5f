use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock, OnceLock};

use foldhash::{HashMap, HashSet};
use hullwright_content::schema::{Aspect, Schema, Site};
use hullwright_content::{Content, Node, Prototype, Span};
use hullwright_core::Name;
use hullwright_world::Rules;
use hullwright_world::prelude::*;
use hullwright_world::rules::Graph;
use rayon::prelude::*;

use crate::economy::Economy;
use crate::finding::{self, Fault};
use crate::kinds::{self, Reach};
use crate::survey::{Survey, Value};
use crate::{Assets, Finding, KINDS, Kind, Literal, maps};

/// Checks some rules, on all cores.
#[derive(Debug)]
pub struct Checker<'c> {
    pub(crate) rules: &'c Arc<Rules>,
    pub(crate) content: &'c Content,
    pub(crate) assets: Arc<Assets>,
    /// The prototypes to look at.
    pub(crate) scope: Vec<Prototype<'c>>,
    /// How many at the end of the scope are there only for what they inherit, and need no survey.
    pub(crate) heirs: usize,
    is_whole: bool,
    /// Whether the survey is of a map's overrides. Some prototype then stands in as their writer.
    pub(crate) is_of_map: bool,
    children: OnceLock<HashMap<(Name, Name), Vec<Prototype<'c>>>>,
    /// That of the prototypes which are written for some C#, and that of the others.
    pub(crate) schema: &'c Schema,
    declared: &'c Schema,
    pub(crate) survey: Vec<Survey<'c>>,
    pub(crate) literals: Vec<Literal<'c>>,
    economy: Option<Economy>,
}

/// What a check could not look at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unchecked {
    /// The components that content has and nothing declares, where there is no C# to say that they are wrong.
    pub components: usize,
    /// How many values each serializer or type reads in a way of its own.
    pub hidden: BTreeMap<Name, usize>,
}

static NO_SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::default);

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
            heirs: 0,
            is_whole: true,
            is_of_map: false,
            children,
            schema: &NO_SCHEMA,
            declared: &NO_SCHEMA,
            survey: Vec::new(),
            literals: Vec::new(),
            economy: None,
        }
    }

    /// Finds every fault that is not waived, in the order of files and lines.
    pub fn check(self) -> Vec<Finding> {
        self.check_and_count().0
    }

    /// The same, with what was passed over.
    pub fn check_and_count(self) -> (Vec<Finding>, Unchecked) {
        self.run(|_| true)
    }

    /// Finds the faults of the prototypes in one file, short of those that only playing shows. This is quick enough for each keystroke.
    pub fn check_file(mut self, path: &str) -> Vec<Finding> {
        let is_here = |written: &Node| self.content.locate(written.span()).file().path() == path;
        self.scope.retain(|prototype| prototype.declarations().any(is_here));
        let own = self.scope.len();
        let heirs = self.with_heirs(self.scope.clone()).into_iter().skip(own);
        self.scope.extend(heirs.filter(|heir| !heir.is_abstract()));
        self.heirs = self.scope.len() - own;
        self.is_whole = false;
        let mut findings = self.run(Kind::is_quick).0;
        findings.retain(|finding| finding.file() == path);
        findings
    }

    /// Finds the misspelt and misplaced fields and components that may have changed some answer.
    ///
    /// The loader passes over such a field, as the game does, so a tool should show these beside its
    /// answer. `is_used` says which prototypes that rests on. This reads no pictures or text, and is quick.
    pub fn slips(
        self,
        aspects: &[Aspect],
        is_used: impl Fn(Prototype<'_>) -> bool,
    ) -> Vec<Finding> {
        let assets = Arc::clone(&self.assets);
        let this = self.surveyed([assets.declared_schema(); 2], false);
        let mut faults = kinds::slips(&this, aspects);
        // Nothing can use a prototype whose kind is misspelt.
        let matters = |owner: Prototype<'_>| {
            this.declared.kind(owner.kind()).is_none()
                || this.family(owner).into_iter().any(&is_used)
        };
        faults.iter_mut().for_each(|(_, own)| own.retain(|fault| fault.owner.is_some_and(matters)));
        this.findings(&faults)
    }

    fn surveyed<'s>(self, [schema, declared]: [&'s Schema; 2], wants_values: bool) -> Checker<'s>
    where
        'c: 's,
    {
        let Self { rules, assets, scope, heirs, is_whole, economy, .. } = self;
        let fresh = Checker::with_assets(rules, assets);
        let mut this = Checker { scope, heirs, is_whole, economy, schema, declared, ..fresh };
        this.survey = Survey::of(&this, wants_values);
        this
    }

    /// A checker whose survey is of some components of a map.
    pub(crate) fn of_overrides<'m>(
        &self,
        writer: Prototype<'c>,
        components: &[&'m Node],
    ) -> Checker<'m>
    where
        'c: 'm,
    {
        let Self { rules, content, schema, declared, .. } = *self;
        let (scope, heirs, children, survey, literals, economy) = Default::default();
        let (assets, is_whole, is_of_map) = (Arc::clone(&self.assets), false, true);
        let mut this = Checker {
            rules,
            content,
            assets,
            scope,
            heirs,
            is_whole,
            is_of_map,
            children,
            schema,
            declared,
            survey,
            literals,
            economy,
        };
        this.survey = vec![Survey::of_overrides(&this, writer, components)];
        this
    }

    fn run(mut self, is_wanted: fn(&Kind) -> bool) -> (Vec<Finding>, Unchecked) {
        // What several rules share is made first, as a rule that waited for it would hold up a core.
        let assets = Arc::clone(&self.assets);
        let read_assets = || _ = (assets.files(), assets.messages());
        let explore = || self.is_whole.then(|| Economy::explore(&self));
        let ((schema, ()), economy) =
            rayon::join(|| rayon::join(|| assets.schema(), read_assets), explore);
        self.economy = economy;
        let mut this = self.surveyed([schema, assets.declared_schema()], true);
        if let Some(code) = this.content.code().filter(|_| this.is_whole) {
            this.literals = Literal::all(code, schema);
        }

        let kinds = KINDS.par_iter().with_max_len(1).filter(|kind| is_wanted(kind));
        let (mut faults, mut in_maps) = rayon::join(
            || Vec::from_par_iter(kinds.map(|&kind| (kind, (kind.find)(&this)))),
            || if this.is_whole { maps::check(&this) } else { Vec::new() },
        );
        for (kind, own) in &mut faults {
            own.extend(in_maps.extract_if(.., |it| it.0.name == kind.name).map(|it| it.1.into()));
        }
        kinds::drop_echoes(&this, &mut faults);
        (this.findings(&faults), this.unchecked())
    }

    fn unchecked(&self) -> Unchecked {
        let mut hidden = BTreeMap::new();
        self.survey
            .iter()
            .flat_map(|part| &part.hidden)
            .for_each(|&by| *hidden.entry(by).or_default() += 1);
        let lists = self.survey.iter().flat_map(|part| &part.typed);
        let lists = lists.filter(|list| !list.writer.code().is_some_and(|code| code.has_engine()));
        let names = lists.flat_map(|list| list.node.items()).filter_map(Node::type_name);
        let unknown: HashSet<_> =
            names.filter(|&name| self.schema.component(name).is_none()).collect();
        Unchecked { components: unknown.len(), hidden }
    }

    fn findings(&self, faults: &[(&'static Kind, Vec<Fault<'_>>)]) -> Vec<Finding> {
        let mut findings: Vec<_> =
            faults.iter().flat_map(|(kind, faults)| finding::merge(self, kind, faults)).collect();
        findings.retain(|finding| !finding.is_waived());
        findings.sort_by(|a, b| finding::place(&a.problem).cmp(&finding::place(&b.problem)));
        findings
    }

    pub(crate) fn schema_of(&self, prototype: Prototype<'_>) -> &'c Schema {
        if prototype.code().is_some() { self.schema } else { self.declared }
    }

    /// The fields that their classes lack, each with the prototype that it is written in.
    pub(crate) fn unknown_fields(
        &self,
    ) -> impl ParallelIterator<Item = (Prototype<'c>, Site<'c, 'c>)> {
        self.survey.par_iter().flat_map(|part| &part.unknown).copied()
    }

    /// One of the survey's lists of values.
    pub(crate) fn values<'s>(
        &'s self,
        list: fn(&'s Survey<'c>) -> &'s Vec<Value<'c>>,
    ) -> impl ParallelIterator<Item = &'s Value<'c>> {
        self.survey.par_iter().flat_map_iter(list)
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

    /// The materials that an entity is made of.
    pub(crate) fn composition(&self, id: Name) -> BTreeSet<Name> {
        let entity = self.content.get("entity", id);
        let parts =
            entity.and_then(|it| it.component("PhysicalComposition")?.get("materialComposition"));
        parts.map_or(&[][..], Node::entries).iter().map(|entry| entry.key).collect()
    }

    /// A prototype and all its heirs, but for the abstract ones.
    pub(crate) fn family<'p>(&self, ancestor: Prototype<'p>) -> Vec<Prototype<'p>>
    where
        'c: 'p,
    {
        if self.is_of_map {
            return vec![ancestor];
        }
        let mut family = self.with_heirs(vec![ancestor]);
        family.retain(|member| !member.is_abstract());
        family
    }

    /// Some prototypes, and after them all that inherit from one.
    fn with_heirs<'p>(&self, mut family: Vec<Prototype<'p>>) -> Vec<Prototype<'p>>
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
        let key = |prototype: &Prototype<'_>| (prototype.kind(), prototype.id());
        let (mut seen, mut next) = (HashSet::from_iter(family.iter().map(key)), 0);
        while let Some(parent) = family.get(next) {
            let own = children.get(&key(parent)).into_iter().flatten();
            family.extend(own.filter(|child| seen.insert(key(child))));
            next += 1;
        }
        family
    }

    /// Those that a value reaches from the prototype that it is written in.
    pub(crate) fn users(&self, writer: Prototype<'c>, value: Span) -> Vec<Prototype<'c>> {
        let is_it = |node: &Node| {
            node.span() == value || node.entries().iter().any(|entry| entry.key_span == value)
        };
        let has_it =
            |member: &Prototype<'_>| self.is_of_map || member.inherited().descendants().any(is_it);
        self.family(writer).into_iter().filter(has_it).collect()
    }
}

impl Kind {
    /// Whether [`Checker::check_file`] looks for it.
    pub fn is_quick(&self) -> bool {
        self.reach == Reach::Prototype
    }
}
