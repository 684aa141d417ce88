//! The editor's panel: what the solver says, and what is at the cursor.

use std::time::Duration;

use itertools::Itertools;
use ratatui::text::Span;

use super::adviser::Inquiry;
use super::{Editor, placing};
use crate::coach::diagnosis::ClueOrGiven;
use crate::english::{capitalised, counted, sentence};
use crate::grid::Regions;
use crate::rules::ClueId;
use crate::ui::board::Scene;
use crate::ui::commands::{Command, Keymap};
use crate::ui::widgets::{Notice, WrappedText, clipped};

/// After this long, the panel shows how long a search has been running.
const LONG: Duration = Duration::from_secs(2);

impl Editor {
    pub(super) fn write_panel(&self, wrapped: &mut WrappedText, scene: &Scene, keymap: &Keymap) {
        let (theme, puzzle) = (wrapped.theme, self.puzzle());
        let title = clipped(puzzle.title.as_deref().unwrap_or("Untitled"), wrapped.width);
        wrapped.text(&title, theme.title);
        let counts =
            [counted(puzzle.clues.len(), "rule"), counted(puzzle.givens.filled().count(), "given")];
        let unsaved = self.own.is_unsaved().then(|| "not in its file".to_owned());
        wrapped.text(&counts.into_iter().chain(unsaved).join(", "), theme.dim);
        self.write_advice(wrapped, keymap);
        self.write_clues(wrapped, keymap);
        let legend = self.boards.characters.legend(scene, theme);
        if !legend.is_empty() {
            wrapped.heading("Legend", theme.accent);
            legend.into_iter().for_each(|line| wrapped.captioned(line));
        }
        if let Some(kind) = self.kind() {
            wrapped.heading(&capitalised(&kind.noun), theme.accent);
            let clue = puzzle.clues.iter().rfind(|clue| clue.kind.name == kind.name);
            let text = clue.and_then(|clue| clue.rule_text(&puzzle.grid).pop());
            wrapped.text(&text.unwrap_or_else(|| self.how_to_place(keymap)), theme.dim);
        }
    }

    pub(super) fn how_to_place(&self, keymap: &Keymap) -> String {
        let grid = &self.puzzle().grid;
        let is_unfinished = matches!(&grid.regions, Regions::Fixed(map) if grid.cells().any(|it| map[it].is_none()));
        match self.footprint() {
            None if is_unfinished => format!(
                "Select the cells of a region, and press {}.",
                keymap.label(Command::MakeRegion)
            ),
            None => format!(
                "Numbers are givens. {} chooses a kind of clue.",
                keymap.label(Command::ChooseKind)
            ),
            Some(footprint) => placing::instructions(footprint, &keymap.label(Command::Place)),
        }
    }

    pub(super) fn verdict(&self) -> Notice {
        let advice = &self.adviser.advice;
        match (advice.search.as_ref().map(|search| search.count), advice.grade) {
            (None, _) => Notice::quiet("Counting…"),
            (Some(0), _) => Notice::error("No solution."),
            (Some(1), None) => Notice::good("One solution."),
            (Some(1), Some(grade)) => Notice::good(format!("One solution: {grade}.")),
            _ => Notice::plain("Several solutions."),
        }
    }

    fn write_advice(&self, wrapped: &mut WrappedText, keymap: &Keymap) {
        let (theme, advice, verdict) = (wrapped.theme, &self.adviser.advice, self.verdict());
        wrapped.heading("Solver", theme.accent);
        wrapped.text(&verdict.text, verdict.style(theme));
        if !self.puzzle().unchecked.is_empty() {
            wrapped.text("Some rules are not checked.", theme.warning);
        }
        if let Some(suspects) = &advice.suspects {
            self.write_items(wrapped, suspects.heading(), suspects.items());
        }
        match advice.spare.as_deref() {
            Some([]) => wrapped.text("Every clue and given is needed.", theme.text),
            Some(spare) => self.write_items(wrapped, "Any one of these can go:", spare),
            None => {}
        }
        if let Some((id, values)) = &advice.values {
            wrapped.text(&self.values_words(*id, values), theme.text);
        }
        if let Some((question, time)) = self.adviser.waited() {
            let seconds = if time >= LONG {
                format!(" {} s; you can go on", time.as_secs())
            } else {
                String::new()
            };
            if question != Inquiry::Count || time >= LONG {
                wrapped.text(&format!("{}…{seconds}", doing(question)), theme.dim);
            }
        }
        let count = advice.search.as_ref().map_or(0, |search| search.count);
        if count > 1 && self.adviser.is_revealing {
            wrapped.text("Two of them differ in the lit cells.", theme.dim);
        }
        let reveal = if self.adviser.is_revealing { "hide" } else { "reveal" };
        let keys = [
            (count > 0, Command::Reveal, reveal),
            (count == 1, Command::SpareClues, "spare clues"),
        ];
        wrapped.keys(keys.into_iter().filter(|it| it.0).map(|it| (keymap.label(it.1), it.2)));
    }

    fn write_items(&self, wrapped: &mut WrappedText, heading: &str, items: &[ClueOrGiven]) {
        wrapped.text(heading, wrapped.theme.text);
        for item in items {
            wrapped.item(Span::raw("• "), &item.name(self.puzzle()), wrapped.theme.text);
        }
    }

    fn values_words(&self, id: ClueId, values: &[(i64, bool)]) -> String {
        let clue = sentence(&self.puzzle().clue(id).to_string());
        let unique = values.iter().filter(|it| it.1).map(|it| it.0).join(" ");
        match (values.iter().map(|it| it.0).join(" "), unique) {
            (all, _) if all.is_empty() => format!("{clue} leaves no solution with any value."),
            (all, unique) if unique.is_empty() => format!("{clue} could be {all}."),
            (all, unique) => format!("{clue} could be {all}. One solution is left by {unique}."),
        }
    }

    fn write_clues(&self, wrapped: &mut WrappedText, keymap: &Keymap) {
        let (theme, clues, picked) = (wrapped.theme, self.clues_at_hand(), self.picked_clue());
        wrapped.heading(&self.selection.cursor.to_string(), theme.accent);
        for &id in &clues {
            let clue = self.puzzle().clue(id);
            let fields = clue.fields.iter().map(|(name, field)| match name.as_str() {
                "value" => field.to_string(),
                _ => format!("{name} {field}"),
            });
            let words =
                [clue.to_string().replacen("the ", "", 1)].into_iter().chain(fields).join(", ");
            let (lead, style) =
                if picked == Some(id) { ("▸ ", theme.text) } else { ("  ", theme.dim) };
            wrapped.item(Span::raw(lead), &words, style);
        }
        let has_value =
            picked.is_some_and(|id| self.puzzle().clue(id).fields.contains_key("value"));
        let has_ends = picked.is_some_and(|id| self.puzzle().clue(id).cells.len() > 1);
        let keys = [
            (picked.is_some(), Command::ChangeClue, "change"),
            (has_ends, Command::ReverseClue, "reverse"),
            (has_value, Command::ClueValues, "values"),
            (clues.len() > usize::from(picked.is_some()), Command::NextClue, "next"),
        ];
        wrapped.keys(keys.into_iter().filter(|it| it.0).map(|it| (keymap.label(it.1), it.2)));
    }
}

fn doing(question: Inquiry) -> &'static str {
    match question {
        Inquiry::Count => "This is a long search",
        Inquiry::Suspects => "Looking for suspects",
        Inquiry::Grade => "Grading",
        Inquiry::Ground => "Finding the true candidates",
        Inquiry::Spare => "Trying without each clue",
        Inquiry::Values(_) => "Trying each value",
    }
}
