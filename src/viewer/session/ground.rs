//! The edits that the brush, the cut and the lasso make.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use marchland::{
    Kind, ProvinceId, ProvinceSpec,
    edit::{Area, Edit},
    glam::Vec2,
};

use super::{
    Pointer, Session, Tool, free_id,
    tools::{Gesture, Line},
};

/// A line that spans less than this is a click.
const LEAST_PX: f64 = 7.0;
/// The radius of the province that a click makes where a seed alone would make a sliver.
const FOUNDED_PX: f64 = 28.0;

impl Line {
    /// The corners of a rectangle around it.
    fn corners(&self) -> [Vec2; 2] {
        [Vec2::min, Vec2::max].map(|extreme| self.points.iter().copied().fold(self.points[0], extreme))
    }

    pub(super) fn is_click(&self) -> bool {
        let [min, max] = self.corners();
        f64::from((max - min).max_element()) < LEAST_PX * self.units_per_px
    }

    /// Without the steps that whole pixels leave in it. The ends, and the corners between long strides, stay.
    pub(super) fn smoothed(&self) -> Vec<Vec2> {
        let (mut points, stride) = (self.points.clone(), (10.0 * self.units_per_px) as f32);
        for _ in 0..2 {
            let before = points.clone();
            for (point, near) in points.iter_mut().skip(1).zip(before.windows(3)) {
                if near[0].distance(near[1]).max(near[1].distance(near[2])) < stride {
                    *point = (near[0] + 2.0 * near[1] + near[2]) / 4.0;
                }
            }
        }
        points
    }
}

impl Session {
    /// The provinces in a rectangle that are as wet as `kind`.
    fn alike_in(&self, [min, max]: [Vec2; 2], kind: Kind) -> Vec<String> {
        let provinces = self.map().provinces_in(min, max).into_iter().filter_map(|id| self.map().province(id));
        provinces.filter(|it| it.kind.is_water() == kind.is_water()).map(|it| it.id.clone()).collect()
    }

    fn spec_of(&self, province: ProvinceId) -> &ProvinceSpec {
        &self.spec().provinces[province.index()]
    }

    fn brush_stroke(&self, line: &Line) -> Option<Edit> {
        let (to, [min, max]) = (self.spec_of(self.selected_province()?), line.corners());
        let radius = self.tools.radius_px * line.units_per_px as f32;
        let from = self.tools.keeps_coasts.then(|| self.alike_in([min - 1.1 * radius, max + 1.1 * radius], to.kind));
        Some(Edit::Draw { to: to.id.clone(), area: Area::Brush { points: line.smoothed(), radius }, from })
    }

    /// Shows the brush's stroke so far. That takes a while on a large map, so it is done once a frame.
    pub(super) fn preview_stroke(&mut self) -> Result<()> {
        let (Some(Gesture::Line(line)), Tool::Brush) = (&mut self.tools.gesture, self.tools.tool) else {
            return Ok(());
        };
        if std::mem::replace(&mut line.shown, line.points.len()) == line.points.len() {
            return Ok(());
        }
        let stroke = self.tools.line().and_then(|line| self.brush_stroke(line));
        // What is wrong with a stroke is told when it ends.
        let Some(Ok(drawn)) = stroke.map(|stroke| self.editor.try_out(stroke)) else { return Ok(()) };
        Ok(self.stage.show(drawn.map(), self.clock.time)?)
    }

    pub(super) fn draw_ground(&mut self, line: &Line) -> Result<()> {
        match self.tools.tool {
            Tool::Brush => {
                self.edit(self.brush_stroke(line).context("select the province that the brush is to give ground to")?)
            }
            _ if line.is_click() => Ok(()),
            Tool::Cut => self.cut(line),
            _ => self.found(Area::Lasso(line.smoothed()), line.corners(), line.points[0]),
        }
    }

