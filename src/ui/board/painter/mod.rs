//! Paints a scene on a canvas. Text is placed first, and lines then fill in around it.

mod cages;
mod digits;
mod edges;
mod grounds;
mod highlights;
mod labels;
mod lines;
mod middles;
mod raster;
mod rims;
mod sketches;
mod tokens;
mod words;

use std::collections::BTreeSet;

use ratatui::style::{Color, Style};

use super::canvas::Canvas;
use super::pieces::{Piece, Pieces};
use super::scale::Scale;
use super::{Geometry, Scene};
use crate::grid::{Cell, Shape};
use crate::rules::Hue;
use crate::ui::theme::Theme;

pub use grounds::SHADE;
pub use lines::sample as line_sample;

struct Painter<'a> {
    scene: &'a Scene<'a>,
    pieces: &'a Pieces<'a>,
    theme: &'a Theme,
    shape: Shape,
    scale: Scale,
    canvas: Canvas,
    /// The cells that hold more than they show.
    crowded: BTreeSet<Cell>,
}

pub fn paint(scene: &Scene, geometry: &Geometry, theme: &Theme) -> Canvas {
    let (shape, scale) = (geometry.shape, geometry.scale);
    let pieces = &Pieces::of(scene.puzzle).seen_in(scene);
    let ground = theme.text.bg.unwrap_or(Color::Reset);
    let canvas = Canvas::new(geometry.margins.bounds(shape, scale), ground);
    let crowded = BTreeSet::new();
    let mut painter = Painter { scene, pieces, theme, shape, scale, canvas, crowded };

    painter.grounds();
    painter.edges();
    painter.marks_on_lines();
    painter.cell_middles();
    painter.brackets();
    painter.labels();
    painter.cell_rims();

    let fogged: Vec<Cell> = scene.fogged.iter().copied().collect();
    painter.canvas.veil(scale.patch(&fogged));
    painter.sketches();
    painter.cage_outlines();
    painter.lines();
    painter.tokens();
    painter.canvas.veil([]);

    painter.links();
    painter.highlights();
    painter.canvas
}

impl Painter<'_> {
    /// Whether shapes may be filled with colour, beneath the text.
    fn fills(&self) -> bool {
        self.theme.paper().is_some() && !self.theme.is_ascii()
    }

    /// Whether outlines can be traced inside a cell and still leave room for its marks.
    fn is_roomy(&self) -> bool {
        self.scale.down >= 4 && !self.theme.is_ascii()
    }

    /// How a piece is drawn whose usual style is `plain`.
    fn style_of(&self, piece: &Piece, plain: Style) -> Style {
        if piece.lit {
            self.theme.board.lit
        } else {
            piece.hue.filter(|&hue| hue != Hue::Grey).map_or(plain, |hue| self.theme.hue(hue))
        }
    }
}
