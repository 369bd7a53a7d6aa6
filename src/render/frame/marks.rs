//! What a game lays over the map that is no part of it.

use std::sync::Arc;

use glam::Vec2;

use super::{groups::Groups, mode::Modes};
use crate::{
    CountryId, Map, Outline, ProvinceId, Route, Style,
    map::{ids::Revision, scenery::raster::Raster},
};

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
    /// Becomes `new`, with its provinces sorted, and says whether that is a change.
    pub(crate) fn set(&mut self, mut new: Self) -> bool {
        if let Self::Provinces(provinces) = &mut new {
            provinces.sort_unstable();
            provinces.dedup();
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

impl FromIterator<ProvinceId> for Highlight {
    fn from_iter<I: IntoIterator<Item = ProvinceId>>(provinces: I) -> Self {
        Self::Provinces(provinces.into_iter().collect())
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
    /// Changes with all that the plots show of these.
    pub revision: Revision,
    pub hover: Highlight,
    pub selection: Highlight,
    /// The game's own highlights by name, the lowest first.
    pub named: Vec<(String, Highlight, Outline)>,
    /// Sorted.
    pub fog: Vec<ProvinceId>,
    pub modes: Modes,
    pub groups: Groups,
    pub routes: Vec<Route>,
    /// A picture and heights that stand in for the map's.
    pub terrain: [Option<Arc<Raster>>; 2],
    /// The corners of rectangles that lettering keeps out of, in the style's pixels from the picture's top left.
    pub keep_clear: Vec<[Vec2; 2]>,
}

impl Marks {
    /// Each highlight that has any ground, the topmost first.
    pub fn highlights<'a>(&'a self, style: &Style) -> impl Iterator<Item = (&'a Highlight, Outline)> + Clone + use<'a> {
        let named = self.named.iter().rev().map(|(_, highlight, outline)| (highlight, *outline));
        let all = [(&self.selection, style.selection), (&self.hover, style.hover)].into_iter().chain(named);
        all.filter(|(highlight, _)| match highlight {
            Highlight::None => false,
            Highlight::Provinces(provinces) => !provinces.is_empty(),
            Highlight::Country(_) => true,
        })
    }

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
        let mut has_moved = carry_all(&mut self.fog) | self.modes.follow(map) | self.groups.follow(map);
        for highlight in self.named.iter_mut().map(|named| &mut named.1).chain([&mut self.hover, &mut self.selection]) {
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
