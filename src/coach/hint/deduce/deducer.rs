//! Applying the techniques that need no search, each only to what has changed since it last looked.

use super::contradiction::Contradiction;
use super::deduction::{Deduction, Deductions};
use super::{clues, matching, regions, sudoku, sums};
use crate::coach::hint::Technique;
use crate::coach::hint::known::{Demand, Extent, Fact, Possibilities, View};
use crate::solver::Stop;

/// Under a supposition, a clue's fillings are listed only if it has at most this many open cells.
const MOST_FILLED_SUPPOSING: usize = 5;

/// The techniques, as bits, that have found all that they can in one condition.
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
    pub board: Possibilities<'s>,
    /// The deductions made, in order.
    pub log: Vec<Deduction>,
    pub stop: &'s Stop,
    /// The most open cells that a clue may have for its fillings to be listed.
    most_filled: usize,
    /// One for each of the survey's conditions.
    spent: Vec<Spent>,
    /// For each technique, what has changed since it last looked at the groups and totals.
    changed: [Extent; Technique::COUNT],
}

impl<'s> Deducer<'s> {
    pub fn new(board: Possibilities<'s>, stop: &'s Stop) -> Self {
        let spent = vec![Spent::default(); board.survey.conditions.len()];
        let changed = [Extent::EVERYTHING; Technique::COUNT];
        Self { board, log: Vec::new(), stop, most_filled: usize::MAX, spent, changed }
    }

    /// A copy with an empty log, on which `fact` is taken to be false.
    pub(super) fn denying(&self, fact: Fact) -> Self {
        self.on(self.board.with(self.board.denial(fact)))
    }

    /// A copy with an empty log, on which `facts` are taken to be true.
    pub(super) fn assuming(&self, facts: impl IntoIterator<Item = Fact>) -> Self {
        self.on(self.board.with(facts))
    }

    fn on(&self, board: Possibilities<'s>) -> Self {
        let spent = self.spent.clone();
        let mut trial =
            Self { board, log: Vec::new(), spent, most_filled: MOST_FILLED_SUPPOSING, ..*self };
        trial.notice_changes();
        trial
    }

