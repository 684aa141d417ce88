//! Whether a graph's links make a loop or a path, and where they lead.

use itertools::Itertools;

use super::groups::Partition;
use super::{Defect, Graph, GraphState, Link, Measure, Vertex};
use crate::formula::Values;

impl Measure {
    /// How many links a line with these ends, or a loop, has at a vertex that it visits.
    pub fn links_at(vertex: usize, ends: Option<[usize; 2]>) -> usize {
        2 - ends.iter().flatten().filter(|&&end| end == vertex).count()
    }
}

impl Graph {
    /// The vertices at which a line from `start` can be after `count` links, whatever is drawn.
    pub(super) fn within_reach(&self, start: usize, count: usize) -> Values {
        let from = self.vertices[start].cell;
        let is_straight = |link: &Link| {
            let [a, b] = link.ends.map(|end| self.vertices[end].cell);
            a.distance(b) == 1
        };
        // An orthogonal link changes colour on a chessboard, and a diagonal one has distance 2.
        let by_sides = self.links.iter().all(is_straight);
        let may_be_there = |vertex: &Vertex| match from.distance(vertex.cell) {
            0 => false,
            gap if by_sides => gap <= count && gap % 2 == count % 2,
            gap => gap <= 2 * count,
        };
        let places = self.vertices.iter().positions(may_be_there).map(|v| Values::only(v as i64));
        places.fold(Values::only(Measure::NOWHERE), Values::union)
    }
}

impl GraphState {
    /// The vertices whose link to `vertex` is in `state`: `Some(true)` is drawn, `None` undecided.
    fn exits(
        &self,
        graph: &Graph,
        vertex: usize,
        state: Option<bool>,
    ) -> impl Iterator<Item = usize> {
        let exits = graph.vertices[vertex].exits.iter();
        exits.filter(move |&&(link, _)| self.links[link] == state).map(|&(_, other)| other)
    }

    pub(super) fn is_line(&self, graph: &Graph, ends: Option<[usize; 2]>) -> Option<bool> {
        match self.line_defect(graph, ends) {
            Some(_) => Some(false),
            None => self.links.iter().all(Option::is_some).then_some(true),
        }
    }

    pub(super) fn line_defect(&self, graph: &Graph, ends: Option<[usize; 2]>) -> Option<Defect> {
        let vertices = || 0..graph.vertices.len();
        let cell = |vertex: usize| graph.vertices[vertex].cell;
        let sorted_cells = |group: &[usize]| graph.cells(group.iter().copied().sorted());
        let drawn = vertices().map(|v| self.exits(graph, v, Some(true)).count()).collect_vec();
        let wanted = |vertex: usize| Measure::links_at(vertex, ends);
        let is_end = |vertex: usize| wanted(vertex) < 2;
        if let Some(vertex) = vertices().find(|&vertex| drawn[vertex] > wanted(vertex)) {
            let defect = if is_end(vertex) { Defect::Overshoot } else { Defect::Branch };
            return Some(defect(cell(vertex)));
        }

        // A cell with all the links that it needs can take no more, crossed out or not.
        let has_room = |vertex: usize| drawn[vertex] < wanted(vertex);
        let is_visited = |vertex: usize| drawn[vertex] > 0 || is_end(vertex);
        let may_link = |link: usize| {
            self.links[link].unwrap_or_else(|| graph.links[link].ends.into_iter().all(has_room))
        };
        let is_stuck = |&vertex: &usize| {
            is_visited(vertex) && has_room(vertex) && !self.exits(graph, vertex, None).any(has_room)
        };
        if let Some(vertex) = vertices().find(is_stuck) {
            return Some(Defect::DeadEnd(cell(vertex)));
        }

        let possible = Partition::new(graph, |_| true, may_link);
        let pieces = possible.iter().filter(|group| group.iter().any(|&v| is_visited(v)));
        if pieces.clone().nth(1).is_none() {
            let is_missing = ends.is_none() && !(0..graph.links.len()).any(may_link);
            return is_missing.then_some(Defect::NoLoop);
        }
        if let Some(ring) = pieces.clone().find(|group| group.iter().all(|&v| drawn[v] == 2)) {
            return Some(Defect::ShortCircuit(sorted_cells(ring)));
        }
        let ends_in = |group: &[usize]| group.iter().filter(|&&vertex| is_end(vertex)).count();
        let stray = pieces.min_by_key(|group| (ends_in(group), group.len()))?;
        let stray = stray.iter().copied().filter(|&vertex| is_visited(vertex)).collect_vec();
        Some(Defect::Stray(sorted_cells(&stray)))
    }

    /// The vertices from `start` for as long as exactly one drawn link leads on. No vertex comes
    /// twice, since returning to one would need a fork.
    fn walk(&self, graph: &Graph, start: usize) -> impl Iterator<Item = usize> {
        let onward = move |&(last, vertex): &(usize, usize)| {
            let ways = self.exits(graph, vertex, Some(true)).filter(|&next| next != last);
            Some((vertex, ways.exactly_one().ok()?))
        };
        std::iter::successors(Some((start, start)), onward).map(|(_, vertex)| vertex)
    }

    fn is_open(&self, graph: &Graph, vertex: usize) -> bool {
        self.exits(graph, vertex, None).next().is_some()
    }

    pub(super) fn forks(&self, graph: &Graph, start: usize) -> Option<bool> {
        let last = self.walk(graph, start).last()?;
        if self.exits(graph, last, Some(true)).count() > 1 {
            return Some(true);
        }
        (!self.walk(graph, start).any(|vertex| self.is_open(graph, vertex))).then_some(false)
    }

    pub(super) fn along(&self, graph: &Graph, start: usize, count: usize) -> Option<i64> {
        match self.walk(graph, start).enumerate().take(count + 1).last()? {
            (taken, vertex) if taken == count => Some(vertex as i64),
            (_, last) => (!self.is_open(graph, last)).then_some(Measure::NOWHERE),
        }
    }
}
