//! The room that a clue takes up on the board, so that no two are drawn over each other.

use crate::grid::{Cell, Edge};
use crate::rules::{Clue, Corner, Figure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// A cell's outline or tint.
    Area(Cell),
    /// What passes through or surrounds a cell's digit.
    Centre(Cell),
    Corner(Cell, Corner),
    Side(Option<Edge>),
    /// The bottom right corner of a cell, where two slanting lines would cross.
    Vertex(Cell),
    /// A row and a column just off the grid.
    Margin(i16, i16),
}

pub fn spots(clue: &Clue) -> Vec<Spot> {
    clue.figures().into_iter().flat_map(spots_of).collect()
}

fn spots_of(figure: Figure) -> Vec<Spot> {
    match figure {
        Figure::Cage { cells, .. } | Figure::Shade { cells, .. } => {
            cells.into_iter().map(Spot::Area).collect()
        }
        Figure::Line { path, .. } => along(&path),
        Figure::Arrow { bulb, shaft } => along(&[bulb, shaft].concat()),
        Figure::EdgeMark { from, to, .. } => vec![Spot::Side(Edge::between(from, to))],
        Figure::CornerText { cell, corner, .. } => vec![Spot::Corner(cell, corner)],
        Figure::Vertex { top_left, .. } => vec![Spot::Vertex(top_left)],
        Figure::Token { cell, .. } | Figure::Rays { cell, .. } => vec![Spot::Centre(cell)],
        Figure::Outside { first, inward, .. } => {
            let back = |index: u8, step: i8| i16::from(index) - i16::from(step);
            vec![Spot::Margin(back(first.row, inward.down), back(first.col, inward.right))]
        }
    }
}

fn along(path: &[Cell]) -> Vec<Spot> {
    let slants = path.windows(2).filter(|pair| pair[0].distance(pair[1]) == 2).map(|pair| {
        Spot::Vertex(Cell::new(pair[0].row.min(pair[1].row), pair[0].col.min(pair[1].col)))
    });
    path.iter().copied().map(Spot::Centre).chain(slants).collect()
}
