//! The sorts of constraint on more than two cells.

use super::Mask;
use super::cells::{Cells, DeadEnd, Slot};
use super::compound::Compound;
use super::group::DistinctSlots;
use super::house::HouseSlots;
use super::sum::Sum;

pub enum Constraint {
    House(HouseSlots),
    /// The group holds one of these sets.
    Limited(DistinctSlots, Vec<Mask>),
    Sum(Sum),
    Compound(Compound),
}

impl Constraint {
    /// Roughly how long it takes to enforce.
    pub fn cost(&self) -> usize {
        match self {
            Self::House(_) => 0,
            Self::Limited(..) => 1,
            Self::Sum(sum) => sum.cost(),
            Self::Compound(compound) => compound.cells().len(),
        }
    }

    pub fn cells(&self) -> Vec<Slot> {
        match self {
            Self::House(house) => house.cells.clone(),
            Self::Limited(group, _) => group.cells.clone(),
            Self::Sum(sum) => sum.cells(),
            Self::Compound(compound) => compound.cells(),
        }
    }

    #[inline]
    pub fn enforce(&self, cells: &mut Cells) -> Result<(), DeadEnd> {
        match self {
            Self::House(house) => house.enforce(cells),
            Self::Limited(group, sets) => group.keep_whole_sets(sets, cells),
            Self::Sum(sum) => sum.enforce(cells),
            Self::Compound(compound) => compound.enforce(cells),
        }
    }
}
