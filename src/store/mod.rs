//! What is kept on disk: saved games, settings and the library of puzzles.

pub mod bundled;
pub mod short_link;
pub mod source;
