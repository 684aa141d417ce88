//! What is left of a drawing outside the fog. The hidden part is cut away and not just covered,
//! so that no file made from the picture gives it away.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::geometry::{Bounds, distance};
use super::outline::{self, Content};
use crate::colour::Colour;
use crate::grid::{Cell, Shape, Step};
use crate::puzzle::{Drawing, Form, Point, Segment, cell_under, centre_of, point};

/// What lies this close to a lit cell is on its edge, and can be seen.
const SLACK: f32 = 0.03;
/// How far a line runs on into the fog, so that its rounded end is hidden under the fog.
const STUB: f32 = 0.2;

/// The cells that can be seen. The margin always can.
pub struct Clearing<'a> {
    shape: Shape,
    fogged: &'a BTreeSet<Cell>,
}

impl<'a> Clearing<'a> {
    pub fn new(shape: Shape, fogged: &'a BTreeSet<Cell>) -> Self {
        Self { shape, fogged }
    }

    pub fn cut(&self, drawing: Drawing) -> Vec<Drawing> {
        let meets_fog = |bounds: Bounds| {
            let bounds = bounds.grown(0.5 - SLACK);
            self.fogged.iter().any(|&cell| bounds.contains(centre_of(cell)))
        };
        if self.fogged.is_empty() || !outline::bounds(&drawing).is_some_and(meets_fog) {
            return vec![drawing];
        }
        let with = |form: Form| Drawing { form, ..drawing };
        match &drawing.form {
            Form::Text(text) if self.shows(text.at) => vec![drawing],
            Form::Text(_) => Vec::new(),
            &Form::Cage { ref cells, ref label, label_colour, inset } => {
                // Keep the cells next to lit ones too, since a lit cell's outline depends on them.
                let lit =
                    cells.iter().copied().filter(|it| !self.fogged.contains(it)).collect_vec();
                let around = lit.iter().flat_map(|&cell| self.shape.near(cell, &Step::RING));
                let known: BTreeSet<Cell> = around.chain(lit.iter().copied()).collect();
                let label = label.clone().filter(|_| cells.iter().min() == lit.iter().min());
                let cells = cells.iter().copied().filter(|it| known.contains(it)).collect_vec();
                let cage =
                    (!lit.is_empty()).then_some(Form::Cage { cells, label, label_colour, inset });
                cage.map(with).into_iter().collect()
            }
            Form::Line { points, head } if drawing.fill.is_none() => {
                let line = |points: Vec<Point>| {
                    let head = head.filter(|_| points.last().is_some_and(|&tip| self.shows(tip)));
                    with(Form::Line { points, head })
                };
                self.stretches(points).into_iter().map(line).collect()
            }
            _ => self.cut_outlines(&drawing),
        }
    }

    /// Cuts a shape's inside and its outline separately, or the fog's edge would be outlined too.
    fn cut_outlines(&self, drawing: &Drawing) -> Vec<Drawing> {
        let mut pieces = Vec::new();
        for part in outline::parts(drawing, Colour::WHITE) {
            let Content::Path(segments) = part.content else { continue };
            let strokes = outline::flattened(&segments);
            let Some(bounds) = Bounds::around(strokes.iter().flatten().copied()) else { continue };
            let windows = self.windows(bounds);
            let inside = iproduct!(&windows, &strokes).map(|(window, it)| window.clip(it));
            let inside = inside.filter(|corners| corners.len() > 2).map(|it| outline::polygon(&it));
            let edge = strokes.iter().flat_map(|stroke| self.stretches(stroke));
            let piece = |segments: Vec<Segment>, fill, line| {
                let piece =
                    Drawing { form: Form::Path(segments), fill, line, opacity: 1.0, ..*drawing };
                (piece.detail() > 0 && !windows.is_empty()).then_some(piece)
            };
            pieces.extend(part.fill.and_then(|_| piece(inside.concat(), part.fill, None)));
            let edge = edge.map(|points| outline::polyline(&points));
            pieces.extend(part.line.and_then(|_| piece(edge.concat(), None, part.line)));
        }
        pieces
    }

    /// The lit stretches of each row that `bounds` overlaps, including those in the margin.
    fn windows(&self, bounds: Bounds) -> Vec<Bounds> {
        let Bounds { low, high } = bounds.grown(-SLACK);
        let span = |from: f32, to: f32| from.floor() as i16..=to.max(from).floor() as i16;
        let mut windows: Vec<Bounds> = Vec::new();
        for (row, col) in iproduct!(span(low.row, high.row), span(low.col, high.col)) {
            let low = point(row.into(), col.into());
            let high = low + point(1.0, 1.0);
            match windows.last_mut() {
                _ if !self.shows((low + high) * 0.5) => {}
                Some(last) if last.high == point(high.row, low.col) => last.high = high,
                _ => windows.push(Bounds { low, high }),
            }
        }
        windows
    }

    /// The stretches of a line that can be seen, or that cross a lit cell's corner.
    pub fn stretches(&self, points: &[Point]) -> Vec<Vec<Point>> {
        let mut stretches: Vec<Vec<Point>> = Vec::new();
        for (&from, &to) in points.iter().dedup().tuple_windows() {
            let at = |share: f32| if share < 1.0 { from + (to - from) * share } else { to };
            let crossings = |a: f32, b: f32| {
                let lines = a.min(b).ceil() as i16..=a.max(b).floor() as i16;
                lines.filter(move |_| a != b).map(move |line| (f32::from(line) - a) / (b - a))
            };
            let cuts = crossings(from.row, to.row).chain(crossings(from.col, to.col));
            let cuts = cuts.chain([0.0, 1.0]).sorted_by(f32::total_cmp).collect_vec();
            let stub = STUB / distance(from, to);
            let lit = cuts.windows(2).filter(|it| self.shows(at(it[0].midpoint(it[1]))));
            let spans = lit.map(|it| ((it[0] - stub).max(0.0), (it[1] + stub).min(1.0)));
            for (start, end) in spans.coalesce(|a, b| match b.0 <= a.1 {
                true => Ok((a.0, b.1)),
                false => Err((a, b)),
            }) {
                match stretches.last_mut() {
                    Some(last) if start == 0.0 && last.last() == Some(&from) => last.push(at(end)),
                    _ => stretches.push(vec![at(start), at(end)]),
                }
            }
        }
        stretches
    }

    /// Whether a point is in a lit cell or on its edge.
    pub fn shows(&self, at: Point) -> bool {
        Step::DIAGONAL.into_iter().any(|way| {
            let cell = cell_under(self.shape, at + Point::from(way) * SLACK);
            cell.is_none_or(|cell| !self.fogged.contains(&cell))
        })
    }
}
