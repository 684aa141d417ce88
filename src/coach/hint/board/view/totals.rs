//! Sums, allowing for digits that must differ.

use super::View;
use crate::formula::{Number, Term, Values};
use crate::grid::{Cell, Digit, DigitSet, Grid};

impl View<'_> {
    pub(super) fn sum(&self, parts: &[(i64, Term)]) -> Values {
        self.total(parts, Addends::NONE)
    }

    /// A sum, following it along a run so that the digits of a line are seen to differ.
    fn total(&self, parts: &[(i64, Term)], mut digits: Addends) -> Values {
        let (mut rest, mut tail) = (Values::only(0), None);
        for &(weight, term) in parts {
            match *self.survey.formula.number(term) {
                Number::Digit(cell) if weight == 1 && digits.take(cell, self) => {}
                Number::If(..) if weight == 1 && tail.is_none() => tail = Some(term),
                _ => rest = rest.plus(self.values(term).times(weight)),
            }
        }
        rest.plus(tail.map_or_else(|| digits.total(), |term| self.total_onward(term, digits)))
    }

    fn total_onward(&self, term: Term, digits: Addends) -> Values {
        let formula = self.survey.formula;
        let ends = |term: Term| matches!(formula.number(term), Number::Constant(_));
        match *formula.number(term) {
            _ if digits.count == 0 || self.survey.readings.worth_of(term).is_some() => {
                digits.total().plus(self.values(term))
            }
            Number::If(test, a, b) if ends(b) => {
                self.either(test, a, b, |term| self.total_onward(term, digits))
            }
            Number::Sum(ref parts) => self.total(parts, digits),
            Number::Digit(_) => self.total(&[(1, term)], digits),
            _ => digits.total().plus(self.values(term)),
        }
    }
}

/// Cells of a sum whose digits must all differ.
#[derive(Clone, Copy)]
struct Addends {
    cells: [Cell; Grid::MAX_CHAOS_SIDE as usize],
    count: usize,
    /// Their total, were repeats allowed.
    plain: Option<Values>,
    placed: DigitSet,
    candidates: DigitSet,
}

impl Addends {
    const NONE: Self = Self {
        cells: [Cell::new(0, 0); Grid::MAX_CHAOS_SIDE as usize],
        count: 0,
        plain: None,
        placed: DigitSet::EMPTY,
        candidates: DigitSet::EMPTY,
    };

    /// Adds a cell if it must differ from all the others.
    fn take(&mut self, cell: Cell, view: &View) -> bool {
        let others = &self.cells[..self.count];
        if self.count == self.cells.len() || !others.iter().all(|&c| view.survey.are_peers(c, cell))
        {
            return false;
        }
        let digits = view.candidates(cell);
        let Some(values) = Values::of_digits(digits) else { return false };
        self.cells[self.count] = cell;
        self.count += 1;
        self.plain = Some(self.plain.map_or(values, |total| total.plus(values)));
        self.candidates = self.candidates | digits;
        self.placed = self.placed | digits.single().map_or(DigitSet::EMPTY, DigitSet::only);
        true
    }

    fn total(&self) -> Values {
        let Some(plain) = self.plain else { return Values::only(0) };
        let (free, open) = (self.candidates - self.placed, self.count - self.placed.len());
        let Some(unused) = free.len().checked_sub(open).filter(|_| open > 0 && self.count > 1)
        else {
            return plain;
        };
        let placed: i64 = self.placed.iter().map(Digit::number).sum();
        let total =
            |skipped| placed + free.iter().skip(skipped).take(open).map(Digit::number).sum::<i64>();
        // Where no total is left, it is the ban on repeats that is broken.
        plain.intersection(Values::range(total(0), total(unused))).unwrap_or(plain)
    }
}
