//! Using a second core.

use std::sync::Mutex;
use std::{panic, thread};

/// The stack of a thread that solves or evaluates, both of which recurse as deep as the formula is.
pub const STACK_BYTES: usize = 64 << 20;

/// Runs two tasks at once, or in turn if the system has no thread to spare.
pub fn side_by_side<A, B: Send>(
    first: impl FnOnce() -> A,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    let second = Mutex::new(Some(second));
    let run_second = || second.lock().ok().and_then(|mut task| task.take()).map(|task| task());
    thread::scope(|scope| {
        let helper = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run_second);
        let own = first();
        let other = match helper {
            Ok(helper) => helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            Err(_) => run_second(),
        };
        (own, other.expect("only one thread takes the task"))
    })
}
