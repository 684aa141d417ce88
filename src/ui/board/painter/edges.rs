//! The grid's lines and their junctions.

use itertools::iproduct;
use ratatui::style::Style;

use super::Painter;

use crate::grid::{Cell, Step};
use crate::ui::board::canvas::Rank;
use crate::ui::board::glyphs::{Weight, junction};
use crate::ui::board::sides::{Side, Sides};

/// One side as it is drawn, with the style of a cage that runs along it.
#[derive(Clone, Copy)]
struct Segment {
    side: Side,
    cage: Option<Style>,
}

impl Painter<'_> {
    pub(super) fn edges(&mut self) {
        let (sides, caged) = (Sides::of(self.scene), self.caged_sides());
        let (rows, columns) = (self.shape.height, self.shape.width);
        let corners = || iproduct!(0..=rows, 0..=columns).map(|(row, col)| Cell::new(row, col));
        // The top and left sides of each cell, and of those just beyond the far rim.
        let segment = |cell: Cell, step: Step| Segment {
            side: sides.at(cell, step),
            cage: caged.get(&self.scale.crossing(cell, step)).copied(),
        };
        let segments: Vec<[Segment; 2]> =
            corners().map(|cell| [segment(cell, Step::N), segment(cell, Step::W)]).collect();
        let absent = Segment { side: Side::Absent, cage: None };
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

    fn segment(&mut self, cell: Cell, step: Step, Segment { side, cage }: Segment) {
        let glyphs = match (side, cage) {
            (Side::Absent, _) => return,
            (Side::Joined | Side::DrawnJoin, None) => [' ', ' '],
            (Side::Joined | Side::DrawnJoin, Some(_)) => ['┈', '┊'],
            (Side::Thin, None) => ['─', '│'],
            (Side::Thin, Some(_)) => ['╌', '╎'],
            (Side::StatedWall, None) => ['═', '║'],
            (Side::DrawnWall | Side::Wall, None) => ['━', '┃'],
            (Side::DrawnWall | Side::StatedWall | Side::Wall, Some(_)) => ['╍', '╏'],
        };
        let (style, rank) = self.look(Segment { side, cage });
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
        let middle = self.scale.crossing(cell, step);
        match side {
            Side::Joined if cage.is_none() => self.canvas.put(middle, '·', style, rank),
            Side::DrawnJoin => self.canvas.put(middle, '∙', self.theme.board.drawn_wall, rank),
            _ => {}
        }
    }

    fn junction(&mut self, cell: Cell, arms: [Segment; 4]) {
        let Some(side) = arms.iter().map(|arm| arm.side).max() else { return };
        let weights = arms.map(|arm| match arm.cage {
            Some(_) => arm.side.weight().max(Weight::Light),
            None => arm.side.weight(),
        });
        let glyph = match junction(weights) {
            _ if side == Side::Absent => return,
            ' ' => '·',
            glyph => glyph,
        };
        let cages = arms.iter().filter_map(|arm| arm.cage);
        let cage = cages.max_by_key(|&style| style == self.theme.board.lit);
        let (style, rank) = self.look(Segment { side, cage });
        self.canvas.put(self.scale.corner(cell), glyph, style, rank);
    }

    fn look(&self, Segment { side, cage }: Segment) -> (Style, Rank) {
        let styles = &self.theme.board;
        let wall = match side {
            Side::Wall => styles.wall,
            Side::DrawnWall => styles.drawn_wall,
            Side::StatedWall => styles.stated_wall,
            _ => return (cage.unwrap_or(styles.grid), Rank::Grid),
        };
        (cage.filter(|&cage| cage == styles.lit).unwrap_or(wall), Rank::Wall)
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
