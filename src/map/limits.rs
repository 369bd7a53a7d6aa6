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
/// A map's width and height, in map units.
pub const SIDE: RangeInclusive<f32> = 0.001..=100_000_000.0;
