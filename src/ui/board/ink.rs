//! A setter's colour, reduced to what the board of characters can show.

use ratatui::style::Style;

use crate::colour::{Colour, Hue};
use crate::ui::theme::Theme;

/// A colour by its name, so that the theme can choose the shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink {
    pub hue: Hue,
    /// Its brightness when drawn on white paper, from 0 to 10.
    pub brightness: u8,
}

impl Ink {
    /// `None` for white, which is the paper's colour.
    pub fn of(colour: Colour) -> Option<Self> {
        let brightness = (colour.brightness() * 10.0).round() as u8;
        (!colour.is_white()).then(|| Self { hue: Hue::of(colour), brightness })
    }

    pub fn is_black(self) -> bool {
        self.hue == Hue::Grey && self.brightness < 3
    }

    pub fn is_white(self) -> bool {
        self.hue == Hue::Grey && self.brightness == 10
    }

    /// The style to draw in. Black means that the setter chose no colour, so it gives `usual`.
    pub fn style(self, theme: &Theme, usual: Style) -> Style {
        if self.is_black() { usual } else { usual.patch(theme.hue(self.hue)) }
    }

    /// How strongly an area of this colour is tinted, from 0 to 1.
    pub fn share(self) -> f32 {
        match self.brightness {
            ..3 => 0.45,
            3..7 => 0.34,
            7..9 => 0.26,
            9.. => 0.18,
        }
    }
}
