//! A change as a save spells it. These types are the file format: released variants never change.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{BoardCell, Change, EdgeMark, Jotting, Pen, PenMark, PenPlace, Symbol};
use crate::grid::{Cell, Digit, DigitSet, Edge, Paint, Place};

/// In a set of digits or colours, bit `d` stands for `d`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum SavedChange {
    Digit(SavedCell, Option<u8>),
    Corner(SavedCell, u32),
    Centre(SavedCell, u32),
    Colours(SavedCell, u32),
    Paint(SavedCell, Option<char>),
    Wall(SavedCell, SavedCell),
    Join(SavedCell, SavedCell),
    Undecided(SavedCell, SavedCell),
    /// Format 1's form of `Layer`. It is read but never written.
    Choice(String, SavedCell, Option<i64>),
    Layer(String, SavedPlace, Option<i64>),
    /// The entry, the corner marks, the centre marks and the colours.
    Jotting(SavedBoardCell, Option<SavedSymbol>, Vec<SavedSymbol>, Vec<SavedSymbol>, u32),
    Pen(SavedPenPlace, u8, Option<SavedPenMark>),
    Note(SavedCell, String),
    Notepad(String),
    Started(u64),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "&str", into = "String")]
pub(super) struct SavedCell(pub Cell);

/// Its cells: one, two, or none for the whole grid.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedPlace(Vec<SavedCell>);

