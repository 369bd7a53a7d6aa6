//! A value over time.

use super::calendar::ALWAYS;

/// What it is set to, and when, in any order. Of two for one day, the later counts.
#[derive(Clone, Debug)]
pub(super) struct Series<T>(pub Vec<(f64, T)>);

impl<T> Default for Series<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Series<T> {
    pub fn set(&mut self, time: f64, value: T) {
        self.0.push((time, value));
    }

    pub fn at(&self, time: f64) -> Option<&T> {
        self.0.iter().filter(|entry| entry.0 <= time).max_by(|a, b| a.0.total_cmp(&b.0)).map(|entry| &entry.1)
    }

    pub fn times(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|entry| entry.0)
    }
}

impl<T: Clone + Default + PartialEq> Series<T> {
    /// What it is once all up to `settled` has happened, at `ALWAYS`, and then each true change, in order.
    pub fn changes(&self, settled: f64) -> Vec<(f64, T)> {
        let mut later = Vec::from_iter(self.0.iter().filter(|entry| entry.0 > settled));
        later.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut changes = vec![(ALWAYS, self.at(settled).cloned().unwrap_or_default())];
        changes.extend(later.chunk_by(|a, b| a.0 == b.0).map(|day| day[day.len() - 1].clone()));
        changes.dedup_by(|next, last| next.1 == last.1);
        changes
    }
}
