//! The tools, their settings, and the gesture that is being made with one.

use marchland::{
    Kind, Map, PathKind,
    edit::Entry,
    glam::{DVec2, Vec2},
};

/// A seed, a place or a river can be taken hold of from this far away.
const GRAB_PX: f64 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Select,
    Paint,
    Conquer,
    Seeds,
    Found,
    Brush,
    Cut,
    Place,
    Path,
}

impl Tool {
    pub const ALL: [Self; 9] = [
        Self::Select,
        Self::Paint,
        Self::Conquer,
        Self::Seeds,
        Self::Found,
        Self::Brush,
        Self::Cut,
        Self::Place,
        Self::Path,
    ];

    pub fn name(self) -> &'static str {
        ["Select", "Paint", "Conquer", "Seeds", "Lasso", "Brush", "Cut", "Place", "River"][self as usize]
    }

    pub fn usage(self) -> &'static str {
        match self {
            Self::Select => "Click a province, or with Shift, several. Double-click for its country.",
            Self::Paint => "Drag over provinces to set their starting owner. Right-click picks up an owner.",
            Self::Conquer => "Drag over provinces to record their conquest, from the time that is shown.",
            Self::Seeds => "Drag a seed. Click to give the selected province another. Right-click deletes one.",
            Self::Found => "Draw around a new province. It takes land if you start on land, and else water.",
            Self::Brush => "Drag to give ground to the selected province. Right-click selects one.",
            Self::Cut => "Draw a line across a province to split it.",
            Self::Place => "Click to add a place. Drag one to move it. Right-click deletes one.",
            Self::Path => "Draw from the source down. Click one, and drag its points. Right-click deletes a point.",
        }
    }
}

/// Where the cursor is.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub map_pos: DVec2,
    /// These pixels are those of the panels, whatever the display's density.
    pub units_per_px: f64,
}

impl Pointer {
    /// The nearest point of `map`, with no more digits than the zoom can tell apart.
    pub fn seed(self, map: &Map) -> Vec2 {
        let (size, scale) = (map.size().as_dvec2(), 10_f64.powf((-self.units_per_px.log10()).ceil().max(0.0)));
        let x = if map.wraps() { self.map_pos.x.rem_euclid(size.x) } else { self.map_pos.x };
        ((DVec2::new(x, self.map_pos.y) * scale).round() / scale).clamp(DVec2::ZERO, size).as_vec2() + 0.0
    }

    /// The one of `things` whose point is nearest, if that is near enough to take hold of.
    pub(super) fn grab<T>(self, map: &Map, things: impl Iterator<Item = (T, Vec2)>) -> Option<(T, Vec2)> {
        let here = self.map_pos.as_vec2();
        let gap = |point: Vec2| map.nearest_copy(point, here).distance(here);
        things
            .min_by_key(|(_, point)| gap(*point).to_bits())
            .filter(|(_, point)| f64::from(gap(*point)) < GRAB_PX * self.units_per_px)
    }
}

/// A line that is being drawn.
#[derive(Debug)]
pub struct Line {
    pub points: Vec<Vec2>,
    /// Where it began.
    pub units_per_px: f64,
    /// How many of its points the stage has shown.
    pub(super) shown: usize,
}

#[derive(Debug)]
pub(super) enum Gesture {
    /// Over whole provinces.
    Sweep {
        provinces: Vec<String>,
        last: DVec2,
    },
    Line(Line),
    Seed {
        province: String,
        from: Vec2,
        to: Vec2,
    },
    /// A place, or a point of a path.
    Move {
        old: Entry,
        new: Entry,
        point: usize,
    },
}

#[derive(Debug)]
pub struct Tools {
    pub tool: Tool,
    /// The id of the country that paints, conquers and owns new provinces.
    pub brush: Option<String>,
    /// The kind of new provinces.
    pub kind: Kind,
    pub path_kind: PathKind,
    /// How long a recorded conquest takes, in the map's time.
    pub duration: f64,
    pub radius_px: f32,
    /// Whether the brush leaves water to water, and land to land.
    pub keeps_coasts: bool,
    pub(super) gesture: Option<Gesture>,
}

impl Tools {
    pub(super) fn new(map: &Map) -> Self {
        Self {
            tool: Tool::Select,
            brush: map.countries().next().map(|(_, country)| country.id.clone()),
            kind: Kind::Land,
            path_kind: PathKind::River,
            duration: 2.0 * map.timeline().per_second.abs(),
            radius_px: 14.0,
            keeps_coasts: false,
            gesture: None,
        }
    }

    /// The provinces of the conquest that is being drawn.
    pub(super) fn marked(&self) -> Option<&Vec<String>> {
        let (Tool::Conquer, Some(Gesture::Sweep { provinces, .. })) = (self.tool, &self.gesture) else { return None };
        Some(provinces)
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// Where the seed that is being dragged was, and where it is.
    pub fn dragged_seed(&self) -> Option<(Vec2, Vec2)> {
        if let Some(Gesture::Seed { from, to, .. }) = self.gesture { Some((from, to)) } else { None }
    }

    pub fn line(&self) -> Option<&Line> {
        if let Some(Gesture::Line(line)) = &self.gesture { Some(line) } else { None }
    }

    /// The place or the path that is being changed, as it is now.
    pub fn moved(&self) -> Option<&Entry> {
        if let Some(Gesture::Move { new, .. }) = &self.gesture { Some(new) } else { None }
    }
}
