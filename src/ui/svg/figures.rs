//! Clues and the setter's drawings, as they are printed.

use itertools::Itertools;

use super::sheet::{Align, BLACK, Font, NONE, Slab, Stroke, WHITE};
use super::{Printer, towards};
use crate::grid::{Cell, Step};
use crate::puzzle::{Colour, Drawing, Point, centre_of};
use crate::rules::{Cap, Corner, EdgeSymbol, Figure, Hue, TokenShape};
use crate::ui::board::glyphs;
use crate::ui::board::pieces::{Piece, arrow_path, cap_shape};

const HAIRLINE: Stroke = Stroke::new("#707070", 0.035);
const OUTLINE: Stroke = Stroke::new(BLACK, 0.02);
const SMALL: Font = Font::new(0.22, BLACK);
/// The size of a shape around a digit.
const TOKEN: f32 = 0.76;

impl Printer<'_> {
    /// The part of a figure that lies beneath the grid lines.
    pub(super) fn beneath(&mut self, piece: &Piece) {
        match &piece.figure {
            Figure::Shade { cells, hue, tag } => {
                for &cell in cells {
                    self.sheet.slab(
                        Slab::square(centre_of(cell), 1.0),
                        &self.pale(*hue, 0.22),
                        Stroke::NONE,
                    );
                    let at = towards(centre_of(cell), Step::NE, 0.36);
                    self.sheet.text(at, &tag.to_string(), Font::new(0.18, &self.pale(*hue, 1.0)));
                }
            }
            Figure::Line { path, hue, start, end, .. } => {
                self.line(path, *hue, piece.thin, [*start, *end]);
            }
            Figure::Arrow { bulb, shaft } => {
                let path = arrow_path(bulb, shaft).into_iter().map(centre_of).collect_vec();
                self.arrow(&path, HAIRLINE);
                if let Some((&first, &last)) = bulb.iter().min().zip(bulb.iter().max()) {
                    let ends = [centre_of(first), centre_of(last)];
                    self.sheet.line(&ends, Stroke { width: TOKEN + HAIRLINE.width, ..HAIRLINE });
                    self.sheet.line(&ends, Stroke::new(WHITE, TOKEN - HAIRLINE.width));
                    if first == last {
                        self.token(ends[0], (TokenShape::Circle, false), Hue::Grey);
                    }
                }
            }
            &Figure::Token { cell, shape, filled } => {
                self.token(centre_of(cell), (shape, filled), piece.hue.unwrap_or(Hue::Grey));
            }
            _ => {}
        }
    }

    /// The part of a figure that lies on top of them.
    pub(super) fn above(&mut self, figure: &Figure) {
        match figure {
            Figure::Cage { cells, label } => {
                self.cage(cells);
                if let Some((&first, label)) = cells.iter().min().zip(label.as_ref()) {
                    self.corner_text(first, Corner::TopLeft, label);
                }
            }
            Figure::Line { path, tag: Some(tag), .. } if self.tags_lines => {
                for (&from, &to) in path.iter().tuple_windows().step_by(2) {
                    let at = towards(centre_of(from), from.step_to(to), 0.36);
                    if self.scene.shows(from) {
                        self.sheet.text(at, &tag.to_string(), Font::new(0.17, BLACK));
                    }
                }
            }
            Figure::EdgeMark { from, to, symbol } => {
                self.edge_mark(*from, from.step_to(*to), symbol)
            }
            Figure::CornerText { cell, corner, text } => self.corner_text(*cell, *corner, text),
            Figure::Vertex { top_left, text } => {
                let (at, width) =
                    (towards(centre_of(*top_left), Step::SE, 0.5), SMALL.width_of(text) * 0.8);
                let pill =
                    Slab { width: (width + 0.16).max(0.4), round: true, ..Slab::square(at, 0.4) };
                self.sheet.slab(pill, WHITE, OUTLINE);
                self.sheet.text(at, text, SMALL);
            }
            Figure::Rays { cell, steps } => {
                for &step in steps {
                    let points = [0.27, 0.45].map(|reach| towards(centre_of(*cell), step, reach));
                    self.arrow(&points, Stroke::new(BLACK, 0.025));
                }
            }
            Figure::Outside { first, inward, text, tag } => {
                let text: String =
                    tag.filter(|_| self.tags_outside).into_iter().chain(text.chars()).collect();
                self.outside(*first, *inward, &text);
            }
            _ => {}
        }
    }

    fn line(&mut self, path: &[Cell], hue: Hue, thin: bool, caps: [Cap; 2]) {
        let mut points = path.iter().copied().map(centre_of).collect_vec();
        let colour = self.pale(hue, if thin { 1.0 } else { 0.4 });
        let stroke = Stroke::new(&colour, if thin { HAIRLINE.width } else { 0.22 });
        self.sheet.line(&points, stroke);
        for cap in caps {
            points.reverse();
            match (cap_shape(cap), points.last()) {
                (Some(form), Some(&end)) => self.token(end, form, hue),
                _ if cap == Cap::Arrowhead => self.arrow(&points, stroke),
                _ => {}
            }
        }
    }

    fn arrow(&mut self, points: &[Point], stroke: Stroke) {
        self.sheet.line(points, stroke);
        if let [.., before, tip] = *points {
            let back = (before.row - tip.row).atan2(before.col - tip.col);
            let length = ((before.row - tip.row).hypot(before.col - tip.col) / 2.0).min(0.2);
            let barb = |turn: f32| {
                let (down, right) = (back + turn).sin_cos();
                Point { row: tip.row + length * down, col: tip.col + length * right }
            };
            self.sheet.line(&[barb(-0.6), tip, barb(0.6)], stroke);
        }
    }

    fn token(&mut self, at: Point, (shape, filled): (TokenShape, bool), hue: Hue) {
        let slab = match shape {
            TokenShape::Circle => Slab { round: true, ..Slab::square(at, TOKEN) },
            TokenShape::Square => Slab::square(at, TOKEN),
            TokenShape::Diamond => Slab { angle: 45.0, ..Slab::square(at, 0.8 * TOKEN) },
        };
        if filled {
            self.sheet.slab(slab, &self.pale(hue, 0.4), Stroke::NONE);
        } else {
            self.sheet.slab(slab, WHITE, Stroke::new(&self.pale(hue, 1.0), HAIRLINE.width));
        }
    }

    fn cage(&mut self, cells: &[Cell]) {
        const REACH: f32 = 0.42;
        let shape = self.scene.puzzle.grid.shape;
        for &cell in cells.iter().filter(|&&cell| self.scene.shows(cell)) {
            let holds = |step| shape.step(cell, step).is_some_and(|next| cells.contains(&next));
            for side in Step::ORTHOGONAL.into_iter().filter(|&side| !holds(side)) {
                let along = Step::new(side.right, side.down);
                let ends = [along, along.back()].map(|end| {
                    let diagonal = Step::new(side.down + end.down, side.right + end.right);
                    let length = match (holds(end), holds(diagonal)) {
                        (false, _) => REACH,
                        (true, false) => 0.5,
                        (true, true) => 1.0 - REACH,
                    };
                    towards(towards(centre_of(cell), side, REACH), end, length)
                });
                self.sheet.line(&ends, Stroke { dashed: true, ..OUTLINE });
            }
        }
    }

    fn corner_text(&mut self, cell: Cell, corner: Corner, text: &str) {
        let (down, right, align) = match corner {
            Corner::TopLeft => (-0.34, -0.44, Align::Start),
            Corner::TopRight => (-0.34, 0.44, Align::End),
            Corner::BottomLeft => (0.34, -0.44, Align::Start),
            Corner::BottomRight => (0.34, 0.44, Align::End),
        };
        let at = Point { row: centre_of(cell).row + down, col: centre_of(cell).col + right };
        self.sheet.label(at, text, Font { align, ..SMALL });
    }

    fn edge_mark(&mut self, from: Cell, step: Step, symbol: &EdgeSymbol) {
        let at = towards(centre_of(from), step, 0.5);
        let dot = Slab { round: true, ..Slab::square(at, 0.22) };
        let wedge = |step: Step| {
            let (base, along) = (towards(at, step, -0.1), Step::new(step.right, step.down));
            [towards(base, along, 0.14), towards(at, step, 0.16), towards(base, along, -0.14)]
        };
        match symbol {
            EdgeSymbol::Pointer => self.sheet.polyline(&wedge(step), BLACK, Stroke::NONE),
            EdgeSymbol::Less => self.sheet.line(&wedge(step.back()), Stroke::new(BLACK, 0.035)),
            EdgeSymbol::Diamond => {
                self.sheet.slab(Slab { angle: 45.0, round: false, ..dot }, BLACK, OUTLINE)
            }
            EdgeSymbol::WhiteDot => self.sheet.slab(dot, WHITE, OUTLINE),
            EdgeSymbol::BlackDot => self.sheet.slab(dot, BLACK, OUTLINE),
            EdgeSymbol::Text(_) => {
                let font = Font { bold: true, ..Font::new(0.28, BLACK) };
                self.sheet.label(at, &glyphs::edge_mark(symbol, step), font);
            }
        }
    }

    /// Each word moves outwards past those already there.
    fn outside(&mut self, first: Cell, inward: Step, text: &str) {
        let font = Font::new(0.36, BLACK);
        if inward.down != 0 && inward.right != 0 {
            let points = [-0.72, -0.54].map(|reach| towards(centre_of(first), inward, reach));
            self.arrow(&points, Stroke::new(BLACK, 0.025));
            return self.sheet.text(
                towards(centre_of(first), inward, -0.92),
                text,
                Font::new(0.28, BLACK),
            );
        }
        let mut words = text.split(' ').collect_vec();
        if inward.down + inward.right > 0 {
            words.reverse();
        }
        for word in words {
            let length = if inward.down == 0 { font.width_of(word) + 0.16 } else { 0.44 };
            let taken = self.outside.entry((first, inward)).or_insert(0.62);
            self.sheet.text(towards(centre_of(first), inward, -*taken - length / 2.0), word, font);
            *taken += length;
        }
    }

    pub(super) fn drawing(&mut self, drawing: &Drawing) {
        let hex = |colour: Option<Colour>| match colour {
            Some(Colour { red, green, blue }) => format!("#{red:02x}{green:02x}{blue:02x}"),
            None => NONE.to_owned(),
        };
        match *drawing {
            Drawing::Line { ref points, colour, thickness, arrowhead } => {
                let colour = hex(Some(colour));
                let stroke = Stroke::new(&colour, thickness.max(0.01));
                if arrowhead { self.arrow(points, stroke) } else { self.sheet.line(points, stroke) }
            }
            Drawing::Shape { centre, width, height, round, angle, fill, outline } => {
                let slab = Slab { centre, width, height, round, angle };
                self.sheet.slab(slab, &hex(fill), Stroke::new(&hex(outline), 0.03));
            }
            Drawing::Text { centre, ref text, size } => {
                let (size, above) =
                    (size.clamp(0.1, 2.0), (text.lines().count() as f32 - 1.0) / 2.0);
                for (index, line) in text.lines().enumerate() {
                    let row = centre.row + (index as f32 - above) * size;
                    self.sheet.text(Point { row, ..centre }, line, Font::new(size, BLACK));
                }
            }
            Drawing::Cage { ref cells, ref label } => {
                let cells = cells.iter().copied().filter(|&cell| self.scene.shows(cell)).unique();
                self.above(&Figure::Cage { cells: cells.collect(), label: label.clone() });
            }
        }
    }
}
