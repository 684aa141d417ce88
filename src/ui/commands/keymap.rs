//! Which key gives which command.

use crossterm::event::KeyModifiers;

use super::layout::changes;
use super::table::{CommandInfo, GROUPS};
use super::{Command, Key, KeyboardLayout, Preset, ScreenName};
use crate::game::Mode;
use crate::spelling::suggest;

struct Binding {
    entry: &'static CommandInfo,
    screens: &'static [ScreenName],
    keys: Vec<Key>,
}

pub struct Keymap {
    bindings: Vec<Binding>,
    layout: KeyboardLayout,
}

impl Keymap {
    pub fn new(preset: Preset, layout: KeyboardLayout) -> Self {
        let parse = |keys: &str| keys.split_whitespace().flat_map(str::parse).collect::<Vec<_>>();
        let bindings = GROUPS.iter().flat_map(|group| {
            let screens = group.screens;
            group.entries.iter().map(move |entry| Binding {
                entry,
                screens,
                keys: parse(entry.keys),
            })
        });
        let mut bindings: Vec<Binding> = bindings.collect();
        for (name, keys) in changes(preset, layout).iter().copied().flatten() {
            let changed = bindings.iter_mut().filter(|binding| binding.entry.name == *name);
            changed.for_each(|binding| binding.keys = parse(keys));
        }
        Self { bindings, layout }
    }

    /// Gives a command these keys and no others, taking them from whatever had them.
    pub fn rebind(&mut self, name: &str, keys: &[String]) -> Result<(), String> {
        let names = || self.bindings.iter().map(|binding| binding.entry.name);
        let Some(index) = names().position(|known| known == name) else {
            return Err(format!("there is no command `{name}`{}", suggest(name, names())));
        };
        let keys: Result<Vec<Key>, _> = keys.iter().map(|key| key.parse()).collect();
        let keys = keys.map_err(|error| error.to_string())?;
        if let Some(key) = keys.iter().find(|key| key.character().is_some_and(char::is_numeric)) {
            return Err(format!("`{key}` enters a digit, so it cannot be bound"));
        }
        let screens = self.bindings[index].screens;
        for binding in &mut self.bindings {
            if binding.screens.iter().any(|screen| screens.contains(screen)) {
                binding.keys.retain(|key| !keys.contains(key));
            }
        }
        self.bindings[index].keys = keys;
        Ok(())
    }

    pub fn command(&self, screen: ScreenName, key: Key) -> Option<Command> {
        let mut bindings = self.bindings.iter().filter(|binding| binding.screens.contains(&screen));
        let bound = bindings.find(|binding| binding.keys.contains(&key));
        bound.map(|binding| binding.entry.command).or_else(|| self.number(key))
    }

    pub fn keys(&self, command: Command) -> &[Key] {
        self.binding(command).map_or(&[], |binding| &binding.keys)
    }

    /// How to tell the player to give a command: its first key, or else its name in the palette.
    pub fn label(&self, command: Command) -> String {
        self.binding(command).map_or_else(String::new, |binding| match binding.keys.first() {
            Some(key) => key.to_string(),
            None => format!(":{}", binding.entry.name),
        })
    }

    /// Whether Shift with a digit makes a corner mark.
    pub fn has_shifted_corners(&self) -> bool {
        !self.layout.shifts_digits()
    }

    fn binding(&self, command: Command) -> Option<&Binding> {
        self.bindings.iter().find(|binding| binding.entry.command == command)
    }

    fn number(&self, key: Key) -> Option<Command> {
        let character = key.code.as_char()?;
        let mode = match key.modifiers {
            KeyModifiers::NONE => None,
            KeyModifiers::CONTROL => Some(Mode::Centre),
            _ => return None,
        };
        if let Some(digit) = character.to_digit(10) {
            return Some(Command::Number(digit as u8, mode));
        }
        let place = self.layout.digit_row().chars().position(|other| other == character)?;
        let number = (place as u8 + 1) % 10;
        Some(Command::Number(
            number,
            if self.has_shifted_corners() { Some(Mode::Corner) } else { mode },
        ))
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::grid::Step;

    fn game_command(keymap: &Keymap, key: &str) -> Option<Command> {
        keymap.command(ScreenName::Game, key.parse().unwrap())
    }

    #[test]
    fn the_tables_hold_only_real_keys_and_names() {
        let entries = || GROUPS.iter().flat_map(|group| group.entries);
        assert!(entries().map(|entry| entry.name).all_unique());
        let changed = iproduct!(Preset::ALL, KeyboardLayout::ALL)
            .flat_map(|((_, preset), (_, layout))| changes(preset, layout).concat());
        for (name, keys) in entries().map(|entry| (entry.name, entry.keys)).chain(changed) {
            assert!(entries().any(|entry| entry.name == name), "{name}");
            assert!(keys.split_whitespace().all(|key| key.parse::<Key>().is_ok()), "{keys}");
        }
    }

    #[test]
    fn no_key_does_two_things_in_any_preset_or_layout() {
        let screens = [ScreenName::Game, ScreenName::Library, ScreenName::Editor];
        for ((_, preset), (_, layout), screen) in
            iproduct!(Preset::ALL, KeyboardLayout::ALL, screens)
        {
            let keymap = Keymap::new(preset, layout);
            let here = keymap.bindings.iter().filter(|binding| binding.screens.contains(&screen));
            let row = layout.digit_row().chars().take(9).map(Key::from);
            let row = row.filter(|_| screen == ScreenName::Game);
            let keys = here.flat_map(|binding| binding.keys.clone()).chain(row);
            assert_eq!(keys.duplicates().collect_vec(), [], "{preset:?} {layout:?} {screen:?}");
        }
    }

    #[test]
    fn the_digit_row_is_read_by_layout() {
        let ampersand = |preset, layout| game_command(&Keymap::new(preset, layout), "&");
        let corner = |number| Some(Command::Number(number, Some(Mode::Corner)));
        assert_eq!(ampersand(Preset::Default, KeyboardLayout::Us), corner(7));
        assert_eq!(ampersand(Preset::SudokuPad, KeyboardLayout::Us), corner(7));
        assert_eq!(ampersand(Preset::SudokuPad, KeyboardLayout::German), corner(6));
        assert_eq!(
            ampersand(Preset::Default, KeyboardLayout::French),
            Some(Command::Number(1, None))
        );
    }

    #[test]
    fn a_rebound_key_leaves_its_old_command() {
        let mut keymap = Keymap::new(Preset::Default, KeyboardLayout::Us);
        keymap.rebind("up", &["w".to_owned()]).unwrap();
        assert_eq!(game_command(&keymap, "w"), Some(Command::Move(Step::N)));
        assert_eq!(game_command(&keymap, "k"), None);
        assert_eq!(keymap.label(Command::Wall), ":wall");
        let refusal = keymap.rebind("udno", &[]).unwrap_err();
        assert_eq!(refusal, "there is no command `udno`; did you mean `undo`?");
        assert!(keymap.rebind("undo", &["5".to_owned()]).is_err());
    }
}
