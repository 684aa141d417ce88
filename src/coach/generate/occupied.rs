//! The room that a clue takes up on the board, so that no two are drawn over each other.

use crate::grid::{Cell, Edge};
use crate::rules::{Clue, Corner, Figure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupied {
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

pub fn occupied_by(clue: &Clue) -> Vec<Occupied> {
    clue.figures().into_iter().flat_map(occupied_by_figure).collect()
}

fn occupied_by_figure(figure: Figure) -> Vec<Occupied> {
    match figure {
        Figure::Cage { cells, .. } | Figure::Shade { cells, .. } => {
            cells.into_iter().map(Occupied::Area).collect()
        }
        Figure::Line { path, .. } => along(&path),
        Figure::Arrow { bulb, shaft } => along(&[bulb, shaft].concat()),
        Figure::EdgeMark { from, to, .. } => vec![Occupied::Side(Edge::between(from, to))],
        Figure::CornerText { cell, corner, .. } => vec![Occupied::Corner(cell, corner)],
        Figure::Vertex { top_left, .. } => vec![Occupied::Vertex(top_left)],
        Figure::Token { cell, .. } | Figure::Rays { cell, .. } => vec![Occupied::Centre(cell)],
        Figure::Outside { first, inward, .. } => {
            let back = |index: u8, step: i8| i16::from(index) - i16::from(step);
            vec![Occupied::Margin(back(first.row, inward.down), back(first.col, inward.right))]
        }
    }
}

fn along(path: &[Cell]) -> Vec<Occupied> {
    let slants = path.windows(2).filter(|pair| pair[0].distance(pair[1]) == 2).map(|pair| {
        Occupied::Vertex(Cell::new(pair[0].row.min(pair[1].row), pair[0].col.min(pair[1].col)))
    });
    path.iter().copied().map(Occupied::Centre).chain(slants).collect()
}
