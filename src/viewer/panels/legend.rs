//! Map modes: the menu of attributes to colour or group by, and the key to the colours.

use std::collections::BTreeSet;

use egui::{Align2, Context, Rect, Ui};
use marchland::{Error, MapMode, Rgba};

use super::{Panels, widgets};
use crate::viewer::{REALM, app::App, groups, session::Session};

/// The legend takes no more than this share of the height of the map, and that of its width.
const SHARES: [f32; 2] = [0.55, 0.4];

/// The key to the mode that the renderer has, and what that mode was made from.
pub struct Legend {
    attribute: String,
    revisions: [u64; 2],
    entries: Vec<(String, Rgba)>,
}

pub fn menu(ui: &mut Ui, session: &mut Session) {
    let provinces = session.editor.document().map().provinces().map(|(_, province)| province);
    let names = provinces.flat_map(|province| {
        province.attributes.keys().map(String::as_str).chain(province.region.as_ref().map(|_| "region"))
    });
    let names: BTreeSet<&str> = names.collect();
    ui.horizontal_top(|ui| {
        choices(ui, "Colour by", names.iter().copied(), &mut session.mode);
        ui.add_space(12.0);
        let attributes = names.iter().copied().filter(|&name| name != REALM);
        choices(ui, "Group by", std::iter::once(REALM).chain(attributes), &mut session.grouping);
    });
    if names.is_empty() {
        ui.weak("Give provinces `attributes` to colour and group by them.");
    }
}

fn choices<'a>(ui: &mut Ui, title: &str, names: impl Iterator<Item = &'a str>, chosen: &mut Option<String>) {
    ui.vertical(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.weak(title);
        for name in std::iter::once(None).chain(names.map(Some)) {
            if ui.radio_value(chosen, name.map(String::from), name.unwrap_or("country")).clicked() {
                ui.close_menu();
            }
        }
    });
}

/// Gives the renderer the groups that are chosen, if those, the map or the style have changed.
pub fn regroup(panels: &mut Panels, app: &mut App) {
    let Some(session) = &app.session else { return };
    let wanted = session.grouping.clone().map(|by| (by, [session.stage.showings, app.screen.style_revision]));
    if panels.grouped == wanted {
        return;
    }
    panels.grouped = wanted;
    let made = groups(session.grouping.as_deref(), session.stage.map(), app.screen.renderer().style());
    app.screen.renderer_mut().set_groups(made.as_ref().unwrap_or(&Default::default()));
    // An attribute that one save has lost may be back with the next.
    if !matches!(made, Err(Error::UnknownAttribute(_))) {
        app.report(made.map(drop).map_err(Into::into));
    }
}

pub fn show(context: &Context, free: Rect, panels: &mut Panels, app: &mut App) {
    let Some((session, attribute)) = app.session.as_ref().and_then(|session| Some((session, session.mode.as_ref()?)))
    else {
        panels.legend.take().into_iter().for_each(|_| app.screen.renderer_mut().set_mode(&MapMode::default()));
        return;
    };
    let revisions = [session.stage.showings, app.screen.style_revision];
    panels.legend.take_if(|legend| (&legend.attribute, legend.revisions) != (attribute, revisions));
    let legend = panels.legend.get_or_insert_with(|| {
        let mode =
            MapMode::by_attribute(session.stage.map(), attribute, app.screen.renderer().style()).unwrap_or_default();
        app.screen.renderer_mut().set_mode(&mode);
        Legend { attribute: attribute.clone(), revisions, entries: mode.legend }
    });
    let area = egui::Area::new("legend".into()).pivot(Align2::RIGHT_BOTTOM).fixed_pos(free.shrink(10.0).right_bottom());
    area.show(context, |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            let longest = legend.entries.iter().map(|entry| entry.0.chars().count()).max().unwrap_or_default();
            ui.set_width(
                (7.0 * longest.max(legend.attribute.len()) as f32 + 36.0).min(220.0).min(SHARES[1] * free.width()),
            );
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            ui.strong(&legend.attribute);
            let list = widgets::list(SHARES[0] * free.height());
            list.show_rows(ui, ui.spacing().interact_size.y, legend.entries.len(), |ui, rows| {
                for (value, color) in &legend.entries[rows] {
                    ui.horizontal(|ui| {
                        widgets::swatch(ui, *color);
                        ui.label(value)
                    });
                }
            });
        })
    });
}
