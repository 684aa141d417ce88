//! The grid, with its walls and joins.

use itertools::{Itertools, iproduct};

use super::Artist;
use crate::game::EdgeMark;
use crate::grid::{Cell, Edge, Step};
use crate::puzzle::{Drawing, Plane, Point, Rectangle, Text, centre_of, point};
use crate::ui::board::sides::{Side, Sides};

const GRID: f32 = 0.016;
const WALL: f32 = 0.05;
/// The walls of a Chaos Construction are its answer, and stand out more than a box's.
const FOUND_WALL: f32 = 0.075;

impl Artist<'_> {
    pub(super) fn edges(&mut self) {
        self.grid();
        let (scene, styles) = (self.scene, &self.colours.theme().board);
        let own = self.colours.of(styles.drawn_wall);
        for edge in scene.puzzle.grid.shape.edges() {
            let (middle, across) = crossing(edge);
            match scene.marks.edge(edge) {
                Some(EdgeMark::Wall) => {
                    let wall = Drawing::line(side(edge), own, FOUND_WALL).on(Plane::Grid);
                    self.add_for(&<[Cell; 2]>::from(edge.cells()), wall);
                }
                Some(EdgeMark::Join) => {
                    let link = vec![middle - across * 0.13, middle + across * 0.13];
                    let link = Drawing::line(link, own, 0.085).on(Plane::Grid);
                    self.add_for(&<[Cell; 2]>::from(edge.cells()), link);
                }
                None => {}
            }
        }
        for &edge in &scene.lit_edges {
            let light = self.colours.of(styles.lit).faded(0.75);
            self.picture.add(Drawing::line(side(edge), light, 0.13).on(Plane::Marks));
        }
        for &edge in &scene.undecided {
            let (at, warning) = (crossing(edge).0, self.colours.of(self.colours.theme().warning));
            let badge = Drawing::shape(Rectangle::circle(at, 0.3), Some(warning), None);
            let sign = Drawing::text(Text::new(at, "?", 0.26).bold()).filled(self.picture.paper);
            self.picture.add(badge.on(Plane::Marks));
            self.picture.add(Drawing { line: None, ..sign.on(Plane::Marks) });
        }
    }

    /// Draws every side of every cell, the thin ones first. Even a side inside a region has a faint
    /// line.
    fn grid(&mut self) {
        let (sides, grid) = (Sides::of(self.scene), &self.scene.puzzle.grid);
        let (colours, styles) = (self.colours, &self.colours.theme().board);
        let wall = if grid.is_chaos() { FOUND_WALL } else { WALL };
        let all = iproduct!(0..=grid.shape.height, 0..=grid.shape.width, [Step::N, Step::W]);
        let all = all.map(|(row, col, way)| (sides.at(Cell::new(row, col), way), row, col, way));
        for (side, row, col, way) in all.sorted_by_key(|&(side, ..)| side) {
            let (colour, thickness) = match side {
                Side::Absent => continue,
                Side::Wall => (colours.of(styles.wall), wall),
                Side::StatedWall => (colours.of(styles.stated_wall), wall),
                _ => (colours.palette.ink.faded(0.38), GRID),
            };
            let (cell, corner) = (Cell::new(row, col), point(row.into(), col.into()));
            let end = corner + point(way.right.into(), way.down.into()) * -1.0;
            let mut line = Drawing::line(vec![corner, end], colour, thickness).on(Plane::Grid);
            line.line.iter_mut().for_each(|line| line.is_round = thickness > GRID);
            self.add_for(&[cell, grid.shape.step(cell, way).unwrap_or(cell)], line);
        }
    }
}

/// The middle of an edge, and the way across it.
fn crossing(edge: Edge) -> (Point, Point) {
    let (from, to) = (centre_of(edge.cells().0), centre_of(edge.cells().1));
    ((from + to) * 0.5, to - from)
}

fn side(edge: Edge) -> Vec<Point> {
    let (middle, across) = crossing(edge);
    let along = point(across.col, across.row) * 0.5;
    vec![middle - along, middle + along]
}
