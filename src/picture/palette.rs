//! The colours that clues are drawn in, and what becomes of a setter's colours on dark paper.
//!
//! Rule texts name colours, so each keeps its name: a black dot stays black, yellow never darkens
//! to olive, and light grey stays lighter than dark grey. Only the paper and the ink change places.

use csscolorparser::Color;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::geometry::{distance, middle};
use crate::colour::{Colour, Hue};
use crate::puzzle::{Draft, Drawing, Form, LineStyle, Point, Rectangle};

/// A shape smaller than this is a dot: no digit is read against it, so it keeps its colour.
const DOT: f32 = 0.56;
/// A line this thick is a background for digits, as shading is.
const BROAD: f32 = 0.2;

#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    pub paper: Colour,
    pub ink: Colour,
    /// For the numbers and letters of clues.
    pub clue: Colour,
    pub cage: Colour,
    pub fog: Colour,
    /// The colour of a line of each hue, in the order of [`Hue::ALL`].
    pub hues: [Colour; Hue::ALL.len()],
    /// Whether lines and shading are lettered even where their colours differ.
    pub has_letters: bool,
}

impl Palette {
    /// Black on white, in the colours that setters use.
    pub fn of_setters() -> Self {
        let black = Colour::BLACK;
        Self {
            paper: Colour::WHITE,
            ink: black,
            clue: black,
            cage: black,
            fog: Colour::rgb(0xb8b8b8),
            hues: Hue::ALL.map(Hue::usual_colour),
            has_letters: true,
        }
    }

    pub fn hue(&self, hue: Hue) -> Colour {
        self.hues[hue as usize]
    }

    pub fn is_dark(&self) -> bool {
        self.paper.brightness() < 0.5
    }

    /// Adapts drawings made for white paper to this palette. They must be in the order of painting.
    pub(super) fn adapt(&self, drawings: &mut [Drawing]) {
        // Whatever is drawn on a dot keeps its colour, which the setter chose to contrast with it.
        let mut dots: FxHashMap<[i32; 2], Rectangle> = FxHashMap::default();
        let near = |at: Point| [at.row, at.col].map(|place| (place * 2.0).round() as i32);
        for drawing in drawings {
            let is_on_dot = middle(drawing).is_some_and(|at| {
                let dot = dots.get(&near(at)).filter(|_| is_small(drawing));
                dot.is_some_and(|dot| distance(dot.centre, at) < dot.width / 2.0)
            });
            match drawing.form {
                _ if !self.is_dark() => self.whiten(drawing),
                _ if is_on_dot => {}
                Form::Shape(dot) if is_dot(drawing) => {
                    dots.insert(near(dot.centre), dot);
                    self.keep_dot(drawing);
                }
                _ => self.darken(drawing),
            }
        }
    }

    /// On light paper, turns white into the paper's colour, so that masks match it exactly.
    fn whiten(&self, drawing: &mut Drawing) {
        let line = drawing.line.as_mut().map(|line| &mut line.colour);
        for colour in drawing.fill.iter_mut().chain(line).filter(|it| is_paper(**it)) {
            *colour = Colour { alpha: colour.alpha, ..self.paper };
        }
    }

    fn keep_dot(&self, drawing: &mut Drawing) {
        let fill = drawing.fill.map(|fill| fill.faded(drawing.opacity).on_white());
        let rim = match (fill, drawing.line_colour()) {
            (Some(fill), _) if fill.brightness() < 0.3 => Some(self.ink),
            (_, rim) => rim.map(Colour::on_white),
        };
        drawing.line = rim.map(|rim| LineStyle::new(rim, drawing.thickness().max(0.025)));
        (drawing.fill, drawing.opacity) = (fill, 1.0);
    }

