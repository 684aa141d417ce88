//! The sorts of constraint on more than two cells.

use super::Mask;
use super::cells::{Cells, Contradiction, Slot};
use super::condition::Condition;
use super::group::Group;
use super::house::House;
use super::sum::Sum;

pub enum Constraint {
    House(House),
    /// The group holds one of these sets.
    Limited(Group, Vec<Mask>),
    Sum(Sum),
    Condition(Condition),
}

impl Constraint {
    /// Roughly how long it takes to enforce.
    pub fn cost(&self) -> usize {
        match self {
            Self::House(_) => 0,
            Self::Limited(..) => 1,
            Self::Sum(sum) => sum.cost(),
            Self::Condition(condition) => condition.cells().len(),
        }
    }

    pub fn cells(&self) -> Vec<Slot> {
        match self {
            Self::House(house) => house.cells.clone(),
            Self::Limited(group, _) => group.cells.clone(),
            Self::Sum(sum) => sum.cells(),
            Self::Condition(condition) => condition.cells(),
        }
    }

    #[inline]
    pub fn enforce(&self, cells: &mut Cells) -> Result<(), Contradiction> {
        match self {
            Self::House(house) => house.enforce(cells),
            Self::Limited(group, sets) => group.keep_whole_sets(sets, cells),
            Self::Sum(sum) => sum.enforce(cells),
            Self::Condition(condition) => condition.enforce(cells),
        }
    }
}
