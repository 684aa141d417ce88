//! The player's settings.
//!
//! The names of themes, keys and commands are not checked here. They are passed on with their line
//! numbers, for the interface to check.

mod file;
mod parse;

use std::collections::BTreeMap;

use crate::coach::Level;
use crate::formats::text::printable;
use crate::game::Habits;

/// The checking levels, by name.
pub const LEVELS: [(&str, Level); 4] =
    [("off", Level::Off), ("basic", Level::Basic), ("rules", Level::Rules), ("deep", Level::Deep)];

/// A setting that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(clippy::enum_variant_names, reason = "each is named as the file spells it")]
pub enum Flag {
    PaintWalls,
    HighlightSameDigit,
    FlagRuledOut,
    ClearRuledOut,
    LooseMarks,
    Mouse,
    Clock,
    MarkSlots,
    LargeDigits,
    Letters,
}

impl Flag {
    pub const ALL: [Self; 10] = [
        Self::PaintWalls,
        Self::HighlightSameDigit,
        Self::FlagRuledOut,
        Self::ClearRuledOut,
        Self::Mouse,
        Self::Clock,
        Self::MarkSlots,
        Self::LargeDigits,
        Self::Letters,
        Self::LooseMarks,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::PaintWalls => "paint-walls",
            Self::HighlightSameDigit => "highlight-same-digit",
            Self::FlagRuledOut => "flag-ruled-out",
            Self::ClearRuledOut => "clear-ruled-out",
            Self::LooseMarks => "loose-marks",
            Self::Mouse => "mouse",
            Self::Clock => "clock",
            Self::MarkSlots => "mark-slots",
            Self::LargeDigits => "large-digits",
            Self::Letters => "letters",
        }
    }
}

/// A setting whose value is a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pick {
    Theme,
    Colours,
    Glyphs,
    Graphics,
    Preset,
    Keyboard,
}

impl Pick {
    pub const ALL: [Self; 6] =
        [Self::Theme, Self::Colours, Self::Glyphs, Self::Graphics, Self::Preset, Self::Keyboard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Theme => "theme",
            Self::Colours => "colours",
            Self::Glyphs => "glyphs",
            Self::Graphics => "graphics",
            Self::Preset => "preset",
            Self::Keyboard => "keyboard",
        }
    }
}

/// One setting with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingValue<'a> {
    Checking(Level),
    Flag(Flag, bool),
    Pick(Pick, &'a str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picked {
    pub name: String,
    /// Its line in the settings file, or 0 if it was picked in play.
    pub line: usize,
}

/// An entry of `[keys]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    pub command: String,
    pub keys: Vec<String>,
    pub line: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The level that a new game starts at.
    pub checking: Level,
    flags: BTreeMap<Flag, bool>,
    picks: BTreeMap<Pick, Picked>,
    pub keys: Vec<Binding>,
    /// The shell command that writes rules when the player asks.
    pub assistant: Option<String>,
    /// What is wrong with the file, each with its line.
    pub problems: Vec<String>,
}

impl Settings {
    pub fn is_on(&self, flag: Flag) -> bool {
        let by_default = !matches!(
            flag,
            Flag::PaintWalls
                | Flag::ClearRuledOut
                | Flag::LooseMarks
                | Flag::MarkSlots
                | Flag::Letters
        );
        self.flags.get(&flag).copied().unwrap_or(by_default)
    }

    pub fn picked(&self, pick: Pick) -> Option<&Picked> {
        self.picks.get(&pick)
    }

    pub fn habits(&self) -> Habits {
        Habits {
            paint_walls: self.is_on(Flag::PaintWalls),
            clear_marks: self.is_on(Flag::ClearRuledOut),
            loose_marks: self.is_on(Flag::LooseMarks),
        }
    }

    pub fn assign(&mut self, assignment: SettingValue) {
        self.assign_at(0, assignment);
    }

    fn assign_at(&mut self, line: usize, assignment: SettingValue) {
        match assignment {
            SettingValue::Checking(level) => self.checking = level,
            SettingValue::Flag(flag, on) => _ = self.flags.insert(flag, on),
            SettingValue::Pick(pick, name) => {
                self.picks.insert(pick, Picked { name: name.to_owned(), line });
            }
        }
    }

    /// Adds to the `problems`.
    pub fn complain(&mut self, line: usize, message: &str) {
        let message: String = printable(message).replace('\n', " ").chars().take(300).collect();
        self.problems.push(format!("settings.toml, line {line}: {message}"));
    }
}

/// A key in the form that we compare: in lower case, with `-` for `_`.
fn normal_spelling(key: &str) -> String {
    key.to_lowercase().replace('_', "-")
}
