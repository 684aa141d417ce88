//! Every drawing as plain paths and single lines of text.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::font;
use super::geometry::{Bounds, distance, rotated};
use crate::colour::Colour;
use crate::grid::{Cell, Step};
use crate::puzzle::{
    Align, Arrowhead, Drawing, Form, LineStyle, Point, Rectangle, Segment, Text, point,
};

/// No length or place in a real drawing exceeds this many cells.
const FURTHEST: f32 = 100.0;
/// The distance between lines of text, as a share of its size.
const LEADING: f32 = 0.95;
const CAGE_LABEL: f32 = 0.235;

/// A piece of a drawing, with its opacity worked into its colours.
pub struct Primitive {
    pub content: Content,
    pub fill: Option<Colour>,
    pub line: Option<LineStyle>,
}

pub enum Content {
    Path(Vec<Segment>),
    /// One line of text, whose halo is painted before its letters.
    Text(Text),
}

/// The parts of a drawing, in the order of painting. A label has a halo of `paper`.
pub fn parts(drawing: &Drawing, paper: Colour) -> Vec<Primitive> {
    let fade = |colour: Colour| colour.faded(drawing.opacity);
    let fill = drawing.fill.map(fade);
    let line = drawing.line.map(|line| LineStyle { colour: fade(line.colour), ..line });
    let path = |segments: Vec<Segment>| Primitive { content: Content::Path(segments), fill, line };
    match &drawing.form {
        Form::Line { points, head: Some(head) } => {
            line.map(|line| arrow(points, *head, line)).unwrap_or_default()
        }
        Form::Line { points, .. } => vec![path(polyline(points))],
        Form::Path(segments) => vec![path(segments.clone())],
        Form::Shape(shape) => vec![path(rectangle(*shape, drawing.thickness() / 2.0))],
        Form::Text(text) => {
            lines(text).map(|it| Primitive { content: Content::Text(it), fill, line }).collect()
        }
        Form::Cage { cells, label_colour, inset, .. } => {
            let border = border(cells, *inset);
            let Some(label) = cage_label(drawing) else { return vec![path(border)] };
            let rim = opened(border.clone(), text_bounds(&label).grown(0.04).high);
            let inside = fill.map(|_| Primitive { line: None, ..path(border) });
            let halo = Some(LineStyle::new(paper.faded(0.6), 0.04));
            let label =
                Primitive { content: Content::Text(label), fill: Some(*label_colour), line: halo };
            inside.into_iter().chain([Primitive { fill: None, ..path(rim) }, label]).collect()
        }
    }
}

/// The box around a drawing, or `None` if it has no points.
pub fn bounds(drawing: &Drawing) -> Option<Bounds> {
    let of_part = |part: Primitive| match part.content {
        Content::Path(segments) => {
            let bounds = Bounds::around(segments.iter().flat_map(Segment::points).copied())?;
            Some(bounds.grown(drawing.thickness() / 2.0))
        }
        Content::Text(text) => Some(text_bounds(&text)),
    };
    parts(drawing, Colour::WHITE).into_iter().filter_map(of_part).reduce(Bounds::union)
}

/// Whether all of a drawing's numbers are finite, and its lengths within [`FURTHEST`].
pub fn is_sane(drawing: &Drawing) -> bool {
    let are_modest = |numbers: &[f32]| numbers.iter().all(|number| number.abs() <= FURTHEST);
    let is_near = |at: &Point| are_modest(&[at.row, at.col]);
    let is_sane_form = match &drawing.form {
        Form::Line { points, head } => {
            points.len() > 1
                && points.iter().all(is_near)
                && head.is_none_or(|head| are_modest(&[head.length]) && head.angle.is_finite())
        }
        Form::Path(segments) => segments.iter().flat_map(Segment::points).all(is_near),
        &Form::Shape(Rectangle { centre, width, height, radius, angle }) => {
            let is_sized = width.min(height) > 0.0 && are_modest(&[width, height, radius]);
            is_near(&centre) && is_sized && angle.is_finite()
        }
        Form::Text(it) => is_near(&it.at) && are_modest(&[it.size]) && it.angle.is_finite(),
        Form::Cage { cells, inset, .. } => {
            are_modest(&[*inset]) && cells.iter().all(|it| f32::from(it.row.max(it.col)) < FURTHEST)
        }
    };
    is_sane_form && are_modest(&[drawing.thickness()])
}

