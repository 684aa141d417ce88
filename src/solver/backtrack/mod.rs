//! Plain backtracking over candidate sets, for grids with fixed regions. It knows houses, tables
//! and equations, and ignores any other requirement.
//!
//! It learns nothing, but it starts at once and its steps are cheap.
//! That wins on easy puzzles, and on those made of large sums, from which little can be learnt.

mod cells;
mod constraint;
mod group;
mod network;

use std::collections::VecDeque;
use std::sync::Arc;

use cells::CellSet;
use network::{Network, Propagation};

use super::Stop;
use super::shapes::Shapes;
use crate::grid::{CellMap, Digit, Grid, Position, Purpose, Solution};
use crate::puzzle::Puzzle;

/// Bit `d` stands for the digit `d`.
type Mask = u16;

/// Combinations are looked up in tables, which grow too large beyond this digit.
const HIGHEST_DIGIT: u8 = 9;

/// Each dead end counts for this much more than the one before.
const BLAME_GROWTH: f32 = 1.00005;

/// What a guess costs, in the units of [`Stop::after_work`].
const WORK_OF_A_STEP: u64 = 30;

/// Why a run ended before it had seen every solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The caller wants no more solutions.
    Enough,
    OutOfSteps,
    Stopped,
}

/// Candidates that some of the solutions lie within.
pub struct Part(Vec<Mask>);

#[derive(Clone)]
pub struct Backtracker<'a> {
    grid: &'a Grid,
    network: Arc<Network>,
    start: Vec<Mask>,
    /// By cell: how much it has had to do with recent dead ends.
    blame: Vec<f32>,
    increment: f32,
    /// By set of candidates: how much a cell with them is worth branching on, for its blame.
    worth: Vec<f32>,
}

struct Run<'a> {
    propagation: Propagation,
    steps_left: u64,
    stop: &'a Stop,
    on_solution: &'a mut dyn FnMut(Solution) -> bool,
}

impl<'a> Backtracker<'a> {
    /// `None` if the puzzle is beyond it.
    pub fn new(puzzle: &'a Puzzle, position: &Position, shapes: &Shapes) -> Option<Self> {
        let (formula, grid) = (&puzzle.rulebook.formula, &puzzle.grid);
        let is_plain = !grid.is_chaos()
            && grid.shape.area() <= CellSet::BITS as usize
            && formula.layers().all(|(_, layer)| layer.purpose == Purpose::Derived)
            && position.layers.is_empty();
        if !is_plain || grid.digits.highest()?.get() > HIGHEST_DIGIT {
            return None;
        }
        let mut start = vec![grid.digits.bits() as Mask; grid.shape.area()];
        for &hole in &grid.holes {
            start[grid.shape.index(hole)] = 1;
        }
        for (cell, digit) in puzzle.givens.filled().chain(position.digits.filled()) {
            start[grid.shape.index(cell)] &= Mask::checked_shl(1, digit.get().into()).unwrap_or(0);
        }
        for (cell, digits) in position.candidates().filter(|&(cell, _)| puzzle.is_open(cell)) {
            start[grid.shape.index(cell)] &= digits.bits() as Mask;
        }
        let network = Arc::new(Network::new(formula, shapes)?);
        let worth = |mask: Mask| {
            if mask.count_ones() < 2 { 0.0 } else { (mask.count_ones() as f32).powi(-2) }
        };
        let worth = (0..2 << HIGHEST_DIGIT).map(worth).collect();
        Some(Self { grid, blame: network.weights(), network, start, increment: 1.0, worth })
    }

    /// Shows each solution to `on_solution`, which says whether it wants more. Every run starts
    /// afresh, but branches better for what earlier ones met.
    pub fn run(
        &mut self,
        steps: u64,
        stop: &Stop,
        on_solution: &mut dyn FnMut(Solution) -> bool,
    ) -> Result<(), Halt> {
        let mut run = Run {
            propagation: Propagation::new(&self.network),
            steps_left: steps,
            stop,
            on_solution,
        };
        let area = self.start.len();
        let mut stack = self.start.repeat(area + 1);
        let candidates = &mut stack[..area];
        if candidates.contains(&0) || !run.propagation.start(&self.network, candidates) {
            return Ok(());
        }
        self.descend(&mut stack, &mut run)
    }

