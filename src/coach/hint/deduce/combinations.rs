//! The ways to fill the cells of a clue that no longer depends on regions.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::step::{Flaw, Found, Step};
use super::sudoku::seeing_all;
use crate::coach::hint::Technique;
use crate::coach::hint::board::{Board, Check, Fact, Question, Var, View};
use crate::formula::Values;
use crate::grid::{Digit, DigitSet};
use crate::solver::Stop;

/// The most open cells of a clue whose fillings are tried.
const MOST_CELLS: usize = 9;
/// The most partial fillings tried for one conclusion, beyond which no person would follow.
const MOST_TRIES: usize = 300;

/// A search through the fillings of one check.
pub struct Fillings {
    check: Check,
    pub vars: Vec<Var>,
}

impl Fillings {
    /// `None` if the check turns on regions, or on too many cells.
    pub fn new(view: &View, check: Check) -> Option<Self> {
        let var = |question: Question| match question {
            Question::Var(var) => Some(var),
            Question::Pair(..) => None,
        };
        let mut vars: Vec<Var> =
            view.questions(check).into_iter().map(var).collect::<Option<_>>()?;
        vars.sort_unstable();
        (vars.len() <= MOST_CELLS).then_some(Self { check, vars })
    }

    /// Passes on each filling until `visit` breaks off. Returns whether all were seen.
    pub fn each(
        &self,
        board: &Board,
        mut tries: usize,
        mut visit: impl FnMut(Vec<i64>) -> ControlFlow<()>,
    ) -> bool {
        self.search(board, &mut tries, &mut visit).is_continue()
    }

    fn search(
        &self,
        board: &Board,
        tries: &mut usize,
        visit: &mut impl FnMut(Vec<i64>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if board.clash().is_some() || View::new(board).breaks(self.check) {
            return ControlFlow::Continue(());
        }
        let Some(left) = tries.checked_sub(1) else { return ControlFlow::Break(()) };
        *tries = left;
        let is_open = |&&var: &&Var| !board.knows(Fact::Is(var, board.values(var).low()));
        match self.vars.iter().filter(is_open).min_by_key(|&&var| board.values(var).count()) {
            Some(&var) => board
                .answers(Question::Var(var))
                .try_for_each(|fact| self.search(&board.with([fact]), tries, visit)),
            None => visit(self.vars.iter().map(|&var| board.values(var).low()).collect()),
        }
    }

    /// Whether `board` is shown to have no filling. One that turns up is added to `found`.
    fn none_on(&self, board: &Board, found: &mut Vec<Vec<i64>>) -> bool {
        self.each(board, MOST_TRIES, |filling| {
            found.push(filling);
            ControlFlow::Break(())
        })
    }
}

pub fn is_unfillable(board: &Board, check: Check) -> bool {
    Fillings::new(&View::new(board), check).is_some_and(|f| f.none_on(board, &mut Vec::new()))
}

/// Rules out what is in no filling, and a digit that is in every filling from the cells that see
/// all its places.
pub fn combinations(view: &View, check: Check, stop: &Stop) -> Found {
    let board = view.board;
    let is_open = matches!(check, Check::Rule(..)) && !view.settles(check);
    let Some(fillings) = is_open.then(|| Fillings::new(view, check)).flatten() else {
        return Ok(Vec::new());
    };
    let mut found: Vec<Vec<i64>> = Vec::new();
    if fillings.none_on(board, &mut found) {
        return Err(Flaw::Unfillable(check));
    }
    let mut facts = Vec::new();
    for (place, &var) in fillings.vars.iter().enumerate().take_while(|_| !stop.is_due()) {
        let unused = board.values(var).iter().filter(|&value| {
            !found.iter().any(|filling| filling[place] == value)
                && fillings.none_on(&board.with([Fact::Is(var, value)]), &mut found)
        });
        facts.extend(Values::of(unused).map(|values| Fact::Not(var, values)));
    }
    let are_digits = fillings.vars.iter().all(|var| matches!(var, Var::Digit(_)));
    let digits_of = |filling: &Vec<i64>| filling.iter().filter_map(|&v| Digit::new(v)).collect();
    let everywhere = found.iter().map(digits_of).reduce(|a: DigitSet, b| a & b);
    for digit in everywhere.filter(|_| are_digits).unwrap_or_default().iter() {
        let cells = fillings.vars.iter().flat_map(|var| var.cells());
        let places = cells.filter(|&cell| board.candidates(cell).contains(digit)).collect_vec();
        let cut = seeing_all(&places, digit, board).collect_vec();
        let absent = places.iter().map(|&cell| Fact::holds(cell, digit).opposite());
        if !cut.is_empty() && fillings.none_on(&board.with(absent), &mut found) {
            facts.extend(cut);
        }
    }
    let step = |fact: Fact| Step::new(fact, Technique::Combinations, Flaw::Unfillable(check));
    Ok(facts.into_iter().map(step).collect())
}
