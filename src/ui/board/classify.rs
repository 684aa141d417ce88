//! Sorting a setter's drawings by their look. A drawing that is recognised as a line, ring, dot or
//! text gets characters to suit, which look far better than a tracing. Nothing here says what a
//! drawing means.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::canvas::width;
use super::elements::{Border, Caption, Element, Elements};
use super::glyphs;
use super::ink::Ink;
use crate::colour::Colour;
use crate::grid::{Cell, Shape, Step};
use crate::picture::geometry::{
    Bounds, cell_centred_on, cells_along, cells_around, distance, edge_at, heading, turned,
};
use crate::picture::outline;
use crate::puzzle::{Drawing, Form, Point, Rectangle, Segment, Text, cell_under, centre_of, point};
use crate::rules::{Cap, Corner, EdgeSymbol, Figure, TokenShape};

/// Lines thinner than this are drawn like an arrow's.
const HAIRLINE: f32 = 0.1;
/// The widths, in cells, at which a circle, square or diamond is drawn as a dot of one character,
/// or as a ring around a digit. On a grid line, a shape up to the size of a ring is still a dot.
const DOT: std::ops::Range<f32> = 0.14..0.36;
const RING: std::ops::Range<f32> = 0.58..1.1;

enum Classified {
    Figure(Element),
    Caption(Caption),
    Border(Border),
}

/// Sorts drawings, which are given from the bottom up, by what they look like.
pub fn sort_out(drawings: &[&Drawing], shape: Shape) -> Elements {
    let frames = frames(drawings, shape);
    let (mut elements, mut shaded) = (Elements::default(), BTreeSet::new());
    for (index, &drawing) in drawings.iter().enumerate() {
        let frame = place(drawing).and_then(|place| frames.get(&place).copied());
        if drawing.opacity == 0.0 || frame == Some(index) {
            continue;
        }
        let visible = white_on_shading(drawing, &shaded, shape);
        let drawing = visible.as_ref().unwrap_or(drawing);
        let Some(classes) = classes(drawing, frame.map(|at| drawings[at]), shape) else {
            let hides_nothing = drawing.is_mask() && elements.traced.is_empty();
            elements.traced.extend((!hides_nothing).then(|| drawing.clone()));
            continue;
        };
        for classified in classes {
            match classified {
                Classified::Figure(element) => {
                    if let Figure::Shade { cells, .. } = &element.figure {
                        shaded.extend(cells.iter().copied());
                    }
                    elements.figures.push(element);
                }
                Classified::Caption(caption) => elements.captions.push(caption),
                Classified::Border(border) => elements.borders.push(border),
            }
        }
    }
    elements
}

/// `None` if the drawing has to be traced.
fn classes(drawing: &Drawing, frame: Option<&Drawing>, shape: Shape) -> Option<Vec<Classified>> {
    match &drawing.form {
        _ if drawing.is_mask() => None,
        Form::Text(it) => Some(Vec::from_iter(text(it, drawing, frame, shape))),
        Form::Cage { cells, label, .. } => Some(cage(cells, label.as_deref(), drawing, shape)),
        Form::Shape(it) => Some(vec![rectangle(*it, drawing, shape)?]),
        _ if fill(drawing).is_some() && drawing.detail() > 2 => None,
        Form::Line { points, head } => Some(vec![line(points, head.is_some(), drawing, shape)?]),
        Form::Path(segments) if segments.iter().any(|it| matches!(it, Segment::Curve(_))) => None,
        Form::Path(segments) => {
            outline::flattened(segments).iter().map(|it| line(it, false, drawing, shape)).collect()
        }
    }
}

