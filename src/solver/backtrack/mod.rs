//! Plain backtracking over candidate sets, for grids with fixed regions. It knows houses, tables,
//! equations and conditions made of those, and ignores any other requirement.
//!
//! It learns nothing, but it starts at once and its steps are cheap.
//! That wins on easy puzzles, and on those made of large sums, from which little can be learnt.

mod branching;
mod cells;
mod compound;
mod constraint;
mod group;
mod house;
mod network;
mod sum;

use std::collections::VecDeque;
use std::sync::Arc;

use branching::Branching;
use cells::{Candidates, Slot, SlotSet, Slots};
use network::{Network, Propagation};

use super::Stop;
use super::shapes::Shapes;
use crate::grid::{Cell, CellMap, Digit, Grid, Position, Purpose, Solution};
use crate::puzzle::Puzzle;

/// Bit `d` stands for the digit `d`.
type Mask = u16;

/// Combinations are looked up in tables, which grow too large beyond this digit.
const HIGHEST_DIGIT: u8 = 9;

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
pub struct Subtree(Candidates);

#[derive(Clone)]
pub struct Backtracker<'a> {
    grid: &'a Grid,
    network: Arc<Network>,
    start: Candidates,
    branching: Branching,
}

struct Run<'a> {
    network: &'a Network,
    propagation: Propagation<'a>,
    steps_left: u64,
    stop: &'a Stop,
    on_solution: &'a mut dyn FnMut(Solution) -> bool,
    meanwhile: &'a mut dyn FnMut(),
}

fn slot(grid: &Grid, cell: Cell) -> Slot {
    grid.shape.index(cell) as Slot
}

impl<'a> Backtracker<'a> {
    /// `None` if the puzzle is beyond it.
    pub fn new(puzzle: &'a Puzzle, position: &Position, shapes: &Shapes) -> Option<Self> {
        let (formula, grid) = (&puzzle.rulebook.formula, &puzzle.grid);
        let is_plain = !grid.is_chaos()
            && grid.shape.area() <= SlotSet::BITS as usize
            && formula.layers().all(|(_, layer)| layer.purpose == Purpose::Derived)
            && position.layers.is_empty();
        if !is_plain || grid.digits.highest()?.get() > HIGHEST_DIGIT {
            return None;
        }
        let mut start: Candidates = Slots([0; _]);
        for cell in grid.shape.cells() {
            let digits = if grid.is_playable(cell) { grid.digits.bits() } else { 1 };
            start[slot(grid, cell)] = digits as Mask;
        }
        for (cell, digit) in puzzle.givens.filled().chain(position.digits.filled()) {
            start[slot(grid, cell)] &= Mask::checked_shl(1, digit.get().into()).unwrap_or(0);
        }
        for (cell, digits) in position.candidates().filter(|&(cell, _)| puzzle.is_open(cell)) {
            start[slot(grid, cell)] &= digits.bits() as Mask;
        }
        let network = Arc::new(Network::new(formula, shapes)?);
        Some(Self { grid, branching: Branching::new(&network), network, start })
    }

    pub fn ignores_nothing(&self) -> bool {
        self.network.ignores_nothing
    }

    /// Shows each solution to `on_solution`, which says whether it wants more, and calls `meanwhile`
    /// about once a millisecond. Every run starts afresh, but guesses better for the dead ends that
    /// earlier ones met.
    pub fn run(
        &mut self,
        steps: u64,
        stop: &Stop,
        on_solution: &mut dyn FnMut(Solution) -> bool,
        meanwhile: &mut dyn FnMut(),
    ) -> Result<(), Halt> {
        let network = &Arc::clone(&self.network);
        let mut propagation = Propagation::new(network);
        let Ok(candidates) = propagation.start(&self.start) else { return Ok(()) };
        self.descend(
            candidates,
            &mut Run { network, propagation, steps_left: steps, stop, on_solution, meanwhile },
        )
    }

    /// Cuts the search into about `count` parts, so that each solution is in exactly one.
    pub fn parts(&self, count: usize) -> Vec<Subtree> {
        let mut propagation = Propagation::new(&self.network);
        let mut open = VecDeque::from_iter(propagation.start(&self.start).ok());
        let mut parts = Vec::new();
        while let Some(candidates) = open.pop_front() {
            let guess = self.branching.guess(&candidates, &self.network);
            let Some((cell, digit)) = guess.filter(|_| open.len() + parts.len() < count) else {
                parts.push(Subtree(candidates));
                continue;
            };
            for digits in [digit, !digit] {
                open.extend(propagation.narrow(&candidates, cell, digits).ok());
            }
        }
        parts
    }

    /// Has later runs search only this part.
    pub fn turn_to(&mut self, part: Subtree) {
        self.start = part.0;
    }

    /// `candidates` have had all their consequences drawn.
    fn descend(&mut self, mut candidates: Candidates, run: &mut Run) -> Result<(), Halt> {
        while let Some((cell, digit)) = self.branching.guess(&candidates, run.network) {
            run.count_step()?;
            match run.propagation.narrow(&candidates, cell, digit) {
                Ok(narrower) => self.descend(narrower, run)?,
                Err(culprits) => self.branching.blame(cell, culprits),
            }
            match run.propagation.narrow(&candidates, cell, !digit) {
                Ok(rest) => candidates = rest,
                Err(culprits) => {
                    self.branching.blame(cell, culprits);
                    return Ok(());
                }
            }
        }
        if (run.on_solution)(self.solution(&candidates)) { Ok(()) } else { Err(Halt::Enough) }
    }

    fn solution(&self, candidates: &Candidates) -> Solution {
        let digits = CellMap::from_fn(self.grid.shape, |cell| {
            Digit::new(candidates[slot(self.grid, cell)].trailing_zeros())
                .filter(|_| self.grid.is_playable(cell))
        });
        Solution { digits, regions: None, layers: Default::default() }
    }
}

impl Run<'_> {
    fn count_step(&mut self) -> Result<(), Halt> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Halt::OutOfSteps)?;
        if self.steps_left.is_multiple_of(128) {
            self.stop.count_dead_ends(128);
            self.stop.count_work(128 * WORK_OF_A_STEP);
            (self.meanwhile)();
            if self.stop.is_due() {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }
}
