//! Cells whose digits differ, and the combinations that they can still hold.

use std::array::from_fn;
use std::sync::LazyLock;

use super::cells::{Cells, DeadEnd, Slot, SlotSet, is_single, outside};
use super::{HIGHEST_DIGIT, Mask, slot};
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
    let mut sets: [[Vec<Mask>; _]; _] = from_fn(|_| from_fn(|_| Vec::new()));
    let mut totals: Vec<[Totals; DIGITS + 1]> = Vec::new();
    for set in 0..1 << DIGITS {
        let total: usize = (0..DIGITS).filter(|digit| set >> digit & 1 == 1).sum();
        sets[Mask::count_ones(set) as usize][total].push(set);
        let without_lowest = totals.get(usize::from(set & set.wrapping_sub(1))).copied();
        totals.push(from_fn(|size| match without_lowest {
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

pub struct DistinctSlots {
    pub cells: Vec<Slot>,
    outside: SlotSet,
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

impl DistinctSlots {
    pub fn new(formula: &Formula, cells: &[Cell]) -> Self {
        let cells: Vec<Slot> = cells.iter().map(|&cell| slot(formula.grid(), cell)).collect();
        Self { outside: outside(&cells, formula.grid()), cells }
    }

    #[inline]
    fn summarise(&self, cells: &Cells) -> Summary {
        let mut summary = Summary::default();
        for &cell in &self.cells {
            let mask = cells.get(cell);
            let (lowest, highest) = ends(mask);
            let is_placed = is_single(mask);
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
    pub fn keep_totals(&self, wanted: Totals, cells: &mut Cells) -> Result<Totals, DeadEnd> {
        let summary = &self.summarise(cells);
        let allowed = summary.totals() & wanted;
        if allowed == 0 {
            return Err(DeadEnd);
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
                cells.keep(cell, span(i64::from(highest) - fall, i64::from(lowest) + rise) as Mask);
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
    pub fn keep_whole_sets(&self, sets: &[Mask], cells: &mut Cells) -> Result<(), DeadEnd> {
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
    ) -> Result<(), DeadEnd> {
        let (mut open, mut count) = ([(0, 0); DIGITS], 0);
        for &cell in &self.cells {
            // A cell that was placed since the summary still counts as open.
            let mask = cells.get(cell) & summary.pool;
            open[count.min(DIGITS - 1)] = (cell, mask);
            count += usize::from(mask != 0);
        }
        if count != summary.open || count > DIGITS {
            return Err(DeadEnd);
        }
        let open = &open[..count];
        let mut fit = Fit { needed: [Mask::MAX; LANES], supported: [[0; LANES]; DIGITS] };
        let (mut batch, mut filled) = ([0; LANES], 0);
        sets.for_each(|set| {
            batch[filled % LANES] = set;
            filled += usize::from(set & !summary.pool == 0);
            if filled == LANES {
                fit.add(batch, filled, open);
                filled = 0;
            }
        });
        fit.add(batch, filled, open);

        let needed = fit.needed.into_iter().fold(Mask::MAX, |all, set| all & set);
        if needed == Mask::MAX {
            return Err(DeadEnd);
        }
        for (&(cell, _), supported) in open.iter().zip(fit.supported) {
            cells.keep(cell, supported.into_iter().fold(0, |all, digits| all | digits));
        }
        cells.confine(needed, &self.cells, self.outside);
        Ok(())
    }
}

/// Sets of digits are tried this many at a time, which compiles to vector instructions.
const LANES: usize = 8;

type Lanes = [Mask; LANES];

/// What the sets that fit into some cells have in common.
struct Fit {
    /// The digits that are in each of them.
    needed: Lanes,
    /// By cell: the digits that some set leaves it.
    supported: [Lanes; DIGITS],
}

impl Fit {
    /// Tries the first `count` of `sets` by singles. One does not fit if a cell can take none of
    /// it, or if two cells can take only the same digit.
    #[inline(never)]
    fn add(&mut self, sets: Lanes, count: usize, cells: &[(Slot, Mask)]) {
        let all_if = |is_so: bool| Mask::from(is_so).wrapping_neg();
        let mut fits: Lanes = from_fn(|lane| all_if((lane as Mask) < count as Mask));
        // Digits that a cell can take, that two can, and that are the only one for some cell.
        let [mut seen, mut contested, mut claimed] = [[0; LANES]; 3];
        for &(_, mask) in cells {
            for lane in 0..LANES {
                let own = mask & sets[lane];
                let claim = own & all_if(is_single(own));
                fits[lane] &= all_if(own != 0) & all_if(claimed[lane] & claim == 0);
                claimed[lane] |= claim;
                contested[lane] |= seen[lane] & own;
                seen[lane] |= own;
            }
        }
        for lane in 0..LANES {
            fits[lane] &= all_if(seen[lane] == sets[lane]);
            self.needed[lane] &= sets[lane] | !fits[lane];
        }
        for (&(_, mask), supported) in cells.iter().zip(&mut self.supported) {
            for lane in 0..LANES {
                let own = mask & sets[lane] & fits[lane];
                let its_alone = own & !contested[lane];
                let unclaimed = own & (!claimed[lane] | all_if(is_single(own)));
                supported[lane] |= its_alone | unclaimed & all_if(its_alone == 0);
            }
        }
    }
}
