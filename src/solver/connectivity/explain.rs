//! Why a bound on the number of groups holds, worked out from the trail as it was at the time.

use std::cmp::Reverse;

use itertools::Itertools;

use super::GroupCount;
use crate::solver::sat::{Lit, Trail};

#[derive(Clone, Copy, Debug)]
pub enum Bound {
    /// If the implied literal were false there would be more groups than this, which is forbidden.
    MoreThan(usize),
    /// The implied literal caps the number of groups at the most that the nodes can still form.
    AtMost,
}

/// Areas of a graph that only ever merge, some of which hold a chosen node.
struct Areas {
    parents: Vec<usize>,
    /// By the root of an area: whether it holds a chosen node.
    is_chosen: Vec<bool>,
}

impl Areas {
    fn root(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    fn merge(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a] = b;
        self.is_chosen[b] |= self.is_chosen[a];
    }
}

impl GroupCount {
    pub(super) fn explain(
        &self,
        implied: Lit,
        bound: Bound,
        trail: &Trail,
        length: usize,
        causes: &mut Vec<Lit>,
    ) {
        // When a literal became true. The negation of `implied` is supposed, and counts as the
        // oldest.
        let since = |lit: Lit| match lit {
            _ if lit.var() == implied.var() => (lit != implied).then_some(0),
            _ => trail.was_true(lit, length).then(|| trail.position_of(lit) + 1),
        };
        let clash = match bound {
            Bound::MoreThan(count) => self.kept_apart(count, since),
            Bound::AtMost => self.kept_together(|lit| since(lit).is_some()),
        };
        causes.extend(clash.into_iter().filter(|&lit| lit != !implied));
    }

    /// A set of true literals that contradict each other: that there are at most `count` groups, a
    /// present node in each of `count + 1` areas, and the absent nodes that part those. Old
    /// literals are preferred, as they let the search jump further back.
    fn kept_apart(&self, count: usize, since: impl Fn(Lit) -> Option<usize>) -> Vec<Lit> {
        let nodes = 0..self.nodes.len();
        let dated = |sign: bool| {
            let since = &since;
            nodes
                .clone()
                .filter_map(move |node| Some((since(self.nodes[node].signed(sign))?, node)))
        };
        let absent = dated(false).sorted_unstable_by_key(|&entry| Reverse(entry)).collect_vec();
        let mut is_open = vec![true; nodes.len()];
        absent.iter().for_each(|&(_, node)| is_open[node] = false);
        let mut areas =
            Areas { parents: nodes.clone().collect(), is_chosen: vec![false; nodes.len()] };
        for node in nodes.clone().filter(|&node| is_open[node]) {
            let earlier = self.neighbours[node].iter().filter(|&&n| n < node && is_open[n]);
            earlier.for_each(|&other| areas.merge(node, other));
        }

        let mut clash = vec![!self.exceeds(count)];
        let oldest_of_its_area = |&(_, node): &(usize, usize)| {
            let root = areas.root(node);
            !std::mem::replace(&mut areas.is_chosen[root], true)
        };
        let chosen = dated(true).sorted_unstable().filter(oldest_of_its_area).take(count + 1);
        clash.extend(chosen.map(|(_, node)| self.nodes[node]));

        for (_, node) in absent {
            let around = self.neighbours[node].iter().copied().filter(|&other| is_open[other]);
            let chosen_around = around.clone().filter_map(|other| {
                let root = areas.root(other);
                areas.is_chosen[root].then_some(root)
            });
            if { chosen_around }.all_equal() {
                around.for_each(|other| areas.merge(node, other));
                is_open[node] = true;
            } else {
                clash.push(!self.nodes[node]);
            }
        }
        clash
    }

    /// The present nodes, and the absent ones that would otherwise start a group.
    fn kept_together(&self, held: impl Fn(Lit) -> bool) -> Vec<Lit> {
        let cause = |(&lit, neighbours): (&Lit, &Vec<usize>)| {
            let is_alone = || neighbours.iter().all(|&other| !held(self.nodes[other]));
            if held(lit) { Some(lit) } else { (held(!lit) && is_alone()).then_some(!lit) }
        };
        self.nodes.iter().zip(&self.neighbours).filter_map(cause).collect()
    }
}
