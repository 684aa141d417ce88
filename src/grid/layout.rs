//! A grid before any clue: its shape, its digits, and the houses in which no digit repeats.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;

use super::{Cell, CellMap, DigitSet, Shape, Step};

/// A region's number, from 0, in order of first appearance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId(pub u16);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Regions {
    None,
    /// Boxes or a jigsaw. An imported grid may leave cells outside every region.
    Fixed(CellMap<Option<RegionId>>),
    /// Chaos Construction: the player finds them.
    Chaos,
}

impl Regions {
    /// The usual boxes, whose height is the largest divisor of `size` not above its square root.
    /// `None` if `size` is prime.
    pub fn boxes(size: u8) -> Option<Self> {
        let high = (2..=size.isqrt()).rev().find(|&high| size.is_multiple_of(high))?;
        let corner = |cell: Cell| Some((cell.row / high, cell.col / (size / high)));
        Some(Self::fixed(&CellMap::from_fn(Shape::square(size), corner)))
    }

    /// Cells with equal labels share a region.
    pub fn fixed<Label: PartialEq>(labels: &CellMap<Option<Label>>) -> Self {
        Self::Fixed(Self::numbered(labels))
    }

    pub fn numbered<Label: PartialEq>(
        labels: &CellMap<Option<Label>>,
    ) -> CellMap<Option<RegionId>> {
        let mut seen: Vec<&Label> = Vec::new();
        CellMap::from_fn(labels.shape(), |cell| {
            let label = labels[cell].as_ref()?;
            let number = seen.iter().position(|&known| known == label).unwrap_or_else(|| {
                seen.push(label);
                seen.len() - 1
            });
            Some(RegionId(number as u16))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub shape: Shape,
    pub digits: DigitSet,
    pub regions: Regions,
    /// Whether rows and columns are houses. It is false only for some imported grids.
    pub latin: bool,
    /// Cells that stay empty, which lets an imported grid be other than a rectangle.
    pub holes: BTreeSet<Cell>,
}

impl Grid {
    /// The longest side of a Chaos Construction.
    pub const MAX_CHAOS_SIDE: u8 = 16;

    /// The usual grid: `size` by `size`, with the digits 1 to `size`.
    pub fn square(size: u8, regions: Regions) -> Self {
        Self {
            shape: Shape::square(size),
            digits: DigitSet::span(1, size),
            regions,
            latin: true,
            holes: BTreeSet::new(),
        }
    }

    /// N: the number of digits, and so of cells in a whole region.
    pub fn size(&self) -> usize {
        self.digits.len()
    }

    pub fn is_chaos(&self) -> bool {
        self.regions == Regions::Chaos
    }

    /// Whether `cell` is on the grid and takes a digit.
    pub fn is_playable(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && !self.holes.contains(&cell)
    }

    /// The cells that take a digit, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.shape.cells().filter(|cell| !self.holes.contains(cell))
    }

    /// Every 2x2 block without a hole, each in reading order.
    pub fn blocks(&self) -> impl Iterator<Item = [Cell; 4]> + Clone {
        self.cells().filter_map(|corner| {
            let others = self.shape.near(corner, &[Step::E, Step::S, Step::SE]);
            [corner]
                .into_iter()
                .chain(others.filter(|&cell| self.is_playable(cell)))
                .collect_array()
        })
    }

    /// The region of a cell where the puzzle fixes it. Without regions, each row counts as one.
    pub fn region_of(&self, cell: Cell) -> Option<RegionId> {
        match &self.regions {
            Regions::None => Some(RegionId(cell.row.into())),
            Regions::Fixed(regions) => regions[cell],
            Regions::Chaos => None,
        }
    }

    /// Whether two cells share a region, if the grid decides that without any clue or mark.
    pub fn same_region(&self, a: Cell, b: Cell) -> Option<bool> {
        if a == b {
            Some(true)
        } else if self.is_chaos() {
            (a.distance(b) >= self.size()).then_some(false)
        } else {
            Some(self.region_of(a).is_some_and(|region| self.region_of(b) == Some(region)))
        }
    }

    /// The cells of each fixed region, by number. Empty unless the regions are fixed.
    pub fn fixed_regions(&self) -> Vec<Vec<Cell>> {
        let Regions::Fixed(regions) = &self.regions else { return Vec::new() };
        let members = self.cells().filter_map(|cell| Some((regions[cell]?, cell)));
        let by_number = members.into_group_map().into_iter().sorted();
        by_number.map(|(_, cells)| cells).collect()
    }

    /// The rows, columns and fixed regions.
    pub fn houses(&self) -> Vec<House> {
        let house = |kind: HouseKind, index: usize, mut cells: Vec<Cell>| {
            cells.retain(|&cell| self.is_playable(cell));
            House { kind, number: index + 1, cells }
        };
        let mut houses = Vec::new();
        if self.latin {
            let shape = self.shape;
            let row = |row: u8| house(HouseKind::Row, row.into(), shape.row(row).collect());
            let column =
                |col: u8| house(HouseKind::Column, col.into(), shape.column(col).collect());
            houses.extend((0..shape.height).map(row).chain((0..shape.width).map(column)));
        }
        let regions = self.fixed_regions().into_iter().enumerate();
        houses.extend(regions.map(|(index, cells)| house(HouseKind::Region, index, cells)));
        houses
    }
}

/// Cells among which no digit repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    pub kind: HouseKind,
    /// From 1.
    pub number: usize,
    pub cells: Vec<Cell>,
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseKind {
    Row,
    Column,
    Region,
}

impl HouseKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Region => "region",
        }
    }
}
