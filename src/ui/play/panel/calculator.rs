//! The combinations for the cage or selection at the cursor.

use ratatui::text::Line;

use super::Facts;
use crate::english::counted;
use crate::game::{Calculation, Game, Marks, Selection};
use crate::ui::commands::Command;
use crate::ui::widgets::WrappedText;

/// The most combinations that are listed.
const MOST_LISTED: usize = 200;

pub struct Calculator {
    /// The selection and the marks that the calculation was made for.
    selection: Selection,
    marks: Marks,
    /// The total that the player typed. It is forgotten when the selection changes.
    total: Option<i64>,
    calculation: Calculation,
}

impl Calculator {
    pub fn new(game: &Game, total: Option<i64>) -> Self {
        let (selection, marks) = (game.selection().clone(), game.marks().clone());
        Self { selection, marks, total, calculation: game.calculate(total) }
    }

    pub fn catch_up(&mut self, game: &Game) {
        let is_same_place = self.selection == *game.selection();
        if !is_same_place || self.marks != *game.marks() {
            *self = Self::new(game, self.total.filter(|_| is_same_place));
        }
    }

    pub fn write(&self, wrapped: &mut WrappedText, facts: &Facts) {
        let (theme, Calculation { cells, total, range, combinations, is_unchecked }) =
            (wrapped.theme, &self.calculation);
        let cells = counted(cells.len(), "cell");
        wrapped.heading(
            &total.map_or(cells.clone(), |total| format!("{total} in {cells}")),
            theme.key,
        );
        match range {
            Some((low, high)) if low == high => wrapped.text(&format!("Totals {low}"), theme.dim),
            Some((low, high)) => wrapped.text(&format!("Can total {low} to {high}"), theme.dim),
            None => wrapped.text("No digits fit.", theme.warning),
        }
        match combinations.as_deref() {
            None if total.is_some() => wrapped.text("Too many ways to list.", theme.dim),
            None => {}
            Some([]) if *is_unchecked => {}
            Some([]) => wrapped.text("No way makes that total.", theme.warning),
            Some(ways) => {
                wrapped
                    .flow(ways.iter().take(MOST_LISTED).map(|way| Line::raw(format!("[{way}]"))));
                if ways.len() > MOST_LISTED {
                    wrapped.text(&format!("and {} more", ways.len() - MOST_LISTED), theme.dim);
                }
            }
        }
        if *is_unchecked {
            wrapped.text("This cage is unchecked: its number may not be a plain total.", theme.dim);
        }
        wrapped
            .keys([facts.key(Command::Calculator, "total"), facts.key(Command::Cancel, "close")]);
    }
}
