//! From a formula to clauses and propagators.
//!
//! Some shapes of requirement get an encoding of their own: no repeats, a table over two digits, an
//! equation over digits, an election. The rest is spelt out node by node in `terms`.

mod arithmetic;
mod board;
mod circuit;
mod elections;
mod equations;
mod ladder;
mod sums;
mod tables;
mod terms;

use itertools::Itertools;

use board::Board;
use circuit::Circuit;
use equations::Equation;
pub use ladder::Ladder;
use tables::Tables;
use terms::Lowering;

use super::Stop;
use super::propagators::Propagators;
use super::sat::{Engine, Lit, Trail};
use crate::formula::{ChoiceId, Evaluation, Formula, Truth, Unknown, Values};
use crate::grid::{Cell, CellMap, Choices, Digit, DigitSet, Position, Solution};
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

    /// The clause that rules out one solution and no other.
    pub fn other_than(&self, solution: &Solution) -> Vec<Lit> {
        self.board.facts(solution).into_iter().map(|fact| !fact).collect()
    }
}

/// An engine whose models are the ways to finish `position` in which all of `required` hold.
/// `None` if it was stopped.
pub fn lower<'a>(
    puzzle: &'a Puzzle,
    position: &Position,
    required: &[Truth],
    stop: &Stop,
) -> Option<(Engine<Propagators<'a>>, Decoder<'a>)> {
    let (formula, grid) = (&puzzle.rulebook.formula, &puzzle.grid);
    let mut circuit = Circuit::new();
    let board = Board::new(grid, &mut circuit);
    for (cell, digit) in puzzle.givens.filled().chain(position.digits.filled()) {
        circuit.clause([board.holds(cell, digit)]);
    }
    let claims = puzzle.rulebook.claims.iter().map(|(_, claim)| (claim.a, claim.b, claim.same));
    for (a, b, same) in position.pairings().filter(|_| grid.is_chaos()).chain(claims) {
        circuit.clause([board.same(a, b).signed(same)]);
    }
    board.require_sudoku(&mut circuit);
    let shapes = Shapes::sort(formula, required);
    shapes.distinct.iter().for_each(|cells| board.require_distinct(cells, &mut circuit));
    shapes.tables.require(&board, &mut circuit);

    let elections = formula.choices().filter(|(_, choice)| choice.candidates.is_some());
    let winners: Vec<(ChoiceId, CellMap<Lit>)> = elections
        .map(|(id, _)| (id, CellMap::from_fn(grid.shape, |_| circuit.engine.new_lit())))
        .collect();
    if grid.is_chaos() {
        circuit.engine.theory.divide(board.division(winners.iter().map(|(_, wins)| wins)));
    }
    let mut choices = Vec::new();
    if circuit.engine.settle() {
        let mut knowledge = puzzle.knowledge(position);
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
        shapes.require(&mut lowering);
        choices = lowering.hidden_choices();
    }
    let decoder = Decoder { formula, board, choices, marks: position.choices.clone() };
    (!stop.is_due()).then_some((circuit.engine, decoder))
}

/// The requirements, sorted by how they are encoded.
struct Shapes {
    distinct: Vec<Vec<Cell>>,
    tables: Tables,
    equations: Vec<(Equation, Truth)>,
    others: Vec<Truth>,
}

impl Shapes {
    fn sort(formula: &Formula, required: &[Truth]) -> Self {
        let (distinct, equations, others) = Default::default();
        let mut shapes =
            Self { distinct, tables: Tables::new(formula.grid().digits), equations, others };
        for truth in required.iter().flat_map(|&truth| formula.conjuncts(truth)).unique() {
            if let Some(cells) = formula.cells_kept_distinct(truth) {
                shapes.distinct.push(cells);
                continue;
            }
            let is_tabled = shapes.tables.absorb(formula, truth);
            match Equation::of(formula, truth) {
                Some(equation) => shapes.equations.push((equation, truth)),
                None if is_tabled => {}
                None => shapes.others.push(truth),
            }
        }
        shapes
    }

    fn require(&self, lowering: &mut Lowering) {
        let stated: Vec<Equation> =
            self.equations.iter().map(|(equation, _)| equation.clone()).collect();
        let spell_out = |lowering: &mut Lowering, equation: &Equation| {
            lowering.sum_with_digits(&equation.digits, Vec::new(), Values::only(equation.total))
        };
        for (equation, truth) in &self.equations {
            if spell_out(lowering, equation).is_none() {
                lowering.require(*truth);
            }
        }
        for equation in equations::derive(lowering.board.grid, &stated) {
            spell_out(lowering, &equation);
        }
        self.distinct.iter().for_each(|cells| self.require_compatible_set(cells, lowering));
        self.others.iter().for_each(|&truth| lowering.require(truth));
        for (id, wins) in lowering.winners {
            lowering.require_election(*id, wins);
        }
    }

    /// Where tables tie all of some distinct cells together, as on a renban line, only a few sets
    /// of digits are left for them.
    fn require_compatible_set(&self, cells: &[Cell], lowering: &mut Lowering) {
        let digits = lowering.board.grid.digits;
        let may_meet = |x: Digit, y: Digit| {
            let mut places = cells.iter().cartesian_product(cells).filter(|(a, b)| a != b);
            places.any(|(&a, &b)| self.tables.allow((a, x), (b, y)))
        };
        let clashes: Vec<DigitSet> = digits
            .iter()
            .array_combinations()
            .filter(|&[x, y]| !may_meet(x, y))
            .map(DigitSet::from_iter)
            .collect();
        if cells.len() > 1
            && !clashes.is_empty()
            && let Some(sets) =
                lowering.sets_for(cells, |set| clashes.iter().all(|&clash| set & clash != clash))
        {
            lowering.choose_set(cells, &sets);
        }
    }
}

impl Lowering<'_, '_> {
    fn hidden_choices(&mut self) -> Vec<(ChoiceId, Cell, Ladder)> {
        let all = self
            .formula
            .choices()
            .map(|(id, _)| id)
            .cartesian_product(self.board.grid.shape.cells());
        all.map(|(id, cell)| (id, cell, self.unknown(Unknown::Choice(id, cell)))).collect()
    }
}
