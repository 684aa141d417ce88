//! The words that rule texts use for colours. Every colour is named by these tables.

use std::fmt;

use super::Colour;

/// Each word with its hue in degrees, how far from that it stretches, and its usual lightness.
const HUES: [(&str, f32, f32, f32); 17] = [
    ("red", 0.0, 32.0, 0.6),
    ("orange", 30.0, 24.0, 0.55),
    ("yellow", 55.0, 22.0, 0.6),
    ("green", 115.0, 62.0, 0.6),
    ("teal", 172.0, 34.0, 0.45),
    ("blue", 208.0, 48.0, 0.6),
    ("purple", 285.0, 48.0, 0.6),
    ("pink", 320.0, 50.0, 0.75),
    ("brown", 28.0, 30.0, 0.3),
    ("peach", 24.0, 28.0, 0.82),
    ("gold", 48.0, 20.0, 0.55),
    ("lime", 90.0, 40.0, 0.6),
    ("mint", 155.0, 36.0, 0.75),
    ("turquoise", 174.0, 34.0, 0.6),
    ("cyan", 185.0, 30.0, 0.6),
    ("lavender", 268.0, 42.0, 0.8),
    ("magenta", 305.0, 32.0, 0.6),
];
/// How many of [`HUES`] everybody knows.
const PLAIN_HUES: usize = 9;
/// Each word with its usual lightness, and the least and the most that it stretches to.
const GREYS: [(&str, f32, f32, f32); 3] =
    [("black", 0.0, 0.0, 0.3), ("grey", 0.7, 0.2, 0.96), ("white", 1.0, 0.93, 1.0)];

/// A colour as a rule text names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tint {
    pub word: &'static str,
    pub depth: Option<Lightness>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lightness {
    Light,
    Dark,
}

impl Tint {
    pub fn named(word: &str) -> Option<Self> {
        let known = HUES.iter().chain(&GREYS).find(|known| known.0 == word)?;
        Some(Self { word: known.0, depth: None })
    }

    /// The plainest word for a colour.
    pub fn of(colour: Colour) -> Option<Self> {
        let plain = HUES[..PLAIN_HUES].iter().chain(&GREYS);
        Self::nearest(plain.map(|known| Self { word: known.0, depth: None }), colour)
    }

    pub fn nearest(tints: impl IntoIterator<Item = Self>, colour: Colour) -> Option<Self> {
        let fitting = tints.into_iter().filter_map(|tint| Some((tint, tint.misfit(colour)?)));
        fitting.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(tint, _)| tint)
    }

    /// The items whose colour the word suits best, or nearly as well.
    pub fn best_suited<T>(self, coloured: impl Iterator<Item = (T, Colour)>) -> Vec<T> {
        const SPREAD: f32 = 14.0;
        let misfits: Vec<(T, f32)> =
            coloured.filter_map(|(item, colour)| Some((item, self.misfit(colour)?))).collect();
        let best = misfits.iter().map(|it| it.1).fold(f32::MAX, f32::min);
        misfits.into_iter().filter(|it| it.1 <= best + SPREAD).map(|it| it.0).collect()
    }

    /// How badly the word suits a colour, unless nobody would call it that.
    pub fn misfit(self, colour: Colour) -> Option<f32> {
        let [hue, _, lightness, _] = csscolorparser::Color::from(colour.on_white()).to_hsla();
        let off = |usual: f32| match self.depth {
            Some(Lightness::Light) => (lightness - usual.max(0.8)).abs(),
            Some(Lightness::Dark) => (lightness - 0.3).abs(),
            None => (lightness - usual).abs(),
        };
        if colour.is_chromatic() {
            let &(_, centre, reach, usual) = HUES.iter().find(|known| known.0 == self.word)?;
            let turn = 180.0 - ((hue - centre).abs() - 180.0).abs();
            (turn <= reach).then(|| turn + 50.0 * off(usual))
        } else {
            let &(_, usual, least, most) = GREYS.iter().find(|known| known.0 == self.word)?;
            (least..=most).contains(&lightness).then(|| 50.0 * off(usual))
        }
    }
}

/// One of the colours that a theme has a shade for, by the name that rule texts use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hue {
    Grey,
    Red,
    Orange,
    Peach,
    Yellow,
    Green,
    Teal,
    Blue,
    Lilac,
    Purple,
    Pink,
    Brown,
}

impl Hue {
    pub const ALL: [Self; 12] = {
        use Hue::*;
        [Grey, Red, Orange, Peach, Yellow, Green, Teal, Blue, Lilac, Purple, Pink, Brown]
    };

    /// The nearest. Black and white count as grey.
    pub fn of(colour: Colour) -> Self {
        let misfit =
            |hue: Self| Some((hue, Tint { word: hue.word(), depth: None }.misfit(colour)?));
        let fitting = Self::ALL.into_iter().filter_map(misfit);
        fitting.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Self::Grey, |(hue, _)| hue)
    }

    /// The shade in which setters draw a line of this hue.
    pub fn usual_colour(self) -> Colour {
        Colour::rgb(self.entry().1)
    }

    pub fn word(self) -> &'static str {
        self.entry().0
    }

    fn entry(self) -> (&'static str, u32) {
        match self {
            Self::Grey => ("grey", 0xcfcfcf),
            Self::Red => ("red", 0xff6666),
            Self::Orange => ("orange", 0xffa600),
            Self::Peach => ("peach", 0xffccaa),
            Self::Yellow => ("yellow", 0xf7d038),
            Self::Green => ("green", 0x67f067),
            Self::Teal => ("teal", 0x33bbaa),
            Self::Blue => ("blue", 0x2ecbff),
            Self::Lilac => ("lavender", 0xcdb1ec),
            Self::Purple => ("purple", 0xd23be7),
            Self::Pink => ("pink", 0xff8ad0),
            Self::Brown => ("brown", 0x7f5228),
        }
    }
}

impl fmt::Display for Hue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[test]
fn each_hue_names_its_own_shade_and_the_colours_of_the_web() {
    for hue in Hue::ALL {
        assert_eq!(Hue::of(hue.usual_colour()), hue);
    }
    let names = ["lightgreen", "navy", "gold", "silver", "black", "saddlebrown", "#ff000040"];
    let hues = names.map(|name| Hue::of(name.parse().unwrap()).to_string());
    assert_eq!(hues, ["green", "blue", "yellow", "grey", "grey", "brown", "red"]);
}

#[test]
fn a_colour_goes_to_the_nearest_word_that_the_text_uses() {
    let pick = |words: &str, code| {
        Tint::nearest(words.split(' ').filter_map(Tint::named), Colour::rgb(code))
            .map(|tint| tint.word)
    };
    assert_eq!(pick("purple green", 0xf067f0), Some("purple"));
    assert_eq!(pick("lavender pink", 0xf067f0), Some("pink"));
    assert_eq!(pick("orange peach", 0xffccaa), Some("peach"));
    assert_eq!(pick("blue teal", 0x33bbaa), Some("teal"));
    assert_eq!(pick("green grey", 0x2ecbff), None);
}
