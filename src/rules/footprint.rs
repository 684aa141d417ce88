//! The shapes that a clue's cells may have.

use std::fmt;

use itertools::Itertools;
use serde::Deserialize;

use crate::grid::{Cell, Grid, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Footprint {
    /// The rule is about the whole grid.
    WholeGrid,
    OneCell,
    /// Two cells that share a side.
    Edge,
    /// Two different cells: the ends of something that the player finds, such as a path.
    Ends,
    /// Any cells, each once.
    Area,
    /// Each cell touches the last by a side or a corner, and none comes twice.
    Line,
    /// A line that may come back to a cell.
    Walk,
    /// A line that may fork: each cell touches some earlier one.
    Tree,
    /// The four cells around a corner.
    Square,
    /// From one rim to the other, in order.
    RowOrColumn,
    /// From one rim to another, in order.
    Diagonal,
    /// Whatever the kind's own `vet` allows.
    Free,
}

impl Footprint {
    pub fn is_outside(self) -> bool {
        matches!(self, Self::RowOrColumn | Self::Diagonal)
    }

    /// Whether the editor places a clue by tracing its cells in order.
    pub fn is_traced(self) -> bool {
        matches!(self, Self::Line | Self::Walk | Self::Tree | Self::Free | Self::Ends)
    }

    /// Whether a cell and a direction are enough to place a clue.
    pub fn is_pointed(self) -> bool {
        matches!(self, Self::Edge | Self::Square) || self.is_outside()
    }

    /// The cells of the clue that is placed at `from` facing `step`, if that makes a valid shape.
    pub fn pointed(self, from: Cell, step: Step, grid: &Grid) -> Option<Vec<Cell>> {
        let cells = match self {
            Self::Edge => vec![from, grid.shape.step(from, step)?],
            Self::Square => {
                let to = grid.shape.step(from, step)?;
                let others = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
                [from, to].into_iter().chain(others).sorted().dedup().collect()
            }
            _ => {
                let onward = grid.shape.ray(from, step).take_while(|&cell| grid.is_playable(cell));
                [from].into_iter().chain(onward).collect()
            }
        };
        (self.is_pointed() && cells.len() > 1 && self.check(&cells, grid).is_ok()).then_some(cells)
    }

    /// Whether there are two or more cells, and each touches the last.
    pub(super) fn is_line(cells: &[Cell]) -> bool {
        cells.len() > 1 && cells.iter().array_windows().all(|[a, b]| a.touches(b))
    }

    /// The latest cell before `index` that touches the one there.
    pub(super) fn stem(cells: &[Cell], index: usize) -> Option<Cell> {
        cells[..index].iter().rfind(|earlier| earlier.touches(&cells[index])).copied()
    }

    /// Checks that `cells` have this shape. The error is text to append to the shape's description,
    /// such as ", but r1c1 comes twice", and is empty if there is nothing to add.
    pub fn check(self, cells: &[Cell], grid: &Grid) -> Result<(), String> {
        let fits = match self {
            Self::WholeGrid => cells.is_empty(),
            Self::OneCell => cells.len() == 1,
            Self::Edge => matches!(cells, [a, b] if a.distance(*b) == 1),
            Self::Ends => matches!(cells, [a, b] if a != b),
            Self::Area => !cells.is_empty(),
            Self::Line | Self::Walk | Self::Tree => cells.len() > 1,
            Self::Square => {
                cells.len() == 4 && cells.iter().array_combinations().all(|[a, b]| a.touches(b))
            }
            Self::RowOrColumn => cells.len() > 1 && crosses(grid, cells, &Step::ORTHOGONAL),
            Self::Diagonal => crosses(grid, cells, &Step::DIAGONAL),
            Self::Free => true,
        };
        if matches!(self, Self::Line | Self::Walk)
            && let Some([a, b]) = cells.iter().array_windows().find(|[a, b]| !a.touches(b))
        {
            return Err(format!(", but {a} does not touch {b}"));
        }
        if matches!(self, Self::Area | Self::Line | Self::Tree)
            && let Some(cell) = cells.iter().duplicates().next()
        {
            return Err(format!(", but {cell} comes twice"));
        }
        if self == Self::Tree
            && let Some(loose) = (1..cells.len()).find(|&index| Self::stem(cells, index).is_none())
        {
            return Err(format!(", but {} touches no cell before it", cells[loose]));
        }
        if fits { Ok(()) } else { Err(String::new()) }
    }
}

/// Whether `cells` go straight across the grid by one of `steps`. A hole counts as the rim.
fn crosses(grid: &Grid, cells: &[Cell], steps: &[Step]) -> bool {
    let Some((&first, rest)) = cells.split_first() else { return false };
    let onward = |step: Step| grid.shape.ray(first, step).take_while(|&c| grid.is_playable(c));
    steps
        .iter()
        .any(|&step| onward(step.back()).next().is_none() && onward(step).eq(rest.iter().copied()))
}

impl fmt::Display for Footprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WholeGrid => "no cells",
            Self::OneCell => "one cell",
            Self::Edge => "two cells that share a side",
            Self::Ends => "two cells, which are its ends",
            Self::Area => "one or more cells, each listed once",
            Self::Line => "a line of two or more touching cells, each listed once",
            Self::Walk => "a line of two or more touching cells",
            Self::Tree => "a line of two or more touching cells, each listed once; it may fork",
            Self::Square => "the four cells of a 2x2 square",
            Self::RowOrColumn => "a whole row or column, listed from the clue inward",
            Self::Diagonal => "a whole diagonal, listed from the clue inward",
            Self::Free => "any cells",
        })
    }
}
