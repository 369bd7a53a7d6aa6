//! The most that a map can hold. Past these, loading fails with a message.

use std::ops::RangeInclusive;

/// Countries in a map.
pub const COUNTRIES: usize = 65_000;
/// Provinces in a map.
pub const PROVINCES: usize = 1_000_000;
/// Seeds in a map.
pub const SEEDS: usize = 4_000_000;
/// Provinces named in a map's history, all changes together.
pub const TRANSFERS: usize = 1_000_000;
/// Relations in a map's file.
pub const RELATIONS: usize = 1_000_000;
/// Entries in a map's `country_history`.
pub const COUNTRY_CHANGES: usize = 1_000_000;
/// Crossings in a map.
pub const CROSSINGS: usize = 100_000;
/// Points in a map's rivers and roads, all together.
pub const PATH_POINTS: usize = 2_000_000;
/// Places in a map.
pub const PLACES: usize = 500_000;
/// Points in the routes of a map's file, and again in those that a game sets.
pub const ROUTE_POINTS: usize = 100_000;
/// Pixels in each of a terrain's pictures: 16,384 by 8,192.
pub const PICTURE_PIXELS: u64 = 1 << 27;
/// A map's width and height, in map units.
pub const SIDE: RangeInclusive<f32> = 0.001..=100_000_000.0;

/// How far off the map a shape's seed may lie. A warp shows ground from there, so drawing on it puts some there.
pub(crate) fn overhang(size: glam::Vec2) -> f32 {
    size.min_element() / 8.0
}
