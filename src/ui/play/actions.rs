//! Carrying out commands, and the answers to dialogs.

use itertools::Itertools;

use super::dialog::{Answer, Dialog};
use super::{Hand, Play, Projector, Said};
use crate::coach::Prospect;
use crate::game::{Edit, Layer, Selection};
use crate::store::Remembered;
use crate::ui::app::Context;
use crate::ui::board;
use crate::ui::commands::{Command, Keymap};
use crate::ui::widgets::Notice;

impl Play {
    pub fn run(&mut self, command: Command, context: &Context) {
        if self.game.is_paused() {
            if matches!(
                command,
                Command::Pause | Command::Cancel | Command::Brush | Command::NextMode
            ) {
                self.game.resume();
            }
            return;
        }
        if command != Command::Cancel && !Hand::keeps_brush(command) {
            self.hand.put_down(&mut self.game);
        }
        self.notice = self.perform(command, &context.preferences.keymap);
        self.dialog = self.dialog.take().map(|dialog| dialog.opened_by(command));
    }

    fn perform(&mut self, command: Command, keymap: &Keymap) -> Said {
        let game = &mut self.game;
        let undoable = |changed: bool, done: &str, idle: &str| match changed {
            true => Notice::plain(format!("{done}; {} undoes it.", keymap.label(Command::Undo))),
            false => Notice::refusal(idle),
        };
        match command {
            Command::Cancel => self.cancel(),
            Command::Undo => return (!game.undo()).then(|| Notice::refusal("nothing to undo")),
            Command::Redo => return (!game.redo()).then(|| Notice::refusal("nothing to redo")),
            Command::Restart => {
                return Some(undoable(game.restart(), "Restarted", "the board is empty"));
            }
            Command::FillCandidates => {
                let changed = game.edit(Edit::FillCandidates) == Ok(true);
                return Some(undoable(
                    changed,
                    "Filled in candidates",
                    "no empty cell lacks centre marks",
                ));
            }
            Command::ClearRuledOut => {
                let changed = game.edit(Edit::ClearRuledOut) == Ok(true);
                return Some(undoable(changed, "Cleared the marks", "no mark is ruled out"));
            }
            Command::Checkpoint => {
                game.set_checkpoint("");
                let key = keymap.label(Command::Return);
                return Some(Notice::plain(format!("Checkpoint set; {key} returns to it.")));
            }
            Command::Return => match game.checkpoints().len() {
                0 => {
                    let key = keymap.label(Command::Checkpoint);
                    return Some(Notice::refusal(format!(
                        "there is no checkpoint; {key} sets one"
                    )));
                }
                1 => return self.return_to(0, keymap),
                _ => self.dialog = Some(Dialog::checkpoints(game)),
            },
            Command::Replay => {
                self.projector = Projector::new(game);
                return self.projector.is_none().then(|| Notice::refusal("nothing to replay yet"));
            }
            Command::Pause => game.pause(),
            Command::Note => self.dialog = Some(Dialog::note(game)),
            Command::Notebook => self.dialog = Some(Dialog::notepad(game)),
            Command::Choice => return self.choose(None),
            Command::CheckingLevel => self.dialog = Some(Dialog::levels(game)),
            Command::IsSolvable => {
                let question = "Ask the solver whether this position can still be solved?";
                self.dialog = Some(Dialog::spoiler(question, Answer::IsSolvable));
            }
            Command::BackToSolvable if self.checker.prospect() == Prospect::DeadEnd => {
                self.checker.find_way_back(game);
            }
            Command::BackToSolvable => {
                let question =
                    "If this is a dead end, go back to the last position that can be solved?";
                self.dialog = Some(Dialog::spoiler(question, Answer::BackToSolvable));
            }
            Command::Hint if self.panel.show_more_of_hint() || self.checker.is_hinting() => {}
            Command::Hint => {
                let question = "Show a hint? It starts with only where to look.";
                self.dialog = Some(Dialog::spoiler(question, Answer::Hint));
            }
            Command::Brush if self.panel.hinted_edit().is_some() => {
                self.hand.put_down(game);
                let said = self.hand.edit(self.panel.hinted_edit()?, game);
                self.panel.close_hint();
                return said;
            }
            Command::InferredRules => {
                self.dialog = Dialog::inferred_rules(game, 0);
                let none = "no rule in sight was inferred, so there is none to switch off";
                return self.dialog.is_none().then(|| Notice::refusal(none));
            }
            Command::Calculator if self.panel.has_calculator() => {
                self.dialog = Some(Dialog::total())
            }
            Command::Calculator => self.panel.calculate(game, None),
            Command::Panel => self.panel.turn_page(),
            Command::PageUp => self.panel.scroll.by(-self.panel.scroll.page()),
            Command::PageDown => self.panel.scroll.by(self.panel.scroll.page()),
            Command::NextLayer => {
                self.layer = self.layer.next();
                return Some(Notice::plain(format!(
                    "Small cells show {} first.",
                    self.layer.name()
                )));
            }
            _ => {
                let mode = self.hand.mode;
                let said = self.hand.run(command, game);
                self.show_layer_of(Some(self.hand.mode).filter(|&new| new != mode));
                return said;
            }
        }
        None
    }

