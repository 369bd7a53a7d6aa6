//! Times passes on the GPU's own clock.

use miniquad::gl;

use super::device::Gpu;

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

    /// Runs `work`, and gives the milliseconds that the GPU took after its marks of each name.
    pub(crate) fn profile<R>(&self, work: impl FnOnce() -> R) -> (R, Vec<(&'static str, f64)>) {
        self.0.timer.replace(Some(Vec::new()));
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
            let mut times: Vec<(&'static str, f64)> = Vec::new();
            for (pass, time) in queries.iter().map(read) {
                match times.iter_mut().find(|known| known.0 == pass) {
                    Some(known) => known.1 += time,
                    None => times.push((pass, time)),
                }
            }
            times
        });
        (result, times)
    }

    /// Waits until the GPU has done all that it was given.
    pub(crate) fn finish(&self) {
        // SAFETY: the context is current.
        self.with(|_| unsafe { gl::glFinish() });
    }
}
