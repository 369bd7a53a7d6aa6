//! Map modes: a colour for each province in place of its holder's, and the fade from one mode to the next.

use glam::{Vec2, Vec4};

use super::categories;
use crate::{Attribute, Map, ProvinceId, Result, Rgba, Style, map::ids::Roster};

const FADE_SECONDS: f32 = 0.35;
const LEGEND_STEPS: u32 = 5;

/// A colour for each province, to show in place of the countries'. The default is no mode.
///
/// ```
/// use marchland::{Map, MapMode, Rgba, Style};
///
/// let map = Map::from_ron(r#"(size: (9, 9), provinces: [(id: 1, attributes: {"faith": "Sun"})])"#)?;
/// let faiths = MapMode::by_attribute(&map, "faith", &Style::default())?;
/// assert_eq!(faiths.legend[0].0, "Sun");
///
/// let unrest = [0.25];
/// let heat = MapMode::new(&map, |province| Rgba::ramp(&[Rgba::hex(0xffffff), Rgba::hex(0xcc2200)], unrest[province.index()]));
/// # Ok::<(), marchland::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapMode {
    /// In the order of the provinces. The terrain shows through what is transparent.
    pub colors: Vec<Rgba>,
    /// What the colours stand for, if the mode was made from an attribute.
    pub legend: Vec<(String, Rgba)>,
    /// That of the provinces that `colors` are for.
    pub(crate) roster: Option<Roster>,
}

impl MapMode {
    /// Asks `color` for each province's.
    pub fn new(map: &Map, color: impl FnMut(ProvinceId) -> Rgba) -> Self {
        Self {
            colors: map.ledger.provinces().map(color).collect(),
            legend: Vec::new(),
            roster: Some(map.ledger.roster),
        }
    }

    /// Colours by the attribute `name`, or by `"region"`. Numbers go through the style's `ramp`. Text takes its colour
    /// from the style's `categories`, or is a colour itself, or gets one unlike those beside it.
    ///
    /// # Errors
    /// Lists the map's attributes, if no province has this one.
    pub fn by_attribute(map: &Map, name: &str, style: &Style) -> Result<Self> {
        let values = categories::values(map, name)?;
        let number = |value: &Option<Attribute>| match value {
            Some(Attribute::Number(number)) => Some(Some(*number)),
            Some(Attribute::Text(_)) => None,
            None => Some(None),
        };
        let mode = match values.iter().map(number).collect::<Option<Vec<_>>>() {
            Some(numbers) => Self::of_numbers(&numbers, &style.ramp),
            None => {
                let (legend, places) = categories::of(map, &values, style);
                let colors = places.iter().map(|place| place.map_or(Rgba::CLEAR, |place| legend[place].1)).collect();
                Self { colors, legend, roster: None }
            }
        };
        Ok(Self { roster: Some(map.ledger.roster), ..mode })
    }

    fn of_numbers(numbers: &[Option<f64>], ramp: &[Rgba]) -> Self {
        let (least, most) = numbers
            .iter()
            .flatten()
            .fold((f64::MAX, f64::MIN), |(least, most), &number| (least.min(number), most.max(number)));
        let color =
            |number: f64| Rgba::ramp(ramp, if most > least { ((number - least) / (most - least)) as f32 } else { 0.5 });
        let steps = if most > least { LEGEND_STEPS } else { 1 };
        let marks = (0..steps).map(|step| least + (most - least) * f64::from(step) / f64::from(LEGEND_STEPS - 1));
        let label =
            |number: f64| if most - least >= 100.0 { format!("{number:.0}") } else { (number as f32).to_string() };
        Self {
            colors: numbers.iter().map(|number| number.map_or(Rgba::CLEAR, color)).collect(),
            legend: marks.rev().map(|number| (label(number), color(number))).collect(),
            roster: None,
        }
    }
}

/// The mode that shows, and what is left of those before it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Modes {
    pub current: Vec<Rgba>,
    pub former: Vec<Rgba>,
    /// That of the provinces that `current` is for.
    pub roster: Option<Roster>,
    /// How much `former` counted for when the fade began.
    former_weight: f32,
    /// The share of the fade that is still to come.
    rest: f32,
}

impl Modes {
    /// Starts a fade from whatever shows now, even the middle of another.
    pub fn fade_to(&mut self, mode: &MapMode) {
        let weights = self.weights();
        let premultiplied = |colors: &[Rgba], province: usize| {
            Vec4::from(colors.get(province).copied().unwrap_or_default().premultiplied())
        };
        let blend = |province: usize| {
            let sum =
                premultiplied(&self.current, province) * weights.x + premultiplied(&self.former, province) * weights.y;
            Rgba(
                (sum.truncate() / sum.w)
                    .extend(sum.w / weights.element_sum())
                    .to_array()
                    .map(|channel| (channel * 255.0).round() as u8),
            )
        };
        let former = (0..self.current.len().max(self.former.len())).map(blend).collect();
        // What showed on other provinces cannot fade out on these.
        let is_in_place = mode.roster.zip(self.roster).is_none_or(|(new, old)| new == old);
        let (current, roster) = (mode.colors.clone(), mode.roster.or(self.roster));
        *self = Self { current, former, roster, former_weight: weights.element_sum(), rest: f32::from(is_in_place) };
    }

    /// Moves the colours to the same provinces of `map`, and says whether they were another map's.
    pub fn follow(&mut self, map: &Map) -> bool {
        let Some(old) = self.roster.filter(|&old| old != map.ledger.roster) else { return false };
        [self.current, self.former] = [&self.current, &self.former].map(|colors| categories::carried(colors, old, map));
        self.roster = Some(map.ledger.roster);
        true
    }

    pub fn advance(&mut self, seconds: f32) {
        self.rest = (self.rest - seconds / FADE_SECONDS).max(0.0);
    }

    pub fn is_fading(&self) -> bool {
        self.rest > 0.0
    }

    /// Of `current`, and of `former`. What they leave goes to the countries' colours.
    pub fn weights(&self) -> Vec2 {
        let rest = self.rest * self.rest * (3.0 - 2.0 * self.rest);
        Vec2::new(if self.current.is_empty() { 0.0 } else { 1.0 - rest }, self.former_weight * rest)
    }
}
