//! Which cells a region of a Chaos Construction can still grow to include.

use super::cell_set::{STRIDE, WORDS};
use super::{Cell, CellSet, Edge, Grid, Passages};

/// The edges that are not known to be borders.
#[derive(Clone, Copy, Debug)]
pub struct OpenEdges(Passages<WORDS>);

/// What bounds the growth of one fragment.
pub struct Growth<Fragment, Fits> {
    /// How many more cells it may take in.
    pub spare: usize,
    /// The cells that it is known not to take in.
    pub apart: CellSet,
    /// Gives the fragment of any cell. Taking in a cell takes in its whole fragment, even the
    /// pieces that do not touch it.
    pub fragment: Fragment,
    /// Whether it may take in a cell, as far as that cell alone shows.
    pub fits: Fits,
}

impl OpenEdges {
    pub fn new(edges: impl IntoIterator<Item = Edge>) -> Self {
        let (mut east, mut south) = (CellSet::EMPTY, CellSet::EMPTY);
        for (a, b) in edges.into_iter().map(Edge::cells) {
            if a.row == b.row { &mut east } else { &mut south }.insert(a);
        }
        Self(Passages::new(STRIDE, east.0, south.0))
    }

    /// The cells beside `cells` with no border between.
    pub fn exits(&self, cells: CellSet) -> CellSet {
        CellSet(self.0.grow(cells.0)) - cells
    }

    /// `cell`, and the cells of `within` that it is connected to.
    pub fn flood(&self, cell: Cell, within: CellSet) -> CellSet {
        CellSet(self.0.flood(CellSet::only(cell).0, within.0))
    }

    /// The cells that `cell`'s region can grow to include. The search stops early once `is_enough`
    /// accepts the cells found so far.
    pub fn reach(
        &self,
        cell: Cell,
        growth: Growth<impl Fn(Cell) -> CellSet, impl Fn(Cell) -> bool>,
        is_enough: impl Fn(CellSet) -> bool,
    ) -> CellSet {
        let Growth { spare, apart, fragment, fits } = growth;
        let mates = fragment(cell);
        // due[k]: the cells still to visit that are reached by adding k cells to the fragment.
        let mut due = [CellSet::EMPTY; Grid::MAX_CHAOS_SIDE as usize];
        due[0] = CellSet::only(cell);
        let (mut reach, mut met) = (CellSet::EMPTY, apart | due[0]);
        let mut taken = 0;
        while taken <= spare && !is_enough(reach) {
            let fresh = std::mem::take(&mut due[taken]);
            if fresh.is_empty() {
                taken += 1;
                continue;
            }
            reach |= fresh;
            let mut beside = self.exits(fresh) - met;
            met |= beside;
            due[taken] |= beside & mates;
            beside = beside - mates;
            while let Some(next) = beside.first() {
                let other = fragment(next);
                if taken + other.len() <= spare && other.iter().all(&fits) {
                    due[taken + other.len()] |= other;
                }
                met |= other;
                beside = beside - other;
            }
        }
        reach
    }
}
