//! Drawing a game's screen, and setting the scene on its board.

use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::panel::Facts;
use super::{Play, status};
use crate::coach::Level;
use crate::coach::hint::{Finding, Light};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;
use crate::store::Flag;
use crate::ui::board::{Scene, TooSmall};
use crate::ui::plan::{self, Plan};
use crate::ui::preferences::Preferences;
use crate::ui::terminal::graphics::Inset;
use crate::ui::widgets::{Buttons, middle};

/// What came of drawing the board and the panel.
struct Drawn {
    has_panel: bool,
    inset: Option<Inset>,
}

impl Play {
    pub(super) fn draw_screen(
        &mut self,
        preferences: &Preferences,
        buffer: &mut Buffer,
    ) -> Option<Inset> {
        let theme = &preferences.theme;
        let area = Rect { height: buffer.area.height.saturating_sub(status::ROWS), ..buffer.area };
        self.buttons = Buttons::default();
        self.panel.scroll.area = Rect::ZERO;
        let Drawn { has_panel, inset } = match self.draw_game(area, preferences, buffer) {
            Ok(drawn) => drawn,
            Err(too_small) => {
                plan::say_too_small(too_small, status::ROWS, theme, buffer);
                return None;
            }
        };
        self.draw_status(has_panel, preferences, buffer);
        if let Some(dialog) = &mut self.dialog {
            dialog.draw(theme, buffer);
        }
        self.teacher.draw(theme, buffer);
        inset
    }

    fn draw_game(
        &mut self,
        area: Rect,
        preferences: &Preferences,
        buffer: &mut Buffer,
    ) -> Result<Drawn, TooSmall> {
        let previous = self.placement.take();
        let (theme, seen) = (&preferences.theme, self.game.seen());
        let replay = self.replay_player.as_ref().map(|replay_player| &replay_player.replay);
        let marks = replay.map_or(self.game.marks(), |replay| replay.marks());
        let selection = replay.map_or_else(|| self.game.selection().clone(), |r| r.selection());
        let knowledge = seen.knowledge(&marks.position);

        let supposed = if replay.is_some() { &[] } else { self.panel.supposed() };
        let with_ghosts = (!supposed.is_empty()).then(|| {
            let mut marks = marks.clone();
            supposed.iter().for_each(|finding| finding.mark(&mut marks.position));
            (seen.knowledge(&marks.position).fragments, marks)
        });
        let mut scene = Scene::new(self.game.puzzle(), marks, &knowledge.fragments);
        // The fog stays as the real marks leave it.
        if let Some((fragments, marks)) = &with_ghosts {
            (scene.marks, scene.fragments) = (marks, fragments);
        }
        (scene.cursor, scene.selection) = (Some(selection.cursor), selection.cells());
        (scene.shown_first, scene.mark_slots) =
            (self.shown_first, preferences.is_on(Flag::MarkSlots));
        if replay.is_none() {
            self.place_margin_cursor(&mut scene);
            self.annotate(&mut scene, &seen, preferences);
        }
        self.board.prepare(&scene, preferences);
        self.panel.notices.extend(self.board.take_notice());
        let plan = Plan::new(&self.board, area, self.panel.want())?;
        let has_panel = plan.panel.is_some();
        if self.game.is_paused() {
            let notice = Line::styled("Paused", theme.title).centered();
            notice.render(middle(area, area.width, 1), buffer);
            return Ok(Drawn { has_panel, inset: None });
        }
        let placement = plan.board.follow(selection.cursor, previous.as_ref());
        let inset = self.board.draw(&scene, &placement, theme, buffer);

        // With no room beside the board, what the player called up lies over it.
        let over_board = (!has_panel && self.panel.is_called_up()).then(|| {
            Clear.render(area, buffer);
            buffer.set_style(area, theme.text);
            middle(area, area.width - 2, area.height)
        });
        if let Some(area) = plan.panel.or(over_board) {
            let (game, checker, is_replay) = (&self.game, &self.checker, replay.is_some());
            let facts = Facts {
                game,
                seen: &seen,
                knowledge: &knowledge,
                scene: &scene,
                board: &self.board.characters,
                checker,
                preferences,
                is_replay,
                is_teachable: self.saver.has_link(),
            };
            self.panel.draw(&facts, area, plan.annex, buffer);
        }
        self.placement = Some(placement).filter(|_| over_board.is_none());
        Ok(Drawn { has_panel, inset })
    }

    fn place_margin_cursor(&self, scene: &mut Scene) {
        let margin = &self.tools.margin;
        (scene.is_margin_open, scene.margin_cursor) = (margin.is_open, margin.cursor);
        if margin.cursor.is_some() {
            (scene.cursor, scene.selection) = (None, BTreeSet::new());
            scene.margin_selection.clone_from(&margin.selection);
        }
    }

    /// Adds what the checker and the aids have to show.
    fn annotate(&self, scene: &mut Scene, seen: &Puzzle, preferences: &Preferences) {
        let (game, cursor) = (&self.game, self.game.selection().cursor);
        let conflicts = self.checker.conflicts();
        scene.conflicts = conflicts.iter().flat_map(|conflict| &conflict.cells).copied().collect();
        scene.undecided = self.checker.verdict.undecided.iter().copied().collect();
        let here = conflicts.iter().filter(|conflict| conflict.cells.contains(&cursor));
        scene.lit_clues = as_drawn(here.flat_map(|conflict| &conflict.clues), seen, game.puzzle());
        if let Some(Light { cells, edges, clues }) = self.panel.light() {
            (scene.lit_cells, scene.lit_edges) =
                (cells.into_iter().collect(), edges.into_iter().collect());
            scene.lit_clues = clues.into_iter().collect();
        }
        for finding in self.panel.supposed() {
            match *finding {
                Finding::Wall(edge) | Finding::Join(edge) => _ = scene.lit_edges.insert(edge),
                Finding::Digit(cell, _) | Finding::Elimination { cell, .. } => {
                    _ = scene.ghosts.insert(cell)
                }
                _ => scene.lit_cells.extend(finding.cells()),
            }
        }
        let digit = scene.cursor.and_then(|cursor| game.digit(cursor));
        scene.highlight = digit.filter(|_| preferences.is_on(Flag::HighlightSameDigit));
        if preferences.is_on(Flag::FlagRuledOut) && game.level() != Level::Off {
            let ruled_out = game.ruled_out();
            let flagged = ruled_out.iter().filter(|(_, digits)| !digits.is_empty());
            scene.flagged = flagged.map(|(cell, &digits)| (cell, digits)).collect();
        }
    }
}

/// Converts the IDs of clues in `seen` to their IDs in `drawn`, which also has the clues under fog.
fn as_drawn<'a>(
    clues: impl IntoIterator<Item = &'a ClueId>,
    seen: &Puzzle,
    drawn: &Puzzle,
) -> BTreeSet<ClueId> {
    let twin = |id: &ClueId| {
        let clue = seen.clues.get(id.0)?;
        drawn.clues.iter().position(|other| {
            (&other.kind.name, &other.cells, &other.fields)
                == (&clue.kind.name, &clue.cells, &clue.fields)
        })
    };
    clues.into_iter().filter_map(twin).map(ClueId).collect()
}
