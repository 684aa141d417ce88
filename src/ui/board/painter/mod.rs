//! Paints a scene on a canvas. Text is placed first, and lines then fill in around it.

mod cages;
mod digits;
mod drawings;
mod edges;
mod grounds;
mod highlights;
mod labels;
mod lines;
mod margin;
mod middles;
mod pen_marks;
mod raster;
mod rims;
mod tokens;
mod words;

use std::collections::BTreeSet;

use ratatui::style::{Color, Style};

use super::canvas::Canvas;
use super::elements::{Element, Elements};
use super::letters::Letters;
use super::margins::Margins;
use super::scale::Scale;
use super::tracing::Trace;
use super::{Geometry, Scene};
use crate::grid::{Cell, Shape};
use crate::ui::theme::Theme;

pub use grounds::{SHADED, UNSHADED_SHARE, hatching, shade_share};
pub use lines::sample as line_sample;
pub use pen_marks::pen_glyphs;

struct Painter<'a> {
    scene: &'a Scene<'a>,
    elements: &'a Elements,
    letters: Letters,
    theme: &'a Theme,
    shape: Shape,
    scale: Scale,
    margins: Margins,
    canvas: Canvas,
    /// The cells that have no room to show all that they hold. Each gets an ellipsis.
    crowded: BTreeSet<Cell>,
}

pub fn paint(
    scene: &Scene,
    elements: &Elements,
    traces: &[Trace],
    geometry: &Geometry,
    theme: &Theme,
) -> Canvas {
    let Geometry { shape, scale, margins, .. } = *geometry;
    let canvas = Canvas::new(margins.bounds(shape, scale), theme.text.bg.unwrap_or(Color::Reset));
    let (letters, crowded) = (Letters::of(&elements.figures, theme), BTreeSet::new());
    let mut painter =
        Painter { scene, elements, letters, theme, shape, scale, margins, canvas, crowded };

    painter.grounds();
    painter.edges();
    painter.marks_on_lines();
    painter.cell_middles();
    painter.brackets();
    painter.labels();
    painter.captions();
    painter.cell_rims();

    let fogged: Vec<Cell> = scene.fogged.iter().copied().collect();
    painter.canvas.veil(scale.patch(&fogged));
    painter.borders();
    painter.cage_outlines();
    painter.traces(traces);
    painter.lines();
    painter.tokens();
    painter.canvas.veil([]);

    painter.links();
    painter.margin_cells();
    painter.pen_marks();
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

    /// How an element is drawn whose usual style is `plain`.
    fn style_of(&self, element: &Element, plain: Style) -> Style {
        if element.lit {
            self.theme.board.lit
        } else {
            element.ink.map_or(plain, |ink| ink.style(self.theme, plain))
        }
    }
}
