//! The way of saying a step that suits them all: if it were otherwise, this would be wrong.

use itertools::Itertools;

use super::lighting::light_of;
use super::phrases::{self, any_of};
use super::{Page, Writer, flaws, name_of};
use crate::coach::hint::board::{Board, Check, Fact, Question, Var, View, without};
use crate::coach::hint::deduce::{Flaw, Step, weaken};
use crate::coach::hint::{Light, Remark, Technique};
use crate::english::sentence;
use crate::formula::Values;
use crate::grid::Cell;
use crate::minimal;

impl<'s> Writer<'s> {
    pub(super) fn suppose(&self, step: &Step, page: &mut Page<'s>, remarks: &mut Vec<Remark>) {
        let (board, depth) = (&page.board, page.depth);
        if board.clash().is_some() || board.knows(step.fact) {
            return;
        }
        let cases = if step.chain.is_empty() { cases(step, board) } else { Vec::new() };
        let conclusion = match cases[..] {
            [Case { unless: Some(only), .. }] => format!("So {}.", phrases::fact(only, board)),
            _ => format!("So {}.", phrases::conclusion(step.fact, board)),
        };
        if let Some((fact, words, light)) = outright(step, board).or_else(|| appraisal(step, board))
        {
            let light = self.light(light, &[fact], page, remarks, |board| step.holds(board));
            remarks.push(Remark { words, depth, light });
            return page.add(fact);
        }
        if step.chain.is_empty() {
            for case in cases {
                let (words, light) = self.refutation(step, &case, page);
                let holds = |board: &Board| step.flaw.shows(&board.with([case.fact]));
                let light = self.light(light, &[step.fact], page, remarks, holds);
                remarks.push(Remark { words, depth, light });
            }
            if let Some(last) = remarks.last_mut() {
                last.words = format!("{} {conclusion}", last.words);
            }
        } else {
            let (supposed, light) = (step.fact.opposite(), light_of(step.fact));
            let words = format!("Suppose {}.", phrases::fact(supposed, board));
            remarks.push(Remark { words, depth, light: light.clone() });
            let mut inner = Page { depth: depth + 1, ..page.clone() };
            inner.add(supposed);
            inner.is_fresh = false;
            self.write(&step.chain, &mut inner, remarks);
            remarks.push(self.dead_end(&step.flaw, &inner));
            remarks.push(Remark { words: conclusion, depth, light });
        }
        page.add(step.fact);
    }

    fn refutation(&self, step: &Step, case: &Case, page: &Page) -> (String, Light) {
        let (trouble, light) = flaws::describe(&step.flaw, &page.board, &[case.fact]);
        let words = match (step.technique, &step.flaw, step.fact) {
            (
                Technique::Clue,
                &Flaw::Breaks(Check::Rule(index, _)),
                Fact::Not(Var::Worth(cell), _),
            ) => {
                let worths = other_worths(index, cell, &page.board);
                format!("If {}, then {trouble}{}.", case.words, aside(worths))
            }
            (_, Flaw::Breaks(Check::Worth(own, _)), Fact::Not(Var::Digit(cell), _))
                if *own == cell
                    && page.board.values(Var::Worth(cell)).count() <= flaws::MOST_NAMED =>
            {
                format!("{trouble}.")
            }
            (_, Flaw::Breaks(Check::Worth(..)), _) => format!("If {}, then {trouble}.", case.words),
            (Technique::Clue, &Flaw::Breaks(check), _) => {
                let bounds = aside(self.bounds(check, case, page));
                match case.unless {
                    Some(only) => {
                        format!("Unless {}, {trouble}{bounds}.", phrases::fact(only, &page.board))
                    }
                    None => format!("If {}, then {trouble}{bounds}.", case.words),
                }
            }
            (technique, flaw, _) => {
                let is_cramped =
                    matches!(flaw, Flaw::Cramped(_)) && technique != Technique::OutOfReach;
                let technique = if is_cramped { Technique::Room } else { technique };
                format!("{}: if {}, then {trouble}.", sentence(technique.name()), case.words)
            }
        };
        (words, light)
    }

    /// The candidates that a complaint's bounds come from, where the marks have narrowed them.
    fn bounds(&self, check: Check, case: &Case, page: &Page) -> String {
        let board = &page.board;
        let is_digit = |fact: &Fact| matches!(fact, Fact::Is(Var::Digit(_), _));
        let rest = self.marks.iter().map(|mark| mark.0).filter(|fact| !is_digit(fact));
        let bare = page.said.with(rest.chain([case.fact]));
        let all = board.survey.puzzle.grid.digits;
        let lacks = |&cell| Fact::lacks(cell, all - board.candidates(cell));
        let breaks = |board: &Board| Flaw::Breaks(check).shows(board);
        let mut needed =
            minimal::subset(board.survey.cells.iter().filter_map(lacks).collect(), |facts| {
                breaks(&bare.with(facts.iter().copied()))
            });
        weaken(&mut needed, &bare, breaks);
        needed.retain(|fact| board.placed(fact.cells()[0]).is_none());
        phrases::narrowings(&needed, board)
    }
}