    pub(super) fn answer(
        &mut self,
        answer: Answer,
        dialog: &Dialog,
        context: &mut Context,
    ) -> Said {
        let (game, typed) = (&mut self.game, dialog.typed());
        let number = || {
            let figures = Some(typed.trim()).filter(|figures| !figures.is_empty());
            let refusal = |_| Notice::refusal(format!("`{typed}` is not a whole number"));
            figures.map(str::parse::<i64>).transpose().map_err(refusal)
        };
        match answer {
            Answer::Adopt => game.adopt(&self.offer.take()?.game),
            Answer::IsSolvable => self.checker.ask_if_solvable(game),
            Answer::BackToSolvable => self.checker.find_way_back(game),
            Answer::Hint => self.checker.ask_for_hint(game),
            Answer::Level(level) => {
                game.set_level(level);
                context.preferences.settings.checking = level;
                // The game itself keeps the level, and its saver reports a bad disk.
                let _ = context.home.remember(Remembered::Checking(level));
            }
            Answer::Return(index) => return self.return_to(index, &context.preferences.keymap),
            Answer::DropCheckpoint(index) => {
                game.drop_checkpoint(index);
                self.dialog = (!game.checkpoints().is_empty()).then(|| Dialog::checkpoints(game));
            }
            Answer::Switch(clues, on) => {
                let switched = clues.into_iter().filter(|&clue| game.switch_rule(clue, on)).count();
                self.dialog = Dialog::inferred_rules(game, dialog.place());
                return (switched == 0)
                    .then(|| Notice::refusal("another rule depends on that one"));
            }
            Answer::Choice(name) => return self.choose(Some(&name)),
            Answer::ChoiceValue(name) => {
                return number()
                    .map_or_else(Some, |value| self.hand.edit(Edit::Choice(name, value), game));
            }
            Answer::Note => return self.hand.edit(Edit::Note(typed), game),
            Answer::Notepad => return game.set_notepad(&typed).err().map(Notice::refusal),
            Answer::Total => return number().map(|total| self.panel.calculate(game, total)).err(),
        }
        None
    }

    /// Each press closes one thing, the most fleeting first.
    fn cancel(&mut self) {
        let only_cursor = Selection::only(self.game.selection().cursor);
        let was_one_cell = self.game.selection().cells().len() == 1;
        self.hand.select(only_cursor, &mut self.game);
        if self.hand.brush.is_some() {
            self.hand.put_down(&mut self.game);
        } else if was_one_cell && !self.checker.cancel() {
            self.panel.close_cards();
        }
    }

    fn return_to(&mut self, index: usize, keymap: &Keymap) -> Said {
        let name = self.game.checkpoints().get(index)?.name.clone();
        Some(Notice::plain(match self.game.return_to(index) {
            true => format!("Back at {name}; {} undoes that.", keymap.label(Command::Undo)),
            false => format!("The board is as it was at {name}."),
        }))
    }

    /// Marks a hidden choice, asking first whatever is not plain: which one, and what value.
    fn choose(&mut self, name: Option<&str>) -> Said {
        let seen = self.game.seen();
        let choices = seen.rulebook.formula.choices().map(|(_, choice)| choice);
        let choices = choices.filter(|choice| name.is_none_or(|name| name == choice.name));
        match &choices.collect_vec()[..] {
            [] => return Some(Notice::refusal("this puzzle has no hidden choice to mark")),
            [only] if only.range.count() <= 2 => {
                return self.hand.edit(Edit::CycleChoice(only.name.clone()), &mut self.game);
            }
            [only] => self.dialog = Some(Dialog::choice_value(only)),
            several => self.dialog = Some(Dialog::choices(&self.game, several)),
        }
        None
    }

    /// Small cells show what is being entered, or the player would type blind.
    fn show_layer_of(&mut self, mode: Option<Layer>) {
        self.layer = match mode {
            Some(Layer::Corner) => board::Layer::Corner,
            Some(Layer::Colour | Layer::Paint) => board::Layer::Paint,
            Some(Layer::Digit | Layer::Centre) => board::Layer::Centre,
            Some(Layer::Edge) | None => self.layer,
        };
    }
}
