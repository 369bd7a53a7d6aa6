//! Handles to what a map holds.

use std::sync::atomic::{AtomicU64, Ordering};

/// A province's place in its map, in file order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProvinceId(pub(crate) u32);

/// A country's place in its map, in file order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CountryId(pub(crate) u16);

impl ProvinceId {
    /// The place, from 0: an index for a game's own tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl CountryId {
    /// The place, from 0: an index for a game's own tables.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Names one state of some data. No two states share one, even in different maps, so a renderer that has seen a
/// revision has nothing to upload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(u64);

impl Revision {
    pub fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Default for Revision {
    fn default() -> Self {
        Self::next()
    }
}
