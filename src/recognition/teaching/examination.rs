//! Testing an answer.

use itertools::Itertools;
use serde::Serialize;

use super::{accounting, unchecked_sentences, warnings};
use crate::coach::diagnosis::differences;
use crate::english::{counted, listed};
use crate::formats::native::{Taught, read_taught};
use crate::grid::{Position, Solution, names};
use crate::puzzle::{ClueGroup, Draft, Puzzle};
use crate::recognition::{groups, trial};
use crate::rules::{Clue, ClueId};
use crate::solver::{self, Search, Stop};

/// How many clues or cells a problem names.
const MOST_NAMED: usize = 12;

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The answer does not load, the setter's solution breaks it, or it leaves no solution.
    Wrong,
    /// It leaves several solutions, or the time ran out.
    Partial,
    Complete,
}

impl Outcome {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Wrong => "Wrong: these rules cannot be the setter's.",
            Self::Partial => "Partial: these rules are not known to leave one solution.",
            Self::Complete => "Complete: these rules leave exactly one solution.",
        }
    }
}

/// Who reads the problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrecy {
    /// Somebody who has the brief, and so knows where every clue is.
    KnowsClues,
    /// A player, from whom fog may hide them.
    UnderFog,
}

#[derive(Debug)]
pub struct Examination {
    pub outcome: Outcome,
    /// Why it is not complete, and warnings.
    problems: Vec<Problem>,
    /// The puzzle with the answer's rules, if they are known to hold.
    pub taught: Option<Draft>,
    pub is_out_of_time: bool,
}

#[derive(Debug)]
struct Problem {
    cause: String,
    /// The clues or cells concerned, which fog may be hiding.
    detail: Option<String>,
}

impl Examination {
    fn new(outcome: Outcome, problems: impl IntoIterator<Item = Problem>) -> Self {
        let problems = problems.into_iter().collect();
        Self { outcome, problems, taught: None, is_out_of_time: false }
    }

    pub fn problems(&self, secrecy: Secrecy) -> Vec<String> {
        let words = |Problem { cause, detail }: &Problem| match (detail, secrecy) {
            (Some(detail), Secrecy::KnowsClues) => format!("{cause}: {detail}"),
            _ => cause.clone(),
        };
        self.problems.iter().map(words).collect()
    }
}

fn plain(cause: impl Into<String>) -> Problem {
    Problem { cause: cause.into(), detail: None }
}

/// Tests `answer`, which messages call `name`, on a puzzle that has been taught nothing.
pub fn examine(base: &Puzzle, answer: &str, name: &str, stop: &Stop) -> Examination {
    let groups = groups(base);
    let taught = match read_taught(answer, name, base, &groups, &unchecked_sentences(base)) {
        Ok(taught) => taught,
        Err(error) => return Examination::new(Outcome::Wrong, [plain(error.to_string())]),
    };
    let puzzle = &taught.puzzle;
    if puzzle.solution.is_some() {
        match trial::broken_in(puzzle, stop) {
            None => return untested(),
            Some(clues) if clues.is_empty() => {}
            Some(clues) => return Examination::new(Outcome::Wrong, breaches(&taught, &clues)),
        }
    }
    let search = solver::solve(puzzle, &Position::empty(puzzle.grid.shape), 2, stop);
    let mut examination = match (search.count, search.stopped) {
        (0, false) => return Examination::new(Outcome::Wrong, [plain("it leaves no solution")]),
        (0, true) if puzzle.solution.is_none() => return untested(),
        (1, false) => Examination::new(Outcome::Complete, []),
        _ => Examination::new(Outcome::Partial, shortfall(&taught, &groups, &search)),
    };
    let solution = puzzle.solution.as_ref().or(search.solutions.first());
    let warnings = solution.into_iter().flat_map(|it| warnings::of(puzzle, it, &groups));
    examination.problems.extend(warnings.map(plain));
    let is_complete = examination.outcome == Outcome::Complete;
    let taught = Some(accounting::settle(&taught, &groups, is_complete));
    Examination { taught, is_out_of_time: search.stopped && search.count < 2, ..examination }
}

fn untested() -> Examination {
    let problem =
        plain("the time ran out before it was known to hold; state the rules more simply");
    Examination { is_out_of_time: true, ..Examination::new(Outcome::Partial, [problem]) }
}

/// A problem for each rule that the solution breaks. It names the clues, but never the cells within
/// a clue at which it fails, which would give away part of the solution.
fn breaches(taught: &Taught, broken: &[ClueId]) -> Vec<Problem> {
    let Taught { puzzle, rule_numbers, .. } = taught;
    let own = puzzle.clues.len() - rule_numbers.len();
    let rule_of = |id: ClueId| id.0.checked_sub(own).map(|index| rule_numbers[index]);
    let rules = broken.iter().sorted().dedup();
    let rules = rules.chunk_by(|&&id| (rule_of(id), &puzzle.clue(id).kind.name));
    let problem = |((number, kind), ids): ((Option<usize>, &String), Vec<&ClueId>)| {
        let cause = match number {
            Some(number) => format!("the solution breaks rule {number} (`{kind}`)"),
            None => format!("beside this answer, the solution breaks the puzzle's own `{kind}`"),
        };
        let all = rule_numbers.iter().filter(|&&it| Some(it) == number).count();
        let share = if all > 1 { format!("{} of its {all} clues, ", ids.len()) } else { "".into() };
        let places = ids.iter().take(MOST_NAMED).map(|&&id| place_of(puzzle.clue(id))).join("; ");
        Problem { cause, detail: (!places.is_empty()).then(|| format!("{share}on {places}")) }
    };
    let rules = rules.into_iter().map(|(rule, ids)| (rule, ids.collect_vec()));
    let mut problems = rules.map(problem).collect_vec();
    if problems.len() > 1 && puzzle.rulebook.formula.layers().next().is_some() {
        problems
            .push(plain("rules that read a layer may each hold alone, and only clash together"));
    }
    problems
}

fn place_of(clue: &Clue) -> String {
    match &clue.cells[..] {
        [first, second, .., _, last] => format!("{first} {second} … {last}"),
        cells => names(cells),
    }
}

fn shortfall(taught: &Taught, groups: &[ClueGroup], search: &Search) -> Vec<Problem> {
    let puzzle = &taught.puzzle;
    let mut problems = vec![match &search.solutions[..] {
        [first, second] => several(first, second),
        _ => plain("it holds, but the time ran out before its solutions were counted"),
    }];
    let is_unused =
        |it: &&ClueGroup| !it.is_explained_in(puzzle) && !accounting::is_covered(it, taught);
    let unused = groups.iter().filter(is_unused).map(|it| format!("`{}`", it.name)).collect_vec();
    problems.extend((!unused.is_empty()).then(|| Problem {
        cause: "some drawings have no rule".to_owned(),
        detail: Some(listed(unused, "and")),
    }));
    problems
}

fn several(first: &Solution, second: &Solution) -> Problem {
    if first.digits == second.digits {
        let part = if first.regions == second.regions { "a layer" } else { "their regions" };
        return plain(format!(
            "it holds, but leaves several solutions, two of which differ only in {part}"
        ));
    }
    let cells = differences(first, second);
    let detail = match cells.len() {
        ..=MOST_NAMED => format!("two of them differ only at {}", names(&cells)),
        count => format!("two of them differ in {}", counted(count, "cell")),
    };
    Problem { detail: Some(detail), ..plain("it holds, but leaves several solutions") }
}
