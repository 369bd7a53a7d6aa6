//! Two jobs at once, where there are threads. A browser has none.

/// Runs `there` on another thread while `here` runs on this one, or after it if that is not worth a thread.
pub(crate) fn both<A, B: Send>(is_worth_it: bool, here: impl FnOnce() -> A, there: impl Fn() -> B + Sync) -> (A, B) {
    std::thread::scope(|scope| {
        let helper = is_worth_it.then(|| std::thread::Builder::new().spawn_scoped(scope, &there).ok()).flatten();
        (here(), helper.and_then(|helper| helper.join().ok()).unwrap_or_else(&there))
    })
}
