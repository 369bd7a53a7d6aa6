//! The ways to get a map: from text, from files, or from a spec made in code.

use std::{collections::HashMap, io, path::Path, sync::Arc};

use super::{
    Country, CountryId, FileState, Map, MapSpec, Province, ProvinceId, ProvinceSpec,
    file::MapFiles,
    geometry::{Geometry, Lists},
    ids::{Revision, Roster},
    ledger::{Change, ChangeId, Ledger, Pace},
    palette,
    politics::{ALWAYS, Politics, Topic, Value},
    scenery::{Scenery, raster::Raster},
    validate::validate,
    warp::Warp,
};
use crate::{
    Fault, Result,
    source::{Findings, Step, read_file, real_name},
};

impl Map {
    /// Reads a map from the text of one file.
    ///
    /// # Errors
    /// Lists the text's faults, each with its line. A map that refers to other files needs [`Map::load`].
    pub fn from_ron(text: &str) -> Result<Self> {
        let mut text = Some(text.as_bytes().to_vec());
        Self::load("map.ron", |_| {
            text.take().ok_or_else(|| io::Error::other("a map of several files needs `Map::load`"))
        })
    }

    /// Reads the map file at `path`, and the files it refers to.
    ///
    /// # Errors
    /// Names a file that cannot be read, or lists the faults in the files, each with its line.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::load(&real_name(path), |name| read_file(name))
    }

    /// Reads the map called `name`, getting the bytes of each of its files from `read`. It needs no file system.
    ///
    /// A file that `maps/world.ron` calls `north.ron` is asked for as `maps/north.ron`.
    ///
    /// ```
    /// let map = marchland::Map::load("world.ron", |name| match name {
    ///     "world.ron" => Ok(br#"Map(size: (100, 100), include: ["north.ron"])"#.to_vec()),
    ///     "north.ron" => Ok(br#"(provinces: [(id: "fell", seeds: [(50, 10)])])"#.to_vec()),
    ///     _ => Err(std::io::ErrorKind::NotFound.into()),
    /// })?;
    /// assert!(map.find_province("fell").is_some());
    /// # Ok::<(), marchland::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Map::open`].
    pub fn load(name: &str, mut read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        Self::from_files(&MapFiles::read(name, &mut read)?, None)
    }

    /// `geometry` is that of the files' seeds, if it is at hand.
    pub(crate) fn from_files(files: &MapFiles, geometry: Option<Arc<Geometry>>) -> Result<Self> {
        Self::build(&files.spec, geometry, |path, message| files.place(path, message))
    }

    /// Builds a map from data made in code.
    ///
    /// ```
    /// use marchland::{Map, MapSpec, ProvinceSpec, glam::vec2};
    ///
    /// let provinces = (0..4).map(|n| ProvinceSpec {
    ///     id: n.to_string(),
    ///     seeds: vec![vec2(50.0 + 100.0 * n as f32, 50.0)],
    ///     ..Default::default()
    /// });
    /// let map = Map::new(&MapSpec { size: vec2(400.0, 100.0), provinces: provinces.collect(), ..Default::default() })?;
    /// assert_eq!(map.province_at(vec2(260.0, 20.0)), map.find_province("2"));
    /// # Ok::<(), marchland::Error>(())
    /// ```
    ///
    /// # Errors
    /// Lists the spec's faults.
    pub fn new(spec: &MapSpec) -> Result<Self> {
        Self::build(spec, None, Findings::in_code)
    }

    /// `place` says where a fault is.
    fn build(
        spec: &MapSpec,
        geometry: Option<Arc<Geometry>>,
        place: impl Fn(&[Step], String) -> Fault,
    ) -> Result<Self> {
        validate(spec).verdict(&place)?;
        let roster = Roster::of(spec.provinces.iter().map(|province| &province.id));
        let country_ids: HashMap<_, _> =
            (0..).zip(&spec.countries).map(|(at, c)| (c.id.clone(), roster.country(at, &c.id))).collect();
        let province_ids: HashMap<_, _> =
            (0..).zip(&spec.provinces).map(|(at, p)| (p.id.clone(), roster.province(at))).collect();
        let country = |id: &Option<String>| country_ids.get(id.as_ref()?).copied();

        let mut ledger = Ledger::new(roster, spec.provinces.iter().map(|province| country(&province.owner)).collect());
        let mut history: Vec<_> = spec.history.iter().collect();
        history.sort_by(|a, b| (a.at + 0.0).total_cmp(&(b.at + 0.0)));
        for (serial, change) in history.chunk_by(|a, b| a.at == b.at).flat_map(|together| (0..).zip(together)) {
            let provinces = change.provinces.iter().filter_map(|id| province_ids.get(id).copied()).collect();
            let pace = Pace::Timed { from: 0.0, duration: change.duration };
            ledger.insert(Change::new(ChangeId::new(change.at, serial), pace, provinces, country(&change.to)));
        }

        let (geometry, terrain) = std::thread::scope(|scope| {
            // A browser has no threads, and a map with no terrain needs none.
            let has_terrain = spec.terrain.files().iter().any(|(_, file)| file.is_some());
            let decoder =
                has_terrain.then(|| std::thread::Builder::new().spawn_scoped(scope, || terrain_of(spec)).ok());
            let geometry = match geometry {
                Some(geometry) if geometry.roster == roster => Ok(geometry),
                Some(geometry) => Ok(Arc::new(geometry.renamed(roster))),
                None => geometry_of(spec, roster).map(Arc::new),
            };
            (geometry, decoder.flatten().and_then(|decoder| decoder.join().ok()).unwrap_or_else(|| terrain_of(spec)))
        });
        let (geometry, (terrain, faults)) = (geometry?, terrain);
        faults.verdict(place)?;
        let politics = politics_of(spec, roster, |id| country_ids.get(id).copied());
        let given = spec.countries.iter().map(|country| country.color.as_deref()?.parse().ok()).collect();
        let colors =
            palette::complete(given, &country_neighbours(&geometry, &ledger, spec.countries.len()), &palette::inks());
        let countries =
            spec.countries.iter().zip(colors).map(|(own, color)| {
                (country_ids[&own.id], Country { id: own.id.clone(), name: own.name.clone(), color })
            });
        let countries: Vec<_> = countries.collect();
        let province = |spec: &ProvinceSpec| Province {
            id: spec.id.clone(),
            name: spec.name.clone(),
            kind: spec.kind,
            region: spec.region.clone(),
            attributes: spec.attributes.clone(),
        };
        Ok(Self {
            timeline: spec.timeline,
            countries: countries.clone(),
            crossings: Arc::new(crossings_of(spec, &province_ids)),
            file: Arc::new(FileState { countries, ledger: ledger.clone(), politics: politics.clone() }),
            reseeded: Default::default(),
            moves: Vec::new(),
            fronts: Default::default(),
            provinces: spec.provinces.iter().map(province).collect(),
            regions: number_regions(spec),
            politics,
            has_water: spec.provinces.iter().any(|province| province.kind.is_water()),
            country_ids,
            province_ids: Arc::new(province_ids),
            scenery: Arc::new(Scenery {
                revision: Revision::next(),
                geography: spec.geography,
                terrain,
                paths: spec.paths.clone(),
                places: spec.places.clone(),
                routes: spec.routes.clone(),
                chains: Default::default(),
            }),
            geometry,
            ledger,
        })
    }
}

