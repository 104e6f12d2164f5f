//! Each entity's place on its graph, and the steps that are open from there.

use hullwright_core::{EntityId, Name};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::system::Loading;
use hullwright_kernel::{EntityRef, Rules, WorldState};
use hullwright_protocol::{Refusal, Trigger, Wanted};

use crate::graph::{ConstructionDef, EdgeId, GraphNode, GraphRules, Graphs, NodeId, Step};
use crate::records::NodeRecord;
use crate::step::wanted;

/// The state of an entity that has a `Construction` component.
#[derive(Clone, Debug)]
pub(crate) enum NodeState {
    OnGraph(GraphPlace),
    /// The content lacks its prototype, graph or node. It is saved back unchanged.
    Missing(Box<NodeRecord>),
}

// The kernel stores states of up to this size without a box.
const _: () = assert!(size_of::<NodeState>() <= 32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct GraphPlace {
    pub(crate) node: NodeId,
    /// The edge that it is committed to.
    pub(crate) edge: Option<EdgeId>,
    /// The step that is next. It is 0 while there is no edge.
    pub(crate) step: u32,
    /// The node that its hints lead to.
    pub(crate) target: Option<NodeId>,
    /// The index of its newest entry in the queue, which may be out of date. It is not saved.
    pub(crate) last_queued: u32,
}

impl NodeState {
    pub(crate) fn at_spawn(def: &EntityDef) -> Option<Self> {
        let start = def.buildable()?;
        Some(Self::OnGraph(GraphPlace {
            node: start.node,
            edge: start.progress.map(|(edge, _)| edge),
            step: start.progress.map_or(0, |(_, step)| step),
            target: start.default_target.filter(|&target| target != start.node),
            last_queued: 0,
        }))
    }

    #[inline]
    pub(crate) fn place(&self) -> Option<&GraphPlace> {
        match self {
            Self::OnGraph(place) => Some(place),
            Self::Missing(_) => None,
        }
    }

    #[inline]
    pub(crate) fn place_mut(&mut self) -> Option<&mut GraphPlace> {
        match self {
            Self::OnGraph(place) => Some(place),
            Self::Missing(_) => None,
        }
    }

    pub(crate) fn save(&self, rules: &Rules) -> NodeRecord {
        let place = match self {
            Self::OnGraph(place) => place,
            Self::Missing(record) => return **record,
        };
        let graphs = Graphs::of(rules);
        let node = &graphs[place.node];
        let edge = place.edge.map(|edge| {
            let earlier = node.edges.iter().take_while(|&&other| other != edge);
            let ordinal = earlier.filter(|&&other| graphs[other].to == graphs[edge].to).count();
            (graphs[graphs[edge].to].name, ordinal as u32)
        });
        NodeRecord {
            graph: graphs[node.graph].id,
            node: node.name,
            edge,
            step: place.step,
            target: place.target.map(|target| graphs[target].name),
        }
    }

    /// An edge or a target that was edited away is dropped: the entity is then simply at its node.
    pub(crate) fn load(record: NodeRecord, loading: &mut Loading<'_>) -> Self {
        let graphs = Graphs::of(loading.rules());
        let Some(graph) = graphs.graph(record.graph) else {
            loading.report_missing("constructionGraph", record.graph);
            return Self::Missing(Box::new(record));
        };
        let Some(node) = graph.node(record.node) else {
            loading.report_missing("node", Name::new(&format!("{}/{}", record.graph, record.node)));
            return Self::Missing(Box::new(record));
        };
        if loading.is_stand_in() {
            return Self::Missing(Box::new(record));
        }
        let edge = record.edge.and_then(|(to, ordinal)| {
            let parallel =
                graphs[node].edges.iter().filter(|&&edge| graphs[graphs[edge].to].name == to);
            let edge = parallel.copied().nth(ordinal as usize);
            edge.filter(|&edge| (record.step as usize) < graphs[edge].steps.len())
        });
        let target = record.target.and_then(|target| graph.node(target));

        let step = edge.map_or(0, |_| record.step);
        Self::OnGraph(GraphPlace { node, edge, step, target, last_queued: 0 })
    }
}

impl GraphPlace {
    #[inline(always)]
    pub(crate) fn of(entity: EntityRef<'_>) -> Option<&Self> {
        entity.state::<NodeState>()?.place()
    }

    #[inline(always)]
    pub(crate) fn get(world: &WorldState, id: EntityId) -> Option<&Self> {
        world.state::<NodeState>(id)?.place()
    }

    /// For a change that viewers and saves must hear of.
    #[inline(always)]
    pub(crate) fn edit(world: &mut WorldState, id: EntityId) -> Option<&mut Self> {
        world.state_mut::<NodeState>(id)?.place_mut()
    }

    /// The edges whose next step would take a trigger, in order.
    #[inline(always)]
    pub(crate) fn edges_for<'a>(
        &'a self,
        entity: EntityRef<'a>,
        graphs: &'a Graphs,
        trigger: Trigger,
    ) -> impl Iterator<Item = EdgeId> {
        let (edges, step) = self.open_edges(graphs);
        edges.iter().copied().filter(move |&edge| {
            let edge = &graphs[edge];
            edge.steps.get(step).is_some_and(|step| step.kind.accepts(entity, trigger))
                && edge.conditions.iter().all(|condition| condition.holds(entity))
        })
    }

    /// The edges that it can go on along, and the number of the step that is next on each.
    #[inline(always)]
    fn open_edges<'a>(&'a self, graphs: &'a Graphs) -> (&'a [EdgeId], usize) {
        match &self.edge {
            Some(edge) => (std::slice::from_ref(edge), self.step as usize),
            None => (&graphs[self.node].edges, 0),
        }
    }

    /// The steps that could come next, each with its edge.
    #[inline]
    fn next_steps<'a>(
        place: Option<&'a Self>,
        graphs: &'a Graphs,
    ) -> impl Iterator<Item = (EdgeId, &'a Step)> {
        let (edges, step) = place.map_or((&[][..], 0), |place| place.open_edges(graphs));
        edges.iter().filter_map(move |&edge| Some((edge, graphs[edge].steps.get(step)?)))
    }
}

