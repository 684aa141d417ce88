//! The characters that the board is drawn with.

use crate::grid::Step;
use crate::rules::{EdgeSymbol, TokenShape};

/// The weight of a line, or of one arm of a junction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Absent,
    Light,
    Heavy,
}

/// The junction with these arms to the north, east, south and west.
pub fn junction(arms: [Weight; 4]) -> char {
    const ALL: [char; 81] = [
        ' ', '╴', '╸', '╷', '┐', '┑', '╻', '┒', '┓', '╶', '─', '╾', '┌', '┬', '┭', '┎', '┰', '┱',
        '╺', '╼', '━', '┍', '┮', '┯', '┏', '┲', '┳', '╵', '┘', '┙', '│', '┤', '┥', '╽', '┧', '┪',
        '└', '┴', '┵', '├', '┼', '┽', '┟', '╁', '╅', '┕', '┶', '┷', '┝', '┾', '┿', '┢', '╆', '╈',
        '╹', '┚', '┛', '╿', '┦', '┩', '┃', '┨', '┫', '┖', '┸', '┹', '┞', '╀', '╃', '┠', '╂', '╉',
        '┗', '┺', '┻', '┡', '╄', '╇', '┣', '╊', '╋',
    ];
    ALL[arms.into_iter().fold(0, |index, arm| 3 * index + arm as usize)]
}

/// A line's character for each set of arms, whose bits are north, east, south and west.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineGlyphs([char; 16]);

impl LineGlyphs {
    pub const THIN: Self =
        Self([' ', '╵', '╶', '╰', '╷', '│', '╭', '├', '╴', '╯', '─', '┴', '╮', '┤', '┬', '┼']);
    pub const HEAVY: Self =
        Self([' ', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋']);
    pub const DOUBLE: Self =
        Self([' ', '║', '═', '╚', '║', '║', '╔', '╠', '═', '╝', '═', '╩', '╗', '╣', '╦', '╬']);

    pub const DOTTED: Self =
        Self([' ', '┇', '┅', '╰', '┇', '┇', '╭', '├', '┅', '╯', '┅', '┴', '╮', '┤', '┬', '┼']);
    /// A pen's line in ASCII. It is all stars, as the line-like characters stand for other lines.
    pub const ASCII: Self = Self(['*'; 16]);

    pub fn glyph(self, arms: u8) -> char {
        self.0[usize::from(arms & 15)]
    }

    pub fn arm(step: Step) -> u8 {
        Step::ORTHOGONAL.iter().position(|&side| side == step).map_or(0, |index| 1 << index)
    }
}

/// The block that fills these quarters, whose bits are in reading order.
pub fn quarters(bits: u8) -> char {
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█']
        [usize::from(bits & 15)]
}

/// The bit of each Braille dot, by row and column.
pub const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

const NO_DOTS: u32 = 0x2800;

fn dots_of(glyph: char) -> Option<u8> {
    u32::from(glyph).checked_sub(NO_DOTS)?.try_into().ok()
}

/// The Braille character with `dots`, and those of `glyph` if that is one too.
pub fn with_dots(glyph: char, dots: u8) -> char {
    match dots | dots_of(glyph).unwrap_or(0) {
        0 => ' ',
        dots => char::from_u32(NO_DOTS + u32::from(dots)).unwrap_or(glyph),
    }
}

/// `glyph` with `dots` removed, or `None` if it is not a Braille character.
pub fn without_dots(glyph: char, dots: u8) -> Option<char> {
    Some(with_dots(' ', dots_of(glyph)? & !dots))
}

/// The arrow nearest to a direction.
pub fn arrow(step: Step) -> char {
    let index = |part: i8| (part.signum() + 1) as usize;
    [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']][index(step.down)][index(step.right)]
}

/// Arrows for these directions in as few characters as will do.
pub fn arrows(steps: &[Step]) -> String {
    let glyph = |&step: &Step| match (step, steps.contains(&step.back())) {
        (Step::W, true) => Some('↔'),
        (Step::N, true) => Some('↕'),
        (Step::E | Step::S, true) => None,
        _ => Some(arrow(step)),
    };
    steps.iter().filter_map(glyph).collect()
}

/// A mark on the edge that `step` crosses.
pub fn edge_mark(symbol: &EdgeSymbol, step: Step) -> String {
    let side = Step::ORTHOGONAL.iter().position(|&side| side == step).unwrap_or(1);
    match symbol {
        EdgeSymbol::Pointer => ["▲", "▶", "▼", "◀"][side],
        EdgeSymbol::Less => ["∨", "<", "∧", ">"][side],
        EdgeSymbol::Diamond => "◆",
        EdgeSymbol::WhiteDot => "○",
        EdgeSymbol::BlackDot => "●",
        EdgeSymbol::Wall => ["═", "║", "═", "║"][side],
        EdgeSymbol::Text(text) => text,
    }
    .to_owned()
}

/// What stands for a shape around a digit where there is no room to draw it.
pub fn brackets(shape: TokenShape, filled: bool) -> [char; 2] {
    match (shape, filled) {
        (TokenShape::Circle, false) => ['(', ')'],
        (TokenShape::Circle, true) => ['◖', '◗'],
        (TokenShape::Square, false) => ['[', ']'],
        (TokenShape::Square, true) => ['▐', '▌'],
        (TokenShape::Diamond, false) => ['‹', '›'],
        (TokenShape::Diamond, true) => ['«', '»'],
    }
}

/// A shape in one character.
pub fn symbol(shape: TokenShape, filled: bool) -> char {
    let pair = match shape {
        TokenShape::Circle => ['○', '●'],
        TokenShape::Square => ['□', '■'],
        TokenShape::Diamond => ['◇', '◆'],
    };
    pair[usize::from(filled)]
}

pub fn raised(figures: &str) -> String {
    respelt(figures, ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'])
}

pub fn lowered(figures: &str) -> String {
    respelt(figures, ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'])
}

/// Replaces each figure with its form in `set`. Letters have no such form, and become lower case.
fn respelt(figures: &str, set: [char; 10]) -> String {
    figures
        .chars()
        .map(|c| c.to_digit(10).map_or(c.to_ascii_lowercase(), |figure| set[figure as usize]))
        .collect()
}

/// The three rows of a large figure from 0 to 9, each of three characters.
pub fn large(figure: u8, weight: Weight) -> [impl Iterator<Item = char>; 3] {
    const HEAVY: [&str; 3] = [
        "┏━┓╺┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓",
        "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫",
        "┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛",
    ];
    const LIGHT: [&str; 3] = [
        "╭─╮╶╮ ╶─╮╶─╮╷ ╷┌─╴╭─╴╶─┐╭─╮╭─╮",
        "│ │ │ ╭─╯ ─┤╰─┤╰─╮├─╮  │├─┤╰─┤",
        "╰─╯╶┴╴└─╴╶─╯  ╵╶─╯╰─╯  ╵╰─╯╶─╯",
    ];
    let rows = if weight == Weight::Heavy { HEAVY } else { LIGHT };
    rows.map(|row| row.chars().skip(3 * usize::from(figure)).take(3))
}