    fn darken(&self, drawing: &mut Drawing) {
        let opacity = std::mem::replace(&mut drawing.opacity, 1.0);
        let is_ground = match drawing.form {
            Form::Text(_) => false,
            _ => !is_small(drawing),
        };
        let is_broad = drawing.thickness() >= BROAD;
        let tone = |colour: Colour, is_ground: bool| self.tone(colour.faded(opacity), is_ground);
        if let Some(line) = &mut drawing.line {
            line.colour = tone(line.colour, is_broad);
        }
        if let Form::Cage { label_colour, .. } = &mut drawing.form {
            *label_colour = tone(*label_colour, false);
        }
        match drawing.fill {
            Some(fill) if is_ground && fill.faded(opacity).is_black() => {
                let rim = LineStyle::new(self.ink.faded(0.6), 0.02);
                drawing.line = drawing.line.or(Some(rim));
            }
            fill => drawing.fill = fill.map(|fill| tone(fill, is_ground)),
        }
    }

    /// A colour as shown on dark paper. A background for digits (`is_ground`) is darkened, but not
    /// so far that it would be called by another name.
    fn tone(&self, colour: Colour, is_ground: bool) -> Colour {
        if is_paper(colour) {
            return Colour { alpha: colour.alpha, ..self.paper };
        } else if colour.is_black() {
            return self.ink;
        }
        let [angle, saturation, value, _] = Color::from(colour.on_white()).to_hsva();
        let (saturation, value) = match (Hue::of(colour), is_ground) {
            (Hue::Grey, true) => (saturation, 0.16 + 0.28 * value),
            (Hue::Grey, false) => (saturation, 0.4 + 0.38 * value),
            (Hue::Brown, _) => (saturation, 0.3 + 0.45 * value),
            (_, false) => (saturation, 0.55 + 0.4 * value),
            (Hue::Yellow | Hue::Orange | Hue::Peach, true) => {
                (0.25 + 0.6 * saturation, 0.78 * value)
            }
            (Hue::Pink | Hue::Lilac, true) => (0.15 + 0.7 * saturation, 0.72 * value),
            (_, true) => (0.25 + 0.6 * saturation, 0.12 + 0.46 * value),
        };
        self.as_translucent(
            Color::from_hsva(angle, saturation, value, 1.0).into(),
            colour.opacity(),
        )
    }

    /// The colour that looks like `target` on the paper, and is as near `opacity` as can be.
    fn as_translucent(&self, target: Colour, opacity: f32) -> Colour {
        let parts = |it: Colour| [it.red, it.green, it.blue].map(f32::from);
        let (target, paper) = (parts(target), parts(self.paper));
        let needed = (0..3).map(|part| (target[part] - paper[part]) / (255.0 - paper[part]));
        let opacity = needed.fold(opacity.max(0.05), f32::max);
        let [red, green, blue] =
            [0, 1, 2].map(|part| (paper[part] + (target[part] - paper[part]) / opacity) as u8);
        Colour { red, green, blue, alpha: u8::MAX }.faded(opacity)
    }
}

fn is_paper(colour: Colour) -> bool {
    Colour { alpha: u8::MAX, ..colour }.is_white()
}

fn is_small(drawing: &Drawing) -> bool {
    let size = super::outline::bounds(drawing).map(|bounds| bounds.size());
    matches!(drawing.form, Form::Text(_)) || size.is_some_and(|it| it.row.max(it.col) < DOT)
}

fn is_dot(drawing: &Drawing) -> bool {
    is_small(drawing) && drawing.fill.is_some() && !drawing.is_mask()
}

/// Whether the rules speak of black or white things that dark paper would turn into their opposite.
pub fn needs_white_paper(puzzle: &Draft) -> bool {
    const STROKES: [&str; 8] =
        ["line", "arrow", "cage", "border", "outline", "number", "digit", "clue"];
    const AREAS: [&str; 5] = ["circle", "square", "diamond", "cell", "shape"];
    let mut drawings = puzzle.drawings.iter().chain(&puzzle.artwork).peekable();
    let Some(text) = puzzle.text.as_ref().filter(|_| drawings.peek().is_some()) else {
        return false;
    };
    let has_areas = drawings.any(|it| matches!(it.form, Form::Shape(_)) && !is_small(it));
    let is_turned = |word: &str| {
        let word = word.trim_end_matches('s');
        STROKES.contains(&word) || has_areas && AREAS.contains(&word)
    };
    let text = text.to_lowercase();
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|it| !it.is_empty());
    words
        .tuple_windows()
        .any(|(colour, thing)| matches!(colour, "black" | "white") && is_turned(thing))
}
