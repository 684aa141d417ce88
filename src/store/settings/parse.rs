//! Reading the settings. A bad one is named and skipped, and the rest still hold.

use itertools::{Itertools, chain};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Binding, Flag, LEVELS, Pick, SettingValue, Settings, normal_spelling};
use crate::formats::text::{printable, with_plain_lines};
use crate::spelling::suggest;

/// With this many lines that are not TOML, the file is likely to be something else, and is not
/// used.
const MAX_BROKEN_LINES: usize = 20;

type Value<'a> = Spanned<DeValue<'a>>;
/// A key's line, name and value.
type Entry<'a> = (usize, String, &'a Value<'a>);

impl Settings {
    pub fn parse(text: &str) -> Self {
        let mut settings = Self::default();
        let Some((text, broken)) = without_broken_lines(with_plain_lines(text)) else {
            let problem = "settings.toml has too many mistakes, and is not used".to_owned();
            return Self { problems: vec![problem], ..settings };
        };
        broken.iter().for_each(|(line, message)| settings.complain(*line, message));
        let table = DeTable::parse(&text).map(Spanned::into_inner).unwrap_or_default();
        for (line, name, value) in entries(&table, &text) {
            if let ("keys", DeValue::Table(keys)) = (name.as_str(), value.get_ref()) {
                entries(keys, &text).for_each(|entry| settings.bind(entry));
            } else if let Err(message) = settings.set(line, &name, value) {
                settings.complain(line, &message);
            }
        }
        settings
    }

    fn set(&mut self, line: usize, name: &str, value: &Value) -> Result<(), String> {
        let lowercase = word(value).map(|word| word.trim().to_lowercase());
        if let Some(flag) = Flag::ALL.into_iter().find(|flag| flag.name() == name) {
            let on = value.get_ref().as_bool().ok_or(format!("`{name}` must be true or false"))?;
            self.assign_at(line, SettingValue::Flag(flag, on));
        } else if let Some(pick) = Pick::ALL.into_iter().find(|pick| pick.name() == name) {
            // A theme may be a file's path, so its letter case is kept.
            let picked = if pick == Pick::Theme { word(value) } else { lowercase };
            let picked = picked.ok_or(format!("`{name}` must be a name in quotes"))?;
            self.assign_at(line, SettingValue::Pick(pick, &picked));
        } else if name == "checking" {
            let level = LEVELS.iter().find(|(known, _)| lowercase.as_deref() == Some(known));
            let levels = LEVELS.iter().map(|(known, _)| format!("\"{known}\"")).join(", ");
            self.checking = level.ok_or(format!("`checking` must be one of {levels}"))?.1;
        } else if name == "assistant" {
            let command =
                value.get_ref().as_str().ok_or("`assistant` must be a command in quotes")?;
            self.assistant = Some(command.to_owned()).filter(|it| !it.trim().is_empty());
        } else if name == "keys" {
            return Err("`keys` must be a table: write [keys] on a line of its own".to_owned());
        } else {
            return Err(format!("there is no setting `{name}`{}", suggest(name, names())));
        }
        Ok(())
    }

    fn bind(&mut self, (line, command, value): Entry) {
        let keys = match value.get_ref() {
            DeValue::Array(keys) => keys.iter().map(word).collect(),
            _ => word(value).map(|key| vec![key]),
        };
        match keys {
            Some(keys) => self.keys.push(Binding { command, keys, line }),
            None if names().any(|name| name == command) => {
                self.complain(line, &format!("`{command}` belongs above [keys]"));
            }
            None => self.complain(line, &format!("`{command}` takes a key or a list of keys")),
        }
    }
}

fn names() -> impl Iterator<Item = &'static str> {
    chain!(Pick::ALL.map(Pick::name), Flag::ALL.map(Flag::name), ["checking", "assistant", "keys"])
}

/// `text` with spaces in place of the lines that are not TOML, so that all else stays where it is,
/// and what is wrong with each by its number. `None` if there are too many.
///
/// Each costs another parse, because the parser's own recovery loses sound lines: it takes a title
/// for a key, and the next line for its value.
pub(super) fn without_broken_lines(mut text: String) -> Option<(String, Vec<(usize, String)>)> {
    let mut broken = Vec::new();
    while broken.len() < MAX_BROKEN_LINES {
        let Err(error) = DeTable::parse(&text) else { return Some((text, broken)) };
        let at = error.span().map_or(0, |span| span.start).min(text.trim_end().len());
        let number = line_at(&text, at);
        broken.push((number, error.message().to_owned()));
        let mut lines = text.split('\n').map(str::to_owned).collect_vec();
        lines[number - 1] = " ".repeat(lines[number - 1].len());
        text = lines.join("\n");
    }
    None
}

/// A table's entries in the order of the file.
fn entries<'a>(table: &'a DeTable, text: &str) -> impl Iterator<Item = Entry<'a>> {
    table.iter().sorted_by_key(|(key, _)| key.span().start).map(|(key, value)| {
        (line_at(text, key.span().start), printable(&normal_spelling(key.get_ref())), value)
    })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Picked;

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
        assert_eq!(
            settings.picked(Pick::Theme),
            Some(&Picked { name: "Mine.toml".into(), line: 1 })
        );
        assert_eq!(settings.picked(Pick::Colours), Some(&Picked { name: "256".into(), line: 6 }));
        assert!(settings.is_on(Flag::PaintWalls) && settings.is_on(Flag::Mouse));
        let keys = settings.keys.iter().map(|key| (&*key.command, key.keys.len(), key.line));
        assert_eq!(keys.collect_vec(), [("undo", 2, 9), ("help", 1, 12)]);
    }

    #[test]
    fn a_broken_line_costs_no_other() {
        for broken in
            ["My settings", "mouse", "mouse: false", "== Mine ==", "a b = 1", "[look", "x = 'y"]
        {
            let sound = ["", "clock = false", "paint-walls = true", "[keys]\nundo = ['u']"];
            let settings = Settings::parse(&sound.join(&format!("\n{broken}\n")));
            assert!(!settings.is_on(Flag::Clock) && settings.is_on(Flag::PaintWalls), "{broken}");
            assert!(settings.is_on(Flag::Mouse) && settings.keys.len() == 1, "{broken}");
            assert_eq!(settings.problems.len(), 3, "{:?}", settings.problems);
        }
    }

    #[test]
    fn the_manual_names_every_setting_and_its_example_is_sound() {
        let manual = include_str!("../../../docs/settings.md");
        for name in names().filter(|&name| name != "keys") {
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
}
