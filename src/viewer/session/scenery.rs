//! The edits that the tools for places, rivers and roads make.

use anyhow::Result;
use marchland::{
    PathSpec, PlaceSpec,
    edit::{Edit, Entry},
    glam::Vec2,
};

use super::{
    Pointer, Session, Subject, Tool,
    tools::{Gesture, Line},
};

/// The points of a path that is drawn are about this far apart.
const STRIDE_PX: f64 = 7.0;

pub const NEW_PLACE: &str = "New place";

impl Session {
    /// The path that is selected, if the map still has it.
    pub fn selected_path(&self) -> Option<&PathSpec> {
        let Some(Subject::Entry(Entry::Path(path))) = &self.selection else { return None };
        self.map().paths().iter().find(|other| *other == path)
    }

    /// The place under the pointer, or the point of the selected path that is.
    fn handle_at(&self, pointer: Pointer) -> Option<(Entry, usize)> {
        let map = self.map();
        if self.tools.tool == Tool::Place {
            let (place, _) = pointer.grab(map, map.places().iter().map(|place| (place, place.at)))?;
            return Some((Entry::Place(place.clone()), 0));
        }
        let path = self.selected_path()?;
        let (point, _) = pointer.grab(map, path.points.iter().copied().enumerate())?;
        Some((Entry::Path(path.clone()), point))
    }

    pub(super) fn take_hold(&self, pointer: Pointer) -> Option<Gesture> {
        self.handle_at(pointer).map(|(old, point)| Gesture::Move { new: old.clone(), old, point })
    }

    /// The path under the pointer, and the place of the point that ends its step there.
    fn path_at(&self, pointer: Pointer) -> Option<(&PathSpec, usize)> {
        let (map, here) = (self.map(), pointer.map_pos.as_vec2());
        let nearest = move |step: &[Vec2]| {
            let from = map.nearest_copy(step[0], here);
            let run = map.nearest_copy(step[1], from) - from;
            from + run * ((here - from).dot(run) / run.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
        };
        let steps = map
            .paths()
            .iter()
            .flat_map(|path| (1..).zip(path.points.windows(2)).map(move |(end, step)| ((path, end), nearest(step))));
        pointer.grab(map, steps).map(|(found, _)| found)
    }

    /// Adds a place, selects a path, or gives the selected one another point.
    pub(super) fn click_scenery(&mut self, pointer: Pointer) -> Result<()> {
        let at = pointer.seed(self.map());
        if self.handle_at(pointer).is_some() {
            return Ok(());
        } else if self.tools.tool == Tool::Place {
            let place = self.province_id_at(pointer.map_pos).map(|_| PlaceSpec { name: NEW_PLACE.into(), at, rank: 1 });
            return place.map_or(Ok(()), |place| self.edit(Edit::Add(Entry::Place(place))));
        }
        match self.path_at(pointer) {
            Some((path, end)) if Some(path) == self.selected_path() => {
                let (old, mut new) = (Entry::Path(path.clone()), path.clone());
                new.points.insert(end, at);
                self.edit(Edit::Replace { old, new: Entry::Path(new) })
            }
            found => {
                self.selection = found.map(|(path, _)| Subject::Entry(Entry::Path(path.clone())));
                Ok(())
            }
        }
    }

    pub(super) fn delete_scenery(&mut self, pointer: Pointer) -> Result<()> {
        match self.handle_at(pointer) {
            Some((Entry::Path(path), point)) if path.points.len() > 2 => {
                let mut new = path.clone();
                new.points.remove(point);
                self.edit(Edit::Replace { old: Entry::Path(path), new: Entry::Path(new) })
            }
            Some((entry, _)) => self.edit(Edit::Remove(entry)),
            None => Ok(()),
        }
    }

    pub(super) fn draw_path(&mut self, line: &Line) -> Result<()> {
        let (drawn, mut points) = (line.smoothed(), Vec::<Vec2>::new());
        let (mut last, count) = (Vec2::INFINITY, drawn.len());
        for (place, point) in drawn.into_iter().enumerate() {
            if f64::from(point.distance(last)) >= STRIDE_PX * line.units_per_px || place + 1 == count {
                last = point;
                points.push(Pointer { map_pos: point.into(), units_per_px: line.units_per_px / 4.0 }.seed(self.map()));
            }
        }
        points.dedup();
        if line.is_click() || points.len() < 2 {
            return Ok(());
        }
        self.edit(Edit::Add(Entry::Path(PathSpec { kind: self.tools.path_kind, name: None, points })))
    }
}
