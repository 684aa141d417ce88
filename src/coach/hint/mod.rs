//! The easiest next deduction, in words; and from the path that such deductions make, a grade.
//!
//! `board` holds what is known, `deduce` finds steps on it, `easiest` picks the smallest argument
//! for something that the player can mark, and `words` puts that into sentences.

mod board;
mod deduce;
mod easiest;
mod finding;
mod grade;
mod mistake;
mod path;
pub mod tutorial;
mod words;

#[cfg(test)]
mod tests;

use itertools::Itertools;

pub use finding::{Finding, Hint, Light, NoHint, Remark};
pub use grade::{Grade, Rating, Technique};
pub use path::{Outcome, Path, rate};

use super::{DeepCheck, Level, Prospect, Status, judge};
use crate::grid::Position;
use crate::puzzle::Puzzle;
use crate::rules::ClueId;
use crate::solver::Stop;

/// A mistake in `position`, or else the digit, wall, join or layer mark that is easiest to deduce.
/// On a very hard puzzle it searches until `stop` is due. It uses nothing that fog hides.
pub fn hint(
    puzzle: &Puzzle,
    position: &Position,
    deep: &mut DeepCheck,
    stop: &Stop,
) -> Result<Hint, NoHint> {
    let Some(lit) = puzzle.lit(position) else {
        return hint_from(puzzle, puzzle, position, deep, stop);
    };
    let mut hint = hint_from(puzzle, &puzzle.as_seen(&lit), position, deep, stop)?;
    let seen = puzzle.clues.iter().positions(|clue| clue.cells.iter().all(|&cell| lit[cell]));
    let ids = seen.map(ClueId).collect_vec();
    for remark in hint.steps.iter_mut().chain([&mut hint.look]) {
        remark.light.clues =
            remark.light.clues.iter().filter_map(|id| ids.get(id.0).copied()).collect();
    }
    Ok(hint)
}

fn hint_from(
    puzzle: &Puzzle,
    seen: &Puzzle,
    position: &Position,
    deep: &mut DeepCheck,
    stop: &Stop,
) -> Result<Hint, NoHint> {
    let verdict = judge(seen, position, Level::Rules, stop);
    if let Some(conflict) = verdict.conflicts.into_iter().next() {
        return Ok(mistake::of_conflict(conflict));
    }
    if matches!(verdict.status, Status::Solved | Status::Unverified) {
        return Err(NoHint::Finished);
    }
    let survey = board::Survey::new(seen);
    deep.prepare(puzzle, stop);
    match deep.prospect(puzzle, position, stop) {
        Prospect::Solvable => {}
        Prospect::DeadEnd => return mistake::of_dead_end((puzzle, &survey), position, deep, stop),
        Prospect::Unknown => return Err(NoHint::Stopped),
    }
    // Where the rules may leave several solutions, the deepest search may have nothing to find.
    let is_determined = seen.unchecked.is_empty() && deep.only_solution().is_some();
    let hardest = if is_determined { Technique::NestedChain } else { Technique::LongChain };
    let writer = words::Writer::new(&survey, position);
    let argument = easiest::easiest(&writer, &seen.knowledge(position), hardest, stop)
        .filter(|argument| suits_setter(&argument.finding, seen))
        .ok_or(if stop.is_due() { NoHint::Stopped } else { NoHint::Stuck })?;
    let (look, steps) = (writer.look(&argument.steps), writer.argue(&argument.steps));
    Ok(Hint { finding: argument.finding, look, steps })
}

/// Where a puzzle is only partly understood, a rule may have been misread, and the setter is right.
fn suits_setter(finding: &Finding, puzzle: &Puzzle) -> bool {
    let mut marked = Position::empty(puzzle.grid.shape);
    finding.mark(&mut marked);
    puzzle.unchecked.is_empty() || puzzle.solution.as_ref().is_none_or(|s| s.extends(&marked))
}