    /// Cuts the search into about `count` parts, so that each solution is in exactly one.
    pub fn parts(&self, count: usize) -> Vec<Part> {
        let (mut open, mut parts) = (VecDeque::from([self.start.clone()]), Vec::new());
        while let Some(mut candidates) = open.pop_front() {
            if candidates.contains(&0)
                || !Propagation::new(&self.network).start(&self.network, &mut candidates)
            {
                continue;
            }
            let Some(cell) = self.pick(&candidates).filter(|_| open.len() + parts.len() < count)
            else {
                parts.push(Part(candidates));
                continue;
            };
            for guess in (0..=HIGHEST_DIGIT)
                .map(|digit| candidates[cell] & 1 << digit)
                .filter(|&guess| guess != 0)
            {
                let mut narrower = candidates.clone();
                narrower[cell] = guess;
                open.push_back(narrower);
            }
        }
        parts
    }

    /// Has later runs search only this part.
    pub fn turn_to(&mut self, part: Part) {
        self.start = part.0;
    }

    /// `stack` starts with candidates that are fully propagated; the rest is room for deeper ones.
    fn descend(&mut self, stack: &mut [Mask], run: &mut Run) -> Result<(), Halt> {
        let (candidates, deeper) = stack.split_at_mut(self.start.len());
        loop {
            let Some(cell) = self.pick(candidates) else {
                let wants_more = (run.on_solution)(self.solution(candidates));
                return if wants_more { Ok(()) } else { Err(Halt::Enough) };
            };
            run.steps_left = run.steps_left.checked_sub(1).ok_or(Halt::OutOfSteps)?;
            if run.steps_left.is_multiple_of(128) {
                run.stop.count_dead_ends(128);
                run.stop.count_work(128 * WORK_OF_A_STEP);
                if run.stop.is_due() {
                    return Err(Halt::Stopped);
                }
            }
            let guess = candidates[cell] & candidates[cell].wrapping_neg();
            let trial = &mut deeper[..candidates.len()];
            trial.copy_from_slice(candidates);
            if self.narrow(trial, cell, guess, run) {
                self.descend(deeper, run)?;
            }
            if !self.narrow(candidates, cell, !guess, run) {
                return Ok(());
            }
        }
    }

    /// Keeps only `digits` in a cell, and returns whether that leads to no contradiction.
    fn narrow(
        &mut self,
        candidates: &mut [Mask],
        cell: usize,
        digits: Mask,
        run: &mut Run,
    ) -> bool {
        let Err(culprits) = run.propagation.narrow(&self.network, candidates, cell, digits) else {
            return true;
        };
        self.blame[cell] += self.increment;
        for &culprit in culprits {
            self.blame[culprit] += self.increment / culprits.len() as f32;
        }
        self.increment *= BLAME_GROWTH;
        if self.increment > 1e20 {
            self.blame.iter_mut().for_each(|blame| *blame = (*blame / self.increment).max(1e-20));
            self.increment = 1.0;
        }
        false
    }

    /// The open cell with the most blame for each of its candidates.
    fn pick(&self, candidates: &[Mask]) -> Option<usize> {
        let (mut best, mut best_score) = (None, 0.0);
        for (cell, (&mask, &blame)) in candidates.iter().zip(&self.blame).enumerate() {
            let score = blame * self.worth[usize::from(mask)];
            if score > best_score {
                (best, best_score) = (Some(cell), score);
            }
        }
        best
    }

    fn solution(&self, candidates: &[Mask]) -> Solution {
        let shape = self.grid.shape;
        let digits = CellMap::from_fn(shape, |cell| {
            Digit::new(candidates[shape.index(cell)].trailing_zeros())
                .filter(|_| self.grid.is_playable(cell))
        });
        Solution { digits, regions: None, layers: Default::default() }
    }
}