/// A white drawing is usually a mask, which hides what is beneath it. But a white line or disc on
/// shading is a clue, so this returns a copy in off-white, which will be drawn.
fn white_on_shading(drawing: &Drawing, shaded: &BTreeSet<Cell>, shape: Shape) -> Option<Drawing> {
    const NEARLY_WHITE: Colour = Colour::rgb(0xf4f4f4);
    let (at, thickness) = match drawing.form {
        _ if !drawing.is_mask() => return None,
        Form::Line { ref points, .. } if !follows_grid(points, shape) => {
            (*points.first()?, drawing.thickness())
        }
        Form::Shape(it) if it.is_round() && RING.contains(&it.width) => (it.centre, 0.03),
        _ => return None,
    };
    let is_on_shading = shaded.contains(&cell_under(shape, at)?);
    is_on_shading.then(|| drawing.clone().stroked(NEARLY_WHITE, thickness))
}

/// The centre of a text or a shape, rounded to quarters of a cell.
fn place(drawing: &Drawing) -> Option<[i16; 2]> {
    let (Form::Text(Text { at, .. }) | Form::Shape(Rectangle { centre: at, .. })) = drawing.form
    else {
        return None;
    };
    Some([at.row, at.col].map(|part| (part * 4.0).round() as i16))
}

/// The index of each shape that frames a text, keyed by its [`place`]. Shapes in the middle of a
/// cell are left out.
fn frames(drawings: &[&Drawing], shape: Shape) -> FxHashMap<[i16; 2], usize> {
    let has_words =
        |it: &&&Drawing| matches!(&it.form, Form::Text(it) if !it.text.trim().is_empty());
    let texts = drawings.iter().filter(has_words).filter_map(|it| place(it)).sorted().collect_vec();
    let frame = |(index, drawing): (usize, &&Drawing)| {
        let (Form::Shape(it), at) = (&drawing.form, place(drawing)?) else { return None };
        let is_frame =
            it.width.max(it.height) < 0.96 && cell_centred_on(shape, it.centre).is_none();
        (is_frame && !drawing.is_mask() && texts.binary_search(&at).is_ok()).then_some((at, index))
    };
    drawings.iter().enumerate().filter_map(frame).collect()
}

fn ink(colour: Option<Colour>, drawing: &Drawing) -> Option<Ink> {
    Ink::of(colour?.faded(drawing.opacity))
}

fn fill(drawing: &Drawing) -> Option<Ink> {
    ink(drawing.fill, drawing)
}

fn stroke(drawing: &Drawing) -> Option<Ink> {
    ink(drawing.line_colour(), drawing)
}

fn figure(figure: Figure, ink: Option<Ink>) -> Classified {
    Classified::Figure(Element::new(figure, ink))
}

fn sign(at: Point, text: impl Into<String>, ink: Option<Ink>) -> Classified {
    Classified::Caption(Caption { at, text: text.into(), ink })
}

fn shade(cells: Vec<Cell>, ink: Ink) -> Classified {
    figure(Figure::Shade { cells, hue: ink.hue, tag: ' ' }, Some(ink))
}

fn cage(cells: &[Cell], label: Option<&str>, drawing: &Drawing, shape: Shape) -> Vec<Classified> {
    let cells = cells.iter().copied().filter(|&it| shape.contains(it)).unique().collect_vec();
    let label = label.map(str::to_owned);
    let outline = match (stroke(drawing), cells.iter().min()) {
        (_, None) => return Vec::new(),
        (Some(_), _) => Some(Figure::Cage { cells: cells.clone(), label }),
        (None, Some(&cell)) => {
            label.map(|text| Figure::CornerText { cell, corner: Corner::TopLeft, text })
        }
    };
    let outline = outline.map(|it| figure(it, stroke(drawing)));
    fill(drawing).map(|ink| shade(cells, ink)).into_iter().chain(outline).collect()
}

/// A circle, a square or a diamond, if it is one of those.
fn regular(it: Rectangle) -> Option<TokenShape> {
    let is_turned_by = |angle: f32| (it.angle - angle + 10.0).rem_euclid(90.0) < 20.0;
    match () {
        () if (it.width - it.height).abs() > 0.15 * it.width => None,
        () if it.is_round() => Some(TokenShape::Circle),
        () if is_turned_by(0.0) => Some(TokenShape::Square),
        () => is_turned_by(45.0).then_some(TokenShape::Diamond),
    }
}

