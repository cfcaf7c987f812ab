//! The threads that tdreg works on.
//!
//! There is no pool, so a build script that calls tdreg is left with no thread of it. A panic on a
//! thread goes on in the one that waits for it.
//!
//! ```
//! let numbers = [3, 1, 2];
//! let (least, most) = tdreg_threads::both(|| numbers.iter().min(), || numbers.iter().max());
//! assert_eq!((least, most), (Some(&1), Some(&3)));
//! assert_eq!(tdreg_threads::map(&numbers, |number| number * 10), [30, 10, 20]);
//! ```

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::{io, iter, panic};

/// What the deepest recursion within tdreg's limits needs in an unoptimised build, with room to
/// spare. Only the part that is used takes memory.
const STACK_BYTES: usize = 256 << 20;

/// How many threads can run at once.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Starts a thread whose stack is deep enough for tdreg's limits.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)
}

/// Waits for a thread's result.
pub fn join<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}

/// Does two jobs side by side, or in turn if the system gives no thread.
pub fn both<A: Send, B>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B) -> (A, B) {
    let mut first = Some(first);
    let mut run_first = || first.take().expect("it runs once")();
    let (done, second) = thread::scope(|scope| {
        let (thread, second) = (spawn(scope, &mut run_first), second());
        (thread.map(join), second)
    });
    (done.unwrap_or_else(|_| run_first()), second)
}

/// What `work` gives for each of `items`, in their order, computed on every core.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take = || {
        let position = next.fetch_add(1, Ordering::Relaxed);
        Some((position, work(items.get(position)?)))
    };
    let drain = || Vec::from_iter(iter::from_fn(take));
    let mut results = thread::scope(|scope| {
        let others = (1..cores().min(items.len())).filter_map(|_| spawn(scope, drain).ok());
        let (others, mut results) = (Vec::from_iter(others), drain());
        results.extend(others.into_iter().flat_map(join));
        results
    });
    results.sort_by_key(|&(position, _)| position);
    results.into_iter().map(|(_, result)| result).collect()
}
