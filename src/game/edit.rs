//! What a player can do to the marks.

use std::collections::BTreeSet;

use super::{BoardCell, EdgeMark, Pen, PenMark, PenPlace, Symbol};
use crate::coach::hint::Finding;
use crate::grid::{Cell, Digit, Edge, Paint, Place, Position, Step};

/// The most characters in a cell's note.
pub const MAX_NOTE: usize = 60;

/// A kind of mark, and so a mode of entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Digit,
    Corner,
    Centre,
    Colour,
    Paint,
    Edge,
    Pen,
    /// Turning the cells of a layer on and off.
    Layer,
}

/// An edit applies to the selection unless it names its own place. An edit that puts one mark in
/// several places toggles them together: it removes the mark if all have it, and otherwise adds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Digit(Digit),
    Corner(Digit),
    Centre(Digit),
    Colour(Digit),
    Paint(Paint),
    /// Clears one kind of mark from these cells: this mode's, or else the next that they show.
    Delete(BTreeSet<BoardCell>, Mode),
    /// Writes a letter, or a number where the grid takes no digit, in the style of this mode.
    Jot(BTreeSet<BoardCell>, Mode, Symbol),
    ToggleSide(Step, EdgeMark),
    /// Paints the cursor's fragment, or the area of N cells that encloses it.
    Repaint(Paint),
    /// Toggles walls all round the selection.
    Outline,
    /// An empty note removes the one that is there.
    Note(String),
    /// Sets the layer of this name, or with `None` unmarks it.
    Layer(String, Option<i64>),
    ToggleLayer(String, i64),
    /// Steps a layer from unmarked through its values, highest first, and back to unmarked.
    CycleLayer(String),
    /// Gives centre marks to the empty cells that have none: in the selection, or everywhere if
    /// just one cell is selected.
    FillCandidates,
    /// Removes every pencil mark that a placed digit rules out.
    ClearRuledOut,
    /// Paints cells or, with no paint, erases theirs.
    Brush(Vec<Cell>, Option<Paint>),
    SetEdge(Edge, Option<EdgeMark>),
    SetLayer(String, Place, Option<i64>),
    Place(Cell, Digit),
    /// Marks what hints have shown.
    Follow(Vec<Finding>),
    /// Sets what one pen has at some places.
    Draw(Vec<PenPlace>, Pen, Option<PenMark>),
    /// Takes away what every pen has at a place.
    Erase(PenPlace),
}

/// The player's preferences for how edits and marks behave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    /// Painting draws a wall wherever it meets another paint.
    pub paint_walls: bool,
    /// Placing a digit clears the pencil marks that it rules out.
    pub clear_marks: bool,
    /// Centre marks are mere reminders, and need not include the true digit.
    pub loose_marks: bool,
}

impl Habits {
    /// The part of a position that counts as claimed: with `loose_marks`, not the centre marks.
    pub fn claims(self, position: Position) -> Position {
        if self.loose_marks { position.without_centre_marks() } else { position }
    }
}

/// Why an edit cannot be made, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("this puzzle has no digit {0}")]
    NoSuchDigit(Digit),
    #[error("a given cannot be changed")]
    Given,
    #[error("pencil marks go in empty cells")]
    Filled,
    #[error("that side is the rim of the grid")]
    Rim,
    #[error("that is not part of the grid")]
    OffGrid,
    #[error("this puzzle has no {0} to mark")]
    NoSuchLayer(String),
    #[error("{0} cannot be {1}")]
    NoSuchValue(String, i64),
    #[error("that is too long: the limit is {0} characters")]
    TooLong(usize),
}

/// `text` without control codes or outer spaces, if it has at most `limit` characters.
pub(super) fn plain_line(text: &str, limit: usize) -> Result<String, Refusal> {
    let line = text.replace(char::is_control, " ").trim().to_owned();
    if line.chars().count() > limit { Err(Refusal::TooLong(limit)) } else { Ok(line) }
}
