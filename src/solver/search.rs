//! Running the two searches, and checking what they find.

use std::thread;

use super::backtrack::{Backtracker, Halt};
use super::sat::Outcome;
use super::shapes::Shapes;
use super::{Search, Stop, lower};
use crate::formula::{Evaluation, Truth};
use crate::grid::{Cell, Choices, Position, Solution};
use crate::puzzle::Puzzle;

/// Lowering and evaluation recurse as deep as the formula is.
const STACK_BYTES: usize = 64 << 20;
/// How many of its grids the evaluator may reject before backtracking gives up.
const MOST_REJECTED: u32 = 8;

const TRIES: usize = 5;
const STEPS_PER_TRY: u64 = 300;

/// Ways to finish `position` in which all of `required` hold.
pub struct Problem<'a> {
    pub puzzle: &'a Puzzle,
    pub position: &'a Position,
    pub required: &'a [Truth],
    pub limit: u64,
}

impl Problem<'_> {
    /// Where backtracking applies, it has a few short tries alone. If those do not finish, it races
    /// the clause-learning search on a second core, as neither can be told in advance to be faster.
    pub fn solve(&self, stop: &Stop) -> Search {
        let shapes = Shapes::new(&self.puzzle.rulebook.formula, self.required);
        let Some(mut backtracker) = Backtracker::new(self.puzzle, self.position, &shapes) else {
            return self.learn(&shapes, stop);
        };
        for _ in 0..TRIES {
            match self.backtrack(&mut backtracker, STEPS_PER_TRY, stop) {
                Ok(found) => return found,
                Err(Halt::OutOfSteps) => {}
                Err(_) => return self.learn(&shapes, stop),
            }
        }
        let race = stop.subtask();
        let finishing = |found: Search| {
            race.request();
            found
        };
        thread::scope(|scope| {
            let learning = || finishing(self.learn(&shapes, &race));
            let rival =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, learning);
            let own = self.backtrack(&mut backtracker, u64::MAX, &race).ok().map(finishing);
            let rival = rival.ok().and_then(|rival| rival.join().ok());
            let best =
                own.into_iter().chain(rival).max_by_key(|found| (!found.stopped, found.count));
            best.unwrap_or_default()
        })
    }

    /// Backtracking leaves `Shapes::others` to the evaluator, and gives up if they prove to matter.
    fn backtrack(
        &self,
        backtracker: &mut Backtracker,
        steps: u64,
        stop: &Stop,
    ) -> Result<Search, Halt> {
        let (mut found, mut rejected) = (Search::default(), 0);
        let mut on_solution = |solution: Solution| {
            rejected += u32::from(!self.record(solution, Choices::default(), &mut found, stop));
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
        while found.count < self.limit && !found.complete && !found.stopped {
            match engine.solve(stop) {
                Outcome::Impossible => found.complete = true,
                Outcome::Stopped => found.stopped = true,
                Outcome::Satisfied => {
                    let (solution, choices) = decoder.read(engine.trail());
                    decoder.exclude(&solution, &mut engine);
                    let is_right = self.record(solution, choices, &mut found, stop);
                    debug_assert!(is_right, "the solver and the evaluator disagree");
                }
            }
        }
        found
    }

    fn record(
        &self,
        solution: Solution,
        choices: Choices,
        found: &mut Search,
        stop: &Stop,
    ) -> bool {
        let is_right = self.evaluator_accepts(&solution, choices);
        if is_right {
            found.count += 1;
            found.solutions.extend((found.count <= 2).then_some(solution));
            stop.report_solutions(found.count);
        }
        is_right
    }

    /// A second opinion on a solution, which shares no code with the searches.
    fn evaluator_accepts(&self, solution: &Solution, choices: Choices) -> bool {
        let Self { puzzle, .. } = self;
        let knowledge = puzzle.knowledge(&Position { choices, ..solution.position() });
        let (e, fragments) =
            (Evaluation::new(&puzzle.rulebook.formula, &knowledge), &knowledge.fragments);
        let no_repeats = |cells: &[Cell]| e.repeats(cells).is_empty();
        let regions_hold = || fragments.faults().is_empty() && fragments.iter().all(no_repeats);
        puzzle.grid.houses().iter().all(|house| no_repeats(&house.cells))
            && (!puzzle.grid.is_chaos() || regions_hold())
            && self.required.iter().all(|&truth| e.truth(truth) == Some(true))
    }
}
