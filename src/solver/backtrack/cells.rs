//! Candidates while they are being narrowed.
//!
//! The search spends its time here, and mostly on jumps that the processor cannot predict. So these
//! loops compute with a condition where they could have branched on it.

use std::ops::{Index, IndexMut};

use super::Mask;
use crate::grid::Grid;

/// A cell's place in reading order. Every byte is a valid one, which spares bounds checks.
pub type Slot = u8;

/// Bit `i` stands for the cell in slot `i`.
pub type SlotSet = u128;

/// Each entry takes a candidate from some cell, so there are never more than this.
const MOST_CHANGES: usize = 2048;

pub fn set_of(cells: &[Slot]) -> SlotSet {
    cells.iter().fold(0, |set, cell| set | 1 << cell)
}

/// The rest of a grid's cells.
pub fn outside(cells: &[Slot], grid: &Grid) -> SlotSet {
    SlotSet::MAX >> (SlotSet::BITS as usize - grid.shape.area()) & !set_of(cells)
}

/// The positions of the set bits.
#[inline]
pub fn ones(bits: impl Into<u128>) -> impl Iterator<Item = u8> {
    let mut bits: u128 = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Whether a mask has at most one digit.
#[inline]
pub fn is_single(mask: Mask) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// A cell has no candidate left, or a constraint cannot be met.
pub struct DeadEnd;

/// Something for each slot.
#[derive(Clone, Copy)]
pub struct Slots<T>(pub [T; 1 << Slot::BITS]);

impl<T> Index<Slot> for Slots<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.0[usize::from(slot)]
    }
}

impl<T> IndexMut<Slot> for Slots<T> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[usize::from(slot)]
    }
}

pub type Candidates = Slots<Mask>;

pub struct Cells<'a> {
    pub candidates: Candidates,
    /// The first `pending` of these have a change that has yet to be followed up.
    changed: [Slot; MOST_CHANGES],
    pending: usize,
    /// The cells that cannot share each cell's digit.
    peers: &'a Slots<SlotSet>,
}

impl<'a> Cells<'a> {
    pub fn new(peers: &'a Slots<SlotSet>) -> Self {
        Self { candidates: Slots([0; _]), changed: [0; _], pending: 0, peers }
    }

    /// Starts again from `candidates`, of which `changed` are to be followed up.
    pub fn load(&mut self, candidates: &Candidates, changed: impl Iterator<Item = Slot>) {
        (self.candidates, self.pending) = (*candidates, 0);
        changed.for_each(|cell| self.note(cell, true));
    }

    #[inline]
    pub fn get(&self, cell: Slot) -> Mask {
        self.candidates[cell]
    }

    #[inline]
    fn note(&mut self, cell: Slot, has_changed: bool) {
        self.changed[self.pending % MOST_CHANGES] = cell;
        self.pending += usize::from(has_changed);
    }

    #[inline]
    pub fn next_changed(&mut self) -> Option<Slot> {
        self.pending = self.pending.checked_sub(1)?;
        Some(self.changed[self.pending % MOST_CHANGES])
    }

    /// A cell that is left with no candidate is noticed when it is followed up.
    #[inline]
    pub fn keep(&mut self, cell: Slot, digits: Mask) {
        let before = self.candidates[cell];
        self.candidates[cell] = before & digits;
        self.note(cell, before & !digits != 0);
    }

    /// Each of `digits` is somewhere in `group`, and so in no cell outside it that sees all of its
    /// places there.
    #[inline]
    pub fn confine(&mut self, digits: Mask, group: &[Slot], outside: SlotSet) {
        for digit in ones(digits) {
            let seen_by = |&cell: &Slot| {
                let is_elsewhere = SlotSet::from(self.get(cell) >> digit & 1).wrapping_sub(1);
                self.peers[cell] | is_elsewhere
            };
            let barred = group.iter().map(seen_by).fold(outside, |all, seen| all & seen);
            ones(barred).for_each(|cell| self.keep(cell, !(1 << digit)));
        }
    }
}
