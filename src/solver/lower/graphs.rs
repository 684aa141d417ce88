//! The measures of a graph, as a few clauses around the connectivity propagator.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::circuit::Circuit;
use super::planar::Shading;
use super::terms::Lowering;
use crate::formula::{Graph, Measure, SharedGraph, Values};
use crate::solver::connectivity::GroupCount;
use crate::solver::ladder::Ladder;
use crate::solver::sat::Lit;

/// What several measures of one graph share.
#[derive(Default)]
pub struct LoweredGraphs {
    /// By graph and two vertices, the lower first: whether they are in one group.
    joins: FxHashMap<(usize, usize, usize), Lit>,
    /// By graph and first vertex.
    walks: FxHashMap<(usize, usize), Itinerary>,
    pub shadings: Vec<Shading>,
}

/// Where the links lead from one vertex.
struct Itinerary {
    /// By the number of links taken, then by vertex: whether the walk is there.
    at: Vec<Vec<Lit>>,
    forks: Lit,
}

/// A graph with a literal for each vertex and each link.
struct GraphLits<'g> {
    graph: &'g Graph,
    vertices: Vec<Lit>,
    links: Vec<Lit>,
}

impl GraphLits<'_> {
    fn links_of(&self, vertex: usize) -> impl Iterator<Item = Lit> {
        self.graph.vertices[vertex].exits.iter().map(|&(link, _)| self.links[link])
    }

    /// The graph as the propagator takes it: a literal and the neighbours for each node. A link
    /// that may be absent becomes a node, and its literal must imply those of its ends.
    fn as_nodes(&self) -> (Vec<Lit>, Vec<Vec<usize>>) {
        let (mut nodes, mut neighbours) =
            (self.vertices.clone(), vec![vec![]; self.vertices.len()]);
        for (link, &lit) in self.graph.links.iter().zip(&self.links) {
            let [a, b] = link.ends;
            let (from_a, from_b) =
                if lit == Lit::TRUE { (b, a) } else { (nodes.len(), nodes.len()) };
            neighbours[a].push(from_a);
            neighbours[b].push(from_b);
            if lit != Lit::TRUE {
                nodes.push(lit);
                neighbours.push(vec![a, b]);
            }
        }
        (nodes, neighbours)
    }
}

