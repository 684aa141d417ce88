//! Formulas over digits, regions and layers, and what they come to on a partial grid.
//!
//! A rule is stated once, as a [`Truth`] built in a [`Formula`]. The evaluator and the solver both
//! read it. The evaluator is [`Domains`], and an [`Evaluation`] applies it to a position. Nothing
//! here knows a kind of rule.

mod arena;
mod bounds;
mod build;
mod election;
mod equation;
mod evaluation;
mod graph;
mod node;
mod totals;
mod values;
mod walk;

#[cfg(test)]
mod tests;

pub use arena::Formula;
pub use bounds::Domains;
pub use election::{Candidacy, Entrant};
pub use equation::Equation;
pub use evaluation::{Evaluation, Knowledge};
pub use graph::{Defect, Graph, GraphState, Measure, SharedGraph};
pub use node::{LayerId, Number, Operation, Term, Test, Truth, Unknown};
pub use totals::totals_of_distinct;
pub use values::Values;
pub use walk::{Node, Walk};
