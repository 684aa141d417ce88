//! Which constraints watch which cells, and running them until nothing changes.

use std::collections::VecDeque;

use super::Mask;
use super::constraint::Constraint;
use super::group::Group;
use crate::formula::Formula;
use crate::grid::{Cell, DigitSet};
use crate::solver::shapes::{Shapes, Table};

/// A cell has no candidate left, or a constraint cannot be met.
pub struct Contradiction;

/// Candidates being narrowed, and the cells whose change has yet to be followed up.
pub struct Cells<'a> {
    masks: &'a mut [Mask],
    changed: &'a mut Vec<usize>,
}

impl Cells<'_> {
    #[inline]
    pub fn get(&self, cell: usize) -> Mask {
        self.masks[cell]
    }

    #[inline]
    pub fn keep(&mut self, cell: usize, digits: Mask) -> Result<(), Contradiction> {
        let mask = &mut self.masks[cell];
        if *mask & !digits != 0 {
            *mask &= digits;
            if *mask == 0 {
                return Err(Contradiction);
            }
            self.changed.push(cell);
        }
        Ok(())
    }
}

/// What one cell's candidates allow another's to be, looked up five bits at a time.
struct Link {
    other: usize,
    supports: [[Mask; 32]; 2],
}

impl Link {
    fn new(other: usize, digits: DigitSet, table: &Table) -> Self {
        let supports = [0, 5].map(|shift| {
            std::array::from_fn(|bits| {
                let held = digits.iter().zip(table).filter(|(digit, _)| bits << shift >> digit.get() & 1 == 1);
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
    /// The cells that cannot share its digit.
    peers: Vec<usize>,
    links: Vec<Link>,
    constraints: Vec<usize>,
}

pub struct Network {
    around: Vec<Neighbourhood>,
    constraints: Vec<Constraint>,
}

impl Network {
    /// `None` if an equation's numbers are too large for it.
    pub fn new(formula: &Formula, shapes: &Shapes) -> Option<Self> {
        let grid = formula.grid();
        let index = |cell: Cell| grid.shape.index(cell);
        let mut around: Vec<Neighbourhood> = grid.shape.cells().map(|_| Neighbourhood::default()).collect();
        let mut constraints = Vec::new();
        let houses = grid.houses().into_iter().map(|house| house.cells);
        for cells in houses.chain(shapes.distinct.iter().cloned()) {
            let cells: Vec<usize> = cells.into_iter().map(index).collect();
            for &cell in &cells {
                around[cell].peers.extend(cells.iter().filter(|&&peer| peer != cell));
            }
            if cells.len() >= grid.size() {
                constraints.push(Constraint::House(cells, grid.digits.bits() as Mask));
            }
        }
        for (cell, other, table) in shapes.tables.both_ways() {
            if table.iter().zip(grid.digits.iter()).all(|(&allowed, own)| allowed == grid.digits - DigitSet::only(own)) {
                around[index(cell)].peers.push(index(other));
            } else {
                around[index(cell)].links.push(Link::new(index(other), grid.digits, &table));
            }
        }
        for (cells, sets) in &shapes.limited {
            let sets = sets.iter().map(|set| set.bits() as Mask).collect();
            constraints.push(Constraint::Limited(Group::new(formula, cells), sets));
        }
        for equation in shapes.equations.iter().map(|(equation, _)| equation).chain(&shapes.derived) {
            constraints.push(Constraint::sum(formula, equation)?);
        }
        for (number, constraint) in constraints.iter().enumerate() {
            constraint.cells().iter().for_each(|&cell| around[cell].constraints.push(number));
        }
        for Neighbourhood { peers, .. } in &mut around {
            peers.sort_unstable();
            peers.dedup();
        }
        Some(Self { around, constraints })
    }

    /// How constrained each cell is before any search.
    pub fn weights(&self) -> Vec<f32> {
        let weight = |cell: &Neighbourhood| {
            let shares = cell.constraints.iter().map(|&number| 1.0 / self.constraints[number].cells().len() as f32);
            shares.sum::<f32>() + cell.links.len() as f32 / 4.0 + cell.peers.len() as f32 / 100.0
        };
        self.around.iter().map(weight).collect()
    }
}

/// Working space for propagation.
pub struct Propagation {
    changed: Vec<usize>,
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
}

impl Propagation {
    pub fn new(network: &Network) -> Self {
        let count = network.constraints.len();
        Self { changed: Vec::new(), queue: (0..count).collect(), is_queued: vec![true; count] }
    }

    /// Follows up a change to some cells. A contradiction gives the cells of the constraint at fault.
    pub fn run<'n>(
        &mut self,
        network: &'n Network,
        masks: &mut [Mask],
        changed: impl IntoIterator<Item = usize>,
    ) -> Result<(), &'n [usize]> {
        self.changed.extend(changed);
        let result = self.settle(network, masks);
        self.changed.clear();
        self.queue.drain(..).for_each(|number| self.is_queued[number] = false);
        result
    }

    fn settle<'n>(&mut self, network: &'n Network, masks: &mut [Mask]) -> Result<(), &'n [usize]> {
        let mut cells = Cells { masks, changed: &mut self.changed };
        loop {
            while let Some(cell) = cells.changed.pop() {
                let (around, mask) = (&network.around[cell], cells.get(cell));
                if mask.is_power_of_two() {
                    for peer in &around.peers {
                        cells.keep(*peer, !mask).map_err(|_| std::slice::from_ref(peer))?;
                    }
                }
                for link in &around.links {
                    cells.keep(link.other, link.allows(mask)).map_err(|_| std::slice::from_ref(&link.other))?;
                }
                for &number in &around.constraints {
                    if !std::mem::replace(&mut self.is_queued[number], true) {
                        self.queue.push_back(number);
                    }
                }
            }
            let Some(number) = self.queue.pop_front() else { return Ok(()) };
            self.is_queued[number] = false;
            let constraint = &network.constraints[number];
            constraint.enforce(&mut cells).map_err(|_| constraint.cells())?;
        }
    }
}
