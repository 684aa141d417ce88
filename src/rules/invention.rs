//! Making up clues for a finished grid.
//!
//! A kind only proposes, or *sketches*, clues that are worth trying. Its formula decides which of
//! them are true, so that the rule is still stated once.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Clue, Field, Footprint, Kind};
use crate::grid::{Cell, CellMap, Grid, Step};

/// Random numbers that are the same on every machine.
pub type Dice = rand_chacha::ChaCha8Rng;

/// Proposes clues of one kind. Any of them may be false or malformed.
pub type Invention = fn(&mut Sketcher) -> Vec<Clue>;

/// A place on a finished grid at which to try a kind of clue.
pub struct Sketcher<'a> {
    pub kind: &'a Arc<Kind>,
    pub grid: &'a Grid,
    pub digits: &'a CellMap<i64>,
    pub values: &'a CellMap<i64>,
    /// The clue's first cell, where its shape leaves that free.
    pub at: Cell,
    pub dice: &'a mut Dice,
}

impl Sketcher<'_> {
    /// One clue with no fields. This is the default [`Invention`].
    pub fn plain(&mut self) -> Vec<Clue> {
        vec![self.bare()]
    }

    /// A clue with no fields, on random cells of the kind's shape.
    pub fn bare(&mut self) -> Clue {
        let Self { at, grid, .. } = *self;
        let cells = match self.kind.footprint {
            Footprint::WholeGrid => Vec::new(),
            Footprint::OneCell => vec![at],
            Footprint::Edge | Footprint::Ends => self.area(2..=2),
            Footprint::Area => self.area(1..=3),
            Footprint::Line | Footprint::Walk | Footprint::Tree | Footprint::Free => {
                self.line(3..=5)
            }
            Footprint::Square => {
                [at].into_iter().chain(grid.shape.near(at, &[Step::E, Step::S, Step::SE])).collect()
            }
            Footprint::RowOrColumn => self.across(&Step::ORTHOGONAL),
            Footprint::Diagonal => self.across(&Step::DIAGONAL),
        };
        self.on(cells)
    }

    pub fn on(&self, cells: Vec<Cell>) -> Clue {
        Clue::new(self.kind, cells)
    }

    /// Copies of one [`Self::bare`] clue, one for each of `values` as its `value`.
    pub fn each_value(&mut self, values: impl IntoIterator<Item = i64>) -> Vec<Clue> {
        let bare = self.bare();
        values.into_iter().map(|value| bare.clone().with("value", Field::Integer(value))).collect()
    }

    /// A clue whose `value` is the total of its cells' values.
    pub fn totalled(&self, clue: Clue) -> Clue {
        let total = clue.cells.iter().map(|&cell| self.values[cell]).sum();
        clue.with("value", Field::Integer(total))
    }

    /// Random cells, connected by their sides, starting from `self.at`.
    pub fn area(&mut self, sizes: RangeInclusive<usize>) -> Vec<Cell> {
        let shape = self.grid.shape;
        self.grow(sizes, |cells| cells.iter().flat_map(|&cell| shape.neighbours(cell)).collect())
    }

    /// A line that is easy to follow: it mostly steps by sides, and never crosses itself.
    pub fn line(&mut self, lengths: RangeInclusive<usize>) -> Vec<Cell> {
        let shape = self.grid.shape;
        self.grow(lengths, |cells| {
            let last = cells[cells.len() - 1];
            let is_clear = |next: &Cell| {
                let corners = [Cell::new(last.row, next.col), Cell::new(next.row, last.col)];
                corners.iter().all(|corner| !cells.contains(corner))
            };
            let sides = shape.neighbours(last);
            let corners = shape.near(last, &Step::DIAGONAL).filter(is_clear);
            sides.clone().chain(sides).chain(corners).collect()
        })
    }

    /// `self.at`, then the cells around it.
    pub fn ring(&self) -> Vec<Cell> {
        [self.at].into_iter().chain(self.grid.shape.near(self.at, &Step::RING)).collect()
    }

    /// A random choice of `steps`, leaving out any that lead from `self.at` off the grid.
    pub fn directions(&mut self, steps: &[Step]) -> Field {
        let is_chosen = |&step: &Step| {
            self.grid.shape.step(self.at, step).is_some() && self.dice.random_ratio(3, 5)
        };
        Field::directions(&steps.iter().copied().filter(is_chosen).collect::<Vec<Step>>())
    }

    fn grow(
        &mut self,
        sizes: RangeInclusive<usize>,
        options: impl Fn(&[Cell]) -> Vec<Cell>,
    ) -> Vec<Cell> {
        let mut cells = vec![self.at];
        for _ in 1..self.dice.random_range(sizes) {
            let mut options = options(&cells);
            options.retain(|cell| !cells.contains(cell));
            cells.extend(options.choose(self.dice));
        }
        cells
    }

    /// The straight line through `self.at`, from rim to rim, along a random one of `steps`.
    fn across(&mut self, steps: &[Step; 4]) -> Vec<Cell> {
        let (shape, step) = (self.grid.shape, steps[self.dice.random_range(0..4usize)]);
        let first = shape.ray(self.at, step.back()).last().unwrap_or(self.at);
        [first].into_iter().chain(shape.ray(first, step)).collect()
    }
}
