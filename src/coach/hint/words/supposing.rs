//! The way of saying a deduction that suits them all: if it were otherwise, this would be wrong.

use itertools::Itertools;

use super::lighting::light_of;
use super::phrases::{self, any_of};
use super::{Narrator, Passage, Said, contradictions, usual_words};
use crate::coach::hint::deduce::{Contradiction, Deduction, weaken};
use crate::coach::hint::known::{Condition, Fact, Possibilities, Var, View, without};
use crate::coach::hint::{Light, Remark};
use crate::formula::Values;
use crate::minimal;

impl<'s> Narrator<'s> {
    pub(super) fn suppose(
        &self,
        deduction: &Deduction,
        passage: &mut Passage<'s>,
        remarks: &mut Vec<Remark>,
    ) {
        let (board, thought) = (&passage.board, std::slice::from_ref(deduction));
        if board.clash().is_some() || board.knows(deduction.fact) {
            return;
        }
        if let Some(said) = usual_words(thought, passage).or_else(|| appraisal(deduction, board)) {
            return self.say(said, thought, passage, remarks);
        }
        let (so, light) =
            (format!("So {}.", phrases::fact(deduction.fact, board)), light_of(deduction.fact));
        if deduction.chain.is_empty() {
            let cases = cases(deduction, board).into_iter();
            let (words, lights): (Vec<String>, Vec<Light>) =
                cases.map(|case| self.refutation(deduction, &case, passage)).unzip();
            let said = (format!("{} {so}", words.join(" ")), lights.iter().fold(light, Light::and));
            return self.say(said, thought, passage, remarks);
        }
        let mut inner = Passage { depth: passage.depth + 1, ..passage.clone() };
        let supposed = board.denial(deduction.fact);
        let words = match deduction.fact {
            Fact::Not(var, values) => {
                phrases::among(var, values.intersection(board.values(var)).unwrap_or(values), board)
            }
            fact => phrases::fact(fact.opposite(), board),
        };
        inner.add(supposed.as_slice());
        let opening = inner.remark((format!("Suppose {words}."), light.clone()));
        remarks.push(Remark { depth: passage.depth, ..opening });
        self.write(&deduction.chain, &mut inner, remarks);
        remarks.push(self.dead_end(&deduction.contradiction, &inner));
        passage.add(&[deduction.fact]);
        remarks.push(passage.remark((so, light)));
    }

    fn refutation(&self, deduction: &Deduction, case: &Case, passage: &Passage) -> Said {
        let board = &passage.board;
        let (trouble, light) =
            contradictions::describe(&deduction.contradiction, board, &[case.fact]);
        let grounds = match (&deduction.contradiction, deduction.fact) {
            (&Contradiction::Breaks(Condition::Rule(index, _)), Fact::Not(Var::Worth(own), _)) => {
                let cells = board.survey.puzzle.rulebook.requirements[index].cells.iter();
                let others = cells.filter(|&&cell| cell != own).map(|&cell| Var::Worth(cell));
                spans(others.filter(|&var| board.values(var) != board.survey.range(var)), board)
            }
            (&Contradiction::Breaks(Condition::Worth(own, _)), Fact::Not(Var::Digit(cell), _))
                if own == cell
                    && board.values(Var::Worth(cell)).count() <= contradictions::MOST_NAMED =>
            {
                return (format!("{trouble}."), light);
            }
            (&Contradiction::Breaks(condition @ Condition::Rule(..)), _) => {
                self.bounds(condition, case, passage)
            }
            _ => String::new(),
        };
        let aside = if grounds.is_empty() { grounds } else { format!(" ({grounds})") };
        (format!("{}, {trouble}{aside}.", case.words), light)
    }

