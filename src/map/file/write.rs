//! Writes a spec as RON, one entry a line, as a person would.

use std::fmt::{self, Display, Formatter};

use glam::Vec2;

use super::VERSION;
use crate::{
    Attribute, ChangeSpec, CountryChangeSpec, CountrySpec, Geography, Kind, MapSpec, PathSpec, PlaceSpec, ProvinceSpec,
    RelationSpec, Route, Timeline, WarpSpec,
};

/// A string as a RON literal.
pub(crate) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for c in self.0.chars() {
            if c == '"' || c == '\\' || c.is_control() {
                write!(f, "{}", c.escape_default())
            } else {
                write!(f, "{c}")
            }?;
        }
        f.write_str("\"")
    }
}

/// Items between square brackets, on one line.
fn inline_list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

pub(crate) fn point(point: Vec2) -> String {
    format!("({}, {})", point.x, point.y)
}

fn points(points: &[Vec2]) -> String {
    inline_list(points.iter().copied().map(point))
}

/// Each field's name, and its value unless that is left out. The same type always gives the same names.
pub(crate) type Fields = Vec<(&'static str, Option<String>)>;

pub(crate) fn quoted(text: &str) -> String {
    Quoted(text).to_string()
}

pub(crate) fn optional(text: &Option<String>) -> Option<String> {
    text.as_deref().map(quoted)
}

pub(crate) fn crossing([a, b]: &[String; 2]) -> String {
    format!("({}, {})", Quoted(a), Quoted(b))
}

pub(crate) fn attribute(value: &Attribute) -> String {
    match value {
        Attribute::Number(number) if number.abs() < 1e15 => number.to_string(),
        Attribute::Number(number) => format!("{number:e}"),
        Attribute::Text(text) => quoted(text),
    }
}

pub(crate) fn write_entry(f: &mut Formatter<'_>, fields: &Fields) -> fmt::Result {
    let given = fields.iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
    for (place, (name, value)) in given.enumerate() {
        write!(f, "{}{name}: {value}", if place == 0 { "(" } else { ", " })?;
    }
    f.write_str(")")
}

fn list_field(f: &mut Formatter<'_>, name: &str, entries: &[impl Display]) -> fmt::Result {
    if entries.is_empty() && !matches!(name, "countries" | "provinces") {
        return Ok(());
    }
    writeln!(f, "    {name}: [")?;
    entries.iter().try_for_each(|entry| writeln!(f, "        {entry},"))?;
    writeln!(f, "    ],")
}

impl MapSpec {
    /// All but the lists. Updates of imports merge whatever is named here, or in the `fields` of an entry.
    pub(crate) fn settings(&self) -> Fields {
        let geography = |Geography { projection, bounds: [west, south, east, north] }| {
            format!("(projection: {projection:?}, bounds: ({west}, {south}, {east}, {north}))")
        };
        let files = self.terrain.files().map(|(field, file)| Some(format!("{field}: {}", Quoted(&file?.name))));
        let files = Vec::from_iter(files.into_iter().flatten()).join(", ");
        vec![
            ("size", Some(point(self.size))),
            ("wrap", self.wrap.then(|| "true".into())),
            ("warp", self.warp.map(|warp| warp.to_string())),
            ("timeline", (self.timeline != Timeline::default()).then(|| self.timeline.to_string())),
            ("geography", self.geography.map(geography)),
            ("terrain", (!files.is_empty()).then(|| format!("({files})"))),
            ("seed_file", optional(&self.seed_file)),
        ]
    }
}

impl CountrySpec {
    pub(crate) fn fields(&self) -> Fields {
        vec![
            ("id", Some(quoted(&self.id))),
            ("name", optional(&self.name)),
            ("color", optional(&self.color)),
            ("liege", optional(&self.liege)),
        ]
    }
}

impl ProvinceSpec {
    pub(crate) fn fields(&self) -> Fields {
        let attributes = self.attributes.iter().map(|(name, value)| format!("{}: {}", Quoted(name), attribute(value)));
        vec![
            ("id", Some(quoted(&self.id))),
            ("name", optional(&self.name)),
            ("kind", (self.kind != Kind::Land).then(|| self.kind.name().into())),
            ("owner", optional(&self.owner)),
            ("occupier", optional(&self.occupier)),
            ("region", optional(&self.region)),
            (
                "attributes",
                (!self.attributes.is_empty()).then(|| format!("{{{}}}", Vec::from_iter(attributes).join(", "))),
            ),
            ("shapes", (!self.shapes.is_empty()).then(|| inline_list(self.shapes.iter().map(|name| Quoted(name))))),
            ("seeds", (!self.seeds.is_empty()).then(|| points(&self.seeds))),
        ]
    }
}

impl ChangeSpec {
    pub(crate) fn fields(&self) -> Fields {
        vec![
            ("at", Some(self.at.to_string())),
            ("duration", (self.duration != 0.0).then(|| self.duration.to_string())),
            ("provinces", Some(inline_list(self.provinces.iter().map(|id| Quoted(id))))),
            ("to", optional(&self.to).or_else(|| Some("None".into()))),
        ]
    }
}

impl CountryChangeSpec {
    pub(crate) fn fields(&self) -> Fields {
        vec![
            ("at", Some(self.at.to_string())),
            ("country", Some(quoted(&self.country))),
            ("liege", self.liege.as_ref().map(|liege| optional(liege).unwrap_or_else(|| "None".into()))),
            ("name", optional(&self.name)),
            ("color", optional(&self.color)),
        ]
    }
}

impl RelationSpec {
    pub(crate) fn fields(&self) -> Fields {
        vec![
            ("countries", Some(inline_list(self.countries.iter().map(|id| Quoted(id))))),
            ("kind", Some(self.kind.name().into())),
            ("from", self.from.map(|time| time.to_string())),
            ("until", self.until.map(|time| time.to_string())),
        ]
    }
}

impl PathSpec {
    pub(crate) fn fields(&self) -> Fields {
        vec![
            ("kind", Some(self.kind.name().into())),
            ("name", optional(&self.name)),
            ("points", Some(points(&self.points))),
        ]
    }
}

impl PlaceSpec {
    pub(crate) fn fields(&self) -> Fields {
        let name = Some(quoted(&self.name));
        vec![("name", name), ("at", Some(point(self.at))), ("rank", Some(self.rank.to_string()))]
    }
}

/// The text of a map file.
impl Display for MapSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Map(\n    version: {VERSION},")?;
        for (name, value) in self.settings() {
            value.map_or(Ok(()), |value| writeln!(f, "    {name}: {value},"))?;
        }
        list_field(f, "countries", &self.countries)?;
        list_field(f, "provinces", &self.provinces)?;
        list_field(f, "history", &self.history)?;
        list_field(f, "relations", &self.relations)?;
        list_field(f, "country_history", &self.country_history)?;
        list_field(f, "crossings", &Vec::from_iter(self.crossings.iter().map(crossing)))?;
        list_field(f, "places", &self.places)?;
        list_field(f, "routes", &self.routes)?;
        list_field(f, "paths", &self.paths)?;
        writeln!(f, ")")
    }
}

macro_rules! display_as_entry {
    ($($spec:ty),*) => {$(
        /// As it stands in a map file.
        impl Display for $spec {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                write_entry(f, &self.fields())
            }
        }
    )*};
}

display_as_entry!(CountrySpec, ProvinceSpec, ChangeSpec, CountryChangeSpec, RelationSpec, PathSpec, PlaceSpec);

/// As it stands in a map file.
impl Display for WarpSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "(amplitude: {}, wavelength: {}, seed: {})", self.amplitude, self.wavelength, self.seed)
    }
}

/// As it stands in a map file.
impl Display for Timeline {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "(start: {}, per_second: {})", self.start, self.per_second)
    }
}

/// The route as it stands in a map file.
impl Display for Route {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let fields = vec![
            ("color", Some(format!("\"{}\"", self.color))),
            ("width", (self.width != Self::default().width).then(|| self.width.to_string())),
            ("head", (!self.head).then(|| "false".into())),
            ("travelled", (self.travelled != 0.0).then(|| self.travelled.to_string())),
            ("from", self.from.map(|time| time.to_string())),
            ("until", self.until.map(|time| time.to_string())),
            ("points", Some(points(&self.points))),
        ];
        write_entry(f, &fields)
    }
}
