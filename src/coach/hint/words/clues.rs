//! The usual words for what one clue shows at a glance.

use itertools::Itertools;

use super::patterns::Explanation;
use super::phrases::{any_of, conclusions};
use super::{Passage, Said, premises};
use crate::coach::hint::deduce::{Contradiction, Deduction, alike};
use crate::coach::hint::known::{Condition, Demand, Fact, Fillings, Possibilities, Var, digits_of};
use crate::coach::hint::{Light, Technique};
use crate::english::sentence;
use crate::formula::Values;
use crate::grid::{Cell, DigitSet};
use crate::rules::ClueId;

/// The most cells of a rule that the eye takes in together.
const MOST_CELLS: usize = 3;
/// The most words of a rule's text that are quoted.
const MOST_QUOTED: usize = 24;

/// "r1c1 is 1 or 2, so by the whisper line r1c2 is 6 to 9."
pub fn describe(thought: &[Deduction], passage: &Passage) -> Option<Explanation> {
    let (board, survey) = (&passage.board, passage.board.survey);
    let facts = thought.iter().map(|deduction| deduction.fact).collect_vec();
    let parts = thought.iter().map(|it| few_numbers(it, board)).collect::<Option<Vec<_>>>()?;
    let (id, vars) = (parts[0].0, parts.into_iter().flat_map(|it| it.1).unique().collect_vec());
    let (clue, so) = (survey.puzzle.clue(id), conclusions(&facts, board));
    // A rule of the whole grid has many parts, so leave it to its own complaint to say which.
    let is_of_whole =
        clue.cells.is_empty() && matches!(facts[..], [Fact::Not(_, it)] if it.count() == 1);
    if is_of_whole || !facts.iter().all(|fact| fact.var().is_some_and(|it| vars.contains(&it))) {
        return None;
    }
    let is_other = |var: &Var| facts.iter().any(|fact| fact.var() != Some(*var));
    let unsaid = vars.iter().copied().filter(is_other).filter(|it| !passage.fresh.contains(it));
    let grounds = premises::describe(unsaid, passage, thought);
    let follows_on = passage.fresh.len() == 1 && vars.contains(&passage.fresh[0]);
    let words = match grounds {
        _ if grounds.is_empty() && follows_on && vars.len() == 2 && is_other(&passage.fresh[0]) => {
            format!("By its {}, {so}.", clue.kind.noun)
        }
        _ if grounds.is_empty() && clue.cells.is_empty() => return None,
        _ if grounds.is_empty() => format!("By {clue}, {so}."),
        _ if vars.len() == 2 && clue.cells.len() == 2 => {
            format!("{grounds}, so by the {} {so}.", clue.kind.noun)
        }
        _ => format!("{grounds}, so by {clue}, {so}."),
    };
    Some((words, vars.iter().flat_map(|var| var.cells()).collect()))
}

/// The clue behind a deduction and its open numbers, if they are few enough to take in at a glance.
fn few_numbers(model: &Deduction, board: &Possibilities) -> Option<(ClueId, Vec<Var>)> {
    let survey = board.survey;
    let (demand, most) = match model.contradiction {
        Contradiction::Breaks(it @ Condition::Rule(..)) => (Demand::Condition(it), MOST_CELLS),
        Contradiction::Unfillable(Demand::Total(id)) if !survey.is_stated(id) => return None,
        Contradiction::Unfillable(demand) => (demand, 2),
        _ => return None,
    };
    let open = Fillings::new(board, demand)?.vars;
    let is_worth = |var: &Var| matches!(var, Var::Worth(_));
    let vars = match demand {
        Demand::Total(id) => survey.total(id).cells().map(Var::Digit).collect(),
        Demand::Condition(Condition::Rule(index, _)) if open.iter().any(is_worth) => {
            let cells = &survey.puzzle.rulebook.requirements[index].cells;
            cells.iter().copied().map(Var::Worth).collect()
        }
        Demand::Condition(it) => {
            let cells = survey.scope(it).filter(|cells| cells.len() <= MOST_CELLS)?;
            cells.iter().copied().map(Var::Digit).collect()
        }
    };
    (open.len() <= most).then_some((*model.contradiction.clues(survey).first()?, vars))
}

