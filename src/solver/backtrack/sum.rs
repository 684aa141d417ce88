//! Digits with a known total.

use smallvec::SmallVec;

use super::cells::{Cells, DeadEnd, Slot};
use super::group::{DistinctSlots, Totals, span};
use crate::formula::{Equation, Formula};

pub struct Sum {
    /// Each with its weight.
    groups: Vec<(i64, DistinctSlots)>,
    total: i64,
}

impl Sum {
    /// `None` if its numbers could overflow.
    pub fn new(formula: &Formula, equation: &Equation) -> Option<Self> {
        let mut numbers = equation.digits.iter().map(|&(weight, _)| weight).chain([equation.total]);
        if numbers.any(|number| i32::try_from(number).is_err()) {
            return None;
        }
        let groups = formula.distinct_groups(equation.digits.iter().copied());
        let groups =
            groups.iter().map(|(weight, cells)| (*weight, DistinctSlots::new(formula, cells)));
        Some(Self { groups: groups.collect(), total: equation.total })
    }

    pub fn cost(&self) -> usize {
        4 * self.groups.len() + self.cells().len()
    }

    pub fn cells(&self) -> Vec<Slot> {
        self.groups.iter().flat_map(|(_, group)| &group.cells).copied().collect()
    }

    pub fn may_hold(&self, cells: &Cells) -> bool {
        match &self.groups[..] {
            [(1, only)] => only.totals(cells) & span(self.total, self.total) != 0,
            _ => self.slack(&self.totals(cells)).is_ok(),
        }
    }

    #[inline]
    pub fn enforce(&self, cells: &mut Cells) -> Result<(), DeadEnd> {
        let total = self.total;
        match &self.groups[..] {
            [(1, only)] => only.keep_totals(span(total, total), cells).map(drop),
            [(1, first), (1, second)] => {
                let rest = |totals: Totals| shifted(totals.reverse_bits(), total - 63);
                let totals = first.keep_totals(rest(second.totals(cells)), cells)?;
                second.keep_totals(rest(totals), cells).map(drop)
            }
            [(1, first), (-1, second)] => {
                let totals = first.keep_totals(shifted(second.totals(cells), total), cells)?;
                second.keep_totals(shifted(totals, -total), cells).map(drop)
            }
            _ => self.bound(cells),
        }
    }

    fn totals(&self, cells: &Cells) -> SmallVec<[Totals; 8]> {
        let mut totals = SmallVec::from_elem(0, self.groups.len());
        // Collecting them instead costs a tenth of a little killer's search.
        for (totals, (_, group)) in totals.iter_mut().zip(&self.groups) {
            *totals = group.totals(cells);
        }
        totals
    }

    /// How far the sum may rise above its least, and fall below its greatest, given each group's
    /// `totals`.
    fn slack(&self, totals: &[Totals]) -> Result<(i64, i64), DeadEnd> {
        let (mut rise, mut fall) = (self.total, -self.total);
        for (&(weight, _), &totals) in self.groups.iter().zip(totals) {
            let [a, b] = ends(totals).ok_or(DeadEnd)?.map(|end| weight * end);
            (rise, fall) = (rise - a.min(b), fall + a.max(b));
        }
        if rise.min(fall) < 0 { Err(DeadEnd) } else { Ok((rise, fall)) }
    }

    /// Keeps each group within what the least and the greatest totals of the others leave it.
    fn bound(&self, cells: &mut Cells) -> Result<(), DeadEnd> {
        // Keeping to one group's totals may narrow another's, so each is judged as it was.
        let before = self.totals(cells);
        let (rise, fall) = self.slack(&before)?;
        for ((weight, group), totals) in self.groups.iter().zip(before) {
            let [low, high] = ends(totals).ok_or(DeadEnd)?;
            if (high - low) * weight.abs() > rise.min(fall) {
                let (up, down) = if *weight > 0 { (rise, fall) } else { (fall, rise) };
                let allowed = span(high - down / weight.abs(), low + up / weight.abs());
                group.keep_totals(allowed, cells)?;
            }
        }
        Ok(())
    }
}

/// The least and the greatest.
fn ends(totals: Totals) -> Option<[i64; 2]> {
    Some([totals.trailing_zeros(), totals.checked_ilog2()?].map(i64::from))
}

/// Each total raised by `by`, dropping those that leave the word.
fn shifted(totals: Totals, by: i64) -> Totals {
    let distance = u32::try_from(by.unsigned_abs()).unwrap_or(u32::MAX);
    if by < 0 { totals.unbounded_shr(distance) } else { totals.unbounded_shl(distance) }
}
