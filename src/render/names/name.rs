//! The name on one part of a country, or of what stands in for one: where it is to lie, and how it gets there.

use std::cell::Cell;

use glam::DVec2;

use super::{
    LEAST_EMS_ACROSS, across,
    body::{area, body},
    bounds,
    crowd::Subject,
    fit::{Arc, Fit, MOST_SPACING, Pose, Room},
    heirs::Heirs,
    land::Land,
    lying::Lying,
    page::Page,
    pen::Pen,
    ramp,
};
use crate::{
    Map, ProvinceId,
    map::geometry::boxes::Bounds,
    render::frame::{request::Request, tables::Cells},
};

/// Laying out a country takes many frames' steps. This many nodes cost as much as a province, and the fitting that
/// many.
const NODES_PER_STEP: usize = 350;
const FIT_COST: f32 = 4.0;
const GLIDE_SECONDS: f32 = 0.22;
/// A name is laid out this share of a front's way ahead of it, and again when the front comes within the second.
const AHEAD: [f64; 2] = [0.25, 0.12];
/// While fronts run, a name stays as it is until its land has grown or shrunk by this share.
const SLIGHT: f32 = 0.12;
pub(super) const LEGIBLE_PX: f32 = 8.0;
/// The name on a lesser part waits until it is this many times as large as that.
const LESSER: f32 = 1.3;
/// A name goes once it is this many times as long as the picture's longer side.
const TOO_LONG: f32 = 0.9;
/// A view is close once the map is this many times as long as the picture. There a name pales between these sizes,
/// and then leaves the ground to the provinces' names.
const CLOSE: f32 = 1.6;
const GIANT_PX: [f32; 2] = [34.0, 56.0];
const PALEST: f32 = 0.7;

/// What the names of one power are laid out by.
pub(super) struct Ground<'a> {
    pub number: u16,
    pub words: &'a str,
    /// Whether a front is running over land that it has, or is to have.
    pub is_at_war: bool,
    pub land: &'a Land,
    pub cells: &'a Cells,
    /// What the lettering keeps out of, on the map.
    pub obstacles: &'a [Bounds],
}

/// A layout in the making. It is finished even if the land changes, or a country that is always changing would get none.
struct Draft {
    room: Room,
    /// Sorted, each with its holder.
    body: Vec<(ProvinceId, u16)>,
    obstacles: Vec<Bounds>,
    is_current: bool,
}

#[derive(Default)]
pub(super) struct Name {
    pub serial: u16,
    /// Its part, in file order. With none it fades out.
    pub provinces: Vec<ProvinceId>,
    pub area: f32,
    around: Option<Bounds>,
    pub is_lesser: bool,
    /// Whether `goal` was fitted to the land as it is now.
    is_laid_out: bool,
    /// Whether the land has changed since then, and the area that it had.
    has_shifted: bool,
    fitted_area: f32,
    draft: Option<Draft>,
    /// The rectangle that it was last fitted in.
    pub room: Option<Bounds>,
    waited_seconds: f32,
    goal: Option<Fit>,
    /// Points of seed space under `goal`, sorted by their province, which comes with its holder when it was fitted.
    under: Vec<((ProvinceId, u16), DVec2)>,
    /// The size of the provinces there.
    grain: f32,
    /// Whether any of that ground has been lost, and whether a front is running over any.
    is_astray: bool,
    is_contested: bool,
    shown: Option<Fit>,
    pub is_seen: bool,
}

impl Name {
    pub fn new(serial: u16) -> Self {
        Self { serial, ..Self::default() }
    }

    pub fn set_part(&mut self, map: &Map, provinces: Vec<ProvinceId>) {
        if provinces != self.provinces {
            self.around = (!provinces.is_empty()).then(|| bounds(map, &provinces));
            (self.area, self.provinces) = (area(map, &provinces), provinces);
            self.note_shift();
        }
    }

    /// Goes over to an edited map. It stays where it is until it has been laid out again.
    pub fn carry_over(&mut self, map: &Map, heirs: &Heirs) {
        let kept = Vec::from_iter(self.provinces.iter().filter_map(|old| heirs.of(old.index())));
        if kept.len() == self.provinces.len() {
            self.provinces = kept;
        } else {
            self.set_part(map, kept);
        }
        self.under.retain_mut(|((province, _), _)| heirs.of(province.index()).map(|new| *province = new).is_some());
        self.draft = None;
    }

    /// Its land has changed, which may not be worth a new layout yet.
    pub fn note_shift(&mut self) {
        self.has_shifted = true;
    }

    pub fn outdate(&mut self) {
        self.is_laid_out = false;
        self.draft.iter_mut().for_each(|draft| draft.is_current = false);
    }

    pub fn check_ground(&mut self, land: &Land) {
        let is_contested = |province: ProvinceId| land.is_contested[province.index()];
        let mut under = self.under.iter().map(|point| point.0);
        self.is_contested = under.clone().any(|(province, _)| is_contested(province));
        self.is_astray = under.any(|(it, holder)| !is_contested(it) && land.holders[it.index()] != holder);
    }

