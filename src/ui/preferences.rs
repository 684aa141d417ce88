//! What the settings mean for the screen and the keys.

use std::io;

use itertools::{Itertools, chain};

use super::commands::{KeyboardLayout, Keymap, Preset};
use super::terminal::graphics::CharacterSize;
use super::terminal::probe::Wish;
use super::theme::{ColourDepth, Theme};
use crate::spelling::suggest;
use crate::store::{Flag, Home, Pick, Picked, SettingValue, Settings, source};

/// `auto` leaves it to the terminal.
const DEPTHS: [(&str, Option<ColourDepth>); 5] = [
    ("auto", None),
    ("truecolor", Some(ColourDepth::True)),
    ("256", Some(ColourDepth::Ansi256)),
    ("16", Some(ColourDepth::Ansi16)),
    ("none", Some(ColourDepth::None)),
];
const GLYPHS: [(&str, bool); 2] = [("unicode", false), ("ascii", true)];

/// A setting that can be changed in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Pick(Pick),
    Flag(Flag),
}

impl Setting {
    pub fn all() -> impl Iterator<Item = Self> {
        chain(Pick::ALL.map(Self::Pick), Flag::ALL.map(Self::Flag))
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Pick(Pick::Theme) => "Theme",
            Self::Pick(Pick::Colours) => "Colours",
            Self::Pick(Pick::Glyphs) => "Glyphs",
            Self::Pick(Pick::Graphics) => "Draw the board in pixels",
            Self::Pick(Pick::Preset) => "Keys",
            Self::Pick(Pick::Keyboard) => "Keyboard layout",
            Self::Flag(Flag::PaintWalls) => "Painting draws walls between paints",
            Self::Flag(Flag::HighlightSameDigit) => "Highlight the cursor's digit",
            Self::Flag(Flag::FlagRuledOut) => "Flag marks that a digit rules out",
            Self::Flag(Flag::ClearRuledOut) => "Clear marks that a new digit rules out",
            Self::Flag(Flag::LooseMarks) => "Hints and checks ignore centre marks",
            Self::Flag(Flag::MarkSlots) => "Centre marks keep fixed places",
            Self::Flag(Flag::LargeDigits) => "Large digits where cells have room",
            Self::Flag(Flag::Letters) => "Letters on all lines and colours",
            Self::Flag(Flag::Mouse) => "Use the mouse",
            Self::Flag(Flag::Clock) => "Show the clock",
        }
    }

    /// The values that it can take. Except for a flag, the first is the default.
    fn values(self) -> Vec<&'static str> {
        match self {
            Self::Pick(Pick::Theme) => Theme::names().collect(),
            Self::Pick(Pick::Colours) => DEPTHS.map(|(name, _)| name).into(),
            Self::Pick(Pick::Glyphs) => GLYPHS.map(|(name, _)| name).into(),
            Self::Pick(Pick::Graphics) => Wish::ALL.map(|(name, _)| name).into(),
            Self::Pick(Pick::Preset) => Preset::ALL.map(|(name, _)| name).into(),
            Self::Pick(Pick::Keyboard) => KeyboardLayout::ALL.map(|(name, _)| name).into(),
            Self::Flag(_) => vec!["off", "on"],
        }
    }
}

pub struct Preferences {
    pub theme: Theme,
    pub keymap: Keymap,
    pub graphics: Wish,
    /// The size of a character, while boards are drawn in pixels.
    pub pixels: Option<CharacterSize>,
    pub settings: Settings,
}

impl Preferences {
    /// A setting that makes no sense is added to the settings' problems, and its default holds.
    pub fn new(settings: Settings, home: &Home) -> Self {
        Self::with_pixels(settings, home, None)
    }

    pub fn set_pixels(&mut self, pixels: Option<CharacterSize>, home: &Home) {
        if pixels != self.pixels {
            *self = Self::with_pixels(std::mem::take(&mut self.settings), home, pixels);
        }
    }

