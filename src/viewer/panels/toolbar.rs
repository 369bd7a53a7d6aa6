//! The bar along the top: menus, tools and search.

use egui::{Key, Ui};
use marchland::Preset;

use super::{
    Panels,
    keys::Command,
    legend,
    widgets::{self, search_id},
};
use crate::viewer::{
    StyleSource,
    app::App,
    session::{Session, Tool},
};

pub fn show(ui: &mut Ui, panels: &mut Panels, app: &mut App) {
    use Command::*;
    ui.add_space(3.0);
    egui::menu::bar(ui, |ui| {
        let menus: [(&str, &[Command]); 3] = [
            ("File", &[New, NewWorld, Open, Save, SaveAs, Screenshot, Quit]),
            ("Edit", &[Undo, Redo]),
            ("View", &[Fit, Globe, Search, Seeds, HidePanels, Help]),
        ];
        for (name, commands) in menus {
            ui.menu_button(name, |ui| commands.iter().for_each(|command| command.button(ui, panels, app)));
        }
        ui.menu_button("Style", |ui| styles(ui, app));
        let Some(session) = &mut app.session else { return };
        ui.menu_button("Mode", |ui| legend::menu(ui, session));
        ui.separator();
        tools(ui, session);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| search(ui, &mut panels.query, session));
    });
    ui.add_space(1.0);
}

fn styles(ui: &mut Ui, app: &mut App) {
    for preset in Preset::ALL {
        if ui.radio(app.style_source == StyleSource::Preset(preset), preset.name()).clicked() {
            let outcome = app.use_style(StyleSource::Preset(preset));
            app.report(outcome);
            ui.close_menu();
        }
    }
    ui.weak("Open a style file to follow it.");
}

fn tools(ui: &mut Ui, session: &mut Session) {
    let (map, time, tools) = (session.editor.document().map(), session.clock.time, &mut session.tools);
    for (number, tool) in (1..).zip(Tool::ALL) {
        let (name, usage) = tool.words();
        ui.selectable_value(&mut tools.tool, tool, name).on_hover_text(format!("{usage} ({number})"));
    }
    if matches!(tools.tool, Tool::Paint | Tool::Conquer | Tool::Found) {
        ui.separator();
        widgets::country_swatch(ui, map, tools.brush.as_ref().and_then(|id| map.find_country(id)), time);
        widgets::country_box(ui, "brush", map, time, &mut tools.brush);
    }
    if tools.tool == Tool::Conquer {
        ui.add(egui::DragValue::new(&mut tools.duration).range(0.0..=f64::MAX).speed(0.05).prefix("duration "));
    } else if tools.tool == Tool::Found {
        widgets::kind_box(ui, "new kind", &mut tools.kind);
    }
}

fn search(ui: &mut Ui, query: &mut String, session: &mut Session) {
    let width = ui.available_width().min(236.0);
    let field =
        ui.add(egui::TextEdit::singleline(query).id(search_id()).hint_text("Search").desired_width(width - 8.0));
    if query.trim().is_empty() {
        return;
    }
    let matches = session.search(query);
    let mut chosen = matches.first().filter(|_| field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)));
    let list =
        egui::Area::new(search_id().with("matches")).order(egui::Order::Foreground).fixed_pos(field.rect.left_bottom());
    list.show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(width - 14.0);
            chosen = matches.iter().filter(|found| ui.selectable_label(false, &found.1).clicked()).last().or(chosen);
            if matches.is_empty() {
                ui.weak("No province or country matches.");
            }
        })
    });
    if chosen.is_some() || field.clicked_elsewhere() || ui.input(|input| input.key_pressed(Key::Escape)) {
        chosen.into_iter().for_each(|found| session.go_to(found.0.clone()));
        query.clear();
    }
}
