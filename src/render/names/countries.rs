//! The names of countries, which curve over each one's main body and glide when it changes shape, and the dots that
//! mark countries too small to see.

use std::{cmp::Reverse, ops::Range};

use glam::{DVec2, Vec2};

use super::{
    Step, bounds,
    fit::{Arc, MOST_SPACING, Room},
    ramp,
    sheet::{Pen, Projection, Sheet},
    text::Text,
};
use crate::{
    ChangeId, CountryId, Kind, Map, ProvinceId,
    graph::components,
    map::ids::Revision,
    render::frame::{
        request::Request,
        tables::{Plots, calm_around},
    },
};

const NODES: f64 = 1100.0;
/// Laying out a country takes many frames' steps. This many nodes cost as much as a province, and the fitting that
/// many.
const NODES_PER_STEP: usize = 350;
const FIT_COST: f32 = 4.0;
const GLIDE_SECONDS: f32 = 0.22;
/// A name over land that has been lost fades out, if it has not found a new place in this long.
const ASTRAY_SECONDS: f32 = 0.3;
const LEGIBLE_PX: f32 = 8.0;
/// A name goes once it is this many times as long as the picture's longer side.
const TOO_LONG: f32 = 0.9;

#[derive(Default)]
struct Name {
    words: String,
    text: Option<Text>,
    /// Its land, in file order.
    provinces: Vec<ProvinceId>,
    area: f32,
    /// Whether `goal` was fitted to the land as it is now.
    is_laid_out: bool,
    draft: Option<Draft>,
    /// For how long it has needed laying out, and for how long it has lain over land that is not its country's.
    waited_seconds: f32,
    astray_seconds: Option<f32>,
    goal: Option<Arc>,
    /// The provinces under `goal`, and who held each when it was fitted.
    ground: Vec<(ProvinceId, Option<CountryId>)>,
    shown: Option<Arc>,
    opacity: f32,
    dot: Option<DVec2>,
}

/// A layout in the making. It is finished even if the land changes, or a country that is always changing would get none.
struct Draft {
    room: Room,
    /// Sorted.
    body: Vec<(ProvinceId, Option<CountryId>)>,
    is_current: bool,
}

impl Name {
    /// Takes the layout as far as `step` allows.
    fn lay_out(&mut self, request: &Request<'_>, sheet: &Sheet, holders: &[Option<CountryId>], step: &mut Step) {
        let (map, lettering) = (request.map, request.style.country_names);
        if self.draft.is_none() && step.may_lay_out(self.provinces.len() as f32 / 200.0) {
            self.draft = body(map, &self.provinces, holders).map(|(room, body)| {
                let body = body.into_iter().map(|province| (province, holders[province.index()])).collect();
                Draft { room, body, is_current: true }
            });
            if self.draft.is_none() {
                (self.is_laid_out, self.goal) = (true, None);
            }
        }
        let Some(Draft { room, body, is_current }) = &mut self.draft else { return };
        let part_at = |point: DVec2| {
            let province = map.province_at(point)?;
            body.binary_search_by_key(&province, |part| part.0).ok().map(|place| body[place])
        };
        while !room.is_surveyed() && step.may_lay_out(1.0) {
            room.survey(NODES_PER_STEP, |point| part_at(point).is_some());
        }
        if room.is_surveyed() && step.may_lay_out(FIT_COST) {
            let text = self.text.get_or_insert_with(|| Text::new(&self.words, lettering.capitals, &sheet.fonts));
            self.goal = room.fit(text, lettering.spacing, true);
            self.ground = self.goal.iter().flat_map(Arc::footprint).filter_map(part_at).collect();
            self.ground.sort_unstable();
            self.ground.dedup();
            (self.is_laid_out, self.waited_seconds, self.draft) = (*is_current, 0.0, None);
            self.check_ground(holders);
            step.is_unfinished |= !self.is_laid_out;
        }
    }

    fn check_ground(&mut self, holders: &[Option<CountryId>]) {
        let is_astray = self.ground.iter().any(|(province, holder)| holders[province.index()] != *holder);
        self.astray_seconds = is_astray.then(|| self.astray_seconds.unwrap_or_default());
    }

    fn outdate(&mut self) {
        (self.is_laid_out, self.dot) = (false, None);
        self.draft.iter_mut().for_each(|draft| draft.is_current = false);
    }
}

/// A disc of the picture that a name takes up.
pub(super) struct Claim {
    pub centre_px: Vec2,
    pub radius_px: f32,
}

#[derive(Default)]
pub(super) struct CountryNames {
    names: Vec<Name>,
    holders: Vec<Option<CountryId>>,
    valid: Option<(Revision, Range<f64>)>,
    pub claims: Vec<Claim>,
}

