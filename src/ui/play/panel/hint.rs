//! A hint, given away a little at a time.

use itertools::Itertools;

use super::Facts;
use crate::coach::hint::{Basis, Finding, Hint, Light};
use crate::english::{capitalised, counted};
use crate::game::Game;
use crate::grid::Position;
use crate::ui::commands::Command;
use crate::ui::widgets::WrappedText;

/// More clues than this are counted, not named.
const MOST_NAMED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Look,
    /// Which clues and cells matter.
    Matter,
    /// The argument, up to and including this remark.
    Remark(usize),
}

pub struct HintCard {
    pub hint: Hint,
    /// The steps after it, up to the next digit or edge.
    pub rest: Vec<Hint>,
    stage: Stage,
    tells_distance: bool,
    /// The position that it was given for.
    position: Position,
}

impl HintCard {
    pub fn new(mut hints: Vec<Hint>, game: &Game) -> Self {
        let (hint, position) = (hints.remove(0), game.position().clone());
        Self { hint, rest: hints, stage: Stage::Look, tells_distance: false, position }
    }

    pub fn show_more(&mut self) {
        self.stage = match self.stage {
            Stage::Look if self.hint.basis != Basis::Reveal => Stage::Matter,
            _ if self.is_complete() => self.stage,
            Stage::Look | Stage::Matter => Stage::Remark(0),
            Stage::Remark(index) => Stage::Remark(index + 1),
        };
    }

    /// Says how far the next digit or edge is and, asked again, gives all the steps to it at once.
    pub fn look_ahead(&mut self) {
        let is_argued = matches!(self.hint.basis, Basis::Technique(_));
        if is_argued && std::mem::replace(&mut self.tells_distance, true) {
            self.hint = self.rest.drain(..).fold(self.hint.clone(), Hint::then);
            (self.stage, self.tells_distance) = (Stage::Remark(self.hint.remarks.len() - 1), false);
        }
    }

    /// Whether the whole hint has been shown, and it has something to apply.
    pub fn is_ready(&self) -> bool {
        self.is_complete() && !self.is_mistake()
    }

    /// Whether the card should close. A deduction stays open until its finding is marked. A hint
    /// about a mistake closes at any move, which may make it untrue.
    pub fn is_spent(&self, game: &Game) -> bool {
        let position = game.position();
        let is_marked =
            || self.hint.findings[0].is_marked(position, &game.seen().knowledge(position));
        *position != self.position && (self.is_mistake() || is_marked())
    }

    pub fn light(&self) -> Light {
        match self.stage {
            Stage::Look => self.hint.look.light.clone(),
            Stage::Matter => self.hint.light(),
            Stage::Remark(index) => self.hint.remarks[index].light.clone(),
        }
    }

    /// What the argument has supposed so far.
    pub fn supposed(&self) -> &[Finding] {
        match self.stage {
            Stage::Remark(index) => &self.hint.remarks[index].supposed,
            Stage::Look | Stage::Matter => &[],
        }
    }

    pub fn write(&self, wrapped: &mut WrappedText, facts: &Facts) {
        let (theme, Hint { basis, look, remarks, .. }) = (wrapped.theme, &self.hint);
        let (mut title, mut lines) = ("Hint".to_owned(), vec![look.words.clone()]);
        match self.stage {
            _ if *basis == Basis::Reveal => title = "Reveal".to_owned(),
            Stage::Look => {}
            Stage::Matter => lines.push(self.what_matters(facts)),
            Stage::Remark(index) => title = format!("Hint, {} of {}", index + 1, remarks.len()),
        }
        wrapped.heading(&title, theme.key);
        if let Stage::Remark(index) = self.stage {
            lines = remarks[..=index].iter().map(|it| " ".repeat(it.depth) + &it.words).collect();
            if let Basis::Technique(technique) = basis {
                wrapped.text(&capitalised(technique.name()), theme.accent);
            }
        }
        for (index, line) in lines.iter().enumerate() {
            wrapped.text(line, if index + 1 == lines.len() { theme.text } else { theme.dim });
        }
        if self.tells_distance {
            wrapped.text(&self.distance(), theme.accent);
        }
        let next = match basis {
            _ if self.is_ready() => facts.key(Command::Brush, "apply"),
            _ if self.is_complete() => facts.key(Command::BackToSolvable, "go back"),
            Basis::Reveal => facts.key(Command::Hint, "reveal"),
            _ => facts.key(Command::Hint, "more"),
        };
        let ahead = if self.tells_distance { "skip to it" } else { "how far?" };
        let is_ahead =
            matches!(basis, Basis::Technique(_)) && (!self.is_complete() || !self.rest.is_empty());
        let ahead = is_ahead.then(|| facts.key(Command::HintAhead, ahead));
        wrapped.keys([next].into_iter().chain(ahead).chain([facts.key(Command::Cancel, "close")]));
    }

    fn distance(&self) -> String {
        let goal = match self.rest.last().unwrap_or(&self.hint).findings[0] {
            Finding::Digit(..) => "digit",
            Finding::Wall(_) | Finding::Join(_) => "edge",
            _ => "mark",
        };
        format!("The next {goal} is {} away.", counted(self.rest.len() + 1, "step"))
    }

    fn what_matters(&self, facts: &Facts) -> String {
        // A hint's clue IDs refer to the whole puzzle, not `facts.seen`. It uses no hidden clue.
        let clues = self.hint.light().clues;
        let mut named = clues.iter().map(|&id| facts.game.puzzle().clue(id));
        match clues.len() {
            0 => "What matters is lit.".to_owned(),
            1..=MOST_NAMED => format!("What matters is lit: {}.", named.join(", ")),
            count => format!("What matters is lit, with {count} clues."),
        }
    }

    fn is_complete(&self) -> bool {
        self.stage == Stage::Remark(self.hint.remarks.len() - 1)
    }

    pub fn is_mistake(&self) -> bool {
        self.hint.basis == Basis::Mistake
    }
}
