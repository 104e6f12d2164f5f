//! Floods from a few tiles at once, to find out whether they are still joined. They take turns, so the
//! work is in proportion to the parts that are cut off, however large the rest is.

use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use super::grid::Node;

struct Flood {
    /// In the order in which they were found.
    nodes: Vec<Node>,
    /// How many of those have had their neighbours looked at.
    done: usize,
    /// The first of the floods that it has met.
    part: usize,
}

pub(super) struct Floods<N> {
    floods: SmallVec<[Flood; 6]>,
    owners: HashMap<Node, usize>,
    neighbours: N,
}

impl<I: Iterator<Item = Node>, N: Fn(Node) -> I> Floods<N> {
    pub(super) fn new(seeds: impl Iterator<Item = Node>, neighbours: N) -> Self {
        let flood = |(part, seed)| Flood { nodes: vec![seed], done: 0, part };
        let floods: SmallVec<[Flood; 6]> = seeds.enumerate().map(flood).collect();
        let mut owners = HashMap::with_capacity(48);
        owners.extend(floods.iter().map(|flood| (flood.nodes[0], flood.part)));
        Self { floods, owners, neighbours }
    }

    /// The parts that have not met so far.
    pub(super) fn parts(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.floods.len()).filter(|&number| self.floods[number].part == number)
    }

    pub(super) fn is_growing(&self, part: usize) -> bool {
        self.floods.iter().any(|flood| flood.part == part && flood.done < flood.nodes.len())
    }

    /// What has been found of a part, with a seed first.
    pub(super) fn nodes(&self, part: usize) -> impl Iterator<Item = Node> {
        let own = self.floods.iter().filter(move |flood| flood.part == part);
        own.flat_map(|flood| flood.nodes.iter().copied())
    }

    /// How many tiles have been found in all.
    pub(super) fn len(&self) -> usize {
        self.owners.len()
    }

    /// Whether at most one part is not known in full.
    pub(super) fn is_decided(&self) -> bool {
        let mut growing = self.floods.iter().filter(|flood| flood.done < flood.nodes.len());
        growing.next().is_none_or(|first| growing.all(|other| other.part == first.part))
    }

    /// Gives each flood one turn.
    pub(super) fn spread(&mut self) {
        for number in 0..self.floods.len() {
            let flood = &mut self.floods[number];
            let Some(&node) = flood.nodes.get(flood.done) else { continue };
            flood.done += 1;
            for next in (self.neighbours)(node) {
                let owner = *self.owners.entry(next).or_insert_with(|| {
                    self.floods[number].nodes.push(next);
                    number
                });
                let (own, other) = (self.floods[number].part, self.floods[owner].part);
                if own != other {
                    let later = self.floods.iter_mut().filter(|flood| flood.part == own.max(other));
                    later.for_each(|flood| flood.part = own.min(other));
                }
            }
        }
    }

    pub(super) fn decide(&mut self) {
        while !self.is_decided() {
            self.spread();
        }
    }
}
