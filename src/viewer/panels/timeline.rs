//! The bar along the bottom: the timeline, and a line of status under it.

use egui::{Align, Layout, Ui};

use super::{Panels, track, widgets};
use crate::viewer::{
    app::App,
    opening::file_name,
    session::{Calendar, Session},
};

/// Below this width, the bar leaves out what can be done without.
const NARROW: f32 = 560.0;
const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0];

pub fn show(ui: &mut Ui, panels: &Panels, app: &mut App) {
    let is_narrow = ui.available_width() < NARROW;
    ui.add_space(4.0);
    app.attempt(|session| {
        let outcome = ui.horizontal(|ui| {
            ui.set_min_height(24.0);
            controls(ui, is_narrow, session);
            track::show(ui, session)
        });
        ui.horizontal(|ui| status(ui, is_narrow, panels, session));
        outcome.inner
    });
    ui.add_space(1.0);
}

fn controls(ui: &mut Ui, is_narrow: bool, session: &mut Session) {
    let (map, clock) = (session.editor.document().map(), &mut session.clock);
    let button = egui::Button::new(if clock.is_playing { "⏸" } else { "▶" });
    if ui.add_sized([28.0, 18.0], button).on_hover_text("Play or pause (Space)").clicked() {
        clock.toggle(map);
    }
    if !is_narrow {
        ui.toggle_value(&mut clock.loops, "Loop");
        let list = egui::ComboBox::from_id_salt("speed").width(54.0).selected_text(format!("{}×", clock.speed));
        list.show_ui(ui, |ui| {
            for speed in SPEEDS {
                ui.selectable_value(&mut clock.speed, speed, format!("{speed}×"));
            }
        });
    }
    let (calendar, is_playing, mut time) = (Calendar::of(map), clock.is_playing, clock.time);
    let show = |time: f64| if is_playing { calendar.show_running(time) } else { calendar.show(time) };
    let shown = show(time);
    let number = egui::DragValue::new(&mut time)
        .speed(0.02 * map.timeline().per_second.abs())
        .update_while_editing(false)
        .custom_formatter(|time, _| show(time))
        .custom_parser(|text| Calendar::read(text).ok().filter(|_| text != shown));
    if ui.add_sized([88.0, 18.0], number).on_hover_text("The time: drag it, or type one").changed() && time.is_finite()
    {
        clock.scrub_to(time);
    }
}

fn status(ui: &mut Ui, is_narrow: bool, panels: &Panels, session: &Session) {
    let (map, editor) = (session.stage.map(), &session.editor);
    let name = format!("{}{}", file_name(editor.document().name()), if editor.is_dirty() { " • unsaved" } else { "" });
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() / 2.5);
        ui.add(egui::Label::new(egui::RichText::new(name).strong()).truncate()).on_hover_text(editor.document().name())
    });
    ui.separator();
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if !is_narrow {
            ui.weak(format!("{:.1} ms", panels.frame_seconds * 1e3))
                .on_hover_text("The time of a frame while the map moves");
            if let Some(at) = panels.pointer.map(|pointer| pointer.seed(map)) {
                ui.monospace(format!("({}, {})", at.x, at.y));
            }
        }
        let under = panels.pointer.and_then(|pointer| Some((map.province_at(pointer.map_pos)?, pointer.map_pos)));
        let time = session.clock.time;
        let holder = under.and_then(|(_, map_pos)| map.holder_at(map_pos, time));
        let text = under.and_then(|(id, _)| {
            let holder = widgets::country_title(map, holder, time);
            let neighbours: Vec<&str> =
                map.neighbours(id).iter().take(40).map(|&next| widgets::province_name(map, next)).collect();
            let province = map.province(id)?;
            let title = province.name.as_ref().map_or(province.id.clone(), |name| format!("{name} ({})", province.id));
            Some(format!("{title}  •  {holder}  •  borders {}", neighbours.join(", ")))
        });
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            widgets::country_swatch(ui, session, holder);
            ui.add(egui::Label::new(text.as_deref().unwrap_or(session.tools.tool.usage())).truncate())
        });
    });
}
