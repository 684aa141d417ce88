//! The finished grid that a puzzle is built around, and the clues that are true of it.

use std::sync::Arc;

use itertools::Itertools;

use super::fill;
use super::regions::Divisions;
use super::ties::{Tie, elections, hold_elections};
use crate::formula::Evaluation;
use crate::grid::{Cell, CellMap, Digit, Grid, LayerValues, Position, Regions, Solution};
use crate::puzzle::{Draft, Puzzle};
use crate::rules::{Clue, Dice, Kind, Sketcher};
use crate::solver::Stop;

/// Sketches judged in one formula: many, to share subterms, but well inside a formula's budget.
const BATCH: usize = 1000;

#[derive(Clone)]
pub struct FilledGrid {
    /// The grid and its whole-grid rules.
    base: Draft,
    pub solution: Solution,
    /// The solution, with every hidden layer filled in.
    pub position: Position,
    pub ties: Vec<Tie>,
    digits: CellMap<i64>,
    values: CellMap<i64>,
}

impl FilledGrid {
    /// `None` if it is stopped, or if the rules of `base` allow no grid.
    pub fn random(base: &Puzzle, dice: &mut Dice, stop: &Stop) -> Option<Self> {
        let solution = random_grid(&base.grid, dice, stop)?;
        let filled = Self::new(base, solution, LayerValues::default(), dice);
        if verdicts(base, &filled.position).into_iter().all(|holds| holds) {
            return Some(filled);
        }
        let (solution, layers) = fill::under_rules(base, dice, stop)?;
        Some(Self::new(base, solution, layers, dice))
    }

    /// A random grid that has a tie, if the rules of `base` have a special role to tie for.
    pub(super) fn with_tie(base: &Puzzle, dice: &mut Dice, stop: &Stop) -> Option<Self> {
        let mut grids = std::iter::from_fn(|| Self::random(base, dice, stop));
        grids.find(|filled| !filled.ties.is_empty() || elections(base).next().is_none())
    }

    pub(super) fn new(
        base: &Puzzle,
        solution: Solution,
        layers: LayerValues,
        dice: &mut Dice,
    ) -> Self {
        let mut position = Position { layers, ..solution.position() };
        let ties = hold_elections(base, &mut position, dice);
        let knowledge = base.knowledge(&position);
        let e = Evaluation::new(&base.rulebook.formula, &knowledge);
        let digits = solution.digits.map(|digit| digit.map_or(0, Digit::number));
        let values = match &base.rulebook.values {
            Some(values) => values.map(|&value| e.values(value).low()),
            None => digits.clone(),
        };
        Self { base: base.draft().clone(), solution, position, ties, digits, values }
    }

    /// `known`, and the part of this Chaos Construction that another grid should share: its borders
    /// between cells that stay, and all that makes a `tie`.
    pub(super) fn part_to_keep(
        &self,
        mut known: Position,
        is_kept: impl Fn(Cell) -> bool,
        tie: Option<&Tie>,
    ) -> Option<Position> {
        if let Some(tie) = tie {
            tie.cells.iter().for_each(|&cell| known.digits[cell] = self.position.digits[cell]);
            known.layers.set(&tie.role, tie.winner(&self.position)?, Some(1));
        }
        let regions = self.solution.regions.as_ref()?;
        let is_by_tie = |cell: Cell| tie.is_some_and(|tie| tie.is_beside(cell));
        for edge in self.base.grid.shape.edges() {
            let (a, b) = edge.cells();
            let is_known = known.walls.contains(&edge) || known.joins.contains(&edge);
            let stays = is_kept(a) && is_kept(b) || is_by_tie(a) || is_by_tie(b);
            let marks = if regions[a] == regions[b] { &mut known.joins } else { &mut known.walls };
            marks.extend((stays && !is_known).then_some(edge));
        }
        Some(known)
    }

    /// What a kind sketches at each of `places`: well formed, but not yet known to be true.
    pub fn sketches(&self, kind: &Arc<Kind>, places: &[Cell], dice: &mut Dice) -> Vec<Clue> {
        let (grid, digits, values) = (&self.base.grid, &self.digits, &self.values);
        let sketched = places.iter().flat_map(|&at| {
            (kind.invention)(&mut Sketcher { kind, grid, digits, values, at, dice })
        });
        let well_formed = sketched.filter(|clue| clue.vet(grid).is_ok());
        well_formed.unique_by(|clue| (clue.cells.clone(), clue.fields.clone())).collect()
    }

    /// Those of `clues` that are true of this grid.
    pub fn true_ones(&self, clues: &[Clue]) -> Vec<Clue> {
        let judge = |batch: &[Clue]| {
            let clues = [&self.base.clues, batch].concat();
            let puzzle = Puzzle::new(Draft { clues, ..self.base.clone() }).ok()?;
            let holds = verdicts(&puzzle, &self.position).split_off(self.base.clues.len());
            let kept = batch.iter().zip(holds).filter(|&(_, holds)| holds);
            Some(kept.map(|(clue, _)| clue.clone()).collect::<Vec<Clue>>())
        };
        clues.chunks(BATCH).filter_map(judge).flatten().collect()
    }
}

/// Whether each clue holds on a finished grid.
fn verdicts(puzzle: &Puzzle, position: &Position) -> Vec<bool> {
    let knowledge = puzzle.knowledge_with(position, []);
    let e = Evaluation::new(&puzzle.rulebook.formula, &knowledge);
    let mut verdicts = vec![true; puzzle.clues.len()];
    for requirement in &puzzle.rulebook.requirements {
        verdicts[requirement.clue.0] &= e.truth(requirement.holds) == Some(true);
    }
    verdicts
}

fn random_grid(grid: &Grid, dice: &mut Dice, stop: &Stop) -> Option<Solution> {
    let mut divisions = grid.is_chaos().then(|| Divisions::new(grid.shape));
    while !stop.is_due() {
        let drawn = divisions.as_mut().map(|divisions| divisions.next(dice));
        let regions = drawn.clone().unwrap_or_else(|| grid.regions.clone());
        if let Some(digits) = fill::houses(&Grid { regions, ..grid.clone() }, dice) {
            let regions = if let Some(Regions::Fixed(map)) = drawn { Some(map) } else { None };
            return Some(Solution { digits, regions, layers: Default::default() });
        }
    }
    None
}
