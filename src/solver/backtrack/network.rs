//! Which constraints watch which cells, and running them until nothing changes.

use std::cmp::Ordering;

use itertools::Itertools;

use super::cells::{Candidates, Cells, Slot, SlotSet, Slots, is_single, ones, set_of};
use super::compound::Compound;
use super::constraint::Constraint;
use super::group::DistinctSlots;
use super::house::HouseSlots;
use super::sum::Sum;
use super::{Mask, slot};
use crate::formula::Formula;
use crate::grid::DigitSet;
use crate::solver::shapes::{PairTable, Shapes};

/// What one cell's candidates allow another's to be, looked up five bits at a time.
struct Link {
    other: Slot,
    supports: [[Mask; 32]; 2],
}

impl Link {
    fn new(other: Slot, digits: DigitSet, table: &PairTable) -> Self {
        let supports = [0, 5].map(|shift| {
            std::array::from_fn(|bits| {
                let held = digits
                    .iter()
                    .zip(table)
                    .filter(|(digit, _)| bits << shift >> digit.get() & 1 == 1);
                held.fold(0, |all, (_, allowed)| all | allowed.bits() as Mask)
            })
        });
        Self { other, supports }
    }

    #[inline]
    fn allows(&self, mask: Mask) -> Mask {
        self.supports[0][usize::from(mask & 31)] | self.supports[1][usize::from(mask >> 5 & 31)]
    }
}

#[derive(Default)]
struct Neighbourhood {
    peers: Vec<Slot>,
    links: Vec<Link>,
    /// A bit for each constraint that is on the cell.
    constraints: Vec<u64>,
}

pub struct Network {
    /// The cells that cannot share each cell's digit.
    peers: Slots<SlotSet>,
    around: Vec<Neighbourhood>,
    /// The cheapest first, each with its cells.
    constraints: Vec<(Constraint, Vec<Slot>)>,
    /// Whether every requirement has its constraint here.
    pub ignores_nothing: bool,
}

impl Network {
    /// `None` if an equation's numbers are too large, or more cells must differ than can: trying
    /// every way to fill those would take for ever.
    pub fn new(formula: &Formula, shapes: &Shapes) -> Option<Self> {
        let grid = formula.grid();
        let mut around: Vec<Neighbourhood> =
            grid.shape.cells().map(|_| Neighbourhood::default()).collect();
        let (mut peers, mut constraints) = (Slots([0; _]), Vec::new());
        let plain_houses = grid.houses().into_iter().map(|house| house.cells);
        for cells in plain_houses.chain(shapes.distinct.iter().cloned()) {
            let cells: Vec<Slot> = cells.into_iter().map(|cell| slot(grid, cell)).collect();
            let set = set_of(&cells);
            cells.iter().for_each(|&cell| peers[cell] |= set & !(1 << cell));
            match cells.len().cmp(&grid.size()) {
                Ordering::Less => {}
                Ordering::Equal => {
                    let house = HouseSlots { cells, digits: grid.digits.bits() as Mask };
                    constraints.push(Constraint::House(house));
                }
                Ordering::Greater => return None,
            }
        }
        for (cell, other, table) in shapes.tables.both_ways() {
            let (cell, other) = (slot(grid, cell), slot(grid, other));
            let mut rows = table.iter().zip(grid.digits.iter());
            if rows.all(|(&allowed, own)| allowed == grid.digits - DigitSet::only(own)) {
                peers[cell] |= 1 << other;
            } else {
                around[usize::from(cell)].links.push(Link::new(other, grid.digits, &table));
            }
        }
        for (cells, sets) in &shapes.limited {
            let sets = sets.iter().map(|set| set.bits() as Mask).collect();
            constraints.push(Constraint::Limited(DistinctSlots::new(formula, cells), sets));
        }
        for equation in shapes.equations.iter().map(|(equation, _)| equation).chain(&shapes.derived)
        {
            constraints.push(Constraint::Sum(Sum::new(formula, equation)?));
        }
        let compounds = shapes.others.iter().map(|&it| Compound::of(formula, it)).collect_vec();
        let ignores_nothing = compounds.iter().all(Option::is_some);
        constraints.extend(compounds.into_iter().flatten().map(Constraint::Compound));

        constraints.sort_by_cached_key(Constraint::cost);
        let with_cells = |it: Constraint| {
            let cells = it.cells().into_iter().unique().collect_vec();
            (it, cells)
        };
        let constraints = constraints.into_iter().map(with_cells).collect_vec();
        for (cell, peers) in around.iter_mut().zip(peers.0) {
            cell.peers = ones(peers).collect();
            cell.constraints = vec![0; constraints.len().div_ceil(64)];
        }
        for (number, (_, cells)) in constraints.iter().enumerate() {
            for &cell in cells {
                around[usize::from(cell)].constraints[number / 64] |= 1 << (number % 64);
            }
        }
        Some(Self { peers, around, constraints, ignores_nothing })
    }

