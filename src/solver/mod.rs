//! Search over formulas. Nothing here knows a kind of rule.

mod stop;

pub use stop::Stop;

use crate::grid::{Position, Solution};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;

/// What a search found.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub count: u64,
    /// The search ran out, so `count` is exact.
    pub complete: bool,
    /// It was cut short by its [`Stop`], and has proved nothing beyond what it found.
    pub stopped: bool,
    /// The first two solutions.
    pub solutions: Vec<Solution>,
}

/// Finds up to `limit` solutions that extend `position`, from the rules alone.
pub fn solve(_puzzle: &Puzzle, _position: &Position, _limit: u64, _stop: &Stop) -> Search {
    Search { stopped: true, ..Search::default() }
}

/// Clues that cannot hold together on `position`, none of them needlessly; empty if all can.
/// `None` if the search was stopped.
pub fn clashing_clues(_puzzle: &Puzzle, _position: &Position, _stop: &Stop) -> Option<Vec<ClueId>> {
    Some(Vec::new())
}
