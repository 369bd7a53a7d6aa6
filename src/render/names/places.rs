//! Cities and other places: a mark, and a name on whichever side of it is free.

use foldhash::HashMap;
use glam::Vec2;

use super::{
    crowd::{Capsule, Subject},
    index::{Entry, Index},
    page::Page,
    pen::Pen,
    sheet::Sheet,
    text::Text,
};
use crate::{
    Lettering, Map, Rgba,
    map::geometry::{QUADTREE_LEVELS, boxes::Bounds, z_order},
};

/// A rank shows once it and those above it are this many pixels apart, taken over all the land.
const APART_PX: f32 = 96.0;
/// Where places huddle, only the first in each square of this share of that is tried.
const HUDDLE: f32 = 0.125;
/// The sizes of the name and of the mark, as shares of the style's, from rank 1 on.
const SIZES: [[f32; 2]; 5] = [[1.15, 1.4], [1.0, 1.1], [0.93, 0.9], [0.88, 0.8], [0.85, 0.7]];
/// The sides of its mark that a name may be on, the best first.
const SIDES: [Vec2; 4] = [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y, Vec2::Y];
const SHAPING_COST: f32 = 0.1;
const MAX_TEXTS: usize = 8192;

pub(super) struct PlaceNames {
    index: Index,
    /// Each entry's place in the map's list.
    order: Vec<u32>,
    texts: HashMap<u32, Text>,
}

impl PlaceNames {
    pub fn new(map: &Map) -> Self {
        let (places, domain) = (map.places(), map.geometry.domain);
        let mut order = Vec::from_iter(0..places.len() as u32);
        order.sort_by_key(|&place| places[place as usize].rank);
        let land = map.provinces.iter().zip(map.geometry.measures()).filter(|(province, _)| !province.kind.is_water());
        let area = land.map(|(_, measure)| measure.area).sum::<f32>().max(map.size().x * map.size().y / 16.0);
        let mut entries = Vec::with_capacity(order.len());
        for rank in order.chunk_by(|&a, &b| places[a as usize].rank == places[b as usize].rank) {
            let across = (area / (entries.len() + rank.len()) as f32).sqrt();
            for (number, &place) in (entries.len() as u32..).zip(rank) {
                let at = domain.wrapped(places[place as usize].at.into());
                entries.push(Entry { number, bounds: Bounds { min: at, max: at }, across });
            }
        }
        thin(&mut entries, map.size());
        Self { index: Index::new(entries, map.size()), order, texts: HashMap::default() }
    }

    pub fn write(&mut self, page: &mut Page<'_>) {
        let (style, projection) = (page.request.style, page.projection);
        let (lettering, least_px) = (style.place_names, APART_PX * projection.scale);
        if self.texts.len() > MAX_TEXTS {
            self.texts.clear();
        }
        for at in 0..self.index.search(projection, least_px) {
            let entry = self.index.found[at];
            let place = &page.request.map.places()[self.order[entry.number as usize] as usize];
            let [name_size, mark_size] = SIZES[usize::from(place.rank).clamp(1, SIZES.len()) - 1];
            let [size_px, radius_px] =
                [lettering.size * name_size, style.place_mark * mark_size].map(|size| size * projection.scale);
            for spot in projection.copies(entry.bounds.min, 0.0) {
                let mut standing = page.crowd.standing(Subject::Place(entry.number), spot.lap);
                let is_wanted = standing.passes(entry.across_px(&spot), least_px);
                if !self.texts.contains_key(&entry.number) && is_wanted && page.step.may_lay_out(SHAPING_COST) {
                    let words = if size_px > 0.0 { place.name.as_str() } else { "" };
                    self.texts.insert(entry.number, Text::new(words, lettering.capitals, &page.sheet.fonts));
                }
                let Some(text) = self.texts.get(&entry.number) else { continue };
                let pen = Pen::new(lettering, size_px);
                let half = text.extent(pen.spacing) * size_px / 2.0;
                let reach = half + radius_px + Vec2::new(0.25, 0.05) * size_px;
                let middle = |side: u8| spot.px + SIDES[usize::from(side)] * reach;
                // Sides that the picture's edge would cut are tried last.
                let is_whole =
                    |side: u8| ((middle(side) - projection.size / 2.0).abs() + half).cmple(projection.size / 2.0).all();
                let sides = |whole: bool| (0..SIDES.len() as u8).filter(move |&side| is_whole(side) == whole);
                page.crowd.admit(
                    &mut standing,
                    is_wanted,
                    sides(true).chain(sides(false)),
                    page.step,
                    |side, shape| {
                        shape.push(Capsule::disc(spot.px, radius_px + projection.scale));
                        shape.extend(text.upright_outline(middle(side), pen));
                    },
                );
                let opacity = standing.opacity() * spot.clearness;
                if opacity > 0.0 {
                    mark(page.sheet, spot.px, radius_px, place.rank, lettering, opacity);
                    page.sheet.write_upright(text, middle(standing.position), pen.faded(opacity));
                }
            }
        }
    }
}

/// Leaves each entry no more room than the largest square of the quadtree in which it comes first.
fn thin(entries: &mut [Entry], map_size: Vec2) {
    let mut path =
        Vec::from_iter(entries.iter().map(|entry| (z_order(entry.bounds.min.as_vec2(), map_size), entry.number)));
    path.sort_unstable();
    // The nearest better entry along the path, one way and then the other, shares the smallest square with it.
    for _ in 0..2 {
        let mut better: Vec<(u64, u32)> = Vec::new();
        for &(code, number) in &path {
            better.truncate(better.partition_point(|other| other.1 < number));
            if let Some(other) = better.last() {
                let levels_apart = (u64::BITS - (code ^ other.0).leading_zeros()).div_ceil(2);
                let side = map_size.max_element() / (1 << (QUADTREE_LEVELS + 1 - levels_apart)) as f32;
                entries[number as usize].across = entries[number as usize].across.min(side / HUDDLE);
            }
            better.push((code, number));
        }
        path.reverse();
    }
}

/// Rank 1 is a ring with a dot in it, ranks 2 and 3 are rings, and the rest are dots.
fn mark(sheet: &mut Sheet, at_px: Vec2, radius_px: f32, rank: u8, lettering: Lettering, opacity: f32) {
    let [red, green, blue, _] = lettering.halo.0;
    let filling = if lettering.halo.0[3] > 0 { Rgba([red, green, blue, 255]) } else { lettering.color };
    let discs: &[f32] = match rank {
        ..=1 => &[1.0, 0.72, 0.4],
        2..=3 => &[1.0, 0.6],
        _ => &[1.0],
    };
    for (disc, share) in discs.iter().enumerate().filter(|_| radius_px > 0.0) {
        let halo = if disc == 0 { lettering.halo } else { Rgba::CLEAR };
        let color = [lettering.color, filling][disc % 2];
        sheet.dot(at_px, Pen { size_px: radius_px * share, spacing: 0.0, color, halo }.faded(opacity));
    }
}
