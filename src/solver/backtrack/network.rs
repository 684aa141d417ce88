//! Which constraints watch which cells, and running them until nothing changes.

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
    around: Vec<Neighbourhood>,
    constraints: Vec<Constraint>,
}

impl Network {
    /// `None` if an equation's numbers are too large for it.
    pub fn new(formula: &Formula, shapes: &Shapes) -> Option<Self> {
        let grid = formula.grid();
        let index = |cell: Cell| grid.shape.index(cell);
        let mut around: Vec<Neighbourhood> =
            grid.shape.cells().map(|_| Neighbourhood::default()).collect();
        let mut constraints = Vec::new();
        let mut peers: Vec<CellSet> = vec![0; around.len()];
        let houses = grid.houses().into_iter().map(|house| house.cells);
        for cells in houses.chain(shapes.distinct.iter().cloned()) {
            let cells: Vec<usize> = cells.into_iter().map(index).collect();
            let set = set_of(&cells);
            cells.iter().for_each(|&cell| peers[cell] |= set & !(1 << cell));
            if cells.len() >= grid.size() {
                constraints.push(Constraint::Pointing(cells.clone(), set));
                constraints.push(Constraint::House(cells, grid.digits.bits() as Mask));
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
        Some(Self { peers, around, constraints })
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
        let count = network.constraints.len();
        let due =
            (0..count).step_by(64).map(|first| u64::MAX >> (first + 64).saturating_sub(count));
        Self { changed: Vec::new(), due: due.collect() }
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
        self.due.fill(0);
        result
    }

    fn settle<'n>(&mut self, network: &'n Network, masks: &mut [Mask]) -> Result<(), &'n [usize]> {
        let mut cells = Cells::new(masks, &mut self.changed, &network.peers);
        loop {
            while let Some(cell) = cells.next_changed() {
                let (around, mask) = (&network.around[cell], cells.get(cell));
                if mask.is_power_of_two() {
                    cells.remove_from_peers(cell).map_err(|_| &[][..])?;
                }
                for link in &around.links {
                    cells
                        .keep(link.other, link.allows(mask))
                        .map_err(|_| std::slice::from_ref(&link.other))?;
                }
                around.constraints.iter().for_each(|&(word, bits)| self.due[word] |= bits);
            }
            let Some(word) = self.due.iter().position(|&bits| bits != 0) else { return Ok(()) };
            let number = word * 64 + self.due[word].trailing_zeros() as usize;
            self.due[word] &= self.due[word] - 1;
            let constraint = &network.constraints[number];
            constraint.enforce(&mut cells).map_err(|_| constraint.cells())?;
        }
    }
}
