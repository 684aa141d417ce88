//! Deductions from one clue of any kind: suppose something, and see the clue fail.

use super::step::{Flaw, Found, Step};
use super::sudoku;
use crate::coach::hint::Technique;
use crate::coach::hint::board::{Board, Check, Extent, Fact, Question, Var, View, without};
use crate::formula::Values;
use crate::solver::Stop;

/// The most open questions of a clue that a person would take case by case.
const MOST_QUESTIONS: usize = 120;

/// Rules out whatever would break `check` at once.
pub fn direct(view: &View, check: Check, stop: &Stop) -> Found {
    if view.breaks(check) {
        return Err(Flaw::Breaks(check));
    }
    let mut facts = Vec::new();
    if let Check::Worth(cell, term) = check {
        let possible = view.worths(cell, term).map(|(_, worth)| worth).reduce(Values::union);
        let beyond = possible.and_then(|all| without(view.board.values(Var::Worth(cell)), all));
        facts.extend(beyond.map(|values| Fact::Not(Var::Worth(cell), values)));
    }
    if !view.settles(check) {
        let questions = view.questions(check).into_iter().take_while(|_| !stop.is_due());
        facts.extend(questions.filter_map(|question| narrow(view, question, check)));
    }
    Ok(facts
        .into_iter()
        .map(|fact| Step::new(fact, Technique::Clue, Flaw::Breaks(check)))
        .collect())
}

fn narrow(view: &View, question: Question, check: Check) -> Option<Fact> {
    match question {
        Question::Var(var) => {
            let all = view.board.values(var).iter();
            let refuted =
                Values::of(all.filter(|&value| view.refutes(Fact::Is(var, value), check)));
            refuted.map(|values| Fact::Not(var, values))
        }
        Question::Pair(..) => {
            view.board.answers(question).find(|&fact| view.refutes(fact, check)).map(Fact::opposite)
        }
    }
}

/// Rules out whatever would break the clue of the check with this index after one more round of
/// deductions from that same clue.
pub fn cases(view: &View, index: usize, stop: &Stop) -> Found {
    let (board, check) = (view.board, view.board.survey.checks[index]);
    let questions = if view.settles(check) { Vec::new() } else { view.questions(check) };
    if questions.len() > MOST_QUESTIONS {
        return Ok(Vec::new());
    }
    let mut steps = Vec::new();
    for question in questions.into_iter().take_while(|_| !stop.is_due()) {
        let checks = kindred(board, index, question);
        if checks.first() != Some(&check) {
            continue;
        }
        for supposed in board.answers(question) {
            if let Some((chain, flaw)) = refute(view, supposed, &checks, stop) {
                steps.push(Step {
                    fact: supposed.opposite(),
                    technique: Technique::Cases,
                    chain,
                    flaw,
                });
            }
        }
    }
    Ok(steps)
}

/// The checks of one clue that read the digit in question, where that clue is only about digits.
/// Otherwise just the check with this index.
fn kindred(board: &Board, index: usize, question: Question) -> Vec<Check> {
    let survey = board.survey;
    let own = survey.checks[index];
    let is_plain = |index: usize| !survey.extent(index, board).has_regions();
    let (Question::Var(var), Check::Rule(..), true) = (question, own, is_plain(index)) else {
        return vec![own];
    };
    let is_kin = |&other: &usize| {
        survey.clue(survey.checks[other]) == survey.clue(own)
            && matches!(survey.checks[other], Check::Rule(..))
            && survey.extent(other, board).meets(Extent::place(var.place()))
            && is_plain(other)
            && !View::new(board).settles(survey.checks[other])
    };
    (0..survey.checks.len()).filter(is_kin).map(|other| survey.checks[other]).collect()
}

fn refute(view: &View, supposed: Fact, checks: &[Check], stop: &Stop) -> Option<(Vec<Step>, Flaw)> {
    let trial = view.board.with([supposed]);
    if trial.clash().is_some() {
        return None;
    }
    let onward = view.onward(&trial);
    let mut chain = Vec::new();
    for &check in checks {
        match direct(&onward, check, stop) {
            Ok(steps) => chain.extend(steps),
            Err(flaw) => return Some((Vec::new(), flaw)),
        }
    }
    if chain.is_empty() {
        return None;
    }
    let mut after = trial.clone();
    chain.iter().for_each(|step| after.add(step.fact));
    if after.clash().is_some() {
        return Some((chain, Flaw::Clash));
    }
    let end = view.onward(&after);
    let broken = checks.iter().find(|&&check| end.breaks(check)).map(|&check| Flaw::Breaks(check));
    let narrows_digits = chain.iter().any(|step| matches!(step.fact, Fact::Not(Var::Digit(_), _)));
    let homeless = || narrows_digits.then(|| sudoku::hidden_singles(&after).err())?;
    Some((chain, broken.or_else(homeless)?))
}
