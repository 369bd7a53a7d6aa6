//! The bar along the top: menus, tools and search. In a narrow window the first two fold up.

use egui::Ui;
use marchland::Preset;

use super::{Panels, keys::Command, legend, widgets};
use crate::viewer::{StyleSource, app::App, session::Tool};

/// The widths below which the tools go into a list, and the menus into one.
const FOLDING_WIDTHS: [f32; 2] = [860.0, 520.0];

pub fn show(ui: &mut Ui, panels: &mut Panels, app: &mut App) {
    let [folds_tools, folds_menus] = FOLDING_WIDTHS.map(|width| ui.available_width() < width);
    ui.add_space(3.0);
    egui::menu::bar(ui, |ui| {
        if folds_menus {
            ui.menu_button("Menu", |ui| menus(ui, panels, app));
        } else {
            menus(ui, panels, app);
        }
        let Some(session) = &mut app.session else { return };
        ui.separator();
        let tool = &mut session.tools.tool;
        if folds_tools {
            *tool = widgets::choice(ui, tool.name(), &Tool::ALL, Tool::name).unwrap_or(*tool);
        } else {
            for (number, other) in (1..).zip(Tool::ALL) {
                ui.selectable_value(tool, other, other.name()).on_hover_text(format!("{} ({number})", other.usage()));
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let mut is_shown = panels.shows_sidebar(ui.ctx());
            if ui.toggle_value(&mut is_shown, "Panel").changed() {
                panels.wants_sidebar = Some(is_shown);
            }
            panels.search.show(ui, session);
        });
    });
    ui.add_space(1.0);
}

fn menus(ui: &mut Ui, panels: &mut Panels, app: &mut App) {
    use Command::*;
    let menus: [(&str, &[Command]); 3] = [
        ("File", &[New, NewWorld, Open, OpenMod, Save, SaveAs, Screenshot, ExportGeoJson, ExportSvg, Quit]),
        ("Edit", &[Undo, Redo, Merge]),
        ("View", &[Fit, Globe, Search, Seeds, HidePanels, Help]),
    ];
    for (name, commands) in menus {
        menu(ui, name, |ui| commands.iter().for_each(|command| command.button(ui, panels, app)));
    }
    menu(ui, "Style", |ui| styles(ui, app));
    app.session.iter_mut().for_each(|session| menu(ui, "Mode", |ui| legend::menu(ui, session)));
}

fn menu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(name, |ui| {
        egui::ScrollArea::vertical().max_height(ui.ctx().screen_rect().height() - 60.0).show(ui, contents);
    });
}

fn styles(ui: &mut Ui, app: &mut App) {
    for preset in Preset::ALL {
        if ui.radio(app.style_source == Some(StyleSource::Preset(preset)), preset.name()).clicked() {
            let outcome = app.use_style(StyleSource::Preset(preset));
            app.report(outcome);
            ui.close_menu();
        }
    }
    ui.weak("A style file opens as a map does.");
}
