//! Writes a map's borders for other programs: GeoJSON for GIS tools, and SVG for print and wikis.
//!
//! ```
//! use marchland::{Map, Style, export::{self, By}};
//!
//! let map = Map::from_ron(r#"(size: (9, 9), countries: [(id: "ARV")], provinces: [(id: 1, owner: "ARV", seeds: [(1, 1)])])"#)?;
//! let (mut shapes, mut drawing) = (Vec::new(), Vec::new());
//! export::geojson(&map, By::Country, 0.0, &mut shapes)?;
//! export::svg(&map, By::Province, 0.0, &Style::default(), &mut drawing)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod geojson;
mod meridian;
mod polygons;
mod svg;

use std::collections::BTreeMap;

pub use self::{geojson::geojson, svg::svg};
use crate::{CountryId, Map, ProvinceId};

/// What each shape is of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum By {
    /// All that a country owns.
    #[default]
    Country,
    /// A province.
    Province,
}

/// What each country owns at `time`, and first of all what nobody does.
fn holdings(map: &Map, time: f64) -> BTreeMap<Option<CountryId>, Vec<ProvinceId>> {
    let mut holdings = BTreeMap::<_, Vec<_>>::new();
    map.provinces().for_each(|(id, _)| holdings.entry(map.owner(id, time)).or_default().push(id));
    holdings
}
