//! The rules: in the setter's words, as they are checked, and as they are drawn.

use super::{Facts, taught, unchecked};
use crate::rules::Origin;
use crate::ui::commands::Command;
use crate::ui::widgets::WrappedText;

pub fn write(wrapped: &mut WrappedText, facts: &Facts) {
    let (theme, puzzle) = (wrapped.theme, facts.seen);
    let legend = facts.board.legend(facts.scene, theme);
    if !legend.is_empty() {
        wrapped.heading("Legend", theme.accent);
        legend.into_iter().for_each(|entry| wrapped.captioned(entry));
    }
    wrapped.heading("Rules", theme.accent);
    if puzzle.text.is_some() || !puzzle.unchecked.is_empty() {
        unchecked::write(wrapped, puzzle);
        if !puzzle.unchecked.is_empty() && facts.is_teachable {
            wrapped.keys([facts.key(Command::Teach, "teach a rule")]);
        }
        taught::write(wrapped, facts);
        wrapped.heading("Checked", theme.success);
    }
    let (texts, shown) = (puzzle.rule_texts(), taught::texts(puzzle, |_| true));
    let texts = texts.iter().filter(|text| puzzle.text.is_none() || !shown.contains(text));
    for (index, paragraph) in texts.enumerate() {
        if index > 0 {
            wrapped.gap();
        }
        wrapped.text(paragraph, theme.text);
    }
    if puzzle.clues.iter().any(|clue| clue.origin == Origin::Inferred) {
        wrapped.gap();
        wrapped.text("Some of these were read from the drawing, and may be wrong.", theme.dim);
        wrapped.keys([facts.key(Command::InferredRules, "switch one off")]);
    }
    wrapped.gap();
    for (label, credit) in [("By ", &puzzle.author), ("Source: ", &puzzle.source)] {
        if let Some(credit) = credit {
            wrapped.hanging(&format!("{label}{credit}"), theme.dim);
        }
    }
}
