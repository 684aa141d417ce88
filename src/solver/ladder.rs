//! Integers as ladders: a literal for "at least this" at each value that the integer can take.

use std::sync::Arc;

use crate::formula::Values;
use crate::solver::sat::{Lit, Trail};

#[derive(Clone, Debug)]
pub struct Ladder {
    /// Rising values, each with its literal. The first literal is always true.
    rungs: Arc<[(i64, Lit)]>,
    /// Whether each exact value has a literal of its own that propagates well, as digits do.
    pub is_sharp: bool,
}

impl Ladder {
    pub fn new(rungs: impl IntoIterator<Item = (i64, Lit)>) -> Self {
        Self { rungs: rungs.into_iter().collect(), is_sharp: false }
    }

    pub fn constant(value: i64) -> Self {
        Self::new([(value, Lit::TRUE)]).sharp()
    }

    /// 1 if the literal holds, else 0.
    pub fn flag(lit: Lit) -> Self {
        Self::new([(0, Lit::TRUE), (1, lit)]).sharp()
    }

    pub fn sharp(self) -> Self {
        Self { is_sharp: true, ..self }
    }

    pub fn len(&self) -> usize {
        self.rungs.len()
    }

    pub fn single(&self) -> Option<i64> {
        (self.len() == 1).then(|| self.rungs[0].0)
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = i64> + Clone {
        self.rungs.iter().map(|&(value, _)| value)
    }

    pub fn domain(&self) -> Values {
        Values::of(self.values()).expect("a ladder has a rung")
    }

    /// Each value, with the literals for "at least it" and "above it".
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (i64, Lit, Lit)> + Clone {
        let above = |index: usize| self.rungs.get(index + 1).map_or(Lit::FALSE, |&(_, lit)| lit);
        self.rungs.iter().enumerate().map(move |(index, &(value, lit))| (value, lit, above(index)))
    }

    pub fn at_least(&self, bound: i64) -> Lit {
        let index = self.rungs.partition_point(|&(value, _)| value < bound);
        self.rungs.get(index).map_or(Lit::FALSE, |&(_, lit)| lit)
    }

    pub fn above(&self, bound: i64) -> Lit {
        bound.checked_add(1).map_or(Lit::FALSE, |bound| self.at_least(bound))
    }

    /// This integer times `factor` (not 0), plus `offset`. It needs no new literal.
    pub fn affine(&self, factor: i64, offset: i64) -> Self {
        let moved = |value: i64| value.saturating_mul(factor).saturating_add(offset);
        let rungs = if factor > 0 {
            self.steps().map(|(value, at_least, _)| (moved(value), at_least)).collect()
        } else {
            self.steps().rev().map(|(value, _, above)| (moved(value), !above)).collect()
        };
        Self { rungs, is_sharp: self.is_sharp }
    }

    /// The value on the trail if it is settled, with the two true literals that settle it.
    pub fn read(&self, trail: &Trail) -> Option<(i64, [Lit; 2])> {
        let (value, at_least, above) = self.steps().find(|&(_, _, above)| !trail.is_true(above))?;
        trail.is_false(above).then_some((value, [at_least, !above]))
    }
}
