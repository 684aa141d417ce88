//! What is written besides the puzzle's digits: letters anywhere, and numbers outside the grid.

use std::collections::BTreeSet;
use std::fmt;

use super::{BoardCell, Colours, Mode};
use crate::grid::{Digit, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    /// Up to 99, since what is found outside a grid is often a total.
    Number(u8),
    /// From A to Z.
    Letter(char),
}

impl Symbol {
    pub fn digit(self) -> Option<Digit> {
        if let Self::Number(number) = self { Digit::new(number) } else { None }
    }
}

impl From<Digit> for Symbol {
    fn from(digit: Digit) -> Self {
        Self::Number(digit.get())
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Letter(letter) => letter.fmt(f),
        }
    }
}

/// What is jotted in one cell. It claims nothing about the answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Jotting {
    /// What is written large.
    pub entry: Option<Symbol>,
    pub corner: BTreeSet<Symbol>,
    pub centre: BTreeSet<Symbol>,
    pub colours: Colours,
}

impl Jotting {
    /// Whether `symbol` is written here in this mode. In colour mode, a number stands for a colour.
    pub(super) fn has(&self, mode: Mode, symbol: Symbol) -> bool {
        match mode {
            Mode::Corner => self.corner.contains(&symbol),
            Mode::Centre => self.centre.contains(&symbol),
            Mode::Colour => symbol.digit().is_some_and(|colour| self.colours.contains(colour)),
            _ => self.entry == Some(symbol),
        }
    }

    pub(super) fn set(&mut self, mode: Mode, symbol: Symbol, is_there: bool) {
        let colour: Colours = symbol.digit().into_iter().collect();
        match (mode, is_there) {
            (Mode::Corner, true) => _ = self.corner.insert(symbol),
            (Mode::Corner, false) => _ = self.corner.remove(&symbol),
            (Mode::Centre, true) => _ = self.centre.insert(symbol),
            (Mode::Centre, false) => _ = self.centre.remove(&symbol),
            (Mode::Colour, true) => self.colours = self.colours | colour,
            (Mode::Colour, false) => self.colours = self.colours - colour,
            _ => self.entry = is_there.then_some(symbol),
        }
    }

    /// Whether `cell` may hold this. Numbers are jotted only where no digit goes, and colours only
    /// in the margin, since elsewhere [`super::Marks`] has fields for them.
    pub(super) fn fits(&self, cell: BoardCell, grid: &Grid) -> bool {
        let is_allowed = |symbol: &Symbol| match *symbol {
            Symbol::Number(number) => number <= 99 && cell.playable(grid).is_none(),
            Symbol::Letter(letter) => letter.is_ascii_uppercase(),
        };
        cell.is_on_board(grid.shape)
            && (self.colours.is_empty() || cell.in_grid(grid.shape).is_none())
            && self.entry.iter().chain(&self.corner).chain(&self.centre).all(is_allowed)
    }
}