#[cfg(feature = "terrain")]
fn terrain_of(spec: &MapSpec) -> ([Option<Arc<Raster>>; 2], Findings) {
    let mut faults = Findings::default();
    let rasters = spec.terrain.files().map(|(field, file)| {
        let (file, path) = (file?, crate::source::path!["terrain", field]);
        let decoded = Raster::decode(&file.bytes, field == "heights");
        decoded.map_err(|fault| faults.add(&path, || format!("{} {fault}", file.name))).ok()
    });
    (rasters, faults)
}

#[cfg(not(feature = "terrain"))]
fn terrain_of(_: &MapSpec) -> ([Option<Arc<Raster>>; 2], Findings) {
    Default::default()
}

fn politics_of(spec: &MapSpec, roster: Roster, country: impl Fn(&str) -> Option<CountryId>) -> Politics {
    let mut politics = Politics::default();
    spec.set_lieges(&mut politics, &country);
    for (place, province) in (0..).zip(&spec.provinces) {
        if let Some(occupier) = province.occupier.as_deref().and_then(&country) {
            politics.set(Topic::Occupier(roster.province(place)), ALWAYS, Some(Value::Country(occupier)));
        }
    }
    for relation in &spec.relations {
        if let [Some(a), Some(b)] = relation.countries.each_ref().map(|id| country(id)) {
            let (from, until) = (relation.from.unwrap_or(ALWAYS), relation.until.unwrap_or(f64::INFINITY));
            politics.set_during(Topic::relation(a, b), from, until, Some(Value::Relation(relation.kind)));
        }
    }
    for (change, own) in spec.country_history.iter().filter_map(|change| Some((change, country(&change.country)?))) {
        let name = change.name.clone().map(|name| (Topic::Name(own), Value::Name(name)));
        let color =
            change.color.as_ref().and_then(|color| Some((Topic::Color(own), Value::Color(color.parse().ok()?))));
        name.into_iter().chain(color).for_each(|(topic, value)| politics.set(topic, change.at, Some(value)));
    }
    politics
}

