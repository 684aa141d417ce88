//! Why a text gives no puzzle.

use super::{MAX_TEXT, MAX_UNPACKED, PLAIN_SIZES, Pasted};
use crate::english::{counted, listed};
use crate::grid::{Cell, Shape};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error(
        "there is no puzzle in this text; nonomino expects a SudokuPad, f-puzzles, SudokuMaker or \
         Penpa+ link, a grid of digits with `.` or `0` for each blank, or a puzzle file"
    )]
    NotALink,
    #[error("the text holds {0} different links to puzzles; copy only the one that you want")]
    SeveralLinks(usize),
    #[error("this link holds only the name of a puzzle, `{}`, which has to be fetched", .0.escape_debug())]
    ShortId(String),
    #[error(
        "this is a Logic Masters page, which only points to the puzzle; open it in a browser, and \
         copy the link to SudokuPad (often called CtC), f-puzzles or Penpa+ from below the rules"
    )]
    LogicMasters,
    #[error(
        "this link only leads to another; open it in a browser, and copy the address that it ends \
         at"
    )]
    Redirect,
    #[error(
        "this address on {} holds no puzzle that nonomino can read; it needs a SudokuPad, \
         f-puzzles, SudokuMaker or Penpa+ link",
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
    #[error(
        "this Penpa+ puzzle is on a grid of the type `{0}`, and only square cells can be played"
    )]
    PenpaGrid(String),
    #[error("this link is from the first version of Penpa; open it there, and share it again")]
    OldPenpa,
    #[error("the link holds no grid")]
    NoGrid,
    #[error("the grid is {width} by {height}, and the limit is {} cells a side", Shape::MAX_SIDE)]
    GridTooLarge { width: usize, height: usize },
    #[error(
        "the link asks for #puzzle{number}, but its pack has {}, counted from 0",
        counted(count, "puzzle")
    )]
    NotInPack { number: usize, count: usize },
    #[error(
        "the grid has {0} cells, and a plain grid has {counts}; write `.` or `0` for each blank",
        counts = listed(PLAIN_SIZES.map(|size| usize::from(size).pow(2)), "or")
    )]
    CellCount(usize),
    #[error("the grid is {0} by {0}, and a plain grid has {sizes} cells a side", sizes = listed(PLAIN_SIZES, "or"))]
    PlainSize(usize),
    #[error(
        "line {line} has {}, and the grid's other rows have {size}; write `.` or `0` for each blank",
        counted(cells, "cell")
    )]
    RowLength { line: usize, cells: usize, size: usize },
    #[error(
        "the grid has {rows} rows of {size} cells, and it needs {size} rows; it was read from lines \
         {first} to {last}, and a line with words in it is no row"
    )]
    RowCount { rows: usize, size: usize, first: usize, last: usize },
    #[error(
        "{cell} holds `{}`, which is no digit or blank of a {size} by {size} grid",
        text.escape_debug()
    )]
    NotADigit { cell: Cell, text: String, size: u8 },
    #[error("the spaces do not show which cells are blank; write `.` or `0` for each blank")]
    Unaligned,
    #[error("this is a random seed of Solo, which holds no grid; copy the game ID instead")]
    SoloSeed,
    #[error("this looks like a game ID of Solo, but its cells do not fill its grid; copy it again")]
    SoloId,
}

impl From<Pasted> for LinkError {
    fn from(pasted: Pasted) -> Self {
        match pasted {
            Pasted::ShortId(id) => Self::ShortId(id.chars().take(200).collect()),
            Pasted::LogicMasters => Self::LogicMasters,
            Pasted::Redirect => Self::Redirect,
            Pasted::OtherSite(host) => Self::OtherSite(host),
            Pasted::SeveralLinks(count) => Self::SeveralLinks(count),
            Pasted::Inline | Pasted::PlainGrid | Pasted::NotALink => Self::NotALink,
        }
    }
}
