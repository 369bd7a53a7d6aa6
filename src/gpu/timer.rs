//! Times passes on the GPU's own clock.

use miniquad::gl;

use super::Gpu;

/// One query for each mark, the last still running.
pub(super) type Timer = Vec<(&'static str, u32)>;

impl Gpu {
    /// Names the work from here to the next mark, for a profile.
    pub(crate) fn mark(&self, pass: &'static str) {
        let Some(queries) = &mut *self.0.timer.borrow_mut() else { return };
        let mut query = 0;
        // SAFETY: the context is current, and the last query is the only one running.
        self.with(|_| unsafe {
            if !queries.is_empty() {
                gl::glEndQuery(gl::GL_TIME_ELAPSED);
            }
            gl::glGenQueries(1, &raw mut query);
            gl::glBeginQuery(gl::GL_TIME_ELAPSED, query);
        });
        queries.push((pass, query));
    }

    /// Runs `work`, and gives the milliseconds that the GPU took after each of its marks.
    pub(crate) fn profile<R>(&self, work: impl FnOnce() -> R) -> (R, Vec<(&'static str, f64)>) {
        self.0.timer.replace(Some(Timer::new()));
        let result = work();
        let queries = self.0.timer.take().unwrap_or_default();
        // SAFETY: `mark` made these queries; asking for a result waits for it.
        let times = self.with(|_| unsafe {
            if !queries.is_empty() {
                gl::glEndQuery(gl::GL_TIME_ELAPSED);
            }
            let read = |&(pass, query): &(&'static str, u32)| {
                let mut nanoseconds = 0;
                gl::glGetQueryObjectui64v(query, gl::GL_QUERY_RESULT, &raw mut nanoseconds);
                gl::glDeleteQueries(1, &raw const query);
                (pass, nanoseconds as f64 / 1e6)
            };
            queries.iter().map(read).collect()
        });
        (result, times)
    }

    /// Waits until the GPU has done all that it was given.
    pub(crate) fn finish(&self) {
        // SAFETY: the context is current.
        self.with(|_| unsafe { gl::glFinish() });
    }
}
