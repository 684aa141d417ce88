//! Using a second core.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// The stack of a thread that solves or evaluates, both of which recurse as deep as the formula is.
pub const STACK_BYTES: usize = 64 << 20;

pub fn has_one_core() -> bool {
    thread::available_parallelism().is_ok_and(|cores| cores.get() == 1)
}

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

/// `work` on each item, in order. Either core takes the next item when it is free.
pub fn map_on_two_cores<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let next = AtomicUsize::new(0);
    let take = || {
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indexes.map_while(|index| Some((index, work(items.get(index)?)))).collect::<Vec<_>>()
    };
    let (mut done, others) = side_by_side(take, take);
    done.extend(others);
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