    /// The candidates that a complaint's bounds come from, where the marks have narrowed them.
    fn bounds(&self, condition: Condition, case: &Case, passage: &Passage) -> String {
        let board = &passage.board;
        let is_not_of_digits = |fact: &Fact| !matches!(fact.var(), Some(Var::Digit(_)));
        let rest = self.marks.iter().map(|mark| mark.0).filter(is_not_of_digits);
        let bare = passage.said.with(rest.chain([case.fact]));
        let all = board.survey.puzzle.grid.digits;
        let lacks = |&cell| Fact::lacks(cell, all - board.candidates(cell));
        let breaks = |board: &Possibilities| Contradiction::Breaks(condition).shows(board);
        let cells = board.survey.cells.iter().sorted_by_key(|&&it| board.placed(it).is_none());
        let mut needed = minimal::subset(cells.filter_map(lacks).collect(), |facts| {
            breaks(&bare.with(facts.iter().copied()))
        });
        weaken(&mut needed, &bare, breaks);
        needed.retain(|fact| {
            board.placed(fact.cells()[0]).is_none() && fact.var() != case.fact.var()
        });
        phrases::narrowings(&needed, board)
    }
}

/// One way for a deduction's fact to be false.
struct Case {
    fact: Fact,
    /// "If r1c1 is 4", or "Unless r1c1 is 5".
    words: String,
}

/// The cases of a deduction without a chain, with values taken together where they fail together.
fn cases(deduction: &Deduction, board: &Possibilities) -> Vec<Case> {
    let Fact::Not(var, values) = deduction.fact else {
        let fact = deduction.fact.opposite();
        return vec![Case { fact, words: format!("If {}", phrases::fact(fact, board)) }];
    };
    let fact_of = |values: Values| match without(board.values(var), values) {
        Some(others) if values.count() > 1 => Fact::Not(var, others),
        // Supposing all that it can be is supposing nothing.
        None if values.count() > 1 => Fact::Not(var, Values::only(values.low() - 1)),
        _ => Fact::Is(var, values.low()),
    };
    let fails = |values: Values| deduction.contradiction.shows(&board.with([fact_of(values)]));
    let merge = |a: Values, b: Values| if fails(a.union(b)) { Ok(a.union(b)) } else { Err((a, b)) };
    let open = values.intersection(board.values(var)).unwrap_or(values);
    let case = |values: Values| {
        let words = match without(board.values(var), values) {
            Some(left) if values.count() > 2 && left.count() == 1 => {
                format!("Unless {}", phrases::among(var, left, board))
            }
            Some(left) if values.count() > 2 => {
                format!("If {}", phrases::fact(Fact::Not(var, left), board))
            }
            _ => format!("If {}", phrases::among(var, values, board)),
        };
        Case { fact: fact_of(values), words }
    };
    open.iter().map(Values::only).coalesce(merge).map(case).collect()
}

/// What some cells are worth, by their least and greatest where the values are many.
fn spans(vars: impl Iterator<Item = Var>, board: &Possibilities) -> String {
    let span = |values: Values| match values.count() {
        ..=contradictions::MOST_NAMED => values,
        _ => Values::range(values.low(), values.high()),
    };
    vars.map(|var| phrases::among(var, span(board.values(var)), board)).join("; ")
}

/// What a cell's digits and surroundings keep it from being worth.
fn appraisal(deduction: &Deduction, board: &Possibilities) -> Option<Said> {
    let (
        Fact::Not(Var::Worth(_), lost),
        &Contradiction::Breaks(condition @ Condition::Worth(cell, term)),
        [],
    ) = (deduction.fact, &deduction.contradiction, &deduction.chain[..])
    else {
        return None;
    };
    let possible = View::new(board).worths(cell, term).map(|case| case.1).reduce(Values::union)?;
    let light = Light::of_cells([cell]).and(&Light::of_clues(board.survey.clue(condition)));
    let wanted = Some(lost).filter(|_| lost.count() < possible.count());
    let (cases, so) = (
        contradictions::worth_by_digit(cell, term, wanted, board),
        phrases::fact(deduction.fact, board),
    );
    let words = match board.candidates(cell).len() {
        count if count == board.survey.size => format!("For {cell}, {cases}. So {so}."),
        _ => format!("{cell} is {}: {cases}. So {so}.", any_of(board.values(Var::Digit(cell)))),
    };
    Some((words, light))
}
