//! Deductions from one clue of any kind: suppose something, and see the clue fail.

use itertools::Itertools;

use super::contradiction::Contradiction;
use super::deduction::{Deduction, Deductions};
use super::sudoku;
use crate::coach::hint::Technique;
use crate::coach::hint::known::{
    Condition, Demand, Extent, Fact, Fillings, Possibilities, Question, Scrutiny, Summary, Var,
    View, without,
};
use crate::formula::Values;
use crate::solver::Stop;

/// The most open questions of a clue that a person would take case by case.
const MOST_QUESTIONS: usize = 120;

/// Rules out whatever would break `condition` at once.
pub fn direct(view: &View, condition: Condition, stop: &Stop) -> Deductions {
    let question = (Demand::Condition(condition), Scrutiny::Glance);
    let summary = view.board.summary(question, stop, || glance(view, condition, stop));
    deduced(&summary, Technique::Clue, Contradiction::Breaks(condition))
}

/// Rules out each value that is in no filling. Except as `Technique::Clue`, it also rules a digit
/// that is in every filling out of the cells that see all its places.
pub fn combinations(
    board: &Possibilities,
    demand: Demand,
    technique: Technique,
    stop: &Stop,
) -> Deductions {
    let summary = board.summary((demand, Scrutiny::Fillings), stop, || {
        let is_open = match demand {
            Demand::Condition(it) => {
                matches!(it, Condition::Rule(..)) && !View::new(board).settles(it)
            }
            Demand::Total(_) => true,
        };
        let fillings = is_open.then(|| Fillings::new(board, demand)).flatten();
        fillings.map(|fillings| fillings.summarise(board, stop)).unwrap_or_default()
    });
    let why = Contradiction::Unfillable(demand);
    let mut deductions = deduced(&summary, technique, why.clone())?;
    for (digit, places) in summary.held.iter().filter(|_| technique != Technique::Clue) {
        let facts = sudoku::seeing_all(places, *digit, board);
        deductions.extend(facts.map(|fact| Deduction::new(fact, technique, why.clone())));
    }
    Ok(deductions)
}

fn deduced(summary: &Summary, technique: Technique, why: Contradiction) -> Deductions {
    if summary.is_broken {
        return Err(why);
    }
    Ok(summary.facts.iter().map(|&fact| Deduction::new(fact, technique, why.clone())).collect())
}

fn glance(view: &View, condition: Condition, stop: &Stop) -> Summary {
    if view.breaks(condition) {
        return Summary { is_broken: true, ..Summary::default() };
    }
    let mut facts = Vec::new();
    if let Condition::Worth(cell, term) = condition {
        let possible = view.worths(cell, term).map(|(_, worth)| worth).reduce(Values::union);
        let beyond = possible.and_then(|all| without(view.board.values(Var::Worth(cell)), all));
        facts.extend(beyond.map(|values| Fact::Not(Var::Worth(cell), values)));
    }
    if !view.settles(condition) {
        let questions = view.questions(condition).into_iter().take_while(|_| !stop.is_due());
        facts.extend(questions.filter_map(|question| narrow(view, question, condition)));
    }
    Summary { facts, ..Summary::default() }
}

fn narrow(view: &View, question: Question, condition: Condition) -> Option<Fact> {
    match question {
        Question::Var(var) => {
            let all = view.board.values(var).iter();
            let refuted =
                Values::of(all.filter(|&value| view.refutes(Fact::Is(var, value), condition)));
            refuted.map(|values| Fact::Not(var, values))
        }
        Question::Pair(..) => view
            .board
            .answers(question)
            .find(|&fact| view.refutes(fact, condition))
            .map(Fact::opposite),
    }
}

/// Rules out whatever would break a clue after one more round of deductions from that same clue.
/// `index` is that of one of the clue's conditions.
pub fn cases(view: &View, index: usize, stop: &Stop) -> Deductions {
    let (board, condition) = (view.board, view.board.survey.conditions[index]);
    let questions = if view.settles(condition) { Vec::new() } else { view.questions(condition) };
    if questions.len() > MOST_QUESTIONS {
        return Ok(Vec::new());
    }
    let mut deductions = Vec::new();
    for question in questions.into_iter().take_while(|_| !stop.is_due()) {
        let conditions = kindred(board, index, question);
        if conditions.first() != Some(&condition) {
            continue;
        }
        for supposed in board.answers(question) {
            if let Some((chain, contradiction)) = refute(view, supposed, &conditions, stop) {
                deductions.push(Deduction {
                    fact: supposed.opposite(),
                    technique: Technique::Cases,
                    chain,
                    contradiction,
                });
            }
        }
    }
    Ok(deductions)
}

/// The unsettled conditions that read the number in `question` and belong to the same clue as the
/// condition at `index`. If regions or a cell's value are at issue, just that one condition.
fn kindred(board: &Possibilities, index: usize, question: Question) -> Vec<Condition> {
    let survey = board.survey;
    let own = survey.conditions[index];
    let is_plain = |index: usize| !survey.extent(index, board).has_regions();
    let (Question::Var(var), Condition::Rule(..), true) = (question, own, is_plain(index)) else {
        return vec![own];
    };
    let is_kin = |&other: &usize| {
        survey.clue(survey.conditions[other]) == survey.clue(own)
            && matches!(survey.conditions[other], Condition::Rule(..))
            && survey.extent(other, board).meets(Extent::place(var.place()))
            && is_plain(other)
            && !View::new(board).settles(survey.conditions[other])
    };
    (0..survey.conditions.len()).filter(is_kin).map(|other| survey.conditions[other]).collect()
}

fn refute(
    view: &View,
    supposed: Fact,
    conditions: &[Condition],
    stop: &Stop,
) -> Option<(Vec<Deduction>, Contradiction)> {
    let trial = view.board.with([supposed]);
    if trial.clash().is_some() {
        return None;
    }
    let onward = view.onward(&trial);
    let mut chain = Vec::new();
    for &condition in conditions {
        match direct(&onward, condition, stop) {
            Ok(deductions) => chain.extend(deductions),
            Err(contradiction) => return Some((Vec::new(), contradiction)),
        }
    }
    if chain.is_empty() {
        return None;
    }
    let mut after = trial.clone();
    chain.iter().for_each(|deduction| after.add(deduction.fact));
    if after.clash().is_some() {
        return Some((chain, Contradiction::Clash));
    }
    let end = view.onward(&after);
    let broken = conditions
        .iter()
        .find(|&&condition| end.breaks(condition))
        .map(|&condition| Contradiction::Breaks(condition));
    let narrowed = chain.iter().filter_map(|link| match link.fact {
        Fact::Not(Var::Digit(cell), _) => Some(cell),
        _ => None,
    });
    let narrowed = narrowed.sorted().dedup().collect_vec();
    let no_place =
        || sudoku::hidden_singles(&after, Extent::numbers(narrowed.iter().copied())).err();
    let crowded = || {
        let scarce = narrowed.iter().copied().filter(|&cell| after.candidates(cell).len() <= 2);
        let sets = (2..=3).flat_map(|size| scarce.clone().combinations(size));
        sets.map(Contradiction::Crowded).find(|crowded| crowded.shows(&after))
    };
    Some((chain, broken.or_else(crowded).or_else(|| narrowed.first().and_then(|_| no_place()))?))
}
