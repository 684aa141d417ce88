//! Deducing as a person does: the easiest technique that gets anywhere, again and again.
//!
//! Each file uses only those before it: `contradiction`, `deduction`, `slice`, the techniques,
//! `deducer`, which applies those that need no search, and `chains`, which supposes.

mod chains;
mod clues;
mod contradiction;
mod deducer;
mod deduction;
mod matching;
mod regions;
mod slice;
mod sudoku;
mod sums;

pub use chains::{Chains, Effort};
pub use contradiction::Contradiction;
pub use deducer::{Deducer, alike};
pub use deduction::{Deduction, cost};
pub use slice::{slice, straighten, tightened, weaken};
