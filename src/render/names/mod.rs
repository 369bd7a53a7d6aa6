//! Names on the map. They are laid out in map space, once for each shape, and drawn from an atlas of distance fields.

mod atlas;
mod body;
mod countries;
mod crowd;
mod fit;
mod heirs;
mod index;
mod land;
mod lying;
mod name;
mod page;
mod pen;
mod places;
mod projection;
mod provinces;
mod sdf;
mod sheet;
#[cfg(feature = "export")]
mod still;
mod text;

use std::sync::Arc;

use self::{
    countries::CountryNames,
    crowd::Crowd,
    heirs::Heirs,
    page::Page,
    places::PlaceNames,
    projection::{Laps, Projection},
    provinces::ProvinceNames,
    sheet::Sheet,
};
#[cfg(feature = "export")]
pub(crate) use self::{pen::Pen, still::inscriptions};
use super::frame::{
    lines::LARGEST_SIZE,
    request::Request,
    tables::{Cells, Tables},
};
use crate::{
    Font, Map, Province, ProvinceId, Result,
    gpu::{Gpu, Surface},
    map::{
        geometry::{Geometry, boxes::Bounds},
        ids::Revision,
    },
};

/// Provinces' names wait until those around are this many ems across, so that they come together and not one by one.
const LEAST_EMS_ACROSS: f32 = 5.6;

/// Laying out is spread over frames. A frame may do this many provinces' worth, for each second since the last.
const LAYOUTS_PER_SECOND: f32 = 180.0;

/// Frames that draw no names add no more than this to the next that does.
const MOST_SECONDS: f32 = 0.2;

/// How far one frame may take the names, and whether it left anything for the next.
struct Step {
    seconds: f32,
    layouts: f32,
    is_unfinished: bool,
}

impl Step {
    fn may_lay_out(&mut self, cost: f32) -> bool {
        let is_granted = self.layouts > 0.0;
        self.layouts -= cost;
        self.is_unfinished |= !is_granted;
        is_granted
    }
}

/// The layouts of one map in one style.
struct Layouts {
    style: Revision,
    geometry: Arc<Geometry>,
    of: Arc<[Province]>,
    provinces: ProvinceNames,
    waters: ProvinceNames,
    places: Option<(Revision, PlaceNames)>,
}

pub(crate) struct Names {
    gpu: Gpu,
    /// Made when a style first has names.
    sheet: Option<Sheet>,
    layouts: Option<Layouts>,
    countries: CountryNames,
    crowd: Crowd,
    laps: Laps,
    is_moving: bool,
    /// Since they were last drawn.
    seconds: f32,
}

impl Names {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            sheet: None,
            layouts: None,
            countries: CountryNames::default(),
            crowd: Crowd::default(),
            laps: Laps::default(),
            is_moving: false,
            seconds: 0.0,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    pub fn recompile(&mut self) -> Result<()> {
        let fonts = self.sheet.as_ref().map_or_else(|| vec![Font::built_in()], |sheet| sheet.fonts.clone());
        self.sheet = Some(Sheet::new(&self.gpu, fonts)?);
        Ok(())
    }

    /// A frame may draw its ground and its names apart, and the time before either counts for the names.
    pub fn let_pass(&mut self, seconds: f32) {
        self.seconds =
            if seconds.is_finite() { (self.seconds + seconds).min(seconds.max(MOST_SECONDS)) } else { seconds };
    }

    /// Brings `layouts` over to `map`, unless they are of another map. A still picture keeps only those of the same shapes.
    fn carry_over(&mut self, mut layouts: Layouts, map: &Map, cells: &Cells, seconds: f32) -> Option<Layouts> {
        let is_redrawn = layouts.geometry.revision != map.geometry.revision;
        if !is_redrawn && Arc::ptr_eq(&layouts.of, &map.provinces) {
            return Some(layouts);
        }
        let heirs = Heirs::find(&layouts.geometry, &layouts.of, map).filter(|_| !is_redrawn || seconds.is_finite())?;
        layouts.provinces.carry_over(map, cells, &heirs);
        layouts.waters.carry_over(map, cells, &heirs);
        self.countries.carry_over(map, &heirs);
        self.crowd.carry_over(&heirs);
        Some(Layouts { geometry: Arc::clone(&map.geometry), of: Arc::clone(&map.provinces), ..layouts })
    }

