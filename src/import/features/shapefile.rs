//! A shapefile: geometry in a `.shp`, with its properties, encoding and projection in files beside it.

use std::io::Cursor;

use glam::DVec2;
use shapefile::{PolygonRing, Shape, ShapeReader, record::traits::HasXY};

use super::{
    BAD_COORDINATE, Collection, Feature, MAX_COORDINATE, MAX_POSITIONS, Polygon, Wanted,
    archive::{Zip, ends_in},
    dbf, too_many_positions,
};
use crate::{
    Result,
    import::{Job, refusal},
    map::geometry::{
        boxes::Bounds,
        polygon::{crossing, sides, signed_area, winds_around},
    },
    source::Source,
};

const ENDINGS: [&str; 4] = ["dbf", "shx", "cpg", "prj"];

/// A shapefile's bytes.
pub(in crate::import) struct Parts {
    stem: String,
    shp: Vec<u8>,
    /// The file with each of `ENDINGS`, if there is one.
    companions: [Option<Vec<u8>>; ENDINGS.len()],
}

/// Whether `name` is that of any of a shapefile's files.
pub(super) fn is_part(name: &str) -> bool {
    ends_in(name, &["shp"]) || ends_in(name, &ENDINGS)
}

impl Parts {
    pub(super) fn beside(name: &str, shp: Vec<u8>, job: &mut Job<'_>) -> Result<Self> {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let mut parts = Self { stem: stem.into(), shp, companions: Default::default() };
        for (ending, companion) in ENDINGS.into_iter().zip(&mut parts.companions) {
            *companion = match job.read_if_there(&format!("{stem}.{ending}"))? {
                None => job.read_if_there(&format!("{stem}.{}", ending.to_uppercase()))?,
                found => found,
            };
        }
        Ok(parts)
    }

    pub(super) fn in_zip(shp: &str, zip: &mut Zip<'_>) -> Result<Self> {
        let stem = shp[..shp.len() - ".shp".len()].to_owned();
        let names = Vec::from_iter(["shp"].iter().chain(&ENDINGS).map(|ending| format!("{stem}.{ending}")));
        let mut files = zip.unpack(&names)?.into_iter();
        let shp = files.next().flatten().unwrap_or_default();
        Ok(Self { stem, shp, companions: ENDINGS.map(|_| files.next().flatten()) })
    }
}

pub(super) fn read(name: &str, files: &Parts, wanted: Wanted, job: &mut Job<'_>) -> Result<Collection> {
    let Parts { stem, shp, companions: [table, index, encoding, projection] } = files;
    let table = table.as_ref().ok_or_else(|| refusal(name, format!("its table, {stem}.dbf, is missing")))?;
    let (rows, note) = dbf::rows(table, encoding.as_deref()).map_err(|it| refusal(name, format!("{stem}.dbf {it}")))?;
    job.note_each(note.map(|note| format!("{name}: {note}")));

    let damaged = |cause: shapefile::Error| refusal(name, format!("its shapes are damaged or cut short: {cause}"));
    let reader = match index {
        Some(index) => ShapeReader::with_shx(Cursor::new(shp), &index[..]),
        None => ShapeReader::new(Cursor::new(shp)),
    };
    let mut reader = reader.map_err(damaged)?;
    if reader.header().file_length < 0 {
        return Err(damaged(shapefile::Error::InvalidShapeRecordSize));
    }
    let is_in_degrees = projection.as_ref().and_then(|text| {
        let text = String::from_utf8_lossy(text).to_uppercase();
        let has = |words: [&str; 2]| words.iter().any(|word| text.contains(word));
        if has(["PROJCS", "PROJCRS"]) { Some(false) } else { has(["GEOGCS", "GEOGCRS"]).then_some(true) }
    });
    let source = Source { name: name.into(), text: String::new() };
    let mut collection = Collection { source, features: Vec::new(), is_in_degrees };
    let unmatched = || refusal(name, format!("{stem}.dbf does not have one row for each shape"));
    let (mut rows, mut positions) = (rows.into_iter(), 0);
    for shape in reader.iter_shapes() {
        let (kind, mut parts) = parts(&shape.map_err(damaged)?);
        positions += parts.iter().map(Vec::len).sum::<usize>();
        if positions > MAX_POSITIONS {
            return Err(too_many_positions(name));
        }
        let Some(properties) = rows.next().ok_or_else(unmatched)? else { continue };
        parts.retain(|_| kind == wanted);
        let is_sound = parts.iter().flatten().all(|point| point.abs().cmplt(DVec2::splat(MAX_COORDINATE)).all());
        let mut feature = Feature { properties, ..Feature::default() };
        match wanted {
            Wanted::Polygons => feature.polygons = polygons(parts),
            Wanted::Lines => feature.lines = parts,
            Wanted::Points => feature.points = parts.concat(),
        }
        collection.features.push(feature);
        if !is_sound {
            return Err(collection.fault(collection.features.len() - 1, BAD_COORDINATE));
        }
    }
    if rows.next().is_some() { Err(unmatched()) } else { Ok(collection) }
}

