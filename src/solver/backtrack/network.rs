//! Which constraints watch which cells, and running them until nothing changes.

use std::cmp::Ordering;

use super::Mask;
use super::cells::{CellSet, Cells, set_of};
use super::constraint::Constraint;
use super::group::Group;
use crate::formula::Formula;
use crate::grid::{Cell, DigitSet};
use crate::solver::shapes::{Shapes, Table};

/// What one cell's candidates allow another's to be, looked up five bits at a time.
struct Link {
    other: usize,
    supports: [[Mask; 32]; 2],
}

impl Link {
    fn new(other: usize, digits: DigitSet, table: &Table) -> Self {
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
    links: Vec<Link>,
    /// The constraints on it: a bit for each, in the words that have any.
    constraints: Vec<(usize, u64)>,
}

pub struct Network {
    /// By cell: the cells that cannot share its digit.
    peers: Vec<CellSet>,
    /// The sets of cells that hold every digit.
    houses: Vec<(CellSet, Vec<usize>)>,
    digits: Mask,
    around: Vec<Neighbourhood>,
    constraints: Vec<Constraint>,
}

impl Network {
    /// `None` if an equation's numbers are too large, or more cells must differ than can: trying
    /// every way to fill those would take for ever.
    pub fn new(formula: &Formula, shapes: &Shapes) -> Option<Self> {
        let grid = formula.grid();
        let index = |cell: Cell| grid.shape.index(cell);
        let mut around: Vec<Neighbourhood> =
            grid.shape.cells().map(|_| Neighbourhood::default()).collect();
        let (mut houses, mut constraints) = (Vec::new(), Vec::new());
        let mut peers: Vec<CellSet> = vec![0; around.len()];
        let plain_houses = grid.houses().into_iter().map(|house| house.cells);
        for cells in plain_houses.chain(shapes.distinct.iter().cloned()) {
            let cells: Vec<usize> = cells.into_iter().map(index).collect();
            let set = set_of(&cells);
            cells.iter().for_each(|&cell| peers[cell] |= set & !(1 << cell));
            match cells.len().cmp(&grid.size()) {
                Ordering::Less => {}
                Ordering::Equal => houses.push((set, cells)),
                Ordering::Greater => return None,
            }
        }
        for (cell, other, table) in shapes.tables.both_ways() {
            if table
                .iter()
                .zip(grid.digits.iter())
                .all(|(&allowed, own)| allowed == grid.digits - DigitSet::only(own))
            {
                peers[index(cell)] |= 1 << index(other);
            } else {
                around[index(cell)].links.push(Link::new(index(other), grid.digits, &table));
            }
        }
        for (cells, sets) in &shapes.limited {
            let sets = sets.iter().map(|set| set.bits() as Mask).collect();
            constraints.push(Constraint::Limited(Group::new(formula, cells), sets));
        }
        for equation in shapes.equations.iter().map(|(equation, _)| equation).chain(&shapes.derived)
        {
            constraints.push(Constraint::sum(formula, equation)?);
        }
        constraints.sort_by_key(Constraint::cost);
        for (number, constraint) in constraints.iter().enumerate() {
            for &cell in constraint.cells() {
                match around[cell].constraints.last_mut() {
                    Some((word, bits)) if *word == number / 64 => *bits |= 1 << (number % 64),
                    _ => around[cell].constraints.push((number / 64, 1 << (number % 64))),
                }
            }
        }
        Some(Self { peers, houses, digits: grid.digits.bits() as Mask, around, constraints })
    }

    /// How constrained each cell is before any search.
    pub fn weights(&self) -> Vec<f32> {
        let by_pairs = |cell: &Neighbourhood| (cell.links.len() + 1) as f32 / 4.0;
        let mut weights: Vec<f32> = self.around.iter().map(by_pairs).collect();
        for cells in self.constraints.iter().map(Constraint::cells) {
            cells.iter().for_each(|&cell| weights[cell] += 1.0 / cells.len() as f32);
        }
        weights
    }
}

/// Working space for propagation.
pub struct Propagation {
    changed: Vec<usize>,
    /// A bit for each constraint that is due. The first, and so the cheapest, runs next.
    due: Vec<u64>,
}

impl Propagation {
    pub fn new(network: &Network) -> Self {
        Self { changed: Vec::new(), due: vec![0; network.constraints.len().div_ceil(64)] }
    }

    /// Draws all the consequences of some candidates, and returns whether they are consistent.
    pub fn start(&mut self, network: &Network, masks: &mut [Mask]) -> bool {
        (0..network.constraints.len())
            .for_each(|number| self.due[number / 64] |= 1 << (number % 64));
        let mut cells = Cells::new(masks, &mut self.changed, &network.peers);
        cells.unsettle(network.digits);
        network.settle(cells, &mut self.due).is_ok()
    }

    /// Keeps only `digits` in a cell, and draws the consequences. A contradiction gives the cells
    /// of the constraint at fault.
    pub fn narrow<'n>(
        &mut self,
        network: &'n Network,
        masks: &mut [Mask],
        cell: usize,
        digits: Mask,
    ) -> Result<(), &'n [usize]> {
        self.changed.clear();
        self.due.fill(0);
        let mut cells = Cells::new(masks, &mut self.changed, &network.peers);
        cells.keep(cell, digits).map_err(|_| &[][..])?;
        network.settle(cells, &mut self.due)
    }
}

impl Network {
    /// Cheap reasoning goes first: pairs of cells, then houses, then the constraints.
    fn settle(&self, mut cells: Cells, due: &mut [u64]) -> Result<(), &[usize]> {
        loop {
            while let Some(cell) = cells.next_changed() {
                let (around, mask) = (&self.around[cell], cells.get(cell));
                if mask.is_power_of_two() {
                    cells.remove_from_peers(cell).map_err(|_| &[][..])?;
                }
                for link in &around.links {
                    cells
                        .keep(link.other, link.allows(mask))
                        .map_err(|_| std::slice::from_ref(&link.other))?;
                }
                around.constraints.iter().for_each(|&(word, bits)| due[word] |= bits);
            }
            if let Some((digit, losers)) = cells.next_loss() {
                for (house, members) in self.houses.iter().filter(|(house, _)| house & losers != 0)
                {
                    cells.confine(digit, *house).map_err(|_| &members[..])?;
                }
                continue;
            }
            let Some(word) = due.iter().position(|&bits| bits != 0) else { return Ok(()) };
            let number = word * 64 + due[word].trailing_zeros() as usize;
            due[word] &= due[word] - 1;
            let constraint = &self.constraints[number];
            constraint.enforce(&mut cells).map_err(|_| constraint.cells())?;
        }
    }
}
