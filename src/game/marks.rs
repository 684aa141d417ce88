//! Everything that the player has put on the board.

use std::collections::BTreeMap;

use crate::grid::{Cell, CellMap, DigitSet, Position, Shape};

/// A cell's free colours, numbered from 1 like the keys that apply them.
pub type Colours = DigitSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    /// The marks that claim something. The rest are the player's own business.
    pub position: Position,
    pub corner: CellMap<DigitSet>,
    pub centre: CellMap<DigitSet>,
    pub colours: CellMap<Colours>,
    pub notes: BTreeMap<Cell, String>,
}

impl Marks {
    pub fn empty(shape: Shape) -> Self {
        Position::empty(shape).into()
    }
}

impl From<Position> for Marks {
    fn from(position: Position) -> Self {
        let none: CellMap<DigitSet> = CellMap::new(position.digits.shape());
        let (corner, centre, colours) = (none.clone(), none.clone(), none);
        Self { position, corner, centre, colours, notes: BTreeMap::new() }
    }
}
