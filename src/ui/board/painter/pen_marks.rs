//! The player's lines, rings and crosses.

use std::collections::BTreeMap;

use itertools::Itertools;
use ratatui::style::{Modifier, Style};

use super::Painter;
use super::raster::{Area, FinePoint, HAIR, capsule, slope};
use crate::game::{BoardCell, Pen, PenMark, PenPlace};
use crate::grid::Step;
use crate::ui::board::canvas::Rank;
use crate::ui::board::glyphs::LineGlyphs;
use crate::ui::board::layer_looks::pen_hue;
use crate::ui::board::scale::Spot;
use crate::ui::theme::Theme;

/// The strength of the tint beneath a line, which lets the line be followed behind digits.
const BENEATH: f32 = 0.3;

/// The characters for a pen's line. `is_owned` says that the pen marks a layer. Without colour, a
/// heavy line would pass for a wall, so a layer's pen is double and the others are dotted.
pub fn pen_glyphs(theme: &Theme, is_owned: bool) -> LineGlyphs {
    match theme.text.fg {
        _ if theme.is_ascii() => LineGlyphs::ASCII,
        Some(_) => LineGlyphs::HEAVY,
        None if is_owned => LineGlyphs::DOUBLE,
        None => LineGlyphs::DOTTED,
    }
}

impl Painter<'_> {
    pub(super) fn pen_marks(&mut self) {
        // For each spot, the arms of each pen's straight lines.
        let mut arms: BTreeMap<Spot, BTreeMap<Pen, u8>> = BTreeMap::new();
        let marks = self.scene.marks.pen_marks(self.scene.puzzle);
        for &(at, pen, _) in marks.iter().filter(|it| it.2 == PenMark::Drawn) {
            let Some((from, to)) = self.ends(at) else { continue };
            if from.x != to.x && from.y != to.y {
                self.diagonal(from, to, pen);
                continue;
            }
            let step = if from.y == to.y { Step::E } else { Step::S };
            for (near, far) in from.through(to).tuple_windows() {
                for (spot, way) in [(near, step), (far, step.back())] {
                    *arms.entry(spot).or_default().entry(pen).or_default() |= LineGlyphs::arm(way);
                }
            }
        }
        let owned = Pen::owned(self.scene.puzzle).map(|(pen, _)| pen).collect_vec();
        for (spot, pens) in arms {
            // Where several pens run together, they take the characters in turn.
            let turn = (spot.x + spot.y).rem_euclid(pens.len() as i32) as usize;
            let Some(&pen) = pens.keys().nth(turn) else { continue };
            let glyphs = pen_glyphs(self.theme, owned.contains(&pen));
            let glyph = glyphs.glyph(pens.values().fold(0, |all, arms| all | arms));
            self.wash([spot], self.pen_style(pen), BENEATH);
            self.canvas.put(spot, glyph, self.pen_style(pen), Rank::Wall);
        }
        for (at, pen, mark) in marks {
            match (at, mark) {
                (PenPlace::Cell(cell), _) => self.cell_mark(cell, pen, mark),
                (_, PenMark::Crossed) => self.label_link(at, pen, "✕"),
                (_, PenMark::Drawn) => {}
            }
        }
        for (at, pen, number) in self.scene.link_numbers() {
            self.label_link(at, pen, &number.to_string());
        }
    }

    fn pen_style(&self, pen: Pen) -> Style {
        self.theme.hue(pen_hue(pen)).add_modifier(Modifier::BOLD)
    }

    /// Where a line starts and ends, in reading order.
    fn ends(&self, at: PenPlace) -> Option<(Spot, Spot)> {
        match at {
            PenPlace::Cell(_) => None,
            PenPlace::Link(a, b) => Some((self.centre(a), self.centre(b))),
            PenPlace::Side(..) => {
                Some(at.reach().map(|end| self.scale.nearest(end, self.shape)).into())
            }
        }
    }

    fn diagonal(&mut self, from: Spot, to: Spot, pen: Pen) {
        let (from, to, style) = (FinePoint::from(from), FinePoint::from(to), self.pen_style(pen));
        self.trace(&capsule(from, to, 2.0 * HAIR), style, Rank::Wall, slope(from, to));
    }

    /// Writes `text` on the grid line that a link crosses, beside any clue there. Two diagonals can
    /// cross at one corner, so a diagonal's label is moved towards its upper cell.
    fn label_link(&mut self, at: PenPlace, pen: Pen, text: &str) {
        let [a, b] = at.cells();
        let (step, centre) = (a.step_to(b), self.centre(a));
        let line = self.scale.nearest((a.centre() + b.centre()) * 0.5, self.shape);
        let spots = match (step.down, step.right) {
            (0, _) => [(0, 0), (0, -1), (-1, 0), (1, 0)]
                .map(|(x, y)| Spot { x: line.x + x, y: centre.y + y }),
            (_, 0) => [0, 1, -1, 2].map(|x| Spot { x: centre.x + x, y: line.y }),
            (_, right) => [1, 2, 0, 3].map(|x| line.moved(-x * i32::from(right), 0)),
        };
        self.write_first(&spots, text, self.pen_style(pen));
    }

    /// A ring or a cross on a cell: traced in dots where there is room, and otherwise a pair of
    /// signs around the middle.
    fn cell_mark(&mut self, cell: BoardCell, pen: Pen, mark: PenMark) {
        let (centre, style) = (self.centre(cell), self.pen_style(pen));
        if self.is_roomy() && cell.in_grid(self.shape).is_some() {
            let (middle, reach) = (FinePoint::from(centre), (self.scale.down - 1) as f32 - 0.2);
            let is_on_mark = move |at: FinePoint| {
                let (x, y) = ((at.x - middle.x).abs(), (at.y - middle.y).abs());
                match mark {
                    PenMark::Drawn => (x.hypot(y) - reach).abs() <= 1.2 * HAIR,
                    PenMark::Crossed => (x - y).abs() <= 2.0 * HAIR && x.max(y) <= reach,
                }
            };
            let area = Area::new(middle, middle, reach + 1.0, is_on_mark);
            return self.trace(&area, style, Rank::Ring, '*');
        }
        let signs = if mark == PenMark::Drawn { ['(', ')'] } else { ['✕'; 2] };
        let gap = (self.scale.across.min(6) - 2) / 2;
        for (side, sign) in [-1, 1].into_iter().zip(signs) {
            let spots = [gap, gap + 1].map(|gap| centre.moved(side * gap, 0));
            self.write_first(&spots, &sign.to_string(), style);
        }
    }
}
