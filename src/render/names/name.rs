//! The name of one country, or of what stands in for one: where it is to lie, and how it gets there.

use glam::{DVec2, Vec2};

use super::{
    Step,
    body::body,
    fit::{Arc, MOST_SPACING, Room},
    sheet::{Pen, Projection, Sheet},
    text::Text,
};
use crate::{Lettering, ProvinceId, map::geometry::boxes::Bounds, render::frame::request::Request};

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

/// A disc of the picture that a name takes up.
pub(super) struct Claim {
    pub centre_px: Vec2,
    pub radius_px: f32,
}

/// What every name is laid out by.
pub(super) struct Ground<'a> {
    pub request: &'a Request<'a>,
    pub sheet: &'a Sheet,
    pub projection: &'a Projection,
    /// The number of the name that each province belongs to, or 0.
    pub holders: &'a [u16],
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
    words: String,
    /// What it is to read once it has faded out.
    next_words: Option<String>,
    text: Option<Text>,
    /// Its land, in file order.
    pub provinces: Vec<ProvinceId>,
    pub area: f32,
    /// Where its dot goes, if it is tiny.
    pub dot: Option<DVec2>,
    /// Whether `goal` was fitted to the land as it is now.
    is_laid_out: bool,
    draft: Option<Draft>,
    /// The rectangle that it was last fitted in.
    pub room: Option<Bounds>,
    /// For how long it has needed laying out, and for how long it has lain over land that is not its own.
    waited_seconds: f32,
    astray_seconds: Option<f32>,
    goal: Option<Arc>,
    /// The provinces under `goal`, and who held each when it was fitted.
    under: Vec<(ProvinceId, u16)>,
    shown: Option<Arc>,
    opacity: f32,
}

impl Name {
    pub fn rename(&mut self, words: &str) {
        if self.next_words.as_ref().unwrap_or(&self.words) != words {
            self.next_words = (self.words != words).then(|| words.into());
        }
    }

    pub fn check_ground(&mut self, holders: &[u16]) {
        let is_astray = self.under.iter().any(|(province, holder)| holders[province.index()] != *holder);
        self.astray_seconds = is_astray.then(|| self.astray_seconds.unwrap_or_default());
    }

    pub fn outdate(&mut self) {
        (self.is_laid_out, self.dot) = (false, None);
        self.draft.iter_mut().for_each(|draft| draft.is_current = false);
    }

    /// What is begun sorts first, then what is wrong, then what has waited longest.
    pub fn turn(&self) -> impl Ord + use<> {
        (self.draft.is_none(), self.astray_seconds.is_none(), std::cmp::Reverse(self.waited_seconds.to_bits()))
    }

    /// Lays it out if it is large enough to need it, and moves it toward its place.
    pub fn settle(&mut self, ground @ &Ground { request, projection, .. }: &Ground<'_>, step: &mut Step) {
        if let Some(words) = self.next_words.take_if(|_| self.opacity == 0.0 || step.seconds.is_infinite()) {
            (self.words, self.text, self.goal, self.shown, self.draft, self.is_laid_out) =
                (words, None, None, None, None, false);
        }
        self.draft.take_if(|_| step.seconds.is_infinite());
        let could_show = self.area.sqrt() * projection.px_per_unit > 1.4 * LEGIBLE_PX * projection.scale;
        if !self.is_laid_out && (!could_show || self.words.is_empty()) {
            (self.goal, self.draft) = (None, None);
        } else if !self.is_laid_out {
            self.waited_seconds += step.seconds;
            self.lay_out(ground, step);
        }
        self.astray_seconds.iter_mut().for_each(|seconds| *seconds += step.seconds);
        // A name that has faded out comes back in its new place.
        if self.opacity == 0.0 {
            self.shown = self.goal;
        }
        if let (Some(goal), Some(shown)) = (self.goal, &mut self.shown) {
            let way = request.map.geometry.domain.shortest(goal.middle - shown.middle);
            step.is_unfinished |= !glide(shown, goal, way, 1.0 - (-step.seconds / GLIDE_SECONDS).exp(), projection);
        }

        let fits = self.goal.is_some_and(|arc| {
            let [em_px, length_px] = [arc.em, arc.length].map(|length| length * projection.px_per_unit);
            em_px > LEGIBLE_PX * projection.scale && length_px < TOO_LONG * projection.size.max_element()
        });
        let is_lost = self.astray_seconds.is_some_and(|seconds| seconds > ASTRAY_SECONDS);
        let is_in_the_way = |[min, max]: &[Vec2; 2]| {
            let [min, max] = [*min, *max].map(|corner| corner * projection.scale);
            let mut claims = self.claims(request.style.country_names, projection);
            claims.any(|claim| claim.centre_px.max(min).min(max).distance(claim.centre_px) < claim.radius_px)
        };
        let shows =
            fits && !is_lost && self.next_words.is_none() && !request.marks.keep_clear.iter().any(is_in_the_way);
        step.fade(&mut self.opacity, shows);
        step.is_unfinished |= self.next_words.is_some();
    }

