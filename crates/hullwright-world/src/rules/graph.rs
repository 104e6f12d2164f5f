use hullwright_content::{Node, Problem, Span};
use hullwright_core::{Name, NameMap, Seconds};

use super::{EdgeId, GraphId, KindId, NodeId};
use crate::Reader;
use crate::behaviour::{Action, Condition, Family, Named, StepKind, Unknown};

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

/// The graphs of some rules while they are being read.
#[derive(Default)]
pub(super) struct GraphTables {
    pub(super) graphs: Vec<Graph>,
    pub(super) graph_ids: NameMap<GraphId>,
    pub(super) nodes: Vec<GraphNode>,
    pub(super) edges: Vec<Edge>,
}

impl GraphTables {
    pub(super) fn graph(&self, id: Name) -> Option<&Graph> {
        Some(&self.graphs[self.graph_ids.get(&id)?.0 as usize])
    }

    pub(super) fn read_graph(&mut self, reader: &mut Reader<'_>, kinds: &NameMap<KindId>) {
        let (id, fields) = (reader.prototype().id(), reader.prototype().fields());
        let mut graph = Graph { id, start: None, nodes: Vec::new(), by_name: NameMap::default() };
        let mut written = Vec::new();
        for node in reader.list(fields, "graph", |_, node| node.clone()) {
            let name = node.required("node").map(Some);
            let Some(name) = reader.or_default(name) else { continue };
            match graph.node(name) {
                // Of two nodes with one name, the later wins.
                Some(earlier) => written[earlier.0 as usize - self.nodes.len()] = node,
                None => {
                    let index = NodeId((self.nodes.len() + written.len()) as u32);
                    graph.nodes.push((name, index));
                    graph.by_name.insert(name, index);
                    written.push(node);
                }
            }
        }
        graph.start = node_field(reader, &graph, fields, "start");
        let graph_id = GraphId(self.graphs.len() as u32);
        for (&(name, from), node) in graph.nodes.iter().zip(&written) {
            let edges = reader.list(node, "edges", |reader, edge| {
                self.edges.push(read_edge(reader, &graph, from, edge)?);
                Some(EdgeId(self.edges.len() as u32 - 1))
            });
            if let Some(steps) = node.entries().iter().find(|entry| entry.key == "steps") {
                let problem = Problem::warning(format!("graph `{id}`: a node has no `steps`"));
                reader.report(problem.with_help("indent them into their edge"), steps.key_span);
            }
            self.nodes.push(GraphNode {
                name,
                graph: graph_id,
                entity: read_node_entity(reader, node, kinds),
                keeps_heirs: reader.or_default(node.field("doNotReplaceInheritingEntities")),
                actions: reader.list(node, "actions", Reader::action),
                edges: edges.into_iter().flatten().collect(),
                unknown: std::mem::take(&mut reader.unknown),
                span: node.span(),
            });
        }
        self.graph_ids.insert(id, graph_id);
        self.graphs.push(graph);
    }
}

/// Reads a field that must name a node of `graph`.
pub(super) fn node_field(
    reader: &mut Reader<'_>,
    graph: &Graph,
    owner: &Node,
    key: &str,
) -> Option<NodeId> {
    let name: Name = reader.or_default(owner.required(key).map(Some))?;
    let found = graph.node(name);
    if found.is_none() {
        let problem = Problem::error(format!("graph `{}` has no node `{name}`", graph.id));
        let span = owner.get(key).unwrap_or(owner).span();
        reader.report(problem.suggesting(&name, graph.node_names()), span);
    }
    found
}

fn read_edge(reader: &mut Reader<'_>, graph: &Graph, from: NodeId, edge: &Node) -> Option<Edge> {
    if let Some(steps) =
        edge.get("steps").filter(|steps| steps.items().len() > crate::limits::STEPS)
    {
        reader.report(
            Problem::error(format!("an edge has over {} steps, the limit", crate::limits::STEPS)),
            steps.span(),
        );
        return None;
    }
    let step = |reader: &mut Reader<'_>, step: &Node| Step {
        kind: reader.step_kind(step),
        time: reader.or_default(step.field("doAfter")),
        completed: reader.list(step, "completed", Reader::action),
    };
    Some(Edge {
        from,
        to: node_field(reader, graph, edge, "to")?,
        steps: reader.list(edge, "steps", step),
        conditions: reader.list(edge, "conditions", Reader::condition),
        completed: reader.list(edge, "completed", Reader::action),
        unknown: std::mem::take(&mut reader.unknown),
        span: edge.span(),
    })
}

fn read_node_entity(reader: &mut Reader<'_>, node: &Node, kinds: &NameMap<KindId>) -> NodeEntity {
    let Some(entity) = node.get("entity").filter(|entity| !entity.is_null()) else {
        return NodeEntity::Keep;
    };
    let id = match entity.tag().as_deref() {
        None => Some(entity),
        Some("StaticNodeEntity") => entity.get("id"),
        Some("NullNodeEntity") => None,
        Some("BoardNodeEntity") => {
            return NodeEntity::Board(reader.or_default(entity.field("container")));
        }
        Some(other) => {
            let (name, span) = (other.into(), entity.span());
            reader.report(Problem::warning(format!("unknown sort of node entity `{name}`")), span);
            reader.unknown.push(Unknown { family: Family::Action, name, span });
            None
        }
    };
    let id = id.map(|id| reader.reference("entity", id)).transpose();
    let kind = reader.or_default(id).and_then(|id| kinds.get(&id));
    kind.map_or(NodeEntity::Keep, |&kind| NodeEntity::Fixed(kind))
}
