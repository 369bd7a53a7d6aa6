//! The names of provinces, which stand upright inside them, and of waters, which lie along them.

use foldhash::HashMap;
use glam::Vec2;

use super::{
    LEAST_EMS_ACROSS, across,
    body::room,
    bounds,
    countries::CountryNames,
    crowd::Subject,
    fit::{Fit, Pose},
    heirs::Heirs,
    index::{Entry, Index},
    lying::Lying,
    page::Page,
    pen::Pen,
    projection::Spot,
};
use crate::{Lettering, Map, ProvinceId, map::geometry::boxes::Bounds, render::frame::tables::Cells};

/// A water's name comes at the first of these shares of the style's size, and grows with the water to the second.
const WATER_SIZES: [f32; 2] = [0.8, 1.5];
/// It goes when the camera has pressed it down to this share.
const MOST_FORESHORTENED: f32 = 0.6;
/// It grows by an em for each this many across.
const WATER_EMS_ACROSS: f32 = 14.0;
const MOST_WATER_SPACING: f32 = 0.4;
/// It lies level, unless following the water makes its letters this many times larger.
const WORTH_BENDING: f32 = 1.15;
/// A province's name may move up or down by so many times its height, to make way for a place's.
const SHIFTS: [f32; 5] = [0.0, 1.0, -1.0, 2.0, -2.0];

struct Layout {
    words: String,
    fit: Option<Fit>,
    /// From its middle to the nearest border.
    clearance: f32,
}

/// Those of the land, or those of the water.
pub(super) struct ProvinceNames {
    is_water: bool,
    index: Index,
    /// Each entry's province, the largest first.
    order: Vec<ProvinceId>,
    /// By the province's place in the file. Each is made when first in view and large enough.
    layouts: HashMap<usize, Layout>,
}

impl ProvinceNames {
    pub fn new(map: &Map, cells: &Cells, is_water: bool) -> Self {
        let named = map.provinces().filter(|(_, it)| it.name.is_some() && it.kind.is_water() == is_water);
        let own = |id: ProvinceId| if is_water { map.geometry.measures()[id.index()].area.sqrt() } else { 0.0 };
        let mut sized = Vec::from_iter(named.map(|(id, _)| (id, across(map, cells, id).max(0.8 * own(id)))));
        sized.sort_by(|a, b| b.1.total_cmp(&a.1));
        let entries =
            (0..).zip(&sized).map(|(number, &(id, across))| Entry { number, bounds: bounds(map, &[id]), across });
        let index = Index::new(entries.collect(), map.size());
        Self { is_water, index, order: sized.into_iter().map(|(id, _)| id).collect(), layouts: HashMap::default() }
    }

    /// Goes over to an edited map, and keeps what is laid out of the names that are the same.
    pub fn carry_over(&mut self, map: &Map, cells: &Cells, heirs: &Heirs) {
        let old = std::mem::replace(self, Self::new(map, cells, self.is_water)).layouts.into_iter();
        let moved = old.filter_map(|(place, layout)| Some((heirs.of(place)?.index(), layout)));
        self.layouts = moved.filter(|(place, kept)| map.provinces[*place].name.as_ref() == Some(&kept.words)).collect();
    }

    fn lay_out(&self, province: ProvinceId, lettering: Lettering, page: &Page<'_>) -> Layout {
        let map = page.request.map;
        let words = map.provinces[province.index()].name.clone().unwrap_or_default();
        let mut room = room(map, &[province], if self.is_water { 450.0 } else { 220.0 });
        room.survey(usize::MAX, |point| map.province_at(point) == Some(province));
        let fit = |pose: Pose| Fit::new(&room, &words, lettering, &page.sheet.fonts, pose, None);
        let (level, bent) = (fit(Pose::Level), self.is_water.then(|| fit(Pose::Curved)).flatten());
        let least_em = level.as_ref().map_or(0.0, |level| WORTH_BENDING * level.arc.em);
        let fit = bent.filter(|bent| bent.arc.em > least_em).or(level);
        Layout { words, clearance: fit.as_ref().map_or(0.0, |fit| room.clearance(fit.arc.middle)), fit }
    }

