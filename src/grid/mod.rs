//! Cells, digits, regions and layers, and what a player has decided about them. Nothing here knows
//! about any kind of rule.

mod bits;
mod cell;
mod cell_set;
mod digit;
mod fragments;
mod layer;
mod layout;
mod position;
mod reach;
mod shape;

#[cfg(test)]
mod tests;

pub use bits::{Bits, Passages};
pub use cell::{Cell, Edge, Step, names};
pub use cell_set::CellSet;
pub use digit::{Digit, DigitSet};
pub use fragments::{Claim, Fragments, RegionFault};
pub use layer::{Layer, LayerValues, On, Place, Purpose};
pub use layout::{Grid, House, HouseKind, RegionId, Regions};
pub use position::{Paint, Position, Solution};
pub use reach::{Growth, OpenEdges};
pub use shape::{CellMap, Shape};
