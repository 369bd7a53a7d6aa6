//! The bar along the bottom: the timeline, and a line of status under it.

use egui::{Align, Layout, Ui};

use super::{Panels, widgets};
use crate::viewer::{
    app::App,
    session::{Clock, Session},
};

const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0];

pub fn show(ui: &mut Ui, panels: &Panels, app: &mut App) {
    let Some(session) = &mut app.session else { return };
    ui.add_space(5.0);
    ui.horizontal(|ui| controls(ui, session));
    ui.horizontal(|ui| status(ui, panels, session));
    ui.add_space(1.0);
}

fn controls(ui: &mut Ui, session: &mut Session) {
    let (map, clock) = (session.editor.document().map(), &mut session.clock);
    if ui
        .add_sized([28.0, 18.0], egui::Button::new(if clock.is_playing { "⏸" } else { "▶" }))
        .on_hover_text("Play or pause (Space)")
        .clicked()
    {
        clock.toggle(map);
    }
    ui.toggle_value(&mut clock.loops, "Loop");
    egui::ComboBox::from_id_salt("speed").width(54.0).selected_text(format!("{}×", clock.speed)).show_ui(ui, |ui| {
        for speed in SPEEDS {
            ui.selectable_value(&mut clock.speed, speed, format!("{speed}×"));
        }
    });

    let (start, end) = Clock::course(map);
    let span = map.history_span().unwrap_or(start..=start);
    let (first, last) = (start.min(*span.start()), end.max(start).max(*span.end()));
    let mut time = clock.time;
    let number = egui::DragValue::new(&mut time)
        .speed(0.02 * map.timeline().per_second.abs())
        .min_decimals(2)
        .max_decimals(if clock.is_playing { 2 } else { 4 });
    let is_typed = ui.add_sized([76.0, 18.0], number).on_hover_text("The time: drag it, or type one").changed();

    let (rect, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 18.0), egui::Sense::click_and_drag());
    let track = rect.shrink2(egui::vec2(7.0, 3.0));
    let x = |time: f64| {
        egui::lerp(track.x_range(), ((time - first) / (last - first).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0) as f32)
    };
    ui.painter().rect_filled(track, 3.0, ui.visuals().extreme_bg_color);
    // Each change is a bar in its taker's colour. A long history is thinned to what the track can show.
    let history = &session.editor.document().spec().history;
    for (row, change) in history.iter().step_by(history.len() / 2000 + 1).enumerate() {
        let color = change.to.as_ref().and_then(|id| map.country_color(map.find_country(id)?, change.at));
        let top = track.top() + 4.0 * (row % 3) as f32;
        let bar = egui::Rect::from_x_y_ranges(
            x(change.at)..=x(change.at + change.duration).max(x(change.at) + 1.5),
            top + 0.5..=top + 3.5,
        );
        ui.painter().rect_filled(bar, 1.0, color.map_or(egui::Color32::GRAY, widgets::color32));
    }
    ui.painter().rect_filled(
        egui::Rect::from_center_size(egui::pos2(x(clock.time), rect.center().y), egui::vec2(4.0, 20.0)),
        2.0,
        egui::Color32::WHITE,
    );
    if let Some(cursor) = response.interact_pointer_pos() {
        clock.scrub_to(first + (last - first) * f64::from(egui::remap_clamp(cursor.x, track.x_range(), 0.0..=1.0)));
    } else if is_typed && time.is_finite() {
        clock.scrub_to(time);
    }
}

fn status(ui: &mut Ui, panels: &Panels, session: &Session) {
    let (map, editor) = (session.stage.map(), &session.editor);
    ui.strong(format!("{}{}", editor.document().name(), if editor.is_dirty() { " • unsaved" } else { "" }));
    ui.separator();
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.weak(format!("{:.1} ms", panels.frame_seconds * 1e3))
            .on_hover_text("The time of a frame while the map moves");
        if let Some(seed) = panels.pointer.map(|pointer| pointer.seed(map)) {
            ui.monospace(format!("({}, {})", seed.x, seed.y));
        }
        let under = panels.pointer.and_then(|pointer| Some((map.province_at(pointer.map_pos)?, pointer.map_pos)));
        let time = session.clock.time;
        let holder = under.and_then(|(_, map_pos)| map.holder_at(map_pos, time));
        let text = under.and_then(|(id, _)| {
            let holder = widgets::country_title(map, holder, time);
            let neighbours: Vec<&str> =
                map.neighbours(id).iter().take(40).map(|&next| widgets::province_name(map, next)).collect();
            Some(format!(
                "{} ({})  •  {holder}  •  borders {}",
                widgets::province_name(map, id),
                map.province(id)?.id,
                neighbours.join(", ")
            ))
        });
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            widgets::country_swatch(ui, map, holder, time);
            ui.add(egui::Label::new(text.as_deref().unwrap_or(session.tools.tool.words().1)).truncate())
        });
    });
}
