//! Two sets of cells that hold the same digits. Some lines hold the same digits as an equal number
//! of regions, so what is left of each without the cells that they share does too.

use itertools::Itertools;

use super::{Extent, Possibilities, Unit};
use crate::grid::{Cell, CellMap, DigitSet, HouseKind, Regions};

/// The most lines that are set against regions, and the most cells that may then be left of each.
const MOST_LINES: usize = 4;
const MOST_LEFT: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Balance {
    /// Some lines, and as many regions.
    pub units: [Vec<Unit>; 2],
    /// The cells that are only in the lines, and those that are only in the regions.
    pub cells: [Vec<Cell>; 2],
}

impl Balance {
    fn new(units: [Vec<Unit>; 2], board: &Possibilities) -> Self {
        let mut counts: CellMap<i64> = CellMap::new(board.survey.puzzle.grid.shape);
        for (sign, units) in [1, -1].into_iter().zip(&units) {
            for unit in units {
                unit.cells(board).iter().for_each(|&cell| counts[cell] += sign);
            }
        }
        let left = |sign: i64| counts.iter().filter(|it| *it.1 == sign).map(|it| it.0).collect();
        Self { cells: [left(1), left(-1)], units }
    }

    /// Sets runs of neighbouring lines against the regions that lie mostly in them. With boxes that
    /// gives nothing useful, so a classic grid has just one balance: rows and columns 3 and 7
    /// against the four corner boxes.
    pub fn all(board: &Possibilities) -> Vec<Self> {
        let (survey, grid) = (board.survey, &board.survey.puzzle.grid);
        let of_kind = |kind: HouseKind| {
            let units = Unit::finished(board, Extent::EVERYTHING).map(|(unit, _)| unit);
            let kind_of = |unit: Unit| match unit {
                Unit::Group(index) => survey.groups[index].kind(),
                Unit::Region(_) => Some(HouseKind::Region),
            };
            units.filter(|&unit| kind_of(unit) == Some(kind)).collect_vec()
        };
        let [rows, columns, regions] =
            [HouseKind::Row, HouseKind::Column, HouseKind::Region].map(of_kind);
        if Regions::boxes(grid.shape.width).is_some_and(|boxes| boxes == grid.regions) {
            let is_classic = [&rows, &columns, &regions].iter().all(|units| units.len() == 9);
            let ring = || {
                let corners = [0, 2, 6, 8].map(|index| regions[index]).into();
                Self::new([vec![rows[2], rows[6], columns[2], columns[6]], corners], board)
            };
            return Vec::from_iter(is_classic.then(ring));
        }
        let bands = (1..=MOST_LINES).flat_map(|n| rows.windows(n).chain(columns.windows(n)));
        let balance = |lines: &[Unit]| {
            let band = lines.iter().flat_map(|line| line.cells(board).into_owned()).collect_vec();
            let outside =
                |unit: &Unit| unit.cells(board).iter().filter(|c| !band.contains(c)).count();
            let nearest =
                regions.iter().copied().k_smallest_by_key(lines.len(), outside).collect_vec();
            let is_close = nearest.len() == lines.len()
                && (1..=MOST_LEFT).contains(&nearest.iter().map(outside).sum());
            is_close.then(|| Self::new([lines.to_vec(), nearest], board))
        };
        bands.filter_map(balance).collect()
    }

    /// The digits whose certain count on `side` is at least their number of places on the other
    /// side, plus `excess`.
    pub fn used_up(&self, side: usize, excess: usize, board: &Possibilities) -> DigitSet {
        let is_used_up = |digit: DigitSet| {
            let sure = self.cells[side].iter().filter(|&&cell| board.candidates(cell) == digit);
            sure.count() >= board.places(&self.cells[1 - side], digit).count() + excess
        };
        board
            .survey
            .puzzle
            .grid
            .digits
            .iter()
            .filter(|&it| is_used_up(DigitSet::only(it)))
            .collect()
    }

    pub fn is_upset(&self, board: &Possibilities) -> bool {
        let is_finished = |unit: &Unit| match *unit {
            Unit::Group(_) => true,
            Unit::Region(cell) => board.mates(cell).len() == board.survey.size,
        };
        self.units[1].iter().all(is_finished)
            && (0..2).any(|side| !self.used_up(side, 1, board).is_empty())
    }
}
