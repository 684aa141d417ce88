//! The letters that tell lines, shading and shapes apart where their colours do not.

use itertools::Itertools;

use super::elements::Element;
use crate::colour::{Hue, Lightness};
use crate::rules::{Figure, TokenShape};
use crate::ui::theme::Theme;

/// Stands for grey shading where there are no tints.
const GREY_SHADE: char = '░';
/// Two shades of one hue that are this many tenths apart are its light and its dark.
const SHADES_APART: u8 = 2;

/// Things of different sorts are told apart by their shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Sort {
    Band,
    Hairline,
    Shading,
    Circle,
    Square,
    Diamond,
}

/// All that decides an element's letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Look {
    sort: Sort,
    hue: Hue,
    meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Meaning {
    /// A clue, with its kind's letter.
    Known(Option<char>),
    /// A drawing, which has only its colour to go by.
    Drawn { brightness: u8 },
}

pub struct Letters {
    looks: Vec<Look>,
    /// The letter, if any, for each of `looks`.
    letters: Vec<Option<char>>,
}

impl Letters {
    /// `elements` must be only those that fog does not hide, or a letter could give a hidden one
    /// away.
    pub fn of(elements: &[Element], theme: &Theme) -> Self {
        let looks = elements.iter().filter_map(Look::of).unique().collect_vec();
        let own = looks.iter().map(|look| look.letter(&looks)).collect_vec();
        let needed = |(look, &letter): (&Look, &Option<char>)| {
            let is_rival = |(other, &its): (&Look, &Option<char>)| {
                other.sort == look.sort && its != letter && !theme.tells_apart(look.hue, other.hue)
            };
            match look.sort {
                Sort::Shading if theme.paper().is_none() => letter.or(Some(GREY_SHADE)),
                _ => letter.filter(|_| theme.letters || looks.iter().zip(&own).any(is_rival)),
            }
        };
        Self { letters: looks.iter().zip(&own).map(needed).collect(), looks }
    }

    /// The letter that an element needs, if any.
    pub fn on(&self, element: &Element) -> Option<char> {
        let look = Look::of(element)?;
        self.letters[self.looks.iter().position(|&known| known == look)?]
    }

    /// What to call a drawing's colour: "green", or "dark green" beside a light one.
    pub fn colour_name(&self, element: &Element) -> Option<String> {
        let look = Look::of(element)?;
        Some(match look.depth(&self.looks) {
            _ if element.ink?.is_black() => "black".to_owned(),
            _ if element.ink?.is_white() => "white".to_owned(),
            Some(Lightness::Light) => format!("light {}", look.hue),
            Some(Lightness::Dark) => format!("dark {}", look.hue),
            None => look.hue.to_string(),
        })
    }
}

impl Look {
    fn of(element: &Element) -> Option<Self> {
        let (sort, hue, tag) = match element.figure {
            Figure::Line { hue, tag, .. } if element.thin => (Sort::Hairline, hue, tag),
            Figure::Line { hue, tag, .. } => (Sort::Band, hue, tag),
            Figure::Shade { hue, tag, .. } => (Sort::Shading, hue, Some(tag)),
            Figure::Token { shape, .. } if element.clue.is_none() => {
                let sort = match shape {
                    TokenShape::Circle => Sort::Circle,
                    TokenShape::Square => Sort::Square,
                    TokenShape::Diamond => Sort::Diamond,
                };
                (sort, element.ink?.hue, None)
            }
            _ => return None,
        };
        let meaning = match (element.clue, element.ink) {
            (None, Some(ink)) => Meaning::Drawn { brightness: ink.brightness },
            _ => Meaning::Known(tag),
        };
        Some(Self { sort, hue, meaning })
    }

    /// Whether this is the light or the dark shade, if `looks` has both shades of its hue and sort.
    fn depth(self, looks: &[Self]) -> Option<Lightness> {
        let Meaning::Drawn { brightness } = self.meaning else { return None };
        let alike = looks.iter().filter(|other| (other.sort, other.hue) == (self.sort, self.hue));
        let shades = alike.filter_map(|other| match other.meaning {
            Meaning::Drawn { brightness } => Some(brightness),
            Meaning::Known(_) => None,
        });
        let (darkest, lightest) = shades.minmax().into_option()?;
        let is_dark = brightness - darkest < lightest - brightness;
        (lightest - darkest >= SHADES_APART).then_some(if is_dark {
            Lightness::Dark
        } else {
            Lightness::Light
        })
    }

    /// A clue's tag, or else the letter of a drawing's colour: a capital, or lower case for the
    /// lighter of two shades. Grey has none, unless it is the darker of two.
    fn letter(self, looks: &[Self]) -> Option<char> {
        if let Meaning::Known(tag) = self.meaning {
            return tag;
        }
        let capital = match self.hue {
            Hue::Grey => 'E',
            Hue::Peach => 'H',
            Hue::Pink => 'K',
            Hue::Brown => 'W',
            hue => hue.to_string().chars().next()?.to_ascii_uppercase(),
        };
        match (self.hue, self.depth(looks)) {
            (Hue::Grey, None | Some(Lightness::Light)) => None,
            (_, Some(Lightness::Light)) => Some(capital.to_ascii_lowercase()),
            _ => Some(capital),
        }
    }
}
