//! Acting on what the player answered in a dialog.

use super::dialog::{PlayChoice, PlayDialog};
use super::{Play, Said};
use crate::game::Edit;
use crate::store::SettingValue;
use crate::ui::screen::Context;
use crate::ui::widgets::Notice;

impl Play {
    pub(super) fn answer(
        &mut self,
        answer: PlayChoice,
        dialog: &PlayDialog,
        context: &mut Context,
    ) -> Said {
        let (game, typed) = (&mut self.game, dialog.typed());
        match answer {
            PlayChoice::Adopt => self.accept_offer(),
            PlayChoice::IsSolvable => self.checker.ask_if_solvable(game),
            PlayChoice::BackToSolvable => self.checker.find_way_back(game),
            PlayChoice::Hint => self.checker.ask_for_hint(game),
            PlayChoice::Level(level) => {
                game.set_level(level);
                context.preferences.settings.checking = level;
                // A failure is ignored: the game's save holds the level too, and its saver reports
                // a bad disk.
                let _ = context.home.remember(SettingValue::Checking(level));
            }
            PlayChoice::Return(index) => return self.return_to(index, &context.preferences.keymap),
            PlayChoice::DropCheckpoint(index) => {
                game.drop_checkpoint(index);
                self.dialog =
                    (!game.checkpoints().is_empty()).then(|| PlayDialog::checkpoints(game));
            }
            PlayChoice::Switch(clues, on) => {
                let switched = clues.into_iter().filter(|&clue| game.switch_rule(clue, on)).count();
                let refusal =
                    (switched == 0).then(|| Notice::refusal("another rule needs that one"));
                return self.offer_inferred_rules(dialog.place()).or(refusal);
            }
            PlayChoice::Layer(layer, place) => return self.ask_value(&layer, place),
            PlayChoice::Value(name, place, value) => return self.mark_value(name, place, value),
            PlayChoice::TypedValue(name, place) => {
                return number(&typed).map_or_else(Some, |it| self.mark_value(name, place, it));
            }
            PlayChoice::Note => return self.tools.edit(Edit::Note(typed), game),
            PlayChoice::Notepad => {
                let kept = game.set_notepad(&typed);
                game.end_stroke();
                return kept.err().map(Notice::refusal);
            }
            PlayChoice::Total => {
                return number(&typed).map(|it| self.panel.calculate(game, it)).err();
            }
        }
        None
    }
}

/// `None` if nothing was typed.
fn number(typed: &str) -> Result<Option<i64>, Notice> {
    let figures = Some(typed.trim()).filter(|figures| !figures.is_empty());
    let refusal = |_| Notice::refusal(format!("`{typed}` is not a whole number"));
    figures.map(str::parse).transpose().map_err(refusal)
}
