//! A printable picture of a puzzle or a position, with its rules.

mod figures;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use ratatui::style::{Color, Style};

use super::board::Scene;
use super::board::glyphs::Weight;
use super::board::likeness::{bounds, is_sane};
use super::board::pieces::Pieces;
use super::board::sides::{Side, Sides};
use super::theme::Theme;
use crate::grid::{Cell, CellMap, DigitSet, Step};
use crate::puzzle::{Drawing, Point, centre_of};
use crate::rules::{Figure, Hue, Origin};
use sheet::{Align, BLACK, Font, Sheet, Slab, Stroke};

/// The colour of what the player wrote.
const PEN: &str = "#1558c0";

struct Printer<'a> {
    scene: &'a Scene<'a>,
    theme: Theme,
    sheet: Sheet,
    tags_lines: bool,
    tags_outside: bool,
    /// How far out the clues of each row and column reach so far.
    outside: BTreeMap<(Cell, Step), f32>,
}

/// An SVG document. Nothing that the fog hides is in it.
pub fn picture(scene: &Scene) -> String {
    let puzzle = scene.puzzle;
    // Only figures can be cut at the edge of the fog, so there they stand in for drawings.
    let (pieces, drawings) = if scene.fogged.is_empty() {
        (Pieces::of_clues(puzzle), puzzle.drawings.iter().filter(|d| is_sane(d)).collect())
    } else {
        let mut pieces = Pieces::of(puzzle).seen_in(scene);
        let clear =
            pieces.sketches.drain(..).filter(|drawing| is_clear(drawing, scene)).collect_vec();
        (pieces, clear)
    };
    let mut printer = Printer {
        scene,
        theme: Theme::named("light").unwrap_or_default(),
        sheet: Sheet::new(),
        tags_lines: pieces.line_tags_differ(),
        tags_outside: pieces.outside_tags_differ(),
        outside: BTreeMap::new(),
    };
    // A setter's text and small marks belong on top of the grid lines.
    let (above, beneath): (Vec<_>, Vec<_>) =
        drawings.into_iter().partition(|drawing| match drawing {
            Drawing::Shape { width, height, .. } => width.max(*height) < 0.7,
            Drawing::Line { .. } => false,
            Drawing::Text { .. } | Drawing::Cage { .. } => true,
        });
    let shades_first =
        pieces.figures.iter().sorted_by_key(|p| !matches!(p.figure, Figure::Shade { .. }));

    printer.paints();
    beneath.into_iter().for_each(|drawing| printer.drawing(drawing));
    shades_first.for_each(|piece| printer.beneath(piece));
    printer.fog();
    printer.grid();
    above.into_iter().for_each(|drawing| printer.drawing(drawing));
    pieces.figures.iter().for_each(|piece| printer.above(&piece.figure));
    puzzle.grid.cells().for_each(|cell| printer.marks(cell));
    printer.words();
    printer.sheet.finish(puzzle.title.as_deref().unwrap_or("Sudoku"))
}

/// Whether a drawing keeps away from every fogged cell.
fn is_clear(drawing: &Drawing, scene: &Scene) -> bool {
    let (first, last) = bounds(drawing);
    let misses = |middle: f32, from: f32, to: f32| to <= middle - 0.5 || middle + 0.5 <= from;
    let mut fogged = scene.fogged.iter().copied().map(centre_of);
    fogged.all(|fog| misses(fog.row, first.row, last.row) || misses(fog.col, first.col, last.col))
}

fn towards(from: Point, step: Step, times: f32) -> Point {
    from + Point::from(step) * times
}

