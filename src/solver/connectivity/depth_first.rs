//! One depth-first search over the nodes that may be present, which also finds the cut nodes.

use super::GroupCount;
use crate::solver::sat::{Lit, Trail};

const UNSEEN: usize = usize::MAX;

/// What the last search found. It is kept only to reuse its allocations.
#[derive(Clone, Default)]
pub struct DepthFirst {
    /// By node: whether it is present.
    states: Vec<Option<bool>>,
    /// By node: how many nodes were entered before it.
    order: Vec<usize>,
    entered: usize,
    stack: Vec<Visit>,
    /// The undecided nodes without which two present ones would be cut apart.
    cuts: Vec<usize>,
}

/// A node on the way from the search's root.
#[derive(Clone, Copy)]
struct Visit {
    node: usize,
    /// How many of its neighbours have been tried.
    tried: usize,
    /// The least `order` of any node next to this one or to one beneath it: its low-link.
    earliest: usize,
    /// Whether it or any node beneath it is present.
    is_occupied: bool,
}

impl DepthFirst {
    /// Returns the least possible number of groups: the number of connected areas, of nodes that
    /// are not absent, that have a present node.
    pub fn run(&mut self, graph: &GroupCount, trail: &Trail) -> usize {
        self.states.clear();
        self.states.extend(graph.nodes.iter().map(|&lit| trail.value(lit)));
        self.order.clear();
        self.order.resize(graph.nodes.len(), UNSEEN);
        self.cuts.clear();
        self.entered = 0;
        let mut areas = 0;
        for root in 0..graph.nodes.len() {
            if self.states[root] == Some(true) && self.order[root] == UNSEEN {
                self.explore(graph, root);
                areas += 1;
            }
        }
        areas
    }

    /// Searches one area. The root is present, so a node is a cut if it is the only way from the
    /// root to another present node.
    fn explore(&mut self, graph: &GroupCount, root: usize) {
        let mut visit = self.enter(root);
        loop {
            if let Some(&next) = graph.neighbours[visit.node].get(visit.tried) {
                visit.tried += 1;
                if self.order[next] != UNSEEN {
                    visit.earliest = visit.earliest.min(self.order[next]);
                } else if self.states[next] != Some(false) {
                    self.stack.push(visit);
                    visit = self.enter(next);
                }
                continue;
            }
            let Some(mut parent) = self.stack.pop() else { return };
            let hangs = visit.is_occupied && visit.earliest >= self.order[parent.node];
            if hangs && self.states[parent.node].is_none() {
                self.cuts.push(parent.node);
            }
            parent.earliest = parent.earliest.min(visit.earliest);
            parent.is_occupied |= visit.is_occupied;
            visit = parent;
        }
    }

    fn enter(&mut self, node: usize) -> Visit {
        self.order[node] = self.entered;
        self.entered += 1;
        let is_occupied = self.states[node] == Some(true);
        Visit { node, tried: 0, earliest: self.order[node], is_occupied }
    }

    /// What must hold if there are to be no more groups than the least: cut nodes are present, and
    /// nodes out of reach are not.
    pub fn without_more_groups(&self, graph: &GroupCount) -> impl Iterator<Item = Lit> {
        let is_stranded = |&node: &usize| self.states[node].is_none() && self.order[node] == UNSEEN;
        let stranded = (0..graph.nodes.len()).filter(is_stranded);
        let cuts = self.cuts.iter().map(|&node| graph.nodes[node]);
        cuts.chain(stranded.map(|node| !graph.nodes[node]))
    }

    /// The greatest possible number of groups: those of the present nodes, and one for each
    /// undecided node that is next to none of them.
    pub fn most_groups(&self, graph: &GroupCount) -> usize {
        let is_present = |&node: &usize| self.states[node] == Some(true);
        let (mut is_counted, mut pending) = (vec![false; graph.nodes.len()], Vec::new());
        let mut groups = 0;
        for first in (0..graph.nodes.len()).filter(is_present) {
            groups += usize::from(!is_counted[first]);
            pending.push(first);
            while let Some(node) = pending.pop() {
                if !std::mem::replace(&mut is_counted[node], true) && is_present(&node) {
                    pending.extend(&graph.neighbours[node]);
                }
            }
        }
        let loners = self
            .states
            .iter()
            .zip(is_counted)
            .filter(|(state, counted)| state.is_none() && !counted);
        groups + loners.count()
    }
}
