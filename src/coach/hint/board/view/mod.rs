//! A formula's bounds on a board, and on that board with one thing more supposed.
//!
//! The evaluator answers for one position. A technique tries hundreds that differ from the board
//! in one fact, so a view keeps every node that the supposition does not touch. Each node is filed
//! in the lowest of three layers that it can be: the board, a supposed fact, a tried digit.

mod election;
mod questions;
mod totals;

use std::cell::Cell as Slot;

use super::nodes::Node;
use super::{Board, Check, Extent, Fact, Survey, Var};
use crate::formula::{Evaluation, Formula, Number, Term, Test, Truth, Values};
use crate::grid::{Cell, Digit, DigitSet};

type Layers<T> = [Slot<(u64, T)>; 3];

/// Each node's latest value in each layer, stamped with the view that it was worked out for.
pub struct Memo {
    terms: Vec<Layers<Values>>,
    tests: Vec<Layers<Option<bool>>>,
    clock: Slot<u64>,
}

impl Memo {
    pub fn new(formula: &Formula) -> Self {
        Self {
            terms: vec![[(0, Values::only(0)); 3].map(Slot::new); formula.term_count()],
            tests: vec![Layers::default(); formula.test_count()],
            clock: Slot::new(0),
        }
    }

    fn stamp(&self) -> u64 {
        self.clock.set(self.clock.get() + 1);
        self.clock.get()
    }
}

#[derive(Clone, Copy)]
pub struct View<'b> {
    pub board: &'b Board<'b>,
    survey: &'b Survey<'b>,
    stamps: [u64; 3],
    supposed: Extent,
    tried: Option<(Cell, Digit)>,
    tried_extent: Extent,
}

impl<'b> View<'b> {
    pub fn new(board: &'b Board<'b>) -> Self {
        let (survey, nothing) = (board.survey, Extent::NOTHING);
        let stamps = [survey.memo.stamp(), 0, 0];
        Self { board, survey, stamps, supposed: nothing, tried: None, tried_extent: nothing }
    }

    /// The view of a board made by [`Board::with`] from this view's own.
    pub fn onward<'c>(&self, board: &'c Board<'c>) -> View<'c> {
        let stamps = [self.stamps[0], self.survey.memo.stamp(), 0];
        View { stamps, supposed: self.supposed | board.changed, ..View::new(board) }
    }

    /// The view with a digit in a cell, which is quicker than adding it to a board.
    pub fn trying(&self, cell: Cell, digit: Digit) -> Self {
        let stamps = [self.stamps[0], self.stamps[1], self.survey.memo.stamp()];
        let tried_extent = self.survey.neighbourhoods[cell];
        Self { stamps, tried: Some((cell, digit)), tried_extent, ..*self }
    }

    /// Whether `fact` would break `check`.
    pub fn refutes(&self, fact: Fact, check: Check) -> bool {
        match fact {
            Fact::Is(Var::Digit(cell), digit) if self.may_try(cell, check) => {
                Digit::new(digit).is_none_or(|digit| self.trying(cell, digit).breaks(check))
            }
            _ => {
                let board = self.board.with([fact]);
                board.clash().is_some() || self.onward(&board).breaks(check)
            }
        }
    }

    /// A cell's value is judged by trying its own digits, and only one can be tried at a time.
    fn may_try(&self, cell: Cell, check: Check) -> bool {
        !matches!(check, Check::Worth(own, _) if own != cell)
    }

    pub fn breaks(&self, check: Check) -> bool {
        match check {
            Check::Rule(_, truth) => self.truth(truth) == Some(false),
            Check::Worth(cell, term) => {
                let noted = self.board.values(Var::Worth(cell));
                self.worths(cell, term).all(|(_, worth)| worth.intersection(noted).is_none())
            }
        }
    }

    /// Whether `check` holds however the grid is finished.
    pub fn settles(&self, check: Check) -> bool {
        match check {
            Check::Rule(_, truth) => self.truth(truth) == Some(true),
            Check::Worth(cell, term) => {
                let noted = self.board.values(Var::Worth(cell));
                self.worths(cell, term).all(|(_, worth)| worth.intersection(noted) == Some(worth))
            }
        }
    }

