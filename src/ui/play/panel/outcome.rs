//! How the position stands: its conflicts, its prospect, or that it is solved.

use itertools::Itertools;
use ratatui::text::Span;

use super::Facts;
use crate::coach::{Level, Prospect, Status};
use crate::english::{counted, listed, sentence};
use crate::game::Game;
use crate::grid::{Layer, On};
use crate::ui::commands::{Command, Keymap};
use crate::ui::play::checker::{Checker, WRONG_MARKS};
use crate::ui::play::modes::tool_for;
use crate::ui::widgets::{Notice, WrappedText, clock};

const UNVERIFIED: &str =
    "The grid is full and breaks no rule that is checked. The rest is yours to judge.";

/// Writes about `room` lines at most.
pub fn write(wrapped: &mut WrappedText, facts: &Facts, room: usize) {
    let (theme, game, checker) = (wrapped.theme, facts.game, facts.checker);
    let conflicts = messages(game, checker);
    let is_dead_end = checker.prospect() == Prospect::DeadEnd;
    match checker.verdict.status {
        Status::Solved => return write_solved(wrapped, facts),
        Status::Unverified => {
            wrapped.heading("Finished", theme.warning);
            wrapped.text(UNVERIFIED, theme.text);
            return write_codes(wrapped, facts);
        }
        _ if !conflicts.is_empty() => {
            wrapped.heading(&counted(conflicts.len(), "conflict"), theme.error);
            write_conflicts(wrapped, &conflicts, room);
        }
        _ if is_dead_end => {
            wrapped.heading("Dead end", theme.error);
            wrapped.text("No solution is left.", theme.text);
        }
        _ if checker.prospect() == Prospect::WrongMarks => {
            wrapped.heading("Wrong marks", theme.error);
            wrapped.text(&sentence(WRONG_MARKS), theme.text);
            wrapped.keys([
                facts.key(Command::Hint, "where"),
                facts.key(Command::BackToSolvable, "go back"),
            ]);
        }
        _ => {
            let (summary, style) = match (game.level(), checker.prospect()) {
                (_, Prospect::Solvable) => ("Still solvable", theme.success),
                (Level::Off, _) => ("Checking is off", theme.dim),
                (Level::Basic, _) => ("No basic conflicts", theme.dim),
                _ => ("No conflicts", theme.dim),
            };
            wrapped.heading(summary, style);
        }
    }
    if is_dead_end {
        wrapped.keys([facts.key(Command::BackToSolvable, "back to solvable")]);
    }
    if let Some(undecided) = undecided(checker) {
        wrapped.text(&undecided, theme.warning);
    } else if let Some(undrawn) = undrawn(game, checker) {
        wrapped.text(&undrawn, theme.warning);
        let tools = undrawn_layers(game, checker).map(tool_for).unique_by(|tool| tool.1);
        wrapped.keys(tools.map(|(command, action)| facts.key(command, action)));
    } else if !facts.seen.unchecked.is_empty() && conflicts.is_empty() {
        wrapped.text("Some rules unchecked", theme.dim);
    }
}

/// The gist in one line, for when there is no panel.
pub fn headline(game: &Game, checker: &Checker, keymap: &Keymap) -> Option<Notice> {
    let cursor = game.selection().cursor;
    match (checker.verdict.status, &messages(game, checker)[..]) {
        (Status::Solved, _) => {
            let (row, column) = game.solution_codes(cursor);
            Some(Notice::good(format!(
                "Solved in {}. Row {row}, column {column}",
                clock(game.time())
            )))
        }
        (Status::Unverified, _) => Some(Notice::plain(UNVERIFIED)),
        (_, [only]) => Some(Notice::error(only)),
        (_, [first, rest @ ..]) => {
            Some(Notice::error(format!("{first} (and {} more)", rest.len())))
        }
        _ if checker.prospect() == Prospect::DeadEnd => {
            let key = keymap.label(Command::BackToSolvable);
            Some(Notice::error(format!("dead end; {key} goes back to the last solvable position")))
        }
        _ if checker.prospect() == Prospect::WrongMarks => Some(Notice::error(WRONG_MARKS)),
        _ => undecided(checker).or_else(|| undrawn(game, checker)).map(Notice::refusal),
    }
}

/// The conflicts' messages. Those at the cursor come first, so that each can be read by moving to
/// it.
fn messages<'a>(game: &Game, checker: &'a Checker) -> Vec<&'a str> {
    let cursor = game.selection().cursor;
    let conflicts = checker.conflicts().iter().sorted_by_key(|it| !it.cells.contains(&cursor));
    conflicts.map(|conflict| conflict.message.as_str()).unique().collect()
}

fn undecided(checker: &Checker) -> Option<String> {
    let edges = checker.verdict.undecided.len();
    (edges > 0).then(|| format!("Every digit is in, with {} undecided.", counted(edges, "edge")))
}

fn undrawn(game: &Game, checker: &Checker) -> Option<String> {
    let lacks = undrawn_layers(game, checker).map(|layer| match layer.on {
        On::Cells if layer.is_flag() => format!("the {} cells are not all marked", layer.words()),
        On::Cells => format!("not every cell's {} is marked", layer.words()),
        On::Sides | On::Steps => format!("the {} is not finished", layer.words()),
        On::Grid => format!("the {} is not marked", layer.words()),
    });
    let lacks = Some(listed(lacks, "and")).filter(|lacks| !lacks.is_empty())?;
    Some(format!("Every digit is in, but {lacks}."))
}

fn undrawn_layers<'a>(game: &'a Game, checker: &'a Checker) -> impl Iterator<Item = &'a Layer> {
    let layers = game.puzzle().rulebook.formula.layers().map(|(_, layer)| layer);
    layers.filter(|layer| checker.verdict.undrawn.contains(&layer.name))
}

fn write_conflicts(wrapped: &mut WrappedText, messages: &[&str], room: usize) {
    let theme = wrapped.theme;
    for (shown, message) in messages.iter().enumerate() {
        let before = wrapped.lines.len();
        wrapped.item(Span::styled("! ", theme.error), &sentence(message), theme.text);
        if shown > 0 && wrapped.lines.len() >= room {
            wrapped.lines.truncate(before);
            return wrapped.text(&format!("and {} more", messages.len() - shown), theme.dim);
        }
    }
}

fn write_solved(wrapped: &mut WrappedText, facts: &Facts) {
    let (theme, game) = (wrapped.theme, facts.game);
    wrapped.heading(&format!("Solved in {}", clock(game.time())), theme.success);
    if game.hints() > 0 {
        wrapped.text(&format!("with {}", counted(game.hints() as usize, "hint")), theme.dim);
    }
    write_codes(wrapped, facts);
    wrapped.keys([facts.key(Command::Replay, "replay"), facts.key(Command::Leave, "leave")]);
}

fn write_codes(wrapped: &mut WrappedText, facts: &Facts) {
    let (theme, cursor) = (wrapped.theme, facts.cursor());
    let (row, column) = facts.game.solution_codes(cursor);
    for (label, index, code) in [("Row", cursor.row, row), ("Column", cursor.col, column)] {
        let label = Span::styled(format!("{:8}", format!("{label} {}", index + 1)), theme.dim);
        // A code is copied by eye or mouse, so it moves to a line of its own before it would break.
        wrapped.flow([label.into(), Span::styled(code, theme.title).into()]);
    }
}
