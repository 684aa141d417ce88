//! Everything that the player has put on the board.

use std::collections::BTreeMap;

use super::{BoardCell, Jotting, Mode, Pen, PenMark, PenPlace, Symbol};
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
    /// The marks that claim something about the answer. The other fields are never checked.
    pub position: Position,
    pub corner: CellMap<DigitSet>,
    pub colours: CellMap<Colours>,
    pub notes: BTreeMap<Cell, String>,
    /// No entry is an empty jotting.
    pub jottings: BTreeMap<BoardCell, Jotting>,
    /// The pen marks that no layer owns.
    pub free_pen_marks: BTreeMap<(PenPlace, Pen), PenMark>,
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

    /// What the player has written large in a cell. A digit hides a letter.
    pub fn entry(&self, cell: BoardCell) -> Option<Symbol> {
        let digit = cell.in_grid(self.corner.shape()).and_then(|cell| self.position.digits[cell]);
        digit.map(Symbol::from).or_else(|| self.jottings.get(&cell)?.entry)
    }

    /// A cell's corner marks in corner mode, and otherwise its centre marks. Letters come last.
    pub fn pencilled(&self, cell: BoardCell, mode: Mode) -> Vec<Symbol> {
        let jotting = self.jottings.get(&cell);
        let (digits, jotted) = match mode {
            Mode::Corner => (&self.corner, jotting.map(|it| &it.corner)),
            _ => (&self.position.centre, jotting.map(|it| &it.centre)),
        };
        let digits = cell.in_grid(digits.shape()).map_or(DigitSet::EMPTY, |cell| digits[cell]);
        digits.iter().map(Symbol::from).chain(jotted.into_iter().flatten().copied()).collect()
    }

    pub fn colours_of(&self, cell: BoardCell) -> Colours {
        let jotted = || self.jottings.get(&cell).map_or(Colours::EMPTY, |it| it.colours);
        cell.in_grid(self.colours.shape()).map_or_else(jotted, |cell| self.colours[cell])
    }

    pub(super) fn jot(&mut self, cell: BoardCell, change: impl FnOnce(&mut Jotting)) {
        let mut jotting = self.jottings.remove(&cell).unwrap_or_default();
        change(&mut jotting);
        self.jottings.extend((jotting != Jotting::default()).then_some((cell, jotting)));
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
        let (corner, colours) = (none.clone(), none);
        let (notes, jottings, free_pen_marks) = Default::default();
        Self { position, corner, colours, notes, jottings, free_pen_marks }
    }
}
