//! What each edit does to the text.

use std::collections::{BTreeSet, HashMap};

use glam::Vec2;

use super::{
    Edit, Entry,
    follow::{self, Fate},
    splice::Splicer,
};
use crate::{
    Attribute, Error, Kind, MapSpec, Result, Timeline,
    map::{
        file::write::{self, optional, point, quoted},
        validate::is_usable_id,
    },
    source::{Step, path},
};

pub(super) fn gone(what: String) -> Error {
    Error::Argument(format!("the map has no {what}"))
}

/// Refuses an id that a new province or country cannot have.
pub(super) fn require_free(id: &str, is_taken: bool) -> Result<()> {
    match id {
        _ if is_taken => Err(Error::Argument(format!("the id `{id}` is in use"))),
        _ if !is_usable_id(id) => Err(Error::Argument("an id cannot be empty, or hold a tab or a line break".into())),
        _ => Ok(()),
    }
}

pub(super) fn apply(edit: &Edit, spec: &MapSpec, text: &mut Splicer<'_>) -> Result<()> {
    let places = spec.provinces.iter().map(|province| &*province.id).zip(0..).collect();
    let mut applier = Applier { spec, text, places, fates: HashMap::new() };
    applier.apply(edit)?;
    if !applier.fates.is_empty() {
        follow::provinces(spec, applier.text, &applier.fates);
    }
    Ok(())
}

struct Applier<'a, 'b> {
    spec: &'a MapSpec,
    text: &'a mut Splicer<'b>,
    /// Of the provinces.
    places: HashMap<&'a str, usize>,
    fates: HashMap<&'a str, Fate<'a>>,
}

