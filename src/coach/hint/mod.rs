//! The easiest next deduction, explained.
