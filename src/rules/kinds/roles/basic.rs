//! The basic roles, which depend on the regions of a cell's ring: the up to eight cells around it.

use crate::formula::{Formula, Operation, Term, Truth};
use crate::grid::{Cell, Step};
use crate::rules::kinds::phrases::near;

#[derive(Clone, Copy)]
pub struct RingRole {
    pub title: &'static str,
    pub factor: i64,
    pub text: &'static str,
    /// What the role counts, in brief for the inspector: singular, then plural.
    pub counts: [&'static str; 2],
    /// What the role counts, for a sentence: a noun, and the words after it.
    pub counts_in_full: [&'static str; 2],
}

/// From the least valuable up.
pub const RING_ROLES: [RingRole; 3] = [
    RingRole {
        title: "Farmer",
        factor: 2,
        text: "Farmer, 2X: itself and its own region's cells in the ring number at least X.",
        counts: ["own cell", "own cells"],
        counts_in_full: ["own cell", "around it, itself included"],
    },
    RingRole {
        title: "Merchant",
        factor: 3,
        text: "Merchant, 3X: one other region holds at least X cells of the ring.",
        counts: ["of one region", "of one region"],
        counts_in_full: ["ring cell", "of one other region"],
    },
    RingRole {
        title: "Diplomat",
        factor: 4,
        text: "Diplomat, 4X: at least X other regions appear in the ring.",
        counts: ["other region", "other regions"],
        counts_in_full: ["other region", "in its ring"],
    },
];

/// One role's count for a cell, and whether that count qualifies the cell for the role.
#[derive(Clone, Copy)]
pub struct Trial {
    pub role: &'static RingRole,
    pub count: Term,
    pub qualifies: Truth,
}

#[derive(Clone, Copy)]
pub struct Basic {
    /// In the order of [`RING_ROLES`].
    pub trials: [Trial; 3],
    pub factor: Term,
    pub value: Term,
}

impl Basic {
    pub fn new(f: &mut Formula, cell: Cell) -> Self {
        let patch = [vec![cell], near(f.grid(), cell, &Step::RING)].concat();
        let own_cells = f.count_same(cell, &patch);
        let regions = f.count_regions(&patch);
        let counts = [own_cells, largest_foreign_bloc(f, &patch), f.minus(regions, 1)];
        let digit = f.digit(cell);
        let trials = std::array::from_fn(|index| {
            let count = counts[index];
            Trial { role: &RING_ROLES[index], count, qualifies: f.at_least(count, digit) }
        });
        let mut factor = f.constant(1);
        for Trial { role, qualifies, .. } in trials {
            factor = f.either(qualifies, role.factor, factor);
        }
        Self { trials, factor, value: f.times(digit, factor) }
    }
}

/// The most cells of `patch` that lie in any one region other than the first cell's.
fn largest_foreign_bloc(f: &mut Formula, patch: &[Cell]) -> Term {
    let mut largest = f.constant(0);
    for (index, &first) in patch.iter().enumerate().skip(1) {
        let (size, at_home) = (f.count_same(first, &patch[index..]), f.same(patch[0], first));
        let bloc = f.either(at_home, 0, size);
        largest = f.apply(Operation::Max, largest, bloc);
    }
    largest
}
