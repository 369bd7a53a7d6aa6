//! From what was imported to a map's files: new ones, or those of an earlier import with their hand edits kept.

use std::{collections::HashSet, path::Path};

use super::{Imported, refusal};
use crate::{
    MapSpec, ProvinceSpec, Result,
    edit::{Document, Files},
    map::file::seed_file,
    source::beside,
};

impl Imported {
    /// The files of a map called `name`: that one, and a seed file beside it.
    ///
    /// # Errors
    /// Lists the faults of a map that is past a limit.
    pub fn into_document(self, name: &str) -> Result<Document> {
        let relative = format!("{}.seeds", Path::new(name).file_stem().unwrap_or_default().to_string_lossy());
        let seeds = (beside(name, &relative), seed_file::encode(&self.spec.shapes, self.spec.size).into());
        let text = MapSpec { seed_file: Some(relative), ..self.spec }.to_string();
        let files = Files::from([seeds, (name.to_owned(), text.into_bytes().into())]);
        Document::load(name, |name| Ok(files.get(name).map(|bytes| bytes.to_vec()).unwrap_or_default()), None)
    }

    /// `earlier` with this geometry in place of its own, and with the provinces that are new since. No other text
    /// changes.
    ///
    /// # Errors
    /// Refuses a map that was not imported, and hand edits that do not fit the new ground.
    pub fn update(&mut self, earlier: &Document) -> Result<Document> {
        let (old, new) = (earlier.spec(), &self.spec);
        let relative = old
            .seed_file
            .as_ref()
            .ok_or_else(|| refusal(earlier.name(), "it was not imported, so there is nothing to update"))?;
        if !old.shapes.is_empty() && old.shapes.keys().all(|name| !new.shapes.contains_key(name)) {
            return Err(refusal(
                earlier.name(),
                "none of its shapes is in the source: give the flags that it was first imported with",
            ));
        }
        if old.size != new.size {
            self.notes.push(format!("the map's size changes from {} to {}", old.size, new.size));
        }
        let mut shapes = new.shapes.clone();
        for province in &old.provinces {
            for name in province.shapes.iter().filter(|name| !new.shapes.contains_key(*name)) {
                shapes.insert(name.clone(), Vec::new());
                self.notes
                    .push(format!("the shape `{name}` of the province `{}` is no longer in the source", province.id));
            }
        }

        let mut ids: HashSet<String> = old.provinces.iter().map(|province| province.id.clone()).collect();
        let with_free_id = |province: &ProvinceSpec| {
            let mut names = std::iter::successors(Some(province.id.clone()), |id| Some(format!("{id}+")));
            ProvinceSpec { id: names.find(|id| ids.insert(id.clone())).unwrap_or_default(), ..province.clone() }
        };
        let added: Vec<ProvinceSpec> =
            new.provinces.iter().filter(|province| !old.shapes.contains_key(&province.id)).map(with_free_id).collect();
        let owners: HashSet<&String> =
            added.iter().flat_map(|province| province.owner.iter().chain(&province.occupier)).collect();
        let countries = new
            .countries
            .iter()
            .filter(|country| owners.contains(&country.id) && earlier.map().find_country(&country.id).is_none());

        let mut files = earlier.files().clone();
        files.insert(beside(earlier.name(), relative), seed_file::encode(&shapes, new.size).into());
        earlier.spliced(files, |text| {
            if old.size != new.size {
                text.set_setting("size", format!("({}, {})", new.size.x, new.size.y));
            }
            if new.wrap && !old.wrap {
                text.set_setting("wrap", "true".into());
            }
            text.push_all("countries", countries);
            text.push_all("provinces", added.iter());
            Ok(())
        })
    }
}
