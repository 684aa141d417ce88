//! The terminal player: event, command, state, frame. Nothing here decides what a rule means.

pub mod board;
pub mod theme;
