//! The words that tie a cell's digit to its value.

use itertools::Itertools;

use super::patterns::Explanation;
use super::phrases::{self, any_of};
use super::premises;
use crate::coach::hint::deduce::{Contradiction, Deduction};
use crate::coach::hint::known::{Condition, Fact, Possibilities, Var, View, digits_of};
use crate::english::{listed, sentence};
use crate::formula::{Evaluation, Term, Values};
use crate::grid::{Cell, Digit, DigitSet};

/// A cell's digits rule out some of its values, or its values some of its digits.
pub fn describe(model: &Deduction, facts: &[Fact], board: &Possibilities) -> Option<Explanation> {
    let Contradiction::Breaks(Condition::Worth(cell, term)) = model.contradiction else {
        return None;
    };
    let candidates = board.candidates(cell);
    let reason = match *facts {
        [Fact::Not(Var::Digit(own), lost)] if own == cell => {
            wrong_worth(cell, term, digits_of(lost) & candidates, board)
        }
        [Fact::Not(var @ Var::Worth(_), lost)] => {
            let wanted = lost.intersection(board.values(var))?;
            let cases = cases(cell, term, candidates, wanted, board).1.join("; ");
            let (digits, wanted) = (any_of(Values::of_digits(candidates)?), any_of(wanted));
            match (candidates.len() == board.survey.size, cases.is_empty()) {
                (true, true) => format!("No digit is ever worth {wanted}"),
                (true, false) => format!("Could {cell} be worth {wanted}? {}", sentence(&cases)),
                (false, true) => format!("{cell} is {digits}"),
                (false, false) => format!("{cell} is {digits}, and {cases}"),
            }
        }
        _ => return None,
    };
    Some((format!("{reason}. So {}.", phrases::fact(facts[0], board)), vec![cell]))
}

/// Why none of `digits` gives a cell a value that it may have.
pub fn wrong_worth(cell: Cell, term: Term, digits: DigitSet, board: &Possibilities) -> String {
    let (view, wanted) = (View::new(board), board.values(Var::Worth(cell)));
    let worths = view.worths(cell, term).filter(|it| digits.contains(it.0)).map(|it| it.1);
    let opening = premises::worth(cell, worths.reduce(Values::union).unwrap_or(wanted), wanted)
        .replacen(" is not ", " must not be ", 1)
        .replacen(" is ", " must be ", 1);
    let (never, cases) = cases(cell, term, digits, wanted, board);
    let never = Values::of_digits(never).map(|digits| match opening.contains(" not ") {
        true => format!(", and a {} can have no other value", any_of(digits)),
        false => format!(", which a {} never is", any_of(digits)),
    });
    let but = if never.is_some() { ", and" } else { ", but" };
    let cases = (!cases.is_empty()).then(|| format!("{but} {}", cases.join("; ")));
    [Some(opening), never, cases].into_iter().flatten().collect()
}

/// Splits `digits` into those that are never worth any of `wanted`, in any cell, and clauses that
/// say why the others are not worth that here.
fn cases(
    cell: Cell,
    term: Term,
    digits: DigitSet,
    wanted: Values,
    board: &Possibilities,
) -> (DigitSet, Vec<String>) {
    let is_never = |digit: &Digit| is_never_worth(*digit, wanted, board);
    let never: DigitSet = digits.iter().filter(is_never).collect();
    let view = View::new(board);
    let reason = |&(digit, _): &(Digit, Values)| {
        let trial =
            Some(board.with([Fact::holds(cell, digit)])).filter(|it| it.clash().is_none())?;
        let ask =
            |e: &Evaluation| board.survey.puzzle.rulebook.explain_value(cell, Some(wanted), e);
        View::new(&trial).evaluate(Condition::Worth(cell, term), ask)
    };
    let near = view.worths(cell, term).filter(|case| (digits - never).contains(case.0));
    let mut cases = Vec::new();
    for (reason, alike) in &near.chunk_by(|case| reason(case).filter(|it| !it.is_empty())) {
        let (digits, worths): (Vec<Digit>, Vec<Values>) = alike.unzip();
        let worth = worths.into_iter().reduce(Values::union).map(any_of).unwrap_or_default();
        let reason = reason.unwrap_or_else(|| format!("it is worth {worth}"));
        let is_known = board.candidates(cell).len() == 1;
        cases.push(if is_known { reason } else { format!("as {} {reason}", listed(digits, "or")) });
    }
    (never, cases)
}

/// Whether `digit` is not one of `values`, and cannot be worth one in any cell of an empty grid.
fn is_never_worth(digit: Digit, values: Values, board: &Possibilities) -> bool {
    let blank = Possibilities::blank(board.survey);
    let view = View::new(&blank);
    let mut terms = board.survey.puzzle.rulebook.values.iter().flat_map(|terms| terms.iter());
    !values.contains(digit.number())
        && terms.all(|(cell, &term)| {
            let trial = view.trying(cell, digit);
            trial.worths(cell, term).all(|(_, worth)| worth.intersection(values).is_none())
        })
}
