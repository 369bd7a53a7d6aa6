//! What pressing, dragging and clicking on the map do, in each tool.

use anyhow::Result;
use marchland::{
    ChangeSpec, Kind, Map, ProvinceId, ProvinceSpec,
    edit::Edit,
    glam::{DVec2, Vec2},
};

use super::{Clock, Session, Subject, free_id};

/// A seed can be taken hold of from this far away.
const GRAB_PX: f64 = 9.0;
/// A stroke is sampled this often, so that a fast hand skips no province.
const STROKE_STEP_PX: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Select,
    Paint,
    Conquer,
    Seeds,
    Found,
}

impl Tool {
    pub const ALL: [Self; 5] = [Self::Select, Self::Paint, Self::Conquer, Self::Seeds, Self::Found];

    /// Its name, and how it is used.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Select => ("Select", "Click a province. Double-click for its country."),
            Self::Paint => ("Paint", "Drag over provinces to set their starting owner. Right-click picks up an owner."),
            Self::Conquer => ("Conquer", "Drag over provinces to record their conquest, from the time that is shown."),
            Self::Seeds => {
                ("Seeds", "Drag a seed. Click to give the selected province another. Right-click deletes one.")
            }
            Self::Found => ("New province", "Click to add a province."),
        }
    }
}

/// Where the cursor is.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub map_pos: DVec2,
    pub units_per_px: f64,
}

impl Pointer {
    /// The nearest point of `map`, with no more digits than the zoom can tell apart.
    pub fn seed(self, map: &Map) -> Vec2 {
        let (size, scale) = (map.size().as_dvec2(), 10_f64.powf((-self.units_per_px.log10()).ceil().max(0.0)));
        let x = if map.wraps() { self.map_pos.x.rem_euclid(size.x) } else { self.map_pos.x };
        ((DVec2::new(x, self.map_pos.y) * scale).round() / scale).clamp(DVec2::ZERO, size).as_vec2() + 0.0
    }
}

#[derive(Debug)]
enum Gesture {
    Stroke { provinces: Vec<String>, last: DVec2 },
    Seed { province: String, from: Vec2, to: Vec2 },
}

#[derive(Debug)]
pub struct Tools {
    pub tool: Tool,
    /// The id of the country that paints, conquers and owns new provinces.
    pub brush: Option<String>,
    /// The kind of new provinces.
    pub kind: Kind,
    /// How long a recorded conquest takes, in the map's time.
    pub duration: f64,
    gesture: Option<Gesture>,
}

impl Tools {
    pub(super) fn new(map: &Map) -> Self {
        let brush = map.countries().next().map(|(_, country)| country.id.clone());
        Self {
            tool: Tool::Select,
            brush,
            kind: Kind::Land,
            duration: 2.0 * map.timeline().per_second.abs(),
            gesture: None,
        }
    }

    /// The provinces of the conquest that is being drawn.
    pub(super) fn marked(&self, map: &Map) -> Option<Vec<ProvinceId>> {
        let (Tool::Conquer, Some(Gesture::Stroke { provinces, .. })) = (self.tool, &self.gesture) else { return None };
        Some(provinces.iter().filter_map(|id| map.find_province(id)).collect())
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// Where the seed that is being dragged was, and where it is.
    pub fn dragged_seed(&self) -> Option<(Vec2, Vec2)> {
        if let Some(Gesture::Seed { from, to, .. }) = self.gesture { Some((from, to)) } else { None }
    }
}

impl Session {
    fn province_id_at(&self, map_pos: DVec2) -> Option<String> {
        Some(self.map().province(self.map().province_at(map_pos)?)?.id.clone())
    }

    fn owner_id_at(&self, map_pos: DVec2) -> Option<String> {
        Some(self.map().country(self.map().holder_at(map_pos, self.clock.time)?)?.id.clone())
    }

    /// The seed of the files that is nearest to the pointer, if one is near enough, and its province.
    fn seed_at(&self, pointer: Pointer) -> Option<(String, Vec2)> {
        let (provinces, point) = (self.editor.document().spec().provinces.iter(), pointer.seed(self.map()));
        let seeds = provinces.flat_map(|province| province.seeds.iter().map(move |&seed| (province, seed)));
        let (province, seed) = seeds.min_by_key(|(_, seed)| seed.distance_squared(point).to_bits())?;
        (f64::from(seed.distance(point)) < GRAB_PX * pointer.units_per_px).then(|| (province.id.clone(), seed))
    }

