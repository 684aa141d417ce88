//! A clause-learning search that takes propagators. It knows nothing of sudoku.

mod analysis;
mod engine;
mod long;
mod order;
mod pair;
mod restarts;
mod short;
mod trail;

pub use engine::{Engine, Satisfiability};
pub use trail::{Antecedent, FalseClause, Lit, Trail};

/// Reasoning that would take too many clauses to write down.
pub trait Theory {
    /// Draws consequences from the trail. It is called again until it adds nothing, and must raise
    /// a conflict on any full assignment that it does not accept.
    fn propagate(&mut self, trail: &mut Trail) -> Result<(), FalseClause>;

    /// A decision is about to open a new level.
    fn push_level(&mut self);

    /// The search has gone back to the end of `level`.
    fn pop_to(&mut self, level: usize);

    /// Adds the causes behind a [`Antecedent::Theory`] that it gave when the trail had `length`
    /// entries.
    fn explain(&self, tag: u32, trail: &Trail, length: usize, causes: &mut Vec<Lit>);
}
