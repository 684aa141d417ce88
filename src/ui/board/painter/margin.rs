//! The cells outside the grid, and the holes in it. Each has one short row to write in.

use itertools::Itertools;
use ratatui::style::{Modifier, Style};

use super::Painter;
use super::words::{StyledText, length};
use crate::game::{BoardCell, Mode};
use crate::ui::board::ShownFirst;
use crate::ui::board::canvas::Rank;
use crate::ui::board::scale::Spot;

// How much of its colour each takes.

const OPEN: f32 = 0.1;
const COLOUR: f32 = 0.38;
const SELECTED: f32 = 0.3;
const CURSOR: f32 = 0.55;

impl Painter<'_> {
    /// Where a cell's digit goes, in the grid or outside it.
    pub(super) fn centre(&self, cell: BoardCell) -> Spot {
        let nearest = cell.nearest_in_grid(self.shape);
        let (inside, beyond) =
            (self.scale.centre(nearest), self.scale.nearest(cell.centre(), self.shape));
        let step = BoardCell::from(nearest).step_to(cell);
        Spot {
            x: if step.right == 0 { inside.x } else { beyond.x },
            y: if step.down == 0 { inside.y } else { beyond.y },
        }
    }

    pub(super) fn margin_cells(&mut self) {
        let (scene, styles) = (self.scene, &self.theme.board);
        for cell in scene.open_margin() {
            self.wash(self.margin_row(cell), self.theme.dim, OPEN);
            self.canvas.put(self.centre(cell), '·', styles.grid, Rank::Outline);
        }
        for cell in scene.jotted_outside() {
            let (row, colours) = (self.margin_row(cell), scene.marks.jottings[&cell].colours);
            for (index, &spot) in row.iter().enumerate() {
                if let Some(colour) = colours.iter().nth(index * colours.len() / row.len()) {
                    self.wash([spot], self.theme.colour(colour), COLOUR);
                }
            }
            let mut words = self.margin_words(cell);
            if length(&words) > row.len() as i32 {
                while length(&words) >= row.len() as i32 && words.pop().is_some() {}
                words.push(("…".to_owned(), self.theme.warning));
            }
            self.write_words(self.centre(cell).moved(-length(&words) / 2, 0), &words);
        }
        for &cell in &scene.margin_selection {
            let share = if scene.margin_cursor == Some(cell) { CURSOR } else { SELECTED };
            self.wash(self.margin_row(cell), styles.cursor, share);
            for spot in self.margin_row(cell).into_iter().filter(|_| self.theme.paper().is_none()) {
                if let Some(tile) = self.canvas.tile_mut(spot) {
                    tile.style = Style::new().add_modifier(Modifier::REVERSED);
                }
            }
        }
    }

    fn margin_row(&self, cell: BoardCell) -> Vec<Spot> {
        let (centre, reach) = (self.centre(cell), self.scale.margin_reach());
        centre.moved(-reach, 0).through(centre.moved(reach, 0)).collect()
    }

    fn margin_words(&self, cell: BoardCell) -> Vec<StyledText> {
        let marks = self.scene.marks;
        if let Some(entry) = marks.entry(cell) {
            return vec![(entry.to_string(), self.theme.board.entry)];
        }
        let pencilled = |(mode, kind)| self.row_of(cell, &marks.pencilled(cell, mode), kind);
        let kinds = [(Mode::Corner, ShownFirst::Corner), (Mode::Centre, ShownFirst::Centre)];
        let colours = marks.jottings[&cell].colours.iter().filter(|_| self.theme.paper().is_none());
        let letters = colours.map(|colour| self.colour_letter(colour));
        kinds.into_iter().flat_map(pencilled).chain(letters).collect_vec()
    }
}