/// One way for a step's fact to be false.
struct Case {
    fact: Fact,
    words: String,
    /// The one digit that it leaves, where that is the shorter thing to say.
    unless: Option<Fact>,
}

/// The cases of a step without a chain, with values taken together where they fail together.
fn cases(step: &Step, board: &Board) -> Vec<Case> {
    let Fact::Not(var, values) = step.fact else {
        let fact = step.fact.opposite();
        return vec![Case { fact, words: phrases::fact(fact, board), unless: None }];
    };
    let fact_of = |values: Values| match without(board.values(var), values) {
        Some(others) if values.count() > 1 => Fact::Not(var, others),
        // Supposing all that it can be is supposing nothing.
        None if values.count() > 1 => Fact::Not(var, Values::only(values.low() - 1)),
        _ => Fact::Is(var, values.low()),
    };
    let merge = |a: Values, b: Values| match step.flaw.shows(&board.with([fact_of(a.union(b))])) {
        true => Ok(a.union(b)),
        false => Err((a, b)),
    };
    let open = values.intersection(board.values(var)).unwrap_or(values);
    let groups = open.iter().map(Values::only).coalesce(merge);
    let is_direct =
        matches!((step.technique, &step.flaw), (Technique::Clue, Flaw::Breaks(Check::Rule(..))));
    let case = |values: Values| {
        let left = without(board.values(var), values).and_then(Values::single);
        let unless =
            left.filter(|_| is_direct && values.count() > 2).map(|only| Fact::Is(var, only));
        Case { fact: fact_of(values), words: phrases::among(var, values, board), unless }
    };
    groups.map(case).collect()
}

fn aside(words: String) -> String {
    if words.is_empty() { words } else { format!(" ({words})") }
}

/// What has been said of the values of a requirement's cells, but for `own`.
fn other_worths(requirement: usize, own: Cell, board: &Board) -> String {
    let cells = board.survey.puzzle.rulebook.requirements[requirement].cells.iter();
    let vars = cells.filter(|&&cell| cell != own).map(|&cell| Var::Worth(cell));
    let narrowed = vars.filter(|&var| board.values(var) != board.survey.range(var));
    narrowed.map(|var| phrases::among(var, board.values(var), board)).join("; ")
}

/// What a cell's digits and surroundings let it be worth.
fn appraisal(step: &Step, board: &Board) -> Option<(Fact, String, Light)> {
    let (Fact::Not(var @ Var::Worth(_), lost), &Flaw::Breaks(check @ Check::Worth(cell, term)), []) =
        (step.fact, &step.flaw, &step.chain[..])
    else {
        return None;
    };
    let digits = any_of(board.values(Var::Digit(cell)));
    let possible = View::new(board).worths(cell, term).map(|case| case.1).reduce(Values::union)?;
    let light = Light::of_cells([cell]).and(&Light::of_clues(board.survey.clue(check)));
    if lost.count() < possible.count() && board.candidates(cell).len() > 1 {
        let (cases, lost) = (flaws::worth_by_digit(cell, term, Some(lost), board), any_of(lost));
        let words = format!("{cell} cannot be worth {lost}: it can only be {digits}, and {cases}.");
        return Some((step.fact, words, light));
    }
    let words =
        format!("{cell} can only be {digits}: {}.", flaws::worth_by_digit(cell, term, None, board));
    Some((Fact::Not(var, without(board.values(var), possible)?), words, light))
}

/// A clue that all but names a cell's value: what it leaves, said without going through the rest.
fn outright(step: &Step, board: &Board) -> Option<(Fact, String, Light)> {
    let (Fact::Not(var @ Var::Worth(cell), _), &Flaw::Breaks(check @ Check::Rule(index, _))) =
        (step.fact, &step.flaw)
    else {
        return None;
    };
    let view = View::new(board);
    let allowed = board.answers(Question::Var(var)).filter(|&fact| !view.refutes(fact, check));
    let fact = allowed.exactly_one().ok().filter(|_| view.questions(check).len() == 1)?;
    let requirement = &board.survey.puzzle.rulebook.requirements[index];
    let given = aside(other_worths(index, cell, board));
    let words = format!("By {}{given}, {}.", name_of(check, board), phrases::fact(fact, board));
    let light =
        Light::of_cells(requirement.cells.clone()).and(&Light::of_clues([requirement.clue]));
    step.chain.is_empty().then_some((fact, words, light))
}
