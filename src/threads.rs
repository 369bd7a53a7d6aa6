//! Several jobs at once, where there are threads. A browser has none.

use std::sync::Mutex;

/// Work that waits for memory gains nothing from more.
pub(crate) const MOST_THREADS: usize = 8;

/// Runs `there` on another thread while `here` runs on this one, or after it if that is not worth a thread.
pub(crate) fn both<A, B: Send>(is_worth_it: bool, here: impl FnOnce() -> A, there: impl Fn() -> B + Sync) -> (A, B) {
    std::thread::scope(|scope| {
        let helper = is_worth_it.then(|| std::thread::Builder::new().spawn_scoped(scope, &there).ok()).flatten();
        (here(), helper.and_then(|helper| helper.join().ok()).unwrap_or_else(&there))
    })
}

/// Does `work` on each of `jobs`, in any order.
pub(crate) fn each<T>(jobs: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let (threads, jobs) =
        (if jobs.len() > 1 { cores().min(jobs.len()).min(MOST_THREADS) } else { 1 }, Mutex::new(jobs));
    let drain = || std::iter::from_fn(|| jobs.lock().ok()?.next()).for_each(&work);
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, drain)));
        drain();
    });
}

/// All that `work` gives for each of `0..count`, in order. Each should be quick: it takes thousands to be worth a thread.
#[cfg(feature = "edit")]
pub(crate) fn gather<I: IntoIterator<Item: Send>>(count: usize, work: impl Fn(usize) -> I + Sync) -> Vec<I::Item> {
    let part = |places: std::ops::Range<usize>| {
        let mut results = Vec::new();
        places.for_each(|place| results.extend(work(place)));
        results
    };
    let (mut early, late) = both(count > 20_000, || part(0..count / 2), || part(count / 2..count));
    early.extend(late);
    early
}