    pub fn write(&mut self, page: &mut Page<'_>, countries: &CountryNames) {
        let (style, projection) = (page.request.style, page.projection);
        let lettering = if self.is_water { style.water_names } else { style.province_names };
        let pen = Pen::new(lettering, lettering.size * projection.scale);
        let least_px = LEAST_EMS_ACROSS * pen.size_px;
        if lettering.size == 0.0 {
            return;
        }
        for at in 0..self.index.search(projection, least_px) {
            let entry = self.index.found[at];
            let province = self.order[entry.number as usize];
            if !self.layouts.contains_key(&province.index()) {
                let Bounds { min, max } = entry.bounds;
                let mut copies = projection.copies((min + max) / 2.0, min.distance(max) as f32 / 2.0);
                let cost = if self.is_water { 3.0 } else { 1.0 };
                if copies.any(|spot| entry.across_px(&spot) > 0.9 * least_px) && page.step.may_lay_out(cost) {
                    self.layouts.insert(province.index(), self.lay_out(province, lettering, page));
                }
            }
            let Some(Layout { fit: Some(fit), clearance, words }) = self.layouts.get(&province.index()) else {
                continue;
            };
            for spot in projection.copies(fit.arc.middle, if self.is_water { fit.arc.length / 2.0 } else { 0.0 }) {
                let mut standing = page.crowd.standing(Subject::Province(province.index() as u32), spot.lap);
                let is_large = standing.passes(entry.across_px(&spot), least_px);
                if self.is_water {
                    let most_px =
                        (entry.across_px(&spot) / WATER_EMS_ACROSS).clamp(pen.size_px, WATER_SIZES[1] * pen.size_px);
                    let lying = Lying::new(&fit.text, &fit.arc, spot, most_px, MOST_WATER_SPACING.max(pen.spacing));
                    let is_wanted = is_large
                        && standing.passes(fit.arc.em * spot.px_per_unit, WATER_SIZES[0] * pen.size_px)
                        && standing.passes(lying.size_px(), MOST_FORESHORTENED * pen.size_px);
                    lying.write(&mut standing, is_wanted, pen, page);
                    continue;
                }
                let half_px = fit.text.extent(pen.spacing) * pen.size_px / 2.0;
                let shift_px = |position: u8| Vec2::Y * SHIFTS[usize::from(position)] * (half_px.y + 0.7 * pen.size_px);
                let is_inside = |&position: &u8| {
                    standing.passes(roominess(fit, *clearance, &spot, half_px + shift_px(position).abs()), 1.0)
                };
                let positions = (0..SHIFTS.len() as u8).take_while(is_inside).count() as u8;
                let is_wanted = is_large && standing.position < positions && !countries.has_written(province, words);
                page.crowd.admit(&mut standing, is_wanted, 0..positions, page.step, |position, shape| {
                    shape.extend(fit.text.upright_outline(spot.px + shift_px(position), pen));
                });
                let opacity = standing.opacity() * spot.clearness;
                if opacity > 0.0 {
                    let pen = pen.on(page.ground(countries.land.holders[province.index()])).faded(opacity);
                    page.sheet.write_upright(&fit.text, spot.px + shift_px(standing.position), pen);
                }
            }
        }
    }
}

/// How many times larger an upright rectangle could be, and still lie in what is known to be inside the province: the
/// rectangle that was fitted, or the disc around its middle.
fn roominess(fit: &Fit, clearance: f32, spot: &Spot, half_px: Vec2) -> f32 {
    let map_from_px = spot.px_from_map.inverse();
    let [a, b] = [half_px, half_px.with_y(-half_px.y)].map(|corner| (map_from_px * corner).abs());
    let half = Vec2::new(fit.arc.length, fit.arc.em * fit.text.band()) / 2.0;
    (half / a.max(b)).min_element().max(clearance / a.length().max(b.length()))
}
