//! What a formula comes to on a partial position.
//!
//! Each answer covers every valid way to finish the position, so "false" is never a false alarm.
//! Once a node's own unknowns are decided, its answer is exact.

use std::cell::OnceCell;

use super::{ChoiceId, Formula, Number, Term, Test, Truth, Values};
use crate::grid::{Cell, CellMap, Choices, Digit, DigitSet, Fragments};

/// What is known about a grid.
#[derive(Clone, Debug)]
pub struct Knowledge {
    /// The digits that each cell may hold: one if it is filled, and never none.
    pub candidates: CellMap<DigitSet>,
    pub fragments: Fragments,
    pub choices: Choices,
}

/// Evaluates nodes as they are asked for, each at most once.
pub struct Evaluation<'a> {
    formula: &'a Formula,
    knowledge: &'a Knowledge,
    numbers: Vec<OnceCell<Values>>,
    tests: Vec<OnceCell<Option<bool>>>,
}

impl<'a> Evaluation<'a> {
    pub fn new(formula: &'a Formula, knowledge: &'a Knowledge) -> Self {
        Self {
            formula,
            knowledge,
            numbers: vec![OnceCell::new(); formula.term_count()],
            tests: vec![OnceCell::new(); formula.test_count()],
        }
    }

    pub fn formula(&self) -> &'a Formula {
        self.formula
    }

    pub fn fragments(&self) -> &'a Fragments {
        &self.knowledge.fragments
    }

    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.knowledge.candidates[cell]
    }

    pub fn digit(&self, cell: Cell) -> Option<Digit> {
        self.candidates(cell).single()
    }

    /// Each digit that is placed more than once in `cells`, and where.
    pub fn repeats(&self, cells: &[Cell]) -> Vec<(Digit, Vec<Cell>)> {
        let (mut seen, mut repeated) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for digit in cells.iter().filter_map(|&cell| self.digit(cell)).map(DigitSet::only) {
            repeated = repeated | (seen & digit);
            seen = seen | digit;
        }
        let holders = |digit: Digit| {
            cells.iter().copied().filter(|&cell| self.digit(cell) == Some(digit)).collect()
        };
        repeated.iter().map(|digit| (digit, holders(digit))).collect()
    }

    /// What the player has settled a hidden choice to be.
    pub fn mark(&self, id: ChoiceId, cell: Cell) -> Option<i64> {
        self.knowledge.choices.get(&self.formula.choice(id).name, cell)
    }

    /// Takes `values` for a term not yet evaluated, of which more is known than the position shows.
    pub fn assume(&self, term: Term, values: Values) {
        self.numbers[term.index()].get_or_init(|| values);
    }

    /// A term's value, if it is decided.
    pub fn value(&self, term: Term) -> Option<i64> {
        self.values(term).single()
    }

    pub fn values(&self, term: Term) -> Values {
        *self.numbers[term.index()].get_or_init(|| self.evaluate_number(term))
    }

    /// Whether a statement holds, if that is decided.
    pub fn truth(&self, truth: Truth) -> Option<bool> {
        let answer = self.tests[truth.index()].get_or_init(|| self.evaluate_test(truth));
        answer.map(|holds| holds != truth.is_negated())
    }

    fn evaluate_number(&self, term: Term) -> Values {
        let anything = self.formula.range(term);
        match *self.formula.number(term) {
            Number::Constant(_) => anything,
            Number::Digit(cell) => Values::of_digits(self.candidates(cell)).unwrap_or(anything),
            Number::Choice(id, cell) => {
                let is_election = self.formula.choice(id).candidates.is_some();
                let elected = || is_election.then(|| self.wins(id, cell))?.map(i64::from);
                self.mark(id, cell).or_else(elected).map_or(anything, Values::only)
            }
            Number::If(test, then, otherwise) => match self.truth(test) {
                Some(true) => self.values(then),
                Some(false) => self.values(otherwise),
                None => self.values(then).union(self.values(otherwise)),
            },
            Number::Sum(ref parts) => self.total(parts),
            Number::Binary(operation, a, b) => self.values(a).apply(operation, self.values(b)),
        }
    }

    fn evaluate_test(&self, truth: Truth) -> Option<bool> {
        match *self.formula.test(truth) {
            Test::True => Some(true),
            Test::Same(a, b) => self.fragments().same(a, b),
            Test::AtMost(a, b) => self.values(a).at_most(self.values(b)),
            Test::Equal(a, b) => self.values(a).equals(self.values(b)),
            Test::All(ref parts) => {
                let mut answer = Some(true);
                for &part in parts {
                    match self.truth(part) {
                        Some(false) => return Some(false),
                        Some(true) => {}
                        None => answer = None,
                    }
                }
                answer
            }
            Test::Distinct(ref terms) => {
                Values::differ(&terms.iter().map(|&term| self.values(term)).collect::<Vec<_>>())
            }
            Test::Elects(id, cell) => self.election_holds(id, cell),
        }
    }

    /// A sum, allowing for digits that must differ: three in a row total at least 6.
    fn total(&self, parts: &[(i64, Term)]) -> Values {
        let mut total = Values::only(0);
        let mut digits: Vec<(i64, Cell)> = Vec::new();
        for &(weight, term) in parts {
            match *self.formula.number(term) {
                Number::Digit(cell) => digits.push((weight, cell)),
                _ => total = total.plus(self.values(term).times(weight)),
            }
        }
        let groups = self.formula.distinct_groups(digits);
        let scaled = groups.iter().map(|(weight, cells)| self.distinct_total(cells).times(*weight));
        scaled.fold(total, Values::plus)
    }

    /// What the digits of cells that must differ can total.
    pub fn distinct_total(&self, cells: &[Cell]) -> Values {
        let sets = cells.iter().map(|&cell| self.candidates(cell));
        let plain = sets.clone().filter_map(Values::of_digits).fold(Values::only(0), Values::plus);
        let open = sets.clone().filter(|set| set.len() > 1).count();
        if open == 0 || cells.len() == 1 {
            return plain;
        }
        let placed: DigitSet = sets.clone().filter_map(DigitSet::single).collect();
        let placed_total = sets.clone().filter_map(DigitSet::single).map(Digit::number).sum();
        let free = sets.fold(DigitSet::EMPTY, |all, set| all | set) - placed;
        // totals[k]: what the placed digits and k of the free ones seen so far can come to.
        let mut totals: Vec<Option<Values>> = vec![None; open + 1];
        totals[0] = Some(Values::only(placed_total));
        for digit in free.iter() {
            for k in (0..open).rev() {
                let with = totals[k].map(|total| total.plus(Values::only(digit.number())));
                totals[k + 1] = with.into_iter().chain(totals[k + 1]).reduce(Values::union);
            }
        }
        // Where no way is left, it is the ban on repeats that is broken and not this total.
        totals[open].and_then(|total| total.intersection(plain)).unwrap_or(plain)
    }
}
