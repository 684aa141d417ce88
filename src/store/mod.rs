//! What is kept on disk: saved games, taught rules, settings and the library of puzzles.

pub mod assistant;
pub mod atomic;
pub mod bundled;
mod home;
mod library;
mod own;
mod saves;
mod settings;
pub mod short_link;
pub mod source;
mod taught;

pub use home::Home;
pub use library::{GameProgress, LibraryEntry};
pub use own::{OwnEntry, OwnPuzzle};
pub use saves::{
    NewReading, Offer, Opened, SaveError, Saver, TeachingError, TeachingJob, TeachingResult,
};
pub use settings::{Flag, LEVELS, Pick, Picked, SettingValue, Settings};
