//! Every finished grid of a small size, found without the solver.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::grid::{Cell, CellMap, Digit, Grid, RegionId, Regions, Shape, Solution};

pub type Division = CellMap<Option<RegionId>>;

/// Every way to cut a square into connected regions of `size` cells.
pub fn divisions(size: u8) -> Vec<Division> {
    let mut found = Vec::new();
    cut(&mut CellMap::new(Shape::square(size)), 0, &mut found);
    found
}

fn cut(division: &mut Division, next: u16, found: &mut Vec<Division>) {
    let shape = division.shape();
    let Some(first) = shape.cells().find(|&cell| division[cell].is_none()) else {
        return found.push(division.clone());
    };
    let mut regions = BTreeSet::from([BTreeSet::from([first])]);
    for _ in 1..shape.width {
        let grown = regions.iter().flat_map(|region| {
            let around = region.iter().flat_map(|&cell| shape.neighbours(cell));
            let free = around.filter(|&cell| division[cell].is_none() && !region.contains(&cell));
            free.map(|cell| region.iter().copied().chain([cell]).collect::<BTreeSet<Cell>>())
        });
        regions = grown.collect();
    }
    for region in regions {
        region.iter().for_each(|&cell| division[cell] = Some(RegionId(next)));
        cut(division, next + 1, found);
        region.iter().for_each(|&cell| division[cell] = None);
    }
}

/// Every solution of a 4x4 grid without clues.
pub fn solutions(grid: &Grid) -> Vec<Solution> {
    let rows = grid.digits.iter().permutations(4).collect_vec();
    let mut squares: Vec<Vec<&Vec<Digit>>> = vec![Vec::new()];
    for _ in 0..4 {
        let longer = squares.iter().cartesian_product(&rows);
        squares = longer
            .filter(|(above, row)| {
                above.iter().all(|other| other.iter().zip(*row).all(|(a, b)| a != b))
            })
            .map(|(above, row)| above.iter().copied().chain([row]).collect())
            .collect();
    }
    let layouts = match &grid.regions {
        Regions::Chaos => divisions(4),
        _ => vec![CellMap::from_fn(grid.shape, |cell| grid.region_of(cell))],
    };
    let mut found = Vec::new();
    for (square, layout) in squares.iter().cartesian_product(&layouts) {
        let digit = |cell: Cell| square[usize::from(cell.row)][usize::from(cell.col)];
        if grid.cells().map(|cell| (layout[cell], digit(cell))).all_unique() {
            let digits = CellMap::from_fn(grid.shape, |cell| Some(digit(cell)));
            found.push(Solution {
                digits,
                regions: grid.is_chaos().then(|| layout.clone()),
                layers: Default::default(),
            });
        }
    }
    found
}

#[test]
fn the_counts_are_the_known_ones() {
    assert_eq!(divisions(4).len(), 117);
    assert_eq!(divisions(5).len(), 4006);
    assert_eq!(solutions(&Grid::square(4, Regions::None)).len(), 576);
    assert_eq!(solutions(&Grid::square(4, Regions::boxes(4).unwrap())).len(), 288);
}
