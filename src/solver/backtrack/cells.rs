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
        Self { masks, places, changed, peers }
    }

    #[inline]
    pub fn get(&self, cell: usize) -> Mask {
        self.masks[cell]
    }

    pub fn next_changed(&mut self) -> Option<usize> {
        self.changed.pop()
    }

    #[inline]
    pub fn keep(&mut self, cell: usize, digits: Mask) -> Result<(), Contradiction> {
        let mask = &mut self.masks[cell];
        if *mask & !digits != 0 {
            ones(*mask & !digits).for_each(|digit| self.places[digit] &= !(1 << cell));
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

    /// Each of `digits` is somewhere in `group`, so not in a cell that sees all its places there.
    #[inline]
    pub fn confine(&mut self, digits: Mask, group: CellSet) -> Result<(), Contradiction> {
        ones(digits).try_for_each(|digit| {
            let anywhere = self.places[digit];
            let barred =
                ones(anywhere & group).fold(anywhere, |barred, cell| barred & self.peers[cell]);
            self.remove(digit, barred)
        })
    }

    #[inline]
    fn remove(&mut self, digit: usize, cells: CellSet) -> Result<(), Contradiction> {
        ones(cells & self.places[digit]).try_for_each(|cell| self.keep(cell, !(1 << digit)))
    }
}