    /// Draws over `surface`.
    pub fn draw(&mut self, surface: Surface, request: &Request<'_>, tables: &Tables) -> Result<()> {
        let (&Request { map, style, .. }, seconds) = (request, std::mem::take(&mut self.seconds));
        self.is_moving = false;
        let has_places = style.place_names.size > 0.0 || style.place_mark > 0.0;
        let sizes = [style.country_names.size, style.province_names.size, style.water_names.size, style.tiny_country];
        if sizes == [0.0; 4] && !has_places {
            return Ok(());
        }
        let mut step = Step { seconds, layouts: (seconds * LAYOUTS_PER_SECOND).max(1.0), is_unfinished: false };
        let kept = self.layouts.take().filter(|layouts| layouts.style == request.style_revision);
        let layouts = match kept.and_then(|layouts| self.carry_over(layouts, map, &tables.cells, seconds)) {
            Some(layouts) => self.layouts.insert(layouts),
            None => {
                // Names glide over an edit, but not to another map or a new style.
                self.countries = CountryNames::default();
                self.sheet.take_if(|sheet| sheet.fonts[..sheet.fonts.len() - 1] != style.fonts);
                (step.seconds, step.layouts) = (f32::INFINITY, f32::INFINITY);
                self.layouts.insert(Layouts {
                    style: request.style_revision,
                    geometry: Arc::clone(&map.geometry),
                    of: Arc::clone(&map.provinces),
                    provinces: ProvinceNames::new(map, &tables.cells, false),
                    waters: ProvinceNames::new(map, &tables.cells, true),
                    places: None,
                })
            }
        };
        let sheet = match &mut self.sheet {
            Some(sheet) => sheet,
            none => {
                none.insert(Sheet::new(&self.gpu, style.fonts.iter().cloned().chain([Font::built_in()]).collect())?)
            }
        };

        let projection = Projection::new(request.view, surface, map, &mut self.laps);
        self.crowd.begin(&projection, &request.marks.keep_clear, &step);
        let (powers, crowd) = (&tables.plots.powers, &mut self.crowd);
        let page = &mut Page { request, powers, projection: &projection, sheet, crowd, step: &mut step };
        // Each gives way to all before it.
        self.countries.write(page, &tables.cells);
        layouts.waters.write(page, &self.countries);
        if has_places {
            layouts.places.take_if(|(revision, _)| *revision != map.scenery.revision);
            layouts.places.get_or_insert_with(|| (map.scenery.revision, PlaceNames::new(map))).1.write(page);
        }
        // A dot is not worth the name of an ocean, or of the city that it lies in.
        self.countries.dots.iter().for_each(|&dot| page.crowd.reserve(dot));
        layouts.provinces.write(page, &self.countries);
        self.is_moving = step.is_unfinished;
        sheet.draw(surface, &projection)
    }
}

/// From 0 where `value` is the first of `ends`, to 1 where it is the second.
fn ramp(value: f32, ends: [f32; 2]) -> f32 {
    ((value - ends[0]) / (ends[1] - ends[0])).clamp(0.0, 1.0)
}

/// The size of `province` in map units, evened out with its neighbours'.
fn across(map: &Map, cells: &Cells, province: ProvinceId) -> f32 {
    map.size().max_element() * ((f32::from(cells.sizes[province.index()]) - LARGEST_SIZE) / 10.0).exp2()
}

/// A rectangle of the map around each of `provinces`. They lie near the first, and so may reach across the seam.
fn boxes(map: &Map, provinces: &[ProvinceId]) -> impl Iterator<Item = Bounds> {
    let (domain, measures) = (map.geometry.domain, map.geometry.measures());
    provinces.iter().map(move |province| {
        let (origin, measure) = (measures[provinces[0].index()].centre.as_dvec2(), measures[province.index()]);
        let (centre, half) =
            (origin + domain.shortest(measure.centre.as_dvec2() - origin), measure.half.as_dvec2() + domain.margin);
        Bounds { min: centre - half, max: centre + half }
    })
}

/// One around them all.
fn bounds(map: &Map, provinces: &[ProvinceId]) -> Bounds {
    boxes(map, provinces).fold(Bounds::NOTHING, Bounds::with)
}
