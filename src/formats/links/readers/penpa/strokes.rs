//! Lines and edges, which Penpa+ keeps as single steps in no order.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Item, Question, board, styles};
use crate::formats::links::contents::LinkContents;
use crate::formats::links::readers::json::Lenient;
use crate::grid::Cell;
use crate::picture::geometry::distance;
use crate::puzzle::{Drawing, Form, LineStyle, Plane, Point, point};

const DOUBLE: i64 = 30;
const SHORT: i64 = 40;

pub(super) fn draw(contents: &mut LinkContents, question: &Question) {
    let housed: BTreeMap<Cell, usize> = (0..)
        .zip(&contents.regions)
        .flat_map(|(at, it)| it.iter().map(move |&cell| (cell, at)))
        .collect();
    // The regions and the frame are drawn with the grid.
    let is_implied = |item: &Item| {
        let Some(sides) = question.lattice.beside(&item.points) else { return false };
        let [a, b] = sides.map(|cell| housed.get(&cell?));
        board::is_border(item) && (a != b || sides[0].is_some() != sides[1].is_some())
    };
    let edges = ["lineE", "freelineE"].into_iter().flat_map(|name| question.table(name));
    let lines = ["wall", "line", "freeline"].into_iter().flat_map(|name| question.table(name));
    draw_steps(contents, question, lines, Plane::Lines);
    draw_steps(contents, question, edges.filter(|item| !is_implied(item)), Plane::Over);
}

pub(super) fn draw_steps<'a>(
    contents: &mut LinkContents,
    question: &Question,
    items: impl Iterator<Item = Item<'a>>,
    plane: Plane,
) {
    let look = |item: &Item| {
        let colour = item.colour.map(|it| [it.red, it.green, it.blue, it.alpha]);
        (item.value.integer().unwrap_or(0), colour)
    };
    for ((style, _), alike) in &items.sorted_by_key(look).chunk_by(look) {
        let alike = alike.collect_vec();
        let line: LineStyle = styles::line(style, alike[0].colour, question.lattice.pixel);
        let steps = alike.iter().flat_map(|item| shaped(&item.points, style)).collect_vec();
        for points in joined(&steps) {
            let drawing = Drawing::new(Form::Line { points, head: None }, plane);
            contents.draw(Drawing { line: Some(line), ..drawing });
        }
    }
}

/// The strokes that draw one step. An item with only one point is a small cross.
fn shaped(points: &[Point], style: i64) -> Vec<[Point; 2]> {
    match *points {
        [at] => [0.14, -0.14].map(|it| [at - point(0.14, it), at + point(0.14, it)]).into(),
        [from, to] if from == to => Vec::new(),
        [from, to] if style == SHORT => vec![[from * 0.8 + to * 0.2, from * 0.2 + to * 0.8]],
        [from, to] if style == DOUBLE => {
            let aside = point(to.col - from.col, from.row - to.row) * (0.15 / distance(from, to));
            vec![[from + aside, to + aside], [from - aside, to - aside]]
        }
        [from, to] => vec![[from, to]],
        _ => Vec::new(),
    }
}

/// A point in hundredths of a cell, for use as a map's key. That is exact for the lattice's points.
pub(super) fn key(at: Point) -> [i32; 2] {
    [at.row, at.col].map(|it| (it * 100.0).round() as i32)
}

/// Joins steps into lines. Where more than two meet, a line goes straight on or else ends.
fn joined(steps: &[[Point; 2]]) -> Vec<Vec<Point>> {
    /// No lattice point has more neighbours, and a link with more would make this slow.
    const MOST_AT_A_POINT: usize = 16;
    let ends =
        (0..).zip(steps).flat_map(|(index, &[a, b])| [(key(a), (index, b)), (key(b), (index, a))]);
    let onward = ends.into_group_map();
    let mut unused: BTreeSet<usize> = (0..steps.len()).collect();
    let mut lines = Vec::new();
    while let Some(first) = unused.pop_first() {
        let mut line = steps[first].to_vec();
        for _ in 0..2 {
            line.reverse();
            while let [.., before, last] = line[..] {
                let ways = &onward[&key(last)];
                let is_straight = |next: Point| {
                    distance(before, last) + distance(last, next) - distance(before, next) < 0.001
                };
                let mut open =
                    ways.iter().take(MOST_AT_A_POINT).filter(|it| unused.contains(&it.0));
                let Some(&(step, next)) = open.find(|it| ways.len() == 2 || is_straight(it.1))
                else {
                    break;
                };
                unused.remove(&step);
                line.push(next);
            }
        }
        lines.push(line);
    }
    lines
}
