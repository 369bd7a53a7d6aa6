//! The model: provinces, countries, and who holds what when. It needs no GL and no window.

mod attribute;
pub(crate) mod build;
mod changes;
mod countries;
mod crossings;
pub(crate) mod file;
pub(crate) mod front;
pub(crate) mod geography;
pub(crate) mod geometry;
pub(crate) mod ids;
pub(crate) mod ledger;
pub mod limits;
pub(crate) mod palette;
pub(crate) mod politics;
mod reload;
mod save;
pub(crate) mod scenery;
mod shapes;
mod spec;
mod spline;
pub(crate) mod validate;
pub(crate) mod warp;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ops::RangeInclusive,
    sync::Arc,
};

use glam::{DVec2, Vec2};

pub use attribute::Attribute;
pub use changes::Conquest;
pub use geography::{Geography, Projection};
pub use ids::{CountryId, ProvinceId};
pub use ledger::ChangeId;
pub use reload::Handle;
pub use save::{Missing, Save};
pub use scenery::spec::{PathKind, PathSpec, PlaceSpec, Route, Terrain, TerrainFile};
pub use spec::{
    ChangeSpec, CountryChangeSpec, CountrySpec, Kind, MapSpec, ProvinceSpec, Relation, RelationSpec, Shapes, Timeline,
    WarpSpec,
};

use crate::Rgba;

/// A country of a [`Map`], as it is at first. [`Map::country_name`] and [`Map::country_color`] say what it comes to be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Country {
    /// What files call it.
    pub id: String,
    /// What players read.
    pub name: Option<String>,
    /// The colour of its land.
    pub color: Rgba,
}

/// A province of a [`Map`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Province {
    /// What files call it.
    pub id: String,
    /// What players read.
    pub name: Option<String>,
    /// Land, water or waste.
    pub kind: Kind,
    /// The group of provinces that it belongs to.
    pub region: Option<String>,
    /// Anything else that its file says of it.
    pub attributes: BTreeMap<String, Attribute>,
}

/// What a map's file says, before a game has changed any of it.
#[derive(Debug)]
struct FileState {
    countries: Vec<(CountryId, Country)>,
    ledger: ledger::Ledger,
    politics: politics::Politics,
}

/// A world of provinces and countries, with its changes of owner.
///
/// Time is an argument, in whatever unit the map uses, so it may stop or run backwards. A province's *owner* changes
/// the moment a change begins, and is what rules go by. A point's *holder* is the country drawn there, and changes
/// when the front passes.
///
/// ```
/// # use marchland::{Map, glam::vec2};
/// let mut map = Map::from_ron(r#"Map(
///     size: (200, 100),
///     countries: [(id: "west"), (id: "east")],
///     provinces: [(id: "a", owner: "west", seeds: [(50, 50)]), (id: "b", owner: "east", seeds: [(150, 50)])],
/// )"#)?;
/// let (prize, west) = (map.find_province("b").unwrap(), map.find_country("west"));
/// map.transfer(&[prize], west, 10.0, 2.0)?;
///
/// assert_eq!(map.owner(prize, 11.0), west);
/// assert_eq!(map.holder_at(vec2(110.0, 50.0), 11.0), west);
/// assert_ne!(map.holder_at(vec2(190.0, 50.0), 11.0), west);
/// # Ok::<(), marchland::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    timeline: Timeline,
    /// In order. Those that have been removed leave gaps in the indices.
    countries: Vec<(CountryId, Country)>,
    pub(crate) crossings: Arc<geometry::Lists<ProvinceId>>,
    file: Arc<FileState>,
    /// The provinces whose seeds the game has moved.
    reseeded: BTreeSet<ProvinceId>,
    /// Where the provinces and countries of this map's earlier files are now, the latest last.
    moves: Vec<Arc<reload::Moves>>,
    fronts: front::MadeFronts,
    pub(crate) provinces: Arc<[Province]>,
    /// The number of each province's region, from 1, or nothing if the map has no regions.
    pub(crate) regions: Arc<[u32]>,
    country_ids: HashMap<String, CountryId>,
    province_ids: Arc<HashMap<String, ProvinceId>>,
    pub(crate) has_water: bool,
    pub(crate) geometry: Arc<geometry::Geometry>,
    pub(crate) scenery: Arc<scenery::Scenery>,
    pub(crate) ledger: ledger::Ledger,
    pub(crate) politics: politics::Politics,
}

impl Map {
    /// Width and height in map units.
    pub fn size(&self) -> Vec2 {
        self.geometry.domain.size.as_vec2()
    }

    /// Whether the east edge joins the west.
    pub fn wraps(&self) -> bool {
        self.geometry.domain.wrap
    }

    /// Where it lies on the globe, if its file says.
    pub fn geography(&self) -> Option<Geography> {
        self.scenery.geography
    }

