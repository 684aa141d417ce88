//! Requirements that say no more than what some digits total.

use super::{Formula, Number, Test, Truth};
use crate::grid::{Cell, CellMap};

/// Weighted digits, in reading order, and their total.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Equation {
    pub digits: Vec<(i64, Cell)>,
    pub total: i64,
}

impl Equation {
    /// The equation that `truth` is, if it is one.
    pub fn of(formula: &Formula, truth: Truth) -> Option<Self> {
        let (&Test::Equal(a, b), false) = (formula.test(truth), truth.is_negated()) else {
            return None;
        };
        let (mut weights, mut total): (CellMap<i64>, i64) = (CellMap::new(formula.grid().shape), 0);
        let mut pending = vec![(1_i64, a), (-1, b)];
        // The walk is capped, since sums that share subterms could make it exponential.
        for _ in 0..1000 {
            let Some((weight, term)) = pending.pop() else {
                return Some(Self::new(&weights, total));
            };
            match *formula.number(term) {
                Number::Constant(value) => total = total.checked_sub(weight.checked_mul(value)?)?,
                Number::Digit(cell) => weights[cell] = weights[cell].checked_add(weight)?,
                Number::Sum(ref parts) => {
                    for &(inner, part) in parts {
                        pending.push((weight.checked_mul(inner)?, part));
                    }
                }
                _ => return None,
            }
        }
        None
    }

    /// Makes the first weight positive, so that an equation and its negation compare equal.
    pub fn new(weights: &CellMap<i64>, total: i64) -> Self {
        let used = weights.iter().filter(|&(_, &weight)| weight != 0);
        let sign = used.clone().next().map_or(1, |(_, weight)| weight.signum());
        Self {
            digits: used.map(|(cell, weight)| (sign * weight, cell)).collect(),
            total: sign * total,
        }
    }
}
