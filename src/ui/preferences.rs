//! What the settings mean for the screen and the keys.

use std::io;

use itertools::Itertools;

use super::commands::{Keymap, Layout, Preset};
use super::theme::{Depth, Theme};
use crate::spelling::suggest;
use crate::store::{Flag, Home, Named, Remembered, Settings, source};

const DEPTHS: [&str; 5] = ["auto", "truecolor", "256", "16", "none"];
const GLYPHS: [(&str, bool); 2] = [("unicode", false), ("ascii", true)];

/// A setting that can be changed in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Theme,
    Colours,
    Glyphs,
    Preset,
    Keyboard,
    Flag(Flag),
}

impl Setting {
    pub fn all() -> impl Iterator<Item = Self> {
        let named = [Self::Theme, Self::Colours, Self::Glyphs, Self::Preset, Self::Keyboard];
        named.into_iter().chain(Flag::ALL.map(Self::Flag))
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Theme => "Theme",
            Self::Colours => "Colours",
            Self::Glyphs => "Glyphs",
            Self::Preset => "Keys",
            Self::Keyboard => "Keyboard layout",
            Self::Flag(Flag::PaintWalls) => "Painting draws walls between paints",
            Self::Flag(Flag::HighlightSameDigit) => "Highlight the cursor's digit",
            Self::Flag(Flag::FlagRuledOut) => "Flag marks that a digit rules out",
            Self::Flag(Flag::ClearRuledOut) => "Clear marks that a new digit rules out",
            Self::Flag(Flag::MarkSlots) => "Centre marks keep fixed places",
            Self::Flag(Flag::Mouse) => "Use the mouse",
            Self::Flag(Flag::Clock) => "Show the clock",
        }
    }

    /// Unless it is a flag, the first is the default.
    fn values(self) -> Vec<&'static str> {
        match self {
            Self::Theme => Theme::names().collect(),
            Self::Colours => DEPTHS.into(),
            Self::Glyphs => GLYPHS.map(|(name, _)| name).into(),
            Self::Preset => Preset::ALL.map(|(name, _)| name).into(),
            Self::Keyboard => Layout::ALL.map(|(name, _)| name).into(),
            Self::Flag(_) => vec!["off", "on"],
        }
    }
}

pub struct Preferences {
    pub theme: Theme,
    pub keymap: Keymap,
    pub settings: Settings,
}

impl Preferences {
    /// A setting that makes no sense is added to the settings' problems, and its default holds.
    pub fn new(mut settings: Settings, home: &Home) -> Self {
        let mut problems = Vec::new();
        let ascii = read(&settings.glyphs, |name| look_up(&GLYPHS, name), &mut problems);
        let depth = read(&settings.colours, str::parse, &mut problems);
        let theme = read(&settings.theme, |name| load_theme(name, home), &mut problems);
        let preset = read(&settings.preset, |name| look_up(&Preset::ALL, name), &mut problems);
        let layout = read(&settings.keyboard, |name| look_up(&Layout::ALL, name), &mut problems);

        let theme = theme.unwrap_or_default().with_ascii(ascii.unwrap_or_default());
        let theme = theme.with_depth(depth.unwrap_or_else(Depth::detect));
        let mut keymap = Keymap::new(preset.unwrap_or_default(), layout.unwrap_or_default());
        for binding in &settings.keys {
            let refusal = keymap.rebind(&binding.command, &binding.keys).err();
            problems.extend(refusal.map(|message| (binding.line, message)));
        }
        problems.iter().sorted().for_each(|(line, message)| settings.complain(*line, message));
        Self { theme, keymap, settings }
    }

    pub fn is_on(&self, flag: Flag) -> bool {
        self.settings.is_on(flag)
    }

    pub fn value(&self, setting: Setting) -> &str {
        let Settings { theme, colours, glyphs, preset, keyboard, .. } = &self.settings;
        let named = match setting {
            Setting::Theme => theme,
            Setting::Colours => colours,
            Setting::Glyphs => glyphs,
            Setting::Preset => preset,
            Setting::Keyboard => keyboard,
            Setting::Flag(flag) => return setting.values()[usize::from(self.is_on(flag))],
        };
        named.as_ref().map_or(setting.values()[0], |named| &named.name)
    }

    /// Steps a setting to its next value, or back. It holds even if it cannot be written down.
    pub fn change(&mut self, setting: Setting, forwards: bool, home: &Home) -> io::Result<()> {
        let values = setting.values();
        let step = if forwards { 1 } else { values.len() - 1 };
        let at = values.iter().position(|&value| value == self.value(setting));
        let value = values[at.map_or(0, |at| (at + step) % values.len())];

        let mut settings = std::mem::take(&mut self.settings);
        let mut set = |slot: fn(&mut Settings) -> &mut Option<Named>, remembered| {
            *slot(&mut settings) = Some(Named { name: value.to_owned(), line: 0 });
            remembered
        };
        let remembered = match setting {
            Setting::Theme => set(|all| &mut all.theme, Remembered::Theme(value)),
            Setting::Colours => set(|all| &mut all.colours, Remembered::Colours(value)),
            Setting::Glyphs => set(|all| &mut all.glyphs, Remembered::Glyphs(value)),
            Setting::Preset => set(|all| &mut all.preset, Remembered::Preset(value)),
            Setting::Keyboard => set(|all| &mut all.keyboard, Remembered::Keyboard(value)),
            Setting::Flag(flag) => {
                settings.set_flag(flag, !settings.is_on(flag));
                Remembered::Flag(flag, settings.is_on(flag))
            }
        };
        *self = Self::new(settings, home);
        home.remember(remembered)
    }
}

/// What a word of the settings stands for, if it is there and makes sense.
fn read<T>(
    named: &Option<Named>,
    meaning: impl Fn(&str) -> Result<T, String>,
    problems: &mut Vec<(usize, String)>,
) -> Option<T> {
    let Named { name, line } = named.as_ref()?;
    meaning(name).map_err(|message| problems.push((*line, message))).ok()
}

fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Result<T, String> {
    let found = table.iter().find(|(known, _)| *known == name).map(|&(_, meaning)| meaning);
    found.ok_or_else(|| {
        format!("`{name}` is not one of {}", table.iter().map(|(known, _)| known).join(", "))
    })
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
