//! What is kept on disk: saved games, settings and the library of puzzles.
