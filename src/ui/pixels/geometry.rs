//! How large the cells are, where they lie, and what is under the mouse.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use crate::grid::{Cell, Shape};
use crate::picture::Viewport;
use crate::picture::geometry::Bounds;
use crate::puzzle::{Point, point};
use crate::ui::aim::Aim;
use crate::ui::terminal::graphics::CharacterSize;

/// Room for the outer half of the rim, in cells.
const PADDING: f32 = 0.08;
/// Rather than have cells smaller than this many rows of text, the board scrolls.
const SMALLEST_CELL: f32 = 1.2;
const ZOOM: f32 = 1.6;
/// The fewest of the smallest cells, each way, that are worth scrolling through.
const FEWEST_VISIBLE: f32 = 3.0;
/// The most pixels each way, which bounds the memory and the time that a frame takes.
const MOST_PIXELS: u32 = 4096;
/// How near a grid line, in cells, a mouse that reports pixels is on it.
const PIXEL_SLACK: f32 = 0.15;
/// However large the characters, the middle of a cell is not on a line.
const MOST_SLACK: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    /// As large as fits.
    Fitted,
    /// Larger than that, so that it scrolls.
    Zoomed,
    /// Whole, however small, without numbers, and in the middle of its room's width.
    Preview,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelGeometry {
    area: Rect,
    pub(super) across: Axis,
    pub(super) down: Axis,
}

/// The board in one direction. Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axis {
    pub count: u8,
    /// Where the puzzle's picture starts and ends, in cells.
    span: [f32; 2],
    pub character: f32,
    /// The thickness of the strip, at the start of this axis, that holds the other axis's numbers.
    pub ruler: f32,
    length: f32,
    pub cell: f32,
    /// Where the first cell starts.
    origin: f32,
}

impl PixelGeometry {
    pub(super) fn fit(
        shape: Shape,
        bounds: Bounds,
        room: Rect,
        character: CharacterSize,
        sizing: Sizing,
    ) -> Option<Self> {
        let Bounds { low, high } = bounds.grown(PADDING);
        let is_preview = sizing == Sizing::Preview;
        let axis = |count: u8, span: [f32; 2], character: u32, room: u16, ruler: u32| Axis {
            count,
            span,
            character: character as f32,
            ruler: if is_preview { 0.0 } else { (ruler * character) as f32 },
            length: (u32::from(room).min(MOST_PIXELS / character) * character) as f32,
            cell: 0.0,
            origin: 0.0,
        };
        let gutter = if shape.height > 9 { 3 } else { 2 };
        let across = axis(shape.width, [low.col, high.col], character.width, room.width, gutter);
        let down = axis(shape.height, [low.row, high.row], character.height, room.height, 1);

        let (fitting, smallest) =
            (across.fitting().min(down.fitting()), SMALLEST_CELL * down.character);
        let view = across.view().min(down.view());
        let cell = match sizing {
            _ if view < FEWEST_VISIBLE * smallest => return None,
            Sizing::Fitted => fitting.max(smallest),
            Sizing::Zoomed => (fitting.max(smallest) * ZOOM).min(view),
            Sizing::Preview => fitting.max(1.0),
        };
        // Whole pixels keep the grid's lines even.
        let [across, down] = [across, down].map(|axis| axis.with_cell(cell.floor()));
        let [width, height] = [across, down].map(|axis| (axis.length / axis.character) as u16);
        let x = room.x + if is_preview { (room.width - width) / 2 } else { 0 };
        Some(Self { area: Rect::new(x, room.y, width, height), across, down })
    }

    /// Scrolls from the `previous` frame just far enough to show the cursor and the cells around
    /// it.
    pub fn follow(self, cursor: Cell, previous: Option<&Self>) -> Self {
        let previous = previous.unwrap_or(&self);
        let across = self.across.follow(cursor.col, previous.across.origin);
        Self { across, down: self.down.follow(cursor.row, previous.down.origin), ..self }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// Whether some of the board is out of view.
    pub fn scrolls(&self) -> bool {
        self.across.scrolls() || self.down.scrolls()
    }

    /// `within` is where the pointer is inside its character, if the terminal says.
    pub fn aim(&self, at: Position, within: Option<Point>) -> Aim {
        let inside = within.unwrap_or(point(0.5, 0.5));
        let x = (f32::from(at.x) - f32::from(self.area.x) + inside.col) * self.across.character;
        let y = (f32::from(at.y) - f32::from(self.area.y) + inside.row) * self.down.character;
        let place = point(self.down.in_cells(y), self.across.in_cells(x));
        // Without the pointer's pixel, any character that a grid line runs through counts as on the
        // line, even if the line is at its very side.
        let slack = |axis: Axis| match within {
            Some(_) => PIXEL_SLACK,
            None => ((axis.character + 0.5) / 2.0 / axis.cell).clamp(PIXEL_SLACK, MOST_SLACK),
        };
        Aim {
            shape: Shape { height: self.down.count, width: self.across.count },
            point: place,
            slack: point(slack(self.down), slack(self.across)),
            is_in_view: self.across.in_view().contains(&place.col)
                && self.down.in_view().contains(&place.row),
        }
    }

    pub(super) fn viewport(&self) -> Viewport {
        let Self { across, down, .. } = *self;
        Viewport {
            width: across.length as u32,
            height: down.length as u32,
            cell: [across.cell, down.cell],
            origin: [across.origin, down.origin],
        }
    }
}

impl Axis {
    pub fn in_cells(self, pixel: f32) -> f32 {
        (pixel - self.origin) / self.cell
    }

    /// What shows beside the ruler, in cells.
    pub fn in_view(self) -> Range<f32> {
        self.in_cells(self.ruler)..self.in_cells(self.length)
    }

    /// Whether there is more before the view, and after it.
    pub fn cut_off(self) -> [bool; 2] {
        let (last, first) = self.origins();
        [self.origin < first, self.origin > last].map(|is_past| is_past && self.scrolls())
    }

    fn view(self) -> f32 {
        self.length - self.ruler
    }

    /// The largest cell with which everything is in view.
    fn fitting(self) -> f32 {
        self.view() / (self.span[1] - self.span[0])
    }

    fn scrolls(self) -> bool {
        self.cell > self.fitting()
    }

    /// The origins that put the picture's end at the view's end, and its start at the start.
    fn origins(self) -> (f32, f32) {
        let [low, high] = self.span.map(|place| place * self.cell);
        ((self.length - high).round(), (self.ruler - low).round())
    }

    /// This axis with cells of `cell` pixels, shortened to the characters that it needs.
    fn with_cell(self, cell: f32) -> Self {
        let needed = self.ruler + (self.span[1] - self.span[0]) * cell;
        let length = self.length.min((needed / self.character).ceil() * self.character);
        let origin = Self { cell, ..self }.origins().1 + ((length - needed).max(0.0) / 2.0).floor();
        Self { length, cell, origin, ..self }
    }

    fn follow(self, index: u8, from: f32) -> Self {
        if !self.scrolls() {
            return self;
        }
        let (start, spare) = (f32::from(index) * self.cell, self.view() - self.cell);
        // With the cursor on the rim, show as much of the margin as fits.
        let context = |is_at_rim: bool| if is_at_rim { spare } else { self.cell.min(spare / 2.0) };
        let least = self.ruler - start + context(index == 0);
        let most = self.length - start - self.cell - context(index + 1 == self.count);
        let (last, first) = self.origins();
        Self { origin: from.min(most).max(least).round().max(last).min(first), ..self }
    }
}
