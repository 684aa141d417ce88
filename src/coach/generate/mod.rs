//! Making puzzles that a person can solve.
