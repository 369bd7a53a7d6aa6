//! The names of the countries, or of what stands in for them, and the dots that mark those too small to see.

use std::{cmp::Reverse, ops::Range};

use glam::{DVec2, Vec2};

use super::{
    body::parts,
    crowd::Capsule,
    heirs::Heirs,
    land::{Land, halfway},
    name::{Ground, Name, could_show, nearest_copy},
    page::Page,
    pen::Pen,
    ramp,
};
use crate::{
    Map, ProvinceId,
    map::{geometry::boxes::Bounds, ids::Revision},
    render::frame::{
        request::Request,
        tables::{Cells, calm_around},
    },
};

/// A live frame finds the parts of countries until it has gone through this many provinces. It takes nothing from the
/// layouts, or a war of many would leave none for them.
const DIVIDED_PER_FRAME: usize = 1500;

#[derive(Default)]
struct Country {
    words: String,
    /// Its land, in file order.
    provinces: Vec<ProvinceId>,
    area: f32,
    /// Whether a front is running over land that it has, or is to have.
    is_at_war: bool,
    /// Where its dot goes, if it is tiny.
    dot: Option<DVec2>,
    /// Whether `names` are those of its parts as they are now.
    is_divided: bool,
    names: Vec<Name>,
    serials: u16,
}

impl Country {
    /// Hands each part the name that had most of it, so that the name glides, or else a new one.
    fn divide(&mut self, map: &Map) {
        let mut old = std::mem::take(&mut self.names);
        for part in parts(map, &self.provinces) {
            let shared = |name: &Name| name.provinces.iter().filter(|it| part.binary_search(it).is_ok()).count();
            let heir = old.iter().map(shared).zip(0..).max().filter(|(shared, _)| *shared > 0);
            let mut name = heir.map(|(_, place)| old.swap_remove(place)).unwrap_or_else(|| {
                self.serials = self.serials.wrapping_add(1);
                Name::new(self.serials)
            });
            name.set_part(map, part);
            name.is_lesser = self.names.first().is_some_and(|first| name.area < 0.25 * first.area);
            self.names.push(name);
        }
        old.retain(|name| name.is_seen);
        old.iter_mut().for_each(|name| name.set_part(map, Vec::new()));
        self.names.append(&mut old);
        self.is_divided = true;
    }

    fn outdate(&mut self) {
        self.names.iter_mut().for_each(Name::outdate);
    }
}

#[derive(Default)]
pub(super) struct CountryNames {
    /// By the number of their power. The first is nobody's.
    countries: Vec<Country>,
    numbering: Option<Revision>,
    pub land: Land,
    valid: Option<([Revision; 2], Range<f64>)>,
    /// The time and ledger that were last drawn.
    drawn: Option<(f64, Revision)>,
    obstacles: Vec<Bounds>,
    /// The power that was last divided, so that each gets its turn.
    last_divided: usize,
    /// What the dots of this frame cover.
    pub dots: Vec<Capsule>,
    /// The active names, the largest first, and those of them that wait to be laid out. Each is its power, and its place
    /// among that one's.
    order: Vec<(Reverse<u32>, u16, u16)>,
    queue: Vec<(u16, u16)>,
}

impl CountryNames {
    /// Goes over to an edited map, in which a province that has changed is new land.
    pub fn carry_over(&mut self, map: &Map, heirs: &Heirs) {
        let count = map.provinces().len();
        let old = std::mem::replace(&mut self.land, Land { holders: vec![0; count], is_contested: vec![false; count] });
        for (place, (holder, is_contested)) in old.holders.into_iter().zip(old.is_contested).enumerate() {
            if let Some(new) = heirs.of(place) {
                (self.land.holders[new.index()], self.land.is_contested[new.index()]) = (holder, is_contested);
            } else if let Some(country) = self.countries.get_mut(usize::from(holder)) {
                (country.is_divided, country.dot) = (false, None);
            }
        }
        self.countries.iter_mut().flat_map(|country| &mut country.names).for_each(|name| name.carry_over(map, heirs));
        self.valid = None;
    }

