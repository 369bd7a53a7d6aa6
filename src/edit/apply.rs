//! What each edit does to the text.

use std::collections::HashSet;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{splice::Splicer, stored};
use crate::{
    ChangeSpec, CountrySpec, Error, Kind, MapSpec, ProvinceSpec, Result, Rgba,
    map::file::write::Quoted,
    source::{Step, path},
};

/// One change to a map's files. Provinces and countries go by their ids in the files, and seeds by their positions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line says what its fields are")]
pub enum Edit {
    /// Sets who owns `provinces` before any change.
    SetOwner { provinces: Vec<String>, owner: Option<String> },
    /// Adds to the history.
    AddChange(#[serde(serialize_with = "stored::entry", deserialize_with = "stored::read")] ChangeSpec),
    /// Takes the first change that is equal to this one out of the history.
    RemoveChange(#[serde(serialize_with = "stored::entry", deserialize_with = "stored::read")] ChangeSpec),
    /// Gives `province` one more seed.
    AddSeed { province: String, at: Vec2 },
    /// Moves one of the seeds of `province`.
    MoveSeed { province: String, from: Vec2, to: Vec2 },
    /// Takes a seed from `province`.
    RemoveSeed { province: String, at: Vec2 },
    /// Adds `province`, to the file that holds the province `beside` if there is one.
    AddProvince {
        #[serde(serialize_with = "stored::entry", deserialize_with = "stored::read")]
        province: ProvinceSpec,
        beside: Option<String>,
    },
    /// Changes a province's `id`, wherever it stands.
    RenameProvince { id: String, new_id: String },
    /// Sets or clears a province's `name`.
    NameProvince { id: String, name: Option<String> },
    /// Sets a province's `kind`.
    SetKind {
        id: String,
        #[serde(serialize_with = "stored::kind", deserialize_with = "stored::read")]
        kind: Kind,
    },
    /// Takes a province out, from the history too. Its crossings go with it, and so does a change that is left with no
    /// provinces.
    RemoveProvince(String),
    /// Adds a country.
    AddCountry(#[serde(serialize_with = "stored::entry", deserialize_with = "stored::read")] CountrySpec),
    /// Changes a country's `id`, wherever it stands.
    RenameCountry { id: String, new_id: String },
    /// Sets or clears a country's `name`.
    NameCountry { id: String, name: Option<String> },
    /// Sets a country's `color`.
    SetColor {
        id: String,
        #[serde(serialize_with = "stored::color", deserialize_with = "stored::read_color")]
        color: Rgba,
    },
    /// Takes a country out. What it owned, or would have taken, becomes nobody's, and its vassals are free.
    RemoveCountry(String),
}

fn quoted(text: &str) -> String {
    Quoted(text).to_string()
}

fn point(at: Vec2) -> String {
    format!("({}, {})", at.x, at.y)
}

fn gone(what: String) -> Error {
    Error::Argument(format!("the map has no {what}"))
}

pub(super) fn apply(edit: &Edit, spec: &MapSpec, text: &mut Splicer<'_>) -> Result<()> {
    let place = |id: &str| {
        spec.provinces.iter().position(|province| province.id == id).ok_or_else(|| gone(format!("province `{id}`")))
    };
    let province = |id: &str| place(id).map(|index| path!["provinces", index]);
    let country = |id: &str| {
        let index = spec.countries.iter().position(|country| country.id == id);
        index.map(|index| path!["countries", index]).ok_or_else(|| gone(format!("country `{id}`")))
    };
    let seed = |id: &str, at: Vec2| -> Result<[Step; 4]> {
        let index = place(id)?;
        let seed = spec.provinces[index].seeds.iter().position(|&seed| seed == at);
        Ok(path!["provinces", index, "seeds", seed.ok_or_else(|| gone(format!("seed of `{id}` at {}", point(at))))?])
    };
    match edit {
        Edit::SetOwner { provinces, owner } => {
            let mut wanted: HashSet<&str> = provinces.iter().map(String::as_str).collect();
            for (index, province) in spec.provinces.iter().enumerate() {
                if wanted.remove(&*province.id) && province.owner != *owner {
                    text.set(path!["provinces", index], "owner", owner.as_deref().map(quoted));
                }
            }
            wanted.into_iter().try_for_each(|id| place(id).map(drop))?;
        }
        Edit::AddChange(change) => text.push("history", spec.history.len().checked_sub(1), &change.to_string()),
        Edit::RemoveChange(change) => {
            let index = spec.history.iter().position(|other| other == change);
            text.remove(&path!["history", index.ok_or_else(|| gone(format!("change {change}")))?]);
        }
        Edit::AddSeed { province: id, at } => text.push_to_field(province(id)?, "seeds", &point(*at)),
        Edit::MoveSeed { province, from, to } => text.replace(&seed(province, *from)?, point(*to)),
        Edit::RemoveSeed { province, at } => text.remove(&seed(province, *at)?),
        Edit::AddProvince { province, beside } => {
            let beside = beside.as_deref().and_then(|id| place(id).ok()).or(spec.provinces.len().checked_sub(1));
            text.push("provinces", beside, &province.to_string());
        }
        Edit::RenameProvince { id, new_id } => {
            text.set(province(id)?, "id", Some(quoted(new_id)));
            follow_province(spec, text, id, Some(new_id));
        }
        Edit::NameProvince { id, name } => text.set(province(id)?, "name", name.as_deref().map(quoted)),
        Edit::SetKind { id, kind } => {
            text.set(province(id)?, "kind", (*kind != Kind::Land).then(|| kind.name().into()))
        }
        Edit::RemoveProvince(id) => {
            text.remove(&province(id)?);
            follow_province(spec, text, id, None);
        }
        Edit::AddCountry(country) => text.push("countries", spec.countries.len().checked_sub(1), &country.to_string()),
        Edit::RenameCountry { id, new_id } => {
            text.set(country(id)?, "id", Some(quoted(new_id)));
            follow_country(spec, text, id, Some(new_id));
        }
        Edit::NameCountry { id, name } => text.set(country(id)?, "name", name.as_deref().map(quoted)),
        Edit::SetColor { id, color } => text.set(country(id)?, "color", Some(quoted(&color.to_string()))),
        Edit::RemoveCountry(id) => {
            text.remove(&country(id)?);
            follow_country(spec, text, id, None);
        }
    }
    Ok(())
}

/// Makes every reference to the province `id` one to `new_id`, or takes it out.
fn follow_province(spec: &MapSpec, text: &mut Splicer<'_>, id: &str, new_id: Option<&str>) {
    for (index, pair) in spec.crossings.iter().enumerate() {
        match (pair.iter().position(|shore| shore == id), new_id) {
            (Some(place), Some(new_id)) => text.replace(&path!["crossings", index, place], quoted(new_id)),
            (Some(_), None) => text.remove(&path!["crossings", index]),
            (None, _) => {}
        }
    }
    for (index, change) in spec.history.iter().enumerate() {
        let places: Vec<usize> = (0..change.provinces.len()).filter(|&place| change.provinces[place] == id).collect();
        if new_id.is_none() && !places.is_empty() && places.len() == change.provinces.len() {
            text.remove(&path!["history", index]);
            continue;
        }
        for place in places {
            let path = path!["history", index, "provinces", place];
            match new_id {
                Some(new_id) => text.replace(&path, quoted(new_id)),
                None => text.remove(&path),
            }
        }
    }
}

/// Makes every reference to the country `id` one to `new_id`, or to nobody.
fn follow_country(spec: &MapSpec, text: &mut Splicer<'_>, id: &str, new_id: Option<&str>) {
    for (index, province) in spec.provinces.iter().enumerate() {
        for (field, _) in [("owner", &province.owner), ("occupier", &province.occupier)]
            .into_iter()
            .filter(|(_, to)| to.as_deref() == Some(id))
        {
            text.set(path!["provinces", index], field, new_id.map(quoted));
        }
    }
    for (index, _) in spec.countries.iter().enumerate().filter(|(_, vassal)| vassal.liege.as_deref() == Some(id)) {
        text.set(path!["countries", index], "liege", new_id.map(quoted));
    }
    for (index, change) in spec.country_history.iter().enumerate() {
        match (change.country == id, new_id) {
            (true, Some(new_id)) => text.replace(&path!["country_history", index, "country"], quoted(new_id)),
            (true, None) => {
                text.remove(&path!["country_history", index]);
                continue;
            }
            (false, _) => {}
        }
        // The oath still ends the one before it, which might otherwise last into a circle.
        if change.liege.as_ref().is_some_and(|liege| liege.as_deref() == Some(id)) {
            text.replace(&path!["country_history", index, "liege"], new_id.map_or("None".into(), quoted));
        }
    }
    for (index, relation) in spec.relations.iter().enumerate() {
        match (relation.countries.iter().position(|country| country == id), new_id) {
            (Some(place), Some(new_id)) => text.replace(&path!["relations", index, "countries", place], quoted(new_id)),
            (Some(_), None) => text.remove(&path!["relations", index]),
            (None, _) => {}
        }
    }
    for (index, _) in spec.history.iter().enumerate().filter(|(_, change)| change.to.as_deref() == Some(id)) {
        text.replace(&path!["history", index, "to"], new_id.map_or("None".into(), quoted));
    }
}
