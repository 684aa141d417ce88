//! Choosing between the two searches, and running them on one core or two.

use std::cell::LazyCell;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::backtrack::{Backtracker, Halt};
use super::learner::Learner;
use super::problem::Problem;
use super::shapes::Shapes;
use super::{Search, Stop};
use crate::grid::{LayerValues, Solution};
use crate::threads::{has_one_core, side_by_side};

/// How many of its grids the evaluator may reject before backtracking gives up.
const MOST_REJECTED: u32 = 8;

/// Short runs of backtracking, which finish easy puzzles and learn where to branch in hard ones.
const TRIES: [u64; 5] = [300; 5];
const LONGER_TRIES: [u64; 2] = [2000, 4000];
/// Enough parts of a shared search to keep two threads busy to the end.
const PARTS: usize = 32;
/// How long clause learning runs at a time, when the two searches share one core.
const TURN: Duration = Duration::from_millis(10);
/// How much longer backtracking's turns are, if it knows every requirement. Clause learning then
/// tends to win soon or not at all.
const BACKTRACKING_SHARE: u32 = 3;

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
            match self.backtrack(&mut backtracker, steps, stop, &mut || {}) {
                Ok(found) => return found,
                Err(Halt::OutOfSteps) => {}
                Err(_) => return self.learn(&shapes, stop),
            }
        }
        match (stop.limits_work(), is_mostly_sums) {
            (false, true) => self.share_out(&backtracker, stop),
            (false, false) if has_one_core() => self.take_turns(backtracker, &shapes, stop),
            (false, false) => self.race(backtracker, &shapes, stop),
            (true, true) => (self.backtrack(&mut backtracker, u64::MAX, stop, &mut || {}))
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
                        .run(u64::MAX, &task, &mut on_solution, &mut || {})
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
            || self.backtrack(&mut backtracker, u64::MAX, &race, &mut || {}).ok().map(finishing),
            || finishing(Self { may_pair: false, ..*self }.learn(shapes, &race)),
        );
        better(backtracked, learnt)
    }

    /// The race on one core: backtracking pauses now and then for a turn of clause learning.
    pub fn take_turns(&self, mut backtracker: Backtracker, shapes: &Shapes, stop: &Stop) -> Search {
        let share = if backtracker.ignores_nothing() { BACKTRACKING_SHARE } else { 1 };
        let (race, mut learner) =
            (stop.subtask(), LazyCell::new(|| Learner::new(*self, shapes, stop)));
        let mut next_turn = Instant::now() + share * TURN;
        let mut offer_turn = || {
            let start = Instant::now();
            if start >= next_turn {
                if !learner.run(&stop.within(TURN)).stopped {
                    race.request();
                }
                next_turn = Instant::now() + share * start.elapsed();
            }
        };
        match self.backtrack(&mut backtracker, u64::MAX, &race, &mut offer_turn) {
            Ok(found) if !found.stopped => found,
            backtracked => better(backtracked.ok(), learner.run(stop)),
        }
    }

    /// Backtracking leaves what it ignores to the evaluator, and gives up if that proves to matter.
    fn backtrack(
        &self,
        backtracker: &mut Backtracker,
        steps: u64,
        stop: &Stop,
        meanwhile: &mut dyn FnMut(),
    ) -> Result<Search, Halt> {
        let (mut found, mut rejected) = (Search::default(), 0);
        let mut on_solution = |solution: Solution| {
            rejected += u32::from(!self.record(solution, LayerValues::default(), &mut found, stop));
            found.count < self.limit && rejected < MOST_REJECTED
        };
        match backtracker.run(steps, stop, &mut on_solution, meanwhile) {
            Ok(()) => found.complete = true,
            Err(Halt::Enough) if found.count >= self.limit => {}
            Err(Halt::Stopped) => found.stopped = true,
            Err(halt) => return Err(halt),
        }
        Ok(found)
    }

    pub fn learn(&self, shapes: &Shapes, stop: &Stop) -> Search {
        Learner::new(*self, shapes, stop).run(stop)
    }
}

/// The search that finished, or else the one that found more.
fn better(backtracked: Option<Search>, learnt: Search) -> Search {
    let rank = |found: &Search| (!found.stopped, found.count);
    backtracked.filter(|found| rank(found) > rank(&learnt)).unwrap_or(learnt)
}
