//! What pressing, dragging and clicking on the map do, in each tool.

use anyhow::Result;
use marchland::{
    ChangeSpec,
    edit::{Edit, Entry},
    glam::{DVec2, Vec2},
};

use super::{
    Clock, Pointer, Session, Subject, Tool,
    tools::{Gesture, Line},
};

/// A sweep is sampled this often, so that a fast hand skips no province. The points of a line are at least as far apart.
const STEP_PX: f64 = 3.0;

impl Session {
    pub(super) fn province_id_at(&self, map_pos: impl Into<DVec2>) -> Option<String> {
        Some(self.map().province(self.map().province_at(map_pos)?)?.id.clone())
    }

    fn owner_id_at(&self, map_pos: DVec2) -> Option<String> {
        Some(self.map().country(self.map().holder_at(map_pos, self.clock.time)?)?.id.clone())
    }

    /// The seed of the text that is nearest to the pointer, if one is near enough, and its province.
    fn seed_at(&self, pointer: Pointer) -> Option<(String, Vec2)> {
        let provinces = self.spec().provinces.iter();
        let seeds = provinces.flat_map(|province| province.seeds.iter().map(move |&seed| (province, seed)));
        pointer.grab(self.map(), seeds).map(|(province, seed)| (province.id.clone(), seed))
    }

    /// Begins a gesture, if the tool has one here. Otherwise a drag is free to move the map. `adds` is Shift.
    pub fn press(&mut self, pointer: Pointer, adds: bool) -> Result<()> {
        if self.tools.tool == Tool::Paint {
            self.clock.scrub_to(Clock::before_history(self.map()));
        }
        let (sweep, points) =
            (Gesture::Sweep { provinces: Vec::new(), last: pointer.map_pos }, vec![pointer.map_pos.as_vec2()]);
        let line = Gesture::Line(Line { points, units_per_px: pointer.units_per_px, shown: 0 });
        self.tools.gesture = match self.tools.tool {
            Tool::Select => adds.then_some(sweep),
            Tool::Paint | Tool::Conquer => Some(sweep),
            Tool::Seeds => self.seed_at(pointer).map(|(province, from)| Gesture::Seed { province, from, to: from }),
            Tool::Found | Tool::Brush | Tool::Cut => Some(line),
            Tool::Place => self.take_hold(pointer),
            Tool::Path => self.take_hold(pointer).or(Some(line)),
        };
        match &self.tools.gesture {
            Some(Gesture::Sweep { .. }) if self.tools.tool != Tool::Select => {
                self.clock.is_playing = false;
                return self.drag(pointer);
            }
            Some(Gesture::Line(_)) if self.tools.tool == Tool::Brush && self.selected_province().is_none() => {
                self.selection = self.province_id_at(pointer.map_pos).map(Subject::province);
            }
            Some(Gesture::Seed { province, .. }) => self.selection = Some(Subject::province(province)),
            Some(Gesture::Move { old, .. }) => self.selection = Some(Subject::Entry(old.clone())),
            _ => {}
        }
        Ok(())
    }

    pub fn drag(&mut self, pointer: Pointer) -> Result<()> {
        let (map, time) = (self.editor.document().map(), self.clock.time);
        match &mut self.tools.gesture {
            Some(Gesture::Sweep { .. }) => return self.sweep(pointer),
            Some(Gesture::Line(Line { points, .. })) => {
                let last = points[points.len() - 1];
                let point = map.nearest_copy(pointer.map_pos.as_vec2(), last);
                points.extend((f64::from(point.distance(last)) >= STEP_PX * pointer.units_per_px).then_some(point));
            }
            Some(Gesture::Seed { province, from, to }) => {
                let (id, point) = (map.find_province(province), pointer.seed(map));
                if let Some(id) = id.filter(|_| point != *to) {
                    let seeds: Vec<Vec2> = map.seeds(id).filter(|seed| seed != from).chain([point]).collect();
                    // On top of another province's seed it stays where it last was.
                    if self.stage.preview_seeds(id, &seeds, time).is_ok() {
                        *to = point;
                    }
                }
            }
            Some(Gesture::Move { new: Entry::Place(place), .. }) => place.at = pointer.seed(map),
            Some(Gesture::Move { new: Entry::Path(path), point, .. }) => path.points[*point] = pointer.seed(map),
            Some(Gesture::Move { .. }) | None => {}
        }
        Ok(())
    }

