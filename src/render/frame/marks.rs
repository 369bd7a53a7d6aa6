//! What a game lays over the map that is no part of it.

use super::mode::Modes;
use crate::{CountryId, Map, ProvinceId, map::ids::Revision};

/// Ground to outline, with no line inside it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Highlight {
    /// Nothing.
    #[default]
    None,
    /// One province, or any set of them.
    Provinces(Vec<ProvinceId>),
    /// All that a country holds. The outline moves with its fronts.
    Country(CountryId),
}

impl Highlight {
    /// Its provinces are sorted.
    pub(crate) fn covers(&self, province: ProvinceId, holder: Option<CountryId>) -> bool {
        match self {
            Self::None => false,
            Self::Provinces(provinces) => provinces.binary_search(&province).is_ok(),
            Self::Country(country) => holder == Some(*country),
        }
    }

    /// Becomes `new`, and says whether that is a change.
    pub(crate) fn set(&mut self, mut new: Self) -> bool {
        if let Self::Provinces(provinces) = &mut new {
            provinces.sort_unstable();
        }
        new != *self && {
            *self = new;
            true
        }
    }
}

impl From<ProvinceId> for Highlight {
    fn from(province: ProvinceId) -> Self {
        Self::Provinces(vec![province])
    }
}

impl From<Vec<ProvinceId>> for Highlight {
    fn from(provinces: Vec<ProvinceId>) -> Self {
        Self::Provinces(provinces)
    }
}

impl From<CountryId> for Highlight {
    fn from(country: CountryId) -> Self {
        Self::Country(country)
    }
}

impl<T: Into<Self>> From<Option<T>> for Highlight {
    fn from(highlight: Option<T>) -> Self {
        highlight.map_or(Self::None, Into::into)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    pub revision: Revision,
    pub hover: Highlight,
    pub selection: Highlight,
    /// Sorted.
    pub fog: Vec<ProvinceId>,
    pub modes: Modes,
}

impl Marks {
    /// Carries what was marked before a reload over to `map`.
    pub fn follow(&mut self, map: &Map) {
        let carry_all = |provinces: &mut Vec<ProvinceId>| {
            let is_stale = |&old: &ProvinceId| map.carry(old).is_some_and(|new| new != old);
            provinces.iter().any(is_stale) && {
                *provinces = provinces.iter().filter_map(|&old| map.carry(old)).collect();
                provinces.sort_unstable();
                true
            }
        };
        let mut has_moved = carry_all(&mut self.fog) | self.modes.follow(map);
        for highlight in [&mut self.hover, &mut self.selection] {
            has_moved |= match highlight {
                Highlight::None => false,
                Highlight::Provinces(provinces) => carry_all(provinces),
                Highlight::Country(old) => map.carry(*old).is_some_and(|new| std::mem::replace(old, new) != new),
            };
        }
        if has_moved {
            self.revision = Revision::next();
        }
    }
}
