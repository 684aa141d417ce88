//! Requirements on one or two digits, whatever their form, as tables of the pairs that they allow.

use std::collections::BTreeMap;

use super::board::Board;
use super::circuit::Circuit;
use crate::formula::{Formula, Truth, Unknown};
use crate::grid::{Cell, Digit, DigitSet};
use crate::solver::exact::Batch;

/// For each digit of the first cell, in order, the digits that the second may then hold.
type Table = Vec<DigitSet>;

pub struct Tables {
    digits: Vec<Digit>,
    by_cells: BTreeMap<(Cell, Cell), Table>,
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

    pub fn require(&self, board: &Board, circuit: &mut Circuit) {
        let all = board.grid.digits;
        let few = crate::solver::tune("FEW", 3.0) as usize;
        for (&(a, b), table) in &self.by_cells {
            let backwards = |y: Digit| {
                all.iter().zip(table).filter(|(_, ys)| ys.contains(y)).map(|(x, _)| x).collect()
            };
            let reverse: Table = all.iter().map(backwards).collect();
            for (cell, other, table) in [(a, b, table), (b, a, &reverse)] {
                for (digit, &allowed) in all.iter().zip(table) {
                    let (holds, barred) = (board.holds(cell, digit), all - allowed);
                    if barred.len() > 1 {
                        circuit
                            .clause(allowed.iter().map(|y| board.holds(other, y)).chain([!holds]));
                    }
                    if cell < other && few > 0 || few == 0 && barred.len() == 1 {
                        barred
                            .iter()
                            .for_each(|y| circuit.clause([!holds, !board.holds(other, y)]));
                    }
                }
            }
        }
    }
}
