//! Making puzzles that a person can solve.

mod answer;
mod fill;
mod regions;

pub use answer::Answer;
