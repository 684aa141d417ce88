//! The constraints on three or more cells.

use super::Mask;
use super::group::{Group, Summary, Totals, span};
use super::network::{Cells, Contradiction};
use crate::formula::Formula;
use crate::solver::shapes::Equation;

pub enum Constraint {
    /// The cells hold each of these digits once.
    House(Vec<usize>, Mask),
    /// The group holds one of these sets.
    Limited(Group, Vec<Mask>),
    Sum { groups: Vec<(i64, Group)>, total: i64, cells: Vec<usize> },
}

impl Constraint {
    /// `None` if its numbers could overflow.
    pub fn sum(formula: &Formula, equation: &Equation) -> Option<Self> {
        let mut numbers = equation.digits.iter().map(|&(weight, _)| weight).chain([equation.total]);
        if numbers.any(|number| i32::try_from(number).is_err()) {
            return None;
        }
        let groups = formula.distinct_groups(equation.digits.iter().copied());
        let groups: Vec<(i64, Group)> = groups.iter().map(|(weight, cells)| (*weight, Group::new(formula, cells))).collect();
        let cells = groups.iter().flat_map(|(_, group)| group.cells.iter().copied()).collect();
        Some(Self::Sum { groups, total: equation.total, cells })
    }

    pub fn cells(&self) -> &[usize] {
        match self {
            Self::House(cells, _) | Self::Sum { cells, .. } => cells,
            Self::Limited(group, _) => &group.cells,
        }
    }

    #[inline]
    pub fn enforce(&self, cells: &mut Cells) -> Result<(), Contradiction> {
        match self {
            Self::House(house, digits) => place_hidden_singles(house, *digits, cells),
            Self::Limited(group, sets) => group.keep_whole_sets(sets, cells),
            Self::Sum { groups, total, .. } => enforce_sum(groups, *total, cells),
        }
    }
}

fn place_hidden_singles(house: &[usize], digits: Mask, cells: &mut Cells) -> Result<(), Contradiction> {
    let (mut once, mut twice, mut placed) = (0, 0, 0);
    for &cell in house {
        let mask = cells.get(cell);
        placed |= if mask & (mask - 1) == 0 { mask } else { 0 };
        (once, twice) = (once | mask, twice | once & mask);
    }
    if once != digits || house.len() > digits.count_ones() as usize {
        return Err(Contradiction);
    }
    let hidden = once & !twice & !placed;
    if hidden != 0 {
        for &cell in house {
            match cells.get(cell) & hidden {
                0 => {}
                digit if digit.is_power_of_two() => cells.keep(cell, digit)?,
                _ => return Err(Contradiction),
            }
        }
    }
    Ok(())
}

fn enforce_sum(groups: &[(i64, Group)], total: i64, cells: &mut Cells) -> Result<(), Contradiction> {
    if let [(1, group)] = groups {
        let summary = group.summarise(cells);
        return keep(group, &summary, summary.totals() & span(total, total), cells);
    }
    if let [(1, first), (weight @ (1 | -1), second)] = groups {
        let (a, b) = (first.summarise(cells), second.summarise(cells));
        let shifted = |totals: Totals, by: i64| if by < 0 { totals.unbounded_shr(by.unsigned_abs() as u32) } else { totals.unbounded_shl(by as u32) };
        let partner = |totals: Totals, by: i64| if *weight == 1 { shifted(totals.reverse_bits(), total - 63) } else { shifted(totals, by) };
        keep(first, &a, a.totals() & partner(b.totals(), total), cells)?;
        let b = second.summarise(cells);
        return keep(second, &b, b.totals() & partner(a.totals(), -total), cells);
    }
    let bounds = |weight: i64, totals: Totals| {
        let ends = [totals.trailing_zeros(), (totals | 1).ilog2()].map(|end| weight * i64::from(end));
        (ends[0].min(ends[1]), ends[0].max(ends[1]))
    };
    // How far the sum may rise above its least, and fall below its greatest.
    let (mut rise, mut fall, mut widest) = (total, -total, 0);
    for (weight, group) in groups {
        let totals = group.summarise(cells).totals();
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
    let summaries: Vec<Summary> = groups.iter().map(|(_, group)| group.summarise(cells)).collect();
    for ((weight, group), summary) in groups.iter().zip(summaries) {
        let totals = summary.totals();
        let (low, high) = bounds(1, totals);
        let (up, down) = if *weight > 0 { (rise, fall) } else { (fall, rise) };
        let allowed = span(high - down / weight.abs(), low + up / weight.abs());
        if totals & !allowed != 0 {
            let now = group.summarise(cells);
            keep(group, &now, now.totals() & allowed, cells)?;
        }
    }
    Ok(())
}

#[inline]
fn keep(group: &Group, summary: &Summary, allowed: Totals, cells: &mut Cells) -> Result<(), Contradiction> {
    if allowed == 0 { Err(Contradiction) } else { group.keep_totals(summary, allowed, cells) }
}
