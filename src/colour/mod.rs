//! Colours, and the words that setters use for them.

mod names;

use std::fmt;
use std::str::FromStr;

pub use names::{Hue, Lightness, Tint};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    /// From 0 for transparent to 255 for opaque.
    pub alpha: u8,
}

impl Colour {
    pub const BLACK: Self = Self::rgb(0x000000);
    pub const GREY: Self = Self::rgb(0xcfcfcf);
    pub const WHITE: Self = Self::rgb(0xffffff);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn rgb(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self { red, green, blue, alpha: u8::MAX }
    }

    pub fn opacity(self) -> f32 {
        f32::from(self.alpha) / 255.0
    }

    /// The colour at a `share` of its opacity.
    pub fn faded(self, share: f32) -> Self {
        Self { alpha: (f32::from(self.alpha) * share).round() as u8, ..self }
    }

    /// The colour as it looks on an opaque `ground`.
    pub fn over(self, ground: Self) -> Self {
        let mix = |own: u8, under: u8| {
            (f32::from(under) + (f32::from(own) - f32::from(under)) * self.opacity()).round() as u8
        };
        let (red, green) = (mix(self.red, ground.red), mix(self.green, ground.green));
        Self { red, green, blue: mix(self.blue, ground.blue), alpha: u8::MAX }
    }

    /// The colour as its setter saw it. Every judgement of a colour starts from this.
    pub fn on_white(self) -> Self {
        self.over(Self::WHITE)
    }

    /// Whether it is the paper's colour.
    pub fn is_white(self) -> bool {
        self.extremes().0 > 247
    }

    pub fn is_black(self) -> bool {
        !self.is_chromatic() && self.extremes().1 < 64
    }

    /// Whether it is neither black, grey nor white.
    pub fn is_chromatic(self) -> bool {
        let (least, most) = self.extremes();
        most - least > 20
    }

    /// How bright it looks, from 0 to 1.
    pub fn brightness(self) -> f32 {
        let Self { red, green, blue, .. } = self.on_white();
        (0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)) / 255.0
    }

    fn extremes(self) -> (u8, u8) {
        let Self { red, green, blue, .. } = self.on_white();
        (red.min(green).min(blue), red.max(green).max(blue))
    }
}

impl From<csscolorparser::Color> for Colour {
    fn from(colour: csscolorparser::Color) -> Self {
        let [red, green, blue, alpha] = colour.clamp().to_rgba8();
        Self { red, green, blue, alpha }
    }
}

impl From<Colour> for csscolorparser::Color {
    fn from(Colour { red, green, blue, alpha }: Colour) -> Self {
        Self::from_rgba8(red, green, blue, alpha)
    }
}

/// Reads a colour as CSS writes it.
impl FromStr for Colour {
    type Err = csscolorparser::ParseColorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        csscolorparser::parse(text).map(Self::from)
    }
}

/// `#rrggbb`, and two more figures unless it is opaque.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.red, self.green, self.blue)?;
        if self.alpha < u8::MAX { write!(f, "{:02x}", self.alpha) } else { Ok(()) }
    }
}
