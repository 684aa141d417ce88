//! The connected groups of a graph's cells.
//!
//! A *sure* group is connected by cells and links that are known to be present. A *possible* group
//! is connected by all that may be present. However the grid is finished, each real group contains
//! only whole sure groups, and lies within one possible group.

use super::{Graph, GraphState};
use crate::formula::Values;
use crate::grid::Cell;

/// Vertices sorted into the groups that links make of them.
#[derive(Clone)]
pub(super) struct Partition {
    /// By vertex: the index of its group, unless it is left out.
    of: Vec<Option<usize>>,
    /// The members of all groups, one group after another.
    members: Vec<usize>,
    /// Where each group starts in `members`, and where the last ends.
    starts: Vec<usize>,
}

impl Partition {
    pub fn new(
        graph: &Graph,
        has_vertex: impl Fn(usize) -> bool,
        has_link: impl Fn(usize) -> bool,
    ) -> Self {
        let count = graph.vertices.len();
        let (mut of, mut members, mut starts) =
            (vec![None; count], Vec::with_capacity(count), vec![0]);
        for first in (0..count).filter(|&vertex| has_vertex(vertex)) {
            if of[first].is_some() {
                continue;
            }
            let (group, mut next) = (Some(starts.len() - 1), members.len());
            of[first] = group;
            members.push(first);
            while let Some(&vertex) = members.get(next) {
                for &(link, other) in &graph.vertices[vertex].exits {
                    if of[other].is_none() && has_link(link) && has_vertex(other) {
                        of[other] = group;
                        members.push(other);
                    }
                }
                next += 1;
            }
            starts.push(members.len());
        }
        Self { of, members, starts }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[usize]> + Clone {
        self.starts.windows(2).map(|span| &self.members[span[0]..span[1]])
    }

    fn unite(&self, a: usize, b: usize) -> bool {
        self.of[a].is_some() && self.of[a] == self.of[b]
    }
}

impl GraphState {
    /// The sure groups and the possible ones.
    fn groups(&self, graph: &Graph) -> &[Partition; 2] {
        self.groups.get_or_init(|| {
            [false, true].map(|if_open| {
                let has_vertex = |vertex: usize| self.vertices[vertex].unwrap_or(if_open);
                Partition::new(graph, has_vertex, |link| self.links[link].unwrap_or(if_open))
            })
        })
    }

    /// The possible groups that contain a cell known to be present.
    fn occupied(&self, graph: &Graph) -> impl Iterator<Item = &[usize]> + Clone {
        let [_, possible] = self.groups(graph);
        possible.iter().filter(|group| group.iter().any(|&vertex| self.is_sure(vertex)))
    }

    fn sure_cells(&self, graph: &Graph, group: &[usize]) -> Vec<Cell> {
        let mut cells = graph.cells(group.iter().copied().filter(|&vertex| self.is_sure(vertex)));
        cells.sort_unstable();
        cells
    }

    pub(super) fn group_count(&self, graph: &Graph) -> Values {
        let leans_on_one =
            |&(link, other): &(usize, usize)| self.links[link] == Some(true) && self.is_sure(other);
        let may_start_one =
            graph.vertices.iter().zip(&self.vertices).filter(|(vertex, present)| {
                present.is_none() && !vertex.exits.iter().any(leans_on_one)
            });
        let [sure, _] = self.groups(graph);
        let most = sure.iter().count() + may_start_one.count();
        Values::range(self.occupied(graph).count() as i64, most as i64)
    }

    /// If present cells lie in several possible groups, and so can never all connect, the present
    /// cells of the smallest such group.
    pub(super) fn cut_off(&self, graph: &Graph) -> Option<Vec<Cell>> {
        self.occupied(graph).nth(1)?;
        let smallest = self.occupied(graph).min_by_key(|group| group.len())?;
        Some(self.sure_cells(graph, smallest))
    }

    pub(super) fn joins(&self, graph: &Graph, a: usize, b: usize) -> Option<bool> {
        let [sure, possible] = self.groups(graph);
        if sure.unite(a, b) { Some(true) } else { (!possible.unite(a, b)).then_some(false) }
    }

    pub(super) fn reaches_rim(&self, graph: &Graph) -> Option<bool> {
        if self.enclosed(graph).is_some() {
            return Some(false);
        }
        let is_settled = self.vertices.iter().chain(&self.links).all(Option::is_some);
        is_settled.then_some(true)
    }

    pub(super) fn enclosed(&self, graph: &Graph) -> Option<Vec<Cell>> {
        let is_inland = |group: &&[usize]| group.iter().all(|&v| !graph.vertices[v].is_on_rim);
        self.occupied(graph).find(is_inland).map(|group| self.sure_cells(graph, group))
    }
}
