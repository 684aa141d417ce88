//! Backgrounds: paint, colours, shading and fog beneath everything, and highlights above it.

use itertools::Itertools;
use ratatui::style::{Modifier, Style};

use super::Painter;
use crate::grid::Cell;
use crate::rules::Figure;
use crate::ui::board::canvas::Rank;
use crate::ui::board::pieces::Piece;
use crate::ui::board::scale::Spot;

// How much of its colour each background takes.

const FRAGMENT: f32 = 0.12;
const COLOUR: f32 = 0.38;
pub const SHADE: f32 = 0.2;
const CAGE: f32 = 0.09;
const FOG: f32 = 0.3;
const LIT_CLUE: f32 = 0.09;
const LIT_CELL: f32 = 0.28;
const CONFLICT: f32 = 0.25;
const SELECTION: f32 = 0.24;
const CURSOR: f32 = 0.3;

impl Painter<'_> {
    pub(super) fn grounds(&mut self) {
        self.shading();
        self.fog();
        self.paints();
        self.colours();
    }

    fn shading(&mut self) {
        let shades = self.pieces.figures.iter().filter_map(|piece| match &piece.figure {
            Figure::Shade { cells, hue, .. } => Some((piece.clue.map(|(id, _)| id), *hue, cells)),
            _ => None,
        });
        // A setter shades cell by cell, and means one area by it.
        for ((_, hue), alike) in &shades.chunk_by(|&(clue, hue, _)| (clue, hue)) {
            let cells = alike.flat_map(|(.., cells)| cells).copied().collect_vec();
            self.tint(&cells, self.theme.hue(hue), SHADE);
        }
        // A cage drawn on the grid lines needs to show which side is in.
        for piece in &self.pieces.figures {
            if let (Figure::Cage { cells, .. }, false) = (&piece.figure, self.is_roomy()) {
                let shown = cells.iter().copied().filter(|&cell| self.scene.shows(cell));
                self.tint(&shown.collect_vec(), self.theme.board.cage, CAGE);
            }
        }
    }

    fn fog(&mut self) {
        let cells = self.scene.fogged.iter().copied().collect_vec();
        self.tint(&cells, self.theme.dim, FOG);
        for spot in self.scale.patch(&cells) {
            self.canvas.put(spot, '░', self.theme.board.grid, Rank::Outline);
        }
    }

    /// Cells that are joined to a painted one take a paler coat of its paint.
    fn paints(&mut self) {
        let paints = &self.scene.marks.position.paints;
        for (paint, cells) in paints.filled().map(|(cell, paint)| (paint, cell)).into_group_map() {
            self.tint(&cells, self.theme.paint(paint), self.theme.paint_share());
        }
        if !self.scene.puzzle.grid.is_chaos() {
            return;
        }
        for fragment in self.scene.fragments.iter().filter(|cells| cells.len() > 1) {
            let paint = fragment.iter().find_map(|&cell| paints[cell]);
            let style = paint.map_or(self.theme.dim, |paint| self.theme.paint(paint));
            let painted = fragment.iter().copied().filter(|&cell| paints[cell].is_some());
            let coated = self.scale.patch(&painted.collect_vec());
            let bare = self.scale.patch(fragment).into_iter().filter(|spot| !coated.contains(spot));
            self.wash(bare, style, FRAGMENT);
        }
    }

    /// Several colours share a cell in stripes, and leave one for its paint.
    fn colours(&mut self) {
        let marks = self.scene.marks;
        for (cell, colours) in marks.colours.iter().filter(|(_, colours)| !colours.is_empty()) {
            let paint = marks.position.paints[cell].map(|_| Style::new());
            let inks = colours.iter().map(|number| self.theme.colour(number));
            let stripes = paint.into_iter().chain(inks).collect_vec();
            let (first, last) = self.scale.inside(cell);
            for spot in first.through(last) {
                let stripe =
                    (spot.x - first.x) as usize * stripes.len() / (self.scale.across - 1) as usize;
                self.wash([spot], stripes[stripe], COLOUR);
            }
        }
    }

    pub(super) fn highlights(&mut self) {
        let (scene, styles) = (self.scene, &self.theme.board);
        self.tint(&self.reach_of_lit_clues(), styles.lit, LIT_CLUE);

        let others = scene.selection.iter().filter(|&&cell| Some(cell) != scene.cursor);
        self.tint(&scene.lit_cells.iter().copied().collect_vec(), styles.lit, LIT_CELL);
        // Red over a paint would pass for another paint, so the paper is restored first.
        let conflicts = scene.conflicts.iter().copied().collect_vec();
        self.tint(&conflicts, Style { fg: self.theme.paper(), ..Style::new() }, 0.8);
        self.tint(&conflicts, styles.conflict, CONFLICT);
        self.tint(&scene.selection.iter().copied().collect_vec(), styles.selection, SELECTION);
        if self.theme.paper().is_none() {
            others.for_each(|&cell| self.emphasise(cell, Modifier::REVERSED | Modifier::DIM));
        }
        if let Some(cursor) = scene.cursor {
            self.cursor(cursor);
        }
    }

    /// The cells of the lit clues whose own figures do not make them plain.
    fn reach_of_lit_clues(&self) -> Vec<Cell> {
        let scene = self.scene;
        let spreads = |piece: &&Piece| match piece.figure {
            Figure::Cage { .. } | Figure::Shade { .. } | Figure::Outside { .. } => true,
            Figure::Token { cell, .. } | Figure::Rays { cell, .. } => scene.cursor == Some(cell),
            _ => false,
        };
        let lit = self.pieces.figures.iter().filter(|piece| piece.lit).filter(spreads);
        let ids =
            lit.filter_map(|piece| Some(piece.clue?.0)).chain(scene.lit_clues.iter().copied());
        let clues = ids.filter_map(|id| scene.puzzle.clues.get(id.0));
        let whole = clues.filter(|clue| clue.cells.iter().all(|&cell| scene.shows(cell)));
        whole.flat_map(|clue| &clue.cells).copied().collect()
    }

    fn cursor(&mut self, cell: Cell) {
        let style = self.theme.board.cursor;
        let share = if self.scene.selection.contains(&cell) { CURSOR / 2.0 } else { CURSOR };
        self.tint(&[cell], style, share);
        if self.scale.down > 3 {
            let (first, last) = self.scale.inside(cell);
            let corners = [first, Spot { y: first.y, ..last }, Spot { y: last.y, ..first }, last];
            for (spot, glyph) in corners.into_iter().zip(['┏', '┓', '┗', '┛']) {
                self.canvas.put(spot, glyph, style, Rank::Grid);
            }
        }
        if self.theme.paper().is_none() {
            self.emphasise(cell, Modifier::REVERSED);
        }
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

    fn tint(&mut self, cells: &[Cell], style: Style, share: f32) {
        self.wash(self.scale.patch(cells), style, share);
    }

    pub(super) fn wash(&mut self, spots: impl IntoIterator<Item = Spot>, style: Style, share: f32) {
        let theme = self.theme;
        for spot in spots {
            if let Some(tile) = self.canvas.tile_mut(spot) {
                tile.wash(|under| theme.tint(under, style, share));
            }
        }
    }
}
