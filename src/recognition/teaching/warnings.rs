//! Signs that a rule holds without being the setter's.

use itertools::Itertools;

use crate::formula::Evaluation;
use crate::grid::{Cell, CellMap, DigitSet, Position, Solution};
use crate::puzzle::{ClueGroup, Puzzle};
use crate::recognition::chance;
use crate::rules::{Origin, Requirement};

/// A warning for each taught kind that pins digits, or that shuffled grids obey too.
pub fn of(puzzle: &Puzzle, solution: &Solution, groups: &[ClueGroup]) -> Vec<String> {
    let taught = puzzle.rulebook.requirements.iter();
    let taught = taught.filter(|it| puzzle.clue(it.clue).origin == Origin::Taught);
    let kinds = taught.into_group_map_by(|it| &puzzle.clue(it.clue).kind.name);
    let members = groups.iter().flat_map(|group| &group.members);
    // A number that is drawn on one cell may well give its digit.
    let labelled = members.filter(|it| it.cells.len() == 1 && !it.fields.is_empty());
    let labelled = labelled.map(|member| member.cells[0]).collect_vec();
    let warning = |(kind, requirements): (&String, Vec<&Requirement>)| {
        let mut cells = puzzle.grid.cells().filter(|cell| !labelled.contains(cell));
        if cells.any(|cell| pins(puzzle, &requirements, cell)) {
            Some(format!(
                "warning: `{kind}` pins digits by itself; keep it only if the setter says so"
            ))
        } else if chance::may_hold_by_chance(puzzle, &requirements, solution) {
            Some(format!(
                "warning: `{kind}` may hold by chance; keep it only if the setter says so"
            ))
        } else {
            None
        }
    };
    kinds.into_iter().sorted_by_key(|(kind, _)| *kind).filter_map(warning).collect()
}

/// Whether the requirements leave a cell one digit on a grid that is otherwise blank.
fn pins(puzzle: &Puzzle, requirements: &[&Requirement], cell: Cell) -> bool {
    let near = requirements.iter().filter(|it| it.cells.is_empty() || it.cells.contains(&cell));
    let (near, grid) = (near.collect_vec(), &puzzle.grid);
    let mut knowledge = puzzle.knowledge(&Position::empty(grid.shape));
    knowledge.candidates = CellMap::from_fn(grid.shape, |_| grid.digits);
    let allowed = grid.digits.iter().filter(|&digit| {
        knowledge.candidates[cell] = DigitSet::only(digit);
        let evaluation = Evaluation::new(&puzzle.rulebook.formula, &knowledge);
        near.iter().all(|it| evaluation.truth(it.holds) != Some(false))
    });
    allowed.take(2).count() == 1
}
