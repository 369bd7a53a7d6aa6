//! The panel at the side: the countries, what is selected, the map's settings, the warnings and the inspector.

mod country;
mod entries;
mod provinces;
mod settings;

use anyhow::Result;
use egui::{CollapsingHeader, Ui};
use marchland::{
    CountryId,
    edit::{Edit, Entry},
};

use super::{
    Panels,
    form::{self, Form},
    inspector, widgets,
};
use crate::viewer::{
    app::App,
    font_warning,
    screen::Screen,
    session::{Session, Subject},
};

/// The list of countries takes no more than this share of the panel's height.
const LIST_SHARE: f32 = 0.3;
/// A longer list of changes, relations or crossings is cut short.
const MAX_ROWS: usize = 50;

/// `is_low` is for a panel with no room to keep the list of countries in view.
pub fn show(ui: &mut Ui, is_low: bool, panels: &mut Panels, app: &mut App) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    ui.add_space(6.0);
    let height = (LIST_SHARE * ui.available_height()).max(90.0);
    let list = |ui: &mut Ui, panels: &mut Panels, app: &mut App| {
        app.attempt(|session| {
            let header = CollapsingHeader::new("Countries").default_open(!is_low);
            header.show(ui, |ui| countries(ui, height, panels, session)).body_returned.unwrap_or(Ok(()))
        });
    };
    // The list comes first and does not scroll with the rest, so that selecting never moves it.
    if !is_low {
        list(ui, panels, app);
        ui.separator();
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if let Some(session) = &mut app.session {
            let visit = selection(ui, &mut panels.form, session);
            ui.separator();
            ui.collapsing("Map", |ui| settings::show(ui, &mut panels.form, session));
            commit(ui, &mut panels.form, session);
            match visit {
                Some(Visit::Select(subject)) => session.select(Some(subject)),
                Some(Visit::GoTo(subject)) => session.go_to(subject),
                None => {}
            }
            ui.collapsing("Warnings", |ui| warnings(ui, panels, session, &app.screen));
        }
        if is_low {
            list(ui, panels, app);
        }
        ui.collapsing("Inspector", |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            inspector::controls(ui, &mut panels.shows_seeds, &mut app.screen)
        });
    });
}

/// Where a link in the panel leads.
enum Visit {
    Select(Subject),
    GoTo(Subject),
}

fn selection(ui: &mut Ui, form: &mut Form, session: &Session) -> Option<Visit> {
    let (map, spec, ids) = (session.map(), session.spec(), session.selected_ids());
    let entry = |entry: &Entry| Some((std::mem::discriminant(entry), entry.place(spec)?));
    match &session.selection {
        Some(Subject::Provinces(_)) if !ids.is_empty() => {
            ui.push_id(&ids, |ui| provinces::show(ui, form, session, &ids)).inner
        }
        Some(Subject::Country(id)) if map.find_country(id).is_some() => {
            ui.push_id(id, |ui| country::show(ui, form, session, id)).inner
        }
        Some(Subject::Entry(own)) if entry(own).is_some() => {
            ui.push_id(entry(own), |ui| entries::show(ui, form, session, own)).inner
        }
        _ => {
            widgets::wrapped(ui, egui::RichText::new(session.tools.tool.usage()).weak());
            None
        }
    }
}

/// Makes the edit that the form has come to.
fn commit(ui: &Ui, form: &mut Form, session: &mut Session) {
    session.editor.draft = form.draft.take();
    let has_stepped = std::mem::replace(&mut form.steps, session.editor.steps) != session.editor.steps;
    form.fault.take_if(|_| has_stepped);
    // One drag through the colour picker is one step, and each press begins another.
    let is_picking = ui.memory(egui::Memory::any_popup_open);
    if !is_picking || ui.input(|input| input.pointer.any_pressed()) {
        session.editor.end_drag();
    }
    let Some((row, edit)) = form.edit.take() else { return };
    let outcome = match edit {
        Edit::SetColor { .. } if is_picking => session.with_editor(|editor| editor.drag(edit)),
        edit => session.edit(edit),
    };
    form.fault = outcome.err().map(|error| (row, form::cause(&error)));
    form.steps = session.editor.steps;
}

fn country_label(ui: &mut Ui, session: &Session, country: Option<CountryId>) {
    widgets::country_swatch(ui, session, country);
    widgets::wrapped(ui, widgets::country_title(session.map(), country, session.clock.time));
}

/// A row that leads to an entry of one of the map's lists.
fn link(ui: &mut Ui, label: &str, text: String, entry: impl FnOnce() -> Entry) -> Option<Visit> {
    let mut is_clicked = false;
    Form::default().note(ui, label, |ui| is_clicked = widgets::is_meant(&ui.link(text)));
    is_clicked.then(|| Visit::Select(Subject::Entry(entry())))
}

fn countries(ui: &mut Ui, height: f32, panels: &mut Panels, session: &mut Session) -> Result<()> {
    let (map, time, mut chosen) = (session.map(), session.clock.time, None);
    // Countries may change their names as time goes by.
    let version = (session.stage.showings, session.spec().country_history.iter().filter(|it| it.at <= time).count());
    panels.countries.take_if(|(seen, _)| *seen != version);
    let (_, sorted) = panels.countries.get_or_insert_with(|| (version, session.sorted_countries()));
    widgets::list(height).show_rows(ui, ui.spacing().interact_size.y, sorted.len(), |ui, rows| {
        for (id, country) in sorted[rows].iter().filter_map(|&id| Some((id, map.country(id)?))) {
            let subject = Subject::Country(country.id.clone());
            ui.horizontal(|ui| {
                widgets::country_swatch(ui, session, Some(id));
                let label = ui.selectable_label(
                    session.selection.as_ref() == Some(&subject),
                    widgets::country_name(map, Some(id), time),
                );
                chosen = label.clicked().then(|| (subject, label.double_clicked())).or(chosen.take());
            });
        }
    });
    match chosen {
        Some((subject, true)) => session.go_to(subject),
        Some((subject, false)) => session.select(Some(subject)),
        None => {}
    }
    if ui.button("Add a country").clicked() { session.add_country() } else { Ok(()) }
}

fn warnings(ui: &mut Ui, panels: &mut Panels, session: &Session, screen: &Screen) {
    // The stage shows each step of a stroke, which is no change to the files yet.
    let revisions = [session.stage.showings, screen.style_revision];
    panels.warnings.take_if(|(seen, ..)| *seen != revisions && !session.tools.is_busy());
    let (_, of_fonts, warnings) = panels.warnings.get_or_insert_with(|| {
        (revisions, font_warning(screen.renderer().style(), session.map()), session.editor.document().warnings())
    });
    of_fonts.iter().chain(&session.notes).for_each(|warning| widgets::wrapped(ui, warning));
    for warning in &warnings.listed {
        warning.place.iter().for_each(|place| drop(ui.weak(format!("{}:{}", place.file, place.line))));
        widgets::wrapped(ui, &warning.message);
    }
    if warnings.listed.is_empty() && of_fonts.is_none() && session.notes.is_empty() {
        ui.weak("Nothing looks like a slip.");
    } else if warnings.unlisted > 0 {
        ui.weak(format!("…and {} more", warnings.unlisted));
    }
}