    /// Applies the easiest of the allowed techniques that finds anything, and returns it.
    pub fn advance(
        &mut self,
        allowed: impl Fn(Technique) -> bool,
    ) -> Result<Option<Technique>, Contradiction> {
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

    pub fn exhaust(&mut self, allowed: impl Fn(Technique) -> bool) -> Result<(), Contradiction> {
        while self.advance(&allowed)?.is_some() {}
        Ok(())
    }

    /// Makes the deductions that one technique finds. Returns whether there were any.
    pub fn sweep(&mut self, technique: Technique) -> Result<bool, Contradiction> {
        if self.board.clash().is_some() {
            return Err(Contradiction::Clash);
        }
        let found = self.find(technique)?;
        self.take(found)
    }

    /// Adds the deductions that are not already known. Returns whether there were any.
    pub(super) fn take(&mut self, deductions: Vec<Deduction>) -> Result<bool, Contradiction> {
        let before = self.log.len();
        for deduction in deductions {
            if !self.board.knows(deduction.fact) {
                self.board.add(deduction.fact);
                self.log.push(deduction);
            }
            if self.board.clash().is_some() {
                return Err(Contradiction::Clash);
            }
        }
        self.notice_changes();
        Ok(self.log.len() > before)
    }

    fn find(&mut self, technique: Technique) -> Deductions {
        let changed = std::mem::take(&mut self.changed[technique as usize]);
        let (board, stop) = (&self.board, self.stop);
        match technique {
            Technique::Clue | Technique::Combinations => {
                let totals = sums::totals(board, changed, technique, self.most_filled, stop)?;
                Ok([totals, self.examine(technique)?].concat())
            }
            Technique::Cases => self.examine(technique),
            _ if changed == Extent::NOTHING => Ok(Vec::new()),
            Technique::Bounds | Technique::Leftovers => {
                sums::totals(board, changed, technique, self.most_filled, stop)
            }
            _ => patterns(board, changed, technique),
        }
    }

    /// Applies a technique to the conditions that have changed since it last saw them. A slow one
    /// stops at the first condition that yields anything, since easier ones may then take over.
    fn examine(&mut self, technique: Technique) -> Deductions {
        let (survey, view) = (self.board.survey, View::new(&self.board));
        let is_quick = technique == Technique::Clue
            || technique == Technique::Combinations && survey.is_plain();
        let is_supposing = self.most_filled < usize::MAX;
        let mut deductions = Vec::new();
        for (index, &condition) in survey.conditions.iter().enumerate() {
            if self.spent[index].has(technique) {
                continue;
            }
            let demand = Demand::Condition(condition);
            // Under a supposition, a rule that reads much of the grid is only checked for being
            // broken. Trying each of its digits would be too slow.
            let is_too_wide =
                is_supposing && survey.is_plain() && survey.scope(condition).is_none();
            let is_open = |cell: &&_| self.board.candidates(**cell).len() > 1;
            let open = || survey.scope(condition).into_iter().flatten().filter(is_open).count();
            deductions.extend(match technique {
                _ if is_too_wide && view.breaks(condition) => {
                    Err(Contradiction::Breaks(condition))?
                }
                _ if is_too_wide => Vec::new(),
                Technique::Clue => clues::direct(&view, condition, self.stop)?,
                Technique::Cases => clues::cases(&view, index, self.stop)?,
                _ if open() > self.most_filled => Vec::new(),
                _ => clues::combinations(&self.board, demand, technique, self.stop)?,
            });
            self.spent[index].add(technique);
            if !is_quick && (!deductions.is_empty() || self.stop.is_due()) {
                break;
            }
        }
        Ok(deductions)
    }

    fn notice_changes(&mut self) {
        let changes = self.board.take_changes();
        if changes != Extent::NOTHING {
            self.changed.iter_mut().for_each(|changed| *changed |= changes);
            for (index, spent) in self.spent.iter_mut().enumerate() {
                if spent.0 != 0 && self.board.survey.extent(index, &self.board).meets(changes) {
                    *spent = Spent::default();
                }
            }
        }
    }
}

/// The deductions of a technique that reads no clue.
fn patterns(board: &Possibilities, changed: Extent, technique: Technique) -> Deductions {
    let sets = |size: u32| sudoku::sets(board, changed, size, technique);
    match technique {
        Technique::HiddenSingle => sudoku::hidden_singles(board, changed),
        Technique::NakedSingle => sudoku::naked_singles(board),
        Technique::Pointing => sudoku::pointing(board, changed),
        Technique::Pair => sets(2),
        Technique::Triple => Ok([sets(3)?, sets(4)?].concat()),
        Technique::Fish => sudoku::fish(board),
        Technique::Wing => sudoku::wings(board),
        Technique::EqualCells => matching::equal_cells(board),
        Technique::SameDigits => matching::same_digits(board),
        _ if !board.survey.is_chaos => Ok(Vec::new()),
        Technique::Enclosed => regions::enclosed(board),
        Technique::SharedDigit => regions::shared_digits(board),
        Technique::TooLarge => regions::too_large(board),
        Technique::OnlyWayOut => regions::only_ways_out(board),
        Technique::OutOfReach => regions::out_of_reach(board),
        Technique::MustReach => regions::must_reach(board),
        Technique::Room => regions::room(board),
        Technique::AreaSize => regions::area_sizes(board),
        Technique::CountingRegions => regions::counting(board),
        _ => Ok(Vec::new()),
    }
}

/// All that follows on `board` from the same pattern, clue or total as `model`, in the same way.
pub fn alike(model: &Deduction, board: &Possibilities) -> Vec<Deduction> {
    let (technique, stop) = (model.technique, &Stop::default());
    let found = match model.contradiction {
        Contradiction::Breaks(condition) => clues::direct(&View::new(board), condition, stop),
        Contradiction::Unfillable(demand) => clues::combinations(board, demand, technique, stop),
        Contradiction::OutOfRange(id, _) => sums::bounds(board, id, technique),
        _ => patterns(board, Extent::EVERYTHING, technique).map(|mut all| {
            all.retain(|other| other.contradiction == model.contradiction);
            all
        }),
    };
    found.unwrap_or_default()
}
