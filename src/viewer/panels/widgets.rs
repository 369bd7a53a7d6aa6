//! Small widgets that several panels use.

use egui::{Color32, Ui};
use marchland::{CountryId, Kind, Map, ProvinceId, Rgba, edit::Edit};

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

pub fn country_swatch(ui: &mut Ui, map: &Map, country: Option<CountryId>, time: f64) {
    country.and_then(|id| map.country_color(id, time)).into_iter().for_each(|color| swatch(ui, color));
}

pub fn province_name(map: &Map, province: ProvinceId) -> &str {
    map.province(province).map_or("", |province| province.name.as_ref().unwrap_or(&province.id))
}

pub fn swatch(ui: &mut Ui, color: Rgba) {
    let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(12.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 2.0, color32(color));
}

/// Whether a button was clicked on purpose. The first click of a double-click may have moved it under the cursor.
pub fn is_meant(button: &egui::Response) -> bool {
    button.clicked() && !button.double_clicked() && !button.triple_clicked()
}

/// A field that shows `text`. If something else is typed, `edit` says what that does. That edit is put in `pending`
/// until the field is left, and is then given.
pub fn text_field(
    ui: &mut Ui,
    key: impl std::hash::Hash,
    text: &str,
    pending: &mut Option<Edit>,
    edit: impl FnOnce(String) -> Option<Edit>,
) -> Option<Edit> {
    let id = egui::Id::new(key);
    let mut draft: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| text.to_owned());
    let response = ui.add(egui::TextEdit::singleline(&mut draft).id(id.with("field")).desired_width(f32::INFINITY));
    // A field that was only clicked in follows a change of `text`.
    if draft == text {
        return None;
    }
    let edit = Some(draft.trim().to_owned()).filter(|typed| typed != text).and_then(edit);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        *pending = edit;
        return None;
    }
    edit.filter(|_| response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape)))
}

/// Picks a country's id, or nobody. Says whether the choice changed.
pub fn country_box(ui: &mut Ui, key: &str, map: &Map, time: f64, chosen: &mut Option<String>) -> bool {
    let (before, current) = (chosen.clone(), chosen.as_ref().and_then(|id| map.find_country(id)));
    egui::ComboBox::from_id_salt(key).selected_text(country_name(map, current, time)).show_ui(ui, |ui| {
        ui.selectable_value(chosen, None, "Nobody");
        for (id, country) in map.countries() {
            ui.horizontal(|ui| {
                country_swatch(ui, map, Some(id), time);
                ui.selectable_value(chosen, Some(country.id.clone()), country_name(map, Some(id), time));
            });
        }
    });
    *chosen != before
}

/// Picks a kind of province. Says whether the choice changed.
pub fn kind_box(ui: &mut Ui, key: &str, chosen: &mut Kind) -> bool {
    let before = *chosen;
    egui::ComboBox::from_id_salt(key).selected_text(chosen.name()).show_ui(ui, |ui| {
        for kind in Kind::ALL {
            ui.selectable_value(chosen, kind, kind.name());
        }
    });
    *chosen != before
}
