//! Digits with a known total, and how little or how much they can make.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{Extent, Possibilities};
use crate::formula::{Equation, Formula, Values, totals_of_distinct};
use crate::grid::{Cell, Digit, DigitSet};
use crate::rules::ClueId;

/// One of a survey's totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TotalId(pub(super) usize);

/// An equation between digits, which one clue states or several clues and houses imply.
#[derive(Clone, Debug)]
pub struct Total {
    /// Its cells, in sets that share a weight and whose digits must differ.
    pub parts: Vec<(i64, Vec<Cell>)>,
    pub sum: i64,
    pub clues: Vec<ClueId>,
    /// The groups whose totals are added (1) or taken away (-1) to get it.
    pub houses: Vec<(i64, usize)>,
    pub extent: Extent,
}

/// One end of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Least,
    Greatest,
}

impl End {
    /// The end of a digit's range that gives this end once it is multiplied by `weight`.
    pub fn weighted(self, weight: i64) -> Self {
        match (self, weight < 0) {
            (Self::Least, false) | (Self::Greatest, true) => Self::Least,
            _ => Self::Greatest,
        }
    }
}

impl Total {
    /// Greater weights and sums could overflow, and nobody works with them in the head.
    pub const MOST: i64 = 100_000;

    pub fn new(equation: &Equation, clues: Vec<ClueId>, formula: &Formula) -> Self {
        let orders: [&dyn Fn(Cell) -> Option<usize>; 3] =
            [&|cell| Some(cell.row.into()), &|cell| Some(cell.col.into()), &|cell| {
                formula.grid().region_of(cell).map(|region| region.0.into())
            }];
        let parts_by = |order: &dyn Fn(Cell) -> Option<usize>| {
            let crowds = equation.digits.iter().counts_by(|&(weight, cell)| (weight, order(cell)));
            let key = |&(weight, cell): &(i64, Cell)| {
                (usize::MAX - crowds[&(weight, order(cell))], order(cell))
            };
            formula.distinct_groups(equation.digits.iter().copied().sorted_by_key(key))
        };
        // Large sets give the tightest bounds.
        let strength =
            |parts: &[(i64, Vec<Cell>)]| parts.iter().map(|it| it.1.len().pow(2)).sum::<usize>();
        let mut parts = formula.distinct_groups(equation.digits.iter().copied());
        if !parts.iter().map(|part| part.0).all_unique() {
            let all = orders.into_iter().map(parts_by).chain([parts]);
            parts = all.max_by_key(|parts| strength(parts)).unwrap_or_default();
        }
        let extent = Extent::numbers(equation.digits.iter().map(|&(_, cell)| cell));
        Self { parts, sum: equation.total, clues, houses: Vec::new(), extent }
    }

    pub fn terms(&self) -> impl Iterator<Item = (i64, Cell)> + Clone {
        self.parts.iter().flat_map(|(weight, cells)| cells.iter().map(|&cell| (*weight, cell)))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.terms().map(|(_, cell)| cell)
    }

    pub fn weight(&self, cell: Cell) -> i64 {
        self.terms().find(|&(_, own)| own == cell).map_or(0, |(weight, _)| weight)
    }

    /// How many of its cells have several candidates.
    pub fn open(&self, board: &Possibilities) -> usize {
        self.cells().filter(|&cell| board.candidates(cell).len() > 1).count()
    }

    /// The least or the greatest that its cells can make, leaving one out if it is named.
    pub fn bound(&self, end: End, without: Option<Cell>, board: &Possibilities) -> i64 {
        let part = |(weight, cells): &(i64, Vec<Cell>)| {
            let others = cells.iter().copied().filter(|&cell| Some(cell) != without);
            weight * extreme_digits(others, end.weighted(*weight), board).iter().sum::<i64>()
        };
        self.parts.iter().map(part).sum()
    }

    /// The candidates of `cell` that are too small or too large for what the others can make.
    pub fn out_of_range(&self, cell: Cell, board: &Possibilities) -> DigitSet {
        let [least, most] =
            [End::Greatest, End::Least].map(|end| self.sum - self.bound(end, Some(cell), board));
        let weight = self.weight(cell);
        let misses = |digit: &Digit| !(least..=most).contains(&(weight * digit.number()));
        board.candidates(cell).iter().filter(misses).collect()
    }

    /// Whether its parts can make the sum, as far as each can be judged alone. It is exact once
    /// every cell has one candidate.
    pub fn may_be_met(&self, board: &Possibilities) -> bool {
        let mut all = Values::only(0);
        for (weight, cells) in &self.parts {
            let (mut plain, mut fixed, mut free, mut open) =
                (Values::only(0), 0, DigitSet::EMPTY, 0);
            for digits in cells.iter().map(|&cell| board.candidates(cell)) {
                match (digits.single(), Values::of_digits(digits)) {
                    (Some(digit), _) => fixed += digit.number(),
                    (None, Some(values)) => {
                        (plain, free, open) = (plain.plus(values), free | digits, open + 1);
                    }
                    (None, None) => return false,
                }
            }
            if free.len() < open {
                return false;
            }
            let distinct = (open > 1).then(|| totals_of_distinct(free, open)).flatten();
            let Some(rest) = plain.intersection(distinct.unwrap_or(plain)) else { return false };
            all = all.plus(rest.plus(Values::only(fixed)).times(*weight));
        }
        all.contains(self.sum)
    }
}

/// The smallest or the largest different digits that `cells` could hold, one for each. As a person
/// would, it looks only at each cell's lowest or highest candidate and at which digits any of them
/// allows.
pub fn extreme_digits(
    cells: impl Iterator<Item = Cell>,
    end: End,
    board: &Possibilities,
) -> SmallVec<[i64; 9]> {
    // The largest digits are the smallest, counted from the other end.
    let turned = |bits: u32| if end == End::Least { bits } else { bits.reverse_bits() };
    let (mut all, mut firsts) = (0, SmallVec::<[i64; 9]>::new());
    for bits in cells.map(|cell| turned(board.candidates(cell).bits())) {
        all |= bits;
        firsts.push(bits.trailing_zeros().into());
    }
    firsts.sort_unstable();
    let mut next = 0;
    for digit in &mut firsts {
        let from = next.max(*digit);
        let rest = all.checked_shr(from as u32).filter(|&rest| rest != 0);
        let taken = from + rest.map_or(0, |rest| i64::from(rest.trailing_zeros()));
        next = taken + 1;
        *digit = if end == End::Least { taken } else { i64::from(Digit::MAX) - taken };
    }
    firsts
}