    /// Whether the holder of `province` has these `words` written on its land.
    pub fn has_written(&self, province: ProvinceId, words: &str) -> bool {
        let country = &self.countries[usize::from(self.land.holders[province.index()])];
        let covers = |name: &Name| name.is_seen && name.provinces.binary_search(&province).is_ok();
        country.words == words && country.names.iter().any(covers)
    }

    /// Finds who holds what.
    fn survey(&mut self, &Page { request: request @ &Request { map, time, .. }, powers, .. }: &Page<'_>) {
        let revisions = [map.ledger.revision, powers.naming];
        if self.valid.as_ref().is_some_and(|(seen, calm)| *seen == revisions && calm.contains(&time)) {
            return;
        }
        if self.numbering != Some(powers.numbering) {
            *self = Self { numbering: Some(powers.numbering), ..Self::default() };
        }
        self.valid = Some((revisions, calm_around(time, map.ledger.changes().map(halfway).chain(map.ledger.events()))));
        self.land.holders.resize(map.provinces().len(), 0);
        self.land.is_contested.resize(map.provinces().len(), false);
        self.countries.resize_with(powers.list.len().max(self.countries.len()), Country::default);
        for (number, country) in self.countries.iter_mut().enumerate() {
            let words = if (1..powers.list.len()).contains(&number) { powers.name(map, time, number) } else { "" };
            if country.words != words {
                country.words = words.into();
                country.outdate();
            }
            country.provinces.clear();
            (country.area, country.is_at_war) = (0.0, false);
        }
        for (id, _) in map.provinces().filter(|(_, province)| !province.kind.is_water()) {
            let ([before, holder], has_changed) = self.land.update(request, powers, id);
            for number in [before, holder].into_iter().filter(|_| has_changed) {
                let country = &mut self.countries[usize::from(number)];
                (country.is_divided, country.dot) = (country.is_divided && before == holder, None);
                let names = country.names.iter_mut();
                names.filter(|name| name.provinces.binary_search(&id).is_ok()).for_each(Name::note_shift);
            }
            for party in self.land.parties(request, powers, id) {
                self.countries[usize::from(party)].is_at_war = true;
            }
            if holder != 0 {
                self.countries[usize::from(holder)].provinces.push(id);
                self.countries[usize::from(holder)].area += map.geometry.measures()[id.index()].area;
            }
        }
        self.countries.iter_mut().flat_map(|it| &mut it.names).for_each(|name| name.check_ground(&self.land));
    }

    /// Has the names laid out again whose land a rectangle to keep clear of has come onto, left or moved over.
    fn avoid(&mut self, &Page { request, projection, .. }: &Page<'_>) {
        let on_map = |&[min, max]: &[Vec2; 2]| {
            let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
            Bounds::around(corners.into_iter().filter_map(|corner| projection.map_pos(corner * projection.scale)))
        };
        let (now, slack) = (&request.marks.keep_clear, f64::from(2.0 / projection.px_per_unit));
        self.obstacles.resize(now.len().max(self.obstacles.len()), Bounds::NOTHING);
        for (place, old) in self.obstacles.iter_mut().enumerate() {
            let new = now.get(place).map_or(Bounds::NOTHING, on_map);
            if new.min.distance(old.min) < slack && new.max.distance(old.max) < slack {
                continue;
            }
            let is_touched =
                |room: Bounds| [*old, new].into_iter().any(|it| nearest_copy(request, it, room).touches(room));
            let names = self.countries.iter_mut().flat_map(|country| &mut country.names);
            names.filter(|name| name.room.is_some_and(is_touched)).for_each(Name::outdate);
            *old = new;
        }
        self.obstacles.truncate(now.len());
    }

