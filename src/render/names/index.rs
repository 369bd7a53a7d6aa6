//! Finds the few of very many things that are in view, and large enough there to be named.

use glam::Vec2;

use super::projection::{Projection, Spot};
use crate::map::geometry::{
    boxes::{Bounds, BoxTree},
    z_order,
};

/// Something of up to this share too small may still be fading out.
const LINGERING: f32 = 0.75;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The lower, the more important.
    pub number: u32,
    pub bounds: Bounds,
    /// The map units that it has to itself.
    pub across: f32,
}

pub(super) struct Index {
    /// Entries within a factor of two in size, after the largest of those sizes. The largest come first.
    tiers: Vec<(f32, Vec<Entry>, BoxTree)>,
    /// By the last search.
    pub found: Vec<Entry>,
}

impl Index {
    pub fn new(mut entries: Vec<Entry>, map_size: Vec2) -> Self {
        let octave = |entry: &Entry| -entry.across.log2().floor().max(-200.0) as i32;
        entries.sort_by_cached_key(|entry| (octave(entry), z_order(entry.bounds.min.as_vec2(), map_size)));
        let tier = |entries: &[Entry]| {
            let largest = entries.iter().map(|entry| entry.across).fold(0.0, f32::max);
            (largest, entries.to_vec(), BoxTree::new(entries.iter().map(|entry| entry.bounds).collect()))
        };
        Self { tiers: entries.chunk_by(|a, b| octave(a) == octave(b)).map(tier).collect(), found: Vec::new() }
    }

    /// Finds each entry that may be about `least_px` across or more, once, the most important first. Gives the count.
    pub fn search(&mut self, projection: &Projection, least_px: f32) -> usize {
        let found = &mut self.found;
        found.clear();
        for (largest, entries, tree) in &self.tiers {
            let least_scale = LINGERING * least_px / largest;
            for shift in projection.shifts().filter(|_| least_scale < projection.most_px_per_unit) {
                let is_near = |Bounds { min, max }| {
                    projection.may_show(Bounds { min: min + shift, max: max + shift }, least_scale)
                };
                tree.any(is_near, |place| {
                    found.push(entries[place]);
                    false
                });
            }
        }
        found.retain(|entry| entry.across * projection.most_px_per_unit > LINGERING * least_px);
        found.sort_unstable_by_key(|entry| entry.number);
        found.dedup_by_key(|entry| entry.number);
        found.len()
    }
}

impl Entry {
    pub fn across_px(&self, spot: &Spot) -> f32 {
        self.across * spot.px_per_unit
    }
}
