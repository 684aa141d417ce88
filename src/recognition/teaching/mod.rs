//! Teaching a puzzle the rules that were not recognised. A `brief` says what is missing, somebody
//! writes an *answer* in the rule language, and `examination` tests that against the setter's
//! solution and counts the solutions that it leaves.
//!
//! Nothing here prints a digit of the solution, nor a conflict's words, which would quote them.

mod accounting;
mod brief;
mod examination;
mod reply;
mod warnings;

pub use self::brief::{brief, brief_again, unchecked_sentences};
pub use self::examination::{Examination, Outcome, Secrecy, examine};
pub use self::reply::answer_in;
