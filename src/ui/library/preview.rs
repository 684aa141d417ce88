//! The chosen puzzle's board, as it was left. It is read on a thread of its own.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::shelves::BookSource;
use crate::coach::worker::{Lane, Wake};
use crate::game::Game;
use crate::grid::Fragments;
use crate::ui::board::Scene;
use crate::ui::boards::Boards;
use crate::ui::preferences::Preferences;
use crate::ui::terminal::graphics::Inset;

pub struct Preview {
    /// Answers `None` for a save that cannot be read; opening that one says why.
    lane: Lane<Option<Loaded>>,
    loaded: Option<Loaded>,
}

struct Loaded {
    game: Game,
    fragments: Fragments,
    boards: Boards,
}

impl Preview {
    pub fn new(wake: &Wake) -> Self {
        Self { lane: Lane::new(wake), loaded: None }
    }

    /// The previous board shows until this one is read, so that moving down the list does not
    /// flicker.
    pub fn ask_for(&mut self, source: Option<BookSource>) {
        self.lane.ask(move |_| {
            let game = source?.game().ok()?;
            let fragments = game.seen().knowledge(game.position()).fragments;
            Some(Loaded { boards: Boards::new(game.puzzle()), game, fragments })
        });
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn is_loading(&self) -> bool {
        self.lane.is_busy()
    }

    pub fn catch_up(&mut self) {
        if let Some(loaded) = self.lane.answer() {
            self.loaded = loaded;
        }
    }

    pub fn draw(
        &mut self,
        area: Rect,
        preferences: &Preferences,
        buffer: &mut Buffer,
    ) -> Option<Inset> {
        let Loaded { game, fragments, boards } = self.loaded.as_mut()?;
        let scene = Scene::new(game.puzzle(), game.marks(), fragments);
        boards.prepare(&scene, preferences);
        boards.draw(&scene, &boards.fit_preview(area), &preferences.theme, buffer)
    }
}
