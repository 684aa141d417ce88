//! Backgrounds: paint, colours, shading and fog beneath everything.

use std::ops::BitAnd;

use itertools::Itertools;
use ratatui::style::Style;

use super::Painter;
use crate::grid::Cell;
use crate::rules::{ClueId, Figure, Hue};
use crate::ui::board::canvas::Rank;
use crate::ui::board::elements::Element;
use crate::ui::board::ink::Ink;
use crate::ui::board::layer_looks::UNSHADED;
use crate::ui::board::scale::Spot;
use crate::ui::theme::Theme;

// How much of its colour each background takes.

const FRAGMENT: f32 = 0.12;
const COLOUR: f32 = 0.38;
const SHADE: f32 = 0.24;
const CAGE: f32 = 0.09;
pub const SHADED: f32 = 0.5;
pub const UNSHADED_SHARE: f32 = 0.17;
const FOG: f32 = 0.3;

pub fn shade_share(element: &Element, hue: Hue, theme: &Theme) -> f32 {
    theme.share_for(hue, element.ink.map_or(SHADE, Ink::share))
}

/// What fills a shaded cell where there are no tints.
pub fn hatching(theme: &Theme) -> char {
    if theme.is_ascii() { '/' } else { '▒' }
}

impl Painter<'_> {
    pub(super) fn grounds(&mut self) {
        self.shading();
        self.fog();
        self.layer_tints(|_| true);
        self.paints();
        self.colours();
        self.cage_insides();
    }

    fn shading(&mut self) {
        let shades = self.elements.figures.iter().filter_map(|element| match &element.figure {
            Figure::Shade { cells, hue, .. } => {
                Some(((element.clue, *hue, element.ink), (element, cells)))
            }
            _ => None,
        });
        // A setter shades an area one cell at a time, so cells that look alike are tinted together.
        let areas = shades.into_group_map().into_iter();
        let order = |(clue, hue, ink): (Option<ClueId>, Hue, Option<Ink>)| {
            (clue, hue as u8, ink.map(|it| it.brightness))
        };
        for ((_, hue, _), alike) in areas.sorted_by_key(|(key, _)| order(*key)) {
            let cells = alike.iter().flat_map(|&(_, cells)| cells).copied().collect_vec();
            self.tint(&cells, self.theme.hue(hue), shade_share(alike[0].0, hue, self.theme));
        }
    }

    /// A cage drawn on the grid lines needs to show which side is in.
    fn cage_insides(&mut self) {
        for element in &self.elements.figures {
            if let (Figure::Cage { cells, .. }, false) = (&element.figure, self.is_roomy()) {
                let shown = cells.iter().copied().filter(|&cell| self.scene.shows(cell));
                self.tint_bare(&shown.collect_vec(), self.theme.board.cage, CAGE);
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

    /// Tints the wanted cells that the player has marked as shaded or as unshaded. On a terminal
    /// without tints, shaded cells are hatched, and `rims` gives unshaded ones a dot.
    pub(super) fn layer_tints(&mut self, is_wanted: impl Fn(&Cell) -> bool) {
        for (mut cells, hue) in self.scene.shaded() {
            cells.retain(&is_wanted);
            self.tint(&cells, self.theme.hue(hue), SHADED);
            for spot in
                self.scale.patch(&cells).into_iter().filter(|_| self.theme.paper().is_none())
            {
                self.canvas.put(spot, hatching(self.theme), self.theme.hue(hue), Rank::Outline);
            }
        }
        let unshaded = self.shape.cells().filter(|it| is_wanted(it) && self.scene.is_unshaded(*it));
        self.tint(&unshaded.collect_vec(), self.theme.hue(UNSHADED), UNSHADED_SHARE);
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

    /// Several colours share a cell in stripes, with one stripe left for its paint if it has one.
    /// The line between cells takes the colours that they have in common, so that a colour makes
    /// one area.
    fn colours(&mut self) {
        let marks = self.scene.marks;
        let coloured = marks.colours.iter().filter(|(_, colours)| !colours.is_empty());
        for spot in self.scale.patch(&coloured.map(|(cell, _)| cell).collect_vec()) {
            let cells = self.scale.cells_at(spot);
            let shared = cells.clone().map(|cell| marks.colours[cell]).reduce(BitAnd::bitand);
            let shared = shared.unwrap_or_default();
            let painted = usize::from(cells.clone().any(|it| marks.position.paints[it].is_some()));
            let along = (spot.x - 1).rem_euclid(self.scale.across).min(self.scale.across - 2);
            let stripe =
                along as usize * (painted + shared.len()) / (self.scale.across - 1) as usize;
            if let Some(number) = stripe.checked_sub(painted).and_then(|at| shared.iter().nth(at)) {
                self.wash([spot], self.theme.colour(number), COLOUR);
            }
        }
    }

    pub(super) fn tint(&mut self, cells: &[Cell], style: Style, share: f32) {
        self.wash(self.scale.patch(cells), style, share);
    }

    /// Tints only what has no tint yet, since a second coat would change a colour that matters.
    pub(super) fn tint_bare(&mut self, cells: &[Cell], style: Style, share: f32) {
        let (mut spots, paper) = (self.scale.patch(cells), self.theme.paper());
        spots.retain(|&spot| self.canvas.tile(spot).map(|tile| tile.ground) == paper);
        self.wash(spots, style, share);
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
