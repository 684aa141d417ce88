//! The language in which a puzzle file defines rules of its own.

/// A puzzle's `[define]`, `[unknown]` and `[kind.*]` tables.
#[derive(Clone, Debug, Default)]
pub struct Definitions {}
