//! Arithmetic on ladders. An operation that would take too many clauses gives `None`.

use itertools::Itertools;

use super::circuit::Circuit;
use crate::formula::{Operation, Values};
use crate::solver::ladder::Ladder;
use crate::solver::sat::Lit;

/// The most pairs of values that one operation may spell out.
const MAX_PAIRS: usize = 60_000;

impl Circuit<'_> {
    fn can_afford(&self, a: &Ladder, b: &Ladder) -> bool {
        a.len() * b.len() <= MAX_PAIRS && self.has_room()
    }

    /// An integer that is free to take any of these rising values. With none, there is no model.
    pub fn ladder(&mut self, values: impl IntoIterator<Item = i64>) -> Ladder {
        self.ladder_of(values, Self::fresh)
    }

    /// Like [`Self::ladder`], with `rung` making the literal of each value after the first.
    pub fn ladder_of(
        &mut self,
        values: impl IntoIterator<Item = i64>,
        mut rung: impl FnMut(&mut Self) -> Lit,
    ) -> Ladder {
        let mut rungs: Vec<(i64, Lit)> = Vec::new();
        for value in values {
            let lit = rungs.last().map_or(Lit::TRUE, |&(_, below)| {
                let lit = rung(self);
                self.clause([!lit, below]);
                lit
            });
            rungs.push((value, lit));
        }
        if rungs.is_empty() {
            self.clause([]);
            return Ladder::constant(0);
        }
        Ladder::new(rungs)
    }

    /// The integer that takes each value when its literal holds. Exactly one of them must.
    pub fn cases(&mut self, cases: impl IntoIterator<Item = (i64, Lit)>) -> Ladder {
        let possible = cases.into_iter().filter(|&(_, lit)| self.fold(lit) != Lit::FALSE);
        let by_value = possible.sorted_unstable().chunk_by(|&(value, _)| value);
        let cases: Vec<(i64, Lit)> = (by_value.into_iter())
            .map(|(value, ways)| (value, self.any(ways.map(|(_, lit)| lit))))
            .collect();
        // Two rungs need no new literal: the second is "not the first value", and the last is
        // "exactly the last value".
        let mut rung = 0;
        let ladder = self.ladder_of(cases.iter().map(|&(value, _)| value), |circuit| {
            rung += 1;
            match rung {
                1 => !cases[0].1,
                _ if rung == cases.len() - 1 => cases[rung].1,
                _ => circuit.fresh(),
            }
        });
        for ((_, at_least, above), &(_, exactly)) in ladder.steps().zip(&cases) {
            self.define_and(exactly, at_least, !above);
        }
        ladder.sharp()
    }

    pub fn exactly(&mut self, a: &Ladder, value: i64) -> Lit {
        self.and(a.at_least(value), !a.above(value))
    }

    pub fn each_value(&mut self, a: &Ladder) -> Vec<(i64, Lit)> {
        a.steps().map(|(value, at_least, above)| (value, self.and(at_least, !above))).collect()
    }

    /// `a + b`, which is forbidden to lie outside `allowed`.
    pub fn add(&mut self, a: &Ladder, b: &Ladder, allowed: Values) -> Option<Ladder> {
        if let Some((offset, other)) = a.single().map(|x| (x, b)).or(b.single().map(|y| (y, a))) {
            return Some(self.restrict(&other.affine(1, offset), allowed));
        }
        if !self.can_afford(a, b) {
            return None;
        }
        let totals: Vec<i64> = match a.domain().plus(b.domain()).intersection(allowed) {
            Some(totals) if totals.count() < 128 => totals.iter().collect(),
            _ => {
                let totals =
                    a.values().cartesian_product(b.values()).map(|(x, y)| x.saturating_add(y));
                totals.filter(|&total| allowed.contains(total)).sorted_unstable().dedup().collect()
            }
        };
        let sum = self.ladder(totals);
        for sign in [1, -1] {
            let (a, b, sum) = (a.affine(sign, 0), b.affine(sign, 0), sum.affine(sign, 0));
            for (x, a_at_least, _) in a.steps() {
                let mut implied = Lit::TRUE;
                for (y, b_at_least, _) in b.steps() {
                    let at_least = sum.at_least(x.saturating_add(y));
                    if std::mem::replace(&mut implied, at_least) != at_least {
                        self.clause([!a_at_least, !b_at_least, at_least]);
                    }
                }
            }
        }
        if let Some(total) = sum.single().filter(|_| a.is_sharp && b.is_sharp) {
            self.equal_if(Lit::TRUE, a, &b.affine(-1, total));
        }
        Some(sum)
    }

    /// The total of `parts`, which is forbidden to lie outside `allowed`.
    pub fn add_up(&mut self, parts: &[Ladder], allowed: Values) -> Option<Ladder> {
        let (left, right) = match parts {
            [] => return Some(self.restrict(&Ladder::constant(0), allowed)),
            [only] => return Some(self.restrict(only, allowed)),
            _ => parts.split_at(parts.len() / 2),
        };
        let remainder = |taken: Values| allowed.plus(taken.times(-1));
        let right_domain = right.iter().map(Ladder::domain).fold(Values::only(0), Values::plus);
        let left = self.add_up(left, remainder(right_domain))?;
        let right = self.add_up(right, remainder(left.domain()))?;
        self.add(&left, &right, allowed)
    }

    /// Forbids the values outside `allowed`, and returns the ladder without them.
    pub fn restrict(&mut self, a: &Ladder, allowed: Values) -> Ladder {
        let mut rungs: Vec<(i64, Lit)> = Vec::new();
        for (value, at_least, above) in a.steps() {
            if allowed.contains(value) {
                rungs.push((value, if rungs.is_empty() { Lit::TRUE } else { at_least }));
            } else {
                self.clause([!at_least, above]);
            }
        }
        match rungs.len() {
            0 => Ladder::constant(0),
            all if all == a.len() => a.clone(),
            _ if a.is_sharp => Ladder::new(rungs).sharp(),
            _ => Ladder::new(rungs),
        }
    }

    pub fn choose(&mut self, test: Lit, a: &Ladder, b: &Ladder) -> Ladder {
        if a.is_sharp && b.is_sharp && a.len() > 1 && b.len() > 1 {
            let cases: Vec<(i64, Lit)> = (a.values().merge(b.values()).dedup())
                .map(|value| {
                    let (then, otherwise) = (self.exactly(a, value), self.exactly(b, value));
                    (value, self.either(test, then, otherwise))
                })
                .collect();
            return self.cases(cases);
        }
        self.rung_by_rung(a, b, |circuit, then, otherwise| circuit.either(test, then, otherwise))
    }

    pub fn apply(&mut self, operation: Operation, a: &Ladder, b: &Ladder) -> Option<Ladder> {
        match operation {
            Operation::Max => Some(self.rung_by_rung(a, b, Self::or)),
            Operation::Min => Some(self.rung_by_rung(a, b, Self::and)),
            _ if self.can_afford(a, b) => Some(self.tabulate(operation, a, b)),
            _ => None,
        }
    }

    fn rung_by_rung(
        &mut self,
        a: &Ladder,
        b: &Ladder,
        mut gate: impl FnMut(&mut Self, Lit, Lit) -> Lit,
    ) -> Ladder {
        let mut rungs: Vec<(i64, Lit)> = Vec::new();
        for value in a.values().merge(b.values()).dedup() {
            let lit = gate(self, a.at_least(value), b.at_least(value));
            match self.fold(lit) {
                Lit::TRUE => rungs = vec![(value, Lit::TRUE)],
                _ if rungs.is_empty() => rungs.push((value, Lit::TRUE)),
                Lit::FALSE => break,
                lit => {
                    self.clause([!lit, rungs[rungs.len() - 1].1]);
                    rungs.push((value, lit));
                }
            }
        }
        Ladder::new(rungs)
    }

    fn tabulate(&mut self, operation: Operation, a: &Ladder, b: &Ladder) -> Ladder {
        let (xs, ys) = (self.each_value(a), self.each_value(b));
        let both: Vec<Vec<Lit>> =
            xs.iter().map(|&(_, x)| ys.iter().map(|&(_, y)| self.and(x, y)).collect()).collect();
        for (row, &(_, x)) in both.iter().zip(&xs) {
            self.clause(row.iter().copied().chain([!x]));
        }
        for (column, &(_, y)) in ys.iter().enumerate() {
            self.clause(both.iter().map(|row| row[column]).chain([!y]));
        }
        let results = a.values().cartesian_product(b.values()).map(|(x, y)| operation.apply(x, y));
        self.cases(results.zip(both.into_iter().flatten()))
    }

    pub fn at_most_if(&mut self, condition: Lit, a: &Ladder, b: &Ladder) {
        a.steps().for_each(|(x, at_least, _)| self.clause([!condition, !at_least, b.at_least(x)]));
    }

    pub fn equal_if(&mut self, condition: Lit, a: &Ladder, b: &Ladder) {
        for (a, b) in [(a, b), (b, a)] {
            self.at_most_if(condition, a, b);
            if a.is_sharp && b.is_sharp {
                for (value, is_a) in self.each_value(a) {
                    let is_b = self.exactly(b, value);
                    self.clause([!condition, !is_a, is_b]);
                }
            }
        }
    }

    pub fn at_most(&mut self, a: &Ladder, b: &Ladder) -> Lit {
        if let Some(answer) = a.single().map(|x| b.at_least(x)).or(b.single().map(|y| !a.above(y)))
        {
            return answer;
        }
        let gate = self.fresh();
        self.at_most_if(gate, a, b);
        self.at_most_if(!gate, &b.affine(1, 1), a);
        gate
    }

    pub fn equal(&mut self, a: &Ladder, b: &Ladder) -> Lit {
        if a.len() == 1 || b.len() == 1 || !(a.is_sharp && b.is_sharp) {
            let (at_most, at_least) = (self.at_most(a, b), self.at_most(b, a));
            self.clause([at_most, at_least]);
            return self.and(at_most, at_least);
        }
        let gate = self.fresh();
        self.equal_if(gate, a, b);
        for (value, is_a) in self.each_value(a) {
            let is_b = self.exactly(b, value);
            self.clause([!is_a, !is_b, gate]);
        }
        gate
    }
}
