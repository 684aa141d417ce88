//! The settings file on disk. Writing one setting leaves the rest as the player typed it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;

use toml::de::DeTable;

use super::parse::without_broken_lines;
use super::{LEVELS, SettingValue, Settings, normal_spelling};
use crate::formats::text::decode;
use crate::store::{Home, atomic};

const MAX_BYTES: u64 = 64 << 10;

impl SettingValue<'_> {
    fn entry(self) -> (&'static str, toml::Value) {
        match self {
            Self::Checking(level) => {
                let name = LEVELS.iter().find(|(_, known)| *known == level).map(|(name, _)| *name);
                ("checking", name.unwrap_or_default().into())
            }
            Self::Flag(flag, on) => (flag.name(), on.into()),
            Self::Pick(pick, name) => (pick.name(), name.into()),
        }
    }

    /// `text` with this one value changed or added, and all else as the player wrote it.
    fn written_into(self, text: &str) -> String {
        let (name, value) = self.entry();
        let sound = without_broken_lines(text.to_owned());
        let span = sound.and_then(|(sound, _)| value_span(&sound, name));
        // Failing a sound line, one with a mistyped value is mended.
        let span = span.or_else(|| value_span(text, name));
        match span.and_then(|span| text.get(..span.start).zip(text.get(span.end..))) {
            Some((before, after)) => format!("{before}{value}{after}"),
            None => format!("{name} = {value}\n{text}"),
        }
    }
}

/// Where `text` has the value of the setting `name`, on the same line as its key.
fn value_span(text: &str, name: &str) -> Option<Range<usize>> {
    let (table, _) = DeTable::parse_recoverable(text);
    let (key, value) = (table.get_ref().iter()).find(|(key, value)| {
        normal_spelling(key.get_ref()) == name && !value.get_ref().is_table()
    })?;
    let between = text.get(key.span().end..value.span().start)?;
    (!between.contains('\n')).then(|| value.span())
}

impl Home {
    /// Reads the settings. Whatever the file leaves out, or cannot be read, has its default.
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
    pub fn remember(&self, setting: SettingValue) -> io::Result<()> {
        atomic::write(&self.settings_file(), setting.written_into(&self.settings_text()?))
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
    use std::fs;

    use super::*;
    use crate::coach::Level;
    use crate::store::Flag;

    #[test]
    fn remembering_changes_one_value_and_keeps_the_comments() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("new"));
        home.remember(SettingValue::Checking(Level::Basic)).unwrap();
        assert_eq!(home.settings().checking, Level::Basic);

        let written = "# mine\nchecking = 'off' # no spoilers\noops\n[keys]\nmouse = 'm'\n";
        fs::write(home.settings_file(), written).unwrap();
        home.remember(SettingValue::Checking(Level::Deep)).unwrap();
        home.remember(SettingValue::Flag(Flag::Mouse, false)).unwrap();
        let expected = format!("mouse = false\n{}", written.replace("'off'", "\"deep\""));
        assert_eq!(fs::read_to_string(home.settings_file()).unwrap(), expected);
    }

    #[test]
    fn a_broken_line_does_not_mislead_the_writer() {
        let written = |text| SettingValue::Flag(Flag::Clock, true).written_into(text);
        assert_eq!(written("Réglages\nclock = false"), "Réglages\nclock = true");
        assert_eq!(written("clock = no\n"), "clock = true\n");
        assert_eq!(written("clock\nmouse = false"), "clock = true\nclock\nmouse = false");
    }
}
