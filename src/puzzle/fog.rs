//! Fog of war: clues stay hidden until correct digits light them.

use std::collections::BTreeSet;

use crate::grid::Cell;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fog {
    /// Lit from the start.
    pub lit: BTreeSet<Cell>,
    /// With none, a correct digit lights its cell and the ring around it.
    pub triggers: Vec<Trigger>,
}

/// Once all of `cells` are correct, `lights` are lit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub cells: Vec<Cell>,
    pub lights: Vec<Cell>,
}