impl<'a> Applier<'a, '_> {
    fn place(&self, id: &str) -> Result<usize> {
        self.places.get(id).copied().ok_or_else(|| gone(format!("province `{id}`")))
    }

    fn country(&self, id: &str) -> Result<[Step; 2]> {
        let index = self.spec.countries.iter().position(|country| country.id == id);
        index.map(|index| path!["countries", index]).ok_or_else(|| gone(format!("country `{id}`")))
    }

    fn seed(&self, id: &str, at: Vec2) -> Result<[Step; 4]> {
        let index = self.place(id)?;
        let seed = self.spec.provinces[index].seeds.iter().position(|&seed| seed == at);
        Ok(path!["provinces", index, "seeds", seed.ok_or_else(|| gone(format!("seed of `{id}` at {}", point(at))))?])
    }

    fn entry(&self, entry: &Entry) -> Result<[Step; 2]> {
        let (list, _, index) = entry.list(self.spec);
        Ok(path![list, index.ok_or_else(|| gone(format!("{entry} in its `{list}`")))?])
    }

    /// A value that is as it was keeps its spelling.
    fn set_province(&mut self, id: &str, field: &'static str, value: Option<String>) -> Result<()> {
        let index = self.place(id)?;
        if !self.spec.provinces[index].fields().contains(&(field, value.clone())) {
            self.text.set(path!["provinces", index], field, value);
        }
        Ok(())
    }

    fn set_country(&mut self, id: &str, field: &'static str, value: Option<&str>) -> Result<()> {
        self.text.set(self.country(id)?, field, value.map(quoted));
        Ok(())
    }

    fn set_setting(&mut self, field: &'static str, value: Option<String>) {
        if !self.spec.settings().contains(&(field, value.clone())) {
            self.text.set_setting(field, value);
        }
    }

    fn apply(&mut self, edit: &'a Edit) -> Result<()> {
        let spec = self.spec;
        match edit {
            Edit::Together(edits) => edits.iter().try_for_each(|edit| self.apply(edit))?,
            Edit::Draw { .. } | Edit::Found { .. } | Edit::Cut { .. } => {
                return Err(Error::Argument("a stroke has to be an edit of its own".into()));
            }
            Edit::Merge { into, others } => self.merge(into, others)?,
            Edit::AddSeed { province, at } => {
                self.text.push_to_field(path!["provinces", self.place(province)?], "seeds", &point(*at));
            }
            Edit::MoveSeed { province, from, to } => self.text.replace(&self.seed(province, *from)?, point(*to)),
            Edit::RemoveSeed { province, at } => self.text.remove(&self.seed(province, *at)?),
            Edit::AddProvince { province, beside } => {
                require_free(&province.id, self.place(&province.id).is_ok())?;
                let beside = beside.as_deref().and_then(|id| self.place(id).ok());
                self.text.push("provinces", beside.or(spec.provinces.len().checked_sub(1)), &province.to_string());
            }
            Edit::RenameProvince { id, new_id } => {
                require_free(new_id, new_id != id && self.place(new_id).is_ok())?;
                self.set_province(id, "id", Some(quoted(new_id)))?;
                self.fates.insert(id, Fate::Renamed(new_id));
            }
            Edit::NameProvince { id, name } => self.set_province(id, "name", optional(name))?,
            Edit::SetOwner { provinces, owner } => {
                let ids = BTreeSet::from_iter(provinces);
                ids.into_iter().try_for_each(|id| self.set_province(id, "owner", optional(owner)))?;
            }
            Edit::SetKind { id, kind } => {
                self.set_province(id, "kind", (*kind != Kind::Land).then(|| kind.name().into()))?
            }
            Edit::SetOccupier { id, occupier } => self.set_province(id, "occupier", optional(occupier))?,
            Edit::SetRegion { id, region } => self.set_province(id, "region", optional(region))?,
            Edit::SetAttribute { id, name, value } => self.set_attribute(id, name, value.as_ref())?,
            Edit::RemoveProvince(id) => self.remove_province(id, Fate::Removed)?,
            Edit::AddCountry(country) => {
                require_free(&country.id, self.country(&country.id).is_ok())?;
                self.text.push("countries", spec.countries.len().checked_sub(1), &country.to_string());
            }
            Edit::RenameCountry { id, new_id } => {
                require_free(new_id, new_id != id && self.country(new_id).is_ok())?;
                self.set_country(id, "id", Some(new_id))?;
                follow::country(spec, self.text, id, Some(new_id));
            }
            Edit::NameCountry { id, name } => self.set_country(id, "name", name.as_deref())?,
            Edit::SetColor { id, color } => self.set_country(id, "color", Some(&color.to_string()))?,
            Edit::SetLiege { id, liege } => self.set_country(id, "liege", liege.as_deref())?,
            Edit::RemoveCountry(id) => {
                self.text.remove(&self.country(id)?);
                follow::country(spec, self.text, id, None);
            }
            Edit::Add(entry) => {
                let (list, length, _) = entry.list(spec);
                self.text.push(list, length.checked_sub(1), &entry.to_string());
            }
            Edit::Replace { old, new } => self.replace(old, new)?,
            Edit::Remove(entry) => self.text.remove(&self.entry(entry)?),
            Edit::SetSize { size, wrap } => {
                self.set_setting("size", Some(point(*size)));
                self.set_setting("wrap", wrap.then(|| "true".into()));
            }
            Edit::SetWarp(warp) => self.set_setting("warp", warp.map(|warp| warp.to_string())),
            Edit::SetTimeline(timeline) => {
                self.set_setting("timeline", (*timeline != Timeline::default()).then(|| timeline.to_string()));
            }
        }
        Ok(())
    }

    fn remove_province(&mut self, id: &'a str, fate: Fate<'a>) -> Result<()> {
        self.text.remove(&path!["provinces", self.place(id)?]);
        self.fates.insert(id, fate);
        Ok(())
    }

    fn merge(&mut self, into: &'a str, others: &'a [String]) -> Result<()> {
        let (heir, mut seeds, mut shapes) = (path!["provinces", self.place(into)?], Vec::new(), Vec::new());
        for id in others {
            if id != into && !self.fates.contains_key(&**id) {
                let province = &self.spec.provinces[self.place(id)?];
                seeds.extend(province.seeds.iter().copied().map(point));
                shapes.extend(province.shapes.iter().map(|name| quoted(name)));
                self.remove_province(id, Fate::MergedInto(into))?;
            }
        }
        for (field, items) in [("shapes", shapes), ("seeds", seeds)].into_iter().filter(|(_, items)| !items.is_empty())
        {
            self.text.push_to_field(heir, field, &items.join(", "));
        }
        Ok(())
    }

    fn set_attribute(&mut self, id: &str, name: &str, value: Option<&Attribute>) -> Result<()> {
        let index = self.place(id)?;
        let (old, path) = (&self.spec.provinces[index].attributes, path!["provinces", index]);
        match value.map(write::attribute) {
            _ if old.get(name) == value => {}
            None if old.len() == 1 => self.text.set(path, "attributes", None),
            Some(value) if old.is_empty() => {
                self.text.set(path, "attributes", Some(format!("{{{}: {value}}}", quoted(name))))
            }
            value => self.text.set_in_table(path, "attributes", name, value),
        }
        Ok(())
    }

    /// Only the fields that differ are written, so comments among the rest stay.
    fn replace(&mut self, old: &Entry, new: &Entry) -> Result<()> {
        if std::mem::discriminant(old) != std::mem::discriminant(new) {
            return Err(Error::Argument("an entry can only take the place of one of its own list".into()));
        }
        let path = self.entry(old)?;
        let changed = Vec::from_iter(old.fields().into_iter().zip(new.fields()).filter(|(old, new)| old != new));
        let (adds, removes) = (changed.iter().any(|it| it.0.1.is_none()), changed.iter().any(|it| it.1.1.is_none()));
        // A field is added after another, which must then stay.
        if (adds && removes) || (changed.is_empty() && old != new) {
            self.text.replace(&path, new.to_string());
        } else {
            changed.into_iter().for_each(|(_, (field, value))| self.text.set(path, field, value));
        }
        Ok(())
    }
}
