//! What is drawn at one place: on an edge or a corner, in a cell, or outside the grid.

use itertools::Itertools;

use super::{Blob, DrawnClue, Finder, Label, Stroke, number};
use crate::colour::Colour;
use crate::formats::links::contents::digits_field;
use crate::grid::Step;
use crate::picture::geometry::{
    Bounds, cell_centred_on, cell_under, cells_around, centre_of, distance, edge_at, heading,
    line_from, line_seen_from, point, pointing, turned,
};
use crate::puzzle::{Form, Point};

/// Something small that points: an arrow, a chevron or a triangle.
pub(super) struct PointingSign {
    pub index: usize,
    pub centre: Point,
    pub way: Step,
}

impl Stroke<'_> {
    /// The middle of a stroke that is no larger than a symbol.
    fn spot(self) -> Option<Point> {
        let Bounds { low, high } = Bounds::around(self.points.iter().copied())?;
        (distance(low, high) < 1.2).then(|| (low + high) * 0.5)
    }

    fn corners(self) -> Vec<Point> {
        let is_closed = distance(self.points[0], self.points[self.points.len() - 1]) < 0.01;
        self.points[usize::from(is_closed)..].to_vec()
    }

    fn pointer(self) -> Option<PointingSign> {
        let (centre, corners) = (self.spot()?, self.corners());
        let way = match corners[..] {
            [tail, .., head] if self.arrowhead => heading(tail, head),
            // The apex is the corner that lies squarely ahead of the other two.
            [a, b, c] => {
                [(b, a, c), (a, b, c), (c, a, b)].into_iter().find_map(|(apex, left, right)| {
                    let way = heading((left + right) * 0.5, apex)?;
                    let is_even = (distance(apex, left) - distance(apex, right)).abs() < 0.03;
                    (is_even && Step::ORTHOGONAL.contains(&way)).then_some(way)
                })
            }
            // A shaft, and then the outline of its head.
            _ => match *self.points {
                [tail, neck, _, tip, _, back] if distance(neck, back) < 0.01 => heading(tail, tip),
                _ => None,
            },
        };
        Some(PointingSign { index: self.index, centre, way: way? })
    }
}

