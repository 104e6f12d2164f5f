//! Construction graphs, compiled: nodes, the edges between them, and the steps of each edge.
//!
//! Index [`Rules`] with a [`GraphId`], [`NodeId`] or [`EdgeId`]. Those are good only for the rules that
//! they came from, which is why snapshots use names.

mod buildable;
mod path;
mod read;

use std::ops::Index;
use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;
use hullwright_content::Span;
use hullwright_core::{Count, Name, NameMap, Seconds};
use hullwright_kernel::Rules;
use hullwright_kernel::behaviour::{Action, Condition, Named, Unknown};
use hullwright_kernel::rules::{EntityDef, KindId};
use hullwright_protocol::{ItemFilter, Need};

use crate::step::StepKind;

pub use buildable::{Buildable, ConstructionDef};
pub(crate) use buildable::{FIELDS, read_component};
pub(crate) use read::{node_field, read_graphs};

/// A construction graph.
#[derive(Debug)]
pub struct Graph {
    /// Its id.
    pub id: Name,
    /// The node that its author calls the start.
    pub start: Option<NodeId>,
    /// Its nodes with their names, in the order written.
    pub nodes: Vec<(Name, NodeId)>,
    by_name: NameMap<NodeId>,
}

impl Graph {
    /// The node of this name.
    pub fn node(&self, name: impl Into<Name>) -> Option<NodeId> {
        self.by_name.get(&name.into()).copied()
    }

    /// The names of its nodes.
    pub fn node_names(&self) -> impl Iterator<Item = Name> + Clone {
        self.nodes.iter().map(|&(name, _)| name)
    }
}

/// One state that an entity can be in.
#[derive(Debug)]
pub struct GraphNode {
    /// Its name, which is unique within the graph.
    pub name: Name,
    /// Its graph.
    pub graph: GraphId,
    /// What an entity turns into here.
    pub entity: NodeEntity,
    /// Whether an entity that descends from that one stays as it is.
    pub keeps_heirs: bool,
    /// What happens when an entity arrives or spawns here.
    pub actions: Vec<Named<dyn Action>>,
    /// The ways out, in the order in which a click tries them.
    pub edges: Vec<EdgeId>,
    /// What among its entity and its actions cannot be run.
    pub unknown: Vec<Unknown>,
    /// Where it is written.
    pub span: Span,
}

/// What an entity turns into at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeEntity {
    /// Nothing: it stays as it is.
    Keep,
    /// This prototype.
    Fixed(KindId),
    /// What the board in the container of this name builds.
    Board(Name),
}

/// A way from one node to another.
#[derive(Debug)]
pub struct Edge {
    /// The node that it leaves.
    pub from: NodeId,
    /// The node that it reaches.
    pub to: NodeId,
    /// What must be done, in order.
    pub steps: Vec<Step>,
    /// What must hold at each step.
    pub conditions: Vec<Named<dyn Condition>>,
    /// What happens after the last step, before the node changes.
    pub completed: Vec<Named<dyn Action>>,
    /// What among all these cannot be run.
    pub unknown: Vec<Unknown>,
    /// Where it is written.
    pub span: Span,
}

/// One thing to do on an edge.
#[derive(Debug)]
pub struct Step {
    /// What it waits for.
    pub kind: Named<dyn StepKind>,
    /// How long it takes.
    pub time: Seconds,
    /// What happens when it is done.
    pub completed: Vec<Named<dyn Action>>,
}

/// All the graphs of some rules. Code on a hot path fetches this once, and indexes it.
#[derive(Debug, Default)]
pub(crate) struct Graphs {
    graphs: Vec<Graph>,
    graph_ids: NameMap<GraphId>,
    pub(crate) nodes: Vec<GraphNode>,
    pub(crate) edges: Vec<Edge>,
    /// The entities that spawn at each node, worked out on first use.
    standing: OnceLock<HashMap<NodeId, Vec<KindId>>>,
}

