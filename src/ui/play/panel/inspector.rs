//! The cursor's cell: its marks, its clues, and what the marks make of those.

use itertools::Itertools;
use ratatui::text::Span;

use super::{Facts, regions};
use crate::formula::Evaluation;
use crate::grid::{Cell, DigitSet};
use crate::puzzle::{Form, Point};
use crate::rules::Clue;
use crate::ui::widgets::Prose;

pub fn write(prose: &mut Prose, facts: &Facts) {
    let (theme, cell) = (prose.theme, facts.cursor());
    let others = match facts.scene.selection.len() {
        0 | 1 => String::new(),
        count => format!(" and {} more", count - 1),
    };
    prose.heading(&format!("{cell}{others}"), theme.accent);
    if let Some(region) = regions::describe(cell, facts) {
        prose.text(&region, theme.text);
    }
    let is_fogged = facts.scene.fogged.contains(&cell);
    let evaluation = Evaluation::new(&facts.seen.rulebook.formula, facts.knowledge);
    let readings =
        if is_fogged { Vec::new() } else { facts.seen.rulebook.readings(cell, &evaluation) };
    for (label, text) in marks(cell, facts).into_iter().chain(clues(cell, &readings, facts)) {
        if !text.is_empty() {
            prose.item(Span::styled(format!("{label} "), theme.dim), &text, theme.text);
        }
    }
    for reading in readings {
        prose.hanging(&reading, if reading.starts_with(' ') { theme.dim } else { theme.text });
    }
    if is_fogged {
        prose.text("Under fog", theme.dim);
    }
}

/// Everything that the player put in the cell, as a small one cannot show it all.
fn marks(cell: Cell, facts: &Facts) -> Vec<(&'static str, String)> {
    let marks = facts.scene.marks;
    let is_empty = facts.seen.givens[cell].or(marks.position.digits[cell]).is_none();
    let list = |digits: DigitSet| digits.iter().join(" ");
    let pencil = |digits: DigitSet| if is_empty { list(digits) } else { String::new() };
    let layers = [
        ("Centre", pencil(marks.centre[cell])),
        ("Corner", pencil(marks.corner[cell])),
        ("Colour", list(marks.colours[cell])),
        ("Note", marks.notes.get(&cell).cloned().unwrap_or_default()),
    ];
    let choices = facts.seen.rulebook.formula.layers().filter_map(|(_, choice)| {
        let name = &choice.name;
        let is_flag = choice.is_flag();
        let text = match marks.position.layers.get(name, cell)? {
            0 if is_flag => format!("not {name}"),
            _ if is_flag => name.clone(),
            value => format!("{name} {value}"),
        };
        Some(("Marked", text))
    });
    layers.into_iter().chain(choices).collect()
}

/// The clues on the cell that no reading names, and drawn words that may not have fitted in it.
fn clues(cell: Cell, readings: &[String], facts: &Facts) -> [(&'static str, String); 2] {
    let name = |clue: &Clue| match clue.integer("value") {
        Some(value) => format!("{} {value}", clue.kind.noun),
        None => clue.kind.noun.clone(),
    };
    let here = facts.seen.clues.iter().filter(|clue| clue.cells.contains(&cell));
    let said = readings.join("\n").to_lowercase();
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
