//! The ways to fill the cells of a clue or a total that does not depend on undecided regions.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::{Condition, Fact, Possibilities, Question, Summary, TotalId, Var, View};
use crate::formula::Values;
use crate::grid::{Cell, Digit, DigitSet};
use crate::solver::Stop;

/// The most open cells whose fillings are tried.
const MOST_CELLS: usize = 9;
/// The most partial fillings tried for one conclusion, beyond which no person would follow.
const MOST_TRIES: usize = 300;

/// What a filling has to satisfy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Demand {
    Condition(Condition),
    Total(TotalId),
}

pub struct Fillings {
    demand: Demand,
    pub vars: Vec<Var>,
    /// The cells whose digits the demand reads, if it reads nothing else.
    scope: Option<Vec<Cell>>,
}

impl Fillings {
    /// `None` if the demand depends on undecided regions, or on too many cells.
    pub fn new(board: &Possibilities, demand: Demand) -> Option<Self> {
        let var = |question: Question| match question {
            Question::Var(var) => Some(var),
            Question::Pair(..) => None,
        };
        let mut vars: Vec<Var> = match demand {
            Demand::Condition(it) => {
                View::new(board).questions(it).into_iter().map(var).collect::<Option<_>>()?
            }
            Demand::Total(id) => {
                let cells = board.survey.total(id).cells();
                cells.filter(|&cell| board.candidates(cell).len() > 1).map(Var::Digit).collect()
            }
        };
        vars.sort_unstable();
        let scope = match demand {
            Demand::Condition(it) => board.survey.scope(it).map(<[_]>::to_vec),
            Demand::Total(id) => Some(board.survey.total(id).cells().collect()),
        };
        (vars.len() <= MOST_CELLS).then_some(Self { demand, vars, scope })
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.vars.iter().flat_map(|var| var.cells()).collect()
    }

    pub fn are_digits(&self) -> bool {
        self.vars.iter().all(|var| matches!(var, Var::Digit(_)))
    }

    /// Passes on each filling until `visit` breaks off. Returns whether all were seen.
    pub fn each(
        &self,
        board: &Possibilities,
        mut tries: usize,
        mut visit: impl FnMut(Vec<i64>) -> ControlFlow<()>,
    ) -> bool {
        let unplaced = self.scope.iter().flatten().filter(|&&cell| board.placed(cell).is_none());
        let settled =
            unplaced.filter_map(|&it| Some((it, board.candidates(it).single()?.number())));
        let start = settled
            .fold(board.clone(), |board, (cell, digit)| self.fill(&board, Var::Digit(cell), digit));
        self.search(&start, 0, &mut tries, &mut visit).is_continue()
    }

    /// `filled` has a bit for each of `vars` that has been given a value.
    fn search(
        &self,
        board: &Possibilities,
        filled: u32,
        tries: &mut usize,
        visit: &mut impl FnMut(Vec<i64>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let is_broken = || match self.demand {
            Demand::Condition(condition) => View::new(board).breaks(condition),
            Demand::Total(id) => !board.survey.total(id).may_be_met(board),
        };
        if board.clash().is_some() || is_broken() {
            return ControlFlow::Continue(());
        }
        let Some(left) = tries.checked_sub(1) else { return ControlFlow::Break(()) };
        *tries = left;
        let open = (0..self.vars.len()).filter(|index| filled >> index & 1 == 0);
        match open.min_by_key(|&index| board.values(self.vars[index]).count()) {
            Some(index) => board.values(self.vars[index]).iter().try_for_each(|value| {
                let board = self.fill(board, self.vars[index], value);
                self.search(&board, filled | 1 << index, tries, visit)
            }),
            None => visit(self.vars.iter().map(|&var| board.values(var).low()).collect()),
        }
    }

    /// The board with `value` tried. A digit is struck only from cells in the scope, so that the
    /// outcome depends on nothing else and can be cached.
    fn fill<'s>(&self, board: &Possibilities<'s>, var: Var, value: i64) -> Possibilities<'s> {
        let (Var::Digit(cell), Some(scope)) = (var, &self.scope) else {
            return board.with([Fact::Is(var, value)]);
        };
        let seen = scope.iter().filter(|&&other| board.sees(cell, other));
        let struck = seen.map(|&other| Fact::Not(Var::Digit(other), Values::only(value)));
        board.with(board.among(var, Values::only(value)).into_iter().chain(struck))
    }

    /// Whether `board` is shown to have no filling. One that turns up is added to `found`.
    pub fn none_on(&self, board: &Possibilities, found: &mut Vec<Vec<i64>>) -> bool {
        self.each(board, MOST_TRIES, |filling| {
            found.push(filling);
            ControlFlow::Break(())
        })
    }

    /// Like [`Self::none_on`], for rechecking a conclusion. It allows more tries, since on another
    /// board the cells are filled in another order, which may take longer.
    pub fn are_none_again(&self, board: &Possibilities) -> bool {
        self.each(board, 2 * MOST_TRIES, |_| ControlFlow::Break(()))
    }

    /// What all the fillings have in common.
    pub fn summarise(&self, board: &Possibilities, stop: &Stop) -> Summary {
        let (mut summary, mut found) = (Summary::default(), Vec::new());
        if self.none_on(board, &mut found) {
            return Summary { is_broken: true, ..summary };
        }
        for (place, &var) in self.vars.iter().enumerate().take_while(|_| !stop.is_due()) {
            let unused = board.values(var).iter().filter(|&value| {
                !found.iter().any(|filling| filling[place] == value)
                    && self.none_on(&self.fill(board, var, value), &mut found)
            });
            summary.facts.extend(Values::of(unused).map(|values| Fact::Not(var, values)));
        }
        let digits_of = |way: &Vec<i64>| way.iter().filter_map(|&it| Digit::new(it)).collect();
        let everywhere = found.iter().map(digits_of).reduce(|a: DigitSet, b| a & b);
        for digit in everywhere.filter(|_| self.are_digits()).unwrap_or_default().iter() {
            let mut places = self.cells();
            places.retain(|&cell| board.candidates(cell).contains(digit));
            let absent = places.iter().map(|&cell| Fact::holds(cell, digit).opposite());
            if self.none_on(&board.with(absent), &mut found) {
                summary.held.push((digit, places));
            }
        }
        summary
    }

    /// Each set of digits that fills the cells in some order, if they all see each other.
    pub fn sets(&self, board: &Possibilities) -> Option<Vec<DigitSet>> {
        let cells = self.cells();
        let all = board.candidates_of(&cells);
        let differ = cells.iter().array_combinations().all(|[&a, &b]| board.sees(a, b));
        let fits = |&set: &DigitSet| {
            let only = cells.iter().filter_map(|&cell| Fact::lacks(cell, all - set));
            !self.none_on(&board.with(only), &mut Vec::new())
        };
        (self.are_digits() && differ && all.len() <= 12)
            .then(|| all.subsets(cells.len()).filter(fits).collect())
    }
}
