//! Random formulas on 4x4 grids: both searches count the solutions that the evaluator accepts.

use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use super::{brute_force, seeded};
use crate::formula::{Evaluation, Formula, Operation, Term, Truth};
use crate::grid::{Cell, DigitSet, Grid, Position, Regions};
use crate::puzzle::{Draft, Puzzle};
use crate::rules::{Clue, ClueError, Figure, Footprint, Kind, Rule, Statement};
use crate::solver::backtrack::Backtracker;
use crate::solver::problem::Problem;
use crate::solver::shapes::Shapes;
use crate::solver::{Stop, solve};

struct Inventor<'a> {
    f: &'a mut Formula,
    rng: ChaCha8Rng,
}

impl Inventor<'_> {
    fn cells(&mut self, count: usize) -> Vec<Cell> {
        self.f.grid().cells().sample(&mut self.rng, count)
    }

    fn digits(&mut self, count: usize) -> Vec<Term> {
        let cells = self.cells(count);
        self.f.digits(&cells)
    }

    fn term(&mut self, depth: u32) -> Term {
        use Operation::*;
        match self.rng.random_range(0..if depth == 0 { 3 } else { 8 }) {
            0 => self.f.constant(self.rng.random_range(-2..6)),
            1 | 2 => self.digits(1)[0],
            3 => {
                let (test, a, b) =
                    (self.truth(depth - 1), self.term(depth - 1), self.term(depth - 1));
                self.f.either(test, a, b)
            }
            4 | 5 => {
                let parts = (0..3)
                    .map(|_| (self.rng.random_range(-2..3), self.term(depth - 1)))
                    .collect_vec();
                self.f.weighted_sum(parts)
            }
            _ => {
                let operation = *[Product, Quotient, Remainder, Max, Min, Distance]
                    .choose(&mut self.rng)
                    .unwrap();
                let (a, b) = (self.term(depth - 1), self.term(depth - 1));
                self.f.apply(operation, a, b)
            }
        }
    }

    fn truth(&mut self, depth: u32) -> Truth {
        let (a, b, pair) = (self.term(depth), self.term(depth), self.cells(2));
        let truth = match self.rng.random_range(0..if depth == 0 { 3 } else { 5 }) {
            0 => self.f.same(pair[0], pair[1]),
            1 => self.f.at_most(a, b),
            2 => self.f.equal(a, b),
            3 => {
                let third = self.term(depth - 1);
                self.f.distinct([a, b, third])
            }
            _ => {
                let parts = [self.truth(depth - 1), self.truth(depth - 1)];
                self.f.all(parts)
            }
        };
        if self.rng.random_bool(0.5) { truth } else { !truth }
    }

    fn nested(&mut self) -> Truth {
        self.truth(2)
    }

    /// The shapes that the searches recognise.
    fn plain(&mut self) -> Truth {
        let (count, shape) = (self.rng.random_range(2..7), self.rng.random_range(0..5));
        let digits = self.digits(if shape < 2 { count.min(3) } else { count });
        if shape < 2 {
            let mut parts = vec![self.f.distinct(digits.clone())];
            for [&a, &b] in digits.iter().array_combinations().filter(|_| shape == 1) {
                let gap = self.f.apply(Operation::Distance, a, b);
                parts.push(self.f.less(gap, digits.len() as i64));
            }
            return self.f.all(parts);
        }
        let weights: &[i64] = [&[1][..], &[1, -1], &[1, 2, -1, -3]][shape - 2];
        let parts = digits
            .iter()
            .map(|&digit| (*weights.choose(&mut self.rng).unwrap(), digit))
            .collect_vec();
        let total: i64 = parts.iter().map(|(weight, _)| weight * self.rng.random_range(1..4)).sum();
        let sum = self.f.weighted_sum(parts);
        self.f.equal(sum, total)
    }

    /// Numbers with too many values for a ladder.
    fn wide(&mut self) -> Truth {
        let [a, b] = [(); 2].map(|()| {
            let digits = self.digits(8);
            self.f.weighted_sum((0..).map(|place| 10_i64.pow(place)).zip(digits))
        });
        let (is_less, other) = (self.f.less(a, b), self.truth(0));
        self.f.any([is_less, other])
    }
}

