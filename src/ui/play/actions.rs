//! Carrying out commands.

use super::dialog::{PlayChoice, PlayDialog};
use super::{Play, ReplayPlayer, Said, Tools};
use crate::coach::hint::Finding;
use crate::game::{Edit, Mode};
use crate::ui::board;
use crate::ui::commands::{Command, Keymap};
use crate::ui::screen::Context;
use crate::ui::theme::Theme;
use crate::ui::widgets::Notice;

impl Play {
    pub(super) fn obey(&mut self, command: Command, context: &Context) {
        use Command::{Brush, Cancel, NextMode, Pause};
        let preferences = &context.preferences;
        if self.game.is_paused() {
            if matches!(command, Pause | Cancel | Brush | NextMode) {
                self.game.resume();
            }
            return;
        }
        if command != Cancel && !Tools::keeps_brush(command) {
            self.tools.lift_brush(&mut self.game);
        }
        let mode = self.tools.mode;
        self.tools.margin.prepare_for(command, mode);
        self.notice = self.perform(command, context);
        if self.tools.mode != mode {
            self.shown_first =
                shown_first_in(self.tools.mode, &preferences.theme).unwrap_or(self.shown_first);
        }
        self.dialog = self.dialog.take().map(|dialog| dialog.opened_by(command));
    }

    fn perform(&mut self, command: Command, context: &Context) -> Said {
        use Command::*;
        let keymap = &context.preferences.keymap;
        match command {
            Undo | Redo | Checkpoint | Return | Replay | Pause => self.travel(command, keymap),
            Restart | FillCandidates | ClearRuledOut => Some(self.sweep(command, keymap)),
            CheckingLevel | IsSolvable | BackToSolvable | Hint => self.consult(command),
            HintAhead if self.panel.look_ahead() => None,
            HintAhead => {
                Some(Notice::refusal(format!("take a hint first, with {}", keymap.label(Hint))))
            }
            InferredRules => self.offer_inferred_rules(0),
            Reread => self.take_reading(),
            Teach | Assistant => self.teach(command, context),
            Note => self.ask(PlayDialog::note(&self.game)),
            Notebook => {
                self.game.begin_stroke();
                self.ask(PlayDialog::notepad(&self.game))
            }
            Choice => self.mark_hidden_layer(),
            Mark => self.mark_any_layer(),
            Calculator if self.panel.has_calculator() => self.ask(PlayDialog::total()),
            Calculator | Panel | PageUp | PageDown | NextShownFirst => self.look(command),
            Zoom => {
                self.board.characters.is_zoomed ^= true;
                let back = format!("{} shows the whole board again.", keymap.label(Zoom));
                self.board.characters.is_zoomed.then(|| Notice::quiet(back))
            }
            Brush if self.panel.has_hint_to_apply() => self.apply_hint(),
            Brush if self.tools.brush.is_none() && self.panel.next_lesson(&self.game) => None,
            Cancel => self.cancel(),
            _ => self.tools.run(command, &mut self.game),
        }
    }

    pub(super) fn ask(&mut self, dialog: PlayDialog) -> Said {
        self.dialog = Some(dialog);
        None
    }

    /// Undo, redo, checkpoints, replay and pause.
    fn travel(&mut self, command: Command, keymap: &Keymap) -> Said {
        let (set, back) = (keymap.label(Command::Checkpoint), keymap.label(Command::Return));
        match (command, self.game.checkpoints().len()) {
            (Command::Undo, _) => unless(self.game.undo(), "nothing to undo"),
            (Command::Redo, _) => unless(self.game.redo(), "nothing to redo"),
            (Command::Checkpoint, _) => {
                self.game.set_checkpoint("");
                Some(Notice::plain(format!("Checkpoint set; {back} returns to it.")))
            }
            (Command::Return, 0) => Some(Notice::refusal(format!("no checkpoint; {set} sets one"))),
            (Command::Return, 1) => self.return_to(0, keymap),
            (Command::Return, _) => self.ask(PlayDialog::checkpoints(&self.game)),
            (Command::Replay, _) => {
                self.replay_player = ReplayPlayer::new(&self.game);
                unless(self.replay_player.is_some(), "nothing to replay yet")
            }
            _ => {
                self.game.pause();
                None
            }
        }
    }

