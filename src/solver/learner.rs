//! The clause-learning search on one problem. It can be stopped, and then go on where it was.

use super::lower::{ModelReader, lower};
use super::problem::Problem;
use super::propagators::Propagators;
use super::sat::{Engine, Satisfiability};
use super::shapes::Shapes;
use super::{Search, Stop};

pub struct Learner<'a> {
    problem: Problem<'a>,
    /// `None` if it was stopped while the formula was being turned into clauses.
    lowered: Option<(Engine<Propagators<'a>>, ModelReader<'a>)>,
    found: Search,
}

impl<'a> Learner<'a> {
    pub fn new(problem: Problem<'a>, shapes: &Shapes, stop: &Stop) -> Self {
        let lowered = lower(problem.puzzle, problem.position, shapes, stop);
        Self { problem, lowered, found: Search::default() }
    }

    /// Searches on until it is done or `stop` is due, and gives all that it has found so far.
    pub fn run(&mut self, stop: &Stop) -> Search {
        let Self { problem, lowered, found } = self;
        let Some((engine, reader)) = lowered else {
            return Search { stopped: true, ..Search::default() };
        };
        let may_pair = problem.may_pair && !stop.limits_work();
        while found.count < problem.limit && !found.complete {
            match if may_pair { engine.solve_on_two_cores(stop) } else { engine.solve(stop) } {
                Satisfiability::Impossible => found.complete = true,
                Satisfiability::Stopped => return Search { stopped: true, ..found.clone() },
                Satisfiability::Satisfied => {
                    let (solution, layers) = reader.read(engine.trail());
                    reader.exclude(&solution, engine);
                    let is_right = problem.record(solution, layers, found, stop);
                    debug_assert!(is_right, "the solver and the evaluator disagree");
                }
            }
        }
        found.clone()
    }
}
