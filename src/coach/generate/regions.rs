//! Random regions for a Chaos Construction.

use itertools::Itertools;
use rand::seq::IndexedRandom;

use crate::grid::{Cell, CellMap, Edge, RegionId, Regions, Shape};
use crate::rules::Dice;

/// Trades attempted per cell: enough for no trace of the starting rows to be left.
const TRADES_PER_CELL: usize = 60;

/// An endless supply of divisions of a square into connected regions of equal size.
pub struct Divisions {
    labels: CellMap<u8>,
    edges: Vec<Edge>,
}

impl Divisions {
    pub fn new(shape: Shape) -> Self {
        Self { labels: CellMap::from_fn(shape, |cell| cell.row), edges: shape.edges().collect() }
    }

    pub fn next(&mut self, dice: &mut Dice) -> Regions {
        loop {
            for _ in 0..TRADES_PER_CELL * self.labels.shape().area() {
                self.trade(dice);
            }
            let regions = Regions::fixed(&self.labels.map(|&label| Some(label)));
            if matches!(&regions, Regions::Fixed(map) if are_varied(map)) {
                return regions;
            }
        }
    }

    /// Two neighbouring regions each give the other a cell, unless that would break one in two.
    fn trade(&mut self, dice: &mut Dice) {
        let Some((given, beside)) = self.edges.choose(dice).map(|edge| edge.cells()) else {
            return;
        };
        let (giver, taker) = (self.labels[given], self.labels[beside]);
        if giver == taker {
            return;
        }
        let Some(&returned) = self.members(taker).choose(dice) else { return };
        (self.labels[given], self.labels[returned]) = (taker, giver);
        if !self.is_connected(giver) || !self.is_connected(taker) {
            (self.labels[given], self.labels[returned]) = (giver, taker);
        }
    }

    fn members(&self, label: u8) -> Vec<Cell> {
        self.labels.iter().filter(|&(_, &own)| own == label).map(|(cell, _)| cell).collect()
    }

    fn is_connected(&self, label: u8) -> bool {
        let mut left = self.members(label);
        let mut reached = Vec::from_iter(left.pop());
        while let Some(cell) = reached.pop() {
            reached.extend(left.extract_if(.., |other| other.distance(cell) == 1));
        }
        left.is_empty()
    }
}

/// No region is a whole row or column, and most differ in shape.
pub fn are_varied(regions: &CellMap<Option<RegionId>>) -> bool {
    let members = regions.filled().map(|(cell, region)| (region.0, cell)).into_group_map();
    let outlines = members.values().map(|cells| outline(cells)).collect_vec();
    let is_straight = |cells: &Vec<Cell>| cells.iter().all(|cell| cell.row == 0);
    !outlines.iter().any(is_straight) && outlines.iter().unique().count() > outlines.len() / 2
}

/// The same cells for any two regions that are turned or mirrored copies of each other.
fn outline(cells: &[Cell]) -> Vec<Cell> {
    let mirror = |cell: &mut Cell| cell.col = u8::MAX - cell.col;
    let transpose = |cell: &mut Cell| *cell = Cell::new(cell.col, cell.row);
    let mut cells = cells.to_vec();
    let images = [mirror, transpose].into_iter().cycle().take(8).map(|change| {
        cells.iter_mut().for_each(change);
        let top = cells.iter().map(|cell| cell.row).min().unwrap_or(0);
        let left = cells.iter().map(|cell| cell.col).min().unwrap_or(0);
        cells.iter().map(|cell| Cell::new(cell.row - top, cell.col - left)).sorted().collect()
    });
    images.min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn turned_and_mirrored_regions_have_one_outline() {
        let of = |cells: [(u8, u8); 4]| outline(&cells.map(|(row, col)| Cell::new(row, col)));
        let ell = of([(0, 0), (1, 0), (2, 0), (2, 1)]);
        assert_eq!(ell, of([(3, 3), (3, 4), (3, 5), (4, 5)]));
        assert_ne!(ell, of([(0, 0), (1, 0), (2, 0), (1, 1)]));
    }

    #[test]
    fn regions_stay_connected_and_of_one_size() {
        for size in 5..=9 {
            let mut divisions = Divisions::new(Shape::square(size));
            divisions.next(&mut Dice::seed_from_u64(size.into()));
            for label in 0..size {
                assert_eq!(divisions.members(label).len(), usize::from(size));
                assert!(divisions.is_connected(label));
            }
        }
    }
}
