//! Map modes: the menu of attributes to colour by, and the key to the colours.

use std::collections::BTreeSet;

use egui::{Align2, Context, Rect, Ui};
use marchland::{MapMode, Rgba};

use super::{Panels, widgets};
use crate::viewer::{app::App, session::Session};

const MAX_ENTRIES: usize = 20;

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
    for name in std::iter::once(None).chain(names.iter().map(Some)) {
        if ui.radio_value(&mut session.mode, name.map(ToString::to_string), *name.unwrap_or(&"Countries")).clicked() {
            ui.close_menu();
        }
    }
    if names.is_empty() {
        ui.weak("Give provinces `attributes` to colour by them.");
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
        let mode = MapMode::by_attribute(session.map(), attribute, app.screen.renderer().style()).unwrap_or_default();
        app.screen.renderer_mut().set_mode(&mode);
        Legend { attribute: attribute.clone(), revisions, entries: mode.legend }
    });
    let area = egui::Area::new("legend".into()).pivot(Align2::RIGHT_BOTTOM).fixed_pos(free.shrink(10.0).right_bottom());
    area.interactable(false).show(context, |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.strong(&legend.attribute);
            for (value, color) in legend.entries.iter().take(MAX_ENTRIES) {
                ui.horizontal(|ui| {
                    widgets::swatch(ui, *color);
                    ui.add(egui::Label::new(value).extend())
                });
            }
            if legend.entries.len() > MAX_ENTRIES {
                ui.weak(format!("…and {} more", legend.entries.len() - MAX_ENTRIES));
            }
        })
    });
}
