//! The easiest next deduction, in words; and from the path that such deductions make, a grade.

mod board;
mod deduce;
mod grade;
mod path;

pub use grade::{Grade, NotAGrade, Rating, Technique};
pub use path::{Outcome, Path, rate};