    /// Takes the layout as far as `step` allows.
    fn lay_out(&mut self, &Ground { request, sheet, holders, obstacles, .. }: &Ground<'_>, step: &mut Step) {
        let (map, lettering) = (request.map, request.style.country_names);
        if self.draft.is_none() && step.may_lay_out(self.provinces.len() as f32 / 200.0) {
            self.draft = body(map, &self.provinces, holders).map(|(room, body)| {
                let body = body.into_iter().map(|province| (province, holders[province.index()])).collect();
                let near = obstacles
                    .iter()
                    .map(|&obstacle| nearest_copy(request, obstacle, room.bounds()).grown(room.spacing));
                let obstacles = near.filter(|obstacle| obstacle.touches(room.bounds())).collect();
                Draft { room, body, obstacles, is_current: true }
            });
            self.room = self.draft.as_ref().map(|draft| draft.room.bounds());
            if self.draft.is_none() {
                (self.is_laid_out, self.goal) = (true, None);
            }
        }
        let Some(Draft { room, body, obstacles, is_current }) = &mut self.draft else { return };
        let part_at = |point: DVec2| {
            let province = map.province_at(point)?;
            body.binary_search_by_key(&province, |part| part.0).ok().map(|place| body[place])
        };
        let is_free =
            |point: DVec2| !obstacles.iter().any(|obstacle| obstacle.touches(Bounds { min: point, max: point }));
        while !room.is_surveyed() && step.may_lay_out(1.0) {
            room.survey(NODES_PER_STEP, |point| is_free(point) && part_at(point).is_some());
        }
        if room.is_surveyed() && step.may_lay_out(FIT_COST) {
            let text = self.text.get_or_insert_with(|| Text::new(&self.words, lettering.capitals, &sheet.fonts));
            self.goal = room.fit(text, lettering.spacing, true);
            self.under = self.goal.iter().flat_map(Arc::footprint).filter_map(part_at).collect();
            self.under.sort_unstable();
            self.under.dedup();
            (self.is_laid_out, self.waited_seconds, self.draft) = (*is_current, 0.0, None);
            self.check_ground(holders);
            step.is_unfinished |= !self.is_laid_out;
        }
    }

    /// Its text, its arc, and the size and spacing that it has at this zoom.
    fn setting(&self, lettering: Lettering, projection: &Projection) -> Option<(&Text, &Arc, f32, f32)> {
        let (text, arc) = (self.text.as_ref()?, self.shown.as_ref()?);
        let size_px = (arc.em * projection.px_per_unit).min(lettering.size * projection.scale);
        let spare = arc.length * projection.px_per_unit / size_px - text.width;
        Some((text, arc, size_px, (spare / text.gaps.max(1.0)).clamp(0.0, 2.0 * MOST_SPACING.max(lettering.spacing))))
    }

    fn claims(&self, lettering: Lettering, projection: &Projection) -> impl Iterator<Item = Claim> {
        self.setting(lettering, projection).into_iter().flat_map(move |(text, arc, size_px, spacing)| {
            let (ems, units_per_em) = ((text.length(spacing) - 0.6).max(0.0), size_px / projection.px_per_unit);
            let discs = (ems / 0.6).ceil().max(1.0);
            projection.copies(arc.middle, arc.length).flat_map(move |middle_px| {
                (0..=discs as u32).map(move |disc| {
                    let step = arc.at((disc as f32 / discs - 0.5) * ems * units_per_em).0;
                    Claim { centre_px: middle_px + projection.step_px(step), radius_px: 0.55 * size_px }
                })
            })
        })
    }

    pub fn write(&self, lettering: Lettering, sheet: &mut Sheet, projection: &Projection, claims: &mut Vec<Claim>) {
        let Some((text, arc, size_px, spacing)) = self.setting(lettering, projection).filter(|_| self.opacity > 0.0)
        else {
            return;
        };
        let pen = Pen {
            size_px,
            spacing,
            color: lettering.color.faded(self.opacity),
            halo: lettering.halo.faded(self.opacity),
        };
        projection
            .copies(arc.middle, arc.length)
            .for_each(|middle_px| sheet.write(text, arc, middle_px, pen, projection));
        claims.extend(self.claims(lettering, projection));
    }
}

/// The copy of `bounds` that is nearest to `other`, on a map that wraps.
pub(super) fn nearest_copy(request: &Request<'_>, bounds: Bounds, other: Bounds) -> Bounds {
    let shift = request.map.geometry.domain.laps((other.min + other.max - bounds.min - bounds.max) / 2.0);
    Bounds { min: bounds.min + shift, max: bounds.max + shift }
}

/// Moves `shown` a `share` of its `way` to `goal`, and says whether it is there.
fn glide(shown: &mut Arc, goal: Arc, way: DVec2, share: f32, projection: &Projection) -> bool {
    let left = way.length() as f32
        + (goal.length - shown.length).abs()
        + (goal.angle - shown.angle).abs() * goal.length
        + (goal.em - shown.em).abs();
    let (is_there, mix) =
        (left * (1.0 - share) * projection.px_per_unit < 0.2, |from: f32, to: f32| from + (to - from) * share);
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
