//! What is kept on disk: saved games, settings and the library of puzzles.

pub mod atomic;
pub mod bundled;
mod home;
mod library;
mod own;
mod saves;
mod settings;
pub mod short_link;
pub mod source;

pub use home::Home;
pub use library::{Entry, Progress};
pub use own::{OwnEntry, OwnPuzzle};
pub use saves::{NewReading, Offer, Opened, SaveError, Saver};
pub use settings::{Assignment, Flag, LEVELS, Pick, Picked, Settings};
