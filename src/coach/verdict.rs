//! Where a position stands.

use itertools::Itertools;

use super::{Conflict, conflicts};
use crate::formula::{Evaluation, Knowledge, Values};
use crate::grid::{Cell, Edge, Layer, On, Place, Position, Purpose};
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
    /// Full and breaking no known rule, but some rules are unchecked and there is no setter's
    /// solution to compare it with.
    Unverified,
    /// The search for hidden layers was stopped.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub status: Status,
    pub conflicts: Vec<Conflict>,
    /// Once every digit is in, the edges still to decide.
    pub undecided: Vec<Edge>,
    /// Once the edges are decided too, the layers whose unmarked places keep the grid open.
    pub undrawn: Vec<String>,
}

/// Judges a position from what is on the board. It searches only on a finished grid, and then only
/// for hidden layers.
pub fn judge(puzzle: &Puzzle, position: &Position, level: Level, stop: &Stop) -> Verdict {
    let knowledge = puzzle.knowledge(position);
    let e = Evaluation::new(&puzzle.rulebook.formula, &knowledge);
    let is_filled = puzzle.grid.cells().all(|cell| e.digit(cell).is_some());
    let undecided: Vec<Edge> =
        if is_filled { knowledge.fragments.undecided_edges().collect() } else { Vec::new() };
    let is_finished = is_filled && undecided.is_empty();

    let mut found = conflicts(puzzle, position, &e);
    if found.is_empty() {
        found = conflicts_of_derived_marks(puzzle, position, &knowledge);
    }
    if *position == Position::empty(puzzle.grid.shape) {
        found.iter_mut().for_each(|it| it.message += ", so the puzzle is broken");
    }
    found.retain(|conflict| {
        is_finished || level >= Level::Rules || (level == Level::Basic && conflict.basic)
    });
    let mut undrawn = Vec::new();
    let status = match (found.is_empty(), is_finished) {
        (false, _) => Status::Conflict,
        (true, false) => Status::Open,
        (true, true) => match &unmarked_places(puzzle, position)[..] {
            [] => judge_whole(puzzle, position, &e, &mut found, stop),
            unmarked => judge_as_drawn(puzzle, position, unmarked, stop).unwrap_or_else(|| {
                undrawn = unmarked.iter().map(|(layer, _)| layer.name.clone()).dedup().collect();
                let is_wrong = puzzle.trusted_solution().is_some_and(|it| !it.extends(position));
                if is_wrong { against_setter(puzzle, position, &mut found) } else { Status::Open }
            }),
        },
    };
    Verdict { status, conflicts: found, undecided, undrawn }
}

/// The rules that are broken if each role and value that the player marked is assumed to be right.
fn conflicts_of_derived_marks(
    puzzle: &Puzzle,
    position: &Position,
    knowledge: &Knowledge,
) -> Vec<Conflict> {
    let marks = puzzle.rulebook.derived_marks(position).collect_vec();
    if marks.is_empty() {
        return Vec::new();
    }
    let e = Evaluation::new(&puzzle.rulebook.formula, knowledge);
    marks.iter().for_each(|&(value, check)| e.assume(check.term, Values::only(value)));
    let mut found = conflicts(puzzle, position, &e);
    found.iter_mut().for_each(|conflict| conflict.message += ", going by your marks");
    found
}

/// The places of the answer's layers that have no mark.
fn unmarked_places<'p>(puzzle: &'p Puzzle, position: &Position) -> Vec<(&'p Layer, Place)> {
    let layers = puzzle.rulebook.formula.layers_for(Purpose::Answer);
    let places = layers.flat_map(|(_, layer)| {
        layer.on.places(&puzzle.grid).into_iter().map(move |at| (layer, at))
    });
    places.filter(|&(layer, place)| position.layers.get(&layer.name, place).is_none()).collect()
}

/// The status of a finished grid with its unmarked places taken as off. `None` if that breaks a
/// rule, which only means that there is more to draw.
fn judge_as_drawn(
    puzzle: &Puzzle,
    position: &Position,
    unmarked: &[(&Layer, Place)],
    stop: &Stop,
) -> Option<Status> {
    let mut whole = position.clone();
    for &(layer, place) in unmarked {
        layer.values.contains(&Layer::OFF).then_some(())?;
        whole.layers.set(&layer.name, place, Some(Layer::OFF));
    }
    let knowledge = puzzle.knowledge(&whole);
    let e = Evaluation::new(&puzzle.rulebook.formula, &knowledge);
    if puzzle.rulebook.requirements_on(&whole).any(|rule| e.truth(rule.holds) == Some(false)) {
        return None;
    }
    Some(judge_whole(puzzle, &whole, &e, &mut Vec::new(), stop))
        .filter(|&it| it != Status::Conflict)
}

/// The status of a grid that has all of its answer marked, and in which the evaluator finds no
/// conflict. Any requirement that is still undecided goes to the solver.
fn judge_whole(
    puzzle: &Puzzle,
    position: &Position,
    e: &Evaluation,
    found: &mut Vec<Conflict>,
    stop: &Stop,
) -> Status {
    if puzzle.rulebook.requirements_on(position).any(|rule| e.truth(rule.holds) != Some(true)) {
        let Some(clash) = solver::clashing_clues(puzzle, position, stop) else {
            return Status::Unknown;
        };
        if !clash.is_empty() {
            *found = clash_conflicts(puzzle, &clash);
            return Status::Conflict;
        }
    }
    against_setter(puzzle, position, found)
}

fn clash_conflicts(puzzle: &Puzzle, clash: &[ClueId]) -> Vec<Conflict> {
    let hidden = || puzzle.rulebook.formula.layers_for(Purpose::Hidden).map(|(_, layer)| layer);
    let choices = hidden().map(|layer| &layer.name).join(" and ");
    let cells = if hidden().all(|layer| layer.on == On::Cells) { " cells" } else { "" };
    let named = clash.iter().map(|&id| puzzle.clue(id)).join(" and ");
    let together = if clash.len() > 1 { " together" } else { "" };
    let message = format!("no choice of {choices}{cells} suits {named}{together}");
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
    let Some(solution) = puzzle.trusted_solution() else {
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
