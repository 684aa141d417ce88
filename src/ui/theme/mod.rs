//! Named styles, and what becomes of them on a terminal with fewer colours or glyphs.
//!
//! Screens draw in full colour and Unicode; [`Theme::adapt`] then reduces the finished frame.

mod ascii;
mod colour;
mod file;
#[cfg(test)]
mod tests;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

pub use colour::{ColourDepth, legible};
pub use file::ThemeError;

use crate::grid::{Digit, Paint};
use crate::rules::{EdgeSymbol, Hue};

const BUILT_IN: [(&str, &str); 4] = [
    ("dark", include_str!("../../../assets/themes/dark.toml")),
    ("light", include_str!("../../../assets/themes/light.toml")),
    ("colour-blind", include_str!("../../../assets/themes/colour-blind.toml")),
    ("monochrome", include_str!("../../../assets/themes/monochrome.toml")),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    /// Ordinary text, and the background of the whole screen.
    pub text: Style,
    pub dim: Style,
    pub title: Style,
    pub accent: Style,
    /// The name of a key.
    pub key: Style,
    pub error: Style,
    pub warning: Style,
    pub success: Style,
    /// The chosen row of a list, or the mode in force.
    pub selected: Style,
    /// A status line.
    pub bar: Style,
    pub border: Style,
    pub board: BoardStyles,
    /// Whether a digit is drawn three rows high where a cell has room.
    pub large_digits: bool,
    /// Whether a colour gets its letter even where it is easily told from the others.
    pub letters: bool,
    hues: Vec<(Hue, Color)>,
    paints: Vec<Color>,
    colours: Vec<Color>,
    depth: ColourDepth,
    ascii: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoardStyles {
    pub grid: Style,
    pub wall: Style,
    pub drawn_wall: Style,
    pub stated_wall: Style,
    pub given: Style,
    pub entry: Style,
    pub centre_mark: Style,
    pub corner_mark: Style,
    pub note: Style,
    pub clue: Style,
    pub cage: Style,
    pub conflict: Style,
    pub lit: Style,
    pub highlight: Style,
    pub cursor: Style,
    pub selection: Style,
}

impl Default for Theme {
    fn default() -> Self {
        Self::blank().overlaid(BUILT_IN[0].1).expect("the built-in themes are tested")
    }
}

impl Theme {
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    /// A built-in theme.
    pub fn named(name: &str) -> Option<Self> {
        let (_, text) = BUILT_IN.into_iter().find(|&(known, _)| known == name)?;
        Self::parse(text).ok()
    }

    /// Reads a theme file. What it leaves out is as in the dark theme.
    pub fn parse(text: &str) -> Result<Self, ThemeError> {
        Self::default().overlaid(text)
    }

    /// For text that goes to a file or a pipe.
    pub fn plain() -> Self {
        Self { depth: ColourDepth::None, ..Self::blank() }
    }

    pub fn is_plain(&self) -> bool {
        *self == Self::plain().with_ascii(self.ascii)
    }

    /// The theme on a terminal with this many colours.
    pub fn with_depth(mut self, depth: ColourDepth) -> Self {
        if depth == ColourDepth::None {
            self = Self { ascii: self.ascii, ..Self::named("monochrome").unwrap_or(self) };
        }
        if depth == ColourDepth::Ansi16 {
            // Sixteen colours have no quiet backgrounds.
            for style in [&mut self.selected, &mut self.bar] {
                *style = Style::new().add_modifier(style.add_modifier | Modifier::REVERSED);
            }
        }
        Self { depth, ..self }
    }

    pub fn with_ascii(self, ascii: bool) -> Self {
        Self { ascii, ..self }
    }

    pub fn is_ascii(&self) -> bool {
        self.ascii
    }

    /// The background, if colours can be blended into it.
    pub fn paper(&self) -> Option<Color> {
        self.text.bg.filter(|_| self.depth >= ColourDepth::Ansi256)
    }

    /// A background with a `share` of a style's colour mixed in, where the terminal can show that.
    pub fn tint(&self, under: Color, style: Style, share: f32) -> Color {
        let (Some(paper), Some(ink)) = (self.paper(), style.fg) else { return under };
        // With 256 colours, one tint over another can round to an unrelated colour. So a faint tint
        // is skipped there, and a strong one replaces what is beneath.
        match share {
            ..0.15 if self.depth == ColourDepth::Ansi256 && under != paper => under,
            0.25.. if self.depth == ColourDepth::Ansi256 => colour::blend(paper, ink, share),
            _ => colour::blend(under, ink, share),
        }
    }

    /// `share`, strengthened for a warm hue on dark paper, where a faint yellow would look olive
    /// and a faint orange brown.
    pub fn share_for(&self, hue: Hue, share: f32) -> f32 {
        let is_warm = matches!(hue, Hue::Yellow | Hue::Orange | Hue::Peach);
        if is_warm && self.text.bg.is_some_and(colour::is_dark) {
            (1.7 * share).min(0.85)
        } else {
            share
        }
    }

    /// The style of a mark on an edge. Rule texts call dots black and white, so on dark paper dots
    /// get a light background.
    pub fn edge_mark(&self, symbol: &EdgeSymbol) -> Style {
        let is_dot = matches!(symbol, EdgeSymbol::BlackDot | EdgeSymbol::WhiteDot);
        match self.paper().filter(|&paper| is_dot && colour::is_dark(paper)) {
            Some(paper) => Style { fg: Some(paper), bg: self.text.fg, ..Style::new() },
            None => self.board.clue,
        }
    }

    /// The share of its colour that a paint takes. In 256 colours only strong tints stay apart.
    pub fn paint_share(&self) -> f32 {
        if self.depth == ColourDepth::Ansi256 { 0.41 } else { 0.27 }
    }

    pub fn hue(&self, hue: Hue) -> Style {
        self.ink(self.hues.iter().find(|&&(known, _)| known == hue).map(|&(_, colour)| colour))
    }

    /// Whether a tint or a line of one hue is easily told from one of the other.
    pub fn tells_apart(&self, a: Hue, b: Hue) -> bool {
        let colours = self.hue(a).fg.zip(self.hue(b).fg);
        colours.is_some_and(|(a, b)| {
            colour::are_far_apart(a, b) && self.depth.reduce(a) != self.depth.reduce(b)
        })
    }

    /// A paint's colour, as a foreground.
    pub fn paint(&self, paint: Paint) -> Style {
        self.ink(self.paints.iter().copied().cycle().nth(paint.index()))
    }

    /// A free colour, as a foreground.
    pub fn colour(&self, number: Digit) -> Style {
        self.ink(self.colours.iter().copied().cycle().nth(number.get().saturating_sub(1).into()))
    }

    /// Reduces a finished frame to what the terminal can show. Call it last, once a frame.
    pub fn adapt(&self, frame: &mut Buffer) {
        if self.depth == ColourDepth::True && !self.ascii {
            return;
        }
        // Neighbouring cells mostly share their colours, so the last result is reused.
        let (mut wanted, mut shown) = ([Color::Reset; 2], [Color::Reset; 2]);
        for cell in &mut frame.content {
            if wanted != [cell.fg, cell.bg] {
                wanted = [cell.fg, cell.bg];
                shown = wanted.map(|colour| self.depth.reduce(colour));
            }
            [cell.fg, cell.bg] = shown;
            if self.ascii
                && let Some(glyph) = cell.symbol().chars().next()
                && self.glyph(glyph) != glyph
            {
                cell.set_char(self.glyph(glyph));
            }
        }
    }

    /// The glyph itself, or what stands for it in the ASCII set.
    pub fn glyph(&self, glyph: char) -> char {
        if self.ascii { ascii::stand_in(glyph) } else { glyph }
    }

    fn ink(&self, colour: Option<Color>) -> Style {
        Style { fg: colour.filter(|_| self.text.fg.is_some()), ..Style::new() }
    }

    fn blank() -> Self {
        let none = Style::new();
        Self {
            text: none,
            dim: none,
            title: none,
            accent: none,
            key: none,
            error: none,
            warning: none,
            success: none,
            selected: none,
            bar: none,
            border: none,
            board: BoardStyles::default(),
            large_digits: false,
            letters: false,
            hues: Vec::new(),
            paints: Vec::new(),
            colours: Vec::new(),
            depth: ColourDepth::True,
            ascii: false,
        }
    }
}
