//! The edits that mark a layer, by its name or through the pen that it owns.

use super::editing::Editing;
use super::{Pen, PenMark, PenPlace, Refusal};
use crate::grid::{Layer, Place};

impl Editing<'_> {
    pub(super) fn set_layer(
        &mut self,
        name: &str,
        place: Place,
        value: Option<i64>,
    ) -> Result<(), Refusal> {
        let layer = self.layer(name)?;
        if !layer.on.has(place, &self.game.puzzle().grid) {
            return Err(Refusal::OffGrid);
        }
        if let Some(value) = value.filter(|value| !layer.values.contains(value)) {
            return Err(Refusal::NoSuchValue(layer.subject(place), value));
        }
        self.marks.position.layers.set(name, place, value);
        Ok(())
    }

    pub(super) fn set_selected(&mut self, name: &str, value: Option<i64>) -> Result<(), Refusal> {
        let mut cells = self.playable_selection()?.into_iter();
        cells.try_for_each(|cell| self.set_layer(name, cell.into(), value))
    }

    pub(super) fn toggle_layer(&mut self, name: &str, value: i64) -> Result<(), Refusal> {
        let has_it = |cell| self.marks.position.layers.get(name, cell) == Some(value);
        let all_have_it = self.playable_selection()?.into_iter().all(has_it);
        self.set_selected(name, (!all_have_it).then_some(value))
    }

    pub(super) fn cycle_layer(&mut self, name: &str) -> Result<(), Refusal> {
        let values = &self.layer(name)?.values;
        let next = match self.marks.position.layers.get(name, self.game.selection().cursor) {
            None => Some(*values.end()),
            Some(value) => Some(value - 1).filter(|lower| values.contains(lower)),
        };
        self.set_selected(name, next)
    }

    pub(super) fn draw(
        &mut self,
        places: &[PenPlace],
        pen: Pen,
        mark: Option<PenMark>,
    ) -> Result<(), Refusal> {
        let puzzle = self.game.puzzle();
        for &at in places {
            match pen.claim(at, puzzle) {
                Some((layer, place)) => {
                    self.set_layer(&layer.name, place, mark.map(|mark| mark.value(layer)))?;
                }
                None => _ = self.marks.set_free_pen_mark(at, pen, mark),
            }
        }
        Ok(())
    }

    fn layer(&self, name: &str) -> Result<&Layer, Refusal> {
        let formula = &self.game.puzzle().rulebook.formula;
        let id = formula.layer_named(name).ok_or_else(|| Refusal::NoSuchLayer(name.to_owned()))?;
        Ok(formula.layer(id))
    }
}
