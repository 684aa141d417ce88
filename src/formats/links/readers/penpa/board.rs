//! The board itself: its regions, its shading and its grid lines.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::lattice::Lattice;
use super::{Item, Question, styles};
use crate::colour::Colour;
use crate::formats::links::contents::LinkContents;
use crate::formats::links::readers::json::Lenient;
use crate::grid::{Cell, Edge, Shape};
use crate::picture::geometry::{Bounds, rotated};
use crate::puzzle::{Drawing, Form, LineStyle, Plane, Point, Rectangle, centre_of, point};

/// Whether an edge is thick and black, like the border of a region.
pub(super) fn is_border(item: &Item) -> bool {
    matches!(item.value.integer(), Some(2 | 21)) && item.colour.is_none_or(Colour::is_black)
}

pub(super) fn borders(question: &Question) -> BTreeSet<Edge> {
    let thick = question.table("lineE").filter(is_border);
    thick.filter_map(|item| question.lattice.edge(&item.points)).collect()
}

/// The pieces into which some borders cut the board.
pub(super) fn pieces(canvas: Shape, lattice: &Lattice, borders: &BTreeSet<Edge>) -> Vec<Vec<Cell>> {
    let (mut left, mut pieces) = (lattice.board.clone(), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut piece, mut done) = (vec![first], 0);
        while let Some(&cell) = piece.get(done) {
            let is_open =
                |&next: &Cell| Edge::between(cell, next).is_some_and(|it| !borders.contains(&it));
            piece.extend(canvas.neighbours(cell).filter(is_open).filter(|next| left.remove(next)));
            done += 1;
        }
        piece.sort();
        pieces.push(piece);
    }
    pieces
}

/// Of the pieces that thick edges cut the board into, those of the size that covers most cells. The
/// rest may be a margin, or what lies between the few borders that a Chaos Construction gives.
pub(super) fn regions(contents: &LinkContents, question: &Question) -> Vec<Vec<Cell>> {
    let pieces = pieces(contents.canvas, question.lattice, &borders(question));
    let longest = usize::from(contents.canvas.width.max(contents.canvas.height));
    let by_size = pieces.into_iter().into_group_map_by(Vec::len).into_iter();
    let plausible = by_size.filter(|(size, alike)| (4..=longest).contains(size) && alike.len() > 1);
    plausible.max_by_key(|(size, alike)| (size * alike.len(), *size)).unwrap_or_default().1
}

/// Draws the cells' shading. A cell with several colours is cut into equal wedges.
pub(super) fn shade(contents: &mut LinkContents, question: &Question) {
    for Item { points, value, colour, .. } in question.table("surface") {
        let codes = if value.is_array() { value.items() } else { std::slice::from_ref(value) };
        let fills = codes.iter().filter_map(|code| styles::shading(code.integer()?)).collect_vec();
        if let [fill] = fills[..] {
            let square = Rectangle::square(points[0], 1.0);
            contents.draw(Drawing::shape(square, colour.or(Some(fill)), None));
            continue;
        }
        for (index, &fill) in fills.iter().enumerate().take(9) {
            let points = wedge(points[0], index, fills.len().min(9));
            contents
                .draw(Drawing::new(Form::Line { points, head: None }, Plane::Under).filled(fill));
        }
    }
}

fn wedge(centre: Point, index: usize, count: usize) -> Vec<Point> {
    let share = 360.0 / count as f32;
    let spoke =
        |part: f32| centre + rotated(point(-2.0, 0.0), 45.0 + share * (index as f32 + part));
    let cell = Bounds { low: centre, high: centre }.grown(0.5);
    cell.clip(&[centre, spoke(0.0), spoke(0.5), spoke(1.0)])
}

/// Paints white over each side of a cell where the setter has no grid line.
pub(super) fn erase_grid_lines(
    contents: &mut LinkContents,
    question: &Question,
    has_grid_lines: bool,
) {
    let lattice = question.lattice;
    let mut erased = question.table("deletelineE").map(|item| item.points).collect_vec();
    if !has_grid_lines {
        erased.extend(contents.canvas.edges().map(|edge| {
            let (a, b) = (centre_of(edge.cells().0), centre_of(edge.cells().1));
            let (middle, along) = ((a + b) * 0.5, point(b.col - a.col, b.row - a.row) * 0.5);
            vec![middle - along, middle + along]
        }));
    }
    let key = |ends: &[Point]| {
        ends.iter().fold([0; 2], |[row, col], at| [row + at.row as i32, col + at.col as i32])
    };
    let redrawn: BTreeSet<[i32; 2]> = question.table("lineE").map(|it| key(&it.points)).collect();
    for ends in erased.into_iter().filter(|ends| !redrawn.contains(&key(ends))) {
        // The frame is thicker than the lines inside it.
        let thickness = match lattice.beside(&ends) {
            Some([Some(_), Some(_)]) => 0.04,
            Some([Some(_), None] | [None, Some(_)]) => 0.1,
            _ => continue,
        };
        let line = LineStyle { is_round: false, ..LineStyle::new(Colour::WHITE, thickness) };
        let mask = Drawing::new(Form::Line { points: ends, head: None }, Plane::Over);
        contents.draw(Drawing { line: Some(line), ..mask });
    }
}