fn crossings_of(spec: &MapSpec, ids: &HashMap<String, ProvinceId>) -> Lists<ProvinceId> {
    let pairs = spec.crossings.iter().filter_map(|[a, b]| ids.get(a).zip(ids.get(b)));
    let mut pairs: Vec<_> = pairs.flat_map(|(&a, &b)| [(a.place, b), (b.place, a)]).collect();
    pairs.sort_unstable();
    pairs.dedup();
    Lists::from_sorted(pairs.last().map_or(0, |last| last.0 as usize + 1), &pairs)
}

fn number_regions(spec: &MapSpec) -> Arc<[u32]> {
    let mut numbers = HashMap::new();
    let regions = spec.provinces.iter().map(|province| {
        let next = numbers.len() as u32 + 1;
        province.region.as_ref().map_or(0, |region| *numbers.entry(region).or_insert(next))
    });
    let regions = regions.collect();
    if numbers.is_empty() { Arc::default() } else { regions }
}

fn geometry_of(spec: &MapSpec, roster: Roster) -> Result<Geometry> {
    let wrap_width = spec.wrap.then_some(f64::from(spec.size.x));
    let warp = spec.warp.filter(|warp| warp.amplitude > 0.0).map(|warp| Arc::new(Warp::new(warp, wrap_width)));
    let seeds = (0..).zip(&spec.provinces).flat_map(|(at, province)| {
        let imported = province.shapes.iter().filter_map(|name| spec.shapes.get(name)).flatten();
        province.seeds.iter().chain(imported).map(move |&seed| (seed, roster.province(at)))
    });
    Geometry::new(spec.size, spec.wrap, warp, seeds.collect(), spec.provinces.len())
}

/// The countries that each country touches, at the start or by a conquest in the history.
pub(crate) fn country_neighbours(geometry: &Geometry, ledger: &Ledger, countries: usize) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); countries];
    let at_first = ledger.provinces().map(|province| (province, f64::NEG_INFINITY));
    let later = ledger.changes().flat_map(|change| change.provinces.iter().map(|&province| (province, change.id.at())));
    for (province, time) in at_first.chain(later) {
        let Some(own) = ledger.owner(province, time) else { continue };
        for other in geometry.neighbours(province).iter().filter_map(|&next| ledger.owner(next, time)) {
            if other != own {
                neighbours[own.index()].push(other.index());
                neighbours[other.index()].push(own.index());
            }
        }
    }
    for list in &mut neighbours {
        list.sort_unstable();
        list.dedup();
    }
    neighbours
}