/// The row and the column, from 0.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedBoardCell(i8, i8);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum SavedSymbol {
    Number(u8),
    Letter(char),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum SavedPenPlace {
    Cell(SavedBoardCell),
    Link(SavedBoardCell, SavedBoardCell),
    Side(SavedBoardCell, SavedBoardCell),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum SavedPenMark {
    Drawn,
    Crossed,
}

impl From<Change> for SavedChange {
    fn from(change: Change) -> Self {
        match change {
            Change::Digit(cell, digit) => Self::Digit(SavedCell(cell), digit.map(Digit::get)),
            Change::Corner(cell, digits) => Self::Corner(SavedCell(cell), digits.bits()),
            Change::Centre(cell, digits) => Self::Centre(SavedCell(cell), digits.bits()),
            Change::Colours(cell, colours) => Self::Colours(SavedCell(cell), colours.bits()),
            Change::Paint(cell, paint) => Self::Paint(SavedCell(cell), paint.map(Paint::letter)),
            Change::Edge(edge, mark) => {
                let (a, b) = (SavedCell(edge.cells().0), SavedCell(edge.cells().1));
                match mark {
                    Some(EdgeMark::Wall) => Self::Wall(a, b),
                    Some(EdgeMark::Join) => Self::Join(a, b),
                    None => Self::Undecided(a, b),
                }
            }
            Change::Layer(name, place, value) => Self::Layer(name, place.into(), value),
            Change::Jotting(cell, jotting) => {
                let Jotting { entry, corner, centre, colours } = *jotting;
                let list = |set: BTreeSet<Symbol>| set.into_iter().map(Into::into).collect();
                let entry = entry.map(Into::into);
                Self::Jotting(cell.into(), entry, list(corner), list(centre), colours.bits())
            }
            Change::FreePenMark(at, pen, mark) => {
                let at = match at {
                    PenPlace::Cell(cell) => SavedPenPlace::Cell(cell.into()),
                    PenPlace::Link(a, b) => SavedPenPlace::Link(a.into(), b.into()),
                    PenPlace::Side(a, b) => SavedPenPlace::Side(a.into(), b.into()),
                };
                let mark = mark.map(|mark| match mark {
                    PenMark::Drawn => SavedPenMark::Drawn,
                    PenMark::Crossed => SavedPenMark::Crossed,
                });
                Self::Pen(at, pen.number(), mark)
            }
            Change::Note(cell, note) => Self::Note(SavedCell(cell), note),
            Change::Notepad(text) => Self::Notepad(text),
            Change::Started(time) => Self::Started(millis(time)),
        }
    }
}

impl SavedChange {
    pub fn into_change(self) -> Option<Change> {
        let set = |bits: u32| -> DigitSet {
            let present = (0..u32::BITS - bits.leading_zeros()).filter(|bit| bits >> bit & 1 == 1);
            present.filter_map(Digit::new).collect()
        };
        let edge = |a: SavedCell, b: SavedCell| Edge::between(a.0, b.0);
        Some(match self {
            Self::Digit(cell, digit) => Change::Digit(cell.0, optional(digit, Digit::new)?),
            Self::Corner(cell, bits) => Change::Corner(cell.0, set(bits)),
            Self::Centre(cell, bits) => Change::Centre(cell.0, set(bits)),
            Self::Colours(cell, bits) => Change::Colours(cell.0, set(bits)),
            Self::Paint(cell, paint) => Change::Paint(cell.0, optional(paint, Paint::from_letter)?),
            Self::Wall(a, b) => Change::Edge(edge(a, b)?, Some(EdgeMark::Wall)),
            Self::Join(a, b) => Change::Edge(edge(a, b)?, Some(EdgeMark::Join)),
            Self::Undecided(a, b) => Change::Edge(edge(a, b)?, None),
            Self::Choice(name, cell, value) => Change::Layer(name, cell.0.into(), value),
            Self::Layer(name, place, value) => Change::Layer(name, place.read()?, value),
            Self::Jotting(cell, entry, corner, centre, colours) => {
                let [corner, centre] =
                    [corner, centre].map(|list| list.into_iter().map(Into::into).collect());
                let (entry, colours) = (entry.map(Into::into), set(colours));
                Change::Jotting(cell.into(), Box::new(Jotting { entry, corner, centre, colours }))
            }
            Self::Pen(at, pen, mark) => {
                let at = match at {
                    SavedPenPlace::Cell(cell) => PenPlace::Cell(cell.into()),
                    SavedPenPlace::Link(a, b) => PenPlace::link(a.into(), b.into()),
                    SavedPenPlace::Side(a, b) => PenPlace::side(a.into(), b.into()),
                };
                let mark = mark.map(|mark| match mark {
                    SavedPenMark::Drawn => PenMark::Drawn,
                    SavedPenMark::Crossed => PenMark::Crossed,
                });
                Change::FreePenMark(at, Pen::new(pen)?, mark)
            }
            Self::Note(cell, note) => Change::Note(cell.0, note),
            Self::Notepad(text) => Change::Notepad(text),
            Self::Started(time) => Change::Started(Duration::from_millis(time)),
        })
    }
}

/// Reads a value that may be absent. The outer `None` means that it is there and unreadable.
pub(super) fn optional<A, B>(
    saved: Option<A>,
    read: impl FnOnce(A) -> Option<B>,
) -> Option<Option<B>> {
    saved.map_or(Some(None), |saved| read(saved).map(Some))
}

pub(super) fn millis(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

impl TryFrom<&str> for SavedCell {
    type Error = <Cell as std::str::FromStr>::Err;
    fn try_from(name: &str) -> Result<Self, Self::Error> {
        name.parse().map(Self)
    }
}

impl From<SavedCell> for String {
    fn from(cell: SavedCell) -> Self {
        cell.0.to_string()
    }
}

impl From<Place> for SavedPlace {
    fn from(place: Place) -> Self {
        Self(place.cells().map(SavedCell).collect())
    }
}

impl SavedPlace {
    pub fn read(&self) -> Option<Place> {
        match self.0[..] {
            [] => Some(Place::Grid),
            [cell] => Some(cell.0.into()),
            [a, b] => Some(Place::pair(a.0, b.0)),
            _ => None,
        }
    }
}

impl From<BoardCell> for SavedBoardCell {
    fn from(BoardCell { row, col }: BoardCell) -> Self {
        Self(row, col)
    }
}

impl From<SavedBoardCell> for BoardCell {
    fn from(SavedBoardCell(row, col): SavedBoardCell) -> Self {
        Self { row, col }
    }
}

impl From<Symbol> for SavedSymbol {
    fn from(symbol: Symbol) -> Self {
        match symbol {
            Symbol::Number(number) => Self::Number(number),
            Symbol::Letter(letter) => Self::Letter(letter),
        }
    }
}

impl From<SavedSymbol> for Symbol {
    fn from(symbol: SavedSymbol) -> Self {
        match symbol {
            SavedSymbol::Number(number) => Self::Number(number),
            SavedSymbol::Letter(letter) => Self::Letter(letter),
        }
    }
}
