//! What each mode is called, and which one suits a layer.

use crate::game::Mode;
use crate::grid::{Layer, On};
use crate::ui::board::layer_looks::is_shading;
use crate::ui::commands::Command;

pub fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Digit => "digit",
        Mode::Corner => "corner",
        Mode::Centre => "centre",
        Mode::Colour => "colour",
        Mode::Paint => "paint",
        Mode::Edge => "edges",
        Mode::Pen => "pen",
        Mode::Layer => "shade",
    }
}

/// The command that suits a layer, and a word for it.
pub fn tool_for(layer: &Layer) -> (Command, &'static str) {
    let mode = |mode: Mode| (Command::Mode(mode), mode_name(mode));
    match layer.on {
        On::Sides | On::Steps => mode(Mode::Pen),
        _ if is_shading(layer) => mode(Mode::Layer),
        _ => (Command::Mark, "mark"),
    }
}
