//! The puzzles that ship inside the program.
