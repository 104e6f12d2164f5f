//! Reads `constructionGraph` prototypes.

use hullwright_content::{Node, Problem};
use hullwright_core::{Name, NameMap};
use hullwright_kernel::Reader;
use hullwright_kernel::behaviour::{Family, Unknown};
use hullwright_kernel::system::Compiler;

use super::{Edge, EdgeId, Graph, GraphId, GraphNode, Graphs, NodeEntity, NodeId, Step};
use crate::limits::STEPS;
use crate::registry::read_step_kind;

/// Reads every `constructionGraph`.
pub(crate) fn read_graphs(compiler: &mut Compiler<'_>) {
    let content = compiler.content();
    let mut graphs = Graphs::default();
    for prototype in content.of_kind("constructionGraph").filter(|p| p.is_usable()) {
        compiler.read(prototype, |reader| graphs.read_graph(reader));
    }
    compiler.insert_part(graphs);
}

impl Graphs {
    fn read_graph(&mut self, reader: &mut Reader<'_>) {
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
                entity: read_node_entity(reader, node),
                keeps_heirs: reader.or_default(node.field("doNotReplaceInheritingEntities")),
                actions: reader.list(node, "actions", Reader::action),
                edges: edges.into_iter().flatten().collect(),
                unknown: reader.take_unknown(),
                span: node.span(),
            });
        }
        self.graph_ids.insert(id, graph_id);
        self.graphs.push(graph);
    }
}

/// Reads a field that must name a node of `graph`.
pub(crate) fn node_field(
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
    if let Some(steps) = edge.get("steps").filter(|steps| steps.items().len() > STEPS) {
        reader.report(
            Problem::error(format!("an edge has over {} steps, the limit", STEPS)),
            steps.span(),
        );
        return None;
    }
    let step = |reader: &mut Reader<'_>, step: &Node| Step {
        kind: read_step_kind(reader, step),
        time: reader.or_default(step.field("doAfter")),
        completed: reader.list(step, "completed", Reader::action),
    };
    Some(Edge {
        from,
        to: node_field(reader, graph, edge, "to")?,
        steps: reader.list(edge, "steps", step),
        conditions: reader.list(edge, "conditions", Reader::condition),
        completed: reader.list(edge, "completed", Reader::action),
        unknown: reader.take_unknown(),
        span: edge.span(),
    })
}

fn read_node_entity(reader: &mut Reader<'_>, node: &Node) -> NodeEntity {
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
            reader.note_unknown(Unknown { family: Family::Action, name, span });
            None
        }
    };
    let id = id.map(|id| reader.reference("entity", id)).transpose();
    let kind = reader.or_default(id).and_then(|id| reader.rules().kind(id));
    kind.map_or(NodeEntity::Keep, NodeEntity::Fixed)
}
