//! Requirements that join statements about single digits, and totals, by "and", "or" and counting.

use super::Mask;
use super::cells::{Cells, DeadEnd, Slot};
use super::slot;
use super::sum::Sum;
use crate::formula::{Equation, Formula, Number, Term, Test, Truth, Unknown};
use crate::solver::exact::Batch;

/// A requirement with more parts than this is left to clause learning.
const MOST_PARTS: usize = 200;

pub enum Compound {
    /// The cell holds one of these digits.
    Holds(Slot, Mask),
    Totals(Sum),
    All(Vec<Compound>),
    Any(Vec<Compound>),
    /// Just so many of the cells hold one of their digits.
    Exactly(i64, Vec<(Slot, Mask)>),
}

impl Compound {
    /// `None` if some part of `truth` is of another shape.
    pub fn of(formula: &Formula, truth: Truth) -> Option<Self> {
        Self::within(formula, truth, &mut { MOST_PARTS })
    }

    fn within(formula: &Formula, truth: Truth, parts_left: &mut usize) -> Option<Self> {
        *parts_left = parts_left.checked_sub(1)?;
        if let Some((cell, digits)) = on_one_cell(formula, truth) {
            return Some(Self::Holds(cell, digits));
        }
        let mut each = |parts: &[Truth], sign: fn(Truth) -> Truth| -> Option<Vec<Self>> {
            parts.iter().map(|&part| Self::within(formula, sign(part), parts_left)).collect()
        };
        match (formula.test(truth), truth.is_negated()) {
            (Test::All(parts), false) => each(parts, |part| part).map(Self::All),
            (Test::All(parts), true) => {
                let mut parts = each(parts, |part| !part)?;
                // Finding two that may hold ends a look at it, so the quick ones go first.
                parts.sort_by_cached_key(|part| part.cells().len());
                Some(Self::Any(parts))
            }
            (&Test::Equal(a, b), false) => match Equation::of(formula, truth) {
                Some(equation) => Sum::new(formula, &equation).map(Self::Totals),
                None => Self::count(formula, a, b).or_else(|| Self::count(formula, b, a)),
            },
            _ => None,
        }
    }

    fn count(formula: &Formula, count: Term, wanted: Term) -> Option<Self> {
        let Number::Sum(parts) = formula.number(count) else { return None };
        let constant = |term: Term| formula.range(term).single();
        let counted = |&(weight, term): &(i64, Term)| match *formula.number(term) {
            Number::If(test, yes, no) if weight == 1 => match (constant(yes)?, constant(no)?) {
                (1, 0) => on_one_cell(formula, test),
                (0, 1) => on_one_cell(formula, !test),
                _ => None,
            },
            _ => None,
        };
        Some(Self::Exactly(constant(wanted)?, parts.iter().map(counted).collect::<Option<_>>()?))
    }

    pub fn cells(&self) -> Vec<Slot> {
        match self {
            Self::Holds(cell, _) => vec![*cell],
            Self::Totals(sum) => sum.cells(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::cells).collect(),
            Self::Exactly(_, parts) => parts.iter().map(|&(cell, _)| cell).collect(),
        }
    }

    #[inline]
    fn may_hold(&self, cells: &Cells) -> bool {
        match self {
            Self::Holds(cell, digits) => cells.get(*cell) & digits != 0,
            Self::Totals(sum) => sum.may_hold(cells),
            Self::All(parts) => parts.iter().all(|part| part.may_hold(cells)),
            Self::Any(parts) => parts.iter().any(|part| part.may_hold(cells)),
            Self::Exactly(wanted, parts) => {
                let (least, most) = bounds(parts, cells);
                (least..=most).contains(wanted)
            }
        }
    }

    pub fn enforce(&self, cells: &mut Cells) -> Result<(), DeadEnd> {
        match self {
            Self::Holds(cell, digits) => cells.keep(*cell, *digits),
            Self::Totals(sum) => sum.enforce(cells)?,
            Self::All(parts) => parts.iter().try_for_each(|part| part.enforce(cells))?,
            Self::Any(parts) => {
                let mut possible = parts.iter().filter(|part| part.may_hold(cells));
                if let (only, None) = (possible.next().ok_or(DeadEnd)?, possible.next()) {
                    only.enforce(cells)?;
                }
            }
            Self::Exactly(wanted, parts) => {
                let (least, most) = bounds(parts, cells);
                if !(least..=most).contains(wanted) {
                    return Err(DeadEnd);
                }
                for &(cell, digits) in parts.iter().filter(|_| [least, most].contains(wanted)) {
                    let mask = cells.get(cell);
                    if mask & digits != 0 && mask & !digits != 0 {
                        cells.keep(cell, if *wanted == most { digits } else { !digits });
                    }
                }
            }
        }
        Ok(())
    }
}

/// How many of the cells surely hold one of their digits, and how many may.
fn bounds(parts: &[(Slot, Mask)], cells: &Cells) -> (i64, i64) {
    parts.iter().fold((0, 0), |(least, most), &(cell, digits)| {
        let mask = cells.get(cell);
        (least + i64::from(mask & !digits == 0), most + i64::from(mask & digits != 0))
    })
}

/// The cell, if `truth` reads just one digit, and the digits that make it true.
fn on_one_cell(formula: &Formula, truth: Truth) -> Option<(Slot, Mask)> {
    let &[Unknown::Digit(cell)] = formula.few_unknowns(truth, 1)?.as_slice() else { return None };
    let holds = Batch::new(formula, Mask::BITS as usize, |_, digit| digit as i64).truth(truth);
    let digits = holds.iter().zip(0..).fold(0, |mask, (&is, digit)| mask | (is as Mask) << digit);
    Some((slot(formula.grid(), cell), digits))
}
