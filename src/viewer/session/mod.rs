//! What the viewer knows of the open map: camera, time, selection, edits and undo. It needs no window.

mod calendar;
mod camera;
mod clock;
mod editor;
mod gestures;
mod ground;
mod scenery;
mod search;
mod stage;
#[cfg(test)]
mod tests;
mod tools;

use anyhow::Result;
use marchland::{
    CountryId, CountrySpec, Highlight, Map, MapSpec, ProvinceId, Rgba,
    edit::{Document, Edit, Entry},
    glam::DVec2,
};

pub use self::{
    calendar::{Calendar, rounded},
    clock::Clock,
    editor::{Editor, Offer, Recovery, Reload},
    scenery::NEW_PLACE,
    search::Matches,
    tools::{Pointer, Tool, Tools},
};
use self::{camera::Camera, stage::Stage};

/// What can be selected. It goes by ids in the files and by values, which outlast a reload.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// In the order in which they were picked.
    Provinces(Vec<String>),
    Country(String),
    Entry(Entry),
}

impl Subject {
    pub fn province(id: impl Into<String>) -> Self {
        Self::Provinces(vec![id.into()])
    }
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
    /// The colours that the style gives the countries in place of their own, if it does.
    pub palette: Vec<Rgba>,
    /// What the import that made the map found odd.
    pub notes: Vec<String>,
}

impl Session {
    pub fn new(document: Document, is_on_disk: bool) -> Self {
        Self::of(Editor::new(document, is_on_disk))
    }

    pub fn of(editor: Editor) -> Self {
        let map = editor.document().map();
        let (stage, clock, tools) = (Stage::new(map), Clock::new(map), Tools::new(map));
        Self {
            stage,
            clock,
            tools,
            camera: Camera::default(),
            selection: None,
            mode: None,
            grouping: None,
            palette: Vec::new(),
            notes: Vec::new(),
            editor,
        }
    }

    /// The map that the files make, without the stage's previews.
    pub fn map(&self) -> &Map {
        self.editor.document().map()
    }

    /// What the files say.
    pub fn spec(&self) -> &MapSpec {
        self.editor.document().spec()
    }

    /// The colour that the map shows a country in.
    pub fn color(&self, country: Option<CountryId>, time: f64) -> Option<Rgba> {
        self.palette.get(country?.index()).copied().or_else(|| self.map().country_color(country?, time))
    }

    /// Moves on by `seconds`, with `size` pixels to show the map in.
    pub fn advance(&mut self, seconds: f64, size: DVec2) -> Result<()> {
        self.preview_stroke()?;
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
        self.edit_after(None, edit)
    }

    /// Makes both one step. What is selected follows `edit`, and what that adds is selected.
    fn edit_after(&mut self, first: Option<Edit>, edit: Edit) -> Result<()> {
        let brush = self.tools.brush.clone();
        self.with_editor(|editor| editor.apply(first.into_iter().chain([edit.clone()])))?;
        match (edit, &mut self.selection) {
            (Edit::RenameProvince { id, new_id }, Some(Subject::Provinces(ids))) => {
                ids.iter_mut().filter(|own| **own == id).for_each(|own| own.clone_from(&new_id));
            }
            (Edit::RenameCountry { id, new_id }, selection) => {
                if brush.as_ref() == Some(&id) {
                    self.tools.brush = Some(new_id.clone());
                }
                if *selection == Some(Subject::Country(id)) {
                    *selection = Some(Subject::Country(new_id));
                }
            }
            (Edit::AddProvince { province, .. } | Edit::Found { province, .. }, selection) => {
                *selection = Some(Subject::province(province.id));
            }
            (Edit::Cut { new_id: id, .. } | Edit::Merge { into: id, .. }, selection) => {
                *selection = Some(Subject::province(id))
            }
            (Edit::Add(entry @ (Entry::Place(_) | Entry::Path(_))), selection) => {
                *selection = Some(Subject::Entry(entry))
            }
            (Edit::Replace { old, new }, Some(Subject::Entry(entry))) if *entry == old => *entry = new,
            (Edit::SetTimeline(timeline), _) => self.clock.scrub_to(timeline.start),
            (Edit::AddCountry(country), _) => self.select(Some(Subject::Country(country.id))),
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

    /// Adds a province to those that are selected, or takes it out.
    fn toggle(&mut self, id: String) {
        let mut ids = self.selected_ids();
        match ids.iter().position(|other| *other == id) {
            Some(place) => drop(ids.remove(place)),
            None => ids.push(id),
        }
        self.selection = (!ids.is_empty()).then_some(Subject::Provinces(ids));
    }

    /// The ids of the selected provinces that the map still has.
    pub fn selected_ids(&self) -> Vec<String> {
        let Some(Subject::Provinces(ids)) = &self.selection else { return Vec::new() };
        ids.iter().filter(|id| self.map().find_province(id).is_some()).cloned().collect()
    }

    /// The one that is selected, or the first.
    pub fn selected_province(&self) -> Option<ProvinceId> {
        let Some(Subject::Provinces(ids)) = &self.selection else { return None };
        ids.iter().find_map(|id| self.map().find_province(id))
    }

    /// The edit that joins the selected provinces to the first of them.
    pub fn merger(&self) -> Option<Edit> {
        let ids = self.selected_ids();
        let (into, others) = ids.split_first().filter(|(_, others)| !others.is_empty())?;
        Some(Edit::Merge { into: into.clone(), others: others.to_vec() })
    }

    /// In the ids of the map that is shown.
    pub fn highlight(&self) -> Highlight {
        let map = self.stage.map();
        let ids = match (self.tools.marked(), &self.selection) {
            (Some(ids), _) => ids,
            (_, Some(Subject::Country(id))) => return map.find_country(id).into(),
            (_, Some(Subject::Provinces(ids))) => ids,
            (_, Some(Subject::Entry(Entry::Change(change)))) => &change.provinces,
            _ => return Highlight::None,
        };
        Vec::from_iter(ids.iter().filter_map(|id| map.find_province(id))).into()
    }

    /// Selects `subject` and flies there.
    pub fn go_to(&mut self, subject: Subject) {
        let (map, time) = (self.editor.document().map(), self.clock.time);
        let provinces: Vec<ProvinceId> = match &subject {
            Subject::Provinces(ids) => ids.iter().filter_map(|id| map.find_province(id)).collect(),
            Subject::Entry(Entry::Place(place)) => {
                self.camera.fly_to(place.at.into(), f64::from(map.size().max_element()) / 60.0);
                Vec::new()
            }
            Subject::Entry(_) => Vec::new(),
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
