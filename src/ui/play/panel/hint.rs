//! A hint, given away a little at a time.

use itertools::Itertools;

use super::Facts;
use crate::coach::hint::{Finding, Hint, Light};
use crate::game::{EdgeMark, Edit, Game};
use crate::ui::commands::Command;
use crate::ui::widgets::Prose;

/// More clues than this are counted, not named.
const MOST_NAMED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Look,
    /// Which clues and cells matter.
    Matter,
    /// The argument, up to and including this step.
    Step(usize),
}

pub struct Reveal {
    hint: Hint,
    stage: Stage,
    /// The revision of the game that it was given for.
    revision: u64,
}

impl Reveal {
    pub fn new(hint: Hint, game: &Game) -> Self {
        Self { hint, stage: Stage::Look, revision: game.revision() }
    }

    pub fn show_more(&mut self) {
        self.stage = match self.stage {
            Stage::Look => Stage::Matter,
            _ if self.is_complete() => self.stage,
            Stage::Matter => Stage::Step(0),
            Stage::Step(step) => Stage::Step(step + 1),
        };
    }

    /// The edit that marks the finding, once all of the hint is out.
    pub fn edit(&self) -> Option<Edit> {
        match self.hint.finding {
            _ if !self.is_complete() => None,
            Finding::Digit(cell, digit) => Some(Edit::Place(cell, digit)),
            Finding::Wall(edge) => Some(Edit::SetEdge(edge, Some(EdgeMark::Wall))),
            Finding::Join(edge) => Some(Edit::SetEdge(edge, Some(EdgeMark::Join))),
            Finding::Layer(ref layer, place, value) => {
                Some(Edit::SetLayer(layer.name.clone(), place, Some(value)))
            }
            Finding::Mistake(_) => None,
        }
    }

    /// A deduction stays while the player follows it on the board, until it is marked. What was
    /// said of a mistake may stop being true with any move.
    pub fn is_spent(&self, game: &Game) -> bool {
        let is_marked = || self.hint.finding.is_marked(&game.seen().knowledge(game.position()));
        game.revision() != self.revision && (self.is_mistake() || is_marked())
    }

    pub fn light(&self) -> Light {
        match self.stage {
            Stage::Look => self.hint.look.light.clone(),
            Stage::Matter => self.hint.light(),
            Stage::Step(step) => self.hint.steps[step].light.clone(),
        }
    }

    pub fn write(&self, prose: &mut Prose, facts: &Facts) {
        let (theme, steps) = (prose.theme, &self.hint.steps);
        let mut remarks = vec![self.hint.look.words.clone()];
        let mut title = "Hint".to_owned();
        match self.stage {
            Stage::Look => {}
            Stage::Matter => remarks.push(self.what_matters(facts)),
            Stage::Step(step) => {
                remarks =
                    steps[..=step].iter().map(|it| " ".repeat(it.depth) + &it.words).collect();
                title = format!("Hint, {} of {}", step + 1, steps.len());
            }
        }
        prose.heading(&title, theme.key);
        for (index, remark) in remarks.iter().enumerate() {
            prose.text(remark, if index + 1 == remarks.len() { theme.text } else { theme.dim });
        }
        let next = match self.edit() {
            Some(_) => facts.key(Command::Brush, "apply"),
            None if self.is_complete() => facts.key(Command::BackToSolvable, "go back"),
            None => facts.key(Command::Hint, "more"),
        };
        prose.keys([next, facts.key(Command::Cancel, "close")]);
    }

    fn what_matters(&self, facts: &Facts) -> String {
        // A hint numbers the clues as they are drawn, and uses none that fog hides.
        let clues = self.hint.light().clues;
        let mut named = clues.iter().map(|&id| facts.game.puzzle().clue(id));
        match clues.len() {
            0 => "What matters is lit.".to_owned(),
            1..=MOST_NAMED => format!("What matters is lit: {}.", named.join(", ")),
            count => format!("What matters is lit, with {count} clues."),
        }
    }

    fn is_complete(&self) -> bool {
        self.stage == self.hint.steps.len().checked_sub(1).map_or(Stage::Matter, Stage::Step)
    }

    pub fn is_mistake(&self) -> bool {
        matches!(self.hint.finding, Finding::Mistake(_))
    }
}
