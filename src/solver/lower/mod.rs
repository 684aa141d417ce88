//! From a formula to clauses and propagators.
//!
//! Some shapes of requirement get an encoding of their own: no repeats, a table over two digits, an
//! equation over digits, an election. The rest is spelt out node by node in `terms`.

mod arithmetic;
mod board;
mod circuit;
mod elections;
mod ladder;
mod sums;
mod terms;

use itertools::Itertools;

use board::Board;
use circuit::Circuit;
pub use ladder::Ladder;
use terms::Lowering;

use super::Stop;
use super::propagators::Propagators;
use super::sat::{Engine, Lit, Trail};
use super::shapes::{Equation, Shapes};
use crate::formula::{ChoiceId, Evaluation, Formula, Unknown, Values};
use crate::grid::{Cell, CellMap, Choices, Position, Solution};
use crate::puzzle::Puzzle;

/// How to read an engine's models.
pub struct Decoder<'a> {
    formula: &'a Formula,
    board: Board<'a>,
    choices: Vec<(ChoiceId, Cell, Ladder)>,
    marks: Choices,
}

impl Decoder<'_> {
    /// The solution on a full trail, and hidden choices that suit it.
    pub fn read(&self, trail: &Trail) -> (Solution, Choices) {
        let mut choices = self.marks.clone();
        for (id, cell, ladder) in &self.choices {
            choices.set(
                &self.formula.choice(*id).name,
                *cell,
                ladder.read(trail).map(|(value, _)| value),
            );
        }
        (self.board.read(trail), choices)
    }

    /// Rules out the solution on the engine's trail, and no other.
    pub fn exclude(&self, solution: &Solution, engine: &mut Engine<Propagators>) {
        if self.choices.is_empty() {
            // The solution determines every other variable, so it has only this model.
            engine.exclude_model();
        } else {
            engine.add_clause(self.board.facts(solution).into_iter().map(|fact| !fact));
        }
    }
}

/// An engine whose models are the ways to finish `position` in which all of `shapes` hold.
/// `None` if it was stopped.
pub fn lower<'a>(
    puzzle: &'a Puzzle,
    position: &Position,
    shapes: &Shapes,
    stop: &Stop,
) -> Option<(Engine<Propagators<'a>>, Decoder<'a>)> {
    let (formula, grid) = (&puzzle.rulebook.formula, &puzzle.grid);
    let mut circuit = Circuit::new(grid.shape);
    let board = Board::new(grid, &mut circuit);
    for (cell, digit) in puzzle.givens.filled().chain(position.digits.filled()) {
        circuit.clause([board.holds(cell, digit)]);
    }
    let claims = shapes.claims.iter().map(|claim| (claim.a, claim.b, claim.same));
    for (a, b, same) in position.pairings().filter(|_| grid.is_chaos()).chain(claims) {
        circuit.clause([board.same(a, b).signed(same)]);
    }
    board.require_sudoku(&mut circuit);
    shapes.distinct.iter().for_each(|cells| board.require_distinct(cells, &mut circuit));
    board.require_tables(&shapes.tables, &mut circuit);

    let elections = formula.choices().filter(|(_, choice)| choice.candidates.is_some());
    let winners: Vec<(ChoiceId, CellMap<Lit>)> =
        elections.map(|(id, _)| (id, CellMap::from_fn(grid.shape, |_| circuit.fresh()))).collect();
    if grid.is_chaos() {
        circuit.engine.theory.divide(board.division(winners.iter().map(|(_, wins)| wins)));
    }
    let mut choices = Vec::new();
    if circuit.engine.settle() {
        let mut knowledge = puzzle.knowledge_with(position, shapes.claims.iter().copied());
        knowledge.candidates =
            CellMap::from_fn(grid.shape, |cell| board.candidates(cell, circuit.engine.trail()));
        let (unknowns, terms, truths, groups) = Default::default();
        let known = Evaluation::new(formula, &knowledge);
        let (circuit, board, winners) = (&mut circuit, &board, &winners[..]);
        let mut lowering = Lowering {
            formula,
            circuit,
            board,
            known,
            winners,
            stop,
            unknowns,
            terms,
            truths,
            groups,
        };
        lowering.require_all(shapes);
        choices = lowering.hidden_choices();
    }
    let decoder = Decoder { formula, board, choices, marks: position.choices.clone() };
    (!stop.is_due()).then_some((circuit.engine, decoder))
}

impl Lowering<'_, '_> {
    fn require_all(&mut self, shapes: &Shapes) {
        for (equation, truth) in &shapes.equations {
            if !self.require_equation(equation) {
                self.require(*truth);
            }
        }
        for equation in &shapes.derived {
            self.require_equation(equation);
        }
        for (cells, sets) in &shapes.limited {
            self.choose_set(cells, sets);
        }
        shapes.others.iter().for_each(|&truth| self.require(truth));
        for (id, wins) in self.winners {
            self.require_election(*id, wins);
        }
    }

    /// Returns false if it is too large to spell out.
    fn require_equation(&mut self, equation: &Equation) -> bool {
        self.sum_with_digits(&equation.digits, Vec::new(), Values::only(equation.total)).is_some()
    }

    fn hidden_choices(&mut self) -> Vec<(ChoiceId, Cell, Ladder)> {
        let all = self
            .formula
            .choices()
            .map(|(id, _)| id)
            .cartesian_product(self.board.grid.shape.cells());
        all.map(|(id, cell)| (id, cell, self.unknown(Unknown::Choice(id, cell)))).collect()
    }
}
