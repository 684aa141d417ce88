//! From a formula to clauses and propagators.
//!
//! Some shapes of requirement get an encoding of their own: no repeats, a table over two digits, an
//! equation over digits, an election. The rest is spelt out node by node in `terms`, and the
//! measures of graphs in `graphs`.

mod arithmetic;
mod circuit;
mod elections;
mod graphs;
mod grid_lits;
mod planar;
mod sums;
mod terms;

use super::ladder::Ladder;
use circuit::Circuit;
use grid_lits::GridLits;
use terms::Lowering;

use super::Stop;
use super::propagators::Propagators;
use super::sat::{Engine, Lit, Trail};
use super::shapes::{Equation, Shapes};
use crate::formula::{Evaluation, Formula, LayerId, Unknown, Values};
use crate::grid::{CellMap, LayerValues, Place, Position, Purpose, Solution};
use crate::puzzle::Puzzle;

/// How to read an engine's models.
pub struct ModelReader<'a> {
    formula: &'a Formula,
    grid_lits: GridLits<'a>,
    /// Every place of every layer that is not derived.
    layers: Vec<(LayerId, Place, Ladder)>,
    marks: LayerValues,
}

impl ModelReader<'_> {
    /// The solution on a full trail, and the values of all its layers, hidden ones included.
    pub fn read(&self, trail: &Trail) -> (Solution, LayerValues) {
        let (mut answers, mut all) = (LayerValues::default(), self.marks.clone());
        for (id, place, ladder) in &self.layers {
            let (layer, value) = (self.formula.layer(*id), ladder.read(trail).map(|read| read.0));
            all.set(&layer.name, *place, value);
            if layer.purpose == Purpose::Answer {
                answers.set(&layer.name, *place, value);
            }
        }
        (self.grid_lits.read(trail, answers), all)
    }

    /// Rules out the solution on the engine's trail, and no other.
    pub fn exclude(&self, solution: &Solution, engine: &mut Engine<Propagators>) {
        let is_answer = |id: LayerId| self.formula.layer(id).purpose == Purpose::Answer;
        if self.layers.iter().all(|&(id, ..)| is_answer(id)) {
            // The solution determines every other variable, so it has only this model.
            engine.exclude_model();
        } else {
            let answers = self.layers.iter().filter(|&&(id, ..)| is_answer(id));
            let values = answers.filter_map(|(.., ladder)| ladder.read(engine.trail()));
            let mut facts = self.grid_lits.facts(solution);
            facts.extend(values.flat_map(|(_, lits)| lits));
            engine.add_clause(facts.into_iter().map(|fact| !fact));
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
) -> Option<(Engine<Propagators<'a>>, ModelReader<'a>)> {
    let (formula, grid) = (&puzzle.rulebook.formula, &puzzle.grid);
    let mut circuit = Circuit::new(grid.shape);
    let grid_lits = GridLits::new(grid, &mut circuit);
    for (cell, digit) in puzzle.givens.filled().chain(position.digits.filled()) {
        circuit.clause([grid_lits.holds(cell, digit)]);
    }
    for (cell, digits) in position.candidates().filter(|&(cell, _)| puzzle.is_open(cell)) {
        (grid.digits - digits)
            .iter()
            .for_each(|digit| circuit.clause([!grid_lits.holds(cell, digit)]));
    }
    let claims = shapes.claims.iter().map(|claim| (claim.a, claim.b, claim.same));
    for (a, b, same) in position.pairings().filter(|_| grid.is_chaos()).chain(claims) {
        circuit.clause([grid_lits.same(a, b).signed(same)]);
    }
    grid_lits.require_sudoku(&mut circuit);
    shapes.distinct.iter().for_each(|cells| grid_lits.require_distinct(cells, &mut circuit));
    grid_lits.require_tables(&shapes.tables, &mut circuit);

    let elections = formula.layers().filter(|&(id, _)| formula.election(id).is_some());
    let winners: Vec<(LayerId, CellMap<Lit>)> =
        elections.map(|(id, _)| (id, CellMap::from_fn(grid.shape, |_| circuit.fresh()))).collect();
    if grid.is_chaos() {
        circuit.engine.theory.divide(grid_lits.division(winners.iter().map(|(_, wins)| wins)));
    }
    let mut layers = Vec::new();
    if circuit.engine.settle() {
        let mut knowledge = puzzle.knowledge_with(position, shapes.claims.iter().copied());
        knowledge.candidates =
            CellMap::from_fn(grid.shape, |cell| grid_lits.candidates(cell, circuit.engine.trail()));
        let (unknowns, terms, truths, groups, graphs) = Default::default();
        let known = Evaluation::new(formula, &knowledge);
        known.allow_forks();
        let (circuit, grid_lits, winners) = (&mut circuit, &grid_lits, &winners[..]);
        let mut lowering = Lowering {
            formula,
            circuit,
            grid_lits,
            known,
            winners,
            stop,
            unknowns,
            terms,
            truths,
            groups,
            graphs,
        };
        lowering.require_all(shapes);
        layers = lowering.layers();
    }
    let reader = ModelReader { formula, grid_lits, layers, marks: position.layers.clone() };
    (!stop.is_due()).then_some((circuit.engine, reader))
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
        self.circuit.forbid_crossings(self.grid_lits.grid, &self.graphs.shadings);
    }

    /// Returns false if it is too large to spell out.
    fn require_equation(&mut self, equation: &Equation) -> bool {
        self.sum_with_digits(&equation.digits, Vec::new(), Values::only(equation.total)).is_some()
    }

    fn layers(&mut self) -> Vec<(LayerId, Place, Ladder)> {
        let grid = self.grid_lits.grid;
        let all = self.formula.layers().flat_map(|(id, layer)| {
            let places = match layer.purpose {
                Purpose::Answer => layer.on.places(grid),
                Purpose::Hidden => layer.on.places_with_holes(grid.shape),
                Purpose::Derived => Vec::new(),
            };
            places.into_iter().map(move |place| (id, place))
        });
        all.map(|(id, place)| (id, place, self.unknown(Unknown::Layer(id, place)))).collect()
    }
}
