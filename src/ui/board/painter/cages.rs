//! Cages: a dotted line just inside roomy cells, and dashes on the grid lines of smaller ones.

use std::collections::BTreeMap;

use itertools::Itertools;
use ratatui::style::Style;

use super::Painter;
use crate::grid::{Cell, CellMap, Step};
use crate::rules::Figure;
use crate::ui::board::canvas::Rank;
use crate::ui::board::glyphs::DOTS;
use crate::ui::board::scale::Spot;

impl<'a> Painter<'a> {
    /// The style of each side that a cage runs along, by the side's middle.
    pub(super) fn caged_sides(&self) -> BTreeMap<Spot, Style> {
        let mut sides = BTreeMap::new();
        for (cells, style) in self.cages().filter(|_| !self.is_roomy()) {
            for &cell in cells.iter().filter(|&&cell| self.scene.shows(cell)) {
                let open =
                    Step::ORTHOGONAL.into_iter().filter(|&side| !self.holds(cells, cell, side));
                sides.extend(open.map(|side| (self.scale.crossing(cell, side), style)));
            }
        }
        sides
    }

    pub(super) fn cage_outlines(&mut self) {
        if !self.is_roomy() {
            return;
        }
        let mut taken: CellMap<bool> = CellMap::new(self.shape);
        for (cells, style) in self.cages() {
            let shown = cells.iter().copied().filter(|&cell| self.scene.shows(cell)).collect_vec();
            // A cage that overlaps another runs further in.
            let inset = if shown.iter().any(|&cell| taken[cell]) { 2 } else { 0 };
            for cell in shown {
                taken[cell] = true;
                self.outline_in(cell, cells, inset, style);
            }
        }
    }

    /// Lit cages come last, to be drawn on top.
    fn cages(&self) -> impl Iterator<Item = (&'a [Cell], Style)> + use<'a> {
        let cages = self.elements.figures.iter().filter_map(|element| match &element.figure {
            Figure::Cage { cells, .. } => {
                Some((&cells[..], self.style_of(element, self.theme.board.cage)))
            }
            _ => None,
        });
        let is_lit =
            |(_, style): &(&[Cell], Style)| !self.is_roomy() && *style == self.theme.board.lit;
        cages.sorted_by_key(is_lit)
    }

    fn holds(&self, cells: &[Cell], from: Cell, step: Step) -> bool {
        self.shape.step(from, step).is_some_and(|cell| cells.contains(&cell))
    }

    /// The part of a cage's outline that lies in one cell, `inset` dots from its sides.
    fn outline_in(&mut self, cell: Cell, cells: &[Cell], inset: i32, style: Style) {
        let (first, last) = self.scale.inside(cell);
        let (wide, high) = (2 * (self.scale.across - 1), 4 * (self.scale.down - 1));
        let around = [-1, 0, 1]
            .map(|down| [-1, 0, 1].map(|right| self.holds(cells, cell, Step::new(down, right))));
        let zone = |place: i32, length: i32| {
            usize::from(place >= inset) + usize::from(place >= length - inset)
        };
        let is_inside = |x: i32, y: i32| {
            let (row, col) = (zone(y, high), zone(x, wide));
            around[row][col] && around[row][1] && around[1][col]
        };
        let is_on_outline = |x: i32, y: i32| {
            let is_deep = |place: i32, length: i32| inset < place && place < length - 1 - inset;
            !(is_deep(x, wide) && is_deep(y, high))
                && is_inside(x, y)
                && Step::RING
                    .iter()
                    .any(|s| !is_inside(x + i32::from(s.right), y + i32::from(s.down)))
        };
        for spot in first.through(last) {
            let (left, top) = (2 * (spot.x - first.x), 4 * (spot.y - first.y));
            let dots = DOTS.iter().zip(top..).flat_map(|(row, y)| {
                row.iter()
                    .zip(left..)
                    .filter(move |&(_, x)| is_on_outline(x, y))
                    .map(|(bit, _)| bit)
            });
            self.dot(spot, dots.sum(), style, Rank::Outline);
        }
        // The sides carry on across the grid line below, which is a whole row high.
        for x in [inset, wide - 1 - inset]
            .into_iter()
            .filter(|&x| is_on_outline(x, high - 1) && is_on_outline(x, high))
        {
            let dots = DOTS.iter().map(|row| row[x as usize % 2]).sum();
            self.dot(Spot { x: first.x + x / 2, y: last.y + 1 }, dots, style, Rank::Grid);
        }
    }
}
