//! Cells, digits and regions, and what a player has decided about them. Nothing here knows a rule.

mod cell;
mod digit;
mod fragments;
mod layout;
mod position;
mod shape;

#[cfg(test)]
mod tests;

pub use cell::{Cell, Edge, Step, names};
pub use digit::{Digit, DigitSet};
pub use fragments::{Claim, Fault, Fragments};
pub use layout::{Grid, House, HouseKind, RegionId, Regions};
pub use position::{Choices, Paint, Position, Solution};
pub use shape::{CellMap, Shape};
