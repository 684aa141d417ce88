//! A game in progress: marks, moves, history and the clock. Nothing here knows a key.

mod marks;

pub use marks::{Colours, Marks};
