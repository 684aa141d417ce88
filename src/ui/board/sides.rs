//! Whether each side of a cell is a wall, a join or a plain line, given the puzzle and the marks.

use std::collections::BTreeSet;

use super::Scene;
use crate::game::EdgeMark;
use crate::grid::{Cell, Edge, Regions, Step};

/// What lies on one side of a cell. A junction takes the colour of the side that is latest in this
/// order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Absent,
    Joined,
    DrawnJoin,
    /// Undecided, or inside a fixed region.
    Thin,
    DrawnWall,
    StatedWall,
    /// The rim, the border of a fixed region, or a wall that follows from the marks.
    Wall,
}

pub struct Sides<'a> {
    scene: &'a Scene<'a>,
    /// The walls that visible clues state.
    stated: BTreeSet<Edge>,
}

impl<'a> Sides<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let walls = scene.puzzle.rulebook.claims.iter().filter(|(id, claim)| {
            !claim.same && scene.puzzle.clue(*id).cells.iter().all(|&cell| scene.shows(cell))
        });
        let stated = walls.filter_map(|(_, claim)| Edge::between(claim.a, claim.b)).collect();
        Self { scene, stated }
    }

    /// `cell` may lie just beyond the bottom or right rim.
    pub fn at(&self, cell: Cell, step: Step) -> Side {
        let grid = &self.scene.puzzle.grid;
        let [near, far] = [Some(cell), grid.shape.step(cell, step)]
            .map(|cell| cell.filter(|&cell| grid.is_playable(cell)));
        let Some(edge) = near.zip(far).and_then(|(near, far)| Edge::between(near, far)) else {
            return if near.or(far).is_some() { Side::Wall } else { Side::Absent };
        };
        let (a, b) = edge.cells();
        match (&grid.regions, self.scene.marks.edge(edge)) {
            (Regions::Fixed(regions), _) if regions[a] != regions[b] => Side::Wall,
            (Regions::Chaos, _) if self.stated.contains(&edge) => Side::StatedWall,
            (_, Some(EdgeMark::Wall)) => Side::DrawnWall,
            (_, Some(EdgeMark::Join)) => Side::DrawnJoin,
            (Regions::Chaos, None) => match self.scene.fragments.is_border(edge) {
                Some(true) => Side::Wall,
                Some(false) => Side::Joined,
                None => Side::Thin,
            },
            _ => Side::Thin,
        }
    }
}
