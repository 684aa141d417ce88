//! The rules: in the setter's words, as they are checked, and as they are drawn.

use super::{Facts, taught, unchecked};
use crate::rules::Origin;
use crate::ui::commands::Command;
use crate::ui::widgets::Prose;

pub fn write(prose: &mut Prose, facts: &Facts) {
    let (theme, puzzle) = (prose.theme, facts.seen);
    let legend = facts.board.legend(facts.scene, theme);
    if !legend.is_empty() {
        prose.heading("Legend", theme.accent);
        legend.into_iter().for_each(|entry| prose.captioned(entry));
    }
    prose.heading("Rules", theme.accent);
    if puzzle.text.is_some() || !puzzle.unchecked.is_empty() {
        unchecked::write(prose, puzzle);
        if !puzzle.unchecked.is_empty() && facts.is_teachable {
            prose.keys([facts.key(Command::Teach, "teach a rule")]);
        }
        taught::write(prose, facts);
        prose.heading("Checked", theme.success);
    }
    let (texts, shown) = (puzzle.rule_texts(), taught::texts(puzzle, |_| true));
    let texts = texts.iter().filter(|text| puzzle.text.is_none() || !shown.contains(text));
    for (index, paragraph) in texts.enumerate() {
        if index > 0 {
            prose.gap();
        }
        prose.text(paragraph, theme.text);
    }
    if puzzle.clues.iter().any(|clue| clue.origin == Origin::Inferred) {
        prose.gap();
        prose.text("Some of these were read from the drawing, and may be wrong.", theme.dim);
        prose.keys([facts.key(Command::InferredRules, "switch one off")]);
    }
    prose.gap();
    for (label, credit) in [("By ", &puzzle.author), ("Source: ", &puzzle.source)] {
        if let Some(credit) = credit {
            prose.hanging(&format!("{label}{credit}"), theme.dim);
        }
    }
}
