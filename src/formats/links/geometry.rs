//! Where the points of a drawing lie among the cells.

use crate::grid::{Cell, Shape, Step};
use crate::puzzle::{Drawing, Point};
pub use crate::puzzle::{cell_under, centre_of, point};

/// How far from a centre, an edge or a corner something may be drawn and still be on it.
const SLACK: f32 = 0.16;

pub fn mean(points: impl IntoIterator<Item = Point>) -> Option<Point> {
    let sum = |(sum, count): (Point, f32), next: Point| (sum + next, count + 1.0);
    let (sum, count) = points.into_iter().fold((point(0.0, 0.0), 0.0), sum);
    (count > 0.0).then(|| sum * count.recip())
}

pub fn distance(a: Point, b: Point) -> f32 {
    (a.row - b.row).hypot(a.col - b.col)
}

pub fn is_on_grid_line(coordinate: f32) -> bool {
    (coordinate - coordinate.round()).abs() < SLACK
}

fn is_midway(coordinate: f32) -> bool {
    is_on_grid_line(coordinate - 0.5)
}

pub fn cell_centred_on(shape: Shape, at: Point) -> Option<Cell> {
    cell_under(shape, at).filter(|_| is_midway(at.row) && is_midway(at.col))
}

/// The two cells, in reading order, whose shared side has its middle here.
pub fn edge_at(shape: Shape, at: Point) -> Option<[Cell; 2]> {
    let across = match () {
        () if is_on_grid_line(at.row) && is_midway(at.col) => point(0.5, 0.0),
        () if is_on_grid_line(at.col) && is_midway(at.row) => point(0.0, 0.5),
        () => return None,
    };
    Some([cell_under(shape, at - across)?, cell_under(shape, at + across)?])
}

/// The four cells that meet here, in reading order.
pub fn cells_around(shape: Shape, at: Point) -> Option<Vec<Cell>> {
    (is_on_grid_line(at.row) && is_on_grid_line(at.col)).then_some(())?;
    let corners = [Step::NW, Step::NE, Step::SW, Step::SE].into_iter();
    corners.map(|step| cell_under(shape, at + Point::from(step) * 0.5)).collect()
}

/// The nearest of the eight directions.
pub fn heading(from: Point, to: Point) -> Option<Step> {
    let (way, length) = (to - from, distance(from, to));
    let sign = |part: f32| if part.abs() < 0.38 * length { 0 } else { part.signum() as i8 };
    (length > 0.0).then(|| Step::new(sign(way.row), sign(way.col)))
}

/// Every cell that a line visits, if it runs from cell to cell as a king moves.
pub fn cells_along(shape: Shape, points: &[Point]) -> Option<Vec<Cell>> {
    let is_clear = |coordinate: f32| (coordinate - coordinate.round()).abs() > 0.04;
    let mut path: Vec<Cell> = Vec::new();
    for &at in points {
        let next = cell_under(shape, at).filter(|_| is_clear(at.row) && is_clear(at.col))?;
        let Some(&last) = path.last() else {
            path.push(next);
            continue;
        };
        let Step { down, right } = last.step_to(next);
        let is_straight = down == 0 || right == 0 || down.abs() == right.abs();
        (is_straight && path.len() <= shape.area()).then_some(())?;
        let steps = down.unsigned_abs().max(right.unsigned_abs());
        path.extend(shape.ray(last, Step::new(down.signum(), right.signum())).take(steps.into()));
    }
    Some(path)
}

/// `first` and the cells beyond it.
pub fn line_from(shape: Shape, first: Cell, step: Step) -> Vec<Cell> {
    [first].into_iter().chain(shape.ray(first, step)).collect()
}

/// The row or column that a clue just outside the grid looks along.
pub fn line_seen_from(shape: Shape, at: Point) -> Option<Vec<Cell>> {
    let is_beside = |step: &Step| {
        let sideways = if step.down == 0 { at.row } else { at.col };
        (sideways - sideways.round()).abs() > 0.25
    };
    let mut ways = Step::ORTHOGONAL.into_iter().filter(is_beside);
    let entry = ways.find_map(|step| Some((cell_under(shape, at + step.into())?, step)));
    let (first, step) = entry.filter(|_| cell_under(shape, at).is_none())?;
    Some(line_from(shape, first, step))
}

/// The main diagonal that falls, or rises, from the left.
pub fn diagonal(shape: Shape, rising: bool) -> Vec<Cell> {
    let (row, step) = if rising { (shape.height - 1, Step::NE) } else { (0, Step::SE) };
    line_from(shape, Cell::new(row, 0), step)
}

/// The middle of a drawing; a cage has none.
pub fn middle(drawing: &Drawing) -> Option<Point> {
    match drawing {
        Drawing::Shape { centre, .. } | Drawing::Text { centre, .. } => Some(*centre),
        Drawing::Line { points, .. } => bounds(points).map(|(low, high)| (low + high) * 0.5),
        Drawing::Cage { .. } => None,
    }
}

/// The top left and bottom right corners of the box around some points.
pub fn bounds(points: &[Point]) -> Option<(Point, Point)> {
    points.iter().map(|&at| (at, at)).reduce(|(low, high), (at, _)| {
        let low = point(low.row.min(at.row), low.col.min(at.col));
        (low, point(high.row.max(at.row), high.col.max(at.col)))
    })
}

const ARROWS: [&str; 9] = [
    "↑↗→↘↓↙←↖",
    "⬆⬈➡⬊⬇⬋⬅⬉",
    "⇧⬀⇨⬂⇩⬃⇦⬁",
    "🡡🡥🡢🡦🡣🡧🡠🡤",
    "🡑🡕🡒🡖🡓🡗🡐🡔",
    "^ > v < ",
    "∧ ＞ ∨ ＜ ",
    "▲◥▶◢▼◣◀◤",
    "△ ► ▽ ◄ ",
];
const CLOCKWISE: [Step; 8] =
    [Step::N, Step::NE, Step::E, Step::SE, Step::S, Step::SW, Step::W, Step::NW];

/// The family of an arrow or a chevron, and its place in it.
fn arrow_glyph(text: &str) -> Option<(&'static str, usize)> {
    let mut letters = text.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).chars();
    let glyph = letters.next().filter(|&glyph| glyph != ' ' && letters.next().is_none())?;
    ARROWS.iter().find_map(|&family| Some((family, family.chars().position(|it| it == glyph)?)))
}

/// Where a text that is one arrow or chevron points.
pub fn pointing(text: &str) -> Option<Step> {
    arrow_glyph(text).map(|(_, place)| CLOCKWISE[place])
}

/// A terminal cannot turn text, but a turned arrow is another arrow.
pub fn turned(text: String, degrees: f32) -> String {
    let eighths = (degrees / 45.0).round().rem_euclid(8.0) as usize;
    let glyph = arrow_glyph(&text).filter(|_| eighths != 0).and_then(|(family, place)| {
        let from = |family: &str| family.chars().nth((place + eighths) % 8).filter(|&it| it != ' ');
        from(family).or_else(|| from(ARROWS[0]))
    });
    glyph.map_or(text, String::from)
}
