//! The easiest next steps, in words; and from the path that such steps make, a grade.
//!
//! `known` holds what is known, `deduce` finds deductions on it, `plan` picks the smallest argument
//! for a digit or an edge, and `words` cuts that into steps and puts them into sentences.

mod deduce;
mod finding;
mod grade;
mod known;
mod mistake;
mod path;
mod plan;
mod proved;
mod stall;
mod step;
pub mod tutorial;
mod words;

#[cfg(test)]
mod tests;

use itertools::Itertools;

pub use finding::Finding;
pub use grade::{Grade, Rating, Technique};
pub use path::{Path, PathEnd, rate};
pub use proved::Proved;
pub use stall::Stall;
pub use step::{Basis, Hint, Light, NoHint, Remark};

use self::deduce::{Chains, Effort};
use self::known::Survey;
use self::words::Narrator;
use super::{DeepCheck, Level, Prospect, Status, judge};
use crate::grid::{Cell, CellMap, Position, Solution};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;
use crate::solver::Stop;

/// Said when a walk gets stuck under fog. A person can reason from partly lit clues, but the hints
/// cannot, so they go on with the whole puzzle.
const FOG_LIFTED: &str = "From here on, clues that the fog hides in part or whole are used too.";

/// A mistake in `position`, or else the steps to the digit, wall, join or layer mark that is
/// easiest to deduce. On a very hard puzzle it searches until `stop` is due. It uses nothing that
/// fog hides.
pub fn hints(
    puzzle: &Puzzle,
    position: &Position,
    proved: &Proved,
    deep: &mut DeepCheck,
    stop: &Stop,
) -> Result<Vec<Hint>, NoHint> {
    let lit = puzzle.lit(position);
    let seen = lit.as_ref().map(|lit| puzzle.as_seen(lit));
    let survey = Survey::new(seen.as_ref().unwrap_or(puzzle));
    Tutor { puzzle, survey: &survey, lit, stop }.hints(position, proved, deep)
}

/// Follows the hints from the start, calling `visit` with the steps to each digit or edge. Returns
/// why it ended, which is `Stuck` too if the clues contradict each other.
pub fn walk(
    puzzle: &Puzzle,
    deep: &mut DeepCheck,
    stop: &Stop,
    mut visit: impl FnMut(Vec<Hint>),
) -> NoHint {
    let (mut position, mut proved) = (Position::empty(puzzle.grid.shape), Proved::default());
    let mut is_fog_lifted = false;
    loop {
        let lit = puzzle.lit(&position).filter(|_| !is_fog_lifted);
        let seen = lit.as_ref().map(|lit| puzzle.as_seen(lit));
        let survey = Survey::new(seen.as_ref().unwrap_or(puzzle));
        let tutor = Tutor { puzzle, survey: &survey, lit, stop };
        let mut preface =
            is_fog_lifted.then(|| Remark::new(FOG_LIFTED.into(), 0, Light::default()));
        while is_fog_lifted || puzzle.lit(&position) == tutor.lit {
            let mut hints = match tutor.hints(&position, &proved, deep) {
                Ok(hints) if hints[0].basis == Basis::Mistake => return NoHint::Stuck,
                Ok(hints) => hints,
                Err(NoHint::Stuck) if tutor.lit.is_some() => {
                    is_fog_lifted = true;
                    break;
                }
                Err(end) => return end,
            };
            hints[0].remarks.splice(0..0, preface.take());
            for hint in &hints {
                hint.findings.iter().for_each(|finding| finding.mark(&mut position));
                proved.add(&hint.proof);
            }
            visit(hints);
        }
    }
}

/// A digit of the solution, if that is known: in the `wanted` cell, or else the first empty one.
pub fn reveal(
    puzzle: &Puzzle,
    position: &Position,
    deep: &DeepCheck,
    wanted: Option<Cell>,
) -> Option<Hint> {
    let (answer, lit) = (deep.answer(puzzle)?, puzzle.lit(position));
    let is_lit = |cell: &Cell| lit.as_ref().is_none_or(|lit| lit[*cell]);
    let cells = wanted.into_iter().chain(puzzle.grid.cells().sorted_by_key(|it| !is_lit(it)));
    let mut empty = cells.filter(|&cell| puzzle.is_open(cell) && position.digits[cell].is_none());
    let finding = empty.find_map(|cell| Some(Finding::Digit(cell, answer.digits[cell]?)))?;
    let words = format!("Revealed from the solution, with no argument: {finding}.");
    let remarks = vec![Remark::new(words, 0, Light::of_cells(finding.cells()))];
    Some(Hint::unproved(Basis::Reveal, finding, "A digit can be revealed instead.", remarks))
}