/// What a shape is, and its runs of points without their heights and measures.
fn parts(shape: &Shape) -> (Wanted, Vec<Vec<DVec2>>) {
    fn flat(points: &[impl HasXY]) -> Vec<DVec2> {
        points.iter().map(|point| DVec2::new(point.x(), point.y())).collect()
    }
    fn rings(rings: &[PolygonRing<impl HasXY>]) -> (Wanted, Vec<Vec<DVec2>>) {
        (Wanted::Polygons, rings.iter().map(|ring| flat(ring.points())).collect())
    }
    fn lines(lines: &[Vec<impl HasXY>]) -> (Wanted, Vec<Vec<DVec2>>) {
        (Wanted::Lines, lines.iter().map(|line| flat(line)).collect())
    }
    let points = |points| (Wanted::Points, vec![points]);
    match shape {
        Shape::Polygon(shape) => rings(shape.rings()),
        Shape::PolygonM(shape) => rings(shape.rings()),
        Shape::PolygonZ(shape) => rings(shape.rings()),
        Shape::Polyline(shape) => lines(shape.parts()),
        Shape::PolylineM(shape) => lines(shape.parts()),
        Shape::PolylineZ(shape) => lines(shape.parts()),
        Shape::Point(point) => points(flat(&[*point])),
        Shape::PointM(point) => points(flat(&[*point])),
        Shape::PointZ(point) => points(flat(&[*point])),
        Shape::Multipoint(shape) => points(flat(shape.points())),
        Shape::MultipointM(shape) => points(flat(shape.points())),
        Shape::MultipointZ(shape) => points(flat(shape.points())),
        Shape::NullShape | Shape::Multipatch(_) => points(Vec::new()),
    }
}

/// Outer rings run clockwise. One that does not is a hole in the smallest around it, or else was only wound wrongly.
fn polygons(rings: Vec<Vec<DVec2>>) -> Vec<Polygon> {
    let (outers, holes): (Vec<_>, Vec<_>) =
        rings.into_iter().filter(|ring| ring.len() > 2).partition(|ring| signed_area(ring) <= 0.0);
    let extents = Vec::from_iter(outers.iter().map(|ring| (Bounds::around(ring.iter().copied()), -signed_area(ring))));
    let mut polygons: Vec<Polygon> = outers.into_iter().map(|outer| vec![outer]).collect();
    for hole in holes {
        let own = Bounds::around(hole.iter().copied());
        // A hole may touch its outer ring at one point.
        let is_around = |&place: &usize| {
            let outer = &polygons[place][0];
            let holds = |at: &DVec2| winds_around(sides(outer).filter_map(|(a, b)| crossing(a, b, at.y)), at.x);
            extents[place].0.with(own) == extents[place].0 && hole[..2].iter().any(holds)
        };
        match (0..extents.len()).filter(is_around).min_by_key(|&place| extents[place].1.abs().to_bits()) {
            Some(place) => polygons[place].push(hole),
            None => polygons.push(vec![hole]),
        }
    }
    polygons
}
