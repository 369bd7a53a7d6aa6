//! A map to time that anyone can make again.

use glam::Vec2;

use crate::{CountrySpec, MapSpec, ProvinceSpec};

const SIZE: Vec2 = Vec2::new(2048.0, 1152.0);
const COUNTRIES: usize = 30;

/// All land, with one seed a province, scattered by chance, and 30 countries around the first seeds. All have names.
pub fn scattered(provinces: usize) -> MapSpec {
    let (mut rng, mut taken) = (fastrand::Rng::with_seed(1), std::collections::HashSet::new());
    let points = std::iter::repeat_with(|| Vec2::new(rng.f32(), rng.f32()) * SIZE);
    let seeds: Vec<Vec2> =
        points.filter(|seed| taken.insert(seed.to_array().map(f32::to_bits))).take(provinces).collect();
    let capitals = &seeds[..COUNTRIES.min(provinces)];
    let province = |(index, &seed): (usize, &Vec2)| {
        let owner = (0..capitals.len()).min_by_key(|&country| capitals[country].distance_squared(seed).to_bits());
        let (id, name, owner) =
            (index.to_string(), Some(format!("Province {index}")), owner.map(|owner| owner.to_string()));
        ProvinceSpec { id, name, owner, seeds: vec![seed], ..ProvinceSpec::default() }
    };
    let country = |index: usize| CountrySpec {
        id: index.to_string(),
        name: Some(format!("Country {index}")),
        ..CountrySpec::default()
    };
    let (countries, provinces) =
        ((0..capitals.len()).map(country).collect(), seeds.iter().enumerate().map(province).collect());
    MapSpec { size: SIZE, countries, provinces, ..MapSpec::default() }
}
