//! Requirements on one or two digits, whatever their form, as tables of the pairs that they allow.

use std::collections::BTreeMap;

use crate::formula::{Formula, Truth, Unknown};
use crate::grid::{Cell, Digit, DigitSet};
use crate::solver::exact::Batch;

/// For each digit of the first cell, in order, the digits that the second may then hold.
pub type PairTable = Vec<DigitSet>;

pub struct Tables {
    digits: Vec<Digit>,
    by_cells: BTreeMap<(Cell, Cell), PairTable>,
}

impl Tables {
    pub fn new(digits: DigitSet) -> Self {
        Self { digits: digits.iter().collect(), by_cells: BTreeMap::new() }
    }

    /// Takes in `truth` if it reads at most two digits and nothing else.
    pub fn absorb(&mut self, formula: &Formula, truth: Truth) -> bool {
        let (a, b) = match formula.few_unknowns(truth, 2).as_deref() {
            Some(&[Unknown::Digit(a)]) => (a, a),
            Some(&[Unknown::Digit(a), Unknown::Digit(b)]) => (a, b),
            _ => return false,
        };
        let (digits, count) = (&self.digits, self.digits.len());
        let input = |unknown: Unknown, row: usize| {
            digits[if unknown == Unknown::Digit(a) { row / count } else { row % count }].number()
        };
        let holds = Batch::new(formula, count * count, input).truth(truth);
        let table = self.by_cells.entry((a, b)).or_insert_with(|| {
            let allowed = |&x: &Digit| match a == b {
                true => DigitSet::only(x),
                false if formula.must_differ(a, b) => formula.grid().digits - DigitSet::only(x),
                false => formula.grid().digits,
            };
            digits.iter().map(allowed).collect()
        });
        for row in (0..count * count).filter(|&row| holds[row] == 0) {
            table[row / count].remove(digits[row % count]);
        }
        true
    }

    /// Whether `a` may hold `x` while `b` holds `y`, as far as the tables know.
    pub fn allow(&self, (a, x): (Cell, Digit), (b, y): (Cell, Digit)) -> bool {
        if a > b {
            return self.allow((b, y), (a, x));
        }
        let row = self.digits.partition_point(|&digit| digit < x);
        self.by_cells.get(&(a, b)).is_none_or(|table| table[row].contains(y))
    }

    /// Each table from the side of each of its cells: that cell, the other, and the table.
    pub fn both_ways(&self) -> impl Iterator<Item = (Cell, Cell, PairTable)> {
        self.by_cells.iter().flat_map(|(&(a, b), table)| {
            let allowing = |&y: &Digit| {
                self.digits
                    .iter()
                    .zip(table)
                    .filter(|(_, ys)| ys.contains(y))
                    .map(|(&x, _)| x)
                    .collect()
            };
            [(a, b, table.clone()), (b, a, self.digits.iter().map(allowing).collect())]
        })
    }
}
