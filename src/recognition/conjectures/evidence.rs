//! Which conjectures to believe.
//!
//! With the setter's solution, a conjecture must hold on it, and either fail on nearly all shuffled
//! grids or be needed for the puzzle to have one solution. Without it, conjectures stand only if
//! together they leave exactly one: a misread rule nearly always leaves none or many.

use itertools::Itertools;

use super::subjects::Subjects;
use super::{Conjecture, Variant, definitions};
use crate::puzzle::{Draft, Puzzle};
use crate::recognition::clues::is_twin;
use crate::recognition::counting::solutions;
use crate::recognition::{chance, trial, unchecked};
use crate::rules::Clue;
use crate::solver::Stop;

/// Limits on the solver's work: in all, for one conjecture, and for one of its clues.
const MOST_WORK: u64 = 10_000_000;
const MOST_WORK_ON_ONE: u64 = 1_500_000;
const MOST_WORK_ON_A_CLUE: u64 = 100_000;

type Choice<'a> = (&'a Conjecture, &'a Variant);

pub fn weigh(conjectures: &[Conjecture], subjects: &Subjects) -> Option<Draft> {
    let (base, stop) = (subjects.draft, &Stop::after_work(MOST_WORK));
    let count = |chosen: &[Choice]| solutions(&with(base, chosen)?, 2, stop);
    if conjectures.is_empty() || !has_solution(base) && count(&[]).is_some_and(|it| it < 2) {
        return None;
    }
    let (mut chosen, mut implied): (Vec<Choice>, Vec<&Conjecture>) = Default::default();
    for conjecture in conjectures {
        let mut choices = conjecture.variants.iter().map(|variant| (conjecture, variant));
        let fits = |choice: &Choice| {
            with(base, &[&chosen[..], &[*choice]].concat()).is_some_and(|it| may_hold(it, stop))
        };
        let Some(choice) = choices.find(fits) else { continue };
        match with(base, &chosen).is_some_and(|draft| is_implied(choice.1, &draft, stop)) {
            true => implied.push(conjecture),
            false => chosen.push(choice),
        }
    }
    let strong = chosen.iter().copied().filter(|it| is_telling(base, *it)).collect_vec();
    let is_unique = |chosen: &[Choice]| count(chosen) == Some(1);
    let (kept, is_unique) = if chosen.is_empty() {
        return None;
    } else if has_solution(base) && is_unique(&strong) {
        (strong, true)
    } else if (!has_solution(base) || strong.len() < chosen.len()) && is_unique(&chosen) {
        (chosen, true)
    } else {
        (strong, false)
    };
    let mut draft = with(base, &kept).filter(|_| !kept.is_empty())?;
    let groups = kept.iter().flat_map(|it| &it.1.groups).map(|&it| &subjects.groups[it].group);
    unchecked::account_for(&groups.collect_vec(), &mut draft);
    // A parsed rule may cover only part of its sentence. So sentences are taken off the unchecked
    // list only if the solution is unique, which shows that no rule is missing.
    let sentences = kept
        .iter()
        .map(|it| it.0)
        .chain(implied)
        .flat_map(|it| it.sentences.clone())
        .filter(|_| is_unique);
    let sentences = sentences.map(|index| subjects.prose.sentences[index].quoted()).collect_vec();
    draft.unchecked.retain(|part| !sentences.contains(part));
    if draft.unchecked.is_empty() && !is_unique {
        draft.unchecked.clone_from(&base.unchecked);
    }
    Some(draft)
}

/// Whether the setter's solution has a digit in every cell. One with gaps, as where a cell holds
/// two digits, may fail to break a wrong rule.
fn has_solution(draft: &Draft) -> bool {
    draft
        .solution
        .as_ref()
        .is_some_and(|it| draft.grid.cells().all(|cell| it.digits[cell].is_some()))
}

fn with(base: &Draft, chosen: &[Choice]) -> Option<Draft> {
    let mut draft = base.clone();
    for clue in chosen.iter().flat_map(|it| &it.1.clues) {
        if !draft.clues.iter().any(|it| is_twin(it, clue)) {
            draft.clues.push(clue.clone());
        }
    }
    draft.definitions = definitions(chosen.iter().filter_map(|it| it.1.definition.clone()))?;
    Some(draft)
}

/// Whether a parsed rule follows from the clues already on its cells, which is so if its negation
/// has no solution together with them.
fn is_implied(variant: &Variant, draft: &Draft, stop: &Stop) -> bool {
    let Some((name, mut table)) = variant.definition.clone() else { return false };
    table["require"] = format!("not {}", table["require"].as_str().unwrap_or_default()).into();
    let Some(kind) = definitions([(name, table)]).and_then(|it| it.kinds().next()) else {
        return false;
    };
    variant.clues.iter().all(|clue| {
        let is_near = |it: &&Clue| {
            it.cells.is_empty() == clue.cells.is_empty()
                && it.cells.iter().all(|it| clue.cells.contains(it))
        };
        let near = draft.clues.iter().filter(is_near).cloned();
        let clues = near.chain([Clue { kind: kind.clone(), ..clue.clone() }]).collect();
        let denial = Draft { clues, ..Draft::new(draft.grid.clone()) };
        let has_twin = draft.clues.iter().any(|it| !it.cells.is_empty() && it.cells == clue.cells);
        // If the search runs out of work, assume that a clue on the very same cells implies it.
        solutions(&denial, 1, &stop.within_work(MOST_WORK_ON_A_CLUE)).map_or(has_twin, |it| it == 0)
    })
}

fn may_hold(draft: Draft, stop: &Stop) -> bool {
    if stop.is_due() {
        return false;
    }
    let stop = &stop.within_work(MOST_WORK_ON_ONE);
    let Ok(puzzle) = Puzzle::new(draft) else { return false };
    match trial::broken_in(&puzzle, stop) {
        Some(broken) if broken.is_empty() => {
            has_solution(&puzzle) || solutions(&puzzle, 1, stop) != Some(0)
        }
        _ => false,
    }
}

/// Whether the setter's solution is by itself good evidence for a choice. It never is for a rule
/// with a layer, whose values could be picked to suit any digits.
fn is_telling(base: &Draft, choice: Choice) -> bool {
    let bare = Draft { clues: Vec::new(), ..base.clone() };
    let puzzle = with(&bare, &[choice]).and_then(|draft| Puzzle::new(draft).ok());
    let has_layers = |it: &Puzzle| it.rulebook.formula.layers().next().is_some();
    has_solution(base)
        && !choice.0.needs_uniqueness
        && puzzle.is_some_and(|it| !has_layers(&it) && !chance::may_hold(&it))
}
