//! Candidates while they are being narrowed.

use super::Mask;

/// Bit `i` stands for the `i`th cell in reading order.
pub type CellSet = u128;

pub fn set_of(cells: &[usize]) -> CellSet {
    cells.iter().fold(0, |set, cell| set | 1 << cell)
}

/// The positions of the set bits.
#[inline]
fn ones(bits: impl Into<u128>) -> impl Iterator<Item = usize> {
    let mut bits: u128 = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A cell has no candidate left, or a constraint cannot be met.
pub struct Contradiction;

pub struct Cells<'a> {
    masks: &'a mut [Mask],
    /// The same by digit: the cells that may hold it.
    places: [CellSet; Mask::BITS as usize],
    /// By digit: the cells that have lost it since its houses were last looked at.
    losses: [CellSet; Mask::BITS as usize],
    /// The digits that have such losses.
    lost: Mask,
    /// The cells whose change has yet to be followed up.
    changed: &'a mut Vec<usize>,
    peers: &'a [CellSet],
}

impl<'a> Cells<'a> {
    pub fn new(masks: &'a mut [Mask], changed: &'a mut Vec<usize>, peers: &'a [CellSet]) -> Self {
        let mut places = [0; Mask::BITS as usize];
        for (cell, &mask) in masks.iter().enumerate() {
            ones(mask).for_each(|digit| places[digit] |= 1 << cell);
        }
        Self { masks, places, losses: [0; _], lost: 0, changed, peers }
    }

    /// Has every cell and each of `digits` followed up, as if they had just changed.
    pub fn unsettle(&mut self, digits: Mask) {
        self.changed.extend(0..self.masks.len());
        (self.losses, self.lost) = ([CellSet::MAX; _], digits);
    }

    #[inline]
    pub fn get(&self, cell: usize) -> Mask {
        self.masks[cell]
    }

    pub fn next_changed(&mut self) -> Option<usize> {
        self.changed.pop()
    }

    /// A digit, and the cells that have lost it.
    pub fn next_loss(&mut self) -> Option<(usize, CellSet)> {
        let digit = ones(self.lost).next()?;
        self.lost &= self.lost - 1;
        Some((digit, std::mem::take(&mut self.losses[digit])))
    }

    #[inline]
    pub fn keep(&mut self, cell: usize, digits: Mask) -> Result<(), Contradiction> {
        let mask = &mut self.masks[cell];
        if *mask & !digits != 0 {
            for digit in ones(*mask & !digits) {
                self.places[digit] &= !(1 << cell);
                self.losses[digit] |= 1 << cell;
            }
            self.lost |= *mask & !digits;
            *mask &= digits;
            if *mask == 0 {
                return Err(Contradiction);
            }
            self.changed.push(cell);
        }
        Ok(())
    }

    /// For a cell with one candidate left.
    #[inline]
    pub fn remove_from_peers(&mut self, cell: usize) -> Result<(), Contradiction> {
        self.remove(self.masks[cell].trailing_zeros() as usize, self.peers[cell])
    }

    /// Each of `digits` is somewhere in `group`.
    #[inline]
    pub fn confine_all(&mut self, digits: Mask, group: CellSet) -> Result<(), Contradiction> {
        ones(digits).try_for_each(|digit| self.confine(digit, group))
    }

    /// `digit` is somewhere in `group`: in its only place there, and never in a cell that sees all
    /// of its places.
    #[inline]
    pub fn confine(&mut self, digit: usize, group: CellSet) -> Result<(), Contradiction> {
        let places = self.places[digit] & group;
        if places & places.wrapping_sub(1) == 0 {
            return self.keep(ones(places).next().ok_or(Contradiction)?, 1 << digit);
        }
        let mut barred = self.places[digit] & !group;
        for cell in ones(places) {
            barred &= self.peers[cell];
            if barred == 0 {
                return Ok(());
            }
        }
        self.remove(digit, barred)
    }

    #[inline]
    fn remove(&mut self, digit: usize, cells: CellSet) -> Result<(), Contradiction> {
        ones(cells & self.places[digit]).try_for_each(|cell| self.keep(cell, !(1 << digit)))
    }
}