fn rectangle(it: Rectangle, drawing: &Drawing, shape: Shape) -> Option<Classified> {
    let (filled, ink) = (fill(drawing).is_some(), fill(drawing).or(stroke(drawing)));
    if let Some((cells, ink)) = cells_covered(it, shape).zip(fill(drawing)) {
        return Some(shade(cells, ink));
    }
    let form = regular(it)?;
    if let Some(cell) = cell_centred_on(shape, it.centre).filter(|_| RING.contains(&it.width)) {
        return Some(figure(Figure::Token { cell, shape: form, filled }, ink));
    }
    let (glyph, is_small) =
        (glyphs::symbol(form, filled), (DOT.start..RING.start).contains(&it.width));
    if let Some([from, to]) = edge_at(shape, it.centre).filter(|_| is_small) {
        let symbol = match form {
            TokenShape::Circle if filled => EdgeSymbol::BlackDot,
            TokenShape::Circle => EdgeSymbol::WhiteDot,
            _ => EdgeSymbol::Text(glyph.into()),
        };
        return Some(figure(Figure::EdgeMark { from, to, symbol }, ink));
    }
    let is_dot = DOT.contains(&it.width) || is_small && cells_around(shape, it.centre).is_some();
    is_dot.then(|| sign(it.centre, glyph, ink))
}

/// The cells that a rectangle covers, if its sides lie on grid lines.
fn cells_covered(it: Rectangle, shape: Shape) -> Option<Vec<Cell>> {
    (it.angle.rem_euclid(90.0) == 0.0 && it.radius < 0.2).then_some(())?;
    let is_upright = it.angle.rem_euclid(180.0) == 0.0;
    let half =
        if is_upright { point(it.height, it.width) } else { point(it.width, it.height) } * 0.5;
    let line = |place: f32| Some(place.round()).filter(|line| (line - place).abs() < 0.07);
    let cell =
        |at: Point, back: f32| cell_under(shape, point(line(at.row)? - back, line(at.col)? - back));
    let (from, to) = (cell(it.centre - half, 0.0)?, cell(it.centre + half, 1.0)?);
    let cells =
        iproduct!(from.row..=to.row, from.col..=to.col).map(|(row, col)| Cell::new(row, col));
    Some(cells.collect_vec()).filter(|cells| !cells.is_empty())
}

fn line(points: &[Point], has_head: bool, drawing: &Drawing, shape: Shape) -> Option<Classified> {
    let (points, ink) = (points.iter().copied().dedup().collect_vec(), stroke(drawing)?);
    let middle = |a: Point, b: Point| (a + b) * 0.5;
    match (&points[..], has_head) {
        (&[from, to], true)
            if distance(from, to) < 0.9 && centred_path(&points, shape).is_none() =>
        {
            let arrow = glyphs::arrow(heading(from, to)?);
            return Some(sign(middle(from, to), arrow, Some(ink)));
        }
        (&[a, tip, b], false) if distance(a, tip).max(distance(b, tip)) < 0.4 => {
            let opening = heading(tip, middle(a, b)).filter(|it| Step::ORTHOGONAL.contains(it))?;
            let chevron = glyphs::edge_mark(&EdgeSymbol::Less, opening);
            return Some(sign(middle(tip, middle(a, b)), chevron, Some(ink)));
        }
        ([_, _, ..], false) if follows_grid(&points, shape) => {
            return Some(Classified::Border(Border {
                points,
                ink,
                thickness: drawing.thickness(),
            }));
        }
        _ => {}
    }
    let path = centred_path(&points, shape)?;
    let end = if has_head { Cap::Arrowhead } else { Cap::Plain };
    let line = Figure::Line { path, hue: ink.hue, tag: None, start: Cap::Plain, end };
    let thin = has_head || drawing.thickness() < HAIRLINE;
    Some(Classified::Figure(Element { thin, ..Element::new(line, Some(ink)) }))
}

