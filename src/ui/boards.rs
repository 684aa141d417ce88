//! A board for any screen: in pixels where the terminal has them, and otherwise in characters.
//!
//! For each frame, call [`Boards::prepare`], find a [`Placement`], and draw there.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::aim::Aim;
use super::board::{CharacterBoard, Geometry, Scene, TooSmall};
use super::pixels::{PixelBoard, PixelGeometry, Sizing};
use super::preferences::Preferences;
use super::terminal::graphics::{CharacterSize, Inset};
use super::theme::Theme;
use crate::english::counted;
use crate::grid::Cell;
use crate::puzzle::{Point, Puzzle};

/// One puzzle's board in characters and, if the terminal shows pictures, in pixels.
pub struct Boards {
    pub characters: CharacterBoard,
    pixels: Option<(PixelBoard, CharacterSize)>,
    has_given_notice: bool,
}

/// Where a board lies on the screen.
#[derive(Clone, Copy, Debug)]
pub enum Placement {
    Characters(Geometry),
    Pixels(PixelGeometry),
}

impl Boards {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { characters: CharacterBoard::new(puzzle), pixels: None, has_given_notice: false }
    }

    pub fn prepare(&mut self, scene: &Scene, Preferences { theme, pixels, .. }: &Preferences) {
        self.characters.extent = scene.extent();
        let kept = self.pixels.take().map(|(board, _)| board).filter(|it| it.suits(scene, theme));
        self.pixels =
            pixels.map(|size| (kept.unwrap_or_else(|| PixelBoard::new(scene, theme)), size));
    }

    /// Says, once, if the picture had to be simplified.
    pub fn take_notice(&mut self) -> Option<String> {
        let count = Some(self.pixels.as_ref()?.0.left_out()).filter(|&count| count > 0)?;
        (!std::mem::replace(&mut self.has_given_notice, true)).then(|| {
            format!(
                "The board leaves out {}, as too large or too detailed.",
                counted(count, "drawing")
            )
        })
    }

    /// The largest board that fits at the top left of `room`, or else one that scrolls.
    pub fn fit(&self, room: Rect) -> Result<Placement, TooSmall> {
        let sizing = if self.characters.is_zoomed { Sizing::Zoomed } else { Sizing::Fitted };
        let characters = || self.characters.fit(room).map(Placement::Characters);
        self.fit_pixels(room, sizing).map_or_else(characters, Ok)
    }

    /// A board without numbers in the top middle of `room`.
    pub fn fit_preview(&self, room: Rect) -> Placement {
        let characters = || Placement::Characters(self.characters.fit_preview(room));
        self.fit_pixels(room, Sizing::Preview).unwrap_or_else(characters)
    }

    /// A board of pixels is returned and not drawn in the buffer. The screen must pass it on.
    #[must_use]
    pub fn draw(
        &self,
        scene: &Scene,
        placement: &Placement,
        theme: &Theme,
        buffer: &mut Buffer,
    ) -> Option<Inset> {
        match placement {
            Placement::Pixels(geometry) => {
                Some(self.pixels.as_ref()?.0.draw(scene, geometry, buffer))
            }
            Placement::Characters(geometry) => {
                self.characters.draw(scene, geometry, theme, buffer);
                None
            }
        }
    }

    fn fit_pixels(&self, room: Rect, sizing: Sizing) -> Option<Placement> {
        let (board, character) = self.pixels.as_ref()?;
        board.fit(room, self.characters.extent, *character, sizing).map(Placement::Pixels)
    }
}

impl Placement {
    /// Scrolls from the `previous` frame just far enough to show the cursor and the cells around
    /// it.
    pub fn follow(self, cursor: Cell, previous: Option<&Self>) -> Self {
        use Placement::{Characters, Pixels};
        match (self, previous) {
            (Characters(now), Some(Characters(before))) => {
                Characters(now.follow(cursor, Some(before)))
            }
            (Pixels(now), Some(Pixels(before))) => Pixels(now.follow(cursor, Some(before))),
            (Characters(now), _) => Characters(now.follow(cursor, None)),
            (Pixels(now), _) => Pixels(now.follow(cursor, None)),
        }
    }

    pub fn area(&self) -> Rect {
        match self {
            Self::Characters(geometry) => geometry.area(),
            Self::Pixels(geometry) => geometry.area(),
        }
    }

    /// Whether some of the board is out of view.
    pub fn scrolls(&self) -> bool {
        match self {
            Self::Characters(geometry) => geometry.scrolls(),
            Self::Pixels(geometry) => geometry.scrolls(),
        }
    }

    /// `within` is where the pointer is inside its character, if the terminal says.
    pub fn aim(&self, at: Position, within: Option<Point>) -> Aim {
        match self {
            Self::Characters(geometry) => geometry.aim(at),
            Self::Pixels(geometry) => geometry.aim(at, within),
        }
    }
}
