//! The mode for shading, and for any other layer on cells whose values fit on the number keys.

use itertools::Itertools;

use super::Said;
use super::tools::{Brush, Tools};
use crate::game::{Edit, Game, Mode};
use crate::grid::{Cell, Layer, On, Purpose};
use crate::ui::widgets::Notice;

/// The layers that the mode goes through, those of the answer first.
pub fn layers(game: &Game) -> Vec<&Layer> {
    let layers = game.puzzle().rulebook.formula.layers().map(|(_, layer)| layer);
    let has_keys = |layer: &&Layer| {
        layer.on == On::Cells && *layer.values.start() >= 0 && *layer.values.end() <= 9
    };
    let rank = |it: &&Layer| (it.purpose != Purpose::Answer, it.purpose == Purpose::Derived);
    layers.filter(has_keys).sorted_by_key(rank).collect()
}

/// Each number key with the value that it marks. On and off are side by side, on 1 and 2.
pub fn keys(layer: &Layer) -> Vec<(u8, i64)> {
    let own = || layer.values.clone().map(|value| (value as u8, value)).collect();
    if layer.is_flag() { vec![(1, 1), (2, Layer::OFF)] } else { own() }
}

/// "shaded", "not shaded", "farmer" or "3".
pub fn value_words(layer: &Layer, value: i64) -> String {
    match (layer.value_name(value), layer.is_flag(), value) {
        (Some(word), ..) => word.to_owned(),
        (None, true, Layer::OFF) => format!("not {}", layer.words()),
        (None, true, _) => layer.words(),
        (None, false, _) => value.to_string(),
    }
}

impl Tools {
    pub fn layer<'g>(&self, game: &'g Game) -> Option<&'g Layer> {
        let layers = layers(game);
        layers.get(self.layer_index % layers.len().max(1)).copied()
    }

    /// Enters the mode or, within it, goes on to the next layer.
    pub(super) fn next_layer(&mut self, game: &Game) -> Said {
        if self.layer(game).is_none() {
            return Some(Notice::refusal("no shading is checked in this puzzle; use the colours"));
        }
        self.layer_index += usize::from(self.mode == Mode::Layer);
        self.mode = Mode::Layer;
        None
    }

    /// The value that a stroke from `cell` spreads: the cell's own mark, or else the layer's
    /// greatest.
    pub(super) fn value_from(&self, cell: Cell, game: &Game) -> Option<i64> {
        let layer = self.layer(game)?;
        game.position().layers.get(&layer.name, cell).or(Some(*layer.values.end()))
    }

    /// Marks the value that a number key stands for. 0 erases, unless it is one of the layer's
    /// keys.
    pub(super) fn enter_value(&mut self, number: u8, game: &mut Game) -> Said {
        let layer = self.layer(game)?;
        let value = keys(layer).into_iter().find(|it| it.0 == number).map(|it| it.1);
        let name = layer.name.clone();
        match value {
            None if number > 0 => Some(Notice::refusal(format!("there is no {number} to enter"))),
            _ if self.brush.is_some() => {
                self.brush = Some(Brush::Value(value));
                self.spread(game.selection().cursor, game)
            }
            Some(value) => self.edit(Edit::ToggleLayer(name, value), game),
            None => self.edit(Edit::Layer(name, None), game),
        }
    }
}
