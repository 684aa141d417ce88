//! The settings file. A bad setting is named and skipped, and the rest still hold.
//!
//! The names of themes, keys and commands mean nothing here. They are passed on with their lines,
//! for the interface to judge.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Range;

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Home;
use crate::coach::Level;
use crate::formats::text::{decode, printable, with_plain_lines};
use crate::game::Habits;
use crate::spelling::suggest;

const MAX_BYTES: u64 = 64 << 10;
/// Each line that is not TOML costs another parse.
const MAX_BROKEN_LINES: usize = 20;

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
    Mouse,
    Clock,
    MarkSlots,
}

impl Flag {
    pub const ALL: [Self; 7] = [
        Self::PaintWalls,
        Self::HighlightSameDigit,
        Self::FlagRuledOut,
        Self::ClearRuledOut,
        Self::Mouse,
        Self::Clock,
        Self::MarkSlots,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::PaintWalls => "paint-walls",
            Self::HighlightSameDigit => "highlight-same-digit",
            Self::FlagRuledOut => "flag-ruled-out",
            Self::ClearRuledOut => "clear-ruled-out",
            Self::Mouse => "mouse",
            Self::Clock => "clock",
            Self::MarkSlots => "mark-slots",
        }
    }
}

/// A word from the file, and its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    pub name: String,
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
    pub theme: Option<Named>,
    pub colours: Option<Named>,
    pub glyphs: Option<Named>,
    pub preset: Option<Named>,
    pub keyboard: Option<Named>,
    pub keys: Vec<Binding>,
    flags: BTreeMap<Flag, bool>,
    /// What is wrong with the file, each with its line.
    pub problems: Vec<String>,
}

