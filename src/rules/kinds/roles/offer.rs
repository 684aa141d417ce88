//! What each special role asks of a cell, and what it pays.

use super::basic::Basic;
use crate::formula::{Candidate, Formula, Term, Truth};
use crate::grid::{Cell, CellMap, Step};
use crate::rules::language::CellExpression;
use crate::rules::{ClueError, Statement};

/// What the role offers a cell.
#[derive(Clone, Copy)]
pub struct RoleOffer {
    pub eligible: Truth,
    pub value: Term,
    /// The value over the digit, where the role is a multiple of it.
    pub factor: Option<Term>,
    pub grounds: Grounds,
}

/// What an offer rests on.
#[derive(Clone, Copy)]
pub enum Grounds {
    CellsSeen(Term),
    StrongRuns(Term),
    /// Expressions, and when they raise an error.
    Expressions(Truth),
}

pub fn bishop(f: &mut Formula, cell: Cell) -> RoleOffer {
    let runs = Step::DIAGONAL.map(|step| f.run_length(cell, step));
    let with_itself_four_times = f.sum(runs);
    let seen = f.minus(with_itself_four_times, 3);
    let digit = f.digit(cell);
    let mut eligible = f.at_least(seen, digit);
    if f.grid().is_chaos() {
        // Each diagonal step needs a connecting cell, and only the first four can share theirs.
        let most_seen = (f.grid().size() as i64 + 3) / 2;
        let within_reach = f.at_most(digit, most_seen);
        eligible = f.all([eligible, within_reach]);
    }
    let factor = f.constant(5);
    RoleOffer::multiple(f, cell, eligible, factor, Grounds::CellsSeen(seen))
}

pub fn politician(f: &mut Formula, cell: Cell) -> RoleOffer {
    let digit = f.digit(cell);
    let strong = Step::ORTHOGONAL.map(|step| {
        let Some(next) = f.grid().shape.step(cell, step) else { return Truth::FALSE };
        let (starts, total) = (f.same(cell, next), f.run_total(next, step, Formula::digit));
        let is_enough = f.at_least(total, digit);
        f.all([starts, is_enough])
    });
    let runs = f.count(strong);
    let factor = f.plus(runs, 1);
    RoleOffer::multiple(f, cell, Truth::TRUE, factor, Grounds::StrongRuns(runs))
}

/// In the role's expressions, `value(c)` is a cell's value under its basic role.
pub fn own_offers(
    condition: &str,
    value: &str,
    basics: &CellMap<Basic>,
    s: &mut Statement,
) -> Result<CellMap<RoleOffer>, ClueError> {
    let condition = CellExpression::parse(s.definitions(), "condition", condition)?;
    let worth = CellExpression::parse(s.definitions(), "value", value)?;
    let book = s.book();
    let in_force = book.values.replace(basics.map(|basic| basic.value));
    let mut offers = basics.map(|basic| RoleOffer {
        eligible: Truth::FALSE,
        value: basic.value,
        factor: None,
        grounds: Grounds::Expressions(Truth::FALSE),
    });
    for cell in book.formula.grid().cells().collect::<Vec<_>>() {
        let (eligible, untestable) = condition.truth(book, cell)?;
        let (value, incalculable) = worth.number(book, cell)?;
        let is_wanting = book.formula.all([eligible, incalculable]);
        let grounds = Grounds::Expressions(book.formula.any([untestable, is_wanting]));
        offers[cell] = RoleOffer { eligible, value, factor: None, grounds };
    }
    book.values = in_force;
    Ok(offers)
}

impl RoleOffer {
    fn multiple(
        f: &mut Formula,
        cell: Cell,
        eligible: Truth,
        factor: Term,
        grounds: Grounds,
    ) -> Self {
        let digit = f.digit(cell);
        Self { eligible, value: f.times(digit, factor), factor: Some(factor), grounds }
    }

    pub fn candidate(self, f: &mut Formula, cell: Cell, basic: Basic) -> Candidate {
        // With the digit factored out, the gain is known as soon as the difference of factors is.
        let merit = match self.factor {
            Some(factor) => {
                let (digit, extra) = (f.digit(cell), f.minus(factor, basic.factor));
                f.times(digit, extra)
            }
            None => f.minus(self.value, basic.value),
        };
        Candidate { eligible: self.eligible, merit }
    }
}