/// Gives hints for as long as the fog stays as it is.
struct Tutor<'a> {
    puzzle: &'a Puzzle,
    /// The survey of the puzzle without what fog hides.
    survey: &'a Survey<'a>,
    lit: Option<CellMap<bool>>,
    stop: &'a Stop,
}

impl Tutor<'_> {
    fn hints(
        &self,
        position: &Position,
        proved: &Proved,
        deep: &mut DeepCheck,
    ) -> Result<Vec<Hint>, NoHint> {
        let mut hints = match self.mistake(position, deep)? {
            Some(mistake) => vec![mistake],
            None => self.steps(position, proved, deep)?,
        };
        hints.iter_mut().for_each(|hint| self.allow_for_fog(hint));
        Ok(hints)
    }

    fn mistake(&self, position: &Position, deep: &mut DeepCheck) -> Result<Option<Hint>, NoHint> {
        let Self { puzzle, survey, stop, .. } = *self;
        let verdict = judge(survey.puzzle, position, Level::Rules, stop);
        if let Some(conflict) = verdict.conflicts.into_iter().next() {
            return Ok(Some(mistake::of_conflict(conflict)));
        }
        if matches!(verdict.status, Status::Solved | Status::Unverified) {
            return Err(NoHint::Finished);
        }
        deep.prepare(puzzle, stop);
        match deep.prospect(puzzle, position, stop) {
            Prospect::Solvable => Ok(None),
            Prospect::DeadEnd => {
                mistake::of_dead_end((puzzle, survey), position, deep, stop).map(Some)
            }
            Prospect::WrongMarks => {
                let cells = deep.wrong_marks(puzzle, position, stop).ok_or(NoHint::Stopped)?;
                Ok(Some(mistake::of_centre_marks(cells, deep.answer(puzzle).is_some())))
            }
            Prospect::Unknown => Err(NoHint::Stopped),
        }
    }

    fn steps(
        &self,
        position: &Position,
        proved: &Proved,
        deep: &DeepCheck,
    ) -> Result<Vec<Hint>, NoHint> {
        let Self { puzzle, survey, stop, .. } = *self;
        let seen = survey.puzzle;
        let mut narrator = Narrator::new(survey, position, stop);
        narrator.remember(proved.recall(self.lit.as_ref(), narrator.start().clone()));
        let chains = Chains::new(survey, deep.answer(puzzle), Effort::Shortest);
        // Where the rules in sight may leave several solutions, the deepest search may never end.
        let is_understood = seen.unchecked.is_empty() && deep.only_solution().is_some();
        let is_all_seen = self.lit.iter().flat_map(CellMap::iter).all(|(_, &is_lit)| is_lit);
        let chains = if is_understood && is_all_seen { chains.determined() } else { chains };
        let hardest = if is_understood { Technique::NestedChain } else { Technique::LongChain };
        let goals = plan::goals(narrator.start(), &seen.knowledge(position), stop);
        let argument = plan::easiest(&narrator, &goals, chains, hardest, stop)
            .ok_or(if stop.is_due() { NoHint::Stopped } else { NoHint::Stuck })?;
        let hints = narrator.steps(&argument, |finding| goals.iter().any(|it| it.0 == *finding));
        if stop.is_due() {
            return Err(NoHint::Stopped);
        }
        let mut marked = Position::empty(seen.grid.shape);
        hints.iter().flat_map(|hint| &hint.findings).for_each(|it| it.mark(&mut marked));
        // A partly understood puzzle may have a misread rule, so give no hint that contradicts the
        // setter's solution.
        let suits = |it: &Solution| it.extends(&marked) && it.left_out_by(&marked).count() == 0;
        Some(hints).filter(|_| puzzle.trusted_solution().is_none_or(suits)).ok_or(NoHint::Stuck)
    }

    /// Changes the hint's clue IDs from those of the visible puzzle to those of the whole puzzle.
    fn allow_for_fog(&self, hint: &mut Hint) {
        let Some(lit) = &self.lit else { return };
        let seen = self.puzzle.clues.iter().positions(|clue| clue.cells.iter().all(|&it| lit[it]));
        let ids = seen.map(ClueId).collect_vec();
        for Remark { light, .. } in hint.remarks.iter_mut().chain([&mut hint.look]) {
            light.clues = light.clues.iter().filter_map(|id| ids.get(id.0).copied()).collect();
        }
        hint.proof.lit = Some(lit.clone());
    }
}