impl Graphs {
    /// The graphs of `rules`, which are none if construction is not registered.
    #[inline]
    pub(crate) fn of(rules: &Rules) -> &Self {
        static NONE: LazyLock<Graphs> = LazyLock::new(Graphs::default);
        rules.part().unwrap_or_else(|| &*NONE)
    }

    pub(crate) fn graph(&self, id: Name) -> Option<&Graph> {
        Some(&self[*self.graph_ids.get(&id)?])
    }
}

macro_rules! indices {
    ($($(#[$doc:meta])* $id:ident => $field:ident: $target:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(u32);

        impl Index<$id> for Rules {
            type Output = $target;

            fn index(&self, id: $id) -> &$target {
                &Graphs::of(self)[id]
            }
        }

        impl Index<$id> for Graphs {
            type Output = $target;

            fn index(&self, id: $id) -> &$target {
                &self.$field[id.0 as usize]
            }
        }
    )*};
}

indices! {
    /// The index of a [`Graph`].
    GraphId => graphs: Graph;
    /// The index of a [`GraphNode`], among those of all graphs.
    NodeId => nodes: GraphNode;
    /// The index of an [`Edge`], among those of all graphs.
    EdgeId => edges: Edge;
}

/// Looks up graphs, and finds ways through them.
#[easy_ext::ext(GraphRules)]
pub impl Rules {
    /// Every graph.
    fn graphs(&self) -> &[Graph] {
        &Graphs::of(self).graphs
    }

    /// The graph with this id.
    fn graph(&self, id: impl Into<Name>) -> Option<&Graph> {
        Graphs::of(self).graph(id.into())
    }

    /// The node of this name in the graph of `sibling`.
    fn sibling(&self, sibling: NodeId, name: Name) -> Option<NodeId> {
        self[self[sibling].graph].node(name)
    }

    /// The entities that spawn at a node.
    fn standing_at(&self, node: NodeId) -> impl Iterator<Item = &EntityDef> {
        let standing = Graphs::of(self).standing.get_or_init(|| {
            let mut standing = HashMap::<_, Vec<_>>::default();
            for def in self.entities() {
                if let Some(buildable) = def.buildable() {
                    standing.entry(buildable.node).or_default().push(def.kind);
                }
            }
            standing
        });
        standing.get(&node).into_iter().flatten().map(|&kind| &self[kind])
    }

    /// The edges of the shortest way between two nodes; of equals, the one written first.
    ///
    /// It is empty from a node to itself, and `None` if there is no way.
    fn path(&self, from: NodeId, to: NodeId) -> Option<Vec<EdgeId>> {
        self.path_where(from, to, |_| true)
    }

    /// As [`GraphRules::path`], over only the edges that are `usable`.
    fn path_where(
        &self,
        from: NodeId,
        to: NodeId,
        usable: impl Fn(EdgeId) -> bool,
    ) -> Option<Vec<EdgeId>> {
        path::shortest(Graphs::of(self), from, to, usable)
    }

    /// Whether no other sequence of edges is as short as [`GraphRules::path`].
    fn is_path_unique(&self, from: NodeId, to: NodeId) -> bool {
        let Some(path) = self.path(from, to) else { return false };
        // Any other shortest way leaves out one of this one's edges.
        path.iter().all(|&avoided| {
            let other = self.path_where(from, to, |edge| edge != avoided);
            other.is_none_or(|other| other.len() > path.len())
        })
    }
}

/// The first thing that cannot be run on an edge, or on arriving by it.
pub(crate) fn unknown_on(rules: &Rules, edge: EdgeId) -> Option<Unknown> {
    let graphs = Graphs::of(rules);
    graphs[edge].unknown.iter().chain(&graphs[graphs[edge].to].unknown).copied().next()
}

/// The steps of an edge that take items: what will do, how many, and the container that stores them.
pub fn ingredients(edge: &Edge) -> impl Iterator<Item = (&ItemFilter, Count, Option<Name>)> {
    edge.steps.iter().filter_map(|step| match step.kind.need()? {
        Need::Item { filter, amount, store } => Some((filter, *amount, *store)),
        _ => None,
    })
}
