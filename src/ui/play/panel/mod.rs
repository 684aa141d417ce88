//! The panel beside the board: a title, a page that scrolls, and how the position stands.

mod calculator;
mod hint;
mod inspector;
mod lessons;
mod outcome;
mod regions;
mod rules;
mod taught;
mod unchecked;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Widget};

pub use outcome::headline;

use super::checker::Checker;
use crate::coach::hint::tutorial::Lesson;
use crate::coach::hint::{Finding, Hint, Light};
use crate::english::sentence;
use crate::formula::Knowledge;
use crate::game::Game;
use crate::grid::Cell;
use crate::puzzle::Puzzle;
use crate::store::Flag;
use crate::ui::board::{CharacterBoard, Scene};
use crate::ui::commands::Command;
use crate::ui::plan::Want;
use crate::ui::preferences::Preferences;
use crate::ui::widgets::{Scroll, WrappedText, clock, ends};
use calculator::Calculator;
use hint::HintCard;
use lessons::Course;

/// A panel with this many rows has room for the inspector and the regions together.
const ROOMY: u16 = 32;

/// What the panel reports on.
pub struct Facts<'a> {
    pub game: &'a Game,
    /// The puzzle less whatever fog hides. The panel must show nothing that this lacks.
    pub seen: &'a Puzzle,
    pub knowledge: &'a Knowledge,
    pub scene: &'a Scene<'a>,
    pub board: &'a CharacterBoard,
    pub checker: &'a Checker,
    pub preferences: &'a Preferences,
    pub is_replay: bool,
    /// Whether the game came from a link, for which taught rules can be kept.
    pub is_teachable: bool,
}

impl Facts<'_> {
    fn cursor(&self) -> Cell {
        self.scene.cursor.unwrap_or(self.game.selection().cursor)
    }

    fn key<'k>(&self, command: Command, action: &'k str) -> (String, &'k str) {
        (self.preferences.keymap.label(command), action)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Inspector,
    Rules,
    Hidden,
}

#[derive(Default)]
pub struct Panel {
    page: Page,
    pub scroll: Scroll,
    /// What the player should know about the save.
    pub notices: Vec<String>,
    /// What a newer reading of the puzzle would bring.
    pub offer: Option<String>,
    /// What came of teaching: the verdict, then its problems.
    pub teaching: Vec<String>,
    calculator: Option<Calculator>,
    hint: Option<HintCard>,
    course: Option<Course>,
    /// Whether the hint has grown, so that the next frame should scroll to the end of the cards.
    has_news: bool,
    /// The cell that the inspector was last on.
    inspected: Cell,
}

impl Panel {
    pub fn turn_page(&mut self) {
        self.scroll.top = 0;
        self.page = match self.page {
            Page::Inspector => Page::Rules,
            Page::Rules => Page::Hidden,
            Page::Hidden => Page::Inspector,
        };
    }

    pub fn want(&self) -> Want {
        match self.page {
            Page::Rules => Want::Reading,
            Page::Inspector if self.course.is_some() => Want::Reading,
            Page::Hidden if !self.is_called_up() => Want::Nothing,
            Page::Hidden | Page::Inspector => Want::Remainder,
        }
    }

    /// Whether it holds something that has to be seen even in a window with no room for it.
    pub fn is_called_up(&self) -> bool {
        let has_card = self.calculator.is_some() || self.hint.is_some() || !self.notices.is_empty();
        has_card || !self.teaching.is_empty() || self.page == Page::Rules
    }

    pub fn has_calculator(&self) -> bool {
        self.calculator.is_some()
    }

    pub fn calculate(&mut self, game: &Game, total: Option<i64>) {
        self.calculator = Some(Calculator::new(game, total));
        self.scroll.top = 0;
    }

    pub fn show_hint(&mut self, hints: Vec<Hint>, game: &Game) {
        (self.hint, self.has_news) = (Some(HintCard::new(hints, game)), true);
    }

    /// Returns whether there is a hint to show more of.
    pub fn show_more_of_hint(&mut self) -> bool {
        self.has_news = self.hint.as_mut().map(HintCard::show_more).is_some();
        self.has_news
    }

    /// Returns whether there is a hint to look ahead from.
    pub fn look_ahead(&mut self) -> bool {
        self.has_news = self.hint.as_mut().map(HintCard::look_ahead).is_some();
        self.has_news
    }

    pub fn has_hint_to_apply(&self) -> bool {
        self.hint.as_ref().is_some_and(HintCard::is_ready)
    }

    /// Closes the hint, and gives it with the steps that come after it.
    pub fn take_hint(&mut self) -> Option<(Hint, Vec<Hint>)> {
        self.hint.take().inspect(|_| self.scroll.top = 0).map(|card| (card.hint, card.rest))
    }

    pub fn supposed(&self) -> &[Finding] {
        self.hint.as_ref().map_or(&[], HintCard::supposed)
    }

    pub fn teach(&mut self, lessons: Vec<Lesson>, game: &Game) {
        self.course = Some(Course::new(lessons, game));
    }