/// Words a thought that holds even on an empty board once for its whole clue, or for every clue of
/// its kind if it is true of them all: "no whisper line can hold 5".
pub fn generalised(thought: &[Deduction], board: &Possibilities) -> Option<(Vec<Deduction>, Said)> {
    let (model, survey) = (&thought[0], board.survey);
    let (Contradiction::Breaks(condition), Technique::Clue) =
        (&model.contradiction, model.technique)
    else {
        return None;
    };
    let (id, blank) = (survey.clue(*condition)?, Possibilities::blank(survey));
    let clue = survey.puzzle.clue(id);
    survey.scope(*condition).filter(|_| !clue.cells.is_empty() && model.holds(&blank))?;
    let of_clue = |id: ClueId| {
        let is_own =
            |it: &&Condition| survey.clue(**it) == Some(id) && survey.scope(**it).is_some();
        let glance = |&it: &Condition| {
            alike(&Deduction { contradiction: Contradiction::Breaks(it), ..model.clone() }, &blank)
        };
        survey.conditions.iter().filter(is_own).flat_map(glance).collect_vec()
    };
    let lost_by_all = |id: ClueId, deductions: &[Deduction]| {
        let after = blank.with(deductions.iter().map(|it| it.fact));
        let lost = |&cell: &Cell| survey.puzzle.grid.digits - after.candidates(cell);
        survey.puzzle.clue(id).cells.iter().map(lost).all_equal_value().ok()
    };
    let text = clue.kind.rule.text(clue, &survey.puzzle.grid).pop()?;
    let (mut all, mut ids) = (of_clue(id), vec![id]);
    let lost: Option<DigitSet> = lost_by_all(id, &all);
    let mut kin =
        survey.puzzle.clues.iter().positions(|it| it.kind.name == clue.kind.name).map(ClueId);
    let is_of_all = lost.is_some() && kin.clone().all(|it| lost_by_all(it, &of_clue(it)) == lost);
    if is_of_all {
        ids = kin.by_ref().collect();
        all = ids.iter().flat_map(|&id| of_clue(id)).collect();
    }
    all.retain(|deduction| !board.knows(deduction.fact));
    let facts = all.iter().map(|deduction| deduction.fact).collect_vec();
    let after = board.with(facts.iter().copied());
    let settled =
        facts.iter().filter(|it| it.var().is_some_and(|var| after.values(var).count() == 1));
    let settled = conclusions(&settled.copied().collect_vec(), board);
    let so = match lost.and_then(Values::of_digits).map(any_of) {
        Some(lost) if is_of_all => format!("no {} can hold {lost}", clue.kind.noun),
        Some(lost) => format!("{clue} cannot hold {lost}"),
        None => conclusions(&facts, board),
    };
    let so =
        if lost.is_some() && !settled.is_empty() { format!("{so}, and {settled}") } else { so };
    // If the rule's text does not give this clue's number, say it, since it is the reason.
    let number = clue.integer("value").filter(|it| !is_of_all && !text.contains(&it.to_string()));
    let words = match (number, text.split(' ').count()) {
        (Some(number), _) if lost.is_some() => format!("With {number} as its number, {so}."),
        (_, ..=MOST_QUOTED) => format!("{} So {so}.", sentence(&text)),
        _ => format!("By its rule alone, {so}."),
    };
    let is_news = |fact: &Fact| matches!(*fact, Fact::Not(_, lost) if !digits_of(lost).is_empty());
    (facts.iter().all(is_news) && !facts.is_empty()).then(|| (all, (words, Light::of_clues(ids))))
}
