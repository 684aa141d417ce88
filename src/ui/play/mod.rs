//! The screen of one game.

mod actions;
mod answers;
mod checker;
mod dialog;
mod layer_menu;
mod layer_mode;
mod line_drag;
mod margin;
mod modes;
mod mouse;
mod numbers;
mod offers;
mod panel;
mod pen_drag;
mod pen_keys;
mod replay;
mod status;
mod swatches;
mod teaching;
mod tools;
mod total;
mod view;

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;

use checker::{Checker, NOTICEABLE};
use dialog::PlayDialog;
use mouse::Mouse;
use offers::Offers;
use panel::Panel;
use replay::ReplayPlayer;
use teaching::Teacher;
use tools::Tools;

use super::board;
use super::boards::{Boards, Placement};
use super::commands::{Command, ScreenName};
use super::input::Input;
use super::preferences::Preferences;
use super::screen::{Context, Screen};
use super::terminal::graphics::Inset;
use super::widgets::{Buttons, ExternalEditor, Notice, Reply};
use crate::coach::hint::tutorial::Tutorial;
use crate::formats::native::{FileError, read_puzzle};
use crate::game::Game;
use crate::grid::Step;
use crate::store::short_link::Fetch;
use crate::store::{Opened, Saver};

/// What an action has to tell the player.
type Said = Option<Notice>;

pub struct Play {
    game: Game,
    saver: Saver,
    offers: Offers,
    teacher: Teacher,
    checker: Checker,
    tools: Tools,
    mouse: Mouse,
    panel: Panel,
    dialog: Option<PlayDialog>,
    replay_player: Option<ReplayPlayer>,
    notice: Said,
    board: Boards,
    /// What small cells show.
    shown_first: board::ShownFirst,
    /// Where the last frame put the board, if it showed it.
    placement: Option<Placement>,
    buttons: Buttons,
}

impl Play {
    pub fn new(opened: Opened, context: &Context) -> Self {
        let Opened { game, saver, notices, offer, is_from_library } = opened;
        let offers = Offers::new(offer, context);
        let mut play = Self {
            checker: Checker::new(&game, &context.wake),
            board: Boards::new(game.puzzle()),
            dialog: offers.has_earlier_game().then(PlayDialog::offer),
            game,
            saver,
            offers,
            teacher: Teacher::default(),
            tools: Tools::default(),
            mouse: Mouse::default(),
            panel: Panel::default(),
            replay_player: None,
            notice: None,
            shown_first: board::ShownFirst::default(),
            placement: None,
            buttons: Buttons::default(),
        };
        play.panel.notices = notices;
        if is_from_library {
            play.reread(Fetch::Never);
        }
        play.catch_up(context);
        play
    }

    /// A tutorial is saved like any game, and its marks say which lesson is due.
    pub fn tutorial(tutorial: &Tutorial, context: &Context) -> Result<Self, FileError> {
        let puzzle = Arc::new(read_puzzle(tutorial.puzzle, tutorial.name)?);
        let mut play = Self::new(context.home.open(puzzle, Some(&tutorial.origin())), context);
        play.panel.teach(tutorial.lessons.clone(), &play.game);
        Ok(play)
    }

    #[cfg(test)]
    pub fn game(&self) -> &Game {
        &self.game
    }

    #[cfg(test)]
    pub fn placement(&self) -> Option<Placement> {
        self.placement
    }

    fn point(&mut self, input: &Input) {
        let Input::Mouse(event) = input else { return };
        let is_over_panel = self.panel.scroll.area.contains(event.at);
        match (input.wheel(), &self.placement) {
            (Some(rows), Some(board)) if board.scrolls() && !is_over_panel => {
                let (shape, cursor) = (self.game.puzzle().grid.shape, self.game.selection().cursor);
                let step = if rows < 0 { Step::N } else { Step::S };
                if shape.step(cursor, step).is_some() {
                    self.tools.run(Command::Move(step), &mut self.game);
                }
            }
            (Some(rows), _) => self.panel.scroll.by(rows * 2),
            (None, Some(board)) => {
                self.mouse.handle(
                    event,
                    board.aim(event.at, event.within),
                    &mut self.tools,
                    &mut self.game,
                );
            }
            (None, None) => {}
        }
    }
}

impl Screen for Play {
    fn name(&self) -> ScreenName {
        ScreenName::Game
    }