impl<'a> Finder<'a> {
    pub(super) fn labels_near(&self, at: Point, reach: f32) -> impl Iterator<Item = Label<'a>> {
        self.labels().filter(move |label| distance(label.centre, at) < reach)
    }

    pub(super) fn all_pointers(&self) -> impl Iterator<Item = PointingSign> {
        let glyph = |Label { index, centre, text, angle }| {
            Some(PointingSign { index, centre, way: pointing(&turned(text.to_owned(), angle))? })
        };
        self.strokes().filter_map(Stroke::pointer).chain(self.labels().filter_map(glyph))
    }

    /// Plain dots on edges. One with something written on it is another sort of clue.
    pub(super) fn dots(&self) -> Vec<DrawnClue> {
        let dots = self.blobs().filter(|blob| blob.round && blob.is_sized(0.1, 0.55));
        let dots = dots.filter(|dot| self.labels_near(dot.centre, 0.15).next().is_none());
        let mark = |dot: Blob| {
            Some(
                DrawnClue::new(edge_at(self.shape, dot.centre)?, [dot.index])
                    .coloured(dot.colour()),
            )
        };
        dots.filter_map(mark).collect()
    }

    /// Each X and V, labelled with its total.
    pub(super) fn letters(&self) -> Vec<DrawnClue> {
        let mark = |label: Label| {
            let total = match label.text {
                "X" | "x" => "10",
                "V" | "v" => "5",
                _ => return None,
            };
            let backing = self.blobs().filter(|blob| distance(blob.centre, label.centre) < 0.1);
            let backing = backing.filter(|blob| blob.is_sized(0.0, 0.6)).map(|blob| blob.index);
            Some(
                DrawnClue::new(edge_at(self.shape, label.centre)?, backing.chain([label.index]))
                    .labelled(total),
            )
        };
        self.labels().filter_map(mark).collect()
    }

    pub(super) fn diamonds(&self) -> Vec<DrawnClue> {
        let blobs = self.blobs().filter(|blob| blob.is_diamond && blob.is_sized(0.1, 0.6));
        let glyphs = self
            .labels()
            .filter(|label| label.text.starts_with(['◆', '◇', '♦', '♢', '◊', '⬥', '⬦', '⋄']));
        let outlines =
            self.strokes().filter(|stroke| stroke.points.len() == 5 && stroke.corners().len() == 4);
        (blobs.map(|blob| (blob.index, blob.centre)))
            .chain(glyphs.map(|label| (label.index, label.centre)))
            .chain(outlines.filter_map(|stroke| Some((stroke.index, stroke.spot()?))))
            .filter_map(|(index, at)| Some(DrawnClue::new(edge_at(self.shape, at)?, [index])))
            .collect()
    }

    /// Arrows and chevrons on edges. The cell that is pointed at comes second.
    pub(super) fn pointers(&self) -> Vec<DrawnClue> {
        let mark = |PointingSign { index, centre, way }| {
            let [a, b] = edge_at(self.shape, centre)?;
            let cells = [[a, b], [b, a]].into_iter().find(|[from, to]| from.step_to(*to) == way)?;
            Some(DrawnClue::new(cells, [index]))
        };
        self.all_pointers().filter_map(mark).collect()
    }

    pub(super) fn quads(&self) -> Vec<DrawnClue> {
        let mark = |blob: Blob| {
            let labels = self.labels_near(blob.centre, (blob.width / 2.0).min(0.36)).collect_vec();
            let letters = labels.iter().flat_map(|label| label.text.chars());
            let letters = letters.filter(|&letter| !letter.is_whitespace() && letter != ',');
            let digits: Option<Vec<i64>> =
                letters.map(|it| Some(it.to_digit(10)?.into())).collect();
            let digits = digits.filter(|digits| (1..=4).contains(&digits.len()))?;
            let parts = labels.iter().map(|label| label.index).chain([blob.index]);
            let mark = DrawnClue::new(cells_around(self.shape, blob.centre)?, parts)
                .coloured(blob.colour());
            Some(DrawnClue { field: Some(digits_field(digits)), ..mark })
        };
        self.blobs()
            .filter(|blob| blob.round && blob.is_sized(0.35, 1.0))
            .filter_map(mark)
            .collect()
    }

    /// Shapes in the middle of a cell, claimed or not: an arrow's circle is still a circle.
    pub(super) fn tokens(&self, is_token: fn(&Blob) -> bool) -> Vec<DrawnClue> {
        let mark = |blob: Blob| {
            let cell = cell_centred_on(self.shape, blob.centre)?;
            Some(DrawnClue::new([cell], [blob.index]).coloured(blob.colour()))
        };
        self.all_blobs()
            .filter(|blob| is_token(blob) && !blob.is_diamond)
            .filter_map(mark)
            .collect()
    }

    pub fn is_claimed(&self, mark: &DrawnClue) -> bool {
        mark.parts.iter().any(|&part| self.claimed[part])
    }

    /// A cage's total may be a text of its own in the cage's first corner.
    pub(super) fn cages(&self) -> Vec<DrawnClue> {
        let cages = self.unclaimed().filter_map(|(index, drawing)| {
            let Form::Cage { cells, label, .. } = &drawing.form else { return None };
            (drawing.fill.is_none() || drawing.line.is_some()).then_some(())?;
            let colours = [drawing.fill, drawing.line_colour()].into_iter().flatten();
            let colour = colours.map(Colour::on_white).find(|colour| colour.is_chromatic());
            let corner = centre_of(*cells.first()?) - point(0.3, 0.3);
            let total = self
                .labels_near(corner, 0.2)
                .find(|it| label.is_none() && number(it.text).is_some());
            let mark =
                DrawnClue::new(cells.clone(), total.map(|it| it.index).into_iter().chain([index]));
            Some(DrawnClue {
                colour,
                label: label.clone().or(total.map(|it| it.text.to_owned())),
                ..mark
            })
        });
        cages.collect()
    }

    /// Each diagonal arrow outside the grid, with the number nearest to its tail.
    pub(super) fn little_killers(&self) -> Vec<DrawnClue> {
        let is_outside = |at: Point| cell_under(self.shape, at).is_none();
        let mark = |PointingSign { index, centre, way }| {
            (Step::DIAGONAL.contains(&way) && is_outside(centre)).then_some(())?;
            let stride = Point::from(way);
            let margin = [centre - stride * 0.2, centre - stride * 0.7]
                .map(|at| point(at.row.floor() + 0.5, at.col.floor() + 0.5));
            let (home, first) = margin
                .into_iter()
                .find_map(|at| Some((at, cell_under(self.shape, at + stride)?)))?;
            let labels =
                self.labels_near(home, 0.7).filter(|it| it.index != index && is_outside(it.centre));
            let label = labels
                .min_by(|a, b| distance(a.centre, home).total_cmp(&distance(b.centre, home)))?;
            Some(
                DrawnClue::new(line_from(self.shape, first, way), [index, label.index])
                    .labelled(label.text),
            )
        };
        self.all_pointers().filter_map(mark).collect()
    }

    /// Numbers that stand alone beside a row or column.
    pub(super) fn outside_numbers(&self) -> Vec<DrawnClue> {
        let aimed = self.little_killers().into_iter().flat_map(|mark| mark.parts).collect_vec();
        let mark = |label: Label| {
            let line = line_seen_from(self.shape, label.centre)?;
            let beyond = label.centre + (label.centre - centre_of(line[0]));
            let is_alone =
                self.labels_near(beyond, 0.5).next().is_none() && !aimed.contains(&label.index);
            is_alone.then(|| DrawnClue::new(line, [label.index]).labelled(label.text))
        };
        self.labels().filter_map(mark).collect()
    }
}
