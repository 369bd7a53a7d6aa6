//! The panel at the side: the countries, what is selected, the warnings and the inspector.

use anyhow::Result;
use egui::{CollapsingHeader, Ui};
use marchland::{CountryId, Map, ProvinceId, Rgba, edit::Edit};

use super::{Panels, inspector, widgets};
use crate::viewer::{
    app::App,
    font_warning,
    screen::Screen,
    session::{Session, Subject},
};

/// The list of countries takes no more than this share of the panel's height.
const LIST_SHARE: f32 = 0.3;

pub fn show(ui: &mut Ui, panels: &mut Panels, app: &mut App) {
    // The list comes first and does not scroll with the rest, so that selecting never moves it.
    let height = LIST_SHARE * ui.available_height();
    ui.add_space(6.0);
    app.attempt(|session| {
        let list = CollapsingHeader::new("Countries").default_open(true).show(ui, |ui| countries(ui, height, session));
        ui.separator();
        list.body_returned.unwrap_or(Ok(()))
    });
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        app.attempt(|session| {
            let country =
                if let Some(Subject::Country(id)) = &session.selection { session.map().find_country(id) } else { None };
            let mut draft = None;
            let edit = match (session.selected_province(), country) {
                (Some(id), _) => province(ui, session, id, &mut draft),
                (_, Some(id)) => self::country(ui, session, id, &mut draft),
                _ => {
                    ui.weak(session.tools.tool.words().1);
                    None
                }
            };
            session.editor.draft = draft;
            ui.separator();
            // One drag through the colour picker is one step, and each press begins another.
            let is_picking = ui.memory(egui::Memory::any_popup_open);
            if !is_picking || ui.input(|input| input.pointer.any_pressed()) {
                session.editor.end_drag();
            }
            match edit {
                Some(edit @ Edit::SetColor { .. }) if is_picking => session.with_editor(|editor| editor.drag(edit)),
                Some(edit) => session.edit(edit),
                None => Ok(()),
            }
        });
        if let Some(session) = &app.session {
            ui.collapsing("Warnings", |ui| warnings(ui, panels, session, &app.screen));
        }
        ui.collapsing("Inspector", |ui| inspector::controls(ui, &mut panels.shows_seeds, &mut app.screen));
    });
}

fn row<T>(ui: &mut Ui, label: &str, widget: impl FnOnce(&mut Ui) -> T) -> T {
    ui.horizontal(|ui| {
        ui.allocate_ui(egui::vec2(66.0, 18.0), |ui| {
            ui.set_min_width(66.0);
            ui.weak(label)
        });
        widget(ui)
    })
    .inner
}

fn country_label(ui: &mut Ui, map: &Map, country: Option<CountryId>, time: f64) {
    widgets::country_swatch(ui, map, country, time);
    ui.add(egui::Label::new(widgets::country_title(map, country, time)).wrap());
}

fn date(time: f64) -> String {
    ((time * 1e4).round() / 1e4).to_string()
}

fn optional(text: String) -> Option<String> {
    Some(text).filter(|text| !text.is_empty())
}

fn province(ui: &mut Ui, session: &mut Session, place: ProvinceId, draft: &mut Option<Edit>) -> Option<Edit> {
    let (map, spec) = (session.map(), session.editor.document().spec());
    let province = &spec.provinces[place.index()];
    let (id, mut kind, mut owner) = (|| province.id.clone(), province.kind, province.owner.clone());
    ui.heading(widgets::province_name(map, place));
    let rename = |new_id| Some(Edit::RenameProvince { id: id(), new_id });
    let mut edit =
        row(ui, "Id", |ui| widgets::text_field(ui, ("province id", &province.id), &province.id, draft, rename));
    let name = province.name.as_deref().unwrap_or_default();
    let set_name = |name| Some(Edit::NameProvince { id: id(), name: optional(name) });
    edit =
        row(ui, "Name", |ui| widgets::text_field(ui, ("province name", &province.id), name, draft, set_name)).or(edit);
    if row(ui, "Kind", |ui| widgets::kind_box(ui, "kind", &mut kind)) {
        edit = Some(Edit::SetKind { id: id(), kind });
    }
    if row(ui, "First owner", |ui| widgets::country_box(ui, "owner", map, f64::NEG_INFINITY, &mut owner)) {
        edit = Some(Edit::SetOwner { provinces: vec![id()], owner });
    }
    let time = session.clock.time;
    row(ui, "Owner now", |ui| country_label(ui, map, map.owner(place, time), time));
    for (name, value) in province
        .region
        .iter()
        .map(|region| ("Region", region.clone()))
        .chain(province.attributes.iter().map(|(name, value)| (&**name, value.to_string())))
    {
        row(ui, name, |ui| ui.label(value));
    }
    for change in spec.history.iter().filter(|change| change.provinces.contains(&province.id)).take(50) {
        let taker = widgets::country_name(map, change.to.as_ref().and_then(|id| map.find_country(id)), change.at);
        row(ui, &date(change.at), |ui| {
            ui.label(format!("to {taker}"));
            let delete =
                ui.small_button("×").on_hover_text("Delete this change from the history, for all its provinces");
            if widgets::is_meant(&delete) {
                edit = Some(Edit::RemoveChange(change.clone()));
            }
        });
    }
    ui.weak("Neighbours");
    let visit = ui.horizontal_wrapped(|ui| {
        let clicked = map
            .neighbours(place)
            .iter()
            .take(200)
            .filter(|&&next| ui.small_button(widgets::province_name(map, next)).clicked());
        Some(Subject::Province(map.province(*clicked.last()?)?.id.clone()))
    });
    ui.add_space(4.0);
    if widgets::is_meant(&ui.button("Delete the province")) {
        edit = Some(Edit::RemoveProvince(id()));
    }
    visit.inner.into_iter().for_each(|subject| session.go_to(subject));
    edit
}

