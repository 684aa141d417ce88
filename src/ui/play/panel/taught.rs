//! Taught rules beside the sentences that they stand for, and what came of teaching.

use itertools::Itertools;
use ratatui::text::{Line, Span};

use super::Facts;
use crate::english::sentence;
use crate::formats::text::printable;
use crate::puzzle::Puzzle;
use crate::rules::Origin;
use crate::ui::commands::Command;
use crate::ui::widgets::WrappedText;

pub fn write(wrapped: &mut WrappedText, facts: &Facts) {
    let (theme, puzzle) = (wrapped.theme, facts.seen);
    if texts(puzzle, |_| true).is_empty() {
        return;
    }
    wrapped.heading("Taught", theme.accent);
    let rules = |wrapped: &mut WrappedText, texts: Vec<String>| {
        for text in texts {
            wrapped.item(Span::styled("· ", theme.dim), &text, theme.text);
        }
    };
    for sentence in puzzle.taught.iter().map(|it| &it.sentence).unique() {
        let stands_for_it =
            |kind: &str| puzzle.taught.iter().any(|it| it.sentence == *sentence && it.kind == kind);
        let texts = texts(puzzle, stands_for_it);
        if !texts.is_empty() {
            wrapped.text(&format!("\"{sentence}\""), theme.dim);
            rules(wrapped, texts);
        }
    }
    rules(wrapped, texts(puzzle, |kind| puzzle.taught.iter().all(|it| it.kind != kind)));
    wrapped.keys([
        facts.key(Command::InferredRules, "switch off"),
        facts.key(Command::Teach, "change"),
    ]);
}

/// The words of the taught rules of some kinds.
pub fn texts(puzzle: &Puzzle, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let clues =
        puzzle.clues.iter().filter(|it| it.origin == Origin::Taught && is_wanted(&it.kind.name));
    clues.flat_map(|clue| clue.rule_text(&puzzle.grid)).unique().collect()
}

pub fn write_report(wrapped: &mut WrappedText, report: &[String]) {
    let theme = wrapped.theme;
    wrapped.heading("Teaching", theme.accent);
    for part in report {
        let (cause, place) = part.split_once('\n').unwrap_or((part, ""));
        wrapped.text(&sentence(cause), theme.text);
        // These lines are not wrapped, so that a caret stays under the text that it points to.
        wrapped.lines.extend(place.lines().map(|line| Line::styled(printable(line), theme.dim)));
    }
}
