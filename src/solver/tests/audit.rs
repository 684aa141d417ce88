//! A propagator under watch.

use crate::solver::sat::{Antecedent, FalseClause, Lit, Theory, Trail};

/// Checks every deduction of a propagator against the list of all true models.
pub struct Audited<T> {
    inner: Option<T>,
    /// By variable: a bit for each model in which it is true.
    models: Vec<Vec<u64>>,
    pub deductions: usize,
}

impl<T: Theory> Audited<T> {
    /// `truths` says, by variable and then by model, whether the variable is true.
    pub fn new(inner: T, truths: &[Vec<bool>]) -> Self {
        let pack = |bits: &[bool]| bits.iter().fold(0, |word, &bit| word << 1 | u64::from(bit));
        let models = truths.iter().map(|row| row.chunks(64).map(pack).collect()).collect();
        Self { inner: Some(inner), models, deductions: 0 }
    }

    /// Stands in while an engine makes the variables that the propagator needs.
    pub fn pending() -> Self {
        Self { inner: None, models: Vec::new(), deductions: 0 }
    }

    fn audit(&mut self, lit: Lit, reason: Antecedent, trail: &Trail, length: usize) {
        let mut causes = Vec::new();
        match reason {
            Antecedent::Two(a, b) => causes.extend([a, b]),
            Antecedent::Theory(tag) => self.explain(tag, trail, length, &mut causes),
            other => panic!("{other:?} is no reason of the propagator's"),
        }
        assert!(
            causes.iter().all(|&cause| trail.was_true(cause, length)),
            "{reason:?} cites the future"
        );
        for (word, &every_model) in self.models[Lit::TRUE.var()].iter().enumerate() {
            let holding = |lit: Lit| {
                self.models[lit.var()][word] ^ if lit.is_positive() { 0 } else { every_model }
            };
            let refuting =
                causes.iter().fold(holding(!lit), |models, &cause| models & holding(cause));
            assert_eq!(refuting, 0, "{causes:?} do not imply {lit:?} ({reason:?})");
        }
        self.deductions += 1;
    }
}

impl<T: Theory> Theory for Audited<T> {
    fn propagate(&mut self, trail: &mut Trail) -> Result<(), FalseClause> {
        let before = trail.lits().len();
        let result = self.inner.as_mut().unwrap().propagate(trail);
        for (position, &lit) in trail.lits().iter().enumerate().skip(before) {
            self.audit(lit, trail.reason(lit), trail, position);
        }
        result.inspect_err(|conflict| {
            self.audit(conflict.lit, conflict.reason, trail, trail.lits().len())
        })
    }

    fn push_level(&mut self) {
        self.inner.as_mut().unwrap().push_level();
    }

    fn pop_to(&mut self, level: usize) {
        self.inner.as_mut().unwrap().pop_to(level);
    }

    fn explain(&self, tag: u32, trail: &Trail, length: usize, causes: &mut Vec<Lit>) {
        self.inner.as_ref().unwrap().explain(tag, trail, length, causes);
    }
}