fn country(ui: &mut Ui, session: &Session, place: CountryId, draft: &mut Option<Edit>) -> Option<Edit> {
    let (map, time) = (session.map(), session.clock.time);
    let country = map.country(place)?;
    let (id, [red, green, blue, alpha]) = (|| country.id.clone(), country.color.0);
    ui.horizontal(|ui| {
        widgets::country_swatch(ui, map, Some(place), time);
        ui.add(egui::Label::new(egui::RichText::new(widgets::country_name(map, Some(place), time)).heading()).wrap());
    });
    let rename = |new_id| Some(Edit::RenameCountry { id: id(), new_id });
    let mut edit = row(ui, "Id", |ui| widgets::text_field(ui, ("country id", &country.id), &country.id, draft, rename));
    let name = country.name.as_deref().unwrap_or_default();
    let set_name = |name| Some(Edit::NameCountry { id: id(), name: optional(name) });
    edit = row(ui, "Name", |ui| widgets::text_field(ui, ("country name", &country.id), name, draft, set_name)).or(edit);
    let mut picked = [red, green, blue];
    if row(ui, "Colour", |ui| ui.color_edit_button_srgb(&mut picked).changed()) {
        edit = Some(Edit::SetColor { id: id(), color: Rgba([picked[0], picked[1], picked[2], alpha]) });
    }
    let hex = country.color.to_string();
    let set_color = |text: String| {
        Some(Edit::SetColor { id: id(), color: format!("#{}", text.trim_start_matches('#')).parse().ok()? })
    };
    edit = row(ui, "As hex", |ui| widgets::text_field(ui, ("country colour", &country.id), &hex, draft, set_color))
        .or(edit);
    row(ui, "Provinces", |ui| ui.label(map.provinces_of(place, time).count().to_string()));
    row(ui, "Liege now", |ui| country_label(ui, map, map.liege(place, time), time));
    country_history(ui, session, &country.id);
    if widgets::is_meant(&ui.button("Delete the country")) {
        edit = Some(Edit::RemoveCountry(id()));
    }
    edit
}

/// What becomes of the name, the colour and the liege that the country `id` starts with.
fn country_history(ui: &mut Ui, session: &Session, id: &str) {
    let (map, history) = (session.map(), &session.editor.document().spec().country_history);
    for change in history.iter().filter(|change| change.country == id).take(50) {
        let oath = change.liege.as_ref().map(|liege| match liege {
            Some(liege) => format!("vassal of {}", widgets::country_name(map, map.find_country(liege), change.at)),
            None => "independent".into(),
        });
        let news = Vec::from_iter([oath, change.name.clone(), change.color.clone()].into_iter().flatten());
        row(ui, &date(change.at), |ui| ui.add(egui::Label::new(news.join(", ")).wrap()));
    }
}

fn countries(ui: &mut Ui, height: f32, session: &mut Session) -> Result<()> {
    let (map, time, mut chosen) = (session.map(), session.clock.time, None);
    let list = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
    list.show_rows(ui, ui.spacing().interact_size.y, map.countries().len(), |ui, rows| {
        for (id, country) in map.countries().skip(rows.start).take(rows.len()) {
            let subject = Subject::Country(country.id.clone());
            ui.horizontal(|ui| {
                widgets::country_swatch(ui, map, Some(id), time);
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
    let revisions = [session.stage.showings, screen.style_revision];
    panels.warnings.take_if(|(seen, ..)| *seen != revisions);
    let (_, of_fonts, warnings) = panels.warnings.get_or_insert_with(|| {
        (revisions, font_warning(screen.renderer().style(), session.map()), session.editor.document().warnings())
    });
    of_fonts.iter().for_each(|warning| drop(ui.label(warning)));
    for warning in &warnings.listed {
        warning.place.iter().for_each(|place| drop(ui.weak(format!("{}:{}", place.file, place.line))));
        ui.label(&warning.message);
    }
    if warnings.listed.is_empty() && of_fonts.is_none() {
        ui.weak("Nothing looks like a slip.");
    } else if warnings.unlisted > 0 {
        ui.weak(format!("…and {} more", warnings.unlisted));
    }
}
