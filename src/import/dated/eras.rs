//! Reads dated features as shapes on the map, each with its holder and its eras.

use std::{collections::HashMap, ops::Range};

use glam::DVec2;

use super::spans::{spans, times};
use crate::{
    Error, Kind, ProvinceSpec, Result,
    import::{
        GeoOptions, Job,
        features::{Collection, MAX_POSITIONS},
        geo::{self, provinces::realms},
        refusal,
    },
    map::geometry::{
        Domain,
        polygon::{sides, signed_area},
    },
};

const MAX_DATES: usize = 10_000;
/// Two tracings of a border are at most this share of the usual segment apart, on average...
const SEGMENT_SHARE: f64 = 0.7;
/// ...within these shares of the map.
const MAP_SHARES: [f64; 2] = [1.0 / 4000.0, 1.0 / 300.0];

pub(super) struct Shape {
    pub rings: Vec<Vec<DVec2>>,
    pub area: f64,
    pub eras: Range<u32>,
    pub holder: u32,
    /// What its properties say.
    pub about: ProvinceSpec,
}

pub(super) struct Eras {
    /// When each era begins, the latest first. The last may have always been.
    pub dates: Vec<f64>,
    pub shapes: Vec<Shape>,
    /// The country of each holder, in its latest spelling.
    pub countries: Vec<Option<String>>,
    pub widest_sliver: f64,
}

/// Each file's features, with when each begins and ends.
pub(super) type Dated = Vec<(Collection, Vec<[f64; 2]>)>;

pub(in crate::import) fn of_one_file(file: &str, options: &GeoOptions, job: &mut Job<'_>) -> Result<Dated> {
    let collection = geo::read(file, options, job)?;
    let spans = spans(&collection, [options.from.as_deref(), options.until.as_deref()])?;
    Ok(vec![(collection, spans)])
}

/// A file holds from its date to the next. Several may share a date.
pub(in crate::import) fn of_files(
    files: &[(String, String)],
    options: &GeoOptions,
    job: &mut Job<'_>,
) -> Result<Dated> {
    if options.is_dated() {
        return Err(Error::Argument("give either --from and --until, or a date for each file, and not both".into()));
    } else if !(1..=MAX_DATES).contains(&files.len()) {
        return Err(Error::Limit(format!("there are {} files, and the limits are 1 and {MAX_DATES}", files.len())));
    }
    let refuse = |place: usize, cause: &str| refusal(&files[place].1, format!("its date `{}` {cause}", files[place].0));
    let times = times(&Vec::from_iter(files.iter().map(|file| file.0.trim())), refuse)?;
    let mut files = Vec::from_iter(times.into_iter().zip(files));
    files.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut dated, mut positions, mut until) = (Vec::new(), 0, f64::INFINITY);
    for together in files.chunk_by(|a, b| a.0 == b.0) {
        for &(from, (_, file)) in together {
            let collection = geo::read(file, options, job)?;
            positions += collection.features.iter().flat_map(|it| &it.polygons).flatten().map(Vec::len).sum::<usize>();
            if positions > MAX_POSITIONS {
                let limit = format!("the files have more than the limit of {MAX_POSITIONS} positions together");
                return Err(refusal(file, format!("with it, {limit}: simplify them, or take fewer")));
            }
            let spans = vec![[from, until]; collection.features.len()];
            dated.push((collection, spans));
        }
        until = together[0].0;
    }
    Ok(dated)
}

/// The latest first. The day on which all that is left ends is only where the source stops.
fn dates(dated: &Dated) -> Result<Vec<f64>> {
    let mut dates = Vec::from_iter(dated.iter().flat_map(|file| &file.1).flatten().map(|date| date + 0.0));
    dates.sort_by(|a, b| b.total_cmp(a));
    dates.dedup();
    let (dates, name) = (dates.split_off(1), &dated[0].0.source.name);
    if dates.len() > MAX_DATES {
        return Err(refusal(name, format!("it has more than the limit of {MAX_DATES} different dates")));
    }
    Ok(dates)
}

impl Eras {
    pub fn new(mut dated: Dated, options: &GeoOptions, job: &mut Job<'_>) -> Result<(Self, Domain)> {
        let (dates, abouts) = (dates(&dated)?, realms(dated.iter().map(|file| &file.0), options, job)?);
        let counts = Vec::from_iter(dated.iter().map(|file| file.1.len()));
        let (mut all, mut spans) = dated.remove(0);
        for (collection, more) in dated {
            all.is_in_degrees = all.is_in_degrees.or(collection.is_in_degrees);
            all.features.extend(collection.features);
            spans.extend(more);
        }
        let frame = geo::frame(&all, options, job)?;

        let mut eras = Self { dates, shapes: Vec::new(), countries: vec![None], widest_sliver: 0.0 };
        let mut holders = HashMap::from([((None, Kind::Land), 0)]);
        for ((feature, about), [from, until]) in all.features.into_iter().zip(abouts).zip(spans) {
            let rings = Vec::from_iter(frame.rings(&feature));
            let country = about.owner.clone().filter(|_| !about.kind.is_water());
            let holder = *holders.entry((country.as_deref().map(str::to_lowercase), about.kind)).or_insert_with(|| {
                eras.countries.push(country);
                eras.countries.len() as u32 - 1
            });
            let [start, end] = [until, from].map(|time| eras.dates.partition_point(|&date| date >= time) as u32);
            let area = rings.iter().map(|ring| signed_area(ring)).sum::<f64>().abs();
            eras.shapes.push(Shape { rings, area, eras: start..end, holder, about });
        }

        let [least, most] = MAP_SHARES.map(|share| share * frame.domain.size.max_element());
        let files = counts.into_iter().scan(0, |end, count| Some(std::mem::replace(end, *end + count)..*end));
        let coarsest = files.map(|file| usual_segment(&eras.shapes[file])).fold(0.0, f64::max);
        eras.widest_sliver = (SEGMENT_SHARE * coarsest).clamp(least, most).max(options.tolerance.unwrap_or(0.0));
        Ok((eras, frame.domain))
    }
}

fn usual_segment(shapes: &[Shape]) -> f64 {
    let segments = shapes.iter().flat_map(|shape| &shape.rings).flat_map(|ring| sides(ring));
    let mut lengths = Vec::from_iter(segments.map(|(from, to)| from.distance(to)).filter(|&length| length > 0.0));
    lengths.sort_unstable_by(f64::total_cmp);
    lengths.get(lengths.len() / 2).copied().unwrap_or(0.0)
}
