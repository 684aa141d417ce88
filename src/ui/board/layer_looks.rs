//! How pens and the marks on layers look, on either board.

use itertools::Itertools;

use super::Scene;
use crate::colour::Hue;
use crate::english::capitalised;
use crate::game::{Pen, PenPlace};
use crate::grid::{Cell, Layer, On, Purpose};
use crate::puzzle::Puzzle;

/// The tint of a cell that is marked as not shaded.
pub const UNSHADED: Hue = Hue::Green;

/// A pen's hue. The first pen's is unlike the cursor, a wall, a conflict and the commonest lines.
pub fn pen_hue(pen: Pen) -> Hue {
    use Hue::*;
    const HUES: [Hue; Pen::COUNT as usize] =
        [Orange, Green, Blue, Pink, Teal, Purple, Yellow, Red, Grey];
    HUES[usize::from(pen.number() - 1)]
}

/// The layers of the answer that turn cells on and off, each with its tint.
pub fn shadings(puzzle: &Puzzle) -> impl Iterator<Item = (&Layer, Hue)> {
    let layers = puzzle.rulebook.formula.layers().map(|(_, layer)| layer);
    let hues = [Hue::Grey, Hue::Purple, Hue::Brown, Hue::Blue].into_iter().cycle();
    layers.filter(|layer| is_shading(layer)).zip(hues)
}

pub fn is_shading(layer: &Layer) -> bool {
    layer.on == On::Cells && layer.is_flag() && layer.purpose == Purpose::Answer
}

impl Scene<'_> {
    /// The cells that each shading turns on, with its tint.
    pub fn shaded(&self) -> Vec<(Vec<Cell>, Hue)> {
        let cells = |layer: &Layer| {
            let marks = self.marks.position.layers.of(&layer.name);
            marks.filter(|it| it.1 != Layer::OFF).filter_map(|it| it.0.cell()).collect()
        };
        shadings(self.puzzle).map(|(layer, hue)| (cells(layer), hue)).collect()
    }

    /// Whether a cell is marked as off in at least one shading layer, and as on in none.
    pub fn is_unshaded(&self, cell: Cell) -> bool {
        let mark = |(layer, _): (&Layer, _)| self.marks.position.layers.get(&layer.name, cell);
        shadings(self.puzzle).filter_map(mark).max() == Some(Layer::OFF)
    }

    /// A few characters for each mark on a cell that no tint shows: `★`, `Far`, `=12` or `h3`.
    pub fn layer_signs(&self, cell: Cell) -> Vec<String> {
        let sign = |(_, layer): (_, &Layer)| {
            let value = self.marks.position.layers.get(&layer.name, cell)?;
            Some(match (layer.value_name(value), layer.purpose, value) {
                _ if is_shading(layer) => return None,
                (Some(word), ..) if word.chars().count() <= 4 => capitalised(word),
                (Some(word), ..) => capitalised(word).chars().take(3).collect(),
                (None, Purpose::Hidden, 0) => "✕".to_owned(),
                (None, Purpose::Hidden, 1) => "★".to_owned(),
                (None, Purpose::Hidden, _) => format!("★{value}"),
                (None, Purpose::Derived, _) => format!("={value}"),
                (None, Purpose::Answer, _) => format!("{}{value}", initial(layer)),
            })
        };
        self.puzzle.rulebook.formula.layers().filter_map(sign).collect()
    }

    /// The number on each line of a layer that has more values than on and off.
    pub fn link_numbers(&self) -> Vec<(PenPlace, Pen, i64)> {
        let numbered = Pen::owned(self.puzzle).filter(|(_, layer)| !layer.is_flag());
        let marks = numbered.flat_map(|(pen, layer)| {
            let lines = self.marks.position.layers.of(&layer.name).filter(|it| it.1 != Layer::OFF);
            lines.filter_map(move |(place, value)| Some((PenPlace::of_pair(place)?, pen, value)))
        });
        marks.collect_vec()
    }
}

pub fn initial(layer: &Layer) -> String {
    layer.name.chars().take(1).collect()
}
