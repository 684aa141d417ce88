//! The evaluator: the values that each node can still take, given those of the unknowns.
//!
//! Each answer covers every valid way to finish the grid, so "false" is never a false alarm. Once a
//! node's own unknowns are decided, its answer is exact.

use super::{
    Entrant, Formula, LayerId, Measure, Number, SharedGraph, Term, Test, Truth, Values, totals,
};
use crate::grid::{Cell, DigitSet, Place};

/// What is known of a grid's unknowns, with a cache of the nodes that are worked out from them.
pub trait Domains: Sized {
    /// Whether a sum of differing digits keeps only the totals that some combination makes. If not,
    /// it keeps all from the least to the greatest, as a person sees at a glance.
    const TRIES_COMBINATIONS: bool;

    fn formula(&self) -> &Formula;

    /// The digits that a cell may hold.
    fn candidates(&self, cell: Cell) -> DigitSet;

    /// Whether two cells share a region, if that is decided.
    fn same(&self, a: Cell, b: Cell) -> Option<bool>;

    /// The values that a layer may have at a place.
    fn layer(&self, id: LayerId, place: Place) -> Values;

    /// Whether `cell`'s region has exactly one valid winner of the election, if that is decided.
    fn election_holds(&self, id: LayerId, cell: Cell) -> Option<bool>;

    /// Whether a rule keeps two cells' digits apart.
    fn must_differ(&self, a: Cell, b: Cell) -> bool;

    /// The cached result of [`Self::work_out`], or the tracked values: see [`Self::is_noted`].
    fn values(&self, term: Term) -> Values;

    /// The cached result of [`Self::decide`], negated if the truth is.
    fn truth(&self, truth: Truth) -> Option<bool>;

    /// The values of `term`, which is `measure` of `graph`, or `None` if nothing is known of them.
    /// One `GraphState` is cached for all the measures of a graph.
    fn measure(&self, term: Term, graph: &SharedGraph, measure: Measure) -> Option<Values>;

    /// Whether the implementation tracks this term's values itself, as hints do for a cell's value.
    /// If so, they must be read from [`Self::values`] and not worked out from the operands.
    fn is_noted(&self, _: Term) -> bool {
        false
    }

    /// A term's values, from those of its operands.
    fn work_out(&self, term: Term) -> Values {
        let formula = self.formula();
        match *formula.number(term) {
            Number::Constant(value) => Values::only(value),
            Number::Digit(cell) => {
                Values::of_digits(self.candidates(cell)).unwrap_or(formula.range(term))
            }
            Number::Layer(id, place) => self.layer(id, place),
            Number::If(test, a, b) => self.either(test, a, b, |term| self.values(term)),
            Number::Sum(ref parts) => totals::sum(self, parts),
            Number::Binary(operation, a, b) => self.values(a).apply(operation, self.values(b)),
            Number::Measure(ref graph, measure) => {
                self.measure(term, graph, measure).unwrap_or(formula.range(term))
            }
        }
    }

    /// Whether a test holds, if its operands decide that.
    fn decide(&self, test: &Test) -> Option<bool> {
        match *test {
            Test::True => Some(true),
            Test::Same(a, b) => self.same(a, b),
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
                Values::differ(&terms.iter().map(|&term| self.values(term)).collect::<Vec<_>>())
            }
            Test::Elects(id, cell) => self.election_holds(id, cell),
        }
    }

    /// The `values` of `a` if the test holds, of `b` if it does not, and else of both.
    fn either(&self, test: Truth, a: Term, b: Term, values: impl Fn(Term) -> Values) -> Values {
        match self.truth(test) {
            Some(holds) => values(if holds { a } else { b }),
            None => values(a).union(values(b)),
        }
    }

    /// Whether `rival` is sure to be eligible, and to have more merit than `own`.
    fn outbids(&self, rival: Entrant, own: Entrant) -> bool {
        self.truth(rival.eligible) == Some(true)
            && self.values(rival.merit).low() > self.values(own.merit).high()
    }
}
