//! Cells whose digits differ, and the combinations that they can still hold.

use std::sync::LazyLock;

use super::network::{Cells, Contradiction};
use super::{HIGHEST_DIGIT, Mask};
use crate::formula::Formula;
use crate::grid::Cell;
use crate::solver::shapes::onlookers;

/// Bit `t` stands for the total `t`.
pub type Totals = u64;

const DIGITS: usize = HIGHEST_DIGIT as usize + 1;

struct Combinations {
    /// By size, then by total.
    sets: [[Vec<Mask>; Totals::BITS as usize]; DIGITS + 1],
    /// By pool of digits, then by how many are taken from it.
    totals: Vec<[Totals; DIGITS + 1]>,
}

static COMBINATIONS: LazyLock<Combinations> = LazyLock::new(|| {
    let mut sets: [[Vec<Mask>; _]; _] = std::array::from_fn(|_| std::array::from_fn(|_| Vec::new()));
    let mut totals: Vec<[Totals; DIGITS + 1]> = Vec::new();
    for set in 0..1 << DIGITS {
        let total: usize = (0..DIGITS).filter(|digit| set >> digit & 1 == 1).sum();
        sets[Mask::count_ones(set) as usize][total].push(set);
        let without_lowest = totals.get(usize::from(set & set.wrapping_sub(1))).copied();
        totals.push(std::array::from_fn(|size| match without_lowest {
            Some(rest) if size > 0 => rest[size] | rest[size - 1] << set.trailing_zeros(),
            _ => Totals::from(size == 0),
        }));
    }
    Combinations { sets, totals }
});

/// The bits from `low` to `high`, either of which may lie outside the word.
#[inline]
pub fn span(low: i64, high: i64) -> Totals {
    let below = |bit: i64| (1 << bit.clamp(0, 63)) - 1;
    below(high + 1) & !below(low)
}

pub struct Group {
    pub cells: Vec<usize>,
    onlookers: Vec<usize>,
}

/// A group's candidates, summed up.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    placed: Mask,
    placed_total: u32,
    /// The digits that the open cells may hold.
    pool: Mask,
    open: usize,
    /// The total if every cell took its lowest candidate, and its highest.
    low: i64,
    high: i64,
}

impl Summary {
    /// What the group can total; none if it is contradictory.
    #[inline]
    pub fn totals(&self) -> Totals {
        let open_totals = COMBINATIONS.totals[usize::from(self.pool)].get(self.open).unwrap_or(&0);
        open_totals.unbounded_shl(self.placed_total) & span(self.low, self.high)
    }
}

impl Group {
    pub fn new(formula: &Formula, cells: &[Cell]) -> Self {
        let indices = |cells: &[Cell]| cells.iter().map(|&cell| formula.grid().shape.index(cell)).collect();
        Self { cells: indices(cells), onlookers: indices(&onlookers(formula, cells)) }
    }

    #[inline]
    pub fn summarise(&self, cells: &Cells) -> Summary {
        let mut summary = Summary::default();
        for &cell in &self.cells {
            let mask = cells.get(cell);
            let (lowest, highest) = (mask.trailing_zeros(), (mask | 1).ilog2());
            let is_placed = lowest == highest;
            summary.placed |= if is_placed { mask } else { 0 };
            summary.placed_total += if is_placed { lowest } else { 0 };
            summary.pool |= mask;
            summary.open += usize::from(!is_placed);
            summary.low += i64::from(lowest);
            summary.high += i64::from(highest);
        }
        summary.pool &= !summary.placed;
        summary
    }

    /// Keeps what fits one of the `allowed` totals, which are among the summary's and not none.
    #[inline]
    pub fn keep_totals(&self, summary: &Summary, allowed: Totals, cells: &mut Cells) -> Result<(), Contradiction> {
        if summary.open == 0 {
            return Ok(());
        }
        let (rise, fall) = (i64::from(allowed.ilog2()) - summary.low, summary.high - i64::from(allowed.trailing_zeros()));
        if rise.min(fall) < HIGHEST_DIGIT.into() {
            for &cell in &self.cells {
                let mask = cells.get(cell);
                let (lowest, highest) = (i64::from(mask.trailing_zeros()), i64::from(mask.ilog2()));
                cells.keep(cell, span(highest - fall, lowest + rise) as Mask)?;
            }
        }
        if allowed.count_ones() > 4 && allowed == summary.totals() {
            return Ok(());
        }
        let by_total = &COMBINATIONS.sets[summary.open];
        let mut totals = allowed >> summary.placed_total;
        let next_total = || (totals != 0).then(|| {
            let total = totals.trailing_zeros();
            totals &= totals - 1;
            &by_total[total as usize]
        });
        self.keep_sets(summary, std::iter::from_fn(next_total).flatten().copied(), cells)
    }

    /// Keeps what fits one of `sets`, each of which covers the whole group.
    pub fn keep_whole_sets(&self, sets: &[Mask], cells: &mut Cells) -> Result<(), Contradiction> {
        let summary = self.summarise(cells);
        let fitting = sets.iter().filter(|&&set| summary.placed & !set == 0);
        self.keep_sets(&summary, fitting.map(|set| set & !summary.placed), cells)
    }

    /// Keeps what lets the open cells hold one of `sets`.
    #[inline]
    fn keep_sets(&self, summary: &Summary, sets: impl Iterator<Item = Mask>, cells: &mut Cells) -> Result<(), Contradiction> {
        let (mut open, mut count) = ([(0, 0); DIGITS], 0);
        for &cell in &self.cells {
            // A cell that was placed since the summary still counts as open.
            let mask = cells.get(cell) & summary.pool;
            open[count.min(DIGITS - 1)] = (cell, mask);
            count += usize::from(mask != 0);
        }
        if count != summary.open || count > DIGITS {
            return Err(Contradiction);
        }
        let open = &open[..count];
        let (mut needed, mut supported) = (Mask::MAX, [0; DIGITS]);
        for set in sets.filter(|set| set & !summary.pool == 0) {
            let (mut once, mut twice, mut forced, mut fits) = (0, 0, 0, true);
            for &(_, mask) in open {
                let own = mask & set;
                let is_forced = own & own.wrapping_sub(1) == 0;
                fits &= own != 0 && !(is_forced && forced & own != 0);
                forced |= if is_forced { own } else { 0 };
                (once, twice) = (once | own, twice | once & own);
            }
            if fits {
                needed &= set;
                for (support, &(_, mask)) in supported.iter_mut().zip(open) {
                    let (own, alone) = (mask & set, mask & set & !twice);
                    *support |= if alone != 0 { alone } else if own.is_power_of_two() { own } else { own & !forced };
                }
            }
        }
        if needed == Mask::MAX {
            return Err(Contradiction);
        }
        open.iter().zip(supported).try_for_each(|(&(cell, _), support)| cells.keep(cell, support))?;
        if needed != 0 {
            self.onlookers.iter().try_for_each(|&other| cells.keep(other, !needed))?;
        }
        Ok(())
    }
}
