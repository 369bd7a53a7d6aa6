//! The ground that a province covered, in few enough numbers to remember, and which province covers it now.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::{
    import::features::Polygon,
    map::geometry::{
        boxes::Bounds,
        polygon::{crossing, sides, signed_area},
    },
};

/// A footprint has points on this many level lines...
const ROWS: u32 = 4;
/// ...and this many in all.
const POINTS: u32 = 9;
/// Two grounds are one if they share this much of what they cover together.
const LEAST_SHARE: f64 = 0.2;

/// In the source's own coordinates, so that it outlasts a change of frame.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Footprint {
    area: f32,
    /// Spread evenly over the largest polygon.
    points: Vec<DVec2>,
}

impl Footprint {
    pub fn of(polygons: &[&Polygon]) -> Self {
        let Some(largest) = polygons.iter().max_by_key(|polygon| area(polygon).to_bits()) else {
            return Self::default();
        };
        let Bounds { min, max } = bounds(largest);
        let pitch = (max.y - min.y) / f64::from(ROWS);
        let rows = (0..ROWS).map(|row| shortened(min.y + pitch * (f64::from(row) + 0.5), pitch));
        let spans: Vec<_> = rows.flat_map(|y| spans(largest, y).into_iter().map(move |span| (y, span))).collect();
        let stride = spans.iter().map(|(_, [from, to])| to - from).sum::<f64>() / f64::from(POINTS);
        let (mut points, mut ahead) = (Vec::new(), stride * 0.4);
        for (y, [from, to]) in spans {
            while ahead < to - from && points.len() < POINTS as usize {
                points.push(DVec2::new(shortened(from + ahead, ahead.min(to - from - ahead)), y));
                ahead += stride;
            }
            ahead -= to - from;
        }
        points.retain(|point| point.is_finite());
        Self { area: polygons.iter().map(|polygon| area(polygon)).sum::<f64>() as f32, points }
    }

    /// Equal for two that are of the same polygons, though one was saved as text.
    fn key(&self) -> Vec<u32> {
        let numbers = self.points.iter().flat_map(|point| point.as_vec2().to_array());
        numbers.chain([self.area]).map(f32::to_bits).collect()
    }
}

/// The places in `old` and in `new` of those that cover the same ground, the closest first. One may be in several.
pub(super) fn overlaps(old: &[&Footprint], new: &[&[&Polygon]]) -> Vec<(usize, usize)> {
    // What is unchanged is matched even if it has no ground to speak of.
    let mut unchanged = BTreeMap::<_, Vec<usize>>::new();
    old.iter().enumerate().rev().for_each(|(place, print)| unchanged.entry(print.key()).or_default().push(place));
    let twin = |(place, polygons): (usize, &&[&Polygon])| {
        Some((unchanged.get_mut(&Footprint::of(polygons).key())?.pop()?, place))
    };
    let points = old.iter().enumerate().flat_map(|(place, print)| print.points.iter().map(move |&at| (at, place)));
    let mut points: Vec<(DVec2, usize)> = points.collect();
    points.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let mut pairs = Vec::new();
    for (place, polygons) in new.iter().enumerate() {
        let mut hits = BTreeMap::<usize, f64>::new();
        for polygon in *polygons {
            let Bounds { min, max } = bounds(polygon);
            let near = points[points.partition_point(|(at, _)| at.x < min.x)..].iter();
            for (at, other) in near.take_while(|(at, _)| at.x <= max.x) {
                let is_around = |&[from, to]: &[f64; 2]| (from..=to).contains(&at.x);
                if (min.y..=max.y).contains(&at.y) && spans(polygon, at.y).iter().any(is_around) {
                    *hits.entry(*other).or_default() += 1.0 / old[*other].points.len() as f64;
                }
            }
        }
        let now: f64 = polygons.iter().map(|polygon| area(polygon)).sum();
        pairs.extend(hits.into_iter().map(|(other, share)| {
            let before = f64::from(old[other].area);
            let common = (share.min(1.0) * before).min(now);
            (common / (before + now - common), other, place)
        }));
    }
    pairs.retain(|pair| pair.0 >= LEAST_SHARE);
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    new.iter().enumerate().filter_map(twin).chain(pairs.into_iter().map(|(_, old, new)| (old, new))).collect()
}

/// Some files have an island as the first ring, and the mainland as its hole.
pub(super) fn bounds(polygon: &Polygon) -> Bounds {
    Bounds::around(polygon.iter().flatten().copied())
}

fn area(polygon: &Polygon) -> f64 {
    let holes: f64 = polygon[1..].iter().map(|ring| signed_area(ring).abs()).sum();
    (signed_area(&polygon[0]).abs() - holes).abs()
}

/// The stretches of the level line at `y` that lie in `polygon`.
fn spans(polygon: &Polygon, y: f64) -> Vec<[f64; 2]> {
    let crossings = polygon.iter().flat_map(|ring| sides(ring)).filter_map(|(from, to)| crossing(from, to, y));
    let mut xs: Vec<f64> = crossings.map(|(x, _)| x).collect();
    xs.sort_by(f64::total_cmp);
    xs.chunks(2).filter_map(|span| span.try_into().ok()).collect()
}

/// `value` with as few decimals as move it by far less than `room`.
fn shortened(value: f64, room: f64) -> f64 {
    let scale = 10_f64.powf(1.0 - room.log10().floor());
    (value * scale).round() / scale
}
