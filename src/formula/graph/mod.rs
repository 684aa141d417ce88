//! Cells and links that the grid may or may not hold, and what can be measured on them.
//!
//! For shading it is the cells that may be absent, and for a drawn line it is the links. `groups`
//! finds which cells are connected, and `line` whether the links make a loop or a path.

mod groups;
mod line;

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use self::groups::Partition;
use super::{Formula, Number, Term, Truth, Values};
use crate::grid::{Cell, CellMap, Grid, Step};

/// One of a formula's graphs, which all of its measures share. It is compared by its index alone.
#[derive(Clone, Debug)]
pub struct SharedGraph {
    pub index: usize,
    pub(super) graph: Arc<Graph>,
}

impl Deref for SharedGraph {
    type Target = Graph;
    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl PartialEq for SharedGraph {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for SharedGraph {}

impl Hash for SharedGraph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Graph {
    /// In reading order.
    pub vertices: Vec<Vertex>,
    pub links: Vec<Link>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Vertex {
    pub cell: Cell,
    pub present: Truth,
    /// Whether a side of the cell faces the outside or a hole.
    pub is_on_rim: bool,
    /// The index of each of its links, and of the vertex at the link's other end.
    pub exits: Vec<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub ends: [usize; 2],
    pub present: Truth,
}

/// A number that is measured on a graph. Yes and no are 1 and 0, and a vertex is its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// How many groups the cells form.
    Groups,
    /// Whether every group has a cell on the rim.
    ReachesRim,
    /// Whether both vertices are present, and in one group.
    Joins(usize, usize),
    /// Whether the links are one loop, or one path between these ends, with no cell twice.
    Line(Option<[usize; 2]>),
    /// Whether following the links from this vertex ever offers two ways on.
    Forks(usize),
    /// The vertex that is `count` links along from `start`, or [`Measure::NOWHERE`].
    ///
    /// Its bounds assume that a drawn link is the only way on, so that a line is judged while it is
    /// still being drawn. A rule that reads it must therefore forbid [`Measure::Forks`].
    Along { start: usize, count: usize },
}

impl Measure {
    /// The value of [`Measure::Along`] past the line's end or a fork.
    pub const NOWHERE: i64 = -1;
}

/// What shows that a graph is not as a rule wants it. Lists of cells are never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defect {
    /// These cells can no longer connect to the others.
    CutOff(Vec<Cell>),
    /// These cells can no longer connect to the rim.
    Enclosed(Vec<Cell>),
    Branch(Cell),
    /// A path has a second link at one of its ends.
    Overshoot(Cell),
    /// A line must go on from this cell, and cannot.
    DeadEnd(Cell),
    /// These cells close a loop, where a path is wanted or where more of the line lies elsewhere.
    ShortCircuit(Vec<Cell>),
    /// This piece of a line can no longer connect to the rest.
    Stray(Vec<Cell>),
    /// No link is left to make a loop of.
    NoLoop,
}

impl Graph {
    fn new(grid: &Grid, cells: &CellMap<Truth>, links: Vec<(Cell, Cell, Truth)>) -> Self {
        let vertex = |(cell, &present): (Cell, &Truth)| {
            let inside = grid.shape.neighbours(cell).filter(|&other| grid.is_playable(other));
            let is_on_rim = inside.count() < Step::ORTHOGONAL.len();
            (present != Truth::FALSE).then(|| Vertex { cell, present, is_on_rim, exits: vec![] })
        };
        let vertices = cells.iter().filter_map(vertex).collect();
        let mut graph = Self { vertices, links: Vec::new() };
        for (a, b, present) in links {
            if let (Some(a), Some(b)) = (graph.index_of(a), graph.index_of(b)) {
                graph.vertices[a].exits.push((graph.links.len(), b));
                graph.vertices[b].exits.push((graph.links.len(), a));
                graph.links.push(Link { ends: [a, b], present });
            }
        }
        graph
    }

