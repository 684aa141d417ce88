//! The kinds of rule. Each states its clues as formulas and says how they are worded and drawn.
//! Nothing here draws or does I/O.

mod clue;
mod field;
mod figure;
mod footprint;
mod invention;
mod kind;
mod kinds;
pub mod language;
mod reads;
mod registry;
mod rulebook;
mod statement;
#[cfg(test)]
pub mod tests;

pub use clue::{Clue, ClueError, CluePart, Origin};
pub use field::{Field, FieldSpec, FieldType};
pub use figure::{Cap, Corner, EdgeSymbol, Figure, Hue, TokenShape};
pub use footprint::Footprint;
pub use invention::{Dice, Invention, Sketcher};
pub use kind::{Kind, Needs, Rule, Usage};
pub use kinds::{one_of, rooks_of};
pub use reads::Reads;
pub use registry::Registry;
pub use rulebook::{ClueId, Requirement, RuleError, Rulebook, StatedValue};
pub use statement::{Complaint, Statement};
