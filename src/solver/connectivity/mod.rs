//! How many groups the present nodes of a graph form, as a propagator.
//!
//! It is the one propagator behind every measure of a graph. A link that may be absent is a node of
//! its own, between its two ends.
//!
//! - `depth_first` looks over a graph once whenever one of its literals has changed.
//! - `explain` says why, when conflict analysis asks.

mod depth_first;
mod explain;

use std::sync::Arc;

use depth_first::DepthFirst;
use explain::Bound;

use super::sat::{Antecedent, FalseClause, Lit, Theory, Trail};

/// A graph with a literal for each node, and the number of its groups.
pub struct GroupCount {
    /// By node: whether it is present.
    pub nodes: Vec<Lit>,
    pub neighbours: Vec<Vec<usize>>,
    /// By `k`: whether there are more than `k` groups. Each implies the one before, by a clause.
    pub more_than: Vec<Lit>,
}

impl GroupCount {
    fn exceeds(&self, count: usize) -> Lit {
        self.more_than.get(count).copied().unwrap_or(Lit::FALSE)
    }
}

/// A literal that was implied, and the bound on the groups of a graph that it follows from.
#[derive(Clone, Copy)]
struct Deduction {
    graph: usize,
    lit: Lit,
    bound: Bound,
}

#[derive(Clone, Default)]
pub struct Connectivity {
    graphs: Vec<Arc<GroupCount>>,
    /// By variable: the graphs that it is part of.
    watchers: Vec<Vec<usize>>,
    /// The graphs that have changed since they were last searched.
    stale: Vec<usize>,
    is_stale: Vec<bool>,
    /// How much of the trail has been seen.
    read: usize,
    /// The deductions that are on the trail. A reason's tag is an index into this.
    deductions: Vec<Deduction>,
    /// `read` and the number of deductions at the end of each level below the current one.
    saved: Vec<(usize, usize)>,
    search: DepthFirst,
}

impl Connectivity {
    /// Set in the tags of this propagator's reasons, and in no other's.
    pub const TAG: u32 = 1 << 30;

    pub fn add(&mut self, graph: GroupCount) {
        let index = self.graphs.len();
        for lit in graph.nodes.iter().chain(&graph.more_than) {
            self.watchers.resize(self.watchers.len().max(lit.var() + 1), Vec::new());
            self.watchers[lit.var()].push(index);
        }
        self.graphs.push(Arc::new(graph));
        self.stale.push(index);
        self.is_stale.push(true);
    }

    fn notice_changes(&mut self, trail: &Trail) {
        for lit in &trail.lits()[self.read..] {
            for &graph in self.watchers.get(lit.var()).into_iter().flatten() {
                if !std::mem::replace(&mut self.is_stale[graph], true) {
                    self.stale.push(graph);
                }
            }
        }
        self.read = trail.lits().len();
    }

    fn examine(&mut self, index: usize, trail: &mut Trail) -> Result<(), FalseClause> {
        let Self { graphs, search, deductions, .. } = self;
        let graph = &*graphs[index];
        let mut imply = |trail: &mut Trail, lit: Lit, bound: Bound| {
            if trail.is_true(lit) {
                return Ok(());
            }
            let tag = Self::TAG | deductions.len() as u32;
            deductions.push(Deduction { graph: index, lit, bound });
            trail.imply(lit, Antecedent::Theory(tag))
        };
        let least = search.run(graph, trail);
        if let Some(fewer) = least.checked_sub(1) {
            // The lowest rung that is false makes for the shortest reason.
            let count = (0..fewer).find(|&k| trail.is_false(graph.exceeds(k))).unwrap_or(fewer);
            imply(trail, graph.exceeds(count), Bound::MoreThan(count))?;
        }
        if trail.is_false(graph.exceeds(least)) {
            let mut forced = search.without_more_groups(graph);
            forced.try_for_each(|lit| imply(trail, lit, Bound::MoreThan(least)))
        } else {
            let most = search.most_groups(graph);
            imply(trail, !graph.exceeds(most), Bound::AtMost)
        }
    }
}

impl Theory for Connectivity {
    fn propagate(&mut self, trail: &mut Trail) -> Result<(), FalseClause> {
        if self.graphs.is_empty() {
            return Ok(());
        }
        self.notice_changes(trail);
        // Return once a graph implies anything, so that the cheaper clauses propagate it first.
        while self.read == trail.lits().len()
            && let Some(graph) = self.stale.pop()
        {
            self.is_stale[graph] = false;
            self.examine(graph, trail)?;
        }
        Ok(())
    }

    fn push_level(&mut self) {
        self.saved.push((self.read, self.deductions.len()));
    }

    fn pop_to(&mut self, level: usize) {
        let (read, deductions) = self.saved[level];
        self.read = read;
        self.deductions.truncate(deductions);
        self.saved.truncate(level);
        self.stale.drain(..).for_each(|graph| self.is_stale[graph] = false);
    }

    fn explain(&self, tag: u32, trail: &Trail, length: usize, causes: &mut Vec<Lit>) {
        let Deduction { graph, lit, bound } = self.deductions[(tag ^ Self::TAG) as usize];
        self.graphs[graph].explain(lit, bound, trail, length, causes);
    }
}
