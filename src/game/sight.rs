//! What the fog lets the player see. Every aid works from that, or it would give clues away.

use std::sync::Arc;

use super::{BoardCell, Game, Symbol};
use crate::grid::{Cell, CellMap, Digit};
use crate::puzzle::Puzzle;

/// A cache of the puzzle as seen through the fog, since stating its clues again is slow.
#[derive(Clone, Debug)]
pub(super) struct Sight {
    revision: u64,
    whole: Arc<Puzzle>,
    lit: Option<CellMap<bool>>,
    seen: Arc<Puzzle>,
}

impl Game {
    /// The puzzle as far as it can be seen: [`Self::puzzle`] itself, where there is no fog.
    pub fn seen(&self) -> Arc<Puzzle> {
        self.look(|sight| Arc::clone(&sight.seen))
    }

    /// The cells that can be seen, while there is fog.
    pub fn lit(&self) -> Option<CellMap<bool>> {
        self.look(|sight| sight.lit.clone())
    }

    /// A cell's given, unless the fog hides it.
    pub(super) fn given(&self, cell: Cell) -> Option<Digit> {
        self.look(|sight| sight.seen.givens[cell])
    }

    /// The digit that a cell shows.
    pub fn digit(&self, cell: Cell) -> Option<Digit> {
        self.given(cell).or(self.position().digits[cell])
    }

    /// The digit or letter that a cell shows.
    pub fn entry(&self, cell: BoardCell) -> Option<Symbol> {
        let given = cell.in_grid(self.puzzle().grid.shape).and_then(|cell| self.given(cell));
        given.map(Symbol::from).or_else(|| self.marks().entry(cell))
    }

    fn look<T>(&self, at: impl FnOnce(&Sight) -> T) -> T {
        let (mut kept, revision, whole) = (self.sight.borrow_mut(), self.revision(), self.puzzle());
        let stale = kept.take_if(|sight| sight.revision != revision);
        at(kept.get_or_insert_with(|| {
            let lit = whole.lit(self.position());
            let seen = match (stale, &lit) {
                (_, None) => Arc::clone(whole),
                (Some(old), _) if old.lit == lit && Arc::ptr_eq(&old.whole, whole) => old.seen,
                (_, Some(lit)) => Arc::new(whole.as_seen(lit)),
            };
            Sight { revision, whole: Arc::clone(whole), lit, seen }
        }))
    }
}
