//! Everything that the player has put on the board.

use std::collections::BTreeMap;

use crate::grid::{Cell, CellMap, DigitSet, Edge, Position, Shape};

/// A cell's free colours, numbered from 1 like the keys that apply them.
pub type Colours = DigitSet;

/// What a player can claim of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeMark {
    Wall,
    Join,
}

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

    pub fn edge(&self, edge: Edge) -> Option<EdgeMark> {
        let Position { walls, joins, .. } = &self.position;
        let wall = walls.contains(&edge).then_some(EdgeMark::Wall);
        wall.or_else(|| joins.contains(&edge).then_some(EdgeMark::Join))
    }

    pub(super) fn set_edge(&mut self, edge: Edge, mark: Option<EdgeMark>) {
        let Position { walls, joins, .. } = &mut self.position;
        walls.remove(&edge);
        joins.remove(&edge);
        match mark {
            Some(EdgeMark::Wall) => walls.insert(edge),
            Some(EdgeMark::Join) => joins.insert(edge),
            None => false,
        };
    }

    /// An empty `note` removes the cell's note. Returns the one that was there.
    pub(super) fn set_note(&mut self, cell: Cell, note: String) -> String {
        if note.is_empty() { self.notes.remove(&cell) } else { self.notes.insert(cell, note) }
            .unwrap_or_default()
    }
}

impl From<Position> for Marks {
    fn from(position: Position) -> Self {
        let none: CellMap<DigitSet> = CellMap::new(position.digits.shape());
        let (corner, centre, colours) = (none.clone(), none.clone(), none);
        Self { position, corner, centre, colours, notes: BTreeMap::new() }
    }
}
