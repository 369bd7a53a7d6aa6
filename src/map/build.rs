//! The ways to get a map: from text, from files, or from a spec made in code.

use std::{collections::HashMap, io, path::Path, sync::Arc};

use glam::Vec2;

use super::{
    Country, FileState, Map, MapSpec, Province, ProvinceId, ProvinceSpec, Terrain,
    file::MapFiles,
    geometry::{Geometry, Lists, Reseeding, sorted},
    ids::Roster,
    ledger::{Change, ChangeId, Ledger, Pace},
    palette,
    politics::Politics,
    scenery::Scenery,
    validate::validate,
    warp::Warp,
};
use crate::{
    Fault, Result,
    source::{Findings, Step, read_file, real_name},
    threads::both,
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

    /// What is the same as in `earlier`, which is a map and its spec, is not made again.
    pub(crate) fn from_files(files: &MapFiles, earlier: Option<(&Self, &MapSpec)>) -> Result<Self> {
        Self::build(&files.spec, earlier, |path, message| files.place(path, message))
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
        earlier: Option<(&Self, &MapSpec)>,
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

        let geometry = || match earlier.and_then(|earlier| geometry_after(earlier, spec, roster)) {
            Some(geometry) => Ok(geometry),
            None => geometry_of(spec, roster).map(Arc::new),
        };
        let scenery = || Scenery::new(spec, earlier.map(|(map, old)| (&map.scenery, old)));
        let (geometry, (scenery, faults)) = both(spec.terrain != Terrain::default(), geometry, scenery);
        let geometry = geometry?;
        faults.verdict(place)?;
        let politics = Politics::new(spec, roster, |id| country_ids.get(id).copied());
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
            scenery,
            geometry,
            ledger,
        })
    }
}

fn crossings_of(spec: &MapSpec, ids: &HashMap<String, ProvinceId>) -> Lists<ProvinceId> {
    let pairs = spec.crossings.iter().filter_map(|[a, b]| ids.get(a).zip(ids.get(b)));
    let pairs = sorted(pairs.flat_map(|(&a, &b)| [(a.place, b), (b.place, a)]));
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
    let seeds = (0..)
        .zip(&spec.provinces)
        .flat_map(|(at, own)| seeds_of(spec, own).map(move |seed| (seed, roster.province(at))));
    Geometry::new(spec.size, spec.wrap, warp, seeds.collect(), spec.provinces.len())
}

fn seeds_of<'a>(spec: &'a MapSpec, province: &'a ProvinceSpec) -> impl Iterator<Item = Vec2> {
    province.seeds.iter().chain(province.shapes.iter().filter_map(|name| spec.shapes.get(name)).flatten()).copied()
}

/// The geometry of `spec`, from that of an earlier state of the same map if that helps.
fn geometry_after((map, old): (&Map, &MapSpec), spec: &MapSpec, roster: Roster) -> Option<Arc<Geometry>> {
    let (geometry, provinces) = (&map.geometry, spec.provinces.len());
    ((old.size, old.wrap, old.warp) == (spec.size, spec.wrap, spec.warp)).then_some(())?;
    // With as many provinces as before, an id that differs is taken for a new name.
    let earlier = |(place, province): (usize, &ProvinceSpec)| match old.provinces.len() == provinces {
        true => Some(place),
        false => map.find_province(&province.id).map(ProvinceId::index),
    };
    let (mut places, mut seeds) = (vec![None; old.provinces.len()], Vec::new());
    for (place, province) in spec.provinces.iter().enumerate() {
        let earlier = earlier((place, province)).inspect(|&earlier| places[earlier] = Some(place as u32));
        let is_alike = |before: &ProvinceSpec| {
            (&before.seeds, &before.shapes) == (&province.seeds, &province.shapes)
                && province.shapes.iter().all(|name| old.shapes.get(name) == spec.shapes.get(name))
        };
        if !earlier.is_some_and(|earlier| is_alike(&old.provinces[earlier])) {
            seeds.push((place as u32, seeds_of(spec, province).filter(|&seed| geometry.domain.holds(seed)).collect()));
        }
    }
    if seeds.is_empty() && roster == map.ledger.roster {
        return Some(Arc::clone(geometry));
    }
    places.iter().flatten().is_sorted().then_some(())?;
    geometry.reseeded(&Reseeding { roster, provinces, places, seeds }).ok().map(Arc::new)
}

/// The countries that each country touches, at the start or by a conquest in the history.
pub(crate) fn country_neighbours(geometry: &Geometry, ledger: &Ledger, countries: usize) -> Vec<Vec<usize>> {
    let (mut neighbours, mut pairs) = (vec![Vec::new(); countries], std::collections::HashSet::new());
    let at_first = ledger.provinces().map(|province| (province, f64::NEG_INFINITY));
    let later = ledger.changes().flat_map(|change| change.provinces.iter().map(|&province| (province, change.id.at())));
    for (province, time) in at_first.chain(later) {
        let Some(own) = ledger.owner(province, time) else { continue };
        for other in geometry.neighbours(province).iter().filter_map(|&next| ledger.owner(next, time)) {
            if other != own && pairs.insert([own.place.min(other.place), own.place.max(other.place)]) {
                neighbours[own.index()].push(other.index());
                neighbours[other.index()].push(own.index());
            }
        }
    }
    neighbours.iter_mut().for_each(|list| list.sort_unstable());
    neighbours
}
