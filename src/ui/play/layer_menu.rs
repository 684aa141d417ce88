//! Marking any layer at the cursor, by way of a menu or a typed number.

use itertools::Itertools;

use super::dialog::{PlayChoice, PlayDialog};
use super::layer_mode::value_words;
use super::{Play, Said};
use crate::game::{Edit, Game, Pen};
use crate::grid::{Layer, On, Place, Purpose};
use crate::ui::widgets::{MenuItem, Notice};

impl Play {
    /// Marks a hidden choice such as the Bishop or, where there is none, anything else.
    pub(super) fn mark_hidden_layer(&mut self) -> Said {
        let (hidden, others): (Vec<_>, _) =
            targets(&self.game).into_iter().partition(|it| it.0.purpose == Purpose::Hidden);
        let refusal = "this puzzle has no hidden choice to mark";
        self.ask_which(if hidden.is_empty() { others } else { hidden }, refusal)
    }

    pub(super) fn mark_any_layer(&mut self) -> Said {
        self.ask_which(targets(&self.game), "this puzzle has no role or other value to mark")
    }

    fn ask_which(&mut self, targets: Vec<(Layer, Place)>, refusal: &str) -> Said {
        let item = |((layer, place), number): (&(Layer, Place), usize)| {
            let marked = self.game.position().layers.get(&layer.name, *place);
            let marked = marked.map(|value| value_words(layer, value)).unwrap_or_default();
            let name = if place.cell().is_some() { layer.words() } else { layer.subject(*place) };
            MenuItem::new(
                PlayChoice::Layer(layer.clone(), *place),
                format!("{number} {name}"),
                marked,
            )
        };
        match &targets[..] {
            [] => Some(Notice::refusal(refusal)),
            [(layer, place)] => self.ask_value(layer, *place),
            several => {
                let title = format!("Mark {}", self.game.selection().cursor);
                self.ask(PlayDialog::list(title, several.iter().zip(1..).map(item).collect()))
            }
        }
    }

    /// Asks for a layer's value at `place`. On a cell, a layer with just two values cycles through
    /// them without asking.
    pub(super) fn ask_value(&mut self, layer: &Layer, place: Place) -> Said {
        let (low, high) = (*layer.values.start(), *layer.values.end());
        let (name, subject) = (layer.name.clone(), layer.subject(place));
        if place.cell().is_some() && high - low < 2 {
            return self.tools.edit(Edit::CycleLayer(name), &mut self.game);
        }
        if layer.value_names.is_empty() {
            let title = format!("{subject}: {low} to {high}, or nothing");
            return self.ask(PlayDialog::number(title, PlayChoice::TypedValue(name, place)));
        }
        let values = layer.values.clone().map(Some).chain([None]);
        let items = values.zip(1..).map(|(value, number)| {
            let words = value.map_or("unmarked".to_owned(), |value| value_words(layer, value));
            MenuItem::new(
                PlayChoice::Value(name.clone(), place, value),
                format!("{number} {words}"),
                "",
            )
        });
        self.ask(PlayDialog::list(subject, items.collect()))
    }

    /// If `place` is a cell, every selected cell is marked.
    pub(super) fn mark_value(&mut self, name: String, place: Place, value: Option<i64>) -> Said {
        let edit = match place {
            Place::Cell(_) => Edit::Layer(name, value),
            _ => Edit::SetLayer(name, place, value),
        };
        self.tools.edit(edit, &mut self.game)
    }
}

/// The layers and places that can be marked from the cursor's cell. On-or-off layers that a pen
/// draws are left out.
fn targets(game: &Game) -> Vec<(Layer, Place)> {
    let (puzzle, cursor) = (game.seen(), game.selection().cursor);
    let is_drawn = |layer: &Layer| {
        layer.is_flag() && Pen::owned(game.puzzle()).any(|(_, owner)| owner.name == layer.name)
    };
    let places = |layer: &Layer| match layer.on {
        On::Cells => vec![cursor.into()],
        On::Grid => vec![Place::Grid],
        On::Sides | On::Steps => {
            let others = puzzle.grid.shape.near(cursor, layer.on.steps());
            others.map(|other| Place::pair(cursor, other)).collect_vec()
        }
    };
    let layers = puzzle.rulebook.formula.layers().map(|it| it.1).filter(|layer| !is_drawn(layer));
    layers.flat_map(|layer| places(layer).into_iter().map(|it| (layer.clone(), it))).collect()
}
