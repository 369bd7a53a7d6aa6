//! The names of provinces. Each lies inside its own, so none overlaps another, and gives way to a country's.

use std::collections::HashMap;

use glam::Vec2;

use super::{
    Step, bounds,
    fit::{Arc, Room},
    name::Claim,
    sheet::{Pen, Projection, Sheet},
    text::Text,
};
use crate::{
    Map, ProvinceId,
    render::frame::{lines::LARGEST_SIZE, request::Request, tables::Cells},
};

const NODES: f64 = 220.0;
/// Names wait until the provinces around are this many ems across, so that they come together and not one by one.
const LEAST_EMS_ACROSS: f32 = 5.2;
const CLEAR_PX: f32 = 2.0;

struct Name {
    province: ProvinceId,
    across: f32,
    centre: Vec2,
    radius: f32,
    is_water: bool,
    opacity: f32,
    /// Made when first in view and large enough.
    layout: Option<Box<Layout>>,
}

struct Layout {
    words: String,
    text: Text,
    arc: Option<Arc>,
}

/// The provinces that have names, the largest first.
pub(super) struct ProvinceNames(Vec<Name>);

impl ProvinceNames {
    pub fn new(map: &Map, cells: &Cells) -> Self {
        let named = map.provinces().zip(map.geometry.measures()).filter(|((_, province), _)| province.name.is_some());
        let mut names: Vec<Name> = named
            .map(|((id, province), measure)| Name {
                province: id,
                across: map.size().max_element() * ((f32::from(cells.sizes[id.index()]) - LARGEST_SIZE) / 10.0).exp2(),
                centre: measure.centre,
                radius: measure.half.max_element() + map.geometry.domain.margin as f32,
                is_water: province.kind.is_water(),
                opacity: 0.0,
                layout: None,
            })
            .collect();
        names.sort_by(|a, b| b.across.total_cmp(&a.across));
        Self(names)
    }

    /// Goes over to a map with the same shapes, and keeps what is laid out of the names that are the same.
    pub fn rename(&mut self, map: &Map, cells: &Cells) {
        let old = std::mem::replace(self, Self::new(map, cells)).0.into_iter().filter(|name| name.layout.is_some());
        let mut old: HashMap<ProvinceId, Name> = old.map(|name| (name.province, name)).collect();
        for name in &mut self.0 {
            let words = map.provinces[name.province.index()].name.as_ref();
            let is_same = |kept: &Name| {
                kept.is_water == name.is_water && kept.layout.as_ref().map(|layout| &layout.words) == words
            };
            if let Some(kept) = old.remove(&name.province).filter(is_same) {
                *name = kept;
            }
        }
    }

    pub fn write(
        &mut self,
        request: &Request<'_>,
        sheet: &mut Sheet,
        projection: &Projection,
        claims: &[Claim],
        step: &mut Step,
    ) {
        let (map, letterings) = (request.map, [request.style.province_names, request.style.water_names]);
        let least_across = |size: f32| {
            if size > 0.0 { LEAST_EMS_ACROSS * size * projection.scale / projection.px_per_unit } else { f32::INFINITY }
        };
        let least = letterings.map(|lettering| least_across(lettering.size));
        let heading = projection.step_px(Vec2::X);
        let (px_per_unit, unturn) = (
            heading.length().min(projection.step_px(Vec2::Y).length()),
            heading.normalize_or_zero() * Vec2::new(1.0, -1.0),
        );
        // Those a little too small may still be fading out.
        for name in self.0.iter_mut().take_while(|name| name.across > 0.8 * least[0].min(least[1])) {
            let (lettering, is_large) =
                (letterings[usize::from(name.is_water)], name.across > least[usize::from(name.is_water)]);
            if !(is_large || name.opacity > 0.0)
                || projection.copies(name.centre.as_dvec2(), name.radius).next().is_none()
            {
                continue;
            }
            if name.layout.is_none() && step.may_lay_out(1.0) {
                let words = map.provinces[name.province.index()].name.clone().unwrap_or_default();
                let text = Text::new(&words, lettering.capitals, &sheet.fonts);
                let area = map.geometry.measures()[name.province.index()].area;
                let mut room = Room::new(bounds(map, &[name.province]), area.into(), NODES);
                room.survey(usize::MAX, |point| map.province_at(point) == Some(name.province));
                name.layout = Some(Box::new(Layout { arc: room.fit(&text, lettering.spacing, false), words, text }));
            }
            let Some(Layout { text, arc: Some(arc), .. }) = name.layout.as_deref() else { continue };
            let size_px = lettering.size * projection.scale;
            let half_px = Vec2::new(text.length(lettering.spacing), 0.9) * size_px / 2.0;
            let is_clear = |middle_px: Vec2| {
                let mut near = claims.iter().filter(|claim| {
                    (claim.centre_px - middle_px).abs().max_element() < half_px.x + size_px + claim.radius_px
                });
                let reach_px = (unturn * half_px.x).abs() + (unturn.perp() * half_px.y).abs();
                let is_apart = |[min, max]: &[Vec2; 2]| {
                    (middle_px + reach_px).cmplt(*min * projection.scale).any()
                        || (middle_px - reach_px).cmpgt(*max * projection.scale).any()
                };
                request.marks.keep_clear.iter().all(is_apart)
                    && near.all(|claim| {
                        (unturn.rotate(claim.centre_px - middle_px).abs() - half_px).max(Vec2::ZERO).length()
                            > claim.radius_px + CLEAR_PX
                    })
            };
            let shows =
                is_large && arc.em * px_per_unit > size_px && projection.copies(arc.middle, arc.length).all(is_clear);
            let opacity = step.fade(&mut name.opacity, shows);
            let pen = Pen {
                size_px,
                spacing: lettering.spacing,
                color: lettering.color.faded(opacity),
                halo: lettering.halo.faded(opacity),
            };
            for middle_px in projection.copies(arc.middle, arc.length).filter(|_| opacity > 0.0) {
                sheet.write(text, arc, middle_px, pen, projection);
            }
        }
    }
}
