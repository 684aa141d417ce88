//! Where a formula's nodes live. Equal nodes are stored once, so subterms are shared.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entrant, Graph, LayerId, Node, Number, SharedGraph, Term, Test, Truth, Values};
use crate::grid::{Bits, Cell, CellMap, Claim, Grid, Layer, Purpose, Shape};

/// A set of cells of any grid, by their places in reading order.
type Peers = Bits<{ (Shape::MAX_SIDE as usize).pow(2) / 64 }>;

#[derive(Clone, Debug)]
pub struct Formula {
    grid: Grid,
    numbers: Pool<Number>,
    /// For each term, the values that it can take however the grid is filled.
    ranges: Vec<Values>,
    tests: Pool<Test>,
    /// Each graph, with its index.
    graphs: FxHashMap<Arc<Graph>, usize>,
    /// Each layer, with each cell's eligibility and merit if it is an election.
    layers: Vec<(Layer, Option<CellMap<Entrant>>)>,
    /// For each cell, the cells that share a house or a "no repeats" requirement with it.
    peers: CellMap<Peers>,
    weight: usize,
    depth: u32,
}

#[derive(Clone, Debug)]
struct Pool<T> {
    nodes: Vec<T>,
    depths: Vec<u32>,
    indices: FxHashMap<T, u32>,
}

impl<T: Clone + Eq + Hash> Pool<T> {
    fn new() -> Self {
        Self { nodes: Vec::new(), depths: Vec::new(), indices: FxHashMap::default() }
    }

    fn push(&mut self, node: T, depth: u32) -> u32 {
        let index = self.nodes.len() as u32;
        self.indices.insert(node.clone(), index);
        self.nodes.push(node);
        self.depths.push(depth);
        index
    }
}

