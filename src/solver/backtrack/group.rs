//! Cells whose digits differ, and the combinations that they can still hold.

use std::sync::LazyLock;

use super::cells::{CellSet, Cells, Contradiction, set_of};
use super::{HIGHEST_DIGIT, Mask};
use crate::formula::Formula;
use crate::grid::Cell;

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
    let mut sets: [[Vec<Mask>; _]; _] =
        std::array::from_fn(|_| std::array::from_fn(|_| Vec::new()));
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

/// The lowest and the highest digit. Looking them up is faster than scanning for bits.
#[inline]
fn ends(mask: Mask) -> (u32, u32) {
    static ENDS: [(u8, u8); 1 << DIGITS] = {
        let (mut ends, mut mask) = ([(0, 0); 1 << DIGITS], 1_usize);
        while mask < 1 << DIGITS {
            ends[mask] = (mask.trailing_zeros() as u8, mask.ilog2() as u8);
            mask += 1;
        }
        ends
    };
    let (lowest, highest) = ENDS[usize::from(mask) % (1 << DIGITS)];
    (lowest.into(), highest.into())
}

pub struct Group {
    pub cells: Vec<usize>,
    set: CellSet,
}

/// A group's candidates, summed up.
#[derive(Clone, Copy, Default)]
struct Summary {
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
    fn totals(&self) -> Totals {
        let open_totals = COMBINATIONS.totals[usize::from(self.pool)].get(self.open).unwrap_or(&0);
        open_totals.unbounded_shl(self.placed_total) & span(self.low, self.high)
    }
}

impl Group {
    pub fn new(formula: &Formula, cells: &[Cell]) -> Self {
        let cells: Vec<usize> =
            cells.iter().map(|&cell| formula.grid().shape.index(cell)).collect();
        Self { set: set_of(&cells), cells }
    }

    #[inline]
    fn summarise(&self, cells: &Cells) -> Summary {
        let mut summary = Summary::default();
        for &cell in &self.cells {
            let mask = cells.get(cell);
            let (lowest, highest) = ends(mask);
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

    #[inline]
    pub fn totals(&self, cells: &Cells) -> Totals {
        self.summarise(cells).totals()
    }

    /// Keeps what fits one of the `wanted` totals, and returns those that may be reached.
    pub fn keep_totals(&self, wanted: Totals, cells: &mut Cells) -> Result<Totals, Contradiction> {
        let summary = &self.summarise(cells);
        let allowed = summary.totals() & wanted;
        if allowed == 0 {
            return Err(Contradiction);
        } else if summary.open == 0 {
            return Ok(allowed);
        }
        let (rise, fall) = (
            i64::from(allowed.ilog2()) - summary.low,
            summary.high - i64::from(allowed.trailing_zeros()),
        );
        if rise.min(fall) < HIGHEST_DIGIT.into() {
            for &cell in &self.cells {
                let mask = cells.get(cell);
                let (lowest, highest) = ends(mask);
                cells.keep(
                    cell,
                    span(i64::from(highest) - fall, i64::from(lowest) + rise) as Mask,
                )?;
            }
        }
        // With many totals and none ruled out, listing combinations would find nothing.
        if allowed.count_ones() > 4 && allowed == summary.totals() {
            return Ok(allowed);
        }
        let by_total = &COMBINATIONS.sets[summary.open];
        let mut totals = allowed >> summary.placed_total;
        let next_total = || {
            (totals != 0).then(|| {
                let total = totals.trailing_zeros();
                totals &= totals - 1;
                &by_total[total as usize]
            })
        };
        self.keep_sets(summary, std::iter::from_fn(next_total).flatten().copied(), cells)?;
        Ok(allowed)
    }

    /// Keeps what fits one of `sets`, each of which covers the whole group.
    pub fn keep_whole_sets(&self, sets: &[Mask], cells: &mut Cells) -> Result<(), Contradiction> {
        let summary = self.summarise(cells);
        let fitting = sets.iter().filter(|&&set| summary.placed & !set == 0);
        self.keep_sets(&summary, fitting.map(|set| set & !summary.placed), cells)
    }

    /// Keeps what lets the open cells hold one of `sets`.
    #[inline]
    fn keep_sets(
        &self,
        summary: &Summary,
        sets: impl Iterator<Item = Mask>,
        cells: &mut Cells,
    ) -> Result<(), Contradiction> {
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
            let Some(arrangement) = Arrangement::of(set, open.iter().map(|&(_, mask)| mask)) else {
                continue;
            };
            needed &= set;
            for (support, &(_, mask)) in supported.iter_mut().zip(open) {
                *support |= arrangement.leaves(mask & set);
            }
        }
        if needed == Mask::MAX {
            return Err(Contradiction);
        }
        open.iter()
            .zip(supported)
            .try_for_each(|(&(cell, _), support)| cells.keep(cell, support))?;
        cells.confine_all(needed, self.set)
    }
}

/// What singles say about fitting one set of digits into some cells.
struct Arrangement {
    /// The digits that are the only one to fit some cell.
    claimed: Mask,
    /// The digits that fit more than one cell.
    contested: Mask,
}

impl Arrangement {
    /// `None` if a cell fits none of the set, or two fit only the same digit.
    #[inline]
    fn of(set: Mask, candidates: impl Iterator<Item = Mask>) -> Option<Self> {
        let (mut seen, mut contested, mut claimed, mut fits) = (0, 0, 0, true);
        for own in candidates.map(|mask| mask & set) {
            let claim = if own & own.wrapping_sub(1) == 0 { own } else { 0 };
            fits &= own != 0 && claimed & claim == 0;
            claimed |= claim;
            contested |= seen & own;
            seen |= own;
        }
        fits.then_some(Self { claimed, contested })
    }

    /// What is left to a cell that fits these digits of the set.
    #[inline]
    fn leaves(&self, own: Mask) -> Mask {
        match own & !self.contested {
            0 if own.is_power_of_two() => own,
            0 => own & !self.claimed,
            its_alone => its_alone,
        }
    }
}
