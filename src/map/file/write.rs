//! Writes a spec as RON, one entry a line, as a person would.

use std::fmt::{self, Display, Formatter};

use super::VERSION;
use crate::{Attribute, ChangeSpec, CountrySpec, Kind, MapSpec, ProvinceSpec, RelationSpec, Timeline};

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
pub(crate) fn inline_list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

fn text_field(f: &mut Formatter<'_>, name: &str, text: Option<&str>) -> fmt::Result {
    text.map_or(Ok(()), |text| write!(f, ", {name}: {}", Quoted(text)))
}

fn list_field(f: &mut Formatter<'_>, name: &str, entries: &[impl Display]) -> fmt::Result {
    writeln!(f, "    {name}: [")?;
    entries.iter().try_for_each(|entry| writeln!(f, "        {entry},"))?;
    writeln!(f, "    ],")
}

/// The text of a map file.
impl Display for MapSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Map(\n    version: {VERSION},\n    size: ({}, {}),", self.size.x, self.size.y)?;
        if self.wrap {
            writeln!(f, "    wrap: true,")?;
        }
        if let Some(warp) = self.warp {
            writeln!(
                f,
                "    warp: (amplitude: {}, wavelength: {}, seed: {}),",
                warp.amplitude, warp.wavelength, warp.seed
            )?;
        }
        if self.timeline != Timeline::default() {
            writeln!(f, "    timeline: (start: {}, per_second: {}),", self.timeline.start, self.timeline.per_second)?;
        }
        if let Some(name) = &self.seed_file {
            writeln!(f, "    seed_file: {},", Quoted(name))?;
        }
        list_field(f, "countries", &self.countries)?;
        list_field(f, "provinces", &self.provinces)?;
        if !self.history.is_empty() {
            list_field(f, "history", &self.history)?;
        }
        if !self.relations.is_empty() {
            list_field(f, "relations", &self.relations)?;
        }
        writeln!(f, ")")
    }
}

/// The country as it stands in a map file.
impl Display for CountrySpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "(id: {}", Quoted(&self.id))?;
        text_field(f, "name", self.name.as_deref())?;
        text_field(f, "color", self.color.as_deref())?;
        f.write_str(")")
    }
}

/// The province as it stands in a map file.
impl Display for ProvinceSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "(id: {}", Quoted(&self.id))?;
        text_field(f, "name", self.name.as_deref())?;
        if self.kind != Kind::Land {
            write!(f, ", kind: {}", self.kind.name())?;
        }
        text_field(f, "owner", self.owner.as_deref())?;
        text_field(f, "occupier", self.occupier.as_deref())?;
        text_field(f, "region", self.region.as_deref())?;
        if !self.attributes.is_empty() {
            let entries = self.attributes.iter().map(|(name, value)| match value {
                Attribute::Number(number) if number.abs() < 1e15 => format!("{}: {number}", Quoted(name)),
                Attribute::Number(number) => format!("{}: {number:e}", Quoted(name)),
                Attribute::Text(text) => format!("{}: {}", Quoted(name), Quoted(text)),
            });
            write!(f, ", attributes: {{{}}}", entries.collect::<Vec<_>>().join(", "))?;
        }
        if !self.shapes.is_empty() {
            write!(f, ", shapes: {}", inline_list(self.shapes.iter().map(|name| Quoted(name))))?;
        }
        if !self.seeds.is_empty() {
            write!(f, ", seeds: {}", inline_list(self.seeds.iter().map(|seed| format!("({}, {})", seed.x, seed.y))))?;
        }
        f.write_str(")")
    }
}

/// The change as it stands in a map file.
impl Display for ChangeSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "(at: {}", self.at)?;
        if self.duration != 0.0 {
            write!(f, ", duration: {}", self.duration)?;
        }
        write!(f, ", provinces: {}", inline_list(self.provinces.iter().map(|id| Quoted(id))))?;
        match &self.to {
            Some(taker) => write!(f, ", to: {})", Quoted(taker)),
            None => f.write_str(", to: None)"),
        }
    }
}

/// The relation as it stands in a map file.
impl Display for RelationSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "(countries: {}, kind: {}",
            inline_list(self.countries.iter().map(|id| Quoted(id))),
            self.kind.name()
        )?;
        for (name, time) in [("from", self.from), ("until", self.until)] {
            time.map_or(Ok(()), |time| write!(f, ", {name}: {time}"))?;
        }
        f.write_str(")")
    }
}