    /// The same, or with none, as large as fits around 0°, 0°.
    pub fn on_globe(&self) -> Geography {
        self.geography().unwrap_or_else(|| Geography::around_origin(self.geometry.domain.size))
    }

    /// Its rivers and roads, in file order.
    pub fn paths(&self) -> &[PathSpec] {
        &self.scenery.paths
    }

    /// Its cities and other places, in file order.
    pub fn places(&self) -> &[PlaceSpec] {
        &self.scenery.places
    }

    /// Where playing starts, and how fast it goes.
    pub fn timeline(&self) -> Timeline {
        self.timeline
    }

    /// From the start of the first change, of land or of a country, to the end of the last, if there are any.
    pub fn history_span(&self) -> Option<RangeInclusive<f64>> {
        let changes = self.ledger.changes().filter(|change| !change.is_settled);
        let changes = changes.flat_map(|change| [change.id.at(), change.end()]);
        let settled_to = self.ledger.settled_to.unwrap_or(f64::NEG_INFINITY);
        let of_countries =
            self.politics.entries().filter(|(topic, at, _)| topic.countries().len() == 1 && *at > settled_to);
        let times = changes.chain(of_countries.map(|entry| entry.1)).filter(|time| time.is_finite());
        times.map(|time| time..=time).reduce(|a, b| a.start().min(*b.start())..=a.end().max(*b.end()))
    }

    /// Every country, in file order.
    pub fn countries(&self) -> impl ExactSizeIterator<Item = (CountryId, &Country)> {
        self.countries.iter().map(|(id, country)| (*id, country))
    }

    /// One more than the greatest index of a country.
    pub(crate) fn country_places(&self) -> usize {
        self.countries.last().map_or(0, |(id, _)| id.index() + 1)
    }

    /// Every province, in file order.
    pub fn provinces(&self) -> impl ExactSizeIterator<Item = (ProvinceId, &Province)> {
        self.ledger.provinces().zip(self.provinces.iter())
    }

    /// A country's id, name and colour.
    pub fn country(&self, country: CountryId) -> Option<&Country> {
        let place = self.countries.binary_search_by_key(&country, |(id, _)| *id).ok()?;
        Some(&self.countries[place].1)
    }

    /// A province's id, name and kind.
    pub fn province(&self, province: ProvinceId) -> Option<&Province> {
        self.provinces.get(self.ledger.roster.index(province)?)
    }

    /// The country that files call `id`.
    pub fn find_country(&self, id: &str) -> Option<CountryId> {
        self.country_ids.get(id).copied()
    }

    /// The province that files call `id`.
    pub fn find_province(&self, id: &str) -> Option<ProvinceId> {
        self.province_ids.get(id).copied()
    }

    /// The province whose [`index`](ProvinceId::index) is `index`.
    pub fn province_by_index(&self, index: usize) -> Option<ProvinceId> {
        (index < self.provinces.len()).then(|| self.ledger.roster.province(index as u32))
    }

    /// The country whose [`index`](CountryId::index) is `index`.
    pub fn country_by_index(&self, index: usize) -> Option<CountryId> {
        self.countries().map(|(id, _)| id).find(|id| id.index() == index)
    }

    /// The provinces that share a stretch of border with `province`, in file order.
    pub fn neighbours(&self, province: ProvinceId) -> &[ProvinceId] {
        self.geometry.neighbours(province)
    }

    /// The province at a point. Off the map there is none.
    pub fn province_at(&self, map_pos: impl Into<DVec2>) -> Option<ProvinceId> {
        self.province_after(&mut None, map_pos.into())
    }

    /// The same, for one of many points that follow each other closely. `last` is the cell of the one before.
    pub(crate) fn province_after(&self, last: &mut Option<u32>, map_pos: DVec2) -> Option<ProvinceId> {
        let geometry = &self.geometry;
        geometry.domain.contains(map_pos).then(|| geometry.province_near(last, geometry.to_seed_space(map_pos)))?
    }

    /// The taker of the province's latest change that has begun at `time`, or else its first owner.
    pub fn owner(&self, province: ProvinceId, time: f64) -> Option<CountryId> {
        self.ledger.owner(province, time)
    }

    /// The provinces that `country` owns at `time`, in file order.
    pub fn provinces_of(&self, country: CountryId, time: f64) -> impl Iterator<Item = ProvinceId> {
        self.ledger.provinces().filter(move |&province| self.owner(province, time) == Some(country))
    }

    /// The country that is drawn at a point at `time`.
    pub fn holder_at(&self, map_pos: impl Into<DVec2>, time: f64) -> Option<CountryId> {
        let map_pos = map_pos.into();
        self.holdings().holder(self.province_at(map_pos)?, self.geometry.to_seed_space(map_pos), time)
    }

    pub(crate) fn holdings(&self) -> front::Holdings<'_> {
        front::Holdings { geometry: &self.geometry, ledger: &self.ledger, made: &self.fronts }
    }
}