    /// Cuts the selected province if the line crosses it, and else the one that has the most of the line, land first.
    fn cut(&mut self, line: &Line) -> Result<()> {
        let (map, mut lengths) = (self.map(), BTreeMap::<ProvinceId, f32>::new());
        for step in line.points.windows(2) {
            let provinces =
                (0..16).filter_map(|part| map.province_at(step[0].lerp(step[1], (part as f32 + 0.5) / 16.0)));
            provinces.for_each(|province| *lengths.entry(province).or_default() += step[0].distance(step[1]));
        }
        let whole: f32 = lengths.values().sum();
        let claim = |(id, length): &(ProvinceId, f32)| {
            let is_meant = Some(*id) == self.selected_province() && *length > 0.25 * whole;
            (is_meant, !self.spec_of(*id).kind.is_water() && *length > 0.1 * whole, length.to_bits())
        };
        let (province, _) = lengths.into_iter().max_by_key(claim).context("a cut has to cross a province")?;
        let province = self.spec_of(province).id.clone();
        let new_id = free_id(&format!("{province}-"), |id| map.find_province(id).is_some());
        self.edit(Edit::Cut { province, line: line.smoothed(), new_id })
    }

    fn new_province(&self) -> ProvinceSpec {
        let (id, kind) = (free_id("p", |id| self.map().find_province(id).is_some()), self.tools.kind);
        ProvinceSpec {
            id,
            kind,
            owner: self.tools.brush.clone().filter(|_| kind == Kind::Land),
            ..ProvinceSpec::default()
        }
    }

    /// A new province takes the land in `area` if `start` is on land, and else the water. One that is carved out of its
    /// own kind has the owner and the history of the province in its middle.
    fn found(&mut self, area: Area, corners: [Vec2; 2], start: Vec2) -> Result<()> {
        let (map, mut province) = (self.map(), self.new_province());
        let on_map = |point: Vec2| {
            if map.wraps() {
                point.with_y(point.y.clamp(0.0, map.size().y))
            } else {
                point.clamp(Vec2::ZERO, map.size())
            }
        };
        let Some(first) = map.province_at(on_map(start)).map(|id| self.spec_of(id)) else {
            // What lies around the first province is sea.
            let id = if map.find_province("sea").is_none() {
                "sea".into()
            } else {
                free_id("sea", |id| map.find_province(id).is_some())
            };
            let sea = ProvinceSpec { id, kind: Kind::Sea, seeds: vec![Vec2::ZERO], ..ProvinceSpec::default() };
            return self.edit_after(
                Some(Edit::AddProvince { province: sea, beside: None }),
                Edit::Found { province, like: None, area, from: None },
            );
        };
        let middle = map.province_at(on_map(corners[0].midpoint(corners[1]))).map(|id| self.spec_of(id));
        let like = middle
            .into_iter()
            .chain([first])
            .find(|it| it.kind == province.kind && it.kind.is_water() == first.kind.is_water());
        if let Some(like) = like {
            province =
                ProvinceSpec { id: province.id, name: None, shapes: Vec::new(), seeds: Vec::new(), ..like.clone() };
        }
        let (like, from) = (like.map(|like| like.id.clone()), Some(self.alike_in(corners, first.kind)));
        self.edit(Edit::Found { province, like, area, from })
    }

    /// A click adds a province of one seed. Where the borders were drawn or imported, it adds a round one.
    pub(super) fn found_at(&mut self, pointer: Pointer) -> Result<()> {
        let (map, at) = (self.map(), pointer.seed(self.map()));
        match map.province_at(pointer.map_pos).map(|id| self.spec_of(id)) {
            Some(under) if !under.shapes.is_empty() => {
                let radius = (FOUNDED_PX * pointer.units_per_px) as f32;
                self.found(Area::Brush { points: vec![at], radius }, [at - radius, at + radius], at)
            }
            None if map.province_at(Vec2::ZERO).is_some() => Ok(()),
            under => {
                let (beside, province) =
                    (under.map(|under| under.id.clone()), ProvinceSpec { seeds: vec![at], ..self.new_province() });
                self.edit(Edit::AddProvince { province, beside })
            }
        }
    }
}