    pub fn area(&self) -> Slot {
        self.around.len() as Slot
    }

    /// How constrained each cell is before any search.
    pub fn weights(&self) -> Slots<f32> {
        let mut weights = Slots([0.0; _]);
        for (weight, cell) in weights.0.iter_mut().zip(&self.around) {
            *weight = (cell.links.len() + 1) as f32 / 4.0;
        }
        let clues = self.constraints.iter().filter(|it| !matches!(it.0, Constraint::House(_)));
        for (_, cells) in clues {
            cells.iter().for_each(|&cell| weights[cell] += 1.0 / cells.len() as f32);
        }
        weights
    }

    pub fn constraints(&self) -> impl Iterator<Item = &Constraint> {
        self.constraints.iter().map(|(constraint, _)| constraint)
    }
}

/// Working space for drawing consequences. Where they are contradictory, its methods give the cells
/// of the constraint at fault.
pub struct Propagation<'a> {
    network: &'a Network,
    cells: Cells<'a>,
    /// A bit for each constraint that is due.
    due: Vec<u64>,
}

impl<'a> Propagation<'a> {
    pub fn new(network: &'a Network) -> Self {
        let due = vec![0; network.constraints.len().div_ceil(64)];
        Self { network, cells: Cells::new(&network.peers), due }
    }

    /// What follows from some candidates.
    pub fn start(&mut self, candidates: &Candidates) -> Result<Candidates, &'a [Slot]> {
        self.cells.load(candidates, 0..self.network.area());
        (0..self.network.constraints.len())
            .for_each(|number| self.due[number / 64] |= 1 << (number % 64));
        self.settle()
    }

    /// What follows if a cell keeps only `digits`.
    pub fn narrow(
        &mut self,
        candidates: &Candidates,
        cell: Slot,
        digits: Mask,
    ) -> Result<Candidates, &'a [Slot]> {
        self.cells.load(candidates, std::iter::empty());
        self.due.fill(0);
        self.cells.keep(cell, digits);
        self.settle()
    }

    /// Pairs of cells go first. The constraints then take turns: always running the cheapest would
    /// leave the houses to find most dead ends, and those say little about where to guess.
    fn settle(&mut self) -> Result<Candidates, &'a [Slot]> {
        let Self { network, cells, due } = self;
        let (mut last, mut turn): (&[Slot], usize) = (&[], 0);
        loop {
            while let Some(cell) = cells.next_changed() {
                let (around, mask) = (&network.around[usize::from(cell)], cells.get(cell));
                if is_single(mask) {
                    if mask == 0 {
                        return Err(last);
                    }
                    around.peers.iter().for_each(|&peer| cells.keep(peer, !mask));
                }
                around.links.iter().for_each(|link| cells.keep(link.other, link.allows(mask)));
                due.iter_mut().zip(&around.constraints).for_each(|(due, bits)| *due |= bits);
            }
            let Some(number) = first_from(turn, due).or_else(|| first_from(0, due)) else {
                return Ok(cells.candidates);
            };
            due[number / 64] &= !(1 << (number % 64));
            turn = number + 1;
            let (constraint, its_cells) = &network.constraints[number];
            last = its_cells;
            constraint.enforce(cells).map_err(|_| last)?;
        }
    }
}

/// The first set bit at or after `start`.
#[inline]
fn first_from(start: usize, words: &[u64]) -> Option<usize> {
    let (mut word, mut bits) = (start / 64, words.get(start / 64)? & u64::MAX << (start % 64));
    while bits == 0 {
        word += 1;
        bits = *words.get(word)?;
    }
    Some(word * 64 + bits.trailing_zeros() as usize)
}