/// Where an entity is on its construction graph.
#[easy_ext::ext(GraphEntity)]
pub impl<'w> EntityRef<'w> {
    /// The index of its node.
    fn node_id(self) -> Option<NodeId> {
        Some(GraphPlace::of(self)?.node)
    }

    /// Its node, if it is on a construction graph.
    fn node(self) -> Option<&'w GraphNode> {
        Some(&self.world().rules()[self.node_id()?])
    }

    /// The edge that it is committed to, and the number from 0 of the step that is next.
    fn progress(self) -> Option<(EdgeId, usize)> {
        let place = GraphPlace::of(self)?;
        Some((place.edge?, place.step as usize))
    }

    /// The node that its hints lead to, if that can still be reached.
    fn target(self) -> Option<NodeId> {
        let place = GraphPlace::of(self)?;
        place.target.filter(|&target| self.world().rules().path(place.node, target).is_some())
    }

    /// The steps that could come next, each with its edge, whether or not its conditions hold.
    fn next_steps(self) -> impl Iterator<Item = (EdgeId, &'w Step)> {
        GraphPlace::next_steps(GraphPlace::of(self), Graphs::of(self.world().rules()))
    }

    /// The node at which it counts as taken apart, if it is elsewhere and has a way there.
    fn teardown_target(self) -> Option<NodeId> {
        let (here, target) = (self.node_id()?, self.def().buildable()?.deconstruction_target?);
        self.world().rules().path(here, target).filter(|path| !path.is_empty()).map(|_| target)
    }

    /// Whether [`Act::Deconstruct`](hullwright_protocol::Act::Deconstruct) is on offer.
    fn can_deconstruct(self) -> bool {
        self.teardown_target().is_some_and(|target| self.target() != Some(target))
    }
}

/// The first edge that would take a trigger.
#[inline]
pub(crate) fn edge_for(entity: EntityRef<'_>, trigger: Trigger) -> Option<EdgeId> {
    GraphPlace::of(entity)?.edges_for(entity, Graphs::of(entity.world().rules()), trigger).next()
}

/// Whether any edge would take a trigger.
#[inline]
pub(crate) fn takes(entity: EntityRef<'_>, trigger: Trigger) -> bool {
    edge_for(entity, trigger).is_some()
}

/// Why no edge takes a trigger.
#[cold]
pub(crate) fn why_not_taken(entity: EntityRef<'_>, trigger: Trigger) -> Refusal {
    let graphs = Graphs::of(entity.world().rules());
    let fitting = entity.next_steps().filter(|(_, step)| step.kind.accepts(entity, trigger));
    let mut conditions = fitting.flat_map(|(edge, _)| &graphs[edge].conditions);
    if let Some(condition) = conditions.find(|condition| !condition.holds(entity)) {
        let unmet = condition.unmet();
        return Refusal::ConditionUnmet {
            condition: unmet.condition,
            wanted: unmet.requirement.map(Box::new),
        };
    }
    // Two needs that differ only in their fuel or their container read the same, and are listed once.
    let mut steps: Vec<Wanted> = Vec::new();
    for step in entity.next_steps().map(|(_, step)| wanted(&step.kind)) {
        let text = step.to_string();
        if steps.iter().all(|other| other.to_string() != text) {
            steps.push(step);
        }
    }
    if steps.is_empty() {
        Refusal::NothingHappens
    } else {
        Refusal::StepDoesNotFit { wanted: steps }
    }
}
