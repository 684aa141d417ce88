//! The cursor's cell: its marks, its clues, and what the marks make of those.

use itertools::Itertools;
use ratatui::text::Span;

use super::{Facts, regions};
use crate::game::{BoardCell, Mode};
use crate::grid::Cell;
use crate::puzzle::{Form, Point};
use crate::rules::Clue;
use crate::ui::play::layer_mode::value_words;
use crate::ui::widgets::WrappedText;

pub fn write(wrapped: &mut WrappedText, facts: &Facts) {
    let (theme, cell) = (wrapped.theme, facts.cursor());
    if let Some(cell) = facts.scene.margin_cursor {
        wrapped.heading(&format!("{cell}, margin"), theme.accent);
        write_items(wrapped, marks(cell, facts));
        return wrapped.text("Nothing here is checked. Two figures make one number.", theme.dim);
    }
    let others = match facts.scene.selection.len() {
        0 | 1 => String::new(),
        count => format!(" and {} more", count - 1),
    };
    wrapped.heading(&format!("{cell}{others}"), theme.accent);
    if let Some(region) = regions::describe(cell, facts) {
        wrapped.text(&region, theme.text);
    }
    let is_fogged = facts.scene.fogged.contains(&cell);
    let stated = facts.seen.rulebook.stated_values(&facts.scene.marks.position);
    let evaluation = facts.seen.rulebook.evaluation_given(facts.knowledge, &stated);
    let readouts =
        if is_fogged { Vec::new() } else { facts.seen.rulebook.readouts(cell, &evaluation) };
    write_items(
        wrapped,
        marks(cell.into(), facts).into_iter().chain(clues(cell, &readouts, facts)),
    );
    for readout in readouts {
        wrapped.hanging(&readout, if readout.starts_with(' ') { theme.dim } else { theme.text });
    }
    if is_fogged {
        wrapped.text("Under fog", theme.dim);
    }
}

/// Everything that the player put in the cell, as a small one cannot show it all.
fn marks(cell: BoardCell, facts: &Facts) -> Vec<(&'static str, String)> {
    let (marks, in_grid) = (facts.scene.marks, cell.in_grid(facts.seen.grid.shape));
    let is_empty = facts.scene.entry(cell).is_none();
    let pencilled = |mode| marks.pencilled(cell, mode).iter().filter(|_| is_empty).join(" ");
    let written = [
        ("Centre", pencilled(Mode::Centre)),
        ("Corner", pencilled(Mode::Corner)),
        ("Colour", marks.colours_of(cell).iter().join(" ")),
        ("Note", in_grid.and_then(|cell| marks.notes.get(&cell)).cloned().unwrap_or_default()),
    ];
    let layers = facts.seen.rulebook.formula.layers().filter_map(|(_, layer)| {
        let words = value_words(layer, marks.position.layers.get(&layer.name, in_grid?)?);
        Some(("Marked", if layer.is_flag() { words } else { format!("{} {words}", layer.words()) }))
    });
    written.into_iter().chain(layers).collect()
}

fn write_items(wrapped: &mut WrappedText, items: impl IntoIterator<Item = (&'static str, String)>) {
    let theme = wrapped.theme;
    for (label, text) in items.into_iter().filter(|(_, text)| !text.is_empty()) {
        wrapped.item(Span::styled(format!("{label} "), theme.dim), &text, theme.text);
    }
}

/// The clues on the cell that no readout names, and drawn words that may not have fitted in it.
fn clues(cell: Cell, readouts: &[String], facts: &Facts) -> [(&'static str, String); 2] {
    let name = |clue: &Clue| match clue.integer("value") {
        Some(value) => format!("{} {value}", clue.kind.noun),
        None => clue.kind.noun.clone(),
    };
    let here = facts.seen.clues.iter().filter(|clue| clue.cells.contains(&cell));
    let said = readouts.join("\n").to_lowercase();
    let here = here.filter(|clue| !said.contains(&clue.kind.noun.to_lowercase()));
    let mut counted = here.map(name).sorted().dedup_with_count().map(|(count, name)| match count {
        1 => name,
        _ => format!("{name} ×{count}"),
    });
    let is_inside = |Point { row, col }: &Point| {
        (row.floor(), col.floor()) == (f32::from(cell.row), f32::from(cell.col))
    };
    let mut drawn = facts.seen.drawings.iter().filter_map(|drawing| match &drawing.form {
        Form::Text(it) if is_inside(&it.at) => Some(it.text.clone()),
        Form::Cage { cells, label: Some(label), .. } if cells.contains(&cell) => {
            Some(format!("cage {label}"))
        }
        _ => None,
    });
    [("Clues", counted.join(", ")), ("Drawn", drawn.join(", "))]
}
