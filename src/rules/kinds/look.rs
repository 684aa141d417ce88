//! How lines, shaded cells and outside clues look, for their figures and their rule texts alike.

use std::fmt;

use crate::grid::Step;
use crate::rules::{Cap, Clue, Figure, Footprint, Hue};

/// A colour, and a letter that identifies the clue where colour cannot.
#[derive(Clone, Copy)]
pub struct Look(pub Hue, pub char);

impl Look {
    /// Replaces the letter with `number` if that is 0 to 9, to tell a line with an unusual number
    /// from others of its kind.
    pub fn numbered(self, number: i64) -> Self {
        let figure = u32::try_from(number).ok().and_then(|number| char::from_digit(number, 10));
        Self(self.0, figure.unwrap_or(self.1))
    }

    pub fn line(self, clue: &Clue) -> Vec<Figure> {
        self.capped_line(clue, Cap::Plain)
    }

    pub fn capped_line(self, clue: &Clue, cap: Cap) -> Vec<Figure> {
        let (Self(hue, tag), cells) = (self, &clue.cells);
        let mut branches = vec![vec![cells[0]]];
        for (index, &cell) in cells.iter().enumerate().skip(1) {
            match (Footprint::stem(cells, index), branches.last_mut()) {
                (Some(stem), Some(branch)) if branch.last() == Some(&stem) => branch.push(cell),
                (stem, _) => branches.push(stem.into_iter().chain([cell]).collect()),
            }
        }
        let line = |path| Figure::Line { path, hue, tag: Some(tag), start: cap, end: cap };
        branches.into_iter().map(line).collect()
    }

    pub fn shade(self, clue: &Clue) -> Vec<Figure> {
        vec![Figure::Shade { cells: clue.cells.clone(), hue: self.0, tag: self.1 }]
    }
}

/// "green, w", to go in brackets after the clue's name.
impl fmt::Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.0, self.1)
    }
}

/// Text where a row, column or diagonal enters the grid.
pub fn outside(clue: &Clue, text: String, tag: Option<char>) -> Vec<Figure> {
    let first = clue.cells[0];
    // A diagonal of one cell cuts across a corner.
    let across = if (first.row == 0) == (first.col == 0) { Step::SW } else { Step::SE };
    let inward = clue.cells.get(1).map_or(across, |&second| first.step_to(second));
    vec![Figure::Outside { first, inward, text, tag }]
}
