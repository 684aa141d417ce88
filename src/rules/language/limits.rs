//! What the language refuses as too large. docs/rule-language.md states these for setters.

/// Bytes in one expression or message.
pub const LENGTH: usize = 20_000;
/// Bytes in all of a file's definitions.
pub const TOTAL_LENGTH: usize = 200_000;
/// Brackets, operators and loops within one another in one expression.
pub const NESTING: usize = 64;
/// The depth of nesting, counted through calls of defined functions.
pub const CALL_DEPTH: usize = 200;
/// Members of one `range`.
pub const RANGE: usize = 100_000;
/// Lists within lists.
pub const LIST_DEPTH: usize = 16;
/// The absolute value that any number may reach. Two such can be added without overflow.
pub const MAGNITUDE: u64 = 1_000_000_000_000_000_000;
/// Unrolling steps for a whole puzzle.
pub const STEPS: usize = 3_000_000;
/// [`crate::formula::Formula::weight`] for a whole puzzle.
pub const WEIGHT: usize = 1_000_000;
/// [`crate::formula::Formula::depth`], which the evaluator and the solver need stack for.
pub const FORMULA_DEPTH: usize = 600;
/// Functions in one file, and kinds.
pub const DEFINITIONS: usize = 1_000;
/// Entries in `[unknown]`, and in `[layer]`.
pub const UNKNOWNS: usize = 16;
/// Values that one unknown or layer may take.
pub const UNKNOWN_VALUES: u64 = 128;
