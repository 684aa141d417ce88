//! The figure that a setter's drawing looks like. Characters draw figures far better than they
//! trace outlines. Nothing here says what a drawing means.

use itertools::iproduct;

use super::canvas::width;
use super::glyphs::symbol;
use crate::colour::Colour;
use crate::grid::{Cell, Shape, Step};
pub use crate::picture::outline::is_sane;
use crate::puzzle::{Drawing, Form, Point, Rectangle, Text, cell_under};
use crate::rules::{Cap, Corner, EdgeSymbol, Figure, Hue, TokenShape};

/// Shapes smaller than this are ornament, and as characters would pass for clues.
const SPOT: f32 = 0.15;
/// The tag of a grey cell.
pub const GREY_TAG: char = '░';
/// Lines thinner than this are drawn like an arrow's.
pub const HAIRLINE: f32 = 0.1;

pub enum Likeness {
    Figure {
        figure: Figure,
        hue: Option<Hue>,
        thin: bool,
    },
    /// It has to be traced.
    Sketch,
    /// It is invisible or absurd.
    Nothing,
}

pub fn of(drawing: &Drawing, shape: Shape) -> Likeness {
    if !is_sane(drawing) {
        return Likeness::Nothing;
    }
    let (fill, outline) = (drawing.fill, drawing.line_colour());
    let (figure, hue) = match &drawing.form {
        _ if drawing.is_mask() || drawing.opacity == 0.0 => return Likeness::Nothing,
        Form::Path(_) => return Likeness::Sketch,
        Form::Line { points, head } => {
            let Some(colour) = outline.or(fill) else { return Likeness::Nothing };
            let figure = line(points, Hue::of(colour), head.is_some(), shape);
            let (hue, thin) =
                (Some(Hue::of(colour)), head.is_some() || drawing.thickness() < HAIRLINE);
            return figure.map_or(Likeness::Sketch, |figure| Likeness::Figure {
                figure,
                hue,
                thin,
            });
        }
        Form::Shape(Rectangle { width, height, .. }) if width.max(*height) < SPOT => {
            return Likeness::Nothing;
        }
        &Form::Shape(it @ Rectangle { centre, width, height, angle, .. }) => {
            let round = it.is_round();
            let Some(colour) = ink(fill).or(ink(outline)) else { return Likeness::Nothing };
            let (form, hue) = (form(round, angle), Hue::of(colour));
            let fill = ink(fill).map(Hue::of);
            let shade =
                fill.filter(|_| !round && angle == 0.0).and_then(|hue| shade(drawing, hue, shape));
            let token =
                || token(centre, width, form, fill, shape).filter(|_| (width - height).abs() < 0.2);
            (shade.or_else(token), Some(hue))
        }
        Form::Text(Text { text, .. }) if text.trim().is_empty() => return Likeness::Nothing,
        Form::Text(Text { at, text, .. }) => (caption(*at, text.trim(), shape), None),
        Form::Cage { cells, label, .. } => {
            let on_grid = cells.iter().copied().filter(|&cell| shape.contains(cell));
            let cells = on_grid.take(shape.area()).collect();
            (Some(Figure::Cage { cells, label: label.clone() }), None)
        }
    };
    figure.map_or(Likeness::Sketch, |figure| Likeness::Figure { figure, hue, thin: false })
}

/// The corners of the rectangle around a drawing. A text counts as its centre.
pub fn bounds(drawing: &Drawing) -> (Point, Point) {
    let points = match drawing.form {
        Form::Line { ref points, .. } => points.clone(),
        Form::Path(ref segments) => segments.iter().flat_map(|it| it.points()).copied().collect(),
        Form::Shape(Rectangle { centre: Point { row, col }, width, height, .. }) => {
            [-0.5, 0.5].map(|by| Point { row: row + by * height, col: col + by * width }).into()
        }
        Form::Text(ref text) => vec![text.at],
        Form::Cage { .. } => Vec::new(),
    };
    let corner = |pick: fn(f32, f32) -> f32| {
        let pair = |a: Point, b: Point| Point { row: pick(a.row, b.row), col: pick(a.col, b.col) };
        points.iter().copied().reduce(pair).unwrap_or(Point { row: 0.0, col: 0.0 })
    };
    (corner(f32::min), corner(f32::max))
}

/// A colour, unless it is the paper's.
pub fn ink(colour: Option<Colour>) -> Option<Colour> {
    colour.filter(|&colour| !colour.is_white())
}

pub fn form(round: bool, angle: f32) -> TokenShape {
    match (round, (angle.rem_euclid(90.0) - 45.0).abs() < 10.0) {
        (true, _) => TokenShape::Circle,
        (false, true) => TokenShape::Diamond,
        (false, false) => TokenShape::Square,
    }
}

/// The letter that tells a colour from the others.
pub fn tag_of(hue: Hue) -> Option<char> {
    match hue {
        Hue::Grey => None,
        Hue::Peach => Some('H'),
        Hue::Pink => Some('K'),
        Hue::Brown => Some('W'),
        _ => hue.to_string().to_uppercase().chars().next(),
    }
}

/// A centre, a side or a corner of a cell, and nothing between.
enum Anchor {
    Centre(Cell),
    Side(Cell, Cell),
    /// The first of four cells.
    Vertex(Cell),
}