    /// Moves out of the way of the fronts that are coming, and hides from any that has come.
    fn watch_fronts(&mut self, land: &Land, page: &Page<'_>) {
        let keeps = |ahead: f64| {
            self.under.chunk_by(|a, b| a.0 == b.0).all(|points| {
                land.keeps((page.request, page.powers), points[0].0, points.iter().map(|point| point.1), ahead)
            })
        };
        let is_safe = keeps(AHEAD[1]);
        self.is_astray = !is_safe && !keeps(0.0);
        self.is_laid_out &= is_safe;
    }

    /// Whether it has anything to lay out or to write. Those of most islands do not.
    pub fn is_active(&self, page: &Page<'_>) -> bool {
        self.shown.is_some() || self.goal.is_some() || could_show(self.area, page)
    }

    /// What is begun sorts first, then what is wrong, then what has waited longest.
    pub fn turn(&self) -> impl Ord + use<> {
        (self.draft.is_none(), !self.is_astray, std::cmp::Reverse(self.waited_seconds.to_bits()))
    }

    /// Whether it has to be laid out, and is in view and large enough to need it.
    pub fn review(&mut self, ground: &Ground<'_>, page: &Page<'_>) -> bool {
        let (projection, seconds) = (page.projection, page.step.seconds);
        self.draft.take_if(|_| seconds.is_infinite());
        let is_in_view = |fit: &Fit| projection.copies(fit.arc.middle, fit.arc.length / 2.0).next().is_some();
        if self.is_contested && self.goal.as_ref().is_some_and(is_in_view) {
            self.watch_fronts(ground.land, page);
        }
        let may_wait = ground.is_at_war && seconds.is_finite() && self.goal.is_some() && !self.is_astray;
        if self.has_shifted && !(may_wait && (self.area / self.fitted_area - 1.0).abs() < SLIGHT) {
            self.has_shifted = false;
            self.outdate();
        }
        if !self.is_laid_out && (!could_show(self.area, page) || ground.words.is_empty()) {
            (self.goal, self.draft) = (None, None);
        } else if !self.is_laid_out && self.around.is_some_and(|around| projection.may_show_any_copy(around)) {
            self.waited_seconds += seconds;
            return true;
        }
        false
    }

    /// Moves it toward its place.
    fn settle(&mut self, page: &mut Page<'_>) {
        let (projection, seconds) = (page.projection, page.step.seconds);
        if let Some((goal, shown)) = self.goal.as_ref().zip(self.shown.as_mut()).filter(|it| it.0.reads_as(it.1)) {
            let way = page.request.map.geometry.domain.shortest(goal.arc.middle - shown.arc.middle);
            let share = if self.is_seen { 1.0 - (-seconds / GLIDE_SECONDS).exp() } else { 1.0 };
            page.step.is_unfinished |= !glide(&mut shown.arc, goal.arc, way, share, projection.most_px_per_unit);
        } else if !self.is_seen || seconds.is_infinite() {
            // Other words come once the old have faded out.
            self.shown.clone_from(&self.goal);
        }
    }

    /// Takes the layout as far as the frame allows.
    pub fn lay_out(&mut self, &Ground { number, words, land, cells, obstacles, .. }: &Ground<'_>, page: &mut Page<'_>) {
        let (request, map) = (page.request, page.request.map);
        if self.draft.is_none() && page.step.may_lay_out(self.provinces.len() as f32 / 200.0) {
            let (room, body) = body(map, &self.provinces, number, &land.holders);
            let holder = |province| if self.provinces.binary_search(&province).is_ok() { number } else { 0 };
            let body = body.into_iter().map(|province| (province, holder(province))).collect();
            let near = obstacles.iter().map(|&it| nearest_copy(request, it, room.bounds()).grown(room.spacing));
            let obstacles = near.filter(|obstacle| obstacle.touches(room.bounds())).collect();
            (self.room, self.fitted_area, self.has_shifted) = (Some(room.bounds()), self.area, false);
            self.draft = Some(Draft { room, body, obstacles, is_current: true });
        }
        let Some(Draft { room, body, obstacles, is_current }) = &mut self.draft else { return };
        let (last_cell, last_part) = (Cell::new(None), Cell::new(0));
        let part_at = |point: DVec2| {
            let mut cell = last_cell.get();
            let province = map.province_after(&mut cell, point)?;
            last_cell.set(cell);
            if body.get(last_part.get())?.0 != province {
                last_part.set(body.binary_search_by_key(&province, |part| part.0).ok()?);
            }
            Some(body[last_part.get()])
        };
        let is_own = |point: DVec2| {
            !obstacles.iter().any(|obstacle| obstacle.touches(Bounds { min: point, max: point }))
                && part_at(point).is_some_and(|part| {
                    let seed_pos = std::iter::once_with(|| map.geometry.to_seed_space(point));
                    land.keeps((request, page.powers), part, seed_pos, AHEAD[0])
                })
        };
        while !room.is_surveyed() && page.step.may_lay_out(1.0) {
            room.survey(NODES_PER_STEP, is_own);
        }
        if room.is_surveyed() && page.step.may_lay_out(FIT_COST) {
            let before = self.shown.as_ref().filter(|_| self.is_seen && page.step.seconds.is_finite());
            self.goal = Fit::new(room, words, request.style.country_names, &page.sheet.fonts, Pose::Curved, before);
            // What the grid let slip is left out, or the name would be laid out again in every frame.
            let points = self.goal.iter().flat_map(Fit::footprint).filter(|&point| is_own(point));
            self.under =
                points.filter_map(|point| Some((part_at(point)?, map.geometry.to_seed_space(point)))).collect();
            self.under.sort_unstable_by_key(|point| point.0);
            let sizes = self.under.iter().map(|point| across(map, cells, point.0.0));
            self.grain = sizes.sum::<f32>() / self.under.len().max(1) as f32;
            (self.is_laid_out, self.waited_seconds, self.draft) = (*is_current, 0.0, None);
            self.check_ground(land);
            page.step.is_unfinished |= !self.is_laid_out;
        }
    }