    /// Moves on if the current lesson is waiting for a key. Returns whether it was.
    pub fn next_lesson(&mut self, game: &Game) -> bool {
        let waiting = self.course.as_mut().filter(|course| course.waits_for_key());
        waiting.map(|course| course.go_on(game)).inspect(|()| self.scroll.top = 0).is_some()
    }

    pub fn tells_of_mistake(&self) -> bool {
        self.hint.as_ref().is_some_and(HintCard::is_mistake)
    }

    /// What the cards point to on the board.
    pub fn light(&self) -> Option<Light> {
        self.hint.as_ref().map(HintCard::light).or_else(|| self.course.as_ref()?.light())
    }

    pub fn close_cards(&mut self) {
        self.take_hint();
        self.calculator = None;
        self.notices.clear();
        self.teaching.clear();
        self.offer = None;
    }

    pub fn catch_up(&mut self, game: &Game) {
        let cursor = game.selection().cursor;
        let has_moved = std::mem::replace(&mut self.inspected, cursor) != cursor;
        let has_turned = self.course.as_mut().is_some_and(|course| course.catch_up(game));
        if has_turned || has_moved && self.page == Page::Inspector && self.hint.is_none() {
            self.scroll.top = 0;
        }
        if self.hint.as_ref().is_some_and(|hint| hint.is_spent(game)) {
            self.take_hint();
        }
        if let Some(calculator) = &mut self.calculator {
            calculator.catch_up(game);
        }
    }

    /// `annex` is the room under the board, where the regions' sizes stay in view if they fit.
    pub fn draw(&mut self, facts: &Facts, area: Rect, annex: Rect, buffer: &mut Buffer) {
        let theme = &facts.preferences.theme;
        let mut sizes = WrappedText::new(theme, annex.width);
        sizes.flow(regions::sizes(facts, false));
        let is_annexed = area.height < ROOMY && sizes.lines.len() <= annex.height.into();
        if is_annexed {
            Paragraph::new(sizes.lines).render(annex, buffer);
        }

        let title =
            Span::styled(facts.seen.title.clone().unwrap_or("Untitled".into()), theme.title);
        let shows_clock = facts.preferences.is_on(Flag::Clock) && !facts.is_replay;
        let time = if shows_clock { clock(facts.game.time()) } else { String::new() };
        ends(title, Span::styled(time, theme.dim), area.width.into()).render(area, buffer);

        let mut foot = WrappedText::new(theme, area.width);
        if !facts.is_replay {
            outcome::write(&mut foot, facts, usize::from(area.height) / 2);
        }
        let foot_rows = (foot.lines.len() as u16).min(area.height.saturating_sub(1));
        let foot_area = Rect { y: area.bottom() - foot_rows, height: foot_rows, ..area };
        Paragraph::new(foot.lines).render(foot_area, buffer);

        let mut page = WrappedText::new(theme, area.width);
        let gap = u16::from(area.height >= ROOMY);
        let height = area.height.saturating_sub(1 + 2 * gap + foot_rows);
        if !facts.is_replay {
            self.write_cards(&mut page, facts);
        }
        if std::mem::take(&mut self.has_news) {
            self.scroll.top = page.lines.len().saturating_sub(height.into());
        }
        self.write_page(&mut page, facts, !is_annexed);
        self.scroll.draw(&page.lines, Rect { y: area.y + 1 + gap, height, ..area }, theme, buffer);
    }

    /// Writes the cards: the passing sections above the page, such as notices, a lesson or a hint.
    fn write_cards(&self, wrapped: &mut WrappedText, facts: &Facts) {
        let theme = wrapped.theme;
        if !self.notices.is_empty() {
            wrapped.heading("Your game", theme.warning);
            self.notices.iter().for_each(|notice| wrapped.text(&sentence(notice), theme.text));
            wrapped.keys([facts.key(Command::Cancel, "close")]);
        }
        if !self.teaching.is_empty() {
            taught::write_report(wrapped, &self.teaching);
            wrapped.keys([
                facts.key(Command::Teach, "teach more"),
                facts.key(Command::Cancel, "close"),
            ]);
        }
        if let Some(offer) = &self.offer {
            wrapped.heading("Newer reading", theme.accent);
            wrapped.text(offer, theme.text);
            wrapped.keys([
                facts.key(Command::Reread, "take it"),
                facts.key(Command::Cancel, "not now"),
            ]);
        }
        if let Some(course) = self.course.as_ref().filter(|_| self.page == Page::Inspector) {
            course.write(wrapped, facts);
        }
        if let Some(calculator) = &self.calculator {
            calculator.write(wrapped, facts);
        }
        if let Some(hint) = &self.hint {
            hint.write(wrapped, facts);
        }
    }

    fn write_page(&self, wrapped: &mut WrappedText, facts: &Facts, has_regions: bool) {
        let theme = wrapped.theme;
        if self.page == Page::Inspector {
            inspector::write(wrapped, facts);
            if has_regions {
                regions::write(wrapped, facts);
            }
            if !facts.game.notepad().trim().is_empty() {
                wrapped.heading("Notes", theme.accent);
                wrapped.text(facts.game.notepad(), theme.text);
            }
        }
        if self.page != Page::Hidden {
            rules::write(wrapped, facts);
        }
    }
}
