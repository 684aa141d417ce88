//! Mixing colours, and finding the nearest that a terminal has.

use std::cell::RefCell;

use palette::Srgb;
use palette::color_difference::EuclideanDistance;
use ratatui::style::Color;
use rustc_hash::FxHashMap;

const TRUECOLOR_TERMS: [&str; 6] = ["direct", "kitty", "ghostty", "alacritty", "foot", "wezterm"];

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColourDepth {
    None,
    Ansi16,
    Ansi256,
    True,
}

impl ColourDepth {
    /// What the environment says of the terminal.
    pub fn detect() -> Self {
        Self::from_environment(|name| std::env::var(name).unwrap_or_default())
    }

    pub(super) fn from_environment(variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        let is_truecolor = matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
            || TRUECOLOR_TERMS.iter().any(|name| term.contains(name));
        // xterm and the Windows console accept true colour without announcing it.
        let is_xterm = term.starts_with("xterm") && !variable("XTERM_VERSION").is_empty();
        let is_windows_console = cfg!(windows) && term.is_empty();
        if !variable("NO_COLOR").is_empty() || term == "dumb" || term.starts_with("vt") {
            Self::None
        } else if is_truecolor || is_xterm || is_windows_console {
            Self::True
        } else if term.contains("256") || term.starts_with("xterm") && !term.contains("color") {
            Self::Ansi256
        } else {
            Self::Ansi16
        }
    }

    /// The nearest colour of this depth.
    pub(super) fn reduce(self, colour: Color) -> Color {
        thread_local! {
            /// Searching the palette is slow, and every frame asks for the same few colours.
            static KNOWN: RefCell<FxHashMap<Color, Color>> = RefCell::default();
        }
        match (self, colour) {
            (Self::None, _) => Color::Reset,
            (Self::Ansi16, Color::Rgb(r, g, b)) => nearest_of_16([r, g, b]),
            (Self::Ansi256, Color::Rgb(r, g, b)) => KNOWN.with_borrow_mut(|known| {
                *known.entry(colour).or_insert_with(|| nearest_of_256([r, g, b]))
            }),
            _ => colour,
        }
    }
}

/// `under` with a `share` of `over` mixed in.
pub fn blend(under: Color, over: Color, share: f32) -> Color {
    let (Color::Rgb(r, g, b), Color::Rgb(red, green, blue)) = (under, over) else { return under };
    let mix = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share + 0.5) as u8;
    Color::Rgb(mix(r, red), mix(g, green), mix(b, blue))
}

pub fn is_dark(colour: Color) -> bool {
    brightness(colour).is_some_and(|it| it < 135.0)
}

fn brightness(colour: Color) -> Option<f32> {
    let Color::Rgb(r, g, b) = colour else { return None };
    Some(0.3 * f32::from(r) + 0.59 * f32::from(g) + 0.11 * f32::from(b))
}

pub fn are_far_apart(a: Color, b: Color) -> bool {
    const LEAST_DISTANCE: u32 = 80;
    let (Color::Rgb(r, g, b), Color::Rgb(red, green, blue)) = (a, b) else { return false };
    squared_distance([r, g, b], [red, green, blue]) >= LEAST_DISTANCE.pow(2)
}

/// In sRGB, since by Oklab's distance the quiet paints fall on the same few of the 256 colours.
fn squared_distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    let [a, b] = [a, b].map(|rgb| Srgb::from(rgb.map(f32::from)));
    a.distance_squared(b) as u32
}

/// `ink`, made lighter or darker if its brightness, of 255, is within `contrast` of `ground`'s.
pub fn legible(ink: Color, ground: Color, contrast: f32) -> Color {
    let (Some(own), Some(under)) = (brightness(ink), brightness(ground)) else { return ink };
    let (extreme, wanted) =
        if is_dark(ground) { (u8::MAX, under + contrast) } else { (0, under - contrast) };
    let share = (wanted - own) / (f32::from(extreme) - own);
    if share > 0.0 && share <= 1.0 {
        blend(ink, Color::Rgb(extreme, extreme, extreme), share)
    } else {
        ink
    }
}

/// A colour whose channels differ by less than this counts as grey.
const COLOURFUL: u8 = 26;

fn extremes([r, g, b]: [u8; 3]) -> (u8, u8) {
    (r.min(g).min(b), r.max(g).max(b))
}

/// Plain distance would turn every quiet tint grey, so hue counts for more than brightness.
fn nearest_of_256(rgb: [u8; 3]) -> Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let entry = |index: u8| match index.checked_sub(232) {
        Some(step) => [8 + 10 * step; 3],
        None => [36, 6, 1].map(|unit| LEVELS[usize::from((index - 16) / unit % 6)]),
    };
    let is_grey = |rgb: [u8; 3]| {
        let (low, high) = extremes(rgb);
        high - low < COLOURFUL.max(high / 6)
    };
    let hue = |rgb: [u8; 3]| {
        let (low, high) = extremes(rgb);
        rgb.map(|channel| (u16::from(channel - low) * 100 / u16::from(high - low).max(1)) as u8)
    };
    let distance = |other: [u8; 3]| {
        let turn = if is_grey(rgb) { 0 } else { squared_distance(hue(rgb), hue(other)) };
        squared_distance(rgb, other) + turn
    };
    let alike = (16..=255).filter(|&index| is_grey(entry(index)) == is_grey(rgb));
    alike.min_by_key(|&index| distance(entry(index))).map_or(Color::Reset, Color::Indexed)
}

/// The sixteen vary between terminals, so only hue and rough brightness can be matched.
fn nearest_of_16(rgb: [u8; 3]) -> Color {
    let (low, high) = extremes(rgb);
    if high - low < 2 * COLOURFUL {
        return Color::Indexed(match high {
            0..60 => 0,
            60..170 => 8,
            170..240 => 7,
            240.. => 15,
        });
    }
    let [r, g, b] = rgb.map(|channel| u8::from(channel > low.midpoint(high)));
    Color::Indexed(r + 2 * g + 4 * b + if low > 50 && high > 200 { 8 } else { 0 })
}
