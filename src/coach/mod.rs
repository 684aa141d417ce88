//! Judging a position, hinting at the next step, and making puzzles. Nothing here knows the
//! terminal.

mod conflict;
mod deep;
pub mod diagnosis;
pub mod generate;
pub mod hint;
mod verdict;
pub mod worker;

#[cfg(test)]
mod tests;

pub use conflict::{Conflict, conflicts};
pub use deep::{DeepCheck, Prospect};
pub use verdict::{Level, Status, Verdict, judge};