fn follows_grid(points: &[Point], shape: Shape) -> bool {
    let is_line = |a: f32, b: f32| (a - a.round()).abs() < 0.06 && (b - a.round()).abs() < 0.06;
    points.iter().all(|&at| Bounds::of_grid(shape).grown(0.06).contains(at))
        && points
            .iter()
            .tuple_windows()
            .all(|(a, b)| is_line(a.row, b.row) || is_line(a.col, b.col))
}

/// The cells of a line that turns at their centres. It may stop short at its ends, to leave room
/// for a circle.
fn centred_path(points: &[Point], shape: Shape) -> Option<Vec<Cell>> {
    const SLACK: f32 = 0.25;
    let path = cells_along(shape, points).filter(|path| path.len() > 1)?;
    let off_centre = |at: Point| point(at.row.fract() - 0.5, at.col.fract() - 0.5);
    let is_on_course = |(end, inner): (Point, Point), cell: Cell, next: Cell| {
        let (off, way) = (off_centre(end), centre_of(next) - centre_of(cell));
        heading(end, inner) == Some(cell.step_to(next))
            && (off.row * way.col - off.col * way.row).abs() < SLACK * way.row.hypot(way.col)
    };
    let ([first, turns @ .., last], cells) = (points, path.len()) else { return None };
    let is_centred =
        turns.iter().all(|&at| off_centre(at).row.abs().max(off_centre(at).col.abs()) < SLACK)
            && is_on_course((*first, points[1]), path[0], path[1])
            && is_on_course((*last, points[turns.len()]), path[cells - 1], path[cells - 2]);
    is_centred.then_some(path)
}

/// A `frame` becomes brackets, and gives the text its colour.
fn text(it: &Text, drawing: &Drawing, frame: Option<&Drawing>, shape: Shape) -> Option<Classified> {
    let (at, words) = (it.at, turned(it.text.trim().to_owned(), it.angle));
    let line = words.split_whitespace().join(" ");
    let (mut ink, mut framed) = (fill(drawing), None);
    if let Some(frame @ Drawing { form: Form::Shape(outline), .. }) = frame {
        let round = if outline.is_round() { TokenShape::Circle } else { TokenShape::Square };
        let [left, right] =
            glyphs::brackets(regular(*outline).unwrap_or(round), fill(frame).is_some());
        framed = Some(format!("{left}{line}{right}"));
        ink = fill(frame).or(stroke(frame)).filter(|it| !it.is_black()).or(ink);
    }
    let shown = framed.clone().unwrap_or(line.clone());
    let is_short = line.len() <= 40 && width(&line) <= 9;
    let named = match (edge_at(shape, at), cells_around(shape, at), cell_under(shape, at)) {
        _ if line.is_empty() => return None,
        _ if !is_short => None,
        (Some([from, to]), ..) => {
            Some(Figure::EdgeMark { from, to, symbol: EdgeSymbol::Text(shown) })
        }
        (_, Some(cells), _) => Some(Figure::Vertex { top_left: cells[0], text: line }),
        // The middle of a cell is kept for its digit, so text in a cell goes to a corner.
        (.., Some(cell)) if width(&shown) <= 5 => {
            let corner = match (at.row.fract() > 0.6, at.col.fract() > 0.6) {
                (false, false) => Corner::TopLeft,
                (false, true) => Corner::TopRight,
                (true, false) => Corner::BottomLeft,
                (true, true) => Corner::BottomRight,
            };
            Some(Figure::CornerText { cell, corner, text: shown })
        }
        _ => None,
    };
    Some(named.map_or_else(|| sign(at, framed.unwrap_or(words), ink), |it| figure(it, ink)))
}