    fn with_pixels(mut settings: Settings, home: &Home, pixels: Option<CharacterSize>) -> Self {
        let mut reader = Reader { settings: &settings, problems: Vec::new() };
        let theme = reader.read(Pick::Theme, |name| load_theme(name, home));
        let ascii = reader.look_up(Pick::Glyphs, &GLYPHS);
        let depth = reader.look_up(Pick::Colours, &DEPTHS).flatten();
        let preset = reader.look_up(Pick::Preset, &Preset::ALL);
        let layout = reader.look_up(Pick::Keyboard, &KeyboardLayout::ALL);
        let graphics = reader.look_up(Pick::Graphics, &Wish::ALL).unwrap_or_default();
        let mut problems = reader.problems;

        let theme = theme.unwrap_or_default().with_ascii(ascii.unwrap_or_default());
        let mut theme = theme.with_depth(depth.unwrap_or_else(|| match ColourDepth::detect() {
            // A terminal that shows pictures has true colour. The text needs that for its
            // background to match the picture's.
            ColourDepth::Ansi16 | ColourDepth::Ansi256 if pixels.is_some() => ColourDepth::True,
            depth => depth,
        }));
        theme.large_digits = settings.is_on(Flag::LargeDigits);
        theme.letters = settings.is_on(Flag::Letters);
        let mut keymap = Keymap::new(preset.unwrap_or_default(), layout.unwrap_or_default());
        for binding in &settings.keys {
            let refusal = keymap.rebind(&binding.command, &binding.keys).err();
            problems.extend(refusal.map(|message| (binding.line, message)));
        }
        problems.iter().sorted().for_each(|(line, message)| settings.complain(*line, message));
        Self { theme, keymap, graphics, pixels, settings }
    }

    pub fn is_on(&self, flag: Flag) -> bool {
        self.settings.is_on(flag)
    }

    pub fn value(&self, setting: Setting) -> &str {
        let values = setting.values();
        match setting {
            Setting::Pick(pick) => self.settings.picked(pick).map_or(values[0], |it| &it.name),
            Setting::Flag(flag) => values[usize::from(self.is_on(flag))],
        }
    }

    /// Steps a setting to its next value, or back. The change applies even if saving it fails.
    pub fn change(&mut self, setting: Setting, forwards: bool, home: &Home) -> io::Result<()> {
        let values = setting.values();
        let step = if forwards { 1 } else { values.len() - 1 };
        let at = values.iter().position(|&value| value == self.value(setting));
        let value = values[at.map_or(0, |at| (at + step) % values.len())];

        let assignment = match setting {
            Setting::Pick(pick) => SettingValue::Pick(pick, value),
            Setting::Flag(flag) => SettingValue::Flag(flag, !self.is_on(flag)),
        };
        self.settings.assign(assignment);
        *self = Self::with_pixels(std::mem::take(&mut self.settings), home, self.pixels);
        home.remember(assignment)
    }
}

/// Finds what the names in the settings stand for, and notes the line of each that makes no sense.
struct Reader<'a> {
    settings: &'a Settings,
    problems: Vec<(usize, String)>,
}

impl Reader<'_> {
    fn read<T>(&mut self, pick: Pick, meaning: impl Fn(&str) -> Result<T, String>) -> Option<T> {
        let Picked { name, line } = self.settings.picked(pick)?;
        meaning(name).map_err(|message| self.problems.push((*line, message))).ok()
    }

    fn look_up<T: Copy>(&mut self, pick: Pick, table: &[(&str, T)]) -> Option<T> {
        self.read(pick, |name| {
            let found = table.iter().find(|(known, _)| *known == name).map(|&(_, meaning)| meaning);
            let known = table.iter().map(|(known, _)| known).join(", ");
            found.ok_or(format!("`{name}` is not one of {known}"))
        })
    }
}

/// A built-in theme, or a file whose path starts from the settings' folder.
fn load_theme(name: &str, home: &Home) -> Result<Theme, String> {
    if let Some(theme) = Theme::named(&name.to_lowercase()) {
        return Ok(theme);
    }
    let path = home.settings_file().with_file_name("").join(name);
    if !path.is_file() {
        return Err(format!("there is no theme `{name}`{}", suggest(name, Theme::names())));
    }
    let file = source::read(&path.to_string_lossy()).map_err(|error| error.to_string())?;
    Theme::parse(&file.text).map_err(|error| format!("in {name}, {error}"))
}
