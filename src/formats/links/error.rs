//! Why a text gives no puzzle.

use super::{MAX_TEXT, MAX_UNPACKED, Pasted};
use crate::grid::Shape;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("this is not a SudokuPad, f-puzzles or SudokuMaker link, nor a grid of digits")]
    NotALink,
    #[error("this link holds only the name of a puzzle, `{}`, which has to be fetched", .0.escape_debug())]
    ShortId(String),
    #[error(
        "this is a Logic Masters page, which only points to the puzzle; open it in a browser, and \
         copy the link to SudokuPad (often called CtC) or f-puzzles from below the rules"
    )]
    LogicMasters,
    #[error(
        "this link only leads to another; open it in a browser, and copy the address that it ends \
         at"
    )]
    Redirect,
    #[error(
        "this address on {} holds no puzzle that nonomino can read; it needs a SudokuPad, \
         f-puzzles or SudokuMaker link",
        .0.escape_debug()
    )]
    OtherSite(String),
    #[error("the link is cut off; copy the whole of it again")]
    CutOff,
    #[error("the link is damaged: it does not unpack to a puzzle; copy it again")]
    Mangled,
    #[error("the link is damaged: {0:?} has no place in it; copy it again")]
    StrayCharacter(char),
    #[error("the text is longer than the limit of {} MiB", MAX_TEXT >> 20)]
    TooLong,
    #[error("the link unpacks to more than the limit of {MAX_UNPACKED} characters")]
    TooLarge,
    #[error("the puzzle has more than the limit of {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("the link holds no grid")]
    NoGrid,
    #[error("the grid is {width} by {height}, and the limit is {} cells a side", Shape::MAX_SIDE)]
    GridTooLarge { width: usize, height: usize },
    #[error("the grid has {0} cells; a plain grid has 81, or 16, 36 or 64 with digits to match")]
    CellCount(usize),
}

impl From<Pasted> for LinkError {
    fn from(pasted: Pasted) -> Self {
        match pasted {
            Pasted::ShortId(id) => Self::ShortId(id.chars().take(200).collect()),
            Pasted::LogicMasters => Self::LogicMasters,
            Pasted::Redirect => Self::Redirect,
            Pasted::OtherSite(host) => Self::OtherSite(host),
            Pasted::Inline | Pasted::PlainGrid | Pasted::NotALink => Self::NotALink,
        }
    }
}
