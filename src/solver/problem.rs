//! What a search is asked for, and the check on each solution that it offers.

use super::{Search, Stop};
use crate::formula::{Evaluation, Truth};
use crate::grid::{Cell, LayerValues, Position, Solution};
use crate::puzzle::Puzzle;

/// Up to `limit` ways to finish `position` in which all of `required` hold.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub puzzle: &'a Puzzle,
    pub position: &'a Position,
    pub required: &'a [Truth],
    pub limit: u64,
    /// Whether clause learning may take a second core.
    pub may_pair: bool,
}

impl Problem<'_> {
    /// Adds `solution` to `found` if the evaluator accepts it, and says whether it did.
    pub fn record(
        &self,
        solution: Solution,
        layers: LayerValues,
        found: &mut Search,
        stop: &Stop,
    ) -> bool {
        let is_right = self.evaluator_accepts(&solution, layers);
        if is_right {
            found.count += 1;
            found.solutions.extend((found.count <= 2).then_some(solution));
            stop.report_solutions(found.count);
        }
        is_right
    }

    /// A second opinion on a solution, which shares no code with the searches.
    fn evaluator_accepts(&self, solution: &Solution, layers: LayerValues) -> bool {
        let Self { puzzle, .. } = self;
        let knowledge = puzzle.knowledge(&Position { layers, ..solution.position() });
        let (e, fragments) =
            (Evaluation::new(&puzzle.rulebook.formula, &knowledge), &knowledge.fragments);
        let no_repeats = |cells: &[Cell]| e.repeats(cells).is_empty();
        let regions_hold = || fragments.faults().is_empty() && fragments.iter().all(no_repeats);
        puzzle.grid.houses().iter().all(|house| no_repeats(&house.cells))
            && (!puzzle.grid.is_chaos() || regions_hold())
            && self.required.iter().all(|&truth| e.truth(truth) == Some(true))
    }
}
