//! Names on the map. They are laid out in map space, once for each shape, and drawn from an atlas of distance fields.

mod atlas;
mod body;
mod countries;
mod fit;
mod name;
mod provinces;
mod sdf;
mod sheet;
mod text;

use std::sync::Arc;

use glam::DVec2;

use self::{
    countries::CountryNames,
    provinces::ProvinceNames,
    sheet::{Projection, Sheet},
};
use super::frame::{request::Request, tables::Tables};
use crate::{
    Font, Map, Province, ProvinceId, Result,
    gpu::{Gpu, Surface},
    map::ids::Revision,
};

/// Laying out is spread over frames. A frame may do this many provinces' worth, for each second since the last.
const LAYOUTS_PER_SECOND: f32 = 180.0;

const FADE_SECONDS: f32 = 0.2;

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

    /// Moves `opacity` toward all or nothing, and gives it.
    fn fade(&mut self, opacity: &mut f32, shows: bool) -> f32 {
        let (goal, most) = (f32::from(shows), self.seconds / FADE_SECONDS);
        *opacity = goal.clamp(*opacity - most, *opacity + most);
        self.is_unfinished |= *opacity != goal;
        *opacity
    }
}

/// The layouts of one map in one style.
struct Layouts {
    revisions: [Revision; 2],
    of: Arc<[Province]>,
    provinces: ProvinceNames,
}

pub(crate) struct Names {
    gpu: Gpu,
    /// Made when a style first has names.
    sheet: Option<Sheet>,
    layouts: Option<Layouts>,
    countries: CountryNames,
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
            if seconds.is_finite() { (self.seconds + seconds).min(seconds.max(FADE_SECONDS)) } else { seconds };
    }

    /// Draws over `surface`.
    pub fn draw(&mut self, surface: Surface, request: &Request<'_>, tables: &Tables) -> Result<()> {
        let (&Request { map, style, .. }, seconds) = (request, std::mem::take(&mut self.seconds));
        self.is_moving = false;
        if [style.country_names.size, style.province_names.size, style.water_names.size, style.tiny_country] == [0.0; 4]
        {
            return Ok(());
        }
        let revisions = [map.geometry.revision, request.style_revision];
        let mut step = Step { seconds, layouts: (seconds * LAYOUTS_PER_SECOND).max(1.0), is_unfinished: false };
        let layouts = match self.layouts.take() {
            Some(mut layouts) if layouts.revisions == revisions => {
                if !Arc::ptr_eq(&std::mem::replace(&mut layouts.of, Arc::clone(&map.provinces)), &map.provinces) {
                    layouts.provinces.rename(map, &tables.cells);
                }
                self.layouts.insert(layouts)
            }
            _ => {
                // Names glide over an edit of owners, but not to new shapes or a new style.
                self.countries = CountryNames::default();
                self.sheet.take_if(|sheet| sheet.fonts[..sheet.fonts.len() - 1] != style.fonts);
                (step.seconds, step.layouts) = (f32::INFINITY, f32::INFINITY);
                self.layouts.insert(Layouts {
                    revisions,
                    of: Arc::clone(&map.provinces),
                    provinces: ProvinceNames::new(map, &tables.cells),
                })
            }
        };
        let sheet = match &mut self.sheet {
            Some(sheet) => sheet,
            none => {
                none.insert(Sheet::new(&self.gpu, style.fonts.iter().cloned().chain([Font::built_in()]).collect())?)
            }
        };

        let projection = Projection::new(request.view, surface, map);
        self.countries.survey(request, &tables.plots.powers);
        self.countries.avoid(request, &projection);
        self.countries.settle(request, sheet, &projection, &mut step);
        let mut may_retry = true;
        loop {
            sheet.clear();
            self.countries.write(request, sheet, &projection);
            if style.tiny_country > 0.0 {
                self.countries.mark_tiny(request, &tables.plots.powers, sheet, &projection);
            }
            layouts.provinces.write(request, sheet, &projection, &self.countries.claims, &mut step);
            if !(sheet.atlas.is_full && may_retry) {
                break;
            }
            may_retry = sheet.atlas.grow(&self.gpu);
        }
        self.is_moving = step.is_unfinished;
        sheet.draw(surface, &tables.uploader, &projection)
    }
}

/// From 0 where `value` is the first of `ends`, to 1 where it is the second.
fn ramp(value: f32, ends: [f32; 2]) -> f32 {
    ((value - ends[0]) / (ends[1] - ends[0])).clamp(0.0, 1.0)
}

/// The corners of a rectangle of the map around `provinces`, which is not empty. It may reach across the seam.
fn bounds(map: &Map, provinces: &[ProvinceId]) -> (DVec2, DVec2) {
    let (domain, measures) = (map.geometry.domain, map.geometry.measures());
    let origin = measures[provinces[0].index()].centre.as_dvec2();
    provinces.iter().map(|province| measures[province.index()]).fold((origin, origin), |(min, max), measure| {
        let (centre, half) =
            (origin + domain.shortest(measure.centre.as_dvec2() - origin), measure.half.as_dvec2() + domain.margin);
        (min.min(centre - half), max.max(centre + half))
    })
}
