//! Runs a tree on `bonsai-bt`, one leaf at a time.

use bonsai_bt::{ActionArgs, BT, Behavior, Event};
use serde::{Deserialize, Serialize};

use super::{Leaf, Tree, TreeError};

/// How a node stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is under way.
    Running,
    /// It has succeeded.
    Success,
    /// It has failed.
    Failure,
}

impl From<bool> for Status {
    fn from(has_succeeded: bool) -> Self {
        if has_succeeded { Self::Success } else { Self::Failure }
    }
}

#[derive(Clone, Copy, Debug)]
enum Action {
    /// The leaf of this number.
    Leaf(usize),
    /// A node with no children, which `bonsai-bt` does not take.
    Empty(bool),
}

/// A tree that is being run. The host does the [current](Run::current) leaf, for as long as that takes,
/// and [reports](Run::report) how it went.
///
/// It is serialised as its tree and those reports, so after loading it goes on at the same leaf.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub struct Run {
    tree: Tree,
    leaves: Vec<Leaf>,
    /// The number of each leaf that is done, with whether it succeeded.
    reports: Vec<(usize, bool)>,
    runner: BT<Action, ()>,
    /// The number of the current leaf, or whether the tree has succeeded.
    at: Result<usize, bool>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    tree: Tree,
    reports: Vec<bool>,
}

impl From<Saved> for Run {
    fn from(saved: Saved) -> Self {
        let mut run = Self::new(saved.tree);
        saved.reports.into_iter().for_each(|has_succeeded| run.report(has_succeeded));
        run
    }
}

impl From<Run> for Saved {
    fn from(run: Run) -> Self {
        Self { tree: run.tree, reports: run.reports.iter().map(|&(_, report)| report).collect() }
    }
}

impl PartialEq for Run {
    fn eq(&self, other: &Self) -> bool {
        (&self.tree, &self.reports) == (&other.tree, &other.reports)
    }
}

fn behaviour(tree: &Tree, leaves: &mut Vec<Leaf>) -> Behavior<Action> {
    let children: Vec<_> = tree.children().iter().map(|child| behaviour(child, leaves)).collect();
    match tree {
        Tree::Leaf(leaf) => {
            leaves.push(leaf.clone());
            Behavior::Action(Action::Leaf(leaves.len() - 1))
        }
        _ if children.is_empty() => {
            Behavior::Action(Action::Empty(matches!(tree, Tree::Sequence(..))))
        }
        Tree::Priority(..) => Behavior::Select(children),
        Tree::Sequence(..) => Behavior::Sequence(children),
    }
}

/// The leaf that comes after `skip` others.
fn leaf_mut<'t>(tree: &'t mut Tree, skip: &mut usize) -> Option<&'t mut Tree> {
    match tree {
        Tree::Priority(_, children) | Tree::Sequence(_, children) => {
            children.iter_mut().find_map(|child| leaf_mut(child, skip))
        }
        Tree::Leaf(_) => (std::mem::replace(skip, skip.saturating_sub(1)) == 0).then_some(tree),
    }
}

impl Run {
    /// Starts a tree.
    pub fn new(tree: Tree) -> Self {
        let mut leaves = Vec::new();
        let runner = BT::new(behaviour(&tree, &mut leaves), ());
        let mut run = Self { tree, leaves, reports: Vec::new(), runner, at: Ok(0) };
        run.advance(None);
        run
    }

    fn advance(&mut self, mut report: Option<bool>) {
        let ticked =
            self.runner.tick(&Event::zero_dt_args(), &mut |args: ActionArgs<'_, _, _>, ()| {
                let outcome = match *args.action {
                    Action::Empty(outcome) => Some(outcome),
                    Action::Leaf(leaf) => {
                        self.at = Ok(leaf);
                        report.take()
                    }
                };
                let done = |is_good| if is_good { bonsai_bt::Success } else { bonsai_bt::Failure };
                (outcome.map_or(bonsai_bt::Running, done), 0.0)
            });
        if let Some((status, _)) = ticked.filter(|&(status, _)| status != bonsai_bt::Running) {
            self.at = Err(status == bonsai_bt::Success);
        }
    }

    /// The tree.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// How the whole tree stands.
    pub fn status(&self) -> Status {
        self.at.map_or_else(Status::from, |_| Status::Running)
    }

    /// The leaf to do now, unless the tree has ended.
    pub fn current(&self) -> Option<&Leaf> {
        self.remaining().first()
    }

    /// The current leaf, and all that stand after it in the tree.
    pub fn remaining(&self) -> &[Leaf] {
        self.at.map_or(&[], |at| &self.leaves[at..])
    }

    /// Ends the current leaf, and goes on to the next.
    pub fn report(&mut self, has_succeeded: bool) {
        if let Ok(leaf) = self.at {
            self.reports.push((leaf, has_succeeded));
            self.advance(Some(has_succeeded));
        }
    }

    /// Does leaves with `act`, until one is still running or the tree ends.
    pub fn tick(&mut self, mut act: impl FnMut(&Leaf) -> Status) -> Status {
        while let Some(status) = self.current().map(&mut act).filter(|&s| s != Status::Running) {
            self.report(status == Status::Success);
        }
        self.status()
    }

    /// Puts a tree in place of the current leaf, as a [`Leaf::Plan`] calls for.
    ///
    /// # Errors
    /// If the whole would be too deep to be saved. Nothing has changed then.
    pub fn graft(&mut self, branch: Tree) -> Result<(), TreeError> {
        let Ok(mut skip) = self.at else { return Ok(()) };
        let mut saved = Saved::from(self.clone());
        if let Some(leaf) = leaf_mut(&mut saved.tree, &mut skip) {
            *leaf = branch;
        }
        if saved.tree.is_too_deep() {
            return Err(TreeError::TooDeep);
        }
        *self = saved.into();
        Ok(())
    }

    /// Every node with its depth and how it stands, parents before children, for showing a live tree.
    /// A node that has not been reached has no status.
    pub fn nodes(&self) -> Vec<(usize, &Tree, Option<Status>)> {
        let mut nodes = Vec::new();
        self.mark(&self.tree, (0, true), &mut 0, &mut nodes);
        nodes
    }

    fn mark<'t>(
        &self,
        node: &'t Tree,
        (depth, is_reached): (usize, bool),
        leaves: &mut usize,
        nodes: &mut Vec<(usize, &'t Tree, Option<Status>)>,
    ) -> Status {
        let own = nodes.len();
        nodes.push((depth, node, None));
        let onward = Status::from(matches!(node, Tree::Sequence(..)));
        let mut status = onward;
        for child in node.children() {
            let is_next = status == onward;
            let found = self.mark(child, (depth + 1, is_reached && is_next), leaves, nodes);
            status = if is_next { found } else { status };
        }
        if let Tree::Leaf(_) = node {
            let report = self.reports.binary_search_by_key(leaves, |&(leaf, _)| leaf);
            status = report.map_or(Status::Running, |found| self.reports[found].1.into());
            *leaves += 1;
        }
        nodes[own].2 = is_reached.then_some(status);
        status
    }
}
