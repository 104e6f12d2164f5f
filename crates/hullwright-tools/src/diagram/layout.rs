//! Where the boxes and curves of a diagram go: from left to right, or downwards if that would be too wide.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};
use hullwright::sprite::{Area, DVec2};

use super::Diagram;

const MARGIN: f64 = 12.0;
/// About what a window shows.
const WIDEST: f64 = 1400.0;
const MOST_NODES: usize = 250;
const MOST_SPANS: usize = 1000;

pub(super) struct Layout {
    pub(super) size: DVec2,
    pub(super) is_downward: bool,
    pub(super) nodes: Vec<Area>,
    pub(super) edges: Vec<Route>,
}

pub(super) struct Route {
    pub(super) label: Area,
    /// From the middle of one node to that of the other, with level stretches through its label and past other boxes.
    pub(super) points: Vec<DVec2>,
}

/// A graph that would take too long to lay out, and that nobody could read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the graph is too large to draw: the limits are {MOST_NODES} nodes, and {MOST_SPANS} columns that its edges span in all"
)]
pub struct TooLarge;

pub(super) fn check_size(diagram: &Diagram) -> Result<(), TooLarge> {
    let mut ends: Vec<_> = diagram
        .edges
        .iter()
        .map(|arrow| (arrow.from.min(arrow.to), arrow.from.max(arrow.to)))
        .collect();
    ends.sort_unstable();
    let mut columns = vec![0; diagram.nodes.len()];
    ends.iter()
        .filter(|(near, far)| near != far)
        .for_each(|&(near, far)| columns[far] = usize::max(columns[far], columns[near] + 1));
    let spans: usize = ends.iter().map(|&(near, far)| (columns[far] - columns[near]).max(1)).sum();
    (diagram.nodes.len() <= MOST_NODES && spans <= MOST_SPANS).then_some(()).ok_or(TooLarge)
}

/// Lays out a diagram whose nodes and labels have these sizes.
pub(super) fn arrange(diagram: &Diagram, nodes: &[DVec2], labels: &[DVec2]) -> Layout {
    let across = arrange_across(diagram, nodes, labels, 20.0);
    if across.size.x <= WIDEST {
        return across;
    }
    let turn = |point: DVec2| DVec2::new(point.y, point.x);
    let turned = |sizes: &[DVec2]| Vec::from_iter(sizes.iter().copied().map(turn));
    let mut down = arrange_across(diagram, &turned(nodes), &turned(labels), 12.0);
    let labels = down.edges.iter_mut().map(|route| {
        route.points = turned(&route.points);
        &mut route.label
    });
    down.nodes
        .iter_mut()
        .chain(labels)
        .for_each(|area| (area.min, area.max) = (turn(area.min), turn(area.max)));
    (down.size, down.is_downward) = (turn(down.size), true);
    if down.size.x < across.size.x { down } else { across }
}

/// `fan` is the room between columns for each edge of the busiest node.
fn arrange_across(diagram: &Diagram, nodes: &[DVec2], labels: &[DVec2], fan: f64) -> Layout {
    let mut graph =
        Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: false });
    for (number, size) in nodes.iter().enumerate() {
        graph.set_node(
            number.to_string(),
            Some(NodeLabel { width: size.x, height: size.y, ..NodeLabel::default() }),
        );
    }
    // All edges are laid out as leading away from the start, and one that stays at its node as leading to a point.
    let ends = |number: usize| {
        let (from, to) = (diagram.edges[number].from, diagram.edges[number].to);
        let far = if from == to { format!("loop {number}") } else { from.max(to).to_string() };
        (from.min(to).to_string(), far, number.to_string())
    };
    for (number, size) in labels.iter().enumerate() {
        let (near, far, name) = ends(number);
        if !graph.has_node(&far) {
            graph.set_node(&far, Some(NodeLabel::default()));
        }
        let label = EdgeLabel {
            width: size.x,
            height: size.y,
            labelpos: LabelPos::Center,
            ..EdgeLabel::default()
        };
        graph.set_edge(near, far, Some(label), Some(&name));
    }
    if !nodes.is_empty() {
        // Many edges at one node need room to fan out.
        let busiest = (0..nodes.len())
            .map(|node| diagram.edges.iter().filter(|arrow| arrow.from == node).count())
            .max();
        let ranksep = 70.0 + fan * busiest.unwrap_or_default().min(12) as f64;
        let options = LayoutOptions {
            rankdir: RankDir::LR,
            nodesep: 20.0,
            edgesep: 10.0,
            ranksep,
            ..LayoutOptions::default()
        };
        dagre::layout(&mut graph, Some(options));
    }

    let area = |x: Option<f64>, y: Option<f64>, size: DVec2| {
        Area::around(DVec2::new(x.unwrap_or_default(), y.unwrap_or_default()), size / 2.0)
    };
    let nodes = nodes.iter().enumerate().filter_map(|(number, &size)| {
        graph.node(&number.to_string()).map(|node| area(node.x, node.y, size))
    });
    let edges = labels.iter().enumerate().filter_map(|(number, &size)| {
        let (near, far, name) = ends(number);
        let edge = graph.edge(&near, &far, Some(&name))?;
        let bends = edge.points.get(1..edge.points.len().saturating_sub(1)).unwrap_or_default();
        Some(Route {
            label: area(edge.x, edge.y, size),
            points: bends.iter().map(|point| DVec2::new(point.x, point.y)).collect(),
        })
    });
    let mut layout = Layout {
        size: DVec2::ZERO,
        is_downward: false,
        nodes: nodes.collect(),
        edges: edges.collect(),
    };
    layout.straighten(diagram);
    layout.fit();
    layout
}