    /// Runs a command that changes the whole board, and says how to undo it.
    fn sweep(&mut self, command: Command, keymap: &Keymap) -> Notice {
        let mut edit = |edit| self.game.edit(edit) == Ok(true);
        let (changed, done, idle) = match command {
            Command::FillCandidates => {
                (edit(Edit::FillCandidates), "Filled in candidates", "no cell lacks centre marks")
            }
            Command::ClearRuledOut => {
                (edit(Edit::ClearRuledOut), "Cleared those marks", "no mark is ruled out")
            }
            _ => (self.game.restart(), "Restarted", "the board is empty already"),
        };
        match changed {
            true => Notice::plain(format!("{done}; {} undoes it.", keymap.label(Command::Undo))),
            false => Notice::refusal(idle),
        }
    }

    /// The commands for checking and hints. Those that could give something away ask first.
    fn consult(&mut self, command: Command) -> Said {
        let (question, answer) = match command {
            Command::CheckingLevel => return self.ask(PlayDialog::levels(&self.game)),
            Command::Hint if self.panel.show_more_of_hint() || self.checker.is_hinting() => {
                return None;
            }
            Command::BackToSolvable
                if self.checker.prospect().is_wrong() || self.panel.tells_of_mistake() =>
            {
                self.checker.find_way_back(&self.game);
                return None;
            }
            Command::Hint => ("Show a hint? It starts with only where to look.", PlayChoice::Hint),
            Command::BackToSolvable => (
                "If this is a dead end, go back to the last position that can be solved?",
                PlayChoice::BackToSolvable,
            ),
            _ => (
                "Ask the solver whether this position can still be solved?",
                PlayChoice::IsSolvable,
            ),
        };
        self.ask(PlayDialog::spoiler(question, answer))
    }

    /// Changes what is shown, and nothing of the game.
    fn look(&mut self, command: Command) -> Said {
        let page = self.panel.scroll.page();
        match command {
            Command::Calculator => self.panel.calculate(&self.game, None),
            Command::Panel => self.panel.turn_page(),
            Command::PageUp => self.panel.scroll.by(-page),
            Command::PageDown => self.panel.scroll.by(page),
            _ => {
                self.shown_first = self.shown_first.next();
                return Some(Notice::plain(format!(
                    "Small cells show {}.",
                    self.shown_first.name()
                )));
            }
        }
        None
    }

    fn apply_hint(&mut self) -> Said {
        let (hint, rest) = self.panel.take_hint()?;
        self.tools.lift_brush(&mut self.game);
        let refusal = self.tools.edit(Edit::Follow(hint.findings.clone()), &mut self.game);
        self.checker.remember(&hint, rest, &self.game);
        let is_unseen = !hint.findings.iter().any(Finding::is_markable);
        refusal
            .or(is_unseen.then(|| Notice::quiet("That has no mark; the next hint builds on it.")))
    }

    /// Each press closes one thing, the most fleeting first.
    fn cancel(&mut self) -> Said {
        let selected = self.tools.cells(&self.game).len();
        self.tools.go_to(self.tools.cursor(&self.game), false, &mut self.game);
        if self.tools.brush.is_some() {
            self.tools.lift_brush(&mut self.game);
        } else if selected == 1 && !self.checker.cancel() {
            self.panel.close_cards();
        }
        None
    }

    pub(super) fn offer_inferred_rules(&mut self, at: usize) -> Said {
        self.dialog = PlayDialog::inferred_rules(&self.game, at);
        unless(
            self.dialog.is_some(),
            "no rule in sight was inferred, so there is none to switch off",
        )
    }

    pub(super) fn return_to(&mut self, index: usize, keymap: &Keymap) -> Said {
        let name = self.game.checkpoints().get(index)?.name.clone();
        Some(Notice::plain(match self.game.return_to(index) {
            true => format!("Back at {name}; {} undoes that.", keymap.label(Command::Undo)),
            false => format!("The board is as it was at {name}."),
        }))
    }
}

fn unless(done: bool, refusal: &str) -> Said {
    (!done).then(|| Notice::refusal(refusal))
}

/// Which marks small cells should show in `mode`, so that the player sees what they type. `None`
/// leaves the choice as it is, since that mode's marks show anyway.
fn shown_first_in(mode: Mode, theme: &Theme) -> Option<board::ShownFirst> {
    match mode {
        Mode::Centre => Some(board::ShownFirst::Centre),
        Mode::Corner => Some(board::ShownFirst::Corner),
        Mode::Colour | Mode::Paint if theme.paper().is_none() => Some(board::ShownFirst::Paint),
        Mode::Digit | Mode::Colour | Mode::Paint | Mode::Edge | Mode::Pen | Mode::Layer => None,
    }
}
