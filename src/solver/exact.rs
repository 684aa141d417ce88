//! A formula's exact value on a batch of full assignments, without touching the rest of it.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::formula::{Formula, GraphState, Number, Term, Test, Truth, Unknown, Values};

/// A value in each assignment of the batch; a truth is 0 or 1.
type Column = Rc<[i64]>;

pub struct Batch<'a, Input> {
    formula: &'a Formula,
    rows: usize,
    /// An unknown's value in one row.
    input: Input,
    terms: FxHashMap<Term, Column>,
    truths: FxHashMap<Truth, Column>,
}

impl<'a, Input: Fn(Unknown, usize) -> i64> Batch<'a, Input> {
    pub fn new(formula: &'a Formula, rows: usize, input: Input) -> Self {
        Self { formula, rows, input, terms: FxHashMap::default(), truths: FxHashMap::default() }
    }

    pub fn truth(&mut self, truth: Truth) -> Column {
        if let Some(known) = self.truths.get(&truth) {
            return known.clone();
        }
        let answers = |holds: &dyn Fn(usize) -> bool, rows: usize| -> Column {
            (0..rows).map(|row| i64::from(holds(row) != truth.is_negated())).collect()
        };
        let column = match *self.formula.test(truth) {
            Test::True | Test::Elects(..) => answers(&|_| true, self.rows),
            Test::Same(a, b) => {
                answers(&|row| (self.input)(Unknown::Same(a, b), row) == 1, self.rows)
            }
            Test::AtMost(a, b) => {
                let (a, b) = (self.term(a), self.term(b));
                answers(&|row| a[row] <= b[row], self.rows)
            }
            Test::Equal(a, b) => {
                let (a, b) = (self.term(a), self.term(b));
                answers(&|row| a[row] == b[row], self.rows)
            }
            Test::All(ref parts) => {
                let parts: Vec<Column> = parts.iter().map(|&part| self.truth(part)).collect();
                answers(&|row| parts.iter().all(|part| part[row] == 1), self.rows)
            }
            Test::Distinct(ref terms) => {
                let terms: Vec<Column> = terms.iter().map(|&term| self.term(term)).collect();
                let differ =
                    |row: usize| terms.iter().array_combinations().all(|[a, b]| a[row] != b[row]);
                answers(&differ, self.rows)
            }
        };
        self.truths.insert(truth, column.clone());
        column
    }

    fn term(&mut self, term: Term) -> Column {
        if let Some(known) = self.terms.get(&term) {
            return known.clone();
        }
        let rows = 0..self.rows;
        let column: Column = match *self.formula.number(term) {
            Number::Constant(value) => rows.map(|_| value).collect(),
            Number::Digit(cell) => {
                rows.map(|row| (self.input)(Unknown::Digit(cell), row)).collect()
            }
            Number::Layer(id, place) => {
                rows.map(|row| (self.input)(Unknown::Layer(id, place), row)).collect()
            }
            Number::If(test, a, b) => {
                let (test, a, b) = (self.truth(test), self.term(a), self.term(b));
                rows.map(|row| if test[row] == 1 { a[row] } else { b[row] }).collect()
            }
            Number::Sum(ref parts) => {
                let parts: Vec<(i64, Column)> =
                    parts.iter().map(|&(w, part)| (w, self.term(part))).collect();
                let scaled = |row: usize| {
                    parts.iter().map(move |(weight, part)| weight.saturating_mul(part[row]))
                };
                rows.map(|row| scaled(row).fold(0, i64::saturating_add)).collect()
            }
            Number::Binary(operation, a, b) => {
                let (a, b) = (self.term(a), self.term(b));
                rows.map(|row| operation.apply(a[row], b[row])).collect()
            }
            Number::Measure(ref graph, measure) => {
                let truths: FxHashMap<Truth, Column> =
                    graph.truths().map(|truth| (truth, self.truth(truth))).collect();
                let state = |row: usize| GraphState::new(graph, |t| Some(truths[&t][row] == 1));
                let value = |row: usize| state(row).measure(graph, measure).map(Values::low);
                rows.map(|row| value(row).expect("a full assignment decides a measure")).collect()
            }
        };
        self.terms.insert(term, column.clone());
        column
    }
}