    /// The cells for which a truth holds, linked by their sides.
    pub fn of_cells(grid: &Grid, cells: &CellMap<Truth>) -> Self {
        let sides = grid.shape.edges().map(|edge| edge.cells());
        Self::new(grid, cells, sides.map(|(a, b)| (a, b, Truth::TRUE)).collect())
    }

    /// Every cell, and the links for which a truth holds.
    pub fn of_links(grid: &Grid, links: Vec<(Cell, Cell, Truth)>) -> Self {
        Self::new(grid, &CellMap::from_fn(grid.shape, |cell| grid.is_playable(cell).into()), links)
    }

    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        self.vertices.binary_search_by_key(&cell, |vertex| vertex.cell).ok()
    }

    /// The truths that say which vertices and links are present, except those that always hold.
    pub fn truths(&self) -> impl Iterator<Item = Truth> {
        let cells = self.vertices.iter().map(|vertex| vertex.present);
        cells.chain(self.links.iter().map(|link| link.present)).filter(|&t| t != Truth::TRUE)
    }

    fn cells(&self, vertices: impl IntoIterator<Item = usize>) -> Vec<Cell> {
        vertices.into_iter().map(|vertex| self.vertices[vertex].cell).collect()
    }
}

/// Which of a graph's vertices and links are present on a partial position.
#[derive(Clone)]
pub struct GraphState {
    vertices: Vec<Option<bool>>,
    links: Vec<Option<bool>>,
    groups: OnceCell<[Partition; 2]>,
}

impl GraphState {
    pub fn new(graph: &Graph, truth: impl Fn(Truth) -> Option<bool>) -> Self {
        let truth = |present| if present == Truth::TRUE { Some(true) } else { truth(present) };
        Self {
            vertices: graph.vertices.iter().map(|vertex| truth(vertex.present)).collect(),
            links: graph.links.iter().map(|link| truth(link.present)).collect(),
            groups: OnceCell::new(),
        }
    }

    pub fn present_cells(&self, graph: &Graph) -> Vec<Cell> {
        graph.cells((0..self.vertices.len()).filter(|&vertex| self.is_sure(vertex)))
    }

    fn is_sure(&self, vertex: usize) -> bool {
        self.vertices[vertex] == Some(true)
    }

    /// The measure's possible values, or `None` if the position does not narrow them.
    pub fn measure(&self, graph: &Graph, measure: Measure) -> Option<Values> {
        let answer = match measure {
            Measure::Groups => return Some(self.group_count(graph)),
            Measure::Along { start, count } => {
                return self.along(graph, start, count).map(Values::only);
            }
            Measure::ReachesRim => self.reaches_rim(graph),
            Measure::Joins(a, b) => self.joins(graph, a, b),
            Measure::Line(ends) => self.is_line(graph, ends),
            Measure::Forks(start) => self.forks(graph, start),
        };
        answer.map(|holds| Values::only(holds.into()))
    }

    /// Why there is more than one group, or why the answer to another measure is no.
    pub fn defect(&self, graph: &Graph, measure: Measure) -> Option<Defect> {
        match measure {
            Measure::Groups => self.cut_off(graph).map(Defect::CutOff),
            Measure::ReachesRim => self.enclosed(graph).map(Defect::Enclosed),
            Measure::Line(ends) => self.line_defect(graph, ends),
            Measure::Joins(..) | Measure::Forks(_) | Measure::Along { .. } => None,
        }
    }
}

/// Graphs.
impl Formula {
    pub fn measure(&mut self, graph: &SharedGraph, measure: Measure) -> Term {
        self.add_number(Number::Measure(graph.clone(), measure), |_| {
            let known = GraphState::new(graph, |_| None).measure(graph, measure);
            known.unwrap_or_else(|| match measure {
                Measure::Along { start, count } => graph.within_reach(start, count),
                _ => Values::range(0, 1),
            })
        })
    }

    /// Whether the answer to a measure that is a yes or no is yes.
    pub fn affirms(&mut self, graph: &SharedGraph, measure: Measure) -> Truth {
        let answer = self.measure(graph, measure);
        self.equal(answer, 1)
    }
}
