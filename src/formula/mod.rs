//! Formulas over digits, regions and hidden choices, and their value on a partial position.
//!
//! A rule is stated once, as a [`Truth`] built in a [`Formula`]. The [`Evaluation`] and the solver
//! both read it. Nothing here knows a kind of rule.

mod arena;
mod build;
mod election;
mod evaluation;
mod node;
mod values;

#[cfg(test)]
mod tests;

pub use arena::{Choice, Formula};

pub use election::{Candidate, Standing};
pub use evaluation::{Evaluation, Knowledge};
pub use node::{ChoiceId, Number, Operation, Term, Test, Truth, Unknown};
pub use values::Values;
