//! The `Construction` component, which puts an entity on a graph.

use hullwright_content::{Node, Problem, ValueError};
use hullwright_core::Name;
use hullwright_kernel::Reader;
use hullwright_kernel::rules::EntityDef;

use super::{EdgeId, Graphs, NodeId};

/// An entity's place on its construction graph when it spawns.
#[derive(Clone, Copy, Debug)]
pub struct Buildable {
    /// Its node.
    pub node: NodeId,
    /// The node that its hints lead to.
    pub default_target: Option<NodeId>,
    /// The node at which it counts as taken apart.
    pub deconstruction_target: Option<NodeId>,
    /// The edge that it is on, and the step that is next.
    pub progress: Option<(EdgeId, u32)>,
}

/// What construction knows of a prototype.
#[easy_ext::ext(ConstructionDef)]
pub impl EntityDef {
    /// Its place on a construction graph, if it is on one.
    fn buildable(&self) -> Option<Buildable> {
        self.part().copied()
    }
}

/// The fields of the component.
pub(crate) const FIELDS: &[&str] = &[
    "graph",
    "node",
    "edge",
    "step",
    "containers",
    "dropContents",
    "defaultTarget",
    "deconstructionTarget",
];

/// Reads the component. Any fault in it is an error, where other components get a warning.
pub(crate) fn read_component(fields: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) {
    match read_buildable(fields, def, reader) {
        Ok(Some(buildable)) => def.insert_part(buildable),
        Ok(None) => {}
        // Old content has parents that leave their graph or node to their heirs.
        Err(_) if def.is_abstract => {}
        Err(error) => {
            reader.report(Problem::error(format!("component `Construction`: {error}")), error.span)
        }
    }
}

fn read_buildable(
    fields: &Node,
    def: &mut EntityDef,
    reader: &mut Reader<'_>,
) -> Result<Option<Buildable>, ValueError> {
    let graphs = Graphs::of(reader.rules());
    for container in fields.field::<Vec<Name>>("containers")? {
        def.own_container(container);
    }
    def.drops_contents = fields.field_or("dropContents", true)?;
    let (graph, node): (Node, Node) = (fields.required("graph")?, fields.required("node")?);
    let graph = reader.reference("constructionGraph", &graph)?;
    let Some(graph) = graphs.graph(graph) else { return Ok(None) };
    let mut find = |written: &Node| {
        let name = written.text()?;
        if graph.node(name).is_none() {
            let problem = Problem::warning(format!("graph `{}` has no node `{name}`", graph.id));
            reader.report(problem.suggesting(&name, graph.node_names()), written.span());
        }
        graph.node(name)
    };
    let Some(start) = find(&node) else { return Ok(None) };
    let edges = &graphs[start].edges;
    let edge = fields.optional::<u32>("edge")?.and_then(|n| edges.get(n as usize).copied());
    let step: u32 = fields.field("step")?;
    Ok(Some(Buildable {
        node: start,
        default_target: fields.get("defaultTarget").and_then(&mut find),
        deconstruction_target: fields.get("deconstructionTarget").map_or(graph.node("start"), find),
        progress: edge
            .filter(|&edge| (step as usize) < graphs[edge].steps.len())
            .map(|edge| (edge, step)),
    }))
}