    fn sweep(&mut self, pointer: Pointer) -> Result<()> {
        let (map, time, mut selected) = (self.editor.document().map(), self.clock.time, self.selected_ids());
        let brush = self.tools.brush.as_ref().and_then(|id| map.find_country(id));
        let Some(Gesture::Sweep { provinces, last }) = &mut self.tools.gesture else { return Ok(()) };
        // A hand that trembles still clicks.
        if self.tools.tool == Tool::Select && last.distance(pointer.map_pos) < 2.0 * STEP_PX * pointer.units_per_px {
            return Ok(());
        }
        let from = std::mem::replace(last, pointer.map_pos);
        let to = if map.wraps() { map.nearest_copy(last.as_vec2(), from.as_vec2()).as_dvec2() } else { *last };
        let steps = (from.distance(to) / (STEP_PX * pointer.units_per_px)).ceil().clamp(1.0, 4096.0);
        for id in (0..=steps as u32).filter_map(|step| map.province_at(from.lerp(to, f64::from(step) / steps))) {
            // A stroke that starts on land does not spill into the sea, nor the other way round.
            let first = provinces.first().and_then(|id| map.province(map.find_province(id)?));
            let province = map.province(id).filter(|province| first.is_none_or(|first| first.kind == province.kind));
            let Some(province) = province.filter(|province| !provinces.contains(&province.id)) else { continue };
            provinces.push(province.id.clone());
            if self.tools.tool == Tool::Paint {
                self.stage.preview_owner(id, brush, time)?;
            } else if self.tools.tool == Tool::Select && !selected.contains(&province.id) {
                selected.push(province.id.clone());
                self.selection = Some(Subject::Provinces(selected.clone()));
            }
        }
        Ok(())
    }

    /// Ends the gesture, and makes it one step of the undo history.
    pub fn release(&mut self) -> Result<()> {
        match (self.tools.gesture.take(), self.tools.tool) {
            (Some(Gesture::Sweep { provinces, .. }), Tool::Paint) => {
                self.edit(Edit::SetOwner { provinces, owner: self.tools.brush.clone() })
            }
            (Some(Gesture::Sweep { provinces, .. }), Tool::Conquer) => self.conquer(provinces),
            (Some(Gesture::Line(line)), Tool::Path) => self.draw_path(&line),
            (Some(Gesture::Line(line)), _) => self.draw_ground(&line),
            (Some(Gesture::Seed { province, from, to }), _) if from != to => {
                self.edit(Edit::MoveSeed { province, from, to })
            }
            (Some(Gesture::Move { old, new, .. }), _) => self.edit(Edit::Replace { old, new }),
            _ => Ok(()),
        }
    }

    /// Ends the gesture, and leaves the map as it was.
    pub fn cancel(&mut self) {
        self.tools.gesture = None;
        self.stage.cut_to(self.editor.document().map());
    }

    fn conquer(&mut self, mut provinces: Vec<String>) -> Result<()> {
        let (map, at, to) = (self.map(), self.clock.short_time(self.spec()), self.tools.brush.clone());
        let taker = to.as_ref().and_then(|id| map.find_country(id));
        provinces.retain(|id| map.find_province(id).is_some_and(|province| map.owner(province, at) != taker));
        if provinces.is_empty() {
            return Ok(());
        }
        self.edit(Edit::Add(Entry::Change(ChangeSpec { at, duration: self.tools.duration, provinces, to })))?;
        // The history itself plays the conquest.
        self.stage.cut_to(self.editor.document().map());
        (self.clock.time, self.clock.is_playing) = (at, true);
        Ok(())
    }

    /// A press and a release in one place.
    pub fn click(&mut self, pointer: Pointer, adds: bool) -> Result<()> {
        let (under, at) = (self.province_id_at(pointer.map_pos), pointer.seed(self.map()));
        match self.tools.tool {
            Tool::Select if adds => under.into_iter().for_each(|id| self.toggle(id)),
            Tool::Select => self.selection = under.map(Subject::province),
            Tool::Seeds if under.is_some() && self.seed_at(pointer).is_none() => {
                let province = self.selected_ids().into_iter().next().or(under);
                return province.map_or(Ok(()), |province| self.edit(Edit::AddSeed { province, at }));
            }
            Tool::Found => return self.found_at(pointer),
            Tool::Place | Tool::Path => return self.click_scenery(pointer),
            _ => {}
        }
        Ok(())
    }

    pub fn double_click(&mut self, pointer: Pointer) {
        if let (Tool::Select, Some(owner)) = (self.tools.tool, self.owner_id_at(pointer.map_pos)) {
            self.select(Some(Subject::Country(owner)));
        }
    }

    pub fn right_click(&mut self, pointer: Pointer) -> Result<()> {
        match (self.tools.tool, self.seed_at(pointer)) {
            (Tool::Seeds, Some((province, at))) => return self.edit(Edit::RemoveSeed { province, at }),
            (Tool::Paint | Tool::Conquer | Tool::Found, _) => self.tools.brush = self.owner_id_at(pointer.map_pos),
            (Tool::Brush | Tool::Cut, _) => {
                self.selection = self.province_id_at(pointer.map_pos).map(Subject::province)
            }
            (Tool::Place | Tool::Path, _) => return self.delete_scenery(pointer),
            _ => {}
        }
        Ok(())
    }
}
