//! Where a position stands.

use itertools::Itertools;

use super::{Conflict, conflicts};
use crate::formula::Evaluation;
use crate::grid::{Cell, Edge, Position};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;
use crate::solver::{self, Stop};

/// How much the player wants to be told. A finished grid is always judged in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Off,
    /// Repeats and the shape of regions.
    Basic,
    #[default]
    Rules,
    /// Also whether a solution is left, which [`super::DeepCheck`] answers.
    Deep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Open,
    Solved,
    Conflict,
    /// Full and breaking no known rule, but some rules are unchecked and there is no solution.
    Unverified,
    /// The search for hidden choices was stopped.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub status: Status,
    pub conflicts: Vec<Conflict>,
    /// Once every digit is in, the edges still to decide.
    pub undecided: Vec<Edge>,
}

/// Judges a position from what is on the board. It searches only on a finished grid, and then only
/// for hidden choices.
pub fn judge(puzzle: &Puzzle, position: &Position, level: Level, stop: &Stop) -> Verdict {
    let knowledge = puzzle.knowledge(position);
    let e = Evaluation::new(&puzzle.rulebook.formula, &knowledge);
    let is_filled = puzzle.grid.cells().all(|cell| e.digit(cell).is_some());
    let undecided: Vec<Edge> =
        if is_filled { knowledge.fragments.undecided_edges().collect() } else { Vec::new() };
    let is_finished = is_filled && undecided.is_empty();

    let mut found = conflicts(puzzle, position, &e);
    found.retain(|conflict| {
        is_finished || level >= Level::Rules || (level == Level::Basic && conflict.basic)
    });
    let status = match (found.is_empty(), is_finished) {
        (false, _) => Status::Conflict,
        (true, false) => Status::Open,
        (true, true) => match hidden_choice_clash(puzzle, position, &e, stop) {
            None => Status::Unknown,
            Some(clash) if clash.is_empty() => against_setter(puzzle, position, &mut found),
            Some(clash) => {
                found = clash_conflicts(puzzle, &clash);
                Status::Conflict
            }
        },
    };
    Verdict { status, conflicts: found, undecided }
}

fn hidden_choice_clash(
    puzzle: &Puzzle,
    position: &Position,
    e: &Evaluation,
    stop: &Stop,
) -> Option<Vec<ClueId>> {
    if puzzle.rulebook.requirements.iter().all(|rule| e.truth(rule.holds) == Some(true)) {
        return Some(Vec::new());
    }
    solver::clashing_clues(puzzle, position, stop)
}

fn clash_conflicts(puzzle: &Puzzle, clash: &[ClueId]) -> Vec<Conflict> {
    let choices = puzzle.rulebook.formula.choices().map(|(_, choice)| &choice.name).join(" and ");
    let named = clash.iter().map(|&id| puzzle.clue(id)).join(" and ");
    let together = if clash.len() > 1 { " together" } else { "" };
    let message = format!("no choice of {choices} cells suits {named}{together}");
    let conflict = |&id: &ClueId| Conflict {
        kind: puzzle.clue(id).kind.name.clone(),
        cells: puzzle.clue(id).cells.clone(),
        message: message.clone(),
        clues: vec![id],
        basic: false,
    };
    clash.iter().map(conflict).collect()
}

/// The status of a finished grid that breaks no known rule.
fn against_setter(puzzle: &Puzzle, position: &Position, found: &mut Vec<Conflict>) -> Status {
    let Some(solution) = puzzle.setters_word() else {
        return if puzzle.unchecked.is_empty() { Status::Solved } else { Status::Unverified };
    };
    if solution.extends(position) {
        return Status::Solved;
    }
    // Naming the cells that differ would give the answer away.
    let cells: Vec<Cell> = Vec::new();
    let message = "the grid breaks no rule that is checked, but it is not the setter's solution";
    let (kind, message) = ("solution".to_owned(), message.to_owned());
    found.push(Conflict { kind, cells, message, clues: Vec::new(), basic: false });
    Status::Conflict
}