fn middle(area: Area) -> DVec2 {
    (area.min + area.max) / 2.0
}

impl Layout {
    fn boxes(&self) -> impl Iterator<Item = Area> {
        self.nodes.iter().copied().chain(self.edges.iter().map(|route| route.label))
    }

    /// Makes each route level across every column of boxes, so that it bends only in the gaps between them.
    fn straighten(&mut self, diagram: &Diagram) {
        let boxes: Vec<_> = self.boxes().collect();
        let across = |point: DVec2| {
            let column = boxes.iter().filter(|area| (middle(**area).x - point.x).abs() < 1.0);
            let half = DVec2::X * column.map(|area| area.size().x / 2.0).fold(0.0, f64::max);
            [point - half, point + half]
        };
        // Each side of a node spreads its edges out, in the order in which they come.
        let mut sides = vec![[Vec::new(), Vec::new()]; self.nodes.len()];
        for (number, (arrow, route)) in diagram.edges.iter().zip(&self.edges).enumerate() {
            let height = |point: Option<&DVec2>| point.map_or(0.0, |point| point.y);
            sides[arrow.from.min(arrow.to)][1].push((height(route.points.first()), number));
            if arrow.from != arrow.to {
                sides[arrow.from.max(arrow.to)][0].push((height(route.points.last()), number));
            }
        }
        sides.iter_mut().flatten().for_each(|side| side.sort_by(|a, b| a.0.total_cmp(&b.0)));
        let port = |node: usize, side: usize, edge: usize| {
            let (area, all) = (self.nodes[node], &sides[node][side]);
            let place = all.iter().position(|own| own.1 == edge).unwrap_or_default();
            let y = area.min.y + area.size().y * (place + 1) as f64 / (all.len() + 1) as f64;
            let column = across(DVec2::new(middle(area).x, y))[side];
            [DVec2::new([area.min.x, area.max.x][side], y), column]
        };
        for (number, (arrow, route)) in diagram.edges.iter().zip(&mut self.edges).enumerate() {
            let mut points = port(arrow.from.min(arrow.to), 1, number).to_vec();
            if arrow.from == arrow.to {
                points.extend([across(middle(route.label))[0], middle(route.label)]);
            } else {
                points.extend(route.points.iter().flat_map(|&point| across(point)));
                points.extend(port(arrow.from.max(arrow.to), 0, number).into_iter().rev());
            }
            if arrow.to <= arrow.from {
                points.reverse();
            }
            points.dedup_by(|a, b| a.distance(*b) < 0.5);
            route.points = points;
        }
    }

    /// Moves everything to just inside the margin.
    fn fit(&mut self) {
        let points = self
            .edges
            .iter()
            .flat_map(|route| &route.points)
            .map(|&point| Area::around(point, DVec2::ZERO));
        let all = self
            .boxes()
            .chain(points)
            .reduce(Area::union)
            .unwrap_or(Area::around(DVec2::ZERO, DVec2::ONE))
            .grown(MARGIN);
        let labels = self.edges.iter_mut().map(|route| {
            route.points.iter_mut().for_each(|point| *point -= all.min);
            &mut route.label
        });
        for area in self.nodes.iter_mut().chain(labels) {
            (area.min, area.max) = ((area.min - all.min).round(), (area.max - all.min).round());
        }
        self.size = all.size().ceil();
    }
}
