//! From a link's drawings and prose to rules. A false conflict ruins an evening and an unchecked
//! clue costs little, so whatever is in doubt stays a drawing.
//!
//! `prose` reads the rule text, `drawn` finds the clues among the drawings, `inference` matches the
//! two, and `trial` tests the result. `interpret` runs them in that order.

mod areas;
mod chance;
mod choice;
mod clues;
mod clusters;
mod counting;
mod drawn;
mod extras;
mod frame;
mod groups;
mod houses;
mod inference;
mod inferred;
mod interpret;
mod measures;
mod named;
mod networks;
mod prose;
pub mod report;
pub mod teaching;
#[cfg(test)]
mod tests;
mod trial;
mod unchecked;

pub use self::groups::groups;
use crate::formats::links::{self, LinkError};
use crate::puzzle::Draft;

/// Reads a text that holds its puzzle. The draft always makes a [`crate::puzzle::Puzzle`].
pub fn import(text: &str) -> Result<Draft, LinkError> {
    Ok(interpret::interpret(links::read(text)?).0)
}