impl CountryNames {
    /// Finds who holds what. A province counts as its taker's once the front is halfway through.
    pub fn survey(&mut self, map: &Map, time: f64) {
        if self.valid.as_ref().is_some_and(|(seen, calm)| *seen == map.ledger.revision && calm.contains(&time)) {
            return;
        }
        let halfway = |change: &crate::map::ledger::Change| (change.id.at() + change.end()) / 2.0;
        self.valid = Some((
            map.ledger.revision,
            calm_around(time, map.ledger.changes().map(halfway).chain(map.ledger.events())),
        ));
        self.holders.resize(map.provinces().len(), None);
        self.names.resize_with(map.countries().len(), Name::default);
        for (name, (_, country)) in self.names.iter_mut().zip(map.countries()) {
            let words = country.name.as_deref().unwrap_or_default();
            if name.words != words {
                *name = Name { words: words.into(), shown: name.shown, opacity: name.opacity, ..Name::default() };
            }
            name.provinces.clear();
            name.area = 0.0;
        }
        let moment = ChangeId::after(time);
        for (id, _) in map.provinces().filter(|(_, province)| !province.kind.is_water()) {
            let taker = map.ledger.running(id, moment).find(|change| halfway(change) <= time);
            let holder = taker.map_or_else(|| map.ledger.settled_holder(id, moment), |change| change.to);
            let before = std::mem::replace(&mut self.holders[id.index()], holder);
            for country in [before, holder].into_iter().flatten().filter(|_| before != holder) {
                self.names.get_mut(country.index()).into_iter().for_each(Name::outdate);
            }
            if let Some(name) = holder.map(|holder| &mut self.names[holder.index()]) {
                name.provinces.push(id);
                name.area += map.geometry.measures()[id.index()].area;
            }
        }
        self.names.iter_mut().for_each(|name| name.check_ground(&self.holders));
    }

    /// Lays out the names that are large enough to need it, and moves each toward its place.
    pub fn settle(&mut self, request: &Request<'_>, sheet: &Sheet, projection: &Projection, step: &mut Step) {
        let (lettering, domain) = (request.style.country_names, request.map.geometry.domain);
        let share = 1.0 - (-step.seconds / GLIDE_SECONDS).exp();
        let mut names: Vec<&mut Name> =
            self.names.iter_mut().filter(|name| lettering.size > 0.0 && !name.words.is_empty()).collect();
        // What is begun goes first, then what is wrong, then what has waited longest.
        names.sort_by_key(|name| {
            (name.draft.is_none(), name.astray_seconds.is_none(), Reverse(name.waited_seconds.to_bits()))
        });
        for name in names {
            let could_show = name.area.sqrt() * projection.px_per_unit > 1.4 * LEGIBLE_PX * projection.scale;
            if step.seconds.is_infinite() {
                name.draft = None;
            }
            if !name.is_laid_out && !could_show {
                (name.goal, name.shown, name.draft) = (None, None, None);
            } else if !name.is_laid_out {
                name.waited_seconds += step.seconds;
                name.lay_out(request, sheet, &self.holders, step);
            }
            name.astray_seconds.iter_mut().for_each(|seconds| *seconds += step.seconds);
            let is_lost = name.astray_seconds.is_some_and(|seconds| seconds > ASTRAY_SECONDS);
            // A name that has faded out comes back in its new place.
            if name.opacity == 0.0 {
                name.shown = name.goal;
            }
            let fits = name.goal.is_some_and(|arc| {
                let [em_px, length_px] = [arc.em, arc.length].map(|length| length * projection.px_per_unit);
                em_px > LEGIBLE_PX * projection.scale && length_px < TOO_LONG * projection.size.max_element()
            });
            step.fade(&mut name.opacity, fits && !is_lost);
            let (Some(goal), Some(shown)) = (name.goal, name.shown) else {
                name.shown = name.goal;
                continue;
            };
            let (way, mix) =
                (domain.shortest(goal.middle - shown.middle), |from: f32, to: f32| from + (to - from) * share);
            let left = way.length() as f32
                + (goal.length - shown.length).abs()
                + (goal.angle - shown.angle).abs() * goal.length
                + (goal.em - shown.em).abs();
            let is_there = left * (1.0 - share) * projection.px_per_unit < 0.2;
            step.is_unfinished |= !is_there;
            name.shown = Some(if is_there {
                goal
            } else {
                let (angle, curvature) = (mix(shown.angle, goal.angle), mix(shown.curvature, goal.curvature));
                Arc {
                    middle: shown.middle + way * f64::from(share),
                    angle,
                    curvature,
                    length: mix(shown.length, goal.length),
                    em: mix(shown.em, goal.em),
                }
            });
        }
    }

