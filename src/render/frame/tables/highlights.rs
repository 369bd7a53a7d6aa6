//! The highlights, as the table that `shaders/highlights.glsl` reads.
//!
//! A plot names its *combination*: the highlights that it is in. There are seldom many more of those than highlights.

use std::collections::HashMap;

use glam::Vec4;

use crate::{
    CountryId, ProvinceId, Rgba,
    gpu::Record,
    render::frame::{marks::Highlight, request::Request},
};

const PER_RECORD: usize = 128;
/// A pulse dims a highlight by up to this share.
const PULSE_DEPTH: f32 = 0.65;

#[derive(Default)]
pub(super) struct Highlights {
    /// Each combination but the empty one, which is 0, is an earlier combination with one more highlight.
    combinations: Vec<(u32, usize)>,
    numbers: HashMap<(u32, usize), u32>,
    of_province: Vec<u32>,
    countries: Vec<(usize, CountryId)>,
    /// How long pulses have been running.
    seconds: f64,
}

impl Highlights {
    pub fn survey(&mut self, &Request { map, marks, style, .. }: &Request<'_>) {
        self.combinations.clear();
        self.numbers.clear();
        self.countries.clear();
        self.of_province.clear();
        self.of_province.resize(map.provinces().len(), 0);
        for (place, (highlight, _)) in marks.highlights(style).enumerate() {
            match highlight {
                Highlight::None => {}
                Highlight::Country(country) => self.countries.push((place, *country)),
                Highlight::Provinces(provinces) => {
                    for index in provinces.iter().filter_map(|&province| map.ledger.roster.index(province)) {
                        self.of_province[index] = self.with(self.of_province[index], place);
                    }
                }
            }
        }
    }

    fn with(&mut self, combination: u32, place: usize) -> u32 {
        *self.numbers.entry((combination, place)).or_insert_with(|| {
            self.combinations.push((combination, place));
            self.combinations.len() as u32
        })
    }

    /// That of the part of `province` which `holder` holds.
    pub fn combination(&mut self, province: ProvinceId, holder: Option<CountryId>) -> u32 {
        (0..self.countries.len()).fold(self.of_province[province.index()], |combination, at| {
            let (place, country) = self.countries[at];
            if Some(country) == holder { self.with(combination, place) } else { combination }
        })
    }

    /// Adds the table to `records`, with the pulses moved on.
    pub fn list(&mut self, records: &mut Vec<Record>, &Request { marks, style, view, fade_seconds, .. }: &Request<'_>) {
        self.seconds = if fade_seconds.is_finite() { self.seconds + f64::from(fade_seconds) } else { 0.0 };
        let (first, count) = (records.len(), marks.highlights(style).count());
        let masks = count.div_ceil(PER_RECORD);
        records.push([masks as u32, (first + 1 + count) as u32, 0, 0]);
        records.extend(marks.highlights(style).map(|(_, outline)| {
            let turn = (self.seconds * f64::from(outline.pulse)).fract() as f32 * std::f32::consts::TAU;
            let (strength, width_px) = (1.0 - PULSE_DEPTH * (0.5 - 0.5 * turn.cos()), outline.width * view.pixel_ratio);
            let reach_px = if width_px > 0.0 { width_px.max(1.0) / 2.0 + 0.5 } else { 0.0 };
            let ink = outline.color.faded(strength * width_px.min(1.0));
            [ink.to_bits(), reach_px.to_bits(), outline.fill.faded(strength).to_bits(), 0]
        }));

        let combinations = records.len();
        records.resize(combinations + (1 + masks) * (self.combinations.len() + 1), Record::default());
        for (number, &(earlier, place)) in (1..).zip(&self.combinations) {
            let [own, earlier] = [number, earlier as usize].map(|number| combinations + (1 + masks) * number);
            records.copy_within(earlier..earlier + 1 + masks, own);
            records[own + 1 + place / PER_RECORD][place % PER_RECORD / 32] |= 1 << (place % 32);
            // Highlights are added from the topmost down, so this wash goes under those before it.
            let over: Vec4 = bytemuck::cast(records[own]);
            let wash = Vec4::from(Rgba(records[first + 1 + place][2].to_le_bytes()).premultiplied());
            records[own] = bytemuck::cast(over + wash * (1.0 - over.w));
        }
    }
}
