//! Where the points of a drawing lie among the cells.

use crate::grid::{Cell, Shape, Step};
use crate::puzzle::{Drawing, Form, Point, Rectangle, Segment, Text};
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
    match &drawing.form {
        Form::Shape(Rectangle { centre: at, .. }) | Form::Text(Text { at, .. }) => Some(*at),
        Form::Line { points, .. } => Bounds::around(points.iter().copied()).map(Bounds::middle),
        Form::Path(segments) => {
            Bounds::around(segments.iter().flat_map(Segment::points).copied()).map(Bounds::middle)
        }
        Form::Cage { .. } => None,
    }
}

/// A point turned clockwise about (0, 0).
pub fn rotated(at: Point, degrees: f32) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    point(at.col * sin + at.row * cos, at.col * cos - at.row * sin)
}

/// An upright box, by its top left and bottom right corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|at| Self { low: at, high: at }).reduce(Self::union)
    }

    pub fn of_grid(shape: Shape) -> Self {
        Self { low: point(0.0, 0.0), high: point(shape.height.into(), shape.width.into()) }
    }

    pub fn union(self, Self { low, high }: Self) -> Self {
        let low = point(self.low.row.min(low.row), self.low.col.min(low.col));
        Self { low, high: point(self.high.row.max(high.row), self.high.col.max(high.col)) }
    }

    /// The part that lies within `limit`, which may have no size.
    pub fn clamped(self, Self { low, high }: Self) -> Self {
        let clamp =
            |at: Point| point(at.row.clamp(low.row, high.row), at.col.clamp(low.col, high.col));
        Self { low: clamp(self.low), high: clamp(self.high) }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { low: self.low - point(by, by), high: self.high + point(by, by) }
    }

    pub fn size(self) -> Point {
        self.high - self.low
    }

    pub fn area(self) -> f32 {
        self.size().row * self.size().col
    }

    pub fn middle(self) -> Point {
        (self.low + self.high) * 0.5
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let Self { low, high } = self;
        [low, point(low.row, high.col), high, point(high.row, low.col)]
    }

    pub fn contains(self, at: Point) -> bool {
        (self.low.row..=self.high.row).contains(&at.row)
            && (self.low.col..=self.high.col).contains(&at.col)
    }

    /// The corners of the part of a polygon that lies inside.
    pub fn clip(self, polygon: &[Point]) -> Vec<Point> {
        let Self { low, high } = self;
        let depths: [&dyn Fn(Point) -> f32; 4] =
            [&|at| at.row - low.row, &|at| high.col - at.col, &|at| high.row - at.row, &|at| {
                at.col - low.col
            }];
        depths.into_iter().fold(polygon.to_vec(), |corners, depth| {
            let inside = |(&from, &to): (&Point, &Point)| {
                let (a, b) = (depth(from), depth(to));
                let crossing = (a * b < 0.0).then(|| from + (to - from) * (a / (a - b)));
                (a >= 0.0).then_some(from).into_iter().chain(crossing)
            };
            corners.iter().zip(corners.iter().cycle().skip(1)).flat_map(inside).collect()
        })
    }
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

/// The string of [`ARROWS`] that holds this arrow or chevron, and its index there.
fn arrow_glyph(text: &str) -> Option<(&'static str, usize)> {
    let mut letters = text.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).chars();
    let glyph = letters.next().filter(|&glyph| glyph != ' ' && letters.next().is_none())?;
    ARROWS.iter().find_map(|&family| Some((family, family.chars().position(|it| it == glyph)?)))
}

/// Where a text that is one arrow or chevron points.
pub fn pointing(text: &str) -> Option<Step> {
    arrow_glyph(text).map(|(_, place)| CLOCKWISE[place])
}

/// The arrow that shows `text` rotated, for a terminal, which cannot rotate text. Any text other
/// than one arrow is unchanged.
pub fn turned(text: String, degrees: f32) -> String {
    let eighths = (degrees / 45.0).round().rem_euclid(8.0) as usize;
    let glyph = arrow_glyph(&text).filter(|_| eighths != 0).and_then(|(family, place)| {
        let from = |family: &str| family.chars().nth((place + eighths) % 8).filter(|&it| it != ' ');
        from(family).or_else(|| from(ARROWS[0]))
    });
    glyph.map_or(text, String::from)
}
