//! Gives a map ground to match its provinces: heights, colours, rivers, cities, roads, and arrows for its wars.

mod curves;
mod grid;
mod marches;
mod paint;
mod relief;
mod rivers;
mod roads;
mod survey;
mod towns;

use fastrand::Rng;
use image::{
    ColorType, ImageEncoder, ImageResult,
    codecs::{
        jpeg::JpegEncoder,
        png::{CompressionType, FilterType, PngEncoder},
    },
};

use self::{grid::Grid, relief::Relief, rivers::Rivers, survey::Survey};
use crate::{Error, Map, MapSpec, Result, Terrain, TerrainFile, limits};

const JPEG_QUALITY: u8 = 78;
/// Heights are kept to this many levels. More would add nothing that shows, and much to the file.
const LEVELS: f32 = 2047.0;

/// Replaces the `terrain`, `paths`, `places` and `routes` of `spec` with ones that suit its provinces and history.
///
/// The ground follows each province's kind and its attribute `terrain`, as [`world`](super::world) sets them, and `seed`
/// picks the rest. The terrain's files are called `STEM.picture.jpg` and `STEM.heights.png`. To write the map out, save
/// their bytes beside its text.
///
/// ```
/// use marchland::{Map, generate};
///
/// let mut world = generate::world(generate::Options { provinces: 50, countries: 4, ..Default::default() })?;
/// generate::landscape(&mut world, 1, "small")?;
/// assert_eq!(Map::new(&world)?.places().iter().filter(|place| place.rank == 1).count(), 4);
/// # Ok::<(), marchland::Error>(())
/// ```
///
/// # Errors
/// Lists the spec's faults.
pub fn landscape(spec: &mut MapSpec, seed: u64, stem: &str) -> Result<()> {
    let (map, rng) = (Map::new(spec)?, &mut Rng::with_seed(seed));
    let survey = Survey::new(&map, rng);
    let relief = Relief::new(&survey, rng);
    let rivers = Rivers::new(&survey, &relief, rng);
    let is_open = towns::open_ground(&survey);
    let towns = towns::found(&survey, &is_open, &rivers.sizes, rng);
    let roads = roads::build(&survey, &towns, &is_open, [&relief.heights, &rivers.sizes], rng);
    let picture = paint::picture(&survey, &relief.heights, &rivers.sizes, &towns, rng);

    let file = |ending: &str, bytes: ImageResult<Vec<u8>>| {
        let name = format!("{stem}.{ending}");
        let bytes = bytes.map_err(|cause| Error::Argument(format!("cannot make {name}: {cause}")))?.into();
        Ok::<_, Error>(Some(TerrainFile { name, bytes }))
    };
    spec.terrain =
        Terrain { picture: file("picture.jpg", jpeg(&picture))?, heights: file("heights.png", png(&relief.heights))? };
    spec.paths = [rivers.paths, roads].concat();
    spec.places = towns.into_iter().map(|town| town.place).collect();
    let marches = spec.history.iter().filter_map(|change| marches::march(&survey, change));
    spec.routes = marches.take(limits::ROUTE_POINTS / 3).collect();
    Ok(())
}

fn jpeg(picture: &Grid<[u8; 3]>) -> ImageResult<Vec<u8>> {
    let (size, mut bytes) = (picture.shape.size.as_uvec2(), Vec::new());
    let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    encoder.write_image(picture.values.as_flattened(), size.x, size.y, ColorType::Rgb8)?;
    Ok(bytes)
}

fn png(heights: &Grid<f32>) -> ImageResult<Vec<u8>> {
    let (size, mut bytes) = (heights.shape.size.as_uvec2(), Vec::new());
    let peak = heights.values.iter().fold(f32::MIN_POSITIVE, |peak, &height| peak.max(height));
    let grey = |index: usize| {
        // Steep ground hides larger steps.
        let level = |index: usize| heights[index] / peak * LEVELS;
        let rises = heights.shape.around(index).map(|(next, _)| (level(next) - level(index)).abs());
        let step = ((rises.iter().sum::<f32>() / 16.0) as u16).next_power_of_two().min(8);
        ((level(index) / f32::from(step) + 0.5) as u16 * step).min(LEVELS as u16) * (u16::MAX / LEVELS as u16)
    };
    let greys = heights.shape.fill(grey).values;
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive);
    encoder.write_image(bytemuck::cast_slice(&greys), size.x, size.y, ColorType::L16)?;
    Ok(bytes)
}
