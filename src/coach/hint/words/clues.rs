//! The usual words for what one clue shows at a glance.

use itertools::Itertools;

use super::Said;
use super::patterns::Reason;
use super::phrases::{self, any_of, conclusions};
use crate::coach::hint::deduce::{Contradiction, Deduction, alike};
use crate::coach::hint::known::{Condition, Fact, Possibilities, Question, Var, View, digits_of};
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
pub fn describe(model: &Deduction, facts: &[Fact], board: &Possibilities) -> Option<Reason> {
    let Contradiction::Breaks(condition @ Condition::Rule(index, _)) = model.contradiction else {
        return None;
    };
    let requirement = &board.survey.puzzle.rulebook.requirements[index];
    let clue = board.survey.puzzle.clue(requirement.clue);
    let Some(cells) = board.survey.scope(condition).filter(|cells| cells.len() <= MOST_CELLS)
    else {
        return outright(condition, facts, &requirement.cells, board);
    };
    // A rule of the whole grid has many parts, and its own words say which this is.
    if clue.cells.is_empty() && matches!(facts, [Fact::Not(_, lost)] if lost.count() == 1) {
        return None;
    }
    let is_other = |cell: &Cell| facts.iter().any(|fact| fact.cells() != [*cell]);
    let is_narrowed = |cell: &Cell| board.candidates(*cell).len() < board.survey.size;
    let others = cells.iter().copied().filter(is_other).filter(is_narrowed).collect_vec();
    let (noun, so) = (&clue.kind.noun, conclusions(facts, board));
    let words = match phrases::options(others.iter().copied().map(Var::Digit), board) {
        options if options.is_empty() => format!("By {clue}, {so}."),
        options => format!("{options}, so by the {noun} {so}."),
    };
    Some((words, cells.to_vec()))
}

/// A clue that has one value left to settle.
fn outright(
    condition: Condition,
    facts: &[Fact],
    cells: &[Cell],
    board: &Possibilities,
) -> Option<Reason> {
    let [Fact::Not(var @ Var::Worth(own), _)] = *facts else { return None };
    let others = cells.iter().filter(|&&cell| cell != own).map(|&cell| Var::Worth(cell));
    let others = others.filter(|&var| board.values(var) != board.survey.range(var));
    let (name, so) = (phrases::clue(condition, board), phrases::fact(facts[0], board));
    let words = match phrases::options(others, board) {
        options if options.is_empty() => format!("By {name}, {so}."),
        options => format!("{options}, so by {name} {so}."),
    };
    (View::new(board).questions(condition) == [Question::Var(var)]).then(|| (words, cells.to_vec()))
}

/// A thought that needs no mark at all, said once for its whole clue, or for every clue of which it
/// is true in just the same way: "no whisper line holds 5".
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
    let words = match text.split(' ').count() {
        ..=MOST_QUOTED => format!("{} So {so}.", sentence(&text)),
        _ => format!("By its rule alone, {so}."),
    };
    let is_news = |fact: &Fact| matches!(*fact, Fact::Not(_, lost) if !digits_of(lost).is_empty());
    (facts.iter().all(is_news) && !facts.is_empty()).then(|| (all, (words, Light::of_clues(ids))))
}