    pub fn write(&mut self, number: u16, page: &mut Page<'_>) {
        self.settle(page);
        self.is_seen = false;
        let Some(shown @ Fit { text, arc, .. }) = &self.shown else { return };
        let (Request { map, style, .. }, projection) = (*page.request, page.projection);
        let (lettering, scale, longer_px) = (style.country_names, projection.scale, projection.size.max_element());
        let is_current = self.goal.as_ref().is_some_and(|goal| goal.reads_as(shown));
        page.step.is_unfinished |= self.goal.is_some() && !is_current;
        let least_px = (LEGIBLE_PX * if self.is_lesser { LESSER } else { 1.0 }).min(0.5 * lettering.size) * scale;
        for spot in projection.copies(arc.middle, arc.length / 2.0) {
            let mut standing = page.crowd.standing(Subject::Country(number, self.serial), spot.lap);
            let lying = Lying::new(text, arc, spot, lettering.size * scale, 2.0 * MOST_SPACING.max(lettering.spacing));
            let has_rivals = style.province_names.size > 0.0;
            let rivalry = self.grain * spot.px_per_unit / (LEAST_EMS_ACROSS * style.province_names.size * scale);
            let closeness = map.size().max_element() * spot.px_per_unit / (CLOSE * longer_px);
            let bulk = arc.em * spot.px_per_unit / (GIANT_PX[1] * scale);
            let excess = if has_rivals { rivalry.min(closeness).min(bulk) } else { 0.0 };
            let is_wanted = is_current
                && !self.is_astray
                && standing.passes(lying.size_px(), least_px)
                && standing.passes(TOO_LONG * longer_px, lying.length_px())
                && standing.passes(1.0, excess);
            if is_wanted || standing.has_room() {
                let strength = 1.0 - (1.0 - PALEST) * ramp(excess, [GIANT_PX[0] / GIANT_PX[1], 1.0]);
                let pen = Pen::new(lettering, lying.size_px()).on(page.ground(number)).faded(strength);
                lying.write(&mut standing, is_wanted, pen, page);
            }
            self.is_seen |= standing.has_room();
        }
    }
}

/// Whether land of this area is large enough anywhere in view for a name.
pub(super) fn could_show(area: f32, page: &Page<'_>) -> bool {
    area.sqrt() * page.projection.most_px_per_unit > 1.4 * LEGIBLE_PX * page.projection.scale
}

/// The copy of `bounds` that is nearest to `other`, on a map that wraps.
pub(super) fn nearest_copy(request: &Request<'_>, bounds: Bounds, other: Bounds) -> Bounds {
    let shift = request.map.geometry.domain.laps((other.min + other.max - bounds.min - bounds.max) / 2.0);
    Bounds { min: bounds.min + shift, max: bounds.max + shift }
}

/// Moves `shown` a `share` of its `way` to `goal`, and says whether it is there.
fn glide(shown: &mut Arc, goal: Arc, way: DVec2, share: f32, px_per_unit: f32) -> bool {
    let left = way.length() as f32
        + (goal.length - shown.length).abs()
        + (goal.angle - shown.angle).abs() * goal.length
        + (goal.em - shown.em).abs();
    let (is_there, mix) = (left * (1.0 - share) * px_per_unit < 0.2, |from: f32, to: f32| from + (to - from) * share);
    let nearer = Arc {
        middle: shown.middle + way * f64::from(share),
        angle: mix(shown.angle, goal.angle),
        curvature: mix(shown.curvature, goal.curvature),
        length: mix(shown.length, goal.length),
        em: mix(shown.em, goal.em),
    };
    *shown = if is_there { goal } else { nearer };
    is_there
}
