//! How keyboard layouts and presets depart from the table's keys.

/// A keyboard layout. Terminals report characters and not positions, so it has to be named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyboardLayout {
    #[default]
    Us,
    Uk,
    German,
    Swiss,
    French,
    Czech,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    #[default]
    Default,
    SudokuPad,
}

/// Commands by name, each with the keys that replace its own.
pub(super) type Changes = &'static [(&'static str, &'static str)];

const WASD: Changes = &[
    ("left", "Left a"),
    ("down", "Down s"),
    ("up", "Up w"),
    ("right", "Right d"),
    ("extend-left", "Shift+Left Ctrl+Left A"),
    ("extend-down", "Shift+Down Ctrl+Down S"),
    ("extend-up", "Shift+Up Ctrl+Up W"),
    ("extend-right", "Shift+Right Ctrl+Right D"),
    ("wall", "E"),
    ("teach", "H"),
    ("select-alike", "l"),
    ("invert-selection", "L"),
    ("solvable", "K"),
    ("pen-mode", "k"),
    ("shade-mode", "j"),
    ("pen-side", "J"),
];
const QWERTZ: Changes = &[("digit-mode", "y z"), ("letter", "-")];
const AZERTY: Changes = &[("digit-mode", "w"), ("wall", "z")];
const ZQSD: Changes = &[
    ("digit-mode", "w"),
    ("left", "Left q"),
    ("up", "Up z"),
    ("extend-left", "Shift+Left Ctrl+Left Q"),
    ("extend-up", "Shift+Up Ctrl+Up Z"),
    ("leave", "Ctrl+Q"),
    ("zoom", "W"),
];

/// What to apply to the table's keys, in order.
pub(super) fn changes(preset: Preset, layout: KeyboardLayout) -> &'static [Changes] {
    match (preset, layout) {
        (Preset::Default, KeyboardLayout::Us | KeyboardLayout::Uk) => &[],
        (Preset::Default, KeyboardLayout::French) => &[AZERTY],
        (Preset::Default, _) => &[QWERTZ],
        (Preset::SudokuPad, KeyboardLayout::Us | KeyboardLayout::Uk) => &[WASD],
        (Preset::SudokuPad, KeyboardLayout::French) => &[WASD, ZQSD],
        (Preset::SudokuPad, _) => &[WASD, QWERTZ],
    }
}

impl Preset {
    pub const ALL: [(&str, Self); 2] = [("default", Self::Default), ("sudokupad", Self::SudokuPad)];
}

impl KeyboardLayout {
    pub const ALL: [(&str, Self); 6] = [
        ("us", Self::Us),
        ("uk", Self::Uk),
        ("german", Self::German),
        ("swiss", Self::Swiss),
        ("french", Self::French),
        ("czech", Self::Czech),
    ];

    /// The other character of each key of the digit row, from 1 to 9 and then 0.
    pub(super) fn digit_row(self) -> &'static str {
        match self {
            Self::Us => "!@#$%^&*()",
            Self::Uk => "!\"£$%^&*()",
            Self::German => "!\"§$%&/()=",
            Self::Swiss => "+\"*ç%&/()=",
            Self::French => "&é\"'(-è_çà",
            Self::Czech => "+ěščřžýáíé",
        }
    }

    /// Whether the digit row needs Shift to type digits.
    pub(super) fn shifts_digits(self) -> bool {
        matches!(self, Self::French | Self::Czech)
    }
}
