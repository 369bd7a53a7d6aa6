//! The settings of the tool in hand, on a strip over the map, so that changing tools never moves the map.

use egui::{Align2, Context, Rect, Ui};
use marchland::{Kind, PathKind};

use super::widgets;
use crate::viewer::session::{Session, Tool};

/// Gives what of `free` is left below it.
pub fn show(context: &Context, free: Rect, session: &mut Session) -> Rect {
    if matches!(session.tools.tool, Tool::Select | Tool::Seeds | Tool::Cut | Tool::Place) {
        return free;
    }
    let area =
        egui::Area::new(egui::Id::new(("options", session.tools.tool as u8))).pivot(Align2::CENTER_TOP).fade_in(false);
    let area = area.fixed_pos(free.center_top() + egui::vec2(0.0, 6.0)).default_width(free.width() - 30.0);
    let strip = area.show(context, |ui| {
        ui.set_max_width(free.width() - 30.0);
        egui::Frame::popup(ui.style()).show(ui, |ui| ui.horizontal_wrapped(|ui| settings(ui, session)));
    });
    free.with_min_y(strip.response.rect.bottom())
}

fn settings(ui: &mut Ui, session: &mut Session) {
    let tool = session.tools.tool;
    if matches!(tool, Tool::Paint | Tool::Conquer) || (tool == Tool::Found && session.tools.kind == Kind::Land) {
        ui.weak(if tool == Tool::Found { "New land is for" } else { "For" });
        if let Some(picked) = widgets::country_box(ui, session, session.tools.brush.as_ref()) {
            session.tools.brush = picked;
        }
    }
    let taker = session.selected_province().map(|id| widgets::province_name(session.map(), id).to_owned());
    let tools = &mut session.tools;
    match tool {
        Tool::Conquer => drop(
            ui.add(egui::DragValue::new(&mut tools.duration).range(0.0..=f64::MAX).speed(0.05).prefix("duration ")),
        ),
        Tool::Found => {
            tools.kind = widgets::choice(ui, tools.kind.name(), &Kind::ALL, Kind::name).unwrap_or(tools.kind)
        }
        Tool::Path => PathKind::ALL
            .into_iter()
            .for_each(|kind| drop(ui.selectable_value(&mut tools.path_kind, kind, kind.name()))),
        Tool::Brush => {
            ui.weak("For");
            let chip = widgets::chip(ui, taker.as_deref().unwrap_or("where it starts"));
            ui.spacing_mut().slider_width = 70.0;
            ui.add(egui::Slider::new(&mut tools.radius_px, 2.0..=200.0).logarithmic(true).show_value(false))
                .on_hover_text("The brush's size");
            ui.checkbox(&mut tools.keeps_coasts, "Keep coasts");
            if chip.on_hover_text("Click to give ground to the province where the next stroke starts").clicked() {
                session.selection = None;
            }
        }
        _ => {}
    }
}