/// Roughly what it costs to paint a drawing, in square cells of `room`. `None` unless it
/// [`is_sane`].
pub(super) fn painted_area(drawing: &Drawing, room: Bounds) -> Option<f32> {
    /// Following an outline costs as much as filling a band this wide.
    const EDGE: f32 = 0.1;
    let of_part = |part: Primitive| match part.content {
        Content::Path(segments) => {
            let points = || segments.iter().flat_map(Segment::points).copied();
            let length: f32 = points().tuple_windows().map(|(a, b)| distance(a, b)).sum();
            let inside = Bounds::around(points()).filter(|_| part.fill.is_some());
            let dashing = if part.line.is_some_and(|it| it.dashes.is_some()) { 1.0 } else { 0.0 };
            length * (EDGE + dashing + drawing.thickness().abs())
                + inside.map_or(0.0, |it| it.clamped(room).area())
        }
        Content::Text(it) => text_bounds(&it).clamped(room).area() + EDGE * it.text.len() as f32,
    };
    is_sane(drawing).then(|| parts(drawing, Colour::WHITE).into_iter().map(of_part).sum())
}

/// The text at a cage's top left.
pub fn cage_label(drawing: &Drawing) -> Option<Text> {
    let Form::Cage { cells, label: Some(label), .. } = &drawing.form else { return None };
    let first = cells.iter().min()?;
    let at = point(f32::from(first.row) + 0.155, f32::from(first.col) + 0.06);
    Some(Text { align: Align::Start, ..Text::new(at, label.replace('\n', " "), CAGE_LABEL) })
}

/// The box around one line of text.
pub fn text_bounds(text: &Text) -> Bounds {
    let (start, width) = (font::start(text), font::width(&text.text, text.size));
    let half = font::FIGURE_HEIGHT * text.size / 2.0;
    let upright = Bounds { low: point(-half, start), high: point(half, start + width) };
    let corners = upright.corners().map(|corner| text.at + rotated(corner, text.angle));
    Bounds::around(corners).unwrap_or(upright)
}

fn lines(text: &Text) -> impl Iterator<Item = Text> {
    let above = (text.text.lines().count() as f32 - 1.0) / 2.0;
    text.text.lines().enumerate().map(move |(index, line)| {
        let down = point((index as f32 - above) * LEADING * text.size, 0.0);
        Text { at: text.at + rotated(down, text.angle), text: line.to_owned(), ..*text }
    })
}

pub fn polyline(points: &[Point]) -> Vec<Segment> {
    let onward = points.iter().skip(1).copied().map(Segment::Line);
    points.first().copied().map(Segment::Move).into_iter().chain(onward).collect()
}

pub fn polygon(corners: &[Point]) -> Vec<Segment> {
    let mut segments = polyline(corners);
    segments.extend(corners.first().map(|_| Segment::Close));
    segments
}

fn arrow(points: &[Point], head: Arrowhead, line: LineStyle) -> Vec<Primitive> {
    let mut shaft = points.iter().copied().dedup().collect_vec();
    let [.., before, tip] = shaft[..] else { return Vec::new() };
    let back = (before - tip) * distance(before, tip).recip();
    let barb = |side: f32| tip + rotated(back, side * head.angle / 2.0) * head.length;
    let barbs = [barb(-1.0), tip, barb(1.0)];
    let stroke =
        |segments| Primitive { content: Content::Path(segments), fill: None, line: Some(line) };
    if !head.is_filled {
        // As one path, a translucent arrow is no darker where its strokes meet.
        return vec![stroke([polyline(&shaft), polyline(&barbs)].concat())];
    }
    shaft.pop();
    shaft.push((barbs[0] + barbs[2]) * 0.5);
    let head =
        Primitive { content: Content::Path(polygon(&barbs)), fill: Some(line.colour), line: None };
    vec![stroke(polyline(&shaft)), head]
}

