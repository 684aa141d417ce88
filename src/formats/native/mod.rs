//! Puzzle and position files.
