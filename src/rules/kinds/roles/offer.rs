//! The condition of each special role, and the value that it gives a cell.

use super::basic::Basic;
use crate::formula::{Entrant, Formula, Term, Truth};
use crate::grid::{Cell, CellMap, Step};
use crate::rules::language::CellExpression;
use crate::rules::{ClueError, Statement};

/// Whether a cell qualifies for the special role, and its value if it takes the role.
#[derive(Clone, Copy)]
pub struct RoleOffer {
    pub eligible: Truth,
    pub value: Term,
    /// What the digit is multiplied by, if the role's value is a multiple of the digit.
    pub factor: Option<Term>,
    pub grounds: Grounds,
}

/// The count behind an offer, kept for explaining it.
#[derive(Clone, Copy)]
pub enum Grounds {
    CellsSeen(Term),
    StrongRuns(Term),
    /// A file's own role has no count. This holds when its expressions raise an error.
    Expressions(Truth),
}

pub fn bishop(f: &mut Formula, cell: Cell) -> RoleOffer {
    let runs = Step::DIAGONAL.map(|step| f.run_length(cell, step));
    let with_itself_four_times = f.sum(runs);
    let seen = f.minus(with_itself_four_times, 3);
    let digit = f.digit(cell);
    let mut eligible = f.at_least(seen, digit);
    if f.grid().is_chaos() {
        // Seeing k other cells takes at least k - 2 more to connect them, all in one region.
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

/// The offers of a file's own role. In its expressions, `value(c)` is a cell's value under its
/// basic role.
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

    pub fn entrant(self, f: &mut Formula, cell: Cell, basic: Basic) -> Entrant {
        // With the digit factored out, the gain is known as soon as the difference of factors is.
        let merit = match self.factor {
            Some(factor) => {
                let (digit, extra) = (f.digit(cell), f.minus(factor, basic.factor));
                f.times(digit, extra)
            }
            None => f.minus(self.value, basic.value),
        };
        Entrant { eligible: self.eligible, merit }
    }
}
