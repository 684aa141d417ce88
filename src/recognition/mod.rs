//! From a link's drawings and prose to rules. A false conflict is far worse for the player than an
//! unchecked clue, so whatever is in doubt stays a drawing.
//!
//! `prose` reads the rule text, `drawn` finds the clues among the drawings, `inference` matches the
//! two, `trial` tests the result, and `conjectures` tries what is left. `interpret` runs them in
//! that order. What is still unchecked can be added by `teaching`.

mod areas;
mod chance;
mod choice;
mod clues;
mod clusters;
mod conjectures;
mod counting;
mod drawn;
mod frame;
mod groups;
mod houses;
mod inference;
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
