//! Opening a puzzle from wherever it is.