impl Printer<'_> {
    /// A hue at a `share` of its strength.
    fn pale(&self, hue: Hue, share: f32) -> String {
        self.tint(self.theme.hue(hue), share)
    }

    fn tint(&self, style: Style, share: f32) -> String {
        self.theme.tint(Color::Rgb(255, 255, 255), style, share).to_string()
    }

    fn paints(&mut self) {
        for (cell, paint) in self.scene.marks.position.paints.filled() {
            let colour = self.tint(self.theme.paint(paint), 0.22);
            self.sheet.slab(Slab::square(centre_of(cell), 1.0), &colour, Stroke::NONE);
        }
    }

    fn fog(&mut self) {
        for &cell in &self.scene.fogged {
            self.sheet.slab(Slab::square(centre_of(cell), 1.0), "#c4c4c4", Stroke::NONE);
        }
    }

    fn grid(&mut self) {
        let (sides, shape) = (Sides::of(self.scene), self.scene.puzzle.grid.shape);
        let all = iproduct!(0..=shape.height, 0..=shape.width, [Step::N, Step::W]);
        let all = all.map(|(row, col, step)| (Cell::new(row, col), step));
        for (cell, step) in all.sorted_by_key(|&(cell, step)| sides.at(cell, step)) {
            let stroke = match sides.at(cell, step) {
                Side::Absent => continue,
                Side::DrawnWall => Stroke::new(PEN, 0.055),
                side => match side.weight() {
                    Weight::Absent => Stroke { dashed: true, ..Stroke::new("#c8c8c8", 0.012) },
                    Weight::Light => Stroke::new("#808080", 0.016),
                    Weight::Heavy => Stroke::new(BLACK, 0.055),
                },
            };
            let corner = towards(centre_of(cell), Step::NW, 0.5);
            let along = if step == Step::N { Step::E } else { Step::S };
            self.sheet.line(&[corner, towards(corner, along, 1.0)], stroke);
        }
    }

    fn marks(&mut self, cell: Cell) {
        let (marks, middle) = (self.scene.marks, centre_of(cell));
        if let Some(paint) = marks.position.paints[cell] {
            self.sheet.text(
                towards(middle, Step::SW, 0.3),
                &paint.to_string(),
                Font::new(0.18, PEN),
            );
        }
        if let Some(given) = self.scene.given(cell) {
            self.sheet.text(
                middle,
                &given.to_string(),
                Font { bold: true, ..Font::new(0.56, BLACK) },
            );
        } else if let Some(entry) = marks.position.digits[cell] {
            self.sheet.text(middle, &entry.to_string(), Font::new(0.56, PEN));
        } else {
            self.pencil(middle, marks.centre[cell]);
            self.pencil(towards(middle, Step::N, 0.28), marks.corner[cell]);
        }
    }

    fn pencil(&mut self, at: Point, digits: DigitSet) {
        if let Some(highest) = digits.highest() {
            let text = digits.iter().join(if highest.get() > 9 { " " } else { "" });
            self.sheet.text(at, &text, Font::new((1.4 / text.len() as f32).min(0.22), PEN));
        }
    }

    /// The title above the board, and the rules below it.
    fn words(&mut self) {
        const BODY: Font = Font { align: Align::Start, ..Font::new(0.22, BLACK) };
        let (puzzle, first, last) = (self.scene.puzzle, self.sheet.first, self.sheet.last);
        let width = (last.col - first.col).max(7.0);
        let wrapped = |text: &str, font: Font| {
            let lines = textwrap::wrap(text, (width / (0.56 * font.size)) as usize);
            lines.into_iter().map(String::from).collect_vec()
        };
        let title = Font { bold: true, size: 0.34, ..BODY };
        let by = puzzle.author.iter().flat_map(|author| wrapped(&format!("by {author}"), BODY));
        let heading =
            puzzle.title.iter().flat_map(|text| wrapped(text, Font { size: 0.4, ..title }));
        let heading =
            heading.map(|line| (line, title)).chain(by.map(|line| (line, BODY))).collect_vec();
        let mut at = Point { row: first.row - 0.4, ..first };
        for (line, font) in heading.into_iter().rev() {
            self.sheet.text(at, &line, font);
            at.row -= 0.42;
        }
        at.row = last.row + 0.5;
        for paragraph in self.rules() {
            for line in wrapped(&paragraph, BODY) {
                self.sheet.text(at, &line, BODY);
                at.row += 0.3;
            }
            at.row += 0.12;
        }
        self.sheet.last.col = first.col + width;
    }

    /// The setter's words, and ours for the clues in sight unless they were read from those words.
    fn rules(&self) -> Vec<String> {
        let puzzle = self.scene.puzzle;
        let is_imported = !puzzle.unchecked.is_empty()
            || puzzle.clues.iter().any(|clue| clue.origin == Origin::Inferred);
        let ours = if puzzle.text.is_some() && is_imported {
            Vec::new()
        } else if self.scene.fogged.is_empty() {
            puzzle.rule_texts()
        } else {
            let lit = CellMap::from_fn(puzzle.grid.shape, |cell| self.scene.shows(cell));
            puzzle.as_seen(&lit).rule_texts()
        };
        let theirs =
            puzzle.text.iter().flat_map(|text| text.lines()).filter(|line| !line.trim().is_empty());
        theirs.map(String::from).chain(ours).collect()
    }
}
