//! What each command does in the editor.

use itertools::Itertools;

use super::adviser::Inquiry;
use super::dialog::{EditorDialog, FieldQuestion};
use super::placing::Gesture;
use super::{Editor, Said};
use crate::game::Selection;
use crate::game::amendment::Amendment;
use crate::grid::Digit;
use crate::rules::{Clue, ClueId, Footprint};
use crate::ui::commands::Command;
use crate::ui::screen::Context;
use crate::ui::widgets::Notice;

impl Editor {
    pub(super) fn obey(&mut self, command: Command, context: &Context) -> Said {
        use Command::*;
        match (self.gesture, command.direction()) {
            (Some(Gesture::Tracing | Gesture::Pointing), Some(step)) => return self.steer(step),
            _ if matches!(command, Place | Number(..)) => {}
            _ => self.gesture = None,
        }
        let cells = self.selection.cells();
        match command {
            Number(number, _) => self.enter(number),
            Place => self.place(""),
            ChooseKind => self.offer_kinds(),
            NextClue => {
                let all = self.clues_at_hand();
                let now = all.iter().position(|&id| Some(id) == self.picked_clue());
                self.picked = all.get(now.map_or(0, |now| now + 1) % all.len().max(1)).copied();
                None
            }
            Remove
                if self.picked.is_none()
                    && cells.iter().any(|&it| self.puzzle().givens[it].is_some()) =>
            {
                self.amend(Amendment::Givens(cells, None))
            }
            Remove | ChangeClue | ReverseClue | ClueValues | SelectAlike => {
                match self.picked_clue() {
                    Some(id) => self.act_on(id, command),
                    None => Some(Notice::refusal("there is no clue here")),
                }
            }
            MakeRegion if self.puzzle().grid.is_chaos() => Some(Notice::refusal(format!(
                "the player finds these regions; {} makes it a jigsaw",
                context.preferences.keymap.label(Details)
            ))),
            MakeRegion => {
                self.select(Selection::only(self.selection.cursor));
                self.amend(Amendment::Region(cells))
            }
            Fog => self.amend(Amendment::Light(cells)),
            Details => self.open(EditorDialog::details(self.puzzle())),
            OwnRule => self.write_own_rule(),
            Undo => (!self.own.go(-1)).then(|| Notice::refusal("there is nothing to undo")),
            Redo => (!self.own.go(1)).then(|| Notice::refusal("there is nothing to redo")),
            Reveal => {
                self.adviser.is_revealing ^= true;
                None
            }
            SpareClues if self.adviser.only_solution().is_none() => {
                Some(Notice::refusal("that needs a puzzle with exactly one solution"))
            }
            SpareClues => self.adviser.request.replace(Inquiry::Spare).and(None),
            PlayDraft => self.play(context),
            Export => self.open(EditorDialog::exports()),
            Save => self.save(),
            _ => self.look_around(command),
        }
    }

    pub(super) fn open(&mut self, dialog: EditorDialog) -> Said {
        self.dialog = Some(dialog);
        None
    }

    /// Sets the selection, and updates `trail` to hold its cells in the order that they were added.
    pub(super) fn select(&mut self, selection: Selection) {
        let cells = selection.cells();
        let kept = self.trail.iter().filter(|cell| cells.contains(cell));
        self.trail = kept.chain(&cells).copied().unique().collect();
        (self.selection, self.picked) = (selection, None);
        if self.trail.len() == 1 {
            self.selector.unpin();
        }
    }

    /// The commands that change nothing of the puzzle.
    fn look_around(&mut self, command: Command) -> Said {
        match command {
            Command::Zoom => self.boards.characters.is_zoomed ^= true,
            Command::PageUp => self.scroll.by(-self.scroll.page()),
            Command::PageDown => self.scroll.by(self.scroll.page()),
            Command::Cancel => {
                self.adviser.request = None;
                self.select(Selection::only(self.selection.cursor));
            }
            _ => {
                let mut selector = self.selector.clone();
                self.select(selector.run(command, &self.selection, self.puzzle().grid.shape)?);
                self.selector = selector;
            }
        }
        (command == Command::Pin).then(|| self.selector.pin_notice(self.selection.cursor))
    }

    fn enter(&mut self, number: u8) -> Said {
        let has_fields = self.kind().is_some_and(|kind| !kind.usage().fields.is_empty());
        if self.trail.len() > 1 && has_fields && self.footprint() == Some(Footprint::Area) {
            return self.place(&number.to_string());
        }
        let digits = self.puzzle().grid.digits;
        let number = match self.gesture.take() {
            Some(Gesture::Units) => 10 + number,
            _ if number == 0 && digits.highest() >= Digit::new(10) => {
                self.gesture = Some(Gesture::Units);
                return None;
            }
            _ => number,
        };
        match Digit::new(number).filter(|&digit| digits.contains(digit)) {
            Some(digit) => self.amend(Amendment::Givens(self.selection.cells(), Some(digit))),
            None => Some(Notice::refusal(format!("{number} is no digit of this puzzle"))),
        }
    }

    fn act_on(&mut self, id: ClueId, command: Command) -> Said {
        let clue = self.puzzle().clue(id).clone();
        let fields = clue.kind.usage().fields;
        match command {
            Command::Remove => self
                .amend(Amendment::Remove(id))
                .or(Some(Notice::plain(format!("Deleted {clue}.")))),
            Command::ReverseClue => {
                let cells = clue.cells.iter().copied().rev().collect();
                self.amend(Amendment::Replace(id, Clue { cells, ..clue }))
            }
            Command::SelectAlike if clue.cells.is_empty() => None,
            Command::SelectAlike => {
                self.trail.clone_from(&clue.cells);
                self.select(Selection::near(
                    self.selection.cursor,
                    clue.cells.into_iter().collect(),
                ));
                None
            }
            Command::ClueValues if fields.iter().any(|field| field.name == "value") => {
                self.adviser.request.replace(Inquiry::Values(id)).and(None)
            }
            Command::ClueValues => Some(Notice::refusal(format!("{clue} has no number"))),
            _ if fields.len() == 1 && !FieldQuestion::may_read_values(self.puzzle()) => {
                self.go_on_with(FieldQuestion { clue, replaces: Some(id), fields }, "")
            }
            _ => self.open(EditorDialog::fields(id, self.puzzle())),
        }
    }
}
