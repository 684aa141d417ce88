//! The grid's lines, their junctions, and the links across them.

use itertools::iproduct;
use ratatui::style::Style;

use super::Painter;

use crate::game::EdgeMark;
use crate::grid::{Cell, Edge, Step};
use crate::ui::board::canvas::Rank;
use crate::ui::board::glyphs::{Weight, junction};
use crate::ui::board::scale::Spot;
use crate::ui::board::sides::{Side, Sides};

/// One side as it is drawn, with the style of a cage that runs along it.
#[derive(Clone, Copy)]
struct Segment {
    side: Side,
    /// Whether the player drew a wall along a border that was there already.
    is_doubled: bool,
    cage: Option<Style>,
}

impl Painter<'_> {
    pub(super) fn edges(&mut self) {
        let (sides, caged) = (Sides::of(self.scene), self.caged_sides());
        let (rows, columns) = (self.shape.height, self.shape.width);
        let corners = || iproduct!(0..=rows, 0..=columns).map(|(row, col)| Cell::new(row, col));
        // The top and left sides of each cell, and of those just beyond the far rim.
        let segment = |cell: Cell, step: Step| {
            let edge = self.shape.step(cell, step).and_then(|other| Edge::between(cell, other));
            let is_drawn = || edge.and_then(|it| self.scene.marks.edge(it)) == Some(EdgeMark::Wall);
            let side = sides.at(cell, step);
            let is_doubled = side == Side::Wall && is_drawn();
            let cage = caged.get(&self.scale.crossing(cell, step)).copied();
            Segment { side: if is_doubled { Side::DrawnWall } else { side }, is_doubled, cage }
        };
        let segments: Vec<[Segment; 2]> =
            corners().map(|cell| [segment(cell, Step::N), segment(cell, Step::W)]).collect();
        let absent = Segment { side: Side::Absent, is_doubled: false, cage: None };
        for (index, cell) in corners().enumerate() {
            let [east, south] = segments[index];
            let above = index.checked_sub(usize::from(columns) + 1);
            let north = above.map_or(absent, |above| segments[above][1]);
            let west = if cell.col == 0 { absent } else { segments[index - 1][0] };
            self.segment(cell, Step::N, east);
            self.segment(cell, Step::W, south);
            self.junction(cell, [north, east, south, west]);
        }
        self.pointed_edges();
    }

    fn segment(&mut self, cell: Cell, step: Step, segment: Segment) {
        let glyphs = match (segment.side, segment.cage) {
            (Side::Absent, _) => return,
            _ if segment.is_doubled => ['═', '║'],
            (Side::Joined | Side::DrawnJoin, None) => ['┈', '┊'],
            (Side::Thin, None) => ['─', '│'],
            (Side::Thin | Side::Joined | Side::DrawnJoin, Some(_)) => ['╌', '╎'],
            (Side::StatedWall, None) => ['═', '║'],
            (Side::DrawnWall | Side::Wall, None) => ['━', '┃'],
            (Side::DrawnWall | Side::StatedWall | Side::Wall, Some(_)) => ['╍', '╏'],
        };
        let (style, rank) = self.look(segment);
        for spot in self.scale.side(cell, step) {
            // ASCII has no heavy dashes, so there the wall and the cage take turns.
            let takes_turns = self.theme.is_ascii() && glyphs[0] == '╍' && step.down != 0;
            let glyph = if takes_turns {
                ['━', '╌'][spot.x as usize % 2]
            } else {
                glyphs[usize::from(step.down == 0)]
            };
            self.canvas.put(spot, glyph, style, rank);
        }
    }

    fn junction(&mut self, cell: Cell, arms: [Segment; 4]) {
        // The player's wall keeps its colour across a fixed border, where that can be seen.
        let is_fixed = !self.scene.puzzle.grid.is_chaos();
        let order = |side: &Side| (is_fixed && *side == Side::DrawnWall, *side);
        let side = arms.iter().map(|arm| arm.side).max_by_key(order).unwrap_or(Side::Absent);
        // A character has one colour, so faint lines stop short of a wall's junction, where they
        // would take on the wall's colour.
        let stops_short = is_wall(side) && self.theme.paper().is_some();
        let weights = arms.map(|arm| match arm.side {
            side if is_wall(side) => Weight::Heavy,
            Side::Absent => Weight::Absent,
            _ if stops_short && arm.cage.is_none() => Weight::Absent,
            _ => Weight::Light,
        });
        let cages = arms.iter().filter_map(|arm| arm.cage);
        let cage = cages.max_by_key(|&style| style == self.theme.board.lit);
        let (style, rank) = self.look(Segment { side, is_doubled: false, cage });
        if side != Side::Absent {
            self.canvas.put(self.scale.corner(cell), junction(weights), style, rank);
        }
    }

    fn look(&self, Segment { side, cage, .. }: Segment) -> (Style, Rank) {
        let styles = &self.theme.board;
        let wall = match side {
            // The player knows where fixed borders are, so a cage along one gives it its colour.
            Side::Wall if !self.scene.puzzle.grid.is_chaos() => cage.unwrap_or(styles.wall),
            Side::Wall => styles.wall,
            Side::DrawnWall => styles.drawn_wall,
            Side::StatedWall => styles.stated_wall,
            _ => return (cage.unwrap_or(styles.grid), Rank::Grid),
        };
        (cage.filter(|&cage| cage == styles.lit).unwrap_or(wall), Rank::Wall)
    }

    /// A bridge across each edge that the player joined, beside whatever else crosses there.
    pub(super) fn links(&mut self) {
        let style = self.theme.board.drawn_wall;
        for edge in &self.scene.marks.position.joins {
            let (cell, other) = edge.cells();
            let step = cell.step_to(other);
            let (right, down) = (i32::from(step.right), i32::from(step.down));
            let middle = self.scale.crossing(cell, step);
            let is_plain = |spot: Spot| {
                let glyph = self.canvas.tile(spot).map_or(' ', |tile| tile.glyph);
                !matches!(self.canvas.rank(spot), Rank::Text | Rank::Stroke | Rank::Ring)
                    && !['┿', '╂'].contains(&glyph)
            };
            let gap = |spot: &Spot| (spot.x - middle.x).abs() + (spot.y - middle.y).abs();
            let spots = self.scale.side(cell, step).filter(|&spot| is_plain(spot));
            let spot = spots.min_by_key(gap).unwrap_or(middle);
            let [span, ramp] = if down == 0 { ['╪', '═'] } else { ['╫', '║'] };
            self.canvas.put(spot, span, style, Rank::Wall);
            // A row is as high as two columns are wide, so only large cells have room to lengthen a
            // bridge upwards and downwards.
            if down == 0 || self.scale.down > 4 {
                for end in [spot.moved(-right, -down), spot.moved(right, down)] {
                    self.canvas.put(end, ramp, style, Rank::Stroke);
                }
            }
        }
    }

    /// The edges that are still to be decided, and those that a hint is about.
    fn pointed_edges(&mut self) {
        let undecided = self.scene.undecided.iter().map(|edge| (edge, self.theme.warning));
        let lit = self.scene.lit_edges.iter().map(|edge| (edge, self.theme.board.lit));
        for (edge, style) in undecided.chain(lit) {
            let (cell, other) = edge.cells();
            let step = cell.step_to(other);
            for spot in self.scale.side(cell, step) {
                if let Some(tile) = self.canvas.tile_mut(spot) {
                    tile.style = style;
                }
            }
            self.wash(self.scale.side(cell, step), style, 0.25);
            let middle = self.scale.crossing(cell, step);
            if self.canvas.rank(middle) < Rank::Wall {
                let is_open = self.scene.fragments.is_border(*edge).is_none();
                self.canvas.put(middle, if is_open { '?' } else { '*' }, style, Rank::Ring);
            }
        }
    }
}

fn is_wall(side: Side) -> bool {
    side >= Side::DrawnWall
}
