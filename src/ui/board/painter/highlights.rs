//! What is pointed out on top of everything: lit clues, conflicts, the selection and the cursor.

use itertools::Itertools;
use ratatui::style::{Modifier, Style};

use super::Painter;
use crate::grid::Cell;
use crate::rules::Figure;
use crate::ui::board::elements::Element;

// How much of its colour each takes.

const LIT_CLUE: f32 = 0.09;
const LIT_CELL: f32 = 0.28;
const CONFLICT: f32 = 0.25;
const SELECTION: f32 = 0.24;
const SELECTION_FRAME: f32 = 0.36;
const CURSOR: f32 = 0.12;
const CURSOR_FRAME: f32 = 0.55;

impl Painter<'_> {
    pub(super) fn highlights(&mut self) {
        let (scene, styles) = (self.scene, &self.theme.board);
        self.selection();
        self.tint_bare(&self.reach_of_lit_clues(), styles.lit, LIT_CLUE);
        self.tint(&scene.lit_cells.iter().copied().collect_vec(), styles.lit, LIT_CELL);
        // Red over a paint would pass for another paint, so the paper is restored first.
        let conflicts = scene.conflicts.iter().copied().collect_vec();
        self.tint(&conflicts, Style { fg: self.theme.paper(), ..Style::new() }, 0.8);
        if self.theme.paper().is_some() {
            self.layer_tints(|cell| scene.conflicts.contains(cell));
        }
        self.tint(&conflicts, styles.conflict, CONFLICT);
    }

    /// The cursor and the selection are frames on the grid lines, so that cells keep their tints.
    fn selection(&mut self) {
        let (scene, styles) = (self.scene, &self.theme.board);
        let others = scene.selection.iter().copied().filter(|&cell| Some(cell) != scene.cursor);
        if self.theme.paper().is_none() {
            others.for_each(|cell| self.emphasise(cell, Modifier::REVERSED | Modifier::DIM));
            scene.cursor.inspect(|&cell| self.emphasise(cell, Modifier::REVERSED));
            return;
        }
        let cursor = self.scale.frame(&scene.cursor.into_iter().collect());
        let rest = self.scale.frame(&scene.selection).into_iter();
        self.tint_bare(scene.cursor.as_slice(), styles.cursor, CURSOR);
        self.tint_bare(&scene.selection.iter().copied().collect_vec(), styles.selection, SELECTION);
        self.wash(rest.filter(|spot| !cursor.contains(spot)), styles.selection, SELECTION_FRAME);
        // The cursor's frame is opaque, so that it has one colour whatever it runs over.
        let colour =
            self.theme.tint(self.theme.paper().unwrap_or_default(), styles.cursor, CURSOR_FRAME);
        self.wash(cursor, Style::new().fg(colour), 1.0);
    }

    /// The cells to tint for the lit clues whose figures do not clearly show which cells they
    /// cover.
    fn reach_of_lit_clues(&self) -> Vec<Cell> {
        let scene = self.scene;
        let spreads = |element: &&Element| match element.figure {
            Figure::Cage { .. } | Figure::Shade { .. } | Figure::Outside { .. } => true,
            Figure::Token { cell, .. } | Figure::Rays { cell, .. } => scene.cursor == Some(cell),
            _ => false,
        };
        let lit = self.elements.figures.iter().filter(|element| element.lit).filter(spreads);
        let ids = lit.filter_map(|element| element.clue).chain(scene.lit_clues.iter().copied());
        let clues = ids.filter_map(|id| scene.puzzle.clues.get(id.0));
        let whole = clues.filter(|clue| clue.cells.iter().all(|&cell| scene.shows(cell)));
        whole.flat_map(|clue| &clue.cells).copied().collect()
    }

    /// Makes one block of a cell, on a terminal that has no tints.
    fn emphasise(&mut self, cell: Cell, modifier: Modifier) {
        for spot in self.scale.patch(&[cell]) {
            if let Some(tile) = self.canvas.tile_mut(spot) {
                let kept = tile.style.add_modifier - Modifier::DIM;
                tile.style = Style { bg: None, ..self.theme.text }.add_modifier(kept | modifier);
            }
        }
    }
}
