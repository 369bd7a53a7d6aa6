//! Handles to what a map holds.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::atomic::{AtomicU64, Ordering},
};

/// A province's place in its map, in file order. It serves in every map whose provinces have the same ids in the same
/// order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProvinceId {
    pub(crate) place: u32,
    pub(crate) roster: Roster,
}

/// A country's place in its map, in file order. It serves in every map that has the same provinces, and this country
/// in this place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CountryId {
    pub(crate) place: u16,
    roster: Roster,
}

impl ProvinceId {
    /// The place, from 0: an index for a game's own tables.
    pub fn index(self) -> usize {
        self.place as usize
    }
}

impl CountryId {
    /// The place, from 0: an index for a game's own tables.
    pub fn index(self) -> usize {
        usize::from(self.place)
    }
}

/// A fingerprint of a map's province ids, by which a handle from another map is known. The default is that of ground
/// which is no map's yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Roster(u32);

impl Roster {
    pub fn of(ids: impl IntoIterator<Item = impl Hash>) -> Self {
        let mut hasher = DefaultHasher::new();
        ids.into_iter().for_each(|id| id.hash(&mut hasher));
        Self(hasher.finish() as u32)
    }

    pub fn province(self, place: u32) -> ProvinceId {
        ProvinceId { place, roster: self }
    }

    /// The place of `province`, if it is of this roster.
    pub fn index(self, province: ProvinceId) -> Option<usize> {
        (province.roster == self).then_some(province.index())
    }

    /// The handle of the country that files call `id`.
    pub fn country(self, place: u16, id: &str) -> CountryId {
        CountryId { place, roster: Self::of([(self, id)]) }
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
