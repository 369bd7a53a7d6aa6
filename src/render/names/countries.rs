//! The names of the countries, or of what stands in for them, and the dots that mark those too small to see.

use std::ops::Range;

use glam::Vec2;

use super::{
    Step,
    name::{Claim, Ground, Name, nearest_copy},
    ramp,
    sheet::{Pen, Projection, Sheet},
};
use crate::{
    ChangeId,
    map::{geometry::boxes::Bounds, ids::Revision, ledger::Change},
    render::frame::{
        request::Request,
        tables::{Powers, calm_around},
    },
};

#[derive(Default)]
pub(super) struct CountryNames {
    /// By the number of their power. The first is nobody's.
    names: Vec<Name>,
    numbering: Option<Revision>,
    holders: Vec<u16>,
    valid: Option<([Revision; 2], Range<f64>)>,
    obstacles: Vec<Bounds>,
    order: Vec<usize>,
    pub claims: Vec<Claim>,
}

impl CountryNames {
    /// Finds who holds what. A province counts as its taker's once the front is halfway through.
    pub fn survey(&mut self, &Request { map, time, .. }: &Request<'_>, powers: &Powers) {
        let revisions = [map.ledger.revision, powers.naming];
        if self.valid.as_ref().is_some_and(|(seen, calm)| *seen == revisions && calm.contains(&time)) {
            return;
        }
        if self.numbering != Some(powers.numbering) {
            *self = Self { numbering: Some(powers.numbering), ..Self::default() };
        }
        let halfway = |change: &Change| (change.id.at() + change.end()) / 2.0;
        self.valid = Some((revisions, calm_around(time, map.ledger.changes().map(halfway).chain(map.ledger.events()))));
        self.holders.resize(map.provinces().len(), 0);
        self.names.resize_with(powers.list.len().max(self.names.len()), Name::default);
        for (number, name) in self.names.iter_mut().enumerate() {
            name.rename(if (1..powers.list.len()).contains(&number) { powers.name(map, time, number) } else { "" });
            name.provinces.clear();
            name.area = 0.0;
        }
        let moment = ChangeId::after(time);
        for (id, _) in map.provinces().filter(|(_, province)| !province.kind.is_water()) {
            let taker = map.ledger.running(id, moment).find(|change| halfway(change) <= time);
            let holder = taker.map_or_else(|| map.ledger.settled_holder(id, moment), |change| change.to);
            let holder = powers.list[usize::from(powers.number(id, holder))].shown_as;
            let before = std::mem::replace(&mut self.holders[id.index()], holder);
            if before != holder {
                [before, holder].into_iter().for_each(|number| self.names[usize::from(number)].outdate());
            }
            if holder != 0 {
                self.names[usize::from(holder)].provinces.push(id);
                self.names[usize::from(holder)].area += map.geometry.measures()[id.index()].area;
            }
        }
        self.names.iter_mut().for_each(|name| name.check_ground(&self.holders));
    }

    /// Has the names laid out again whose land a rectangle to keep clear of has come onto, left or moved over.
    pub fn avoid(&mut self, request: &Request<'_>, projection: &Projection) {
        let on_map = |&[min, max]: &[Vec2; 2]| {
            let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
            Bounds::around(corners.map(|corner| projection.map_pos(corner * projection.scale)))
        };
        let (now, slack) = (&request.marks.keep_clear, f64::from(2.0 / projection.px_per_unit));
        self.obstacles.resize(now.len().max(self.obstacles.len()), Bounds::NOTHING);
        for (place, old) in self.obstacles.iter_mut().enumerate() {
            let new = now.get(place).map_or(Bounds::NOTHING, on_map);
            if (new.min - old.min).abs().cmplt(glam::DVec2::splat(slack)).all() && (new.max - old.max).length() < slack
            {
                continue;
            }
            let is_touched =
                |room: Bounds| [*old, new].into_iter().any(|it| nearest_copy(request, it, room).touches(room));
            self.names.iter_mut().filter(|name| name.room.is_some_and(is_touched)).for_each(Name::outdate);
            *old = new;
        }
        self.obstacles.truncate(now.len());
    }

    pub fn settle(&mut self, request: &Request<'_>, sheet: &Sheet, projection: &Projection, step: &mut Step) {
        let ground = Ground { request, sheet, projection, holders: &self.holders, obstacles: &self.obstacles };
        self.order.clear();
        self.order.extend((1..self.names.len()).filter(|_| request.style.country_names.size > 0.0));
        self.order.sort_unstable_by_key(|&number| (self.names[number].turn(), number));
        self.order.iter().for_each(|&number| self.names[number].settle(&ground, step));
    }

    pub fn write(&mut self, request: &Request<'_>, sheet: &mut Sheet, projection: &Projection) {
        self.claims.clear();
        self.names.iter().for_each(|name| name.write(request.style.country_names, sheet, projection, &mut self.claims));
    }

    /// Dots are for the few that are too small. Where most are, as on a minimap, there are none.
    pub fn mark_tiny(&mut self, request: &Request<'_>, powers: &Powers, sheet: &mut Sheet, projection: &Projection) {
        let (map, radius_px) = (request.map, request.style.tiny_country * projection.scale);
        let radii_across = |area: f32| area.sqrt() * projection.px_per_unit / radius_px;
        let landed = self.names.iter().filter(|name| name.area > 0.0).count().max(1);
        let mean_area = self.names.iter().map(|name| name.area).sum::<f32>() / landed as f32;
        let rarity = ramp(mean_area.sqrt() * projection.px_per_unit / projection.scale, [13.0, 20.0]);
        for (name, power) in self.names.iter_mut().zip(&powers.list).filter(|(name, _)| name.area > 0.0) {
            let opacity = rarity * ramp(radii_across(name.area), [2.0, 1.4]);
            if opacity > 0.0 {
                let measures = map.geometry.measures();
                let largest = name.provinces.iter().max_by_key(|province| measures[province.index()].area.to_bits());
                let Some(&largest) = largest else { continue };
                let dot = *name
                    .dot
                    .get_or_insert_with(|| map.anchor(largest).unwrap_or(measures[largest.index()].centre).into());
                let (color, halo) = (power.color.faded(opacity), request.style.country_border.color.faded(opacity));
                for centre_px in projection.copies(dot, radius_px * 2.0 / projection.px_per_unit) {
                    sheet.dot(centre_px, Pen { size_px: radius_px, spacing: 0.0, color, halo });
                    self.claims.push(Claim { centre_px, radius_px });
                }
            }
        }
    }
}
