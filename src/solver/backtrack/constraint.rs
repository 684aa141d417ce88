//! The constraints on which digits a group of cells holds.

use super::Mask;
use super::cells::{Cells, Contradiction};
use super::group::{Group, Totals, span};
use crate::formula::Formula;
use crate::solver::shapes::Equation;

pub enum Constraint {
    /// The group holds one of these sets.
    Limited(Group, Vec<Mask>),
    Sum {
        groups: Vec<(i64, Group)>,
        total: i64,
        cells: Vec<usize>,
    },
}

impl Constraint {
    /// `None` if its numbers could overflow.
    pub fn sum(formula: &Formula, equation: &Equation) -> Option<Self> {
        let mut numbers = equation.digits.iter().map(|&(weight, _)| weight).chain([equation.total]);
        if numbers.any(|number| i32::try_from(number).is_err()) {
            return None;
        }
        let groups = formula.distinct_groups(equation.digits.iter().copied());
        let groups: Vec<(i64, Group)> =
            groups.iter().map(|(weight, cells)| (*weight, Group::new(formula, cells))).collect();
        let cells = groups.iter().flat_map(|(_, group)| group.cells.iter().copied()).collect();
        Some(Self::Sum { groups, total: equation.total, cells })
    }

    /// Roughly how long it takes to enforce.
    pub fn cost(&self) -> usize {
        match self {
            Self::Limited(..) => 0,
            Self::Sum { groups, cells, .. } => 4 * groups.len() + cells.len(),
        }
    }

    pub fn cells(&self) -> &[usize] {
        match self {
            Self::Sum { cells, .. } => cells,
            Self::Limited(group, _) => &group.cells,
        }
    }

    #[inline]
    pub fn enforce(&self, cells: &mut Cells) -> Result<(), Contradiction> {
        match self {
            Self::Limited(group, sets) => group.keep_whole_sets(sets, cells),
            Self::Sum { groups, total, .. } => enforce_sum(groups, *total, cells),
        }
    }
}

fn enforce_sum(
    groups: &[(i64, Group)],
    total: i64,
    cells: &mut Cells,
) -> Result<(), Contradiction> {
    match groups {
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
        _ => bound_sum(groups, total, cells),
    }
}

/// Each total raised by `by`, dropping those that leave the word.
fn shifted(totals: Totals, by: i64) -> Totals {
    let distance = u32::try_from(by.unsigned_abs()).unwrap_or(u32::MAX);
    if by < 0 { totals.unbounded_shr(distance) } else { totals.unbounded_shl(distance) }
}

/// Keeps each group within what the least and the greatest totals of the others leave it.
fn bound_sum(groups: &[(i64, Group)], total: i64, cells: &mut Cells) -> Result<(), Contradiction> {
    let bounds = |weight: i64, totals: Totals| {
        let ends =
            [totals.trailing_zeros(), (totals | 1).ilog2()].map(|end| weight * i64::from(end));
        (ends[0].min(ends[1]), ends[0].max(ends[1]))
    };
    // How far the sum may rise above its least, and fall below its greatest.
    let (mut rise, mut fall, mut widest) = (total, -total, 0);
    for (weight, group) in groups {
        let totals = group.totals(cells);
        if totals == 0 {
            return Err(Contradiction);
        }
        let (least, greatest) = bounds(*weight, totals);
        (rise, fall, widest) = (rise - least, fall + greatest, widest.max(greatest - least));
    }
    if rise < 0 || fall < 0 {
        return Err(Contradiction);
    }
    if rise.min(fall) >= widest {
        return Ok(());
    }
    // Keeping to one group's totals may narrow another's, so each is judged as it was.
    let before: Vec<Totals> = groups.iter().map(|(_, group)| group.totals(cells)).collect();
    for ((weight, group), totals) in groups.iter().zip(before) {
        let (low, high) = bounds(1, totals);
        let (up, down) = if *weight > 0 { (rise, fall) } else { (fall, rise) };
        let allowed = span(high - down / weight.abs(), low + up / weight.abs());
        if totals & !allowed != 0 {
            group.keep_totals(allowed, cells)?;
        }
    }
    Ok(())
}
