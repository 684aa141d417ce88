//! What points things out: the cursor, the selection, conflicts, and the lights of clues and hints.

use itertools::Itertools;

use super::Artist;
use crate::colour::Colour;
use crate::grid::Cell;
use crate::picture::{arrow_path, outline};
use crate::puzzle::{Drawing, Form, Plane, Rectangle, centre_of};
use crate::rules::{Clue, ClueId, Figure};

impl Artist<'_> {
    pub(super) fn lights(&mut self) {
        let (scene, colours) = (self.scene, self.colours);
        let lit = colours.of(colours.theme().board.lit);
        for (index, clue) in scene.puzzle.clues.iter().enumerate() {
            let is_named = scene.lit_clues.contains(&ClueId(index));
            let is_under_cursor = scene.cursor.is_some_and(|cursor| clue.cells.contains(&cursor));
            // Lighting a clue that runs into the fog would show where it comes out.
            if (is_named || is_under_cursor && scene.lit_clues.is_empty())
                && clue.cells.iter().all(|&cell| scene.shows(cell))
            {
                self.light_clue(clue, is_named, lit);
            }
        }
        let lit_cells = scene.lit_cells.iter().copied().collect_vec();
        lit_cells.iter().for_each(|&cell| self.wash(cell, lit.faded(0.22)));
        self.frame(&lit_cells, lit, 0.04);

        let conflict = colours.of(colours.theme().board.conflict);
        for &cell in &scene.conflicts {
            // Red over a paint would pass for another paint, so the paper is restored first.
            self.wash(cell, conflict.faded(0.3).over(self.picture.paper).faded(0.85));
        }
    }

    /// Draws a glow around the clue's figures. Its cells are tinted too if `is_named` (it is in the
    /// scene's `lit_clues`), or if its figures do not show which cells it covers.
    fn light_clue(&mut self, clue: &Clue, is_named: bool, lit: Colour) {
        let glow = |path: Vec<Cell>, width: f32| {
            let line =
                Drawing::line(path.into_iter().map(centre_of).collect(), lit.faded(0.2), width);
            line.on(Plane::Tints)
        };
        let mut has_reach = is_named;
        for figure in clue.figures() {
            match figure {
                Figure::Line { path, .. } => self.picture.add(glow(path, 0.44)),
                Figure::Arrow { bulb, shaft } => {
                    self.picture.add(glow(arrow_path(&bulb, &shaft), 0.22));
                }
                Figure::Cage { cells, .. } => {
                    let border = Form::Path(outline::border(&cells, Drawing::CAGE_INSET));
                    let border = Drawing::new(border, Plane::Tints);
                    self.picture.add(border.stroked(lit.faded(0.45), 0.07));
                }
                Figure::Outside { .. } => has_reach = true,
                Figure::Token { cell, .. } | Figure::Rays { cell, .. } => {
                    has_reach |= self.scene.cursor == Some(cell) && clue.cells.len() > 1;
                }
                _ => {}
            }
        }
        for &cell in clue.cells.iter().unique().filter(|_| has_reach) {
            self.wash(cell, lit.faded(0.09));
        }
    }

    /// The cursor and the selection are frames, so that a cell keeps its tint.
    pub(super) fn cursor(&mut self) {
        let (scene, styles) = (self.scene, &self.colours.theme().board);
        let (selection, cursor) =
            (self.colours.of(styles.selection), self.colours.of(styles.cursor));
        let cells = scene.selection.iter().copied().collect_vec();
        if cells.iter().any(|&cell| Some(cell) != scene.cursor) {
            cells.iter().for_each(|&cell| self.wash(cell, selection.faded(0.16)));
            self.frame(&cells, selection.faded(0.8), 0.075);
        }
        if let Some(cell) = scene.cursor {
            let frame = Rectangle { radius: 0.1, ..Rectangle::square(centre_of(cell), 1.06) };
            let frame = Drawing::new(Form::Shape(frame), Plane::Marks);
            self.picture.add(frame.stroked(cursor, 0.075));
            self.wash(cell, selection.faded(0.14));
        }
    }

    /// A line just inside the border of some cells, and beneath their clues' numbers.
    fn frame(&mut self, cells: &[Cell], colour: Colour, thickness: f32) {
        if !cells.is_empty() {
            let border = Form::Path(outline::border(cells, thickness / 2.0 + 0.01));
            self.add_for(cells, Drawing::new(border, Plane::Lines).stroked(colour, thickness));
        }
    }
}