/// A setting that was changed in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remembered<'a> {
    Checking(Level),
    Flag(Flag, bool),
    Theme(&'a str),
    Colours(&'a str),
    Glyphs(&'a str),
    Preset(&'a str),
    Keyboard(&'a str),
}

type Value<'a> = Spanned<DeValue<'a>>;

impl Settings {
    pub fn parse(text: &str) -> Self {
        let mut settings = Self::default();
        let text = settings.without_broken_lines(with_plain_lines(text));
        let table = DeTable::parse(&text).map(Spanned::into_inner).unwrap_or_default();
        for (key, value) in table.iter().sorted_by_key(|(key, _)| key.span().start) {
            let (name, line) = (key.get_ref().to_lowercase(), line_at(&text, key.span().start));
            let outcome = match value.get_ref() {
                DeValue::Table(keys) if name == "keys" => {
                    settings.bind(keys, &text);
                    Ok(())
                }
                _ => settings.set(&name.replace('_', "-"), value, line),
            };
            outcome.unwrap_or_else(|message| settings.complain(line, &message));
        }
        settings
    }

    pub fn is_on(&self, flag: Flag) -> bool {
        let by_default = !matches!(flag, Flag::PaintWalls | Flag::ClearRuledOut | Flag::MarkSlots);
        self.flags.get(&flag).copied().unwrap_or(by_default)
    }

    pub fn set_flag(&mut self, flag: Flag, on: bool) {
        self.flags.insert(flag, on);
    }

    pub fn habits(&self) -> Habits {
        Habits {
            paint_walls: self.is_on(Flag::PaintWalls),
            clear_marks: self.is_on(Flag::ClearRuledOut),
        }
    }

    /// Adds to the `problems`.
    pub fn complain(&mut self, line: usize, message: &str) {
        let message: String = printable(message).replace('\n', " ").chars().take(300).collect();
        self.problems.push(format!("settings.toml, line {line}: {message}"));
    }

    /// Blanks each line that keeps `text` from being TOML.
    fn without_broken_lines(&mut self, mut text: String) -> String {
        for _ in 0..MAX_BROKEN_LINES {
            let Err(error) = DeTable::parse(&text) else { return text };
            let at = error.span().map_or(0, |span| span.start).min(text.trim_end().len());
            let line = line_at(&text, at);
            self.complain(line, error.message());
            let blanked = |(kept, number)| if number == line { "" } else { kept };
            text = text.split('\n').zip(1..).map(blanked).join("\n");
        }
        self.problems.push("settings.toml has too many mistakes, and is not used".to_owned());
        String::new()
    }

    fn words(&mut self) -> [(&'static str, &mut Option<Named>); 5] {
        [
            ("theme", &mut self.theme),
            ("colours", &mut self.colours),
            ("glyphs", &mut self.glyphs),
            ("preset", &mut self.preset),
            ("keyboard", &mut self.keyboard),
        ]
    }

    fn set(&mut self, name: &str, value: &Value, line: usize) -> Result<(), String> {
        let lowercase = || word(value).map(|word| word.trim().to_lowercase());
        if let Some(flag) = Flag::ALL.into_iter().find(|flag| flag.name() == name) {
            let on = value.get_ref().as_bool().ok_or(format!("`{name}` must be true or false"))?;
            self.set_flag(flag, on);
        } else if let Some((_, slot)) = self.words().into_iter().find(|(known, _)| *known == name) {
            // A theme may be a path, in which case matters.
            let written = if name == "theme" { word(value) } else { lowercase() };
            let name = written.ok_or(format!("`{name}` must be a name in quotes"))?;
            *slot = Some(Named { name, line });
        } else if name == "checking" {
            let level = LEVELS.iter().find(|(known, _)| lowercase().as_deref() == Some(known));
            let levels = LEVELS.iter().map(|(known, _)| format!("\"{known}\"")).join(", ");
            self.checking = level.ok_or(format!("`checking` must be one of {levels}"))?.1;
        } else if name == "keys" {
            return Err("`keys` must be a table: write [keys] on a line of its own".to_owned());
        } else {
            return Err(format!("there is no setting `{name}`{}", suggest(name, Self::names())));
        }
        Ok(())
    }

    fn names() -> impl Iterator<Item = &'static str> {
        let words = Self::default().words().map(|(name, _)| name);
        words.into_iter().chain(Flag::ALL.map(Flag::name)).chain(["checking", "keys"])
    }

    fn bind(&mut self, table: &DeTable, text: &str) {
        for (command, value) in table.iter().sorted_by_key(|(key, _)| key.span().start) {
            let line = line_at(text, command.span().start);
            let command = printable(&command.get_ref().to_lowercase().replace('_', "-"));
            let keys = match value.get_ref() {
                DeValue::Array(keys) => keys.iter().map(word).collect(),
                _ => word(value).map(|key| vec![key]),
            };
            match keys {
                Some(keys) => self.keys.push(Binding { command, keys, line }),
                None if Self::names().any(|name| name == command) => {
                    self.complain(line, &format!("`{command}` belongs above [keys]"));
                }
                None => self.complain(line, &format!("`{command}` takes a key or a list of keys")),
            }
        }
    }
}

/// Text, or a number such as the 256 in `colours = 256`.
fn word(value: &Value) -> Option<String> {
    match value.get_ref() {
        DeValue::String(text) => Some(printable(text)),
        DeValue::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

fn line_at(text: &str, at: usize) -> usize {
    text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1
}

impl Remembered<'_> {
    fn entry(self) -> (&'static str, toml::Value) {
        match self {
            Self::Checking(level) => {
                let name = LEVELS.iter().find(|(_, known)| *known == level).map(|(name, _)| *name);
                ("checking", name.unwrap_or_default().into())
            }
            Self::Flag(flag, on) => (flag.name(), on.into()),
            Self::Theme(name) => ("theme", name.into()),
            Self::Colours(name) => ("colours", name.into()),
            Self::Glyphs(name) => ("glyphs", name.into()),
            Self::Preset(name) => ("preset", name.into()),
            Self::Keyboard(name) => ("keyboard", name.into()),
        }
    }

    /// `text` with this one value changed or added, and all else as the player wrote it.
    fn written_into(self, text: &str) -> String {
        let (name, value) = self.entry();
        let (table, _) = DeTable::parse_recoverable(text);
        let is_ours = |key: &str| key.to_lowercase().replace('_', "-") == name;
        let span: Option<Range<usize>> = (table.get_ref().iter())
            .find(|(key, value)| is_ours(key.get_ref()) && !value.get_ref().is_table())
            .map(|(_, value)| value.span());
        match span.and_then(|span| text.get(..span.start).zip(text.get(span.end..))) {
            Some((before, after)) => format!("{before}{value}{after}"),
            None => format!("{name} = {value}\n{text}"),
        }
    }
}

impl Home {
    /// The defaults, as far as the file does not say otherwise or cannot be read.
    pub fn settings(&self) -> Settings {
        match self.settings_text() {
            Ok(text) => Settings::parse(&text),
            Err(cause) => {
                let problems = vec![format!("cannot read settings.toml: {cause}")];
                Settings { problems, ..Settings::default() }
            }
        }
    }

    /// Writes one setting into the file.
    pub fn remember(&self, setting: Remembered) -> io::Result<()> {
        let text = setting.written_into(&self.settings_text()?);
        // The file may be a link into somebody's dotfiles, which is to stay one.
        let path = self.settings_file().canonicalize().unwrap_or_else(|_| self.settings_file());
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        if let Ok(permissions) = fs::metadata(&path).map(|old| old.permissions()) {
            if permissions.readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            file.as_file().set_permissions(permissions)?;
        }
        file.write_all(text.as_bytes())?;
        file.persist(&path)?;
        Ok(())
    }

    fn settings_text(&self) -> io::Result<String> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let mut bytes = Vec::new();
        let file = File::open(self.settings_file());
        match file.and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
            Err(error) if !matches!(error.kind(), NotFound | NotADirectory) => Err(error),
            Ok(length) if length as u64 > MAX_BYTES => {
                Err(io::Error::other(format!("it is over {} KiB", MAX_BYTES >> 10)))
            }
            _ => Ok(decode(&bytes)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bad_setting_is_named_with_its_line_and_the_rest_hold() {
        let settings = Settings::parse(
            "\u{feff}theme = \"Mine.toml\"\r\nchecking = \"lots\"\nmouse = \"no\"\nglyphs = ascii\n\
             thmee = \"dark\"\nColours = 256\nPaint_Walls = true\n\
             [keys]\nundo = [\"u\", \"ctrl+z\"]\nredo = true\nclock = false\nhelp = \"F1\"",
        );
        let problems = settings.problems.iter().sorted().collect_vec();
        let expected = [
            "10: `redo` takes a key",
            "11: `clock` belongs above [keys]",
            "2: `checking` must be one of",
            "3: `mouse` must be true or false",
            "4: ",
            "5: there is no setting `thmee`; did you mean `theme`?",
        ];
        assert_eq!(problems.len(), expected.len(), "{problems:?}");
        for (problem, expected) in problems.into_iter().zip(expected) {
            assert!(problem.starts_with(&format!("settings.toml, line {expected}")), "{problem}");
        }
        assert_eq!(settings.theme, Some(Named { name: "Mine.toml".into(), line: 1 }));
        assert_eq!(settings.colours, Some(Named { name: "256".into(), line: 6 }));
        assert!(settings.is_on(Flag::PaintWalls) && settings.is_on(Flag::Mouse));
        let keys = settings.keys.iter().map(|key| (&*key.command, key.keys.len(), key.line));
        assert_eq!(keys.collect_vec(), [("undo", 2, 9), ("help", 1, 12)]);
    }

    #[test]
    fn the_manual_names_every_setting_and_its_example_is_sound() {
        let manual = include_str!("../../docs/settings.md");
        for name in Settings::names().filter(|&name| name != "keys") {
            assert!(manual.contains(&format!("| `{name}` |")), "{name}");
        }
        for flag in Flag::ALL {
            let default = Settings::default().is_on(flag);
            assert!(manual.contains(&format!("| `{}` | `{default}`", flag.name())), "{flag:?}");
        }
        let example =
            Settings::parse(manual.split("```").nth(1).unwrap().trim_start_matches("toml"));
        assert_eq!((example.keys.len(), example.problems), (3, vec![]));
    }

    #[test]
    fn a_file_that_is_no_toml_gives_the_defaults() {
        for text in ["\u{1b}[2J\n".repeat(99), "a = [".repeat(9000), "theme = \"\"\"\n\n".into()] {
            let settings = Settings::parse(&text);
            assert!(
                !settings.problems.is_empty() && !settings.problems.concat().contains('\u{1b}')
            );
            assert_eq!(Settings { problems: Vec::new(), ..settings }, Settings::default());
        }
    }

    #[test]
    fn remembering_changes_one_value_and_keeps_the_comments() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("new"));
        home.remember(Remembered::Checking(Level::Basic)).unwrap();
        assert_eq!(home.settings().checking, Level::Basic);

        let written = "# mine\nchecking = 'off' # no spoilers\noops\n[keys]\nmouse = 'm'\n";
        fs::write(home.settings_file(), written).unwrap();
        home.remember(Remembered::Checking(Level::Deep)).unwrap();
        home.remember(Remembered::Flag(Flag::Mouse, false)).unwrap();
        let expected = format!("mouse = false\n{}", written.replace("'off'", "\"deep\""));
        assert_eq!(fs::read_to_string(home.settings_file()).unwrap(), expected);
    }
}