type Style = fn(&mut Inventor) -> Truth;

struct Invented(u64, Style);

impl Rule for Invented {
    fn text(&self, _: &Clue, _: &Grid) -> Vec<String> {
        Vec::new()
    }

    fn state(&self, _: &Clue, s: &mut Statement) -> Result<(), ClueError> {
        let mut inventor = Inventor { f: s, rng: seeded(self.0) };
        let truths = [self.1(&mut inventor), self.1(&mut inventor)];
        truths.into_iter().for_each(|truth| s.require(truth, &[], |_| String::new()));
        Ok(())
    }

    fn figures(&self, _: &Clue) -> Vec<Figure> {
        Vec::new()
    }
}

fn agree(grid: &Grid, seeds: u64, style: Style) {
    let (solutions, empty) = (brute_force::solutions(grid), Position::empty(grid.shape));
    let mut telling = 0;
    for seed in 0..seeds {
        let kind =
            Arc::new(Kind::new("invented", "clue", Footprint::WholeGrid, Invented(seed, style)));
        let mut draft = Draft { clues: vec![Clue::new(&kind, [])], ..Draft::new(grid.clone()) };
        if grid.is_chaos() {
            grid.shape.row(0).for_each(|cell| draft.givens[cell] = solutions[0].digits[cell]);
        }
        let puzzle = &Puzzle::new(draft).unwrap();
        let required = &puzzle.rulebook.requirements.iter().map(|rule| rule.holds).collect_vec();
        let given = Position { digits: puzzle.givens.clone(), ..empty.clone() };
        let candidates = solutions.iter().filter(|solution| solution.extends(&given)).collect_vec();
        let accepted = candidates.iter().filter(|solution| {
            let knowledge = puzzle.knowledge(&solution.position());
            let e = Evaluation::new(&puzzle.rulebook.formula, &knowledge);
            required.iter().all(|&truth| e.truth(truth).expect("a full grid decides everything"))
        });
        let expected = accepted.count() as u64;
        telling += u64::from(0 < expected && expected < candidates.len() as u64);

        let problem =
            Problem { puzzle, position: &empty, required, limit: u64::MAX, may_pair: false };
        let (shapes, stop) = (Shapes::new(&puzzle.rulebook.formula, required), Stop::default());
        let shared = Backtracker::new(puzzle, &empty, &shapes)
            .into_iter()
            .flat_map(|it| [problem.share_out(&it, &stop), problem.take_turns(it, &shapes, &stop)]);
        for found in [problem.learn(&shapes, &stop), solve(puzzle, &empty, u64::MAX, &stop)]
            .into_iter()
            .chain(shared)
        {
            assert_eq!((found.count, found.complete), (expected, true), "seed {seed}");
        }
    }
    assert!(telling * 4 > seeds, "only {telling} of the formulas tell grids apart");
}

fn boxes() -> Grid {
    Grid::square(4, Regions::boxes(4).unwrap())
}

#[test]
fn nested_terms() {
    agree(&boxes(), 150, |inventor| inventor.nested());
}

#[test]
fn nested_terms_under_chaos() {
    agree(&Grid::square(4, Regions::Chaos), 30, |inventor| inventor.nested());
}

#[test]
fn sums_tables_and_distinct_sets() {
    agree(&boxes(), 200, |inventor| inventor.plain());
    agree(
        &Grid { digits: DigitSet::span(0, 3), ..Grid::square(4, Regions::None) },
        60,
        |inventor| inventor.plain(),
    );
}

#[test]
fn numbers_too_wide_to_spell_out() {
    agree(&boxes(), 4, |inventor| inventor.wide());
}