    fn take(&mut self, input: &Input, context: &mut Context) -> Option<Command> {
        if !matches!(input, Input::Mouse(_)) || input.click().is_some() {
            self.notice = None;
            self.mouse.let_go(&mut self.game);
        }
        let button = input.click().and_then(|at| self.buttons.at(at));
        let command = input.command().or(button);
        if self.teacher.is_asking() {
            self.answer_teacher(input, context);
            return None;
        }
        if let Some(mut dialog) = self.dialog.take() {
            match dialog.handle(input) {
                Reply::Stay => self.dialog = Some(dialog),
                Reply::Close => {}
                Reply::Done(answer) => self.notice = self.answer(answer, &dialog, context),
            }
            return None;
        }
        if let Some(replay_player) = &mut self.replay_player {
            let command = command?;
            if !replay_player.run(command) {
                self.replay_player = None;
            }
            return matches!(command, Command::Quit | Command::Help).then_some(command);
        }
        match (input, self.tools.awaited) {
            _ if self.game.is_paused() => {}
            (Input::Mouse(_), _) if input.click().is_none() => self.point(input),
            (_, Some(awaited)) => {
                self.tools.awaited = None;
                self.notice = self.tools.complete(awaited, input, command, &mut self.game);
                return None;
            }
            (Input::Mouse(_), None) if button.is_none() => self.point(input),
            (Input::Paste(_), None) => {
                self.notice = Some(Notice::refusal("to open a link, paste it into the library"));
            }
            _ => {}
        }
        command
    }

    fn run(&mut self, command: Command, context: &Context) {
        self.obey(command, context);
    }

    fn catch_up(&mut self, context: &Context) -> Option<Box<dyn Screen>> {
        self.catch_up_on_teaching(context);
        self.announce_offer(&context.preferences.keymap);
        self.game.habits = context.preferences.settings.habits();
        if let Some(said) = self.checker.catch_up(&mut self.game, &context.wake) {
            self.notice = Some(said);
        }
        if let Some(replay_player) = &mut self.replay_player {
            replay_player.catch_up();
        }
        if let Some(hints) = self.checker.hints.take() {
            self.panel.show_hint(hints, &self.game);
        }
        self.panel.catch_up(&self.game);
        self.saver.save(&mut self.game);
        None
    }

    fn draw(&mut self, preferences: &Preferences, buffer: &mut Buffer) -> Option<Inset> {
        self.draw_screen(preferences, buffer)
    }

    /// Ticks each second even while the clock is stopped, so that trouble with the disk is shown.
    fn next_tick(&self) -> Option<Duration> {
        let second = Duration::from_secs(1);
        let is_stopped = self.game.is_paused() || self.game.solved_in().is_some();
        let past = if is_stopped { 0 } else { self.game.time().subsec_nanos() };
        let clock = second - Duration::from_nanos(past.into());
        let search = (self.checker.is_searching() && !self.checker.is_slow()).then_some(NOTICEABLE);
        let replay = self.replay_player.as_ref().and_then(ReplayPlayer::next_tick);
        [Some(clock), search, replay].into_iter().flatten().min()
    }

    #[cfg(any(test, feature = "internals"))]
    fn is_judging(&self) -> bool {
        self.checker.is_judging()
    }

    #[cfg(any(test, feature = "internals"))]
    fn is_searching(&self) -> bool {
        self.checker.is_searching()
            || self.checker.is_hinting()
            || self.offers.is_busy()
            || self.teacher.is_busy()
    }

    /// The clock and the solver stop meanwhile.
    fn while_away(&mut self, context: &Context, away: &mut dyn FnMut()) {
        let was_paused = self.game.is_paused();
        self.game.pause();
        self.tick();
        self.catch_up(context);
        away();
        if !was_paused {
            self.game.resume();
        }
        self.catch_up(context);
    }

    /// Saves the notes that are being written. Each save holds the whole page, so this is for the
    /// clock's tick and not for every key.
    fn tick(&mut self) {
        if let Some(notes) = self.dialog.as_ref().and_then(PlayDialog::unkept_notes) {
            // This can refuse only text that is too long, which the text box prevents.
            let _ = self.game.set_notepad(&notes);
        }
    }

    fn external_editor(&mut self) -> Option<&mut ExternalEditor> {
        self.teacher.external_editor()
    }

    fn title(&self) -> Option<String> {
        self.game.puzzle().title.clone()
    }

    fn close(mut self: Box<Self>) -> Result<(), String> {
        self.tick();
        self.teacher.stop();
        self.checker.conclude(&mut self.game);
        self.saver.close(&mut self.game)
    }
}
