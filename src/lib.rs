//! A terminal player for variant sudoku that understands the rules.

// Each module may use only those listed before it.
mod minimal;
mod spelling;

mod grid;

mod formula;

mod rules;

mod puzzle;

mod solver;

mod coach;

mod game;

mod formats;

mod store;

mod ui;

mod cli;

/// The crate's inside, for its own benchmarks. Not a stable interface.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($room:ident),*) => { $(pub mod $room { pub use crate::$room::*; })* };
    }
    expose!(grid, formula, rules, puzzle, solver, coach, game, formats, store, ui);
}