impl<'a> Lowering<'a, '_> {
    pub fn measure(&mut self, graph: &'a SharedGraph, measure: Measure) -> Option<Ladder> {
        let answer = match measure {
            Measure::Groups => return Some(self.groups_of(graph)),
            Measure::Along { start, count } => {
                let here = self.walk(graph, start)?.at[count].clone();
                let nowhere = !self.circuit.any(here.iter().copied());
                return Some(
                    self.circuit.cases((0..).zip(here).chain([(Measure::NOWHERE, nowhere)])),
                );
            }
            Measure::ReachesRim => self.reaches_rim(graph),
            Measure::Joins(a, b) => self.joins(graph, a, b),
            Measure::Line(ends) => self.is_line(graph, ends)?,
            Measure::Forks(start) => self.walk(graph, start)?.forks,
        };
        Some(Ladder::flag(answer))
    }

    fn graph_lits(&mut self, graph: &'a SharedGraph) -> GraphLits<'a> {
        let vertices = graph.vertices.iter().map(|vertex| self.truth(vertex.present)).collect();
        let links = graph.links.iter().map(|link| self.truth(link.present)).collect();
        GraphLits { graph, vertices, links }
    }

    fn groups_of(&mut self, graph: &'a SharedGraph) -> Ladder {
        let lits = self.graph_lits(graph);
        let count = self.circuit.count_groups(lits.as_nodes());
        self.note_shading(&lits, !count.above(1), false);
        count
    }

    /// Whether every group touches the rim. With the outside as one more node, next to all of the
    /// rim, there is then just one group.
    fn reaches_rim(&mut self, graph: &'a SharedGraph) -> Lit {
        let lits = self.graph_lits(graph);
        let (mut nodes, mut neighbours) = lits.as_nodes();
        let rim = lits.graph.vertices.iter().positions(|vertex| vertex.is_on_rim).collect_vec();
        rim.iter().for_each(|&vertex| neighbours[vertex].push(nodes.len()));
        nodes.push(Lit::TRUE);
        neighbours.push(rim);
        let holds = !self.circuit.count_groups((nodes, neighbours)).above(1);
        self.note_shading(&lits, holds, true);
        holds
    }

    fn note_shading(&mut self, lits: &GraphLits, is_connected: Lit, goes_outside: bool) {
        let cells = lits.graph.vertices.iter().map(|vertex| vertex.cell);
        let cells = cells.zip(lits.vertices.iter().copied()).collect();
        self.graphs.shadings.push(Shading { cells, is_connected, goes_outside });
    }

    /// Whether `a` and `b` are in one group. The group of `a` is encoded as the one connected set
    /// that holds `a` and every present neighbour of its own members.
    fn joins(&mut self, graph: &'a SharedGraph, a: usize, b: usize) -> Lit {
        let key = |b: usize| (graph.index, a.min(b), a.max(b));
        if let Some(&lit) = self.graphs.joins.get(&key(b)) {
            return lit;
        }
        let whole = self.graph_lits(graph);
        let member = |other: usize| {
            let fresh = || if other == a { whole.vertices[a] } else { self.circuit.fresh() };
            *self.graphs.joins.entry(key(other)).or_insert_with(fresh)
        };
        let members = (0..whole.vertices.len()).map(member).collect_vec();
        for (vertex, &member) in members.iter().enumerate() {
            self.circuit.clause([!member, whole.vertices[vertex]]);
            self.circuit.clause([!member, members[a]]);
            for &(_, other) in &whole.graph.vertices[vertex].exits {
                self.circuit.clause([!member, !whole.vertices[other], members[other]]);
            }
        }
        let answer = members[b];
        let (nodes, neighbours) = GraphLits { vertices: members, ..whole }.as_nodes();
        let more_than = vec![nodes[a]];
        self.circuit.engine.theory.connectivity.add(GroupCount { nodes, neighbours, more_than });
        answer
    }

    fn is_line(&mut self, graph: &'a SharedGraph, ends: Option<[usize; 2]>) -> Option<Lit> {
        let mut lits = self.graph_lits(graph);
        let mut demands = Vec::new();
        for vertex in 0..lits.vertices.len() {
            let wanted = Measure::links_at(vertex, ends) as i64;
            let count = self.circuit.count(lits.links_of(vertex))?;
            let is_visited =
                if wanted < 2 { Lit::TRUE } else { self.circuit.any(lits.links_of(vertex)) };
            lits.vertices[vertex] = is_visited;
            demands.extend([
                !count.above(wanted),
                self.circuit.or(!is_visited, count.at_least(wanted)),
            ]);
        }
        let pieces = self.circuit.count_groups(lits.as_nodes());
        demands.extend([self.circuit.any(lits.vertices), !pieces.above(1)]);
        Some(self.circuit.all(demands))
    }

    fn walk(&mut self, graph: &'a SharedGraph, start: usize) -> Option<&Itinerary> {
        if !self.graphs.walks.contains_key(&(graph.index, start)) {
            let lits = self.graph_lits(graph);
            let walk = self.circuit.walk(&lits, start)?;
            self.graphs.walks.insert((graph.index, start), walk);
        }
        self.graphs.walks.get(&(graph.index, start))
    }
}

impl Circuit<'_> {
    fn count(&mut self, lits: impl Iterator<Item = Lit>) -> Option<Ladder> {
        let flags = lits.map(Ladder::flag).collect_vec();
        self.add_up(&flags, Values::range(0, flags.len() as i64))
    }

    fn count_groups(&mut self, (nodes, neighbours): (Vec<Lit>, Vec<Vec<usize>>)) -> Ladder {
        let most = nodes.len() as i64;
        let count = self.ladder_of(0..=most, |circuit| circuit.engine.new_implied_lit());
        let more_than = (0..most).map(|groups| count.above(groups)).collect();
        self.engine.theory.connectivity.add(GroupCount { nodes, neighbours, more_than });
        count
    }

    fn walk(&mut self, lits: &GraphLits, start: usize) -> Option<Itinerary> {
        let vertices = || 0..lits.vertices.len();
        let is_fork = |vertex: usize| {
            Some(self.count(lits.links_of(vertex))?.above(if vertex == start { 1 } else { 2 }))
        };
        let is_fork: Vec<Lit> = vertices().map(is_fork).collect::<Option<_>>()?;
        let mut at = vec![vertices().map(|v| Lit::TRUE.signed(v == start)).collect_vec()];
        for taken in 1..lits.vertices.len() {
            let mut arrives = |vertex: usize| {
                let from = |&(link, other): &(usize, usize)| {
                    self.all([at[taken - 1][other], !is_fork[other], lits.links[link]])
                };
                let ways = lits.graph.vertices[vertex].exits.iter().map(from).collect_vec();
                let came_from_it = taken.checked_sub(2).map_or(Lit::FALSE, |back| at[back][vertex]);
                let is_led_here = self.any(ways);
                self.and(is_led_here, !came_from_it)
            };
            let next = vertices().map(|v| if v == start { Lit::FALSE } else { arrives(v) });
            let next = next.collect();
            at.push(self.has_room().then_some(next)?);
        }
        let meets_fork = |vertex: usize| {
            let is_visited = self.any(at.iter().map(|places| places[vertex]));
            self.and(is_visited, is_fork[vertex])
        };
        let forks = vertices().map(meets_fork).collect_vec();
        Some(Itinerary { forks: self.any(forks), at })
    }
}
