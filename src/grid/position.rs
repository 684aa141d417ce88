//! What a player claims, and what a finished grid is.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{Cell, CellMap, Digit, DigitSet, Edge, LayerValues, RegionId, Shape};

/// A letter with which the player labels a region. Cells of one paint share a region, but cells of
/// different paints may share one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Paint(char);

impl Paint {
    /// Any ASCII letter or digit is a paint, since position files may name their regions freely.
    pub fn from_letter(letter: char) -> Option<Self> {
        letter.is_ascii_alphanumeric().then_some(Self(letter))
    }

    /// The paint A for 0, B for 1, and so on to Z.
    pub fn nth(index: usize) -> Option<Self> {
        ('A'..='Z').nth(index).map(Self)
    }

    /// The inverse of [`Self::nth`]; other paints follow Z.
    pub fn index(self) -> usize {
        let letters = ('A'..='Z').chain('a'..='z').chain('0'..='9');
        letters.take_while(|&letter| letter != self.0).count()
    }

    pub fn letter(self) -> char {
        self.0
    }
}

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The marks that claim something about the answer. Givens need not be repeated here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub digits: CellMap<Option<Digit>>,
    /// Centre marks, which claim that an empty cell holds one of these digits. Searches and hints
    /// read them, and verdicts do not.
    pub centre: CellMap<DigitSet>,
    pub paints: CellMap<Option<Paint>>,
    pub walls: BTreeSet<Edge>,
    pub joins: BTreeSet<Edge>,
    pub layers: LayerValues,
}

impl Position {
    pub fn empty(shape: Shape) -> Self {
        Self {
            digits: CellMap::new(shape),
            centre: CellMap::new(shape),
            paints: CellMap::new(shape),
            walls: BTreeSet::new(),
            joins: BTreeSet::new(),
            layers: LayerValues::default(),
        }
    }

    /// The centre marks of each cell that has some, and no digit.
    pub fn candidates(&self) -> impl Iterator<Item = (Cell, DigitSet)> {
        let marked = self.centre.iter().map(|(cell, &digits)| (cell, digits));
        marked.filter(|&(cell, digits)| !digits.is_empty() && self.digits[cell].is_none())
    }

    pub fn without_centre_marks(&self) -> Self {
        Self { centre: CellMap::new(self.centre.shape()), ..self.clone() }
    }

    /// The pairs of cells that the marks put together (`true`) or apart (`false`).
    pub fn pairings(&self) -> impl Iterator<Item = (Cell, Cell, bool)> {
        let mut first: BTreeMap<Paint, Cell> = BTreeMap::new();
        let painted = (self.paints.filled())
            .map(move |(cell, paint)| (*first.entry(paint).or_insert(cell), cell, true));
        let pairing = |same: bool| move |edge: &Edge| (edge.cells().0, edge.cells().1, same);
        (painted.filter(|(first, cell, _)| first != cell))
            .chain(self.joins.iter().map(pairing(true)))
            .chain(self.walls.iter().map(pairing(false)))
    }
}

/// A finished grid. Hidden layers are no part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// `None` in a hole, and where a setter's solution leaves a cell open.
    pub digits: CellMap<Option<Digit>>,
    /// The regions of a Chaos Construction, where they are known.
    pub regions: Option<CellMap<Option<RegionId>>>,
    /// The layers that are part of the answer. A setter's solution may leave them out.
    pub layers: LayerValues,
}

impl Solution {
    /// The position in which the whole solution is marked.
    pub fn position(&self) -> Position {
        let mut position = Position::empty(self.digits.shape());
        position.digits = self.digits.clone();
        position.layers = self.layers.clone();
        if let Some(regions) = &self.regions {
            position.paints = regions.map(|&region| Paint::nth(region?.0.into()));
        }
        position
    }

    /// The empty cells whose centre marks omit this solution's digit.
    pub fn left_out_by(&self, position: &Position) -> impl Iterator<Item = Cell> {
        let is_left_out = |&(cell, digits): &(Cell, DigitSet)| {
            self.digits[cell].is_some_and(|digit| !digits.contains(digit))
        };
        position.candidates().filter(is_left_out).map(|(cell, _)| cell)
    }

    /// Whether nothing in `position` contradicts this solution, its centre marks aside.
    pub fn extends(&self, position: &Position) -> bool {
        let digit_fits =
            |(cell, digit): (Cell, Digit)| self.digits[cell].is_none_or(|d| d == digit);
        let mark_fits =
            |(name, place, value)| self.layers.get(name, place).is_none_or(|v| v == value);
        position.digits.filled().all(digit_fits)
            && position.layers.iter().all(mark_fits)
            && self.regions.as_ref().is_none_or(|regions| {
                position.pairings().all(|(a, b, same)| (regions[a] == regions[b]) == same)
            })
    }
}
