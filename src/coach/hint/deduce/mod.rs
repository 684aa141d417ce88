//! Deducing as a person does: the easiest technique that gets anywhere, again and again.

mod chains;
mod clues;
mod combinations;
mod leftovers;
mod regions;
mod slice;
mod step;
mod sudoku;

pub use combinations::Fillings;
pub use leftovers::Leftover;
pub use slice::{slice, straighten, weaken};
pub use step::{Flaw, Home, Step};

use self::step::Found;
use super::Technique;
use super::board::{Board, Fact, View};
use crate::solver::Stop;

/// The techniques, as bits, that have found all that they can in one check.
#[derive(Clone, Copy, Debug, Default)]
struct Spent(u32);

impl Spent {
    fn has(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 == 1
    }

    fn add(&mut self, technique: Technique) {
        self.0 |= 1 << technique as u32;
    }
}

#[derive(Clone)]
pub struct Deducer<'s> {
    pub board: Board<'s>,
    /// The steps taken, in order.
    pub log: Vec<Step>,
    /// One for each of the survey's checks.
    spent: Vec<Spent>,
    /// How many suppositions the board rests on.
    depth: usize,
    stop: &'s Stop,
}

impl<'s> Deducer<'s> {
    pub fn new(board: Board<'s>, stop: &'s Stop) -> Self {
        let spent = vec![Spent::default(); board.survey.checks.len()];
        Self { board, log: Vec::new(), spent, depth: 0, stop }
    }

    fn supposing(&self, fact: Fact) -> Self {
        let (board, spent) = (self.board.with([fact]), self.spent.clone());
        let mut trial = Self { board, log: Vec::new(), spent, depth: self.depth + 1, ..*self };
        trial.notice_changes();
        trial
    }

    /// Applies the easiest of the allowed techniques that finds anything, and returns it.
    pub fn advance(
        &mut self,
        allowed: impl Fn(Technique) -> bool,
    ) -> Result<Option<Technique>, Flaw> {
        for technique in Technique::all().filter(|&technique| allowed(technique)) {
            if technique >= Technique::Clue && self.stop.is_due() {
                break;
            }
            if self.sweep(technique)? {
                return Ok(Some(technique));
            }
        }
        Ok(None)
    }

    pub fn exhaust(&mut self, allowed: impl Fn(Technique) -> bool) -> Result<(), Flaw> {
        while self.advance(&allowed)?.is_some() {}
        Ok(())
    }

    /// Takes the steps that one technique finds. Returns whether there were any.
    pub fn sweep(&mut self, technique: Technique) -> Result<bool, Flaw> {
        if self.board.clash().is_some() {
            return Err(Flaw::Clash);
        }
        let before = self.log.len();
        for step in self.find(technique)? {
            if !self.board.knows(step.fact) {
                self.board.add(step.fact);
                self.log.push(step);
            }
            if self.board.clash().is_some() {
                return Err(Flaw::Clash);
            }
        }
        self.notice_changes();
        Ok(self.log.len() > before)
    }

    fn find(&mut self, technique: Technique) -> Found {
        let board = &self.board;
        match technique {
            Technique::Closure => Ok(Vec::new()),
            Technique::HiddenSingle => sudoku::hidden_singles(board),
            Technique::NakedSingle => sudoku::naked_singles(board),
            Technique::Pointing => sudoku::pointing(board),
            Technique::Pair => sudoku::sets(board, 2, technique),
            Technique::Triple => sudoku::sets(board, 3, technique),
            Technique::Leftovers => leftovers::leftovers(board),
            Technique::Fish => sudoku::fish(board),
            Technique::Clue | Technique::Combinations | Technique::Cases => self.examine(technique),
            Technique::ShortChain | Technique::LongChain | Technique::NestedChain => {
                Ok(chains::chains(self, technique))
            }
            _ if !board.survey.is_chaos => Ok(Vec::new()),
            Technique::Enclosed => regions::enclosed(board),
            Technique::SharedDigit => regions::shared_digits(board),
            Technique::TooLarge => regions::too_large(board),
            Technique::OnlyWayOut => regions::only_ways_out(board),
            Technique::OutOfReach => regions::out_of_reach(board),
            Technique::MustReach => regions::must_reach(board),
            Technique::Room => regions::room(board),
            Technique::AreaSize => regions::area_sizes(board),
        }
    }

    /// Applies a technique to the checks that have changed since it last saw them. The slow ones
    /// stop at the first check that yields, since easier techniques may then take over.
    fn examine(&mut self, technique: Technique) -> Found {
        let view = View::new(&self.board);
        let mut steps = Vec::new();
        for (index, &check) in self.board.survey.checks.iter().enumerate() {
            if self.spent[index].has(technique) {
                continue;
            }
            steps.extend(match technique {
                Technique::Clue => clues::direct(&view, check, self.stop)?,
                Technique::Combinations => combinations::combinations(&view, check, self.stop)?,
                _ => clues::cases(&view, index, self.stop)?,
            });
            if self.stop.is_due() {
                break;
            }
            self.spent[index].add(technique);
            if technique != Technique::Clue && !steps.is_empty() {
                break;
            }
        }
        Ok(steps)
    }

    fn notice_changes(&mut self) {
        let changes = self.board.take_changes();
        if changes.has_numbers() || changes.has_regions() {
            for (index, spent) in self.spent.iter_mut().enumerate() {
                if spent.0 != 0 && self.board.survey.extent(index, &self.board).meets(changes) {
                    *spent = Spent::default();
                }
            }
        }
    }
}
