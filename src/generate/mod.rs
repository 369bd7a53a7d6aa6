//! Makes worlds: land from noise, provinces evened out by Lloyd relaxation, realms, names and a history of wars.
//!
//! Only arithmetic and square roots go into a world, so the same options give the same one on every machine.

mod colors;
mod countries;
mod culture;
mod fractal;
mod history;
mod landscape;
mod lattice;
mod lieges;
mod names;
mod provinces;
mod shores;
mod straits;
mod terrain;

use fastrand::Rng;

pub use self::landscape::landscape;
use self::{colors::Colors, countries::Homelands, lattice::Lattice, names::Namer};
use crate::{CountrySpec, Error, Geography, Kind, MapSpec, Projection, ProvinceSpec, Result, Timeline, WarpSpec};

/// The most land provinces that a world can have.
pub const MAX_PROVINCES: usize = 300_000;
/// How many map units an average land province is across.
const PROVINCE_WIDTH: f64 = 40.0;
/// The share of the map that is dry.
const LAND_SHARE: f64 = 0.42;

/// Where a world lies: all round the globe if it wraps, and otherwise on a patch of it that is 16 by 9.
const WHOLE_GLOBE: Geography =
    Geography { projection: Projection::Equirectangular, bounds: [-180.0, -90.0, 180.0, 90.0] };
const CONTINENT: Geography = Geography { projection: Projection::Mercator, bounds: [-48.0, 12.0, 48.0, 55.0] };

/// What kind of world to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// How many provinces of land. Seas, lakes and mountains come on top.
    pub provinces: usize,
    /// How many countries.
    pub countries: usize,
    /// Picks the world.
    pub seed: u64,
    /// Whether the east edge joins the west.
    pub wrap: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { provinces: 600, countries: 14, seed: 1, wrap: false }
    }
}

/// Makes a world. Build a map from it with [`Map::new`](crate::Map::new), or write it out with `to_string`.
/// [`landscape`] gives it terrain, rivers, roads and cities.
///
/// ```
/// use marchland::{Map, generate};
///
/// let world = generate::world(generate::Options { provinces: 50, countries: 4, ..Default::default() })?;
/// assert_eq!(Map::new(&world)?.countries().len(), 4);
/// # Ok::<(), marchland::Error>(())
/// ```
///
/// # Errors
/// Refuses no provinces, too many, or more countries than provinces.
pub fn world(options: Options) -> Result<MapSpec> {
    let Options { provinces, countries, seed, wrap } = options;
    if !(1..=MAX_PROVINCES).contains(&provinces) {
        let message = format!("a world has from 1 to {MAX_PROVINCES} provinces, not {provinces}");
        return Err(if provinces == 0 { Error::Argument(message) } else { Error::Limit(message) });
    }
    let most = provinces.min(crate::limits::COUNTRIES);
    if countries > most {
        return Err(Error::Limit(format!("{provinces} provinces can make at most {most} countries, not {countries}")));
    }

    let mut rng = Rng::with_seed(seed);
    let lattice = Lattice::new(provinces, wrap, &mut rng);
    let terrain = terrain::Terrain::new(&lattice, provinces, &mut rng);
    let world = provinces::divide(&lattice, terrain, provinces, &mut rng)?;
    let homelands = Homelands::new(&world, countries, &mut rng);

    let mut namer = Namer::new(rng.fork());
    let tongues: Vec<usize> = (0..=countries).map(|_| rng.usize(..names::TONGUES)).collect();
    let country = |index: usize| {
        let name = namer.country(tongues[index]);
        CountrySpec { id: names::id(&name), name: Some(name), color: None, liege: None }
    };
    let mut countries: Vec<CountrySpec> = (0..countries).map(country).collect();
    let culture = culture::Culture::new(&world, &homelands, &mut namer, &tongues, &mut rng);
    let province = |(index, province): (usize, &provinces::Province)| {
        let nearest_country = homelands.nearest[index];
        let name = namer.place(province.kind, tongues[nearest_country.unwrap_or(countries.len())]);
        let owner = nearest_country.filter(|_| province.kind == Kind::Land).map(|owner| countries[owner].id.clone());
        let (region, attributes) = culture.describe(&world, index);
        let (kind, seeds) = (province.kind, province.seeds.clone());
        ProvinceSpec {
            id: names::id(&name),
            name: Some(name),
            kind,
            owner,
            region,
            attributes,
            seeds,
            ..ProvinceSpec::default()
        }
    };
    let provinces: Vec<ProvinceSpec> = world.provinces.iter().enumerate().map(province).collect();
    let campaigns = history::wars(&world, &homelands, &mut rng);
    let warp = WarpSpec { amplitude: 10.0, wavelength: 44.0, seed: rng.u32(..1000) };
    let feuds = history::feuds(&campaigns);
    let colors = Colors::new(&homelands, history::neighbours(&world, &homelands, &campaigns));
    for (country, color) in countries.iter_mut().zip(&colors.of) {
        country.color = Some(color.to_string());
    }
    let (country_history, oaths) = lieges::unfold(&world, &homelands, &feuds, &mut countries, colors, &mut rng);
    Ok(MapSpec {
        size: world.size,
        wrap,
        warp: Some(warp),
        geography: Some(if wrap { WHOLE_GLOBE } else { CONTINENT }),
        timeline: Timeline { start: history::FIRST_YEAR, per_second: 1.0 },
        history: campaigns.iter().map(|campaign| campaign.spec(&provinces, &countries)).collect(),
        relations: history::relations(&feuds, &oaths, &homelands, &countries),
        country_history,
        crossings: straits::find(&world, lattice.domain)
            .map(|pair| pair.map(|end| provinces[end].id.clone()))
            .collect(),
        countries,
        provinces,
        ..MapSpec::default()
    })
}
