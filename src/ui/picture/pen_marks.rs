//! The player's lines, rings and crosses.

use itertools::Itertools;

use super::Artist;
use crate::colour::Colour;
use crate::game::{Pen, PenMark, PenPlace};
use crate::picture::geometry::distance;
use crate::puzzle::{Drawing, Form, Plane, Point, Rectangle, Text, point};
use crate::ui::board::layer_looks::pen_hue;

const LINE: f32 = 0.11;
/// The thickness of an O or an X on a cell.
const THIN: f32 = 0.055;
/// From the middle of an X to its tips, each way.
const CELL_CROSS: f32 = 0.3;
const EDGE_CROSS: f32 = 0.085;

impl Artist<'_> {
    /// Pen marks lie over the clues and the fog, and beneath what is written.
    pub(super) fn pen_marks(&mut self) {
        let marks = self.scene.marks.pen_marks(self.scene.puzzle);
        for together in marks.chunk_by(|a, b| (a.0, a.2) == (b.0, b.2)) {
            let middle = (together.len() - 1) as f32 / 2.0;
            for (index, &(at, pen, mark)) in together.iter().enumerate() {
                let drawings = self.pen_mark(at, pen, mark, index as f32 - middle);
                drawings.into_iter().for_each(|it| self.picture.add(it.on(Plane::Marks)));
            }
        }
        for (at, pen, number) in self.scene.link_numbers() {
            let [a, b] = at.cells().map(|cell| cell.centre());
            let (at, paper) = (along(a, b), self.picture.paper);
            let badge = Drawing::shape(Rectangle::circle(at, 0.3), Some(self.ink(pen)), None);
            let text = Form::Text(Text::new(at, number.to_string(), 0.22).bold());
            self.picture.add(badge.on(Plane::Marks));
            self.picture.add(Drawing::new(text, Plane::Marks).filled(paper));
        }
    }

    /// The drawings for one mark. Pens that share a place are set side by side, and this one is
    /// `lane` widths from the middle.
    fn pen_mark(&self, at: PenPlace, pen: Pen, mark: PenMark, lane: f32) -> Vec<Drawing> {
        let ([a, b], ink) = (at.cells().map(|cell| cell.centre()), self.ink(pen));
        let across = point(b.col - a.col, a.row - b.row);
        let line = |from: Point, to: Point| {
            let aside = point(to.col - from.col, from.row - to.row) * distance(from, to).recip();
            let ends = [from, to].map(|end| end + aside * (lane * LINE));
            let mut line = Drawing::line(ends.into(), ink, LINE);
            // Without colour, a line that marks no layer is dashed, to tell it from one that does.
            if !self.colours.has_colour() && pen.claim(at, self.scene.puzzle).is_none() {
                line.line.iter_mut().for_each(|it| it.dashes = Some([0.05, 0.2]));
            }
            vec![line]
        };
        let cross = |middle: Point, reach: f32, thickness: f32| {
            let arms = [point(reach, reach), point(reach, -reach)].into_iter();
            arms.map(|arm| Drawing::line(vec![middle - arm, middle + arm], ink, thickness))
                .collect_vec()
        };
        match (at, mark) {
            (PenPlace::Link(..), PenMark::Drawn) => line(a, b),
            (PenPlace::Side(..), PenMark::Drawn) => {
                line((a + b - across) * 0.5, (a + b + across) * 0.5)
            }
            (PenPlace::Cell(_), PenMark::Drawn) => {
                let ring = Form::Shape(Rectangle::circle(a, 0.78 + 2.0 * lane * THIN));
                vec![Drawing::new(ring, Plane::Marks).stroked(ink, THIN)]
            }
            (PenPlace::Cell(_), PenMark::Crossed) => {
                cross(a + point(0.0, 2.0 * lane * THIN), CELL_CROSS, THIN)
            }
            (_, PenMark::Crossed) => cross(along(a, b) + across * (0.24 * lane), EDGE_CROSS, 0.045),
        }
    }

    /// A pen's colour, pale enough for a digit to be read across it. It is opaque, so that overlaps
    /// do not show.
    fn ink(&self, pen: Pen) -> Colour {
        self.colours.of(self.colours.theme().hue(pen_hue(pen))).faded(0.78).over(self.picture.paper)
    }
}

/// Where a link is labelled: halfway, or sooner on a diagonal, whose middle another may cross.
fn along(a: Point, b: Point) -> Point {
    a + (b - a) * if a.row == b.row || a.col == b.col { 0.5 } else { 0.36 }
}
