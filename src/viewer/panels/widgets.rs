//! Small widgets that several panels use.

use egui::{Color32, Ui};
use marchland::{CountryId, Map, ProvinceId, Rgba};

use crate::viewer::session::Session;

/// A list to choose from is no wider than this, however long its names.
const MOST_BOX_WIDTH: f32 = 150.0;

pub fn search_id() -> egui::Id {
    egui::Id::new("search")
}

pub fn color32(Rgba([red, green, blue, _]): Rgba) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn country_name(map: &Map, country: Option<CountryId>, time: f64) -> &str {
    country.and_then(|id| map.country_name(id, time).or(Some(&map.country(id)?.id))).unwrap_or("Nobody")
}

/// Its name, and its liege's if it has one.
pub fn country_title(map: &Map, country: Option<CountryId>, time: f64) -> String {
    let name = country_name(map, country, time);
    let liege = country.and_then(|id| map.liege(id, time));
    liege.map_or_else(|| name.into(), |_| format!("{name}, vassal of {}", country_name(map, liege, time)))
}

pub fn country_swatch(ui: &mut Ui, session: &Session, country: Option<CountryId>) {
    session.color(country, session.clock.time).into_iter().for_each(|color| swatch(ui, color));
}

pub fn province_name(map: &Map, province: ProvinceId) -> &str {
    map.province(province).map_or("", |province| province.name.as_ref().unwrap_or(&province.id))
}

pub fn swatch(ui: &mut Ui, color: Rgba) {
    let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(12.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 2.0, color32(color));
}

pub fn wrapped(ui: &mut Ui, text: impl Into<egui::WidgetText>) {
    ui.add(egui::Label::new(text).wrap());
}

pub fn heading(ui: &mut Ui, text: &str) {
    wrapped(ui, egui::RichText::new(text).heading());
}

/// Whether a button was clicked on purpose. The first click of a double-click may have moved it under the cursor.
pub fn is_meant(button: &egui::Response) -> bool {
    button.clicked() && !button.double_clicked() && !button.triple_clicked()
}

/// It scrolls once it is taller than `height`.
pub fn list(height: f32) -> egui::ScrollArea {
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true])
}

/// A list that shows `current` until it is opened.
fn drop_down<T>(ui: &mut Ui, key: &str, current: &str, list: impl FnOnce(&mut Ui) -> Option<T>) -> Option<T> {
    let size = egui::vec2(ui.available_width().clamp(40.0, MOST_BOX_WIDTH), ui.spacing().interact_size.y);
    let combo =
        egui::ComboBox::from_id_salt(key).selected_text(current).truncate().width(size.x.min(100.0)).height(320.0);
    ui.allocate_ui(size, |ui| combo.show_ui(ui, list).inner).inner.flatten()
}

/// Gives the one of `choices` that was picked just now.
pub fn choice<T: Copy>(ui: &mut Ui, current: &str, choices: &[T], name: fn(T) -> &'static str) -> Option<T> {
    drop_down(ui, name(*choices.first()?), current, |ui| {
        choices.iter().copied().filter(|&it| ui.selectable_label(name(it) == current, name(it)).clicked()).last()
    })
}

/// Gives the id of the country that was picked just now, or none for nobody. It does not offer those in `but`.
pub fn country_choice(
    ui: &mut Ui,
    session: &Session,
    current: &str,
    but: &[Option<CountryId>],
) -> Option<Option<String>> {
    let (map, time) = (session.map(), session.clock.time);
    drop_down(ui, "country", current, |ui| {
        ui.set_width(220.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let ids = std::iter::once(None).chain(session.sorted_countries().into_iter().map(Some));
        let is_picked = |id: &Option<CountryId>| {
            let row = ui.horizontal(|ui| {
                country_swatch(ui, session, *id);
                ui.selectable_label(country_name(map, *id, time) == current, country_name(map, *id, time)).clicked()
            });
            row.inner
        };
        ids.filter(|id| !but.contains(id)).filter(is_picked).last().map(|id| Some(map.country(id?)?.id.clone()))
    })
}

/// The same, for a value that is a country's id.
pub fn country_box(ui: &mut Ui, session: &Session, current: Option<&String>) -> Option<Option<String>> {
    let id = current.and_then(|id| session.map().find_country(id));
    country_swatch(ui, session, id);
    country_choice(ui, session, country_name(session.map(), id, session.clock.time), &[])
        .filter(|picked| picked.as_ref() != current)
}

/// A small button in a row that wraps. A long name is cut short.
pub fn chip(ui: &mut Ui, name: &str) -> egui::Response {
    const MOST_LETTERS: usize = 18;
    let short = name.char_indices().nth(MOST_LETTERS).map_or(name.into(), |(end, _)| format!("{}…", &name[..end]));
    ui.add(egui::Button::new(short).small().wrap_mode(egui::TextWrapMode::Extend))
}
