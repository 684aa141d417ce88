//! Any term or truth of a formula, as a ladder or a literal.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::circuit::Circuit;
use super::graphs::LoweredGraphs;
use super::grid_lits::GridLits;
use crate::formula::{Evaluation, Formula, LayerId, Number, Term, Test, Truth, Unknown};
use crate::grid::{Cell, CellMap};
use crate::solver::Stop;
use crate::solver::ladder::Ladder;
use crate::solver::propagators::LateTest;
use crate::solver::sat::Lit;

pub struct Lowering<'a, 'b> {
    pub formula: &'a Formula,
    pub circuit: &'b mut Circuit<'a>,
    pub grid_lits: &'b GridLits<'a>,
    /// What is known before the search. Whatever it decides needs no clause.
    pub known: Evaluation<'b>,
    /// For each election, who wins.
    pub winners: &'b [(LayerId, CellMap<Lit>)],
    pub stop: &'b Stop,
    pub unknowns: FxHashMap<Unknown, Ladder>,
    pub terms: FxHashMap<Term, Option<Ladder>>,
    pub truths: FxHashMap<usize, Lit>,
    pub groups: FxHashMap<Vec<Cell>, Ladder>,
    pub graphs: LoweredGraphs,
}

impl Lowering<'_, '_> {
    pub fn require(&mut self, truth: Truth) {
        match (self.formula.test(truth), truth.is_negated()) {
            _ if self.known.truth(truth) == Some(true) => {}
            (Test::All(parts), true) => {
                let lits: Vec<Lit> = parts.iter().map(|&part| !self.truth(part)).collect();
                self.circuit.clause(lits);
            }
            (&Test::Equal(a, b), false) if self.require_equal(a, b).is_some() => {}
            _ => {
                let lit = self.truth(truth);
                self.circuit.clause([lit]);
            }
        }
    }

    pub fn truth(&mut self, truth: Truth) -> Lit {
        if truth.is_negated() {
            return !self.truth(!truth);
        }
        if let Some(answer) = self.known.truth(truth) {
            return Lit::TRUE.signed(answer);
        }
        self.truths.get(&truth.index()).copied().unwrap_or_else(|| {
            let lit = self.spell_out(truth).unwrap_or_else(|| self.test_late(truth));
            self.truths.insert(truth.index(), lit);
            lit
        })
    }

    /// `None` if the term takes too many values to spell out, or the search is stopped.
    pub fn term(&mut self, term: Term) -> Option<Ladder> {
        let known = self.known.values(term);
        if let Some(value) = known.single() {
            return Some(Ladder::constant(value));
        }
        self.terms.get(&term).cloned().unwrap_or_else(|| {
            let ladder = self.build(term).map(|ladder| self.circuit.restrict(&ladder, known));
            self.terms.insert(term, ladder.clone());
            ladder
        })
    }

    pub fn unknown(&mut self, unknown: Unknown) -> Ladder {
        if let Some(ladder) = self.unknowns.get(&unknown) {
            return ladder.clone();
        }
        let ladder = match unknown {
            Unknown::Digit(cell) => {
                let digits = self.grid_lits.grid.digits.iter();
                self.circuit
                    .cases(digits.map(|digit| (digit.number(), self.grid_lits.holds(cell, digit))))
            }
            Unknown::Same(a, b) => Ladder::flag(self.grid_lits.same(a, b)),
            Unknown::Layer(id, place) => {
                let election = self.winners.iter().find(|(election, _)| *election == id);
                match (election.zip(place.cell()), self.known.mark(id, place)) {
                    (Some(((_, wins), cell)), _) => Ladder::flag(wins[cell]),
                    (None, Some(mark)) => Ladder::constant(mark),
                    (None, None) => {
                        self.circuit.ladder(self.formula.layer_range(id).iter()).sharp()
                    }
                }
            }
        };
        self.unknowns.insert(unknown, ladder.clone());
        ladder
    }

    fn build(&mut self, term: Term) -> Option<Ladder> {
        self.circuit.engine.report_work(self.stop);
        match *self.formula.number(term) {
            _ if self.stop.is_due() => None,
            Number::Constant(value) => Some(Ladder::constant(value)),
            Number::Digit(cell) => Some(self.unknown(Unknown::Digit(cell))),
            Number::Layer(id, place) => Some(self.unknown(Unknown::Layer(id, place))),
            Number::If(test, then, otherwise) => match self.truth(test) {
                Lit::TRUE => self.term(then),
                Lit::FALSE => self.term(otherwise),
                test => {
                    let (then, otherwise) = (self.term(then)?, self.term(otherwise)?);
                    Some(self.circuit.choose(test, &then, &otherwise))
                }
            },
            Number::Sum(ref parts) => self.sum(parts, self.known.values(term)),
            Number::Binary(operation, a, b) => {
                let (a, b) = (self.term(a)?, self.term(b)?);
                self.circuit.apply(operation, &a, &b)
            }
            Number::Measure(ref graph, measure) => self.measure(graph, measure),
        }
    }

    fn spell_out(&mut self, truth: Truth) -> Option<Lit> {
        match *self.formula.test(truth) {
            // An election is enforced by `require_election`, so here it is simply true.
            Test::True | Test::Elects(..) => Some(Lit::TRUE),
            Test::Same(a, b) => Some(self.grid_lits.same(a, b)),
            Test::AtMost(a, b) => {
                let (a, b) = (self.term(a)?, self.term(b)?);
                Some(self.circuit.at_most(&a, &b))
            }
            Test::Equal(a, b) => {
                let (a, b) = (self.term(a)?, self.term(b)?);
                Some(self.circuit.equal(&a, &b))
            }
            Test::All(ref parts) => {
                let lits: Vec<Lit> = parts.iter().map(|&part| self.truth(part)).collect();
                Some(self.circuit.all(lits))
            }
            Test::Distinct(ref terms) => self.distinct(terms),
        }
    }

    /// A literal for whether the terms all differ.
    fn distinct(&mut self, terms: &[Term]) -> Option<Lit> {
        let ladders: Vec<Ladder> =
            terms.iter().map(|&term| self.term(term)).collect::<Option<_>>()?;
        let takers = ladders.iter().flat_map(|ladder| self.circuit.each_value(ladder));
        let mut repeats: Vec<Lit> = Vec::new();
        for (_, lits) in &takers.sorted_unstable().chunk_by(|&(value, _)| value) {
            let mut taken = Lit::FALSE;
            for (_, lit) in lits {
                repeats.push(self.circuit.and(taken, lit));
                taken = self.circuit.or(taken, lit);
            }
        }
        Some(!self.circuit.any(repeats))
    }

    fn test_late(&mut self, truth: Truth) -> Lit {
        let (formula, lit) = (self.formula, self.circuit.engine.new_implied_lit());
        if !self.stop.is_due() {
            let inputs =
                formula.unknowns(truth).into_iter().map(|u| (u, self.unknown(u))).collect();
            self.circuit.engine.theory.test_late(LateTest { formula, truth, lit, inputs });
        }
        lit
    }
}
