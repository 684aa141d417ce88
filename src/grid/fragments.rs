//! What marks and clues say about the regions.
//!
//! A *fragment* is a set of cells known to share a region, touching or not. A *parting* is a pair
//! of cells known not to. An *area* is what the known borders enclose. With N the size of a region,
//! only what the player need not mark is deduced: a fragment of N cells is a finished region,
//! walled all round, and so is an area of N cells.

use super::{Cell, CellMap, CellSet, Edge, Grid, Growth, OpenEdges, Position, Shape};

/// A clue's statement that two cells share a region, or do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub a: Cell,
    pub b: Cell,
    pub same: bool,
}

/// A reason why the fragments cannot become N regions of N cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RegionFault {
    /// Two cells are kept apart, yet lie in one fragment.
    Split(Cell, Cell),
    /// A fragment has more than N cells.
    TooLarge(Vec<Cell>),
    /// A fragment's pieces can no longer be connected within N cells.
    Scattered(Vec<Cell>),
    /// An area's size is no multiple of N.
    Indivisible(Vec<Cell>),
}

impl RegionFault {
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Split(a, b) => vec![*a, *b],
            Self::TooLarge(cells) | Self::Scattered(cells) | Self::Indivisible(cells) => {
                cells.clone()
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Fragments {
    shape: Shape,
    size: usize,
    /// Fixed regions are finished whatever their size, and can have no fault.
    fixed: bool,
    /// Each cell's fragment, as an index into `members`.
    fragment: CellMap<usize>,
    members: Vec<Vec<Cell>>,
    partings: Vec<(Cell, Cell)>,
    /// For each fragment, the fragments that a parting separates it from.
    parted: Vec<Vec<usize>>,
    open: OpenEdges,
    area: CellMap<usize>,
    areas: Vec<Vec<Cell>>,
}

impl Fragments {
    /// A claim that contradicts the marks or earlier claims is left out, so that the conflict is
    /// blamed on its clue and not on the regions.
    pub fn new(grid: &Grid, position: &Position, claims: impl IntoIterator<Item = Claim>) -> Self {
        let shape = grid.shape;
        let mut fragments = Self {
            shape,
            size: grid.size(),
            fixed: !grid.is_chaos(),
            fragment: CellMap::from_fn(shape, |cell| shape.index(cell)),
            members: shape.cells().map(|cell| vec![cell]).collect(),
            partings: Vec::new(),
            parted: vec![Vec::new(); shape.area()],
            open: OpenEdges::new([]),
            area: CellMap::new(shape),
            areas: vec![shape.cells().collect()],
        };
        if fragments.fixed {
            let mut first = vec![None; shape.area()];
            for (cell, region) in shape.cells().filter_map(|c| Some((c, grid.region_of(c)?))) {
                fragments.unite(*first[usize::from(region.0)].get_or_insert(cell), cell);
            }
        } else {
            position.pairings().for_each(|(a, b, same)| fragments.record(Claim { a, b, same }));
            fragments.enclose();
            fragments.extend(claims);
        }
        fragments
    }

    /// Takes in further claims, leaving out any that contradict what is known.
    pub fn extend(&mut self, claims: impl IntoIterator<Item = Claim>) {
        let mut changed = false;
        for claim in claims {
            if self.same(claim.a, claim.b).is_none() {
                self.record(claim);
                changed = true;
            }
        }
        if changed {
            self.enclose();
        }
    }

    /// Whether two cells share a region, if that is decided.
    pub fn same(&self, a: Cell, b: Cell) -> Option<bool> {
        if self.fragment[a] == self.fragment[b] {
            return Some(true);
        }
        let apart = self.area[a] != self.area[b] || a.distance(b) >= self.size || self.walled(a, b);
        apart.then_some(false)
    }

    /// Whether an edge is a border, if that is decided.
    pub fn is_border(&self, edge: Edge) -> Option<bool> {
        let (a, b) = edge.cells();
        self.same(a, b).map(|same| !same)
    }

    /// The cells known to share `cell`'s region, itself included, in reading order.
    pub fn of(&self, cell: Cell) -> &[Cell] {
        &self.members[self.fragment[cell]]
    }

    /// Every fragment, lone cells too, in order of their first cells.
    pub fn iter(&self) -> impl Iterator<Item = &[Cell]> {
        self.shape.cells().filter(|&cell| self.of(cell)[0] == cell).map(|cell| self.of(cell))
    }

    /// The cells that no known border separates from `cell`.
    pub fn area_of(&self, cell: Cell) -> &[Cell] {
        if self.fixed { self.of(cell) } else { &self.areas[self.area[cell]] }
    }

    pub fn is_finished(&self, cell: Cell) -> bool {
        self.fixed || self.of(cell).len() == self.size
    }

    pub fn undecided_edges(&self) -> impl Iterator<Item = Edge> {
        self.shape.edges().filter(|&edge| self.is_border(edge).is_none())
    }

    pub fn faults(&self) -> Vec<RegionFault> {
        if self.fixed {
            return Vec::new();
        }
        let splits = self.partings.iter().filter(|&&(a, b)| self.fragment[a] == self.fragment[b]);
        let mut faults: Vec<RegionFault> = splits.map(|&(a, b)| RegionFault::Split(a, b)).collect();
        for cells in self.iter().filter(|cells| cells.len() > 1) {
            if cells.len() > self.size {
                faults.push(RegionFault::TooLarge(cells.to_vec()));
            } else if !self.can_connect(cells) {
                faults.push(RegionFault::Scattered(cells.to_vec()));
            }
        }
        let blamed: Vec<Cell> = faults.iter().flat_map(RegionFault::cells).collect();
        let mut odd: Vec<&Vec<Cell>> =
            self.areas.iter().filter(|area| !area.len().is_multiple_of(self.size)).collect();
        // One area of a wrong size forces another, so the largest is not reported.
        odd.sort_by_key(|area| area.len());
        odd.pop();
        odd.retain(|area| !area.iter().all(|cell| blamed.contains(cell)));
        faults.extend(odd.into_iter().map(|area| RegionFault::Indivisible(area.clone())));
        faults
    }

    fn record(&mut self, Claim { a, b, same }: Claim) {
        if same {
            return self.unite(a, b);
        }
        self.partings.push((a, b));
        let (first, second) = (self.fragment[a], self.fragment[b]);
        self.parted[first].push(second);
        self.parted[second].push(first);
    }

    fn unite(&mut self, a: Cell, b: Cell) {
        let (kept, gone) = (self.fragment[a], self.fragment[b]);
        if kept == gone {
            return;
        }
        for cell in std::mem::take(&mut self.members[gone]) {
            self.fragment[cell] = kept;
            self.members[kept].push(cell);
        }
        self.members[kept].sort_unstable();
        for other in std::mem::take(&mut self.parted[gone]) {
            self.parted[kept].push(other);
            self.parted[other].push(kept);
        }
    }

    /// Whether two cells of different fragments are kept apart by a parting or a finished region.
    fn walled(&self, a: Cell, b: Cell) -> bool {
        self.is_finished(a)
            || self.is_finished(b)
            || self.parted[self.fragment[a]].contains(&self.fragment[b])
    }

    /// Finds the areas, and makes a region of each that has N cells.
    fn enclose(&mut self) {
        let is_open = |edge: &Edge| {
            let (a, b) = edge.cells();
            self.fragment[a] == self.fragment[b] || !self.walled(a, b)
        };
        let open = OpenEdges::new(self.shape.edges().filter(is_open));
        let all: CellSet = self.shape.cells().collect();
        self.open = open;
        self.areas.clear();
        for area in all.split(|cell| open.flood(cell, all)) {
            let cells: Vec<Cell> = area.iter().collect();
            cells.iter().for_each(|&cell| self.area[cell] = self.areas.len());
            if cells.len() == self.size {
                cells.iter().for_each(|&cell| self.unite(cells[0], cell));
            }
            self.areas.push(cells);
        }
    }

    /// Whether each piece of a fragment can reach every other without the region exceeding N cells.
    fn can_connect(&self, cells: &[Cell]) -> bool {
        let fragment = |cell: Cell| self.of(cell).iter().copied().collect::<CellSet>();
        let mates = fragment(cells[0]);
        let has_all = |reach: CellSet| (mates - reach).is_empty();
        let reaches_all = |source: Cell| {
            let growth = Growth {
                spare: self.size - cells.len(),
                apart: CellSet::EMPTY,
                fragment,
                fits: |cell: Cell| self.same(source, cell) != Some(false),
            };
            has_all(self.open.reach(source, growth, has_all))
        };
        let mut pieces = mates.split(|cell| self.open.flood(cell, mates));
        pieces.all(|piece| piece == mates || piece.first().is_some_and(reaches_all))
    }
}
