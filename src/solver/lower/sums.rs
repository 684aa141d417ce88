//! Sums. Digits that must differ are added up as a group, which also reasons about *which* digits
//! the group holds, as a person does with a cage's combinations.

use itertools::Itertools;

use super::terms::Lowering;
use crate::formula::{Number, Term, Unknown, Values};
use crate::grid::{Cell, Digit, DigitSet};
use crate::solver::ladder::Ladder;
use crate::solver::sat::Lit;
use crate::solver::shapes::{onlookers, sets_of};

/// A group gets a literal for each of its combinations if it has at most this many. With 9 digits,
/// every group does.
const MAX_SETS: usize = 130;

impl Lowering<'_, '_> {
    /// The sum of weighted terms, which is forbidden to lie outside `allowed`.
    pub fn sum(&mut self, parts: &[(i64, Term)], allowed: Values) -> Option<Ladder> {
        let (mut digits, mut others) = (Vec::new(), Vec::new());
        for &(weight, term) in parts {
            match *self.formula.number(term) {
                Number::Digit(cell) => digits.push((weight, cell)),
                _ => others.push(self.term(term)?.affine(weight, 0)),
            }
        }
        self.sum_with_digits(&digits, others, allowed)
    }

    pub fn sum_with_digits(
        &mut self,
        digits: &[(i64, Cell)],
        mut parts: Vec<Ladder>,
        allowed: Values,
    ) -> Option<Ladder> {
        let groups = self.formula.distinct_groups(digits.iter().copied());
        let mut totals: Vec<Values> = groups
            .iter()
            .map(|(weight, cells)| self.known.distinct_total(cells).times(*weight))
            .collect();
        totals.extend(parts.iter().map(Ladder::domain));
        for (index, (weight, cells)) in groups.iter().enumerate() {
            let others = totals.iter().enumerate().filter(|&(other, _)| other != index);
            let left = others.fold(allowed, |left, (_, total)| left.plus(total.times(-1)));
            let own = self.known.distinct_total(cells);
            let own =
                Values::of(own.iter().filter(|total| left.contains(total.saturating_mul(*weight))))
                    .unwrap_or(own);
            parts.push(self.group_total(cells, own)?.affine(*weight, 0));
        }
        let constants = parts.iter().filter_map(Ladder::single).fold(0, i64::saturating_add);
        parts.retain(|part| part.len() > 1);
        Some(
            self.circuit
                .add_up(&parts, allowed.plus(Values::only(constants).times(-1)))?
                .affine(1, constants),
        )
    }

    /// Requires an equation, building its sum only for the values that the other side can take.
    pub fn require_equal(&mut self, a: Term, b: Term) -> Option<()> {
        let (parts, other) = match (self.formula.number(a), self.formula.number(b)) {
            (Number::Sum(_), Number::Sum(_)) => (None, b),
            (Number::Sum(parts), _) if !self.terms.contains_key(&a) => (Some(parts), b),
            (_, Number::Sum(parts)) if !self.terms.contains_key(&b) => (Some(parts), a),
            _ => (None, b),
        };
        let other = self.term(other)?;
        let own = match parts {
            Some(parts) => self.sum(parts, other.domain())?,
            None => self.term(a)?,
        };
        self.circuit.equal_if(Lit::TRUE, &own, &other);
        Some(())
    }

    /// The total of digits that must differ, which is forbidden to lie outside `allowed`.
    fn group_total(&mut self, cells: &[Cell], allowed: Values) -> Option<Ladder> {
        if let Some(total) = self.groups.get(cells).cloned() {
            return Some(self.circuit.restrict(&total, allowed));
        }
        let digits: Vec<Ladder> =
            cells.iter().map(|&cell| self.unknown(Unknown::Digit(cell))).collect();
        let mut total = self.circuit.add_up(&digits, allowed)?;
        let total_of = |set: DigitSet| set.iter().map(Digit::number).sum::<i64>();
        if cells.len() > 1
            && let Some(sets) = self.sets_for(cells, |set| allowed.contains(total_of(set)))
            && sets.len() <= MAX_SETS
        {
            let chosen = self.choose_set(cells, &sets);
            for (value, is_total) in self.circuit.each_value(&total) {
                let ways = sets.iter().zip(&chosen).filter(|&(&set, _)| total_of(set) == value);
                ways.clone().for_each(|(_, &way)| self.circuit.clause([!way, is_total]));
                self.circuit.clause(ways.map(|(_, &way)| way).chain([!is_total]));
            }
            total = total.sharp();
        }
        self.groups.insert(cells.to_vec(), total.clone());
        Some(total)
    }

    /// The sets of digits that cells which must differ may hold, unless they are too many to list.
    fn sets_for(&self, cells: &[Cell], fits: impl Fn(DigitSet) -> bool) -> Option<Vec<DigitSet>> {
        let candidates: Vec<DigitSet> =
            cells.iter().map(|&cell| self.known.candidates(cell)).collect();
        let pool = candidates.iter().fold(DigitSet::EMPTY, |pool, &set| pool | set);
        let mut sets = sets_of(pool, cells.len())?;
        sets.retain(|&set| candidates.iter().all(|&own| !(own & set).is_empty()) && fits(set));
        Some(sets)
    }

    /// Requires cells that must differ to hold one of `sets`, and returns a literal for each.
    pub fn choose_set(&mut self, cells: &[Cell], sets: &[DigitSet]) -> Vec<Lit> {
        let chosen: Vec<Lit> = sets.iter().map(|_| self.circuit.fresh()).collect();
        let onlookers = onlookers(self.formula, cells);
        for digit in self.grid_lits.grid.digits.iter() {
            let is_used =
                self.circuit.any(cells.iter().map(|&cell| self.grid_lits.holds(cell, digit)));
            for uses in [true, false] {
                let ways = sets.iter().zip(&chosen).filter(|(set, _)| set.contains(digit) == uses);
                let ways = ways.map(|(_, &way)| way).collect_vec();
                ways.iter().for_each(|&way| self.circuit.clause([!way, is_used.signed(uses)]));
                self.circuit.clause(ways.into_iter().chain([!is_used.signed(uses)]));
            }
            for &other in &onlookers {
                self.circuit.clause([!is_used, !self.grid_lits.holds(other, digit)]);
            }
        }
        chosen
    }
}
