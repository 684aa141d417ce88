//! Grids of digits alone, as people type them and as programs for classic sudoku write them.
//!
//! A text is tried in each notation. `rows` cuts lines into cells, `square` finds the grid among
//! those rows, and `symbols` says what each cell holds. `codes` and `solo` read the one-word forms.

mod aligned;
pub mod codes;
mod extra_houses;
mod rows;
mod solo;
mod square;
mod symbols;

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use itertools::Itertools;

use self::rows::Notation;
use crate::formats::links::LinkError;
use crate::formats::links::PLAIN_SIZES;
use crate::formats::links::contents::LinkContents;
use crate::formats::text::{printable, with_plain_lines};

const FEWEST_CELLS: usize = 16;
/// A collection opens at its first puzzle, so only its start is read.
const MOST_CHARACTERS_READ: usize = 1 << 16;

/// The result of reading, in one notation, the first part of a text that looks like a grid.
struct Attempt {
    /// The lines that were read, counted from 1.
    lines: RangeInclusive<usize>,
    cells: usize,
    /// How many rows agree in length, which shows whether this is the notation that was meant.
    fit: usize,
    outcome: Result<LinkContents, LinkError>,
}

/// Whether a text is meant as a grid, though it may be a faulty one.
pub fn is_grid(text: &str) -> bool {
    !attempts(text).is_empty()
}

pub fn read(text: &str) -> Result<LinkContents, LinkError> {
    let mut contents = choose(attempts(text))?;
    let header = |mark: &str| {
        let line = text.split(['\n', '\r']).find_map(|line| line.trim().strip_prefix(mark))?;
        Some(printable(line).trim().to_owned()).filter(|line| !line.is_empty())
    };
    (contents.author, contents.title) = (header("#A"), header("#D"));
    Ok(contents)
}

fn attempts(text: &str) -> Vec<Attempt> {
    let start: String = text.chars().take(MOST_CHARACTERS_READ).map(rows::ascii_twin).collect();
    let start = with_plain_lines(&start);
    // An .sdk file may go on to the player's progress.
    let lines = start.lines().take_while(|line| line.trim() != "[State]");
    let lines = lines.map(rows::without_remark).map(rows::without_assignment).collect_vec();
    let laid_out = Notation::ALL.into_iter().filter_map(|it| square::attempt(it.block(&lines)?));
    laid_out.chain(codes::attempts(&lines)).collect()
}

/// Picks the text's first puzzle. If a faulty grid comes before the best sound one its error is
/// returned, since the sound one may be its solution.
fn choose(attempts: Vec<Attempt>) -> Result<LinkContents, LinkError> {
    let (sound, faulty): (Vec<_>, Vec<_>) = attempts.into_iter().partition(|it| it.outcome.is_ok());
    let is_read = |faulty: &Attempt| {
        let (first, last) = (faulty.lines.start(), faulty.lines.end());
        sound.iter().any(|it| it.lines.start() <= last && first <= it.lines.end())
    };
    let faulty = faulty.into_iter().filter(|it| !is_read(it)).collect_vec();
    let best = sound.into_iter().min_by_key(|it| {
        (it.outcome.as_ref().ok().map(|contents| Reverse(likelihood(contents))), *it.lines.start())
    });
    let comes_first = |faulty: &Attempt| {
        best.as_ref()
            .is_none_or(|it| faulty.lines.end() < it.lines.start() && 2 * faulty.cells > it.cells)
    };
    let fault = faulty.into_iter().filter(comes_first).min_by_key(|it| Reverse(it.fit));
    fault.or(best).ok_or(LinkError::NotALink)?.outcome
}

/// Ranks rival readings of a text, the likeliest greatest. Using high digits counts for most: four
/// 4x4 puzzles have as many cells as an 8x8, but no digit above 4.
fn likelihood(contents: &LinkContents) -> impl Ord + use<> {
    let size = contents.canvas.width;
    let uses_its_digits = contents.givens.filled().any(|(_, digit)| digit.get() > size / 2);
    let is_unsolved = contents.givens.filled().count() < contents.canvas.area();
    (uses_its_digits || !contents.clues.is_empty(), size, is_unsolved)
}

/// The size of the grid that has this many cells.
fn size_for(cells: usize) -> Option<u8> {
    PLAIN_SIZES.into_iter().find(|&size| usize::from(size).pow(2) == cells)
}
