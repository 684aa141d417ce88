//! Cells that hold every digit once.

use super::Mask;
use super::cells::{Candidates, Cells, DeadEnd, Slot, is_single, ones};

pub struct HouseSlots {
    pub cells: Vec<Slot>,
    pub digits: Mask,
}

impl HouseSlots {
    /// Puts each digit that has one place there.
    #[inline]
    pub fn enforce(&self, cells: &mut Cells) -> Result<(), DeadEnd> {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for &cell in &self.cells {
            let mask = cells.get(cell);
            (once, twice) = (once | mask, twice | once & mask);
            placed |= if is_single(mask) { mask } else { 0 };
        }
        let hidden = once & !twice & !placed;
        if once != self.digits {
            return Err(DeadEnd);
        } else if hidden != 0 {
            for &cell in &self.cells {
                let own = cells.get(cell) & hidden;
                // Two digits that need one cell leave it none.
                let kept = if is_single(own) { own } else { 0 };
                cells.keep(cell, if own == 0 { Mask::MAX } else { kept });
            }
        }
        Ok(())
    }

    pub fn digits_with_two_places(&self, candidates: &Candidates) -> impl Iterator<Item = Mask> {
        let (mut once, mut twice, mut thrice): (Mask, Mask, Mask) = (0, 0, 0);
        for mask in self.cells.iter().map(|&cell| candidates[cell]) {
            (once, twice, thrice) = (once | mask, twice | once & mask, thrice | twice & mask);
        }
        ones(twice & !thrice).map(|digit| 1 << digit)
    }
}
