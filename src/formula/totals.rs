//! The bounds of sums, allowing for digits that must differ: three in a row total at least 6.

use smallvec::SmallVec;

use super::{Domains, Number, Term, Values};
use crate::grid::{Cell, Digit, DigitSet};

const MOST_DIGITS: usize = Digit::MAX as usize + 1;

pub(super) fn sum(domains: &impl Domains, parts: &[(i64, Term)]) -> Values {
    total(domains, parts, Addends::NONE)
}

/// What the digits of cells that must differ can total.
pub(super) fn of_distinct<D: Domains>(domains: &D, cells: &[Cell]) -> Values {
    let mut addends = Addends::NONE;
    cells.iter().for_each(|&cell| addends.add(domains.candidates(cell)));
    addends.total::<D>()
}

/// The bounds of `parts` plus the digits already in `run`. `Formula::run_total` builds a total as a
/// digit plus `If(the run goes on, the rest, 0)`. Following that nesting gathers the run's digits
/// into one `Addends`, so that the bounds allow for their being different.
fn total<D: Domains>(domains: &D, parts: &[(i64, Term)], mut run: Addends) -> Values {
    let (mut rest, mut tail) = (Values::only(0), None);
    let mut groups: SmallVec<[(i64, Addends); 2]> = SmallVec::new();
    for &(weight, term) in parts {
        match *domains.formula().number(term) {
            Number::Digit(cell) if weight == 1 && run.take(cell, domains) => {}
            Number::Digit(cell) if parts.len() > 1 => {
                let mut alike = groups.iter_mut().filter(|(shared, _)| *shared == weight);
                if !alike.any(|(_, group)| group.take(cell, domains)) {
                    let mut group = Addends::NONE;
                    group.take(cell, domains);
                    groups.push((weight, group));
                }
            }
            Number::If(..) if weight == 1 && tail.is_none() => tail = Some(term),
            _ => rest = rest.plus(domains.values(term).times(weight)),
        }
    }
    for (weight, group) in &groups {
        rest = rest.plus(group.total::<D>().times(*weight));
    }
    rest.plus(tail.map_or_else(|| run.total::<D>(), |term| total_onward(domains, term, run)))
}

fn total_onward<D: Domains>(domains: &D, term: Term, run: Addends) -> Values {
    let formula = domains.formula();
    let ends = |term: Term| matches!(formula.number(term), Number::Constant(_));
    let apart = || run.total::<D>().plus(domains.values(term));
    match *formula.number(term) {
        _ if run.count == 0 || domains.is_noted(term) => apart(),
        Number::If(test, a, b) if ends(b) => {
            domains.either(test, a, b, |term| total_onward(domains, term, run))
        }
        Number::Sum(ref parts) => total(domains, parts, run),
        Number::Digit(_) => total(domains, &[(1, term)], run),
        _ => apart(),
    }
}

/// Cells of a sum whose digits must all differ.
#[derive(Clone, Copy)]
struct Addends {
    /// Their total, were repeats allowed.
    plain: Option<Values>,
    cells: [Cell; MOST_DIGITS],
    count: usize,
    /// How many of the cells have more than one candidate.
    open: usize,
    placed: DigitSet,
    placed_total: i64,
    candidates: DigitSet,
}

impl Addends {
    const NONE: Self = Self {
        plain: None,
        cells: [Cell::new(0, 0); MOST_DIGITS],
        count: 0,
        open: 0,
        placed: DigitSet::EMPTY,
        placed_total: 0,
        candidates: DigitSet::EMPTY,
    };

    /// Adds a cell if it must differ from all the others.
    fn take(&mut self, cell: Cell, domains: &impl Domains) -> bool {
        let fits = self.count < MOST_DIGITS
            && self.cells[..self.count].iter().all(|&other| domains.must_differ(other, cell));
        if fits {
            self.cells[self.count] = cell;
            self.add(domains.candidates(cell));
        }
        fits
    }

    fn add(&mut self, digits: DigitSet) {
        let Some(values) = Values::of_digits(digits) else { return };
        self.count += 1;
        self.plain = Some(self.plain.map_or(values, |total| total.plus(values)));
        self.candidates = self.candidates | digits;
        match values.single() {
            Some(digit) => {
                (self.placed, self.placed_total) =
                    (self.placed | digits, self.placed_total + digit);
            }
            None => self.open += 1,
        }
    }

    fn total<D: Domains>(&self) -> Values {
        let Some(plain) = self.plain else { return Values::only(0) };
        let free = self.candidates - self.placed;
        if self.open == 0 || self.count == 1 || free.len() < self.open {
            return plain;
        }
        let exact = D::TRIES_COMBINATIONS.then(|| totals_of_distinct(free, self.open)).flatten();
        let rest = exact.unwrap_or_else(|| extremes(free, self.open));
        // An empty intersection means a repeat, which is the fault of the no-repeats rule.
        plain.intersection(rest.plus(Values::only(self.placed_total))).unwrap_or(plain)
    }
}

/// From the least to the greatest total of `count` of the digits.
fn extremes(digits: DigitSet, count: usize) -> Values {
    let total = |skipped| digits.iter().skip(skipped).take(count).map(Digit::number).sum();
    Values::range(total(0), total(digits.len() - count))
}

/// Every total that `count` different members of `digits` can make. `None` if there is none, or if
/// `count` is over 1 and the digits span more than 16 values.
pub fn totals_of_distinct(digits: DigitSet, count: usize) -> Option<Values> {
    let (lowest, highest) = (digits.lowest()?.number(), digits.highest()?.number());
    if count == 1 || highest - lowest >= 16 {
        return Values::of_digits(digits).filter(|_| count == 1);
    }
    // Bit `t` of `totals[k]`: some `k` of the digits so far total `k * lowest + t`.
    let mut totals = [0_u128; 17];
    totals[0] = 1;
    for digit in digits.iter() {
        for k in (0..count).rev() {
            totals[k + 1] |= totals[k] << (digit.number() - lowest);
        }
    }
    Values::from_bits(lowest * count as i64, totals[count])
}
