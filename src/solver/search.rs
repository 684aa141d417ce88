//! Running the two searches, and checking what they find.

use std::sync::{Mutex, PoisonError};

use super::backtrack::{Backtracker, Halt};
use super::sat::Satisfiability;
use super::shapes::Shapes;
use super::{Search, Stop, lower};
use crate::formula::{Evaluation, Truth};
use crate::grid::{Cell, LayerValues, Position, Solution};
use crate::puzzle::Puzzle;
use crate::threads::side_by_side;

/// How many of its grids the evaluator may reject before backtracking gives up.
const MOST_REJECTED: u32 = 8;

/// Short runs of backtracking, which finish easy puzzles and learn where to branch in hard ones.
const TRIES: [u64; 5] = [300; 5];
const LONGER_TRIES: [u64; 2] = [2000, 4000];
/// Enough parts of a shared search to keep two threads busy to the end.
const PARTS: usize = 32;

/// Ways to finish `position` in which all of `required` hold.
pub struct Problem<'a> {
    pub puzzle: &'a Puzzle,
    pub position: &'a Position,
    pub required: &'a [Truth],
    pub limit: u64,
    /// Whether clause learning may take a second core.
    pub may_pair: bool,
}

impl Problem<'_> {
    /// Where backtracking applies, it has a few short tries alone. After that it takes both cores
    /// if the puzzle is mostly sums, and otherwise races the clause-learning search, as neither can
    /// be told in advance to be the faster. Under a limit on work, only the likelier one runs.
    pub fn solve(&self, stop: &Stop) -> Search {
        let shapes = Shapes::new(&self.puzzle.rulebook.formula, self.required);
        let Some(mut backtracker) = Backtracker::new(self.puzzle, self.position, &shapes) else {
            return self.learn(&shapes, stop);
        };
        let is_mostly_sums = shapes.are_mostly_sums(&self.puzzle.grid);
        for steps in TRIES.into_iter().chain(LONGER_TRIES.into_iter().filter(|_| is_mostly_sums)) {
            match self.backtrack(&mut backtracker, steps, stop) {
                Ok(found) => return found,
                Err(Halt::OutOfSteps) => {}
                Err(_) => return self.learn(&shapes, stop),
            }
        }
        match (stop.limits_work(), is_mostly_sums) {
            (false, true) => self.share_out(&backtracker, stop),
            (false, false) => self.race(backtracker, &shapes, stop),
            (true, true) => (self.backtrack(&mut backtracker, u64::MAX, stop))
                .unwrap_or_else(|_| self.learn(&shapes, stop)),
            (true, false) => self.learn(&shapes, stop),
        }
    }

    pub fn share_out(&self, backtracker: &Backtracker, stop: &Stop) -> Search {
        let (parts, found) = (Mutex::new(backtracker.parts(PARTS)), Mutex::new(Search::default()));
        let task = stop.subtask();
        let next_part = || parts.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let work = || {
            let mut own = backtracker.clone();
            let mut on_solution = |solution: Solution| {
                let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
                if found.count < self.limit {
                    self.record(solution, LayerValues::default(), &mut found, stop);
                }
                found.count < self.limit
            };
            std::iter::from_fn(next_part).all(|part| {
                own.turn_to(part);
                !task.is_due()
                    && own
                        .run(u64::MAX, &task, &mut on_solution)
                        .inspect_err(|_| task.request())
                        .is_ok()
            })
        };
        let complete = side_by_side(work, work) == (true, true);
        let found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        Search { complete, stopped: !complete && found.count < self.limit, ..found }
    }

    fn race(&self, mut backtracker: Backtracker, shapes: &Shapes, stop: &Stop) -> Search {
        let race = stop.subtask();
        let finishing = |found: Search| {
            race.request();
            found
        };
        let (backtracked, learnt) = side_by_side(
            || self.backtrack(&mut backtracker, u64::MAX, &race).ok().map(finishing),
            || finishing(Self { may_pair: false, ..*self }.learn(shapes, &race)),
        );
        let rank = |found: &Search| (!found.stopped, found.count);
        backtracked.filter(|found| rank(found) > rank(&learnt)).unwrap_or(learnt)
    }

    /// Backtracking leaves what it ignores to the evaluator, and gives up if that proves to matter.
    fn backtrack(
        &self,
        backtracker: &mut Backtracker,
        steps: u64,
        stop: &Stop,
    ) -> Result<Search, Halt> {
        let (mut found, mut rejected) = (Search::default(), 0);
        let mut on_solution = |solution: Solution| {
            rejected += u32::from(!self.record(solution, LayerValues::default(), &mut found, stop));
            found.count < self.limit && rejected < MOST_REJECTED
        };
        match backtracker.run(steps, stop, &mut on_solution) {
            Ok(()) => found.complete = true,
            Err(Halt::Enough) if found.count >= self.limit => {}
            Err(Halt::Stopped) => found.stopped = true,
            Err(halt) => return Err(halt),
        }
        Ok(found)
    }

    pub fn learn(&self, shapes: &Shapes, stop: &Stop) -> Search {
        let Some((mut engine, decoder)) = lower::lower(self.puzzle, self.position, shapes, stop)
        else {
            return Search { stopped: true, ..Search::default() };
        };
        let mut found = Search::default();
        let may_pair = self.may_pair && !stop.limits_work();
        while found.count < self.limit && !found.complete && !found.stopped {
            let outcome =
                if may_pair { engine.solve_on_two_cores(stop) } else { engine.solve(stop) };
            match outcome {
                Satisfiability::Impossible => found.complete = true,
                Satisfiability::Stopped => found.stopped = true,
                Satisfiability::Satisfied => {
                    let (solution, layers) = decoder.read(engine.trail());
                    decoder.exclude(&solution, &mut engine);
                    let is_right = self.record(solution, layers, &mut found, stop);
                    debug_assert!(is_right, "the solver and the evaluator disagree");
                }
            }
        }
        found
    }

    fn record(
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
