//! Arithmetic, kept within bounds and in the shapes that the evaluator and the solver know best.

use super::{Fault, Unrolled, Unroller, Value, wrong_type};
use crate::formula::{Number, Operation, Term, Truth, Values};
use crate::rules::language::limits;
use crate::rules::language::syntax::Arithmetic;

/// The most pairs of operands that [`crate::formula::Values`] tries one by one.
const FEW: u64 = Values::MAX_PAIRS;

fn overflow() -> String {
    "integer overflow: on some grid this could pass the limit of 10^18".into()
}

impl Unroller<'_> {
    pub(super) fn integer(&mut self, integer: i64) -> Value {
        Value::Number(self.f.constant(integer))
    }

    pub(super) fn checked_integer(&mut self, integer: i64) -> Unrolled {
        if integer.unsigned_abs() > limits::MAGNITUDE {
            return Err(overflow().into());
        }
        Ok(self.integer(integer))
    }

    pub(super) fn known(&self, term: Term) -> Option<i64> {
        self.f.range(term).single()
    }

    /// A number, or a truth as 0 or 1.
    pub(super) fn number(&mut self, value: &Value) -> Unrolled<Term> {
        match *value {
            Value::Number(term) => Ok(term),
            Value::Truth(truth) => Ok(self.f.either(truth, 1, 0)),
            Value::Cases(ref cases) if cases.is_empty() => Ok(self.f.constant(0)),
            Value::Cases(_) => {
                let merged =
                    self.for_each_case(value, |u, one| u.number(one).map(Value::Number))?;
                self.number(&merged)
            }
            _ => Err(wrong_type("a number", value)),
        }
    }

    pub(super) fn arithmetic(&mut self, operator: Arithmetic, a: &Value, b: &Value) -> Unrolled {
        self.for_each_pair((a, b), |u, a, b| match (operator, a, b) {
            (Arithmetic::Plus, Value::List(_), _) => u.concatenate(a, b),
            (Arithmetic::Times, list @ Value::List(_), count)
            | (Arithmetic::Times, count, list @ Value::List(_)) => u.repeat(list, count),
            _ => {
                let (a, b) = (u.number(a)?, u.number(b)?);
                u.calculate(operator, a, b).map(Value::Number)
            }
        })
    }

    pub(super) fn calculate(&mut self, operator: Arithmetic, a: Term, b: Term) -> Unrolled<Term> {
        let operation = match (operator, self.known(a), self.known(b)) {
            (Arithmetic::Plus, ..) => return self.linear(&[(1, a), (1, b)]),
            (Arithmetic::Minus, ..) => return self.linear(&[(1, a), (-1, b)]),
            (Arithmetic::Times, Some(weight), _) => return self.linear(&[(weight, b)]),
            (Arithmetic::Times, _, Some(weight)) => return self.linear(&[(weight, a)]),
            (Arithmetic::Times, ..) => return self.operate(Operation::Product, a, b),
            (Arithmetic::Quotient, ..) => Operation::Quotient,
            (Arithmetic::Remainder, ..) => Operation::Remainder,
        };
        let is_zero = self.f.equal(b, 0);
        self.raise(is_zero, Fault::Division);
        self.operate(operation, a, b)
    }

    pub(super) fn operate(&mut self, operation: Operation, a: Term, b: Term) -> Unrolled<Term> {
        // Working out the result's range tries each pair of operands, if there are few.
        let [left, right] = [a, b].map(|term| self.f.range(term).count());
        let tried = if left.saturating_mul(right) <= FEW { left as usize } else { 0 };
        self.spend(1 + tried * self.breadth(b) / 8)?;
        let result = self.f.apply(operation, a, b);
        if self.magnitude(result) > limits::MAGNITUDE {
            return Err(overflow().into());
        }
        Ok(result)
    }

    /// A weighted sum, with sums inside it opened up.
    pub(super) fn linear(&mut self, parts: &[(i64, Term)]) -> Unrolled<Term> {
        let mut flat = Vec::new();
        for &(weight, term) in parts {
            let inner = self.addends(term);
            self.spend(inner.iter().map(|&(_, term)| 1 + self.breadth(term) / 8).sum())?;
            flat.extend(inner.into_iter().map(|(w, term)| (weight.saturating_mul(w), term)));
        }
        let reach = |&(weight, term): &(i64, Term)| {
            weight.unsigned_abs().saturating_mul(self.magnitude(term))
        };
        if flat.iter().map(reach).fold(0, u64::saturating_add) > limits::MAGNITUDE {
            return Err(overflow().into());
        }
        Ok(self.f.weighted_sum(flat))
    }

    pub(super) fn add_up(&mut self, terms: &[Term]) -> Unrolled<Term> {
        self.linear(&terms.iter().map(|&term| (1, term)).collect::<Vec<_>>())
    }

    /// `weight * term + offset`.
    pub(super) fn affine(&mut self, weight: i64, term: Term, offset: i64) -> Unrolled<Term> {
        let offset = self.f.constant(offset);
        self.linear(&[(weight, term), (1, offset)])
    }

    /// `abs(term)`, stated as the distance between the positive and negative parts of a sum.
    pub(super) fn absolute(&mut self, term: Term) -> Unrolled<Term> {
        if self.f.range(term).low() >= 0 {
            return Ok(term);
        }
        let (added, mut taken): (Vec<_>, Vec<_>) =
            self.addends(term).into_iter().partition(|&(weight, _)| weight > 0);
        taken.iter_mut().for_each(|(weight, _)| *weight = -*weight);
        let (added, taken) = (self.linear(&added)?, self.linear(&taken)?);
        self.operate(Operation::Distance, added.min(taken), added.max(taken))
    }

    pub(super) fn equal_numbers(&mut self, a: Term, b: Term) -> Truth {
        let (a, b) = self.without_offsets(a, b);
        self.f.equal(a, b)
    }

    pub(super) fn at_most(&mut self, a: Term, b: Term) -> Truth {
        let (a, b) = self.without_offsets(a, b);
        self.f.at_most(a, b)
    }

    pub(super) fn less(&mut self, a: Term, b: Term) -> Truth {
        !self.at_most(b, a)
    }

    /// Rewrites a comparison of `digit - 1` with 3 as one of `digit` with 4, so that it can share a
    /// node with other rules.
    fn without_offsets(&mut self, a: Term, b: Term) -> (Term, Term) {
        let shifted = |u: &Self, sum: Term, other: Term| match u.f.number(sum) {
            Number::Sum(parts) => match parts[..] {
                [(1, term), (1, offset)] => Some((term, u.known(other)? - u.known(offset)?)),
                _ => None,
            },
            _ => None,
        };
        match (shifted(self, a, b), shifted(self, b, a)) {
            (Some((a, b)), _) => (a, self.f.constant(b)),
            (_, Some((b, a))) => (self.f.constant(a), b),
            _ => (a, b),
        }
    }

    fn addends(&self, term: Term) -> Vec<(i64, Term)> {
        match self.f.number(term) {
            Number::Sum(parts) => parts.clone(),
            _ => vec![(1, term)],
        }
    }

    fn magnitude(&self, term: Term) -> u64 {
        let range = self.f.range(term);
        range.low().unsigned_abs().max(range.high().unsigned_abs())
    }

    /// How many values an operation on this term's range may step through, for charging the budget.
    fn breadth(&self, term: Term) -> usize {
        let range = self.f.range(term);
        match range.high().abs_diff(range.low()) {
            span @ ..FEW => span as usize + 1,
            _ => 1,
        }
    }
}
