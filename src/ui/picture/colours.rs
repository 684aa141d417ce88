//! A theme as the colours of a picture.

use ratatui::style::{Color, Style};

use crate::colour::{Colour, Hue};
use crate::grid::{Digit, Paint};
use crate::picture::{Palette, needs_white_paper};
use crate::puzzle::Draft;
use crate::ui::theme::Theme;

#[derive(Clone, Debug, PartialEq)]
pub struct PictureTheme {
    pub palette: Palette,
    theme: Theme,
}

impl PictureTheme {
    /// A theme that leaves its colours to the terminal is drawn in greys on black.
    pub fn new(theme: &Theme, puzzle: &Draft) -> Self {
        let colours = Self::of_theme(theme);
        if colours.palette.is_dark() && needs_white_paper(puzzle) {
            return Self::of_theme(&light());
        }
        colours
    }

    fn of_theme(theme: &Theme) -> Self {
        let paper = true_colour(theme.text.bg).unwrap_or(Colour::BLACK);
        let contrary = if paper.brightness() < 0.5 { 0xe8e8e8 } else { 0x000000 };
        let ink = true_colour(theme.text.fg).unwrap_or(Colour::rgb(contrary));
        let of = |style: Style| true_colour(style.fg);
        let grey = ink.faded(0.3).over(paper);
        let band = |hue: Hue| match (hue, of(theme.hue(hue))) {
            (Hue::Grey, _) | (_, None) => grey,
            (_, Some(_)) if paper.brightness() >= 0.5 => hue.usual_colour(),
            (_, Some(colour)) => colour.faded(0.8).over(paper),
        };
        let palette = Palette {
            paper,
            ink,
            clue: of(theme.board.clue).unwrap_or(ink),
            cage: of(theme.board.cage).unwrap_or(ink),
            fog: ink.faded(0.25).over(paper),
            hues: Hue::ALL.map(band),
            has_letters: of(theme.hue(Hue::Red)).is_none(),
        };
        Self { palette, theme: theme.clone() }
    }

    /// Clues in black on white, and the player's marks as in the light theme.
    pub fn for_print() -> Self {
        Self { palette: Palette::of_setters(), theme: light() }
    }

    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// Whether the theme tells things apart by colour.
    pub(super) fn has_colour(&self) -> bool {
        self.theme.text.fg.is_some()
    }

    /// A style's colour, or else the ink.
    pub fn of(&self, style: Style) -> Colour {
        true_colour(style.fg).unwrap_or(self.palette.ink)
    }

    /// The colour behind a style, or else the ink.
    pub(super) fn behind(&self, style: Style) -> Colour {
        true_colour(style.bg).unwrap_or(self.palette.ink)
    }

    pub(super) fn paint(&self, paint: Paint) -> Colour {
        self.of(self.theme.paint(paint))
    }

    pub(super) fn free_colour(&self, number: Digit) -> Colour {
        self.of(self.theme.colour(number))
    }
}

fn light() -> Theme {
    Theme::named("light").unwrap_or_default()
}

fn true_colour(colour: Option<Color>) -> Option<Colour> {
    match colour? {
        Color::Rgb(red, green, blue) => Some(Colour { red, green, blue, alpha: u8::MAX }),
        _ => None,
    }
}
