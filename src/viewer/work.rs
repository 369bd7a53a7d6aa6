//! Something slow, done on a thread where there are any, and else once the window has had time to say so.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::{Result, anyhow};

use super::host::IS_PAGE;

pub struct Work<T> {
    /// What to tell the user meanwhile.
    pub what: &'static str,
    waiting: Option<Box<dyn FnOnce() + Send>>,
    frames: u32,
    result: Receiver<Result<T>>,
}

impl<T: Send + 'static> Work<T> {
    pub fn new(what: &'static str, job: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let mut waiting = Some(Box::new(move || drop(sender.send(job()))) as Box<dyn FnOnce() + Send>);
        waiting.take_if(|_| !IS_PAGE).map(std::thread::spawn);
        Self { what, waiting, frames: 0, result }
    }

    /// To be called once a frame.
    pub fn poll(&mut self) -> Option<Result<T>> {
        self.frames += 1;
        self.waiting.take_if(|_| self.frames > 3).into_iter().for_each(|job| job());
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(anyhow!("{} failed", self.what))),
        }
    }
}
