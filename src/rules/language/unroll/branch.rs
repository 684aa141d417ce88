//! Running both arms of a branch whose test depends on the grid, and merging their results.

use itertools::Itertools;

use super::{Fault, Raise, Unrolled, Unroller, Value};
use crate::formula::{Term, Test, Truth};
use crate::grid::Cell;

impl Unroller<'_> {
    /// Does work that Python does only when `guard` holds, so that its errors count only then.
    pub(super) fn guarded<T>(
        &mut self,
        guard: Truth,
        work: impl FnOnce(&mut Self) -> Unrolled<T>,
    ) -> Unrolled<T> {
        if guard == Truth::TRUE {
            return work(self);
        }
        let mark = self.raises.len();
        self.guards.push(guard);
        let result = work(self);
        self.guards.pop();
        let met = self.raises.split_off(mark);
        self.raise_when(guard, &met);
        result
    }

    pub(super) fn raise_when(&mut self, guard: Truth, raises: &[Raise]) {
        for Raise { when, fault } in self.by_fault(raises) {
            let when = self.both(guard, when);
            self.raise(when, fault);
        }
    }

    /// The same errors, with one entry for each fault.
    pub(super) fn by_fault(&mut self, raises: &[Raise]) -> Vec<Raise> {
        let faults = raises.iter().map(|raise| raise.fault).sorted().dedup();
        let combined = faults.map(|fault| {
            let alike = raises.iter().filter(|raise| raise.fault == fault);
            Raise { when: self.f.any(alike.map(|raise| raise.when)), fault }
        });
        combined.collect()
    }

    /// Applies `work` to a value, or to each value that it may be. `work` is never given a
    /// [`Value::Cases`].
    ///
    /// Where a value's type depends on the grid, as in `max(cells, default=0)`, a type that `work`
    /// refuses is an error only on the grids where the value has that type.
    pub(super) fn for_each_case(
        &mut self,
        value: &Value,
        mut work: impl FnMut(&mut Self, &Value) -> Unrolled,
    ) -> Unrolled {
        let Value::Cases(cases) = value else { return work(self, value) };
        let is_mixed = !value.alternatives().map(Value::describe).all_equal();
        let (mut results, mut refused) = (Vec::new(), None);
        for (test, value) in cases.iter() {
            self.spend(1)?;
            match self.guarded(*test, |u| work(u, value)) {
                Err(refusal) if is_mixed && refusal.is_of_type => {
                    self.raise(*test, Fault::Type);
                    refused = Some(refusal);
                }
                result => results.push((*test, result?)),
            }
        }
        refused.filter(|_| results.is_empty()).map_or_else(|| self.merge(results), Err)
    }

    pub(super) fn for_each_pair(
        &mut self,
        (a, b): (&Value, &Value),
        mut work: impl FnMut(&mut Self, &Value, &Value) -> Unrolled,
    ) -> Unrolled {
        self.for_each_case(a, |u, a| u.for_each_case(b, |u, b| work(u, a, b)))
    }

    /// Applies `work` to each integer that a term may be.
    pub(super) fn for_each_integer(
        &mut self,
        term: Term,
        mut work: impl FnMut(&mut Self, i64) -> Unrolled,
    ) -> Unrolled {
        let range = self.f.range(term);
        if let Some(integer) = range.single() {
            return work(self, integer);
        }
        self.spend(range.count().try_into().unwrap_or(usize::MAX))?;
        let mut results = Vec::new();
        for integer in range.iter() {
            self.spend(1)?;
            let constant = self.f.constant(integer);
            let test = self.equal_numbers(term, constant);
            results.push((test, self.guarded(test, |u| work(u, integer))?));
        }
        self.merge(results)
    }

    /// The value whose test holds, given that exactly one does.
    pub(super) fn merge(&mut self, cases: Vec<(Truth, Value)>) -> Unrolled {
        let mut cases = self.flatten(cases)?;
        if cases.len() == 1 {
            return Ok(cases.remove(0).1);
        }
        if cases.is_empty() || !cases.iter().all(|(_, value)| value.is_numeric()) {
            return Ok(Value::Cases(self.unite_cells(cases).into()));
        }
        if cases.iter().all(|(_, value)| matches!(value, Value::Truth(_))) {
            return self.truthy(&Value::Cases(cases.into())).map(Value::Truth);
        }
        let mut chosen = None;
        for (test, value) in cases.iter().rev() {
            let number = self.number(value)?;
            chosen = Some(chosen.map_or(number, |rest| self.f.either(*test, number, rest)));
        }
        Ok(chosen.map_or_else(Value::never, Value::Number))
    }

    fn flatten(&mut self, cases: Vec<(Truth, Value)>) -> Unrolled<Vec<(Truth, Value)>> {
        let mut flat = Vec::new();
        for (test, value) in cases.into_iter().filter(|&(test, _)| test != Truth::FALSE) {
            self.spend(1 + value.alternatives().count())?;
            match value {
                Value::Cases(inner) => {
                    flat.extend(
                        inner.iter().map(|(t, value)| (self.both(test, *t), value.clone())),
                    );
                }
                value => flat.push((test, value)),
            }
        }
        flat.retain(|&(test, _)| test != Truth::FALSE);
        Ok(flat)
    }

    /// Merges the cases that give the same cell, so that there are never more of them than cells.
    fn unite_cells(&mut self, cases: Vec<(Truth, Value)>) -> Vec<(Truth, Value)> {
        let (mut cells, mut others): (Vec<(Cell, Truth)>, _) = (Vec::new(), Vec::new());
        for (test, value) in cases {
            match value {
                Value::Cell(cell) => cells.push((cell, test)),
                value => others.push((test, value)),
            }
        }
        cells.sort_unstable();
        for alike in cells.chunk_by(|a, b| a.0 == b.0) {
            others.push((self.f.any(alike.iter().map(|&(_, test)| test)), Value::Cell(alike[0].0)));
        }
        others
    }

    pub(super) fn both(&mut self, a: Truth, b: Truth) -> Truth {
        match (a, b) {
            (Truth::TRUE, other) | (other, Truth::TRUE) => other,
            _ => self.f.all([a, b]),
        }
    }

    /// Whether the form of `truth` shows that it implies `wider`: it is `wider`, or an "and" with
    /// `wider` as a part, or `wider` always holds.
    pub(super) fn narrows(&self, truth: Truth, wider: Truth) -> bool {
        wider == Truth::TRUE || wider == truth || self.parts(truth).contains(&wider)
    }

    /// The other parts of `truth`, which must be an "and" that [`Self::narrows`] `wider`.
    pub(super) fn beyond(&mut self, truth: Truth, wider: Truth) -> Truth {
        if wider == Truth::TRUE {
            return truth;
        }
        let rest: Vec<Truth> = self.parts(truth).iter().copied().filter(|&t| t != wider).collect();
        self.f.all(rest)
    }

    /// `truth` and `wider`, built so that [`Self::narrows`] can tell that it implies `wider`.
    pub(super) fn narrowed(&mut self, wider: Truth, truth: Truth) -> Truth {
        if self.narrows(truth, wider) { truth } else { self.both(wider, truth) }
    }

    fn parts(&self, truth: Truth) -> &[Truth] {
        match self.f.test(truth) {
            Test::All(parts) if !truth.is_negated() => parts,
            _ => &[],
        }
    }
}
