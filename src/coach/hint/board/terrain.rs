//! Where the regions of a Chaos Construction can still grow.

use super::cell_set::Passages;
use super::{Board, CellSet};
use crate::grid::{Cell, Grid};

pub struct Terrain<'b> {
    board: &'b Board<'b>,
    /// The edges that are not known to be borders.
    open: Passages,
}

impl<'b> Terrain<'b> {
    pub fn new(board: &'b Board<'b>) -> Self {
        let mut open = Passages::default();
        for (a, b) in board.survey.edges.iter().map(|edge| edge.cells()) {
            if !board.apart(a).contains(b) {
                if a.row == b.row { &mut open.east } else { &mut open.south }.insert(a);
            }
        }
        Self { board, open }
    }

    /// The cells of `cell`'s fragment that it is connected to already.
    pub fn piece(&self, cell: Cell) -> CellSet {
        self.open.flood(cell, self.board.mates(cell))
    }

    /// The cells beside `cells` with no border between.
    pub fn exits(&self, cells: CellSet) -> CellSet {
        self.open.beyond(cells) - cells
    }

    /// The cells that no border separates from `cell`.
    pub fn area(&self, cell: Cell) -> CellSet {
        self.open.flood(cell, self.board.survey.all)
    }

    pub fn areas(&self) -> impl Iterator<Item = CellSet> {
        Self::split(self.board.survey.all, |cell| self.area(cell))
    }

    /// The connected pieces among `cells` of the fragments that are not yet whole regions.
    pub fn growing(&self, cells: CellSet) -> impl Iterator<Item = (Cell, CellSet)> {
        let pieces = Self::split(cells, |cell| self.piece(cell));
        pieces
            .filter(|piece| piece.len() < self.board.survey.size)
            .filter_map(|p| Some((p.first()?, p)))
    }

    fn split(mut left: CellSet, part: impl Fn(Cell) -> CellSet) -> impl Iterator<Item = CellSet> {
        std::iter::from_fn(move || {
            let found = part(left.first()?);
            left = left - found;
            Some(found)
        })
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
        let board = self.board;
        let mates = board.mates(cell);
        let (spare, digits) = (board.survey.size - mates.len(), board.digits_in(mates));
        // due[k]: the cells that are reached by taking in k more.
        let mut due = [CellSet::EMPTY; Grid::MAX_CHAOS_SIDE as usize];
        due[0] = CellSet::only(cell);
        let (mut reach, mut met) = (CellSet::EMPTY, board.apart(cell) | due[0]);
        let mut taken = 0;
        while taken <= spare && !is_enough(reach) {
            let fresh = std::mem::take(&mut due[taken]);
            if fresh.is_empty() {
                taken += 1;
                continue;
            }
            reach |= fresh;
            let mut beside = self.open.beyond(fresh) - met;
            met |= beside;
            due[taken] |= beside & mates;
            beside = beside - mates;
            while let Some(next) = beside.first() {
                let fragment = board.mates(next);
                let fits = |cell: Cell| !(board.candidates(cell) - digits).is_empty();
                if taken + fragment.len() <= spare && fragment.iter().all(fits) {
                    due[taken + fragment.len()] |= fragment;
                }
                met |= fragment;
                beside = beside - fragment;
            }
        }
        reach
    }
}