    /// What a cell would be worth with each of its digits, by the term that defines its value.
    pub fn worths(&self, cell: Cell, term: Term) -> impl Iterator<Item = (Digit, Values)> {
        let digits = self.candidates(cell);
        digits.iter().map(move |digit| match digits.len() {
            1 => (digit, self.work_out(term)),
            _ => (digit, self.trying(cell, digit).work_out(term)),
        })
    }

    /// Gives an evaluation these bounds, so that a rule words its complaint from them.
    pub fn brief(&self, evaluation: &Evaluation, check: Check) {
        for node in Node::beneath([check.root()], self.survey.formula) {
            match node {
                Node::Term(term) if node == check.root() => {
                    evaluation.assume(term, self.work_out(term));
                }
                Node::Term(term) => evaluation.assume(term, self.values(term)),
                Node::Truth(_) => {}
            }
        }
    }

    fn candidates(&self, cell: Cell) -> DigitSet {
        let candidates = self.board.candidates(cell);
        match self.tried {
            Some((tried, digit)) if tried == cell => DigitSet::only(digit),
            Some((tried, digit)) if candidates.len() > 1 && self.survey.are_peers(tried, cell) => {
                candidates - DigitSet::only(digit)
            }
            _ => candidates,
        }
    }

    #[inline]
    fn recall<T: Copy>(&self, node: Node, layers: &Layers<T>, work_out: impl FnOnce() -> T) -> T {
        let reads = self.survey.readings.of(node, self.survey.formula);
        let layer = match reads.meets(self.tried_extent) {
            true => 2,
            false => usize::from(reads.meets(self.supposed)),
        };
        let (stamp, value) = layers[layer].get();
        if stamp == self.stamps[layer] {
            return value;
        }
        let value = work_out();
        layers[layer].set((self.stamps[layer], value));
        value
    }

    fn values(&self, term: Term) -> Values {
        if let Number::Constant(value) = *self.survey.formula.number(term) {
            return Values::only(value);
        }
        self.recall(Node::Term(term), &self.survey.memo.terms[term.index()], || {
            match self.survey.readings.worth_of(term) {
                Some(cell) => self.board.values(Var::Worth(cell)),
                None => self.work_out(term),
            }
        })
    }

    fn truth(&self, truth: Truth) -> Option<bool> {
        let answer = match *self.survey.formula.test(truth) {
            Test::Same(a, b) => self.board.same(a, b),
            // What an election reads depends on the board, so it cannot be filed.
            Test::Elects(id, cell) => self.election_fails(id, cell).then_some(false),
            ref test => {
                let layers = &self.survey.memo.tests[truth.index()];
                self.recall(Node::Truth(truth), layers, || self.decide(test))
            }
        };
        answer.map(|holds| holds != truth.is_negated())
    }

    fn work_out(&self, term: Term) -> Values {
        let formula = self.survey.formula;
        match *formula.number(term) {
            Number::Constant(value) => Values::only(value),
            Number::Digit(cell) => {
                Values::of_digits(self.candidates(cell)).unwrap_or(formula.range(term))
            }
            Number::Choice(id, cell) => self.choice(id, cell),
            Number::If(test, a, b) => self.either(test, a, b, |term| self.values(term)),
            Number::Sum(ref parts) => self.sum(parts),
            Number::Binary(operation, a, b) => self.values(a).apply(operation, self.values(b)),
        }
    }

    fn either(&self, test: Truth, a: Term, b: Term, values: impl Fn(Term) -> Values) -> Values {
        match self.truth(test) {
            Some(holds) => values(if holds { a } else { b }),
            None => values(a).union(values(b)),
        }
    }

    fn decide(&self, test: &Test) -> Option<bool> {
        match *test {
            Test::AtMost(a, b) => self.values(a).at_most(self.values(b)),
            Test::Equal(a, b) => self.values(a).equals(self.values(b)),
            Test::All(ref parts) => {
                let mut is_sure = true;
                for &part in parts {
                    match self.truth(part) {
                        Some(false) => return Some(false),
                        answer => is_sure &= answer.is_some(),
                    }
                }
                is_sure.then_some(true)
            }
            Test::Distinct(ref terms) => {
                let sets: Vec<Values> = terms.iter().map(|&term| self.values(term)).collect();
                Values::differ(&sets)
            }
            Test::True => Some(true),
            Test::Same(..) | Test::Elects(..) => None,
        }
    }
}
