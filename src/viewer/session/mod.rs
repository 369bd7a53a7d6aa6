//! What the viewer knows of the open map: camera, time, selection, edits and undo. It needs no window.

mod camera;
mod clock;
mod editor;
mod stage;
#[cfg(test)]
mod tests;
mod tools;

use anyhow::Result;
use marchland::{
    CountrySpec, Highlight, Map, ProvinceId,
    edit::{Document, Edit},
    glam::DVec2,
};

use self::{camera::Camera, stage::Stage};
pub use self::{
    clock::Clock,
    editor::{Editor, Offer, Recovery, Reload},
    tools::{Pointer, Tool, Tools},
};

const MAX_MATCHES: usize = 12;

/// A province or a country, by its id in the files, which outlasts a reload.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Province(String),
    Country(String),
}

pub struct Session {
    pub editor: Editor,
    pub stage: Stage,
    pub camera: Camera,
    pub clock: Clock,
    pub tools: Tools,
    pub selection: Option<Subject>,
    /// The attribute that provinces are coloured by.
    pub mode: Option<String>,
    /// What stands in for the countries: `realm`, `region` or an attribute.
    pub grouping: Option<String>,
}

impl Session {
    pub fn new(document: Document, is_on_disk: bool) -> Self {
        let map = document.map();
        let (stage, clock, tools) = (Stage::new(map), Clock::new(map), Tools::new(map));
        Self {
            stage,
            clock,
            tools,
            camera: Camera::default(),
            selection: None,
            mode: None,
            grouping: None,
            editor: Editor::new(document, is_on_disk),
        }
    }

    /// The map that the files make, without the stage's previews.
    pub fn map(&self) -> &Map {
        self.editor.document().map()
    }

    /// Moves on by `seconds`, with `size` pixels to show the map in.
    pub fn advance(&mut self, seconds: f64, size: DVec2) -> Result<()> {
        let map = self.editor.document().map();
        self.camera.update(map, size, seconds);
        self.clock.advance(map, seconds);
        Ok(self.stage.advance(seconds, self.clock.time)?)
    }

    /// Lets `change` work on the editor, and shows what comes of it, even if it fails.
    pub fn with_editor<T>(&mut self, change: impl FnOnce(&mut Editor) -> Result<T>) -> Result<T> {
        let outcome = change(&mut self.editor);
        let map = self.editor.document().map();
        self.tools.brush.take_if(|id| map.find_country(id).is_none());
        self.stage.show(map, self.clock.time)?;
        outcome
    }

    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        let (selection, brush) = (self.selection.clone(), self.tools.brush.clone());
        self.with_editor(|editor| editor.apply(edit.clone()))?;
        match edit {
            Edit::RenameProvince { id, new_id } if selection == Some(Subject::Province(id.clone())) => {
                self.selection = Some(Subject::Province(new_id));
            }
            Edit::RenameCountry { id, new_id } => {
                if brush.as_ref() == Some(&id) {
                    self.tools.brush = Some(new_id.clone());
                }
                if selection == Some(Subject::Country(id)) {
                    self.selection = Some(Subject::Country(new_id));
                }
            }
            Edit::AddProvince { province, .. } => self.selection = Some(Subject::Province(province.id)),
            Edit::AddCountry(country) => self.select(Some(Subject::Country(country.id))),
            _ => {}
        }
        Ok(())
    }

    /// Its colour is written down, since one that is left to the map changes with the country's neighbours.
    pub fn add_country(&mut self) -> Result<()> {
        let id = free_id("country", |id| self.map().find_country(id).is_some());
        let mut country = CountrySpec { id, ..CountrySpec::default() };
        let trial = self.editor.document().apply(&Edit::AddCountry(country.clone()))?;
        let given = trial.map().find_country(&country.id).and_then(|id| trial.map().country(id));
        country.color = given.map(|given| given.color.to_string());
        self.edit(Edit::AddCountry(country))
    }

    /// Takes up the edits that another viewer left unsaved.
    pub fn restore(&mut self, recovery: &mut Recovery, offer: Offer) -> Result<()> {
        self.with_editor(|editor| recovery.restore(offer, editor))?;
        // An untitled map has nothing to do with the one that was open.
        if !self.editor.is_on_disk {
            let map = self.editor.document().map();
            (self.stage, self.clock, self.tools) = (Stage::new(map), Clock::new(map), Tools::new(map));
            (self.camera, self.selection) = (Camera::default(), None);
        }
        Ok(())
    }

    /// A country that is selected is also the one to paint with.
    pub fn select(&mut self, subject: Option<Subject>) {
        if let Some(Subject::Country(id)) = &subject {
            self.tools.brush = Some(id.clone());
        }
        self.selection = subject;
    }

    pub fn selected_province(&self) -> Option<ProvinceId> {
        let Some(Subject::Province(id)) = &self.selection else { return None };
        self.map().find_province(id)
    }

    pub fn highlight(&self) -> Highlight {
        match (self.tools.marked(self.map()), &self.selection) {
            (Some(provinces), _) => provinces.into(),
            (_, Some(Subject::Country(id))) => self.map().find_country(id).into(),
            _ => self.selected_province().into(),
        }
    }

    /// The best matches for `query` among names and ids, in any letter case, each with what to call it.
    pub fn search(&self, query: &str) -> Vec<(Subject, String)> {
        let (map, query) = (self.map(), query.trim().to_lowercase());
        let countries =
            map.countries().map(|(id, country)| (true, &*country.id, map.country_name(id, self.clock.time)));
        let provinces = map.provinces().map(|(_, province)| (false, &*province.id, province.name.as_deref()));
        let mut matches: Vec<_> = countries
            .chain(provinces)
            .filter_map(|(is_country, id, name)| {
                let words = name.into_iter().chain([id]);
                let rank =
                    words.filter_map(|word| Some((word.to_lowercase().find(&query)?.min(1), word.len()))).min()?;
                Some((rank, is_country, id, name))
            })
            .collect();
        matches.sort_by_key(|found| found.0);
        let describe = |(_, is_country, id, name): (_, bool, &str, Option<&str>)| {
            let subject = if is_country { Subject::Country(id.into()) } else { Subject::Province(id.into()) };
            (subject, name.map_or_else(|| id.into(), |name| format!("{name} ({id})")))
        };
        matches.into_iter().take(MAX_MATCHES).map(describe).collect()
    }

    /// Selects `subject` and flies there.
    pub fn go_to(&mut self, subject: Subject) {
        let (map, time) = (self.editor.document().map(), self.clock.time);
        let provinces: Vec<ProvinceId> = match &subject {
            Subject::Province(id) => map.find_province(id).into_iter().collect(),
            Subject::Country(id) => {
                map.find_country(id).into_iter().flat_map(|country| map.provinces_of(country, time)).collect()
            }
        };
        let areas: Vec<_> = provinces.iter().map(|&province| (map.area(province), province)).collect();
        let largest = areas.iter().max_by(|a, b| a.0.total_cmp(&b.0));
        if let Some(anchor) = largest.and_then(|largest| map.anchor(largest.1)) {
            let side = areas.iter().map(|(area, _)| area).sum::<f64>().sqrt();
            self.camera.fly_to(anchor.into(), side * if areas.len() > 1 { 3.0 } else { 6.0 });
        }
        self.select(Some(subject));
    }
}

fn free_id(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    (1..u64::MAX).map(|number| format!("{stem}{number}")).find(|id| !is_taken(id)).unwrap_or_default()
}