/// A rectangle's outline, `inset` within it.
fn rectangle(it: Rectangle, inset: f32) -> Vec<Segment> {
    /// How far from a corner a Bézier curve's control points lie, to pass for a quarter circle.
    const SLACK: f32 = 0.447_715;
    let [wide, high] = [it.width, it.height].map(|length| (length / 2.0 - inset).max(0.0));
    let radius = (it.radius - inset).clamp(0.0, wide.min(high));
    let corners = Bounds { low: point(-high, -wide), high: point(high, wide) }.corners();
    let mut segments = polygon(&corners);
    if radius > 0.0 {
        let ways = [Step::N, Step::E, Step::S, Step::W, Step::N].map(Point::from);
        let turn = |(corner, (&to, &from)): (Point, (&Point, &Point))| {
            let (to, from) = (to * radius, from * radius);
            let curve = [corner - to * SLACK, corner + from * SLACK, corner + from];
            [Segment::Line(corner - to), Segment::Curve(curve)]
        };
        segments = corners.into_iter().zip(ways.iter().tuple_windows()).flat_map(turn).collect();
        segments[0] = Segment::Move(corners[0] - ways[0] * radius);
        segments.push(Segment::Close);
    }
    let placed = |at: Point| it.centre + rotated(at, it.angle);
    segments.into_iter().map(|segment| segment.map(placed)).collect()
}

/// The outline of some cells, `inset` within them: clockwise, and the other way round each hole.
pub fn border(cells: &[Cell], inset: f32) -> Vec<Segment> {
    type Place = (i16, i16);
    let inside: BTreeSet<Place> = cells.iter().map(|it| (it.row.into(), it.col.into())).collect();
    let beyond =
        |(row, col): Place, way: Step| (row + i16::from(way.down), col + i16::from(way.right));
    let sides = inside.iter().copied().cartesian_product([Step::W, Step::N, Step::E, Step::S]);
    let mut open: BTreeSet<(Place, Step)> =
        sides.filter(|&(place, side)| !inside.contains(&beyond(place, side))).collect();
    let mut segments = Vec::new();
    while let Some(&(mut place, mut side)) = open.first() {
        let mut corners = Vec::new();
        while open.remove(&(place, side)) {
            let along = Step::new(side.right, -side.down);
            let (next, centre) = (beyond(place, along), point(place.0.into(), place.1.into()));
            let middle = centre + point(0.5, 0.5) + Point::from(side) * (0.5 - inset);
            if !inside.contains(&next) {
                corners.push(middle + Point::from(along) * (0.5 - inset));
                side = along;
            } else if inside.contains(&beyond(next, side)) {
                corners.push(middle + Point::from(along) * (0.5 + inset));
                (place, side) = (beyond(next, side), along.back());
            } else {
                place = next;
            }
        }
        segments.extend(polygon(&corners));
    }
    segments
}

/// A [`border`] with a gap for a label, from its top left corner as far as `reach`.
fn opened(mut border: Vec<Segment>, reach: Point) -> Vec<Segment> {
    let end = border.iter().position(|it| matches!(it, Segment::Close)).unwrap_or(0);
    // The first outline starts at the end of the top side, and finishes at the top left corner.
    if let [Segment::Move(first), .., Segment::Line(corner)] = border[..end] {
        let across = point(corner.row, reach.col.max(corner.col).min(first.col));
        let down = point(reach.row.max(corner.row), corner.col);
        border.splice(end - 1..=end, [Segment::Line(down)]);
        border.splice(..1, [Segment::Move(across), Segment::Line(first)]);
    }
    border
}

/// The points of each stroke of a path, with its curves in short straight steps.
pub fn flattened(segments: &[Segment]) -> Vec<Vec<Point>> {
    const STEPS: u8 = 12;
    let mut strokes: Vec<Vec<Point>> = Vec::new();
    for &segment in segments {
        match (segment, strokes.last_mut()) {
            (Segment::Move(to), _) => strokes.push(vec![to]),
            (_, None) => {}
            (Segment::Line(to), Some(stroke)) => stroke.push(to),
            (Segment::Close, Some(stroke)) => stroke.push(stroke[0]),
            (Segment::Curve([b, c, d]), Some(stroke)) => {
                let a = stroke[stroke.len() - 1];
                stroke.extend((1..=STEPS).map(|step| {
                    let (t, s) = (f32::from(step) / f32::from(STEPS), f32::from(STEPS - step));
                    let s = s / f32::from(STEPS);
                    a * s.powi(3) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * t.powi(3)
                }));
            }
        }
    }
    strokes
}
