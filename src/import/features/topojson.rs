//! TopoJSON: geometries made of the arcs that they share.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};

use super::{
    BAD_COORDINATE, Collection, Feature, MAX_COORDINATE, MAX_POSITIONS, Wanted,
    json::{Json, Position, cause, points},
};
use crate::{
    Result,
    import::{Job, refusal},
    source::{Source, did_you_mean},
};

#[derive(Deserialize)]
struct Topology<'a> {
    transform: Option<Transform>,
    #[serde(borrow)]
    objects: BTreeMap<String, &'a RawValue>,
    #[serde(default)]
    arcs: Vec<&'a RawValue>,
}

/// With one, the positions of an arc are steps on a grid.
#[derive(Clone, Copy, Deserialize)]
struct Transform {
    scale: DVec2,
    translate: DVec2,
}

#[derive(Deserialize)]
#[serde(expecting = "a TopoJSON geometry")]
struct Geometry<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    id: Option<Value>,
    properties: Option<Value>,
    #[serde(borrow)]
    arcs: Option<&'a RawValue>,
    coordinates: Option<&'a RawValue>,
    geometries: Option<Vec<Geometry<'a>>>,
}

#[derive(Deserialize)]
struct Members<'a> {
    #[serde(borrow)]
    geometries: Option<Vec<&'a RawValue>>,
}

impl Geometry<'_> {
    fn has(&self, wanted: Wanted) -> bool {
        let ending = ["polygon", "linestring", "point"][wanted as usize];
        self.kind.as_ref().is_some_and(|kind| kind.to_lowercase().ends_with(ending))
            || self.geometries.iter().flatten().any(|part| part.has(wanted))
    }

    fn member<T: DeserializeOwned>(&self, raw: Option<&RawValue>) -> Result<T, String> {
        serde_json::from_str(raw.map_or("[]", RawValue::get))
            .map_err(|error| format!("is no {} ({})", self.kind.as_deref().unwrap_or_default(), cause(&error)))
    }
}

struct Arcs {
    transform: Option<Transform>,
    arcs: Vec<Vec<DVec2>>,
    /// How many positions the geometries have come to. An arc may be used any number of times.
    spent: usize,
}

impl Arcs {
    fn placed(&self, points: impl Iterator<Item = DVec2>) -> Result<Vec<DVec2>, String> {
        let placed = points.map(|point| self.transform.map_or(point, |it| point * it.scale + it.translate));
        let checked = placed.map(|point| (point.abs().max_element() < MAX_COORDINATE).then_some(point));
        checked.collect::<Option<_>>().ok_or_else(|| BAD_COORDINATE.into())
    }

    fn add(&mut self, positions: Vec<Position>) -> Result<(), String> {
        let (mut last, are_steps) = (DVec2::ZERO, self.transform.is_some());
        let summed = points(positions)?.into_iter().map(|point| {
            last = if are_steps { last + point } else { point };
            last
        });
        self.arcs.push(self.placed(summed)?);
        Ok(())
    }

    /// The complement of an arc's number runs it backward.
    fn line(&mut self, numbers: Vec<i64>) -> Result<Vec<DVec2>, String> {
        let mut line = Vec::new();
        for number in numbers {
            let arc = usize::try_from(number.max(!number)).ok().and_then(|place| self.arcs.get(place));
            let arc = arc.ok_or_else(|| format!("has the arc {number}, and there are only {}", self.arcs.len()))?;
            self.spent += arc.len();
            if self.spent > MAX_POSITIONS {
                return Err(format!("takes the file past the limit of {MAX_POSITIONS} positions: simplify it"));
            }
            line.pop_if(|_| !arc.is_empty());
            if number < 0 { line.extend(arc.iter().rev()) } else { line.extend(arc) }
        }
        Ok(line)
    }

    fn lines(&mut self, lines: Vec<Vec<i64>>) -> Result<Vec<Vec<DVec2>>, String> {
        lines.into_iter().map(|line| self.line(line)).collect()
    }

    /// Adds the `wanted` part of `geometry` to `feature`.
    fn gather(&mut self, geometry: &Geometry<'_>, wanted: Wanted, feature: &mut Feature) -> Result<(), String> {
        let Geometry { arcs, coordinates, .. } = *geometry;
        match (&*geometry.kind.as_deref().unwrap_or_default().to_lowercase(), wanted) {
            ("polygon", Wanted::Polygons) => feature.polygons.push(self.lines(geometry.member(arcs)?)?),
            ("multipolygon", Wanted::Polygons) => {
                for rings in geometry.member::<Vec<_>>(arcs)? {
                    feature.polygons.push(self.lines(rings)?);
                }
            }
            ("linestring", Wanted::Lines) => feature.lines.push(self.line(geometry.member(arcs)?)?),
            ("multilinestring", Wanted::Lines) => feature.lines.extend(self.lines(geometry.member(arcs)?)?),
            (kind @ ("point" | "multipoint"), Wanted::Points) => {
                let positions =
                    if kind == "point" { vec![geometry.member(coordinates)?] } else { geometry.member(coordinates)? };
                feature.points.extend(self.placed(points(positions)?.into_iter())?);
            }
            _ => geometry.geometries.iter().flatten().try_for_each(|part| self.gather(part, wanted, feature))?,
        }
        Ok(())
    }
}

/// With no `object`, takes the one that has the most of what is wanted.
pub(super) fn read(source: Source, object: Option<&str>, wanted: Wanted, job: &mut Job<'_>) -> Result<Collection> {
    let (json, name) = (Json { source: &source, format: "TopoJSON" }, &source.name);
    let topology: Topology<'_> = json.parse(&source.text)?;
    let mut objects = BTreeMap::new();
    for (name, &raw) in &topology.objects {
        let members = json.parse::<Members<'_>>(raw.get())?.geometries.unwrap_or(vec![raw]);
        let parsed = members.into_iter().map(|raw| Ok((raw, json.parse::<Geometry<'_>>(raw.get())?)));
        objects.insert(name.as_str(), parsed.collect::<Result<Vec<_>>>()?);
    }
    let names = || objects.keys().copied();
    let listing = format!("its objects are: {}", Vec::from_iter(names()).join(", "));
    let chosen = match object {
        Some(object) => {
            let found = names().find(|name| *name == object).or(names().find(|it| it.eq_ignore_ascii_case(object)));
            let hint = did_you_mean(object, names());
            found.ok_or_else(|| refusal(name, format!("it has no object `{object}`{hint} ({listing})")))?
        }
        None => {
            let count = |name: &&str| objects[name].iter().filter(|member| member.1.has(wanted)).count();
            let richest = names().rev().max_by_key(count).ok_or_else(|| refusal(name, "it has no objects"))?;
            let note = format!("{name}: the object `{richest}` is taken, and --object takes another ({listing})");
            job.note_each((objects.len() > 1).then_some(note));
            richest
        }
    };

    let mut arcs = Arcs { transform: topology.transform, arcs: Vec::new(), spent: 0 };
    for (place, raw) in topology.arcs.iter().enumerate() {
        arcs.add(json.parse(raw.get())?).map_err(|fault| json.fault(raw, format!("arc {place} {fault}")))?;
    }
    let mut features = Vec::new();
    for (place, (raw, mut geometry)) in objects.remove(chosen).into_iter().flatten().enumerate() {
        let (id, properties) = (geometry.id.take(), geometry.properties.take());
        features.push(json.feature(raw, place, [id, properties], |feature| arcs.gather(&geometry, wanted, feature))?);
    }
    Ok(Collection { source, features, is_in_degrees: None })
}