    /// Begins a gesture, if the tool has one here. Otherwise a drag is free to move the map.
    pub fn press(&mut self, pointer: Pointer) -> Result<()> {
        if self.tools.tool == Tool::Paint {
            self.clock.scrub_to(Clock::before_history(self.map()));
        }
        self.tools.gesture = match self.tools.tool {
            Tool::Paint | Tool::Conquer => Some(Gesture::Stroke { provinces: Vec::new(), last: pointer.map_pos }),
            Tool::Seeds => self.seed_at(pointer).map(|(province, from)| Gesture::Seed { province, from, to: from }),
            Tool::Select | Tool::Found => None,
        };
        match &self.tools.gesture {
            Some(Gesture::Stroke { .. }) => {
                self.clock.is_playing = false;
                return self.drag(pointer);
            }
            Some(Gesture::Seed { province, .. }) => self.selection = Some(Subject::Province(province.clone())),
            None => {}
        }
        Ok(())
    }

    pub fn drag(&mut self, pointer: Pointer) -> Result<()> {
        let (map, time) = (self.editor.document().map(), self.clock.time);
        match &mut self.tools.gesture {
            Some(Gesture::Stroke { provinces, last }) => {
                let from = std::mem::replace(last, pointer.map_pos);
                let steps = (from.distance(*last) / (STROKE_STEP_PX * pointer.units_per_px)).ceil().clamp(1.0, 4096.0);
                for step in 0..=steps as u32 {
                    let Some(id) = map.province_at(from.lerp(*last, f64::from(step) / steps)) else { continue };
                    // A stroke that starts on land does not spill into the sea, nor the other way round.
                    let first = provinces.first().and_then(|id| map.province(map.find_province(id)?));
                    let province =
                        map.province(id).filter(|province| first.is_none_or(|first| first.kind == province.kind));
                    if let Some(province) = province.filter(|province| !provinces.contains(&province.id)) {
                        provinces.push(province.id.clone());
                        if self.tools.tool == Tool::Paint {
                            self.stage.preview_owner(
                                id,
                                self.tools.brush.as_ref().and_then(|id| map.find_country(id)),
                                time,
                            )?;
                        }
                    }
                }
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
            None => {}
        }
        Ok(())
    }

    /// Ends the gesture, and makes it one step of the undo history.
    pub fn release(&mut self) -> Result<()> {
        let brush = self.tools.brush.clone();
        match self.tools.gesture.take() {
            Some(Gesture::Stroke { provinces, .. }) if self.tools.tool == Tool::Paint => {
                self.edit(Edit::SetOwner { provinces, owner: brush })
            }
            Some(Gesture::Stroke { provinces, .. }) if !provinces.is_empty() => {
                let at = self.clock.short_time(self.editor.document().spec());
                self.edit(Edit::AddChange(ChangeSpec { at, duration: self.tools.duration, provinces, to: brush }))?;
                // The history itself plays the conquest.
                self.stage.cut_to(self.editor.document().map());
                (self.clock.time, self.clock.is_playing) = (at, true);
                Ok(())
            }
            Some(Gesture::Seed { province, from, to }) if from != to => {
                self.edit(Edit::MoveSeed { province, from, to })
            }
            _ => Ok(()),
        }
    }

    /// A press and a release in one place.
    pub fn click(&mut self, pointer: Pointer) -> Result<()> {
        let (under, at) = (self.province_id_at(pointer.map_pos), pointer.seed(self.map()));
        match self.tools.tool {
            Tool::Select => self.selection = under.map(Subject::Province),
            Tool::Seeds if under.is_some() && self.seed_at(pointer).is_none() => {
                let selected =
                    self.selected_province().and_then(|id| self.map().province(id)).map(|province| province.id.clone());
                return selected.or(under).map_or(Ok(()), |province| self.edit(Edit::AddSeed { province, at }));
            }
            Tool::Found if under.is_some() || self.map().provinces().all(|(id, _)| self.map().seeds(id).len() == 0) => {
                let (id, kind) = (free_id("p", |id| self.map().find_province(id).is_some()), self.tools.kind);
                let owner = self.tools.brush.clone().filter(|_| kind == Kind::Land);
                let province = ProvinceSpec { id, kind, owner, seeds: vec![at], ..ProvinceSpec::default() };
                return self.edit(Edit::AddProvince { province, beside: under });
            }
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
            _ => {}
        }
        Ok(())
    }
}
