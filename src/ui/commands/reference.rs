//! The list of keys, for the help and the manual.

use itertools::Itertools;

use super::table::GROUPS;
use super::{Keymap, ScreenName};

pub struct Section {
    pub title: &'static str,
    pub rows: Vec<KeyRow>,
}

#[derive(Clone)]
pub struct KeyRow {
    pub keys: Vec<String>,
    /// The command's name, or empty for what cannot be rebound.
    pub name: &'static str,
    pub about: &'static str,
}

const NUMBERS: &[(&str, &str)] = &[
    ("1-9", "Apply to the selection: all get it, unless all have it and so lose it"),
    ("0 then d", "10 + d, for large grids, the paints J to R and nine more colours"),
    ("Ctrl+digit", "A centre mark in any mode, where the terminal reports it"),
    ("7 9 1 3", "With the pen down, draw diagonally, as on a keypad"),
];

const SHIFTED: (&str, &str) = ("Shift+digit", "A corner mark in any mode");

const MOUSE: &[(&str, &str)] = &[
    ("click, drag", "Select"),
    ("Alt+click", "Add a cell or take it out; so does the right button"),
    ("double click", "Select the cells like this one"),
    ("in paint mode", "A drag paints, and the right button erases"),
    ("in edge mode", "A drag along the lines draws walls, and one between cells joins them"),
    ("in pen mode", "A drag draws, and the right button erases; a click puts an X or an O"),
    ("in shading mode", "A click or a drag shades, and the right button unshades"),
    ("wheel", "Scroll the panel"),
];

const EDITOR: &[(&str, &str)] = &[
    ("1-9", "A given; with several cells selected, the start of their clue's number"),
    ("7 9 1 3", "While tracing or pointing, the diagonals, as on a keypad"),
    ("drag", "Select cells, or draw a line, an arrow or a clue between two cells"),
    ("click", "On an edge, a corner or the margin: place a clue that lies there"),
];

/// What can be done on some screens, with the keys in force.
pub fn sections(keymap: &Keymap, screens: &[ScreenName]) -> Vec<Section> {
    let groups = GROUPS.iter().filter(|group| group.screens.iter().any(|s| screens.contains(s)));
    let groups = groups.map(|group| {
        let rows = group.entries.iter().map(|entry| KeyRow {
            keys: keymap.keys(entry.command).iter().map(ToString::to_string).collect(),
            name: entry.name,
            about: entry.about,
        });
        Section { title: group.title, rows: rows.collect() }
    });
    let mut sections = groups.collect_vec();
    if screens.contains(&ScreenName::Game) {
        let shifted = keymap.has_shifted_corners().then_some(&SHIFTED);
        sections.insert(0, fixed("Numbers", NUMBERS.iter().chain(shifted)));
        sections.push(fixed("Mouse", MOUSE.iter()));
    }
    if screens.contains(&ScreenName::Editor) {
        sections.push(fixed("Numbers and mouse in the editor", EDITOR.iter()));
    }
    sections
}

impl Section {
    /// Merges the rows for a command's four directions into one, to save room on the screen.
    pub fn condensed(self) -> Self {
        let stem = |row: &KeyRow| {
            [" left", " down", " up", " right"].iter().find_map(|way| row.about.strip_suffix(way))
        };
        let runs = self.rows.chunk_by(|a, b| stem(a).is_some() && stem(a) == stem(b));
        let rows = runs.flat_map(|run| match (run, stem(&run[0])) {
            ([left, ..], Some(about)) if run.len() == 4 => {
                let rank = |rank: usize| run.iter().map(|row| row.keys.get(rank)).collect();
                let keys = (0..).map_while(rank).map(|keys: Vec<&String>| together(&keys));
                vec![KeyRow { keys: keys.collect(), name: left.name, about }]
            }
            _ => run.to_vec(),
        });
        Self { title: self.title, rows: rows.collect() }
    }
}

/// `hjkl`, or `Shift+arrows`.
fn together(keys: &[&String]) -> String {
    match keys[0].strip_suffix("Left") {
        Some(held) => format!("{held}arrows"),
        None => keys.iter().join(if keys[0].len() == 1 { "" } else { " " }),
    }
}

fn fixed(
    title: &'static str,
    rows: impl Iterator<Item = &'static (&'static str, &'static str)>,
) -> Section {
    let rows = rows.map(|&(keys, about)| KeyRow { keys: vec![keys.to_owned()], name: "", about });
    Section { title, rows: rows.collect() }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;
    use crate::ui::commands::{KeyboardLayout, Preset};

    const HEAD: &str = "# Keys\n\n\
        This page is generated from the table of commands; `UPDATE_DOCS=1 cargo test` rewrites it.\n\
        `?` shows the same list with your own keys. The names are those of the command palette and\n\
        of `[keys]` in the [settings](settings.md). [Playing](playing.md) explains the rest.\n";

    fn page() -> Result<String, std::fmt::Error> {
        let code = |text: &str| if text.is_empty() { String::new() } else { format!("`{text}`") };
        let keys = |row: &KeyRow| row.keys.iter().map(|key| code(key)).join(" ");
        let listed = |preset, layout| {
            sections(
                &Keymap::new(preset, layout),
                &[ScreenName::Game, ScreenName::Library, ScreenName::Editor],
            )
        };
        let (mut page, usual) = (HEAD.to_owned(), listed(Preset::Default, KeyboardLayout::Us));
        for Section { title, rows } in &usual {
            writeln!(page, "\n## {title}\n\n| Keys | Action | Name |\n|---|---|---|")?;
            for row in rows {
                writeln!(page, "| {} | {} | {} |", keys(row), row.about, code(row.name))?;
            }
        }
        writeln!(
            page,
            "\n## Presets and layouts\n\n| Preset | Layouts | Changes |\n|---|---|---|"
        )?;
        let usual = usual.iter().flat_map(|section| &section.rows).collect_vec();
        let is_changed = |row: &KeyRow| {
            usual.iter().any(|u| u.name == row.name && !u.name.is_empty() && u.keys != row.keys)
        };
        for (name, preset) in Preset::ALL {
            let changes = KeyboardLayout::ALL.map(|(name, layout)| {
                let rows = listed(preset, layout).into_iter().flat_map(|section| section.rows);
                let mut changed =
                    rows.filter(is_changed).map(|r| format!("{} {}", r.name, keys(&r)));
                (changed.join(", "), name)
            });
            for change in changes.iter().map(|(c, _)| c).filter(|c| !c.is_empty()).unique() {
                let alike = changes.iter().filter(|(other, _)| other == change);
                let layouts = alike.map(|(_, layout)| code(layout)).join(" ");
                writeln!(page, "| `{name}` | {layouts} | {change} |")?;
            }
        }
        Ok(page)
    }

    #[test]
    fn the_manual_lists_the_keys_as_they_are() {
        let (path, page) = (concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md"), page().unwrap());
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &page).unwrap();
        }
        let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(written == page, "docs/keys.md is stale; run UPDATE_DOCS=1 cargo test");
    }
}