    pub fn write(&mut self, request: &Request<'_>, sheet: &mut Sheet, projection: &Projection) {
        let lettering = request.style.country_names;
        self.claims.clear();
        for (text, arc, opacity) in
            self.names.iter().filter_map(|name| Some((name.text.as_ref()?, name.shown.as_ref()?, name.opacity)))
        {
            let size_px = (arc.em * projection.px_per_unit).min(lettering.size * projection.scale);
            let spare = arc.length * projection.px_per_unit / size_px - text.width;
            let spacing = (spare / text.gaps.max(1.0)).clamp(0.0, 2.0 * MOST_SPACING.max(lettering.spacing));
            let pen =
                Pen { size_px, spacing, color: lettering.color.faded(opacity), halo: lettering.halo.faded(opacity) };
            for middle_px in projection.copies(arc.middle, arc.length).filter(|_| opacity > 0.0) {
                sheet.write(text, arc, middle_px, pen, projection);
                let (ems, units_per_em) = ((text.length(spacing) - 0.6).max(0.0), size_px / projection.px_per_unit);
                let discs = (ems / 0.6).ceil().max(1.0);
                self.claims.extend((0..=discs as u32).map(|disc| {
                    let step = arc.at((disc as f32 / discs - 0.5) * ems * units_per_em).0;
                    Claim { centre_px: middle_px + projection.step_px(step), radius_px: 0.55 * size_px }
                }));
            }
        }
    }

    /// Dots are for the few that are too small. Where most are, as on a minimap, there are none.
    pub fn mark_tiny(&mut self, request: &Request<'_>, plots: &Plots, sheet: &mut Sheet, projection: &Projection) {
        let (map, radius_px) = (request.map, request.style.tiny_country * projection.scale);
        let radii_across = |area: f32| area.sqrt() * projection.px_per_unit / radius_px;
        let landed = self.names.iter().filter(|name| name.area > 0.0).count().max(1);
        let rarity = ramp(
            (self.names.iter().map(|name| name.area).sum::<f32>() / landed as f32).sqrt() * projection.px_per_unit
                / projection.scale,
            [13.0, 20.0],
        );
        for (name, (country, _)) in self.names.iter_mut().zip(map.countries()).filter(|(name, _)| name.area > 0.0) {
            let opacity = rarity * ramp(radii_across(name.area), [2.0, 1.4]);
            if opacity > 0.0 {
                let largest = name
                    .provinces
                    .iter()
                    .max_by_key(|province| map.geometry.measures()[province.index()].area.to_bits());
                let Some(&largest) = largest else { continue };
                let dot = *name.dot.get_or_insert_with(|| {
                    map.anchor(largest).unwrap_or(map.geometry.measures()[largest.index()].centre).into()
                });
                let (color, halo) =
                    (plots.colors.of(map, country).faded(opacity), request.style.country_border.color.faded(opacity));
                for centre_px in projection.copies(dot, radius_px * 2.0 / projection.px_per_unit) {
                    sheet.dot(centre_px, Pen { size_px: radius_px, spacing: 0.0, color, halo });
                    self.claims.push(Claim { centre_px, radius_px });
                }
            }
        }
    }
}

/// The largest group of `provinces` that touch, with the lakes and mountains that it surrounds.
fn body(map: &Map, provinces: &[ProvinceId], holders: &[Option<CountryId>]) -> Option<(Room, Vec<ProvinceId>)> {
    let area = |group: &[usize]| {
        group.iter().map(|&place| f64::from(map.geometry.measures()[provinces[place].index()].area)).sum::<f64>()
    };
    let touching =
        |place: usize| map.neighbours(provinces[place]).iter().filter_map(|next| provinces.binary_search(next).ok());
    let group =
        components(provinces.len(), |_| true, touching).into_iter().max_by_key(|group| area(group).to_bits())?;
    let mut body: Vec<ProvinceId> = group.iter().map(|&place| provinces[place]).collect();
    let (holder, kind) = (holders[body[0].index()], |province: ProvinceId| map.provinces[province.index()].kind);
    let is_surrounded = |&waste: &ProvinceId| {
        matches!(kind(waste), Kind::Lake | Kind::Impassable)
            && holders[waste.index()].is_none()
            && map
                .neighbours(waste)
                .iter()
                .all(|&next| holders[next.index()] == holder || matches!(kind(next), Kind::Lake | Kind::Impassable))
    };
    let rectangle = bounds(map, &body);
    let wastes: Vec<ProvinceId> =
        body.iter().flat_map(|&province| map.neighbours(province)).copied().filter(is_surrounded).collect();
    body.extend(wastes);
    body.sort_unstable();
    Some((Room::new(rectangle, area(&group), NODES), body))
}
