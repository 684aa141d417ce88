//! Search over formulas. Nothing here knows a kind of rule.

mod exact;
mod lower;
mod propagators;
mod regions;
mod sat;
mod stop;

pub use stop::Stop;

use itertools::Itertools;
use sat::Outcome;

use crate::formula::{Evaluation, Test, Truth};
use crate::grid::{Choices, Position, Solution};
use crate::puzzle::Puzzle;
use crate::rules::ClueId;

/// What a search found.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub count: u64,
    /// The search ran out, so `count` is exact.
    pub complete: bool,
    /// It was cut short by its [`Stop`], and has proved nothing beyond what it found.
    pub stopped: bool,
    /// The first two solutions.
    pub solutions: Vec<Solution>,
}

/// Finds up to `limit` solutions that extend `position`, from the rules alone.
pub fn solve(puzzle: &Puzzle, position: &Position, limit: u64, stop: &Stop) -> Search {
    let required: Vec<Truth> = puzzle.rulebook.requirements.iter().map(|rule| rule.holds).collect();
    search(puzzle, position, &required, limit, stop)
}

/// Clues that no hidden choices suit together on a finished `position`, none of them needlessly;
/// empty if some choices suit all. `None` if the search was stopped.
pub fn clashing_clues(puzzle: &Puzzle, position: &Position, stop: &Stop) -> Option<Vec<ClueId>> {
    let book = &puzzle.rulebook;
    let clash = |clues: &[ClueId]| {
        let kept = book.requirements.iter().filter(|rule| clues.contains(&rule.clue));
        search(puzzle, position, &kept.map(|rule| rule.holds).collect_vec(), 1, stop).count == 0
    };
    let all: Vec<ClueId> = book.requirements.iter().map(|rule| rule.clue).dedup().collect();
    let mut clues = Vec::new();
    if clash(&all) {
        clues = crate::minimal::subset(all, clash);
        // Elections hold in every search, so they are to blame if no clue is.
        let mut elections = book
            .requirements
            .iter()
            .filter(|rule| matches!(book.formula.test(rule.holds), Test::Elects(..)));
        if clues.is_empty() {
            clues.extend(elections.next().map(|rule| rule.clue));
        }
    }
    (!stop.is_due()).then_some(clues)
}

fn search(
    puzzle: &Puzzle,
    position: &Position,
    required: &[Truth],
    limit: u64,
    stop: &Stop,
) -> Search {
    let start = std::time::Instant::now();
    let Some((mut engine, decoder)) = lower::lower(puzzle, position, required, stop) else {
        return Search { stopped: true, ..Search::default() };
    };
    if tune("VERBOSE", 0.0) > 0.0 {
        eprintln!(
            "lowered {:?} size {} vars {}",
            start.elapsed(),
            engine.size(),
            engine.new_lit().var()
        );
    }
    let mut found = Search::default();
    while found.count < limit && !found.complete && !found.stopped {
        match engine.solve(stop) {
            Outcome::Impossible => found.complete = true,
            Outcome::Stopped => found.stopped = true,
            Outcome::Satisfied => {
                let (solution, choices) = decoder.read(engine.trail());
                engine.add_clause(decoder.other_than(&solution));
                let is_right = evaluator_accepts(puzzle, &solution, choices, required);
                debug_assert!(is_right, "the solver and the evaluator disagree on {solution:?}");
                if is_right {
                    stop.count_solution();
                    found.count += 1;
                    found.solutions.extend((found.count <= 2).then_some(solution));
                }
            }
        }
    }
    if tune("STATS", 0.0) > 0.0 {
        eprintln!("{}", stop.dead_ends());
    }
    found
}

/// A second opinion on a solution, which shares no code with the search.
fn evaluator_accepts(
    puzzle: &Puzzle,
    solution: &Solution,
    choices: Choices,
    required: &[Truth],
) -> bool {
    let knowledge = puzzle.knowledge(&Position { choices, ..solution.position() });
    let (e, fragments) =
        (Evaluation::new(&puzzle.rulebook.formula, &knowledge), &knowledge.fragments);
    let no_repeats = |cells: &[crate::grid::Cell]| e.repeats(cells).is_empty();
    puzzle.grid.houses().iter().all(|house| no_repeats(&house.cells))
        && (!puzzle.grid.is_chaos()
            || fragments.faults().is_empty() && fragments.iter().all(no_repeats))
        && required.iter().all(|&truth| e.truth(truth) == Some(true))
}

pub(crate) fn tune(name: &str, default: f64) -> f64 {
    static SET: std::sync::LazyLock<Vec<(String, f64)>> = std::sync::LazyLock::new(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("T_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    SET.iter().find(|(key, _)| key == name).map_or(default, |&(_, value)| value)
}