fn anchor(point: Point, shape: Shape) -> Option<Anchor> {
    const SLACK: f32 = 0.13;
    let snapped =
        |place: f32| Some((place * 2.0).round() / 2.0).filter(|half| (half - place).abs() < SLACK);
    let (row, col) = (snapped(point.row)?, snapped(point.col)?);
    let beside = |by: f32| cell_under(shape, Point { row: row + by, col: col + by });
    let (before, after) = (beside(-0.25)?, beside(0.25)?);
    Some(match before.distance(after) {
        0 => Anchor::Centre(before),
        1 => Anchor::Side(before, after),
        _ => Anchor::Vertex(before),
    })
}

/// The one of eight directions that leads from `from` to `to`, if any nearly does.
fn heading(from: Point, to: Point) -> Option<Step> {
    let eighths = (to.row - from.row).atan2(to.col - from.col) / std::f32::consts::FRAC_PI_4;
    let (down, right) = (eighths.round() * std::f32::consts::FRAC_PI_4).sin_cos();
    let step = Step::new(down.round() as i8, right.round() as i8);
    ((eighths - eighths.round()).abs() < 0.35 && from != to).then_some(step)
}

fn line(points: &[Point], hue: Hue, arrowhead: bool, shape: Shape) -> Option<Figure> {
    let off_centre =
        |point: &Point| (point.row.fract() - 0.5).abs().max((point.col.fract() - 0.5).abs());
    let (first, last) = (points[0], points[points.len() - 1]);
    let mut path = vec![cell_under(shape, first)?];
    for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
        let (from, to) = (*path.last()?, cell_under(shape, pair[1])?);
        let step = heading(pair[0], pair[1])?;
        if from != to {
            let ray: Vec<Cell> = shape.ray(from, step).collect();
            path.extend(&ray[..=ray.iter().position(|&cell| cell == to)?]);
        }
    }
    if let [cell] = path[..] {
        let steps = vec![heading(first, last)?];
        return arrowhead.then_some(Figure::Rays { cell, steps });
    }
    // A line may stop short at its ends, to leave room for a circle, but it turns at centres.
    let is_centred = points[1..points.len() - 1].iter().all(|point| off_centre(point) < 0.25)
        && off_centre(&first).max(off_centre(&last)) < 0.46;
    let end = if arrowhead { Cap::Arrowhead } else { Cap::Plain };
    is_centred.then(|| Figure::Line { path, hue, tag: tag_of(hue), start: Cap::Plain, end })
}

/// The cells that a filled rectangle covers, if its sides lie on grid lines.
fn shade(rectangle: &Drawing, hue: Hue, shape: Shape) -> Option<Figure> {
    let (first, last) = bounds(rectangle);
    let line = |place: f32| Some(place.round()).filter(|line| (line - place).abs() < 0.07);
    let from = cell_under(shape, Point { row: line(first.row)?, col: line(first.col)? })?;
    let to = cell_under(shape, Point { row: line(last.row)? - 1.0, col: line(last.col)? - 1.0 })?;
    let cells =
        iproduct!(from.row..=to.row, from.col..=to.col).map(|(row, col)| Cell::new(row, col));
    Some(Figure::Shade { cells: cells.collect(), hue, tag: tag_of(hue).unwrap_or(GREY_TAG) })
}

fn token(
    centre: Point,
    size: f32,
    form: TokenShape,
    fill: Option<Hue>,
    shape: Shape,
) -> Option<Figure> {
    Some(match (anchor(centre, shape)?, form, fill) {
        (Anchor::Centre(cell), ..) if size < 1.2 => {
            Figure::Token { cell, shape: form, filled: fill.is_some() }
        }
        (Anchor::Side(from, to), ..) if size < 0.7 => {
            let mark = match (form, fill) {
                (TokenShape::Circle, None) => EdgeSymbol::WhiteDot,
                (TokenShape::Circle, Some(_)) => EdgeSymbol::BlackDot,
                _ => EdgeSymbol::Text(symbol(form, fill.is_some()).into()),
            };
            Figure::EdgeMark { from, to, symbol: mark }
        }
        _ => return None,
    })
}

fn caption(centre: Point, text: &str, shape: Shape) -> Option<Figure> {
    if text.len() > 40 || width(text) > 9 {
        return None;
    }
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match anchor(centre, shape) {
        Some(Anchor::Side(from, to)) => {
            Some(Figure::EdgeMark { from, to, symbol: EdgeSymbol::Text(text) })
        }
        Some(Anchor::Vertex(top_left)) => Some(Figure::Vertex { top_left, text }),
        // A cell's middle is the digit's, so text that stood there moves to a corner.
        _ => {
            let corner = match (centre.row.fract() > 0.6, centre.col.fract() > 0.6) {
                (false, false) => Corner::TopLeft,
                (false, true) => Corner::TopRight,
                (true, false) => Corner::BottomLeft,
                (true, true) => Corner::BottomRight,
            };
            let cell = cell_under(shape, centre).filter(|_| width(&text) <= 5)?;
            Some(Figure::CornerText { cell, corner, text })
        }
    }
}
