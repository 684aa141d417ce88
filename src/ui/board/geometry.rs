//! Where the board lies on the screen, and what lies under the mouse.

use ratatui::layout::{Position, Rect, Size};

use super::margins::Margins;
use super::scale::{Scale, Spot};
use crate::grid::{Cell, Shape};
use crate::puzzle::point;
use crate::ui::aim::Aim;

/// Which numbers a board has room for: the rows' and the columns', only the rows', or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    Both,
    Rows,
    Neither,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub(super) shape: Shape,
    pub(super) scale: Scale,
    pub(super) margins: Margins,
    pub(super) numbers: Numbers,
    /// The part of the screen that shows the board, without the numbers of rows and columns.
    pub(super) window: Rect,
    /// The spot at the window's top left.
    pub(super) scroll: Spot,
}

impl Geometry {
    /// All of the board, at the screen's top left.
    pub(super) fn whole(shape: Shape, scale: Scale, margins: Margins, numbers: Numbers) -> Self {
        let (first, last) = margins.bounds(shape, scale);
        let window = Rect::new(0, 0, (last.x - first.x + 1) as u16, (last.y - first.y + 1) as u16);
        let mut board = Self { shape, scale, margins, numbers, window, scroll: first };
        let before = board.numbers_before();
        (board.window.x, board.window.y) = (before.width, before.height);
        board
    }

    /// A whole board moved to the top left of `area`, and cut off at its far sides.
    pub(super) fn within(mut self, area: Rect) -> Self {
        let (window, numbers) = (self.window, self.numbers_size());
        self.window = Rect {
            x: area.x + window.x,
            y: area.y + window.y,
            width: window.width.min(area.width.saturating_sub(numbers.width)),
            height: window.height.min(area.height.saturating_sub(numbers.height)),
        };
        self
    }

    /// The room that a whole board needs to show this many cells each way.
    pub(super) fn size_showing(&self, cells: i32) -> Size {
        let least = |pitch: i32, all: u16| all.min((cells * pitch + 1) as u16);
        let numbers = self.numbers_size();
        Size::new(
            least(self.scale.across, self.window.width) + numbers.width,
            least(self.scale.down, self.window.height) + numbers.height,
        )
    }

    /// Scrolls from the `previous` frame just far enough to show the cursor and the cells around
    /// it.
    pub fn follow(mut self, cursor: Cell, previous: Option<&Self>) -> Self {
        let (first, last) = self.margins.bounds(self.shape, self.scale);
        let from = previous.map_or(first, |previous| previous.scroll);
        let corner = self.scale.corner(cursor);
        let slide =
            |from: i32, start: i32, pitch: i32, room: u16, (first, last): (i32, i32), end| {
                let room = i32::from(room);
                let spare = (room - pitch - 1).max(0);
                // With the cursor on the rim, show as much of the margin as fits.
                let before = if start == 0 { spare.min(-first) } else { pitch.min(spare / 2) };
                let after = if start + pitch == end { spare } else { pitch.min(spare / 2) };
                let wanted = from.max(start + pitch + after + 1 - room).min(start - before);
                wanted.min(last + 1 - room).max(first)
            };
        let (Scale { across, down }, end) = (self.scale, self.scale.far_corner(self.shape));
        self.scroll = Spot {
            x: slide(from.x, corner.x, across, self.window.width, (first.x, last.x), end.x),
            y: slide(from.y, corner.y, down, self.window.height, (first.y, last.y), end.y),
        };
        self
    }

    /// The part of the screen that the board takes.
    pub fn area(&self) -> Rect {
        let (numbers, before) = (self.numbers_size(), self.numbers_before());
        Rect {
            x: self.window.x - before.width,
            y: self.window.y - before.height,
            width: self.window.width + numbers.width,
            height: self.window.height + numbers.height,
        }
    }

    /// Whether some of the board is out of view.
    pub fn scrolls(&self) -> bool {
        let (first, last) = self.margins.bounds(self.shape, self.scale);
        last.x - first.x >= self.window.width.into()
            || last.y - first.y >= self.window.height.into()
    }

    /// What lies under the pointer at `at`. A grid line is one character thick.
    pub fn aim(&self, at: Position) -> Aim {
        let (spot, Scale { across, down }) = (self.spot_at(at), self.scale);
        Aim {
            shape: self.shape,
            point: self.scale.point_at(spot, self.shape),
            slack: point(0.5 / down as f32, 0.5 / across as f32),
            is_in_view: self.window.contains(at),
        }
    }

    /// Where a cell's digit is on the screen, if it is in view.
    #[cfg(test)]
    pub fn centre_of(&self, cell: Cell) -> Option<Position> {
        let centre = self.scale.centre(cell);
        Some(Position { x: self.column_of(centre)?, y: self.row_of(centre)? })
    }

    /// The screen column in which a spot shows, if it is in view.
    pub(super) fn column_of(&self, spot: Spot) -> Option<u16> {
        let offset = u16::try_from(spot.x - self.scroll.x).ok()?;
        (offset < self.window.width).then(|| self.window.x + offset)
    }

    pub(super) fn row_of(&self, spot: Spot) -> Option<u16> {
        let offset = u16::try_from(spot.y - self.scroll.y).ok()?;
        (offset < self.window.height).then(|| self.window.y + offset)
    }

    /// The column of the rows' numbers, and the row of the columns' numbers.
    pub(super) fn ruler(&self) -> Position {
        let area = self.area();
        Position {
            x: if self.margins.numbers_right() { self.window.right() + 1 } else { area.x },
            y: if self.margins.numbers_below() { self.window.bottom() } else { area.y },
        }
    }

    pub(super) fn spot_at(&self, at: Position) -> Spot {
        let right = i32::from(at.x) - i32::from(self.window.x);
        self.scroll.moved(right, i32::from(at.y) - i32::from(self.window.y))
    }

    /// The columns that the rows' numbers take with a space, and the rows that the columns' take.
    fn numbers_size(&self) -> Size {
        let gutter = if self.shape.height > 9 { 3 } else { 2 };
        match self.numbers {
            Numbers::Both => Size::new(gutter, 1),
            Numbers::Rows => Size::new(gutter, 0),
            Numbers::Neither => Size::ZERO,
        }
    }

    /// How much of [`Self::numbers_size`] lies to the left of the window, and above it.
    fn numbers_before(&self) -> Size {
        let Size { width, height } = self.numbers_size();
        Size::new(
            if self.margins.numbers_right() { 0 } else { width },
            if self.margins.numbers_below() { 0 } else { height },
        )
    }
}