impl Formula {
    pub fn new(grid: &Grid) -> Self {
        let mut formula = Self {
            grid: grid.clone(),
            numbers: Pool::new(),
            ranges: Vec::new(),
            tests: Pool::new(),
            graphs: FxHashMap::default(),
            layers: Vec::new(),
            peers: CellMap::from_fn(grid.shape, |_| Peers::EMPTY),
            weight: 0,
            depth: 0,
        };
        formula.tests.push(Test::True, 0);
        grid.houses().iter().for_each(|house| formula.note_distinct(&house.cells));
        formula
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn number(&self, term: Term) -> &Number {
        &self.numbers.nodes[term.index()]
    }

    /// The test behind a truth, whether or not the truth negates it.
    pub fn test(&self, truth: Truth) -> &Test {
        &self.tests.nodes[truth.index()]
    }

    /// The values that a term can take however the grid is filled.
    pub fn range(&self, term: Term) -> Values {
        self.ranges[term.index()]
    }

    pub fn term_count(&self) -> usize {
        self.ranges.len()
    }

    pub fn test_count(&self) -> usize {
        self.tests.nodes.len()
    }

    pub fn graph_count(&self) -> usize {
        self.graphs.len()
    }

    /// Adds a graph, or finds the one that is equal to it.
    pub fn share(&mut self, graph: Graph) -> SharedGraph {
        if let Some((graph, &index)) = self.graphs.get_key_value(&graph) {
            return SharedGraph { index, graph: Arc::clone(graph) };
        }
        let (index, graph) = (self.graphs.len(), Arc::new(graph));
        self.weight += graph.vertices.len() + graph.links.len();
        self.graphs.insert(Arc::clone(&graph), index);
        SharedGraph { index, graph }
    }

    /// The number of nodes and operands, which is what memory and evaluation time grow with.
    pub fn weight(&self) -> usize {
        self.weight
    }

    /// The longest chain of nodes, which is how deep the evaluator and the solver recurse.
    pub fn depth(&self) -> usize {
        self.depth as usize
    }

    pub fn layer(&self, id: LayerId) -> &Layer {
        &self.layers[id.0].0
    }

    pub fn layers(&self) -> impl Iterator<Item = (LayerId, &Layer)> + Clone {
        self.layers.iter().enumerate().map(|(index, (layer, _))| (LayerId(index), layer))
    }

    pub fn layers_for(&self, purpose: Purpose) -> impl Iterator<Item = (LayerId, &Layer)> + Clone {
        self.layers().filter(move |(_, layer)| layer.purpose == purpose)
    }

    pub fn layer_named(&self, name: &str) -> Option<LayerId> {
        self.layers().find(|(_, layer)| layer.name == name).map(|(id, _)| id)
    }

    /// The values that a layer can take at any place.
    pub fn layer_range(&self, id: LayerId) -> Values {
        let values = &self.layer(id).values;
        Values::range(*values.start(), *values.end())
    }

    /// Each cell's eligibility and merit, if the layer is an election: see [`Self::elect`].
    pub fn election(&self, id: LayerId) -> Option<&CellMap<Entrant>> {
        self.layers[id.0].1.as_ref()
    }

    /// Adds a layer, or finds the one of that name.
    pub(super) fn add_layer(&mut self, layer: Layer, bids: Option<CellMap<Entrant>>) -> LayerId {
        self.layer_named(&layer.name).unwrap_or_else(|| {
            self.layers.push((layer, bids));
            LayerId(self.layers.len() - 1)
        })
    }

    /// Records that the rules make these cells' digits differ, which narrows the bounds of sums.
    pub fn note_distinct(&mut self, cells: &[Cell]) {
        let set: Peers = cells.iter().map(|&cell| self.grid.shape.index(cell)).collect();
        cells.iter().for_each(|&cell| self.peers[cell] |= set);
    }

    /// Whether a house or a required "no repeats" holds both cells.
    pub fn must_differ(&self, a: Cell, b: Cell) -> bool {
        a != b && self.peers[a].contains(self.grid.shape.index(b))
    }

    /// Sorts weighted cells into groups of one weight whose digits must all differ.
    pub fn distinct_groups(
        &self,
        cells: impl IntoIterator<Item = (i64, Cell)>,
    ) -> Vec<(i64, Vec<Cell>)> {
        let mut groups: Vec<(i64, Vec<Cell>)> = Vec::new();
        for (weight, cell) in cells {
            let welcomes = |(shared, members): &&mut (i64, Vec<Cell>)| {
                *shared == weight && members.iter().all(|&member| self.must_differ(cell, member))
            };
            match groups.iter_mut().find(welcomes) {
                Some((_, members)) => members.push(cell),
                None => groups.push((weight, vec![cell])),
            }
        }
        groups
    }

    /// If `truth` says exactly that some cells' digits all differ, those cells.
    pub fn cells_kept_distinct(&self, truth: Truth) -> Option<Vec<Cell>> {
        let cell_of = |&term: &Term| match *self.number(term) {
            Number::Digit(cell) => Some(cell),
            _ => None,
        };
        match self.test(truth) {
            Test::Distinct(terms) if !truth.is_negated() => terms.iter().map(cell_of).collect(),
            _ => None,
        }
    }

    /// If `truth` says exactly that two cells share a region, or that they do not, that claim.
    pub fn claim(&self, truth: Truth) -> Option<Claim> {
        match *self.test(truth) {
            Test::Same(a, b) => Some(Claim { a, b, same: !truth.is_negated() }),
            _ => None,
        }
    }

    /// Whether a truth says no more than that some cells share a region and others do not.
    pub fn is_about_regions_only(&self, truth: Truth) -> bool {
        self.conjuncts(truth).into_iter().all(|part| self.claim(part).is_some())
    }

    /// Splits `truth` into the parts of its "and", however deeply nested.
    pub fn conjuncts(&self, truth: Truth) -> Vec<Truth> {
        let (mut found, mut pending) = (Vec::new(), vec![truth]);
        let mut seen = FxHashSet::default();
        while let Some(truth) = pending.pop() {
            match self.test(truth) {
                _ if !seen.insert(truth) => {}
                Test::All(parts) if !truth.is_negated() => pending.extend(parts.iter().rev()),
                _ => found.push(truth),
            }
        }
        found
    }

    /// Adds a term or finds the equal one. `range` is called only for a new node, and a node with
    /// just one possible value becomes a constant.
    pub(super) fn add_number(&mut self, node: Number, range: impl FnOnce(&Self) -> Values) -> Term {
        if let Some(&index) = self.numbers.indices.get(&node) {
            return Term(index);
        }
        let range = range(self);
        if let Some(value) = range.single().filter(|_| !matches!(node, Number::Constant(_))) {
            return self.constant(value);
        }
        let depth = self.account_for(|visit| node.operands(visit));
        self.ranges.push(range);
        Term(self.numbers.push(node, depth))
    }

    pub(super) fn add_test(&mut self, node: Test) -> Truth {
        let known = self.tests.indices.get(&node).copied();
        Truth::of_test(known.unwrap_or_else(|| {
            let depth = self.account_for(|visit| node.operands(visit));
            self.tests.push(node, depth)
        }))
    }

    /// Counts a new node towards the formula's weight and depth, and returns the node's depth.
    fn account_for(&mut self, operands: impl FnOnce(&mut dyn FnMut(Node))) -> u32 {
        let mut deepest = 0;
        operands(&mut |operand| {
            self.weight += 1;
            deepest = deepest.max(match operand {
                Node::Term(term) => self.numbers.depths[term.index()],
                Node::Truth(truth) => self.tests.depths[truth.index()],
            });
        });
        self.weight += 1;
        self.depth = self.depth.max(deepest + 1);
        deepest + 1
    }
}
