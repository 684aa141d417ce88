//! The terminal player: event, command, state, frame. Nothing here decides what a rule means.

mod aim;
mod app;
pub mod board;
mod boards;
mod commands;
mod drag;
mod editor;
mod input;
mod library;
mod overlay;
pub mod picture;
mod pixels;
mod plan;
mod play;
mod preferences;
mod run;
mod screen;
mod selector;
mod terminal;
#[cfg(test)]
mod tests;
pub mod theme;
mod widgets;

pub use app::{App, Flow, Start};
pub use preferences::Preferences;
pub use run::run;
pub use terminal::Event;
pub use widgets::clock;