    /// Finds the parts of the countries whose land has changed, as far as the frame allows.
    fn divide(&mut self, page: &mut Page<'_>) {
        let (count, first) = (self.countries.len(), self.last_divided + 1);
        let mut left = if page.step.seconds.is_finite() { DIVIDED_PER_FRAME } else { usize::MAX };
        for number in (first..first + count).map(|number| number % count) {
            let country = &mut self.countries[number];
            if !country.is_divided && (!country.names.is_empty() || could_show(country.area, page)) {
                if left == 0 {
                    return page.step.is_unfinished = true;
                }
                country.divide(page.request.map);
                (left, self.last_divided) = (left.saturating_sub(country.provinces.len()), number);
            }
        }
    }

    pub fn write(&mut self, page: &mut Page<'_>, cells: &Cells) {
        let Request { map, time, style, .. } = *page.request;
        self.survey(page);
        self.avoid(page);
        // A still picture has its names where they fit best at its own time, whatever was drawn before.
        let now = Some((time, map.ledger.revision));
        if page.step.seconds.is_infinite() && std::mem::replace(&mut self.drawn, now) != now {
            self.countries.iter_mut().filter(|country| country.is_at_war).for_each(Country::outdate);
        }
        self.dots.clear();
        if style.country_names.size > 0.0 {
            self.divide(page);
            self.write_names(page, cells);
        }
        if style.tiny_country > 0.0 {
            self.mark_tiny(page);
        }
    }

    fn write_names(&mut self, page: &mut Page<'_>, cells: &Cells) {
        let Self { countries, order, queue, land, obstacles, .. } = self;
        order.clear();
        for (number, Country { words, names, is_at_war, .. }) in (0..=u16::MAX).zip(&mut *countries) {
            let ground = Ground { number, words, is_at_war: *is_at_war, land, cells, obstacles };
            for (part, name) in (0..).zip(names).filter(|(_, name)| name.is_active(page)) {
                queue.extend(name.review(&ground, page).then_some((number, part)));
                order.push((Reverse(name.area.to_bits()), number, part));
            }
        }
        queue.sort_unstable_by_key(|&(number, part)| {
            (countries[usize::from(number)].names[usize::from(part)].turn(), part, number)
        });
        for (number, part) in queue.drain(..) {
            let Country { words, names, is_at_war, .. } = &mut countries[usize::from(number)];
            let ground = Ground { number, words, is_at_war: *is_at_war, land, cells, obstacles };
            names[usize::from(part)].lay_out(&ground, page);
        }
        order.sort_unstable();
        for &(_, number, part) in &*order {
            countries[usize::from(number)].names[usize::from(part)].write(number, page);
        }
    }

    /// Dots are for the few that are too small. Where most are, as on a minimap, there are none.
    fn mark_tiny(&mut self, page: &mut Page<'_>) {
        let (Request { map, style, .. }, projection) = (*page.request, page.projection);
        let (radius_px, measures) = (style.tiny_country * projection.scale, map.geometry.measures());
        let landed = self.countries.iter().filter(|country| country.area > 0.0).count().max(1);
        let mean_across = (self.countries.iter().map(|country| country.area).sum::<f32>() / landed as f32).sqrt();
        for (country, power) in self.countries.iter_mut().zip(&page.powers.list) {
            let tininess = |px_per_unit: f32| ramp(country.area.sqrt() * px_per_unit / radius_px, [2.0, 1.4]);
            if country.area == 0.0 || tininess(projection.px_per_unit) == 0.0 {
                continue;
            }
            let largest = country.provinces.iter().max_by_key(|province| measures[province.index()].area.to_bits());
            let Some(&largest) = largest else { continue };
            let anchor = || map.anchor(largest).unwrap_or(measures[largest.index()].centre).into();
            for spot in projection.copies(*country.dot.get_or_insert_with(anchor), 0.0) {
                let rarity = ramp(mean_across * spot.px_per_unit / projection.scale, [13.0, 20.0]);
                let opacity = rarity * tininess(spot.px_per_unit.max(projection.px_per_unit)) * spot.clearness;
                if opacity > 0.0 {
                    let pen =
                        Pen { size_px: radius_px, spacing: 0.0, color: power.color, halo: style.country_border.color };
                    page.sheet.dot(spot.px, pen.faded(opacity));
                    self.dots.push(Capsule::disc(spot.px, radius_px));
                }
            }
        }
    }
}
