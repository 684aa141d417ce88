//! Where the regions of a Chaos Construction can still grow.

use super::Possibilities;
use crate::grid::{Cell, CellSet, Edge, Growth, OpenEdges};

pub struct Terrain<'b> {
    board: &'b Possibilities<'b>,
    open: OpenEdges,
}

impl<'b> Terrain<'b> {
    pub fn new(board: &'b Possibilities<'b>) -> Self {
        let is_open = |edge: &Edge| !board.apart(edge.cells().0).contains(edge.cells().1);
        Self { board, open: OpenEdges::new(board.survey.edges.iter().copied().filter(is_open)) }
    }

    /// The cells of `cell`'s fragment that it is connected to already.
    pub fn piece(&self, cell: Cell) -> CellSet {
        self.open.flood(cell, self.board.mates(cell))
    }

    /// The cells beside `cells` with no border between.
    pub fn exits(&self, cells: CellSet) -> CellSet {
        self.open.exits(cells)
    }

    /// The cells that no border separates from `cell`.
    pub fn area(&self, cell: Cell) -> CellSet {
        self.open.flood(cell, self.board.survey.all)
    }

    pub fn areas(&self) -> impl Iterator<Item = CellSet> {
        self.board.survey.all.split(|cell| self.area(cell))
    }

    /// The connected pieces among `cells` of the fragments that are not yet whole regions.
    pub fn growing(&self, cells: CellSet) -> impl Iterator<Item = (Cell, CellSet)> {
        (cells.split(|cell| self.piece(cell)))
            .filter(|piece| piece.len() < self.board.survey.size)
            .filter_map(|piece| Some((piece.first()?, piece)))
    }

    /// The cells that `cell`'s region can get to without crossing a border, repeating a digit or
    /// growing too large.
    pub fn reach(&self, cell: Cell) -> CellSet {
        self.reach_until(cell, |_| false)
    }

    /// Whether `cell` can reach enough cells for a region, the rest of its fragment among them.
    pub fn has_room(&self, cell: Cell) -> bool {
        let (mates, size) = (self.board.mates(cell), self.board.survey.size);
        let is_enough = |reach: CellSet| reach.len() >= size && (mates - reach).is_empty();
        is_enough(self.reach_until(cell, is_enough))
    }

    fn reach_until(&self, cell: Cell, is_enough: impl Fn(CellSet) -> bool) -> CellSet {
        let (board, mates) = (self.board, self.board.mates(cell));
        let digits = board.digits_in(mates);
        let growth = Growth {
            spare: board.survey.size - mates.len(),
            apart: board.apart(cell),
            fragment: |other: Cell| board.mates(other),
            fits: |other: Cell| !(board.candidates(other) - digits).is_empty(),
        };
        self.open.reach(cell, growth, is_enough)
    }
}
