//! A terminal player for variant sudoku that understands the rules.
//!
//! As a library it loads a [`Puzzle`], checks a position of it, and solves it:
//!
//! ```
//! use nonomino::{Puzzle, Status};
//!
//! let puzzle: Puzzle = r#"
//!     size = 4
//!     givens = """
//!         12..
//!         ..1.
//!         ...3
//!         .3..
//!     """
//!     [[rule]]
//!     kind = "cage"
//!     cells = "r1c3 r2c3"
//!     value = 4
//! "#
//! .parse()?;
//!
//! let verdict = puzzle.check(r#"digits = "..4.\n....\n....\n....""#, None)?;
//! assert_eq!(verdict.status(), Status::Conflict);
//! assert_eq!(verdict.conflicts()[0].kind(), "cage");
//!
//! let search = puzzle.solve(1, None);
//! assert_eq!(search.solutions()[0].digit(1, 3), Some(3));
//! # Ok::<(), nonomino::Error>(())
//! ```

// Each module may use only those listed before it.
mod colour;
mod english;
mod minimal;
mod spelling;
mod threads;

mod grid;

mod formula;

mod rules;

mod puzzle;

mod picture;

mod solver;

mod coach;

mod game;

mod formats;

mod recognition;

mod store;

mod ui;

mod api;

mod cli;

pub use api::{Conflict, Error, Puzzle, Search, Solution, Status, Verdict};
#[doc(hidden)]
pub use cli::run;

/// The crate's inside, for its own benchmarks. Not a stable interface.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($room:ident),*) => { $(pub mod $room { pub use crate::$room::*; })* };
    }
    expose!(
        colour,
        grid,
        formula,
        rules,
        puzzle,
        picture,
        solver,
        coach,
        game,
        formats,
        recognition,
        store,
        ui
    );
}
