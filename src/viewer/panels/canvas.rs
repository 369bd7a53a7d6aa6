//! The map's part of the window: mouse and keys there.

use anyhow::Result;
use egui::{Event, Key, PointerButton, Pos2, Response, Ui};
use marchland::glam::DVec2;

use super::{Panels, form, inspector, marks};
use crate::viewer::{
    app::App,
    session::{Pointer, Session, Tool},
};

const ZOOM_PER_NOTCH: f64 = 1.25;
const PAN_POINTS_PER_NOTCH: f64 = 40.0;
const KEY_POINTS_PER_SECOND: f64 = 900.0;
const DEGREES_PER_POINT: f64 = 0.25;
const KEY_DEGREES_PER_SECOND: f64 = 70.0;
const NOTCHES_PER_KEY: f64 = 0.5;

/// From egui's points to the camera's pixels, and back.
#[derive(Clone, Copy)]
struct Placement {
    corner: Pos2,
    px_per_point: f32,
}

impl Placement {
    fn step_px(self, step: egui::Vec2) -> DVec2 {
        DVec2::new(step.x.into(), step.y.into()) * f64::from(self.px_per_point)
    }

    fn px(self, point: Pos2) -> DVec2 {
        self.step_px(point - self.corner)
    }

    /// There is none in the sky.
    fn pointer(self, session: &Session, point: Pos2) -> Option<Pointer> {
        let (camera, px) = (&session.camera, self.px(point));
        Some(Pointer {
            map_pos: camera.map_pos(px)?,
            units_per_px: camera.units_per_px(px) * f64::from(self.px_per_point),
        })
    }

    /// Where each point of the map shows, if it is in sight.
    fn projection(self, session: &Session) -> impl Fn(DVec2) -> Option<Pos2> + Clone {
        let px_of = session.camera.projection();
        move |map_pos| px_of(map_pos).map(|px| self.corner + egui::vec2(px.x, px.y) / self.px_per_point)
    }
}

pub fn show(ui: &mut Ui, panels: &mut Panels, app: &mut App) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), egui::Sense::CLICK | egui::Sense::DRAG);
    let place = Placement { corner: response.rect.min, px_per_point: ui.pixels_per_point() };
    if app.session.as_ref().is_none_or(|session| !session.camera.is_ready()) {
        panels.pointer = None;
        return;
    }
    let has_keys = app.dialog.is_none() && !ui.ctx().wants_keyboard_input();
    app.attempt(|session| {
        steer(ui, &response, place, has_keys, session);
        use_tool(ui, &response, place, session).map_err(|error| anyhow::anyhow!(form::cause(&error)))
    });

    let Some(session) = &app.session else { return };
    panels.pointer = response.hover_pos().and_then(|point| place.pointer(session, point));
    panels.hovers =
        !response.dragged() && matches!(session.tools.tool, Tool::Select | Tool::Paint | Tool::Conquer | Tool::Cut);
    marks::show(&painter, place.projection(session), panels.shows_seeds, session);
    if let Some(pointer) = panels.pointer {
        let (map_pos, tools) = (pointer.map_pos, &session.tools);
        if tools.tool == Tool::Brush {
            let units_per_px = tools.line().map_or(pointer.units_per_px, |line| line.units_per_px);
            marks::brush(&painter, place.projection(session), map_pos, f64::from(tools.radius_px) * units_per_px);
        }
        inspector::taps(&painter, &app.screen, map_pos, place.projection(session));
    }
}

/// Moves the camera by the wheel, a trackpad and the keys.
fn steer(ui: &Ui, response: &Response, place: Placement, has_keys: bool, session: &mut Session) {
    let (middle, cursor) = (place.px(response.rect.center()), response.hover_pos().map(|point| place.px(point)));
    let scale = f64::from(place.px_per_point);
    ui.input(|input| {
        for event in &input.events {
            if let (Event::MouseWheel { delta, modifiers, .. }, Some(cursor)) = (event, cursor) {
                let notches = DVec2::new(delta.x.into(), delta.y.into());
                if notches.x.abs() > notches.y.abs() || modifiers.shift {
                    session.camera.drag(middle, notches * PAN_POINTS_PER_NOTCH * scale);
                } else {
                    session.camera.zoom(ZOOM_PER_NOTCH.powf(notches.y.clamp(-4.0, 4.0)), cursor);
                }
            }
        }
    });
    if has_keys && !ui.input(|input| input.modifiers.command) {
        let seconds = f64::from(ui.input(|input| input.unstable_dt)).min(0.05);
        let held = |keys: [Key; 2]| {
            f64::from(ui.input(|input| keys.iter().any(|&key| input.key_down(key) || input.key_pressed(key))))
        };
        let way = DVec2::new(
            held([Key::ArrowLeft, Key::A]) - held([Key::ArrowRight, Key::D]),
            held([Key::ArrowUp, Key::W]) - held([Key::ArrowDown, Key::S]),
        );
        let typed = |marks: &str| {
            let is_one = |event: &&Event| matches!(event, Event::Text(text) if marks.contains(&**text));
            ui.input(|input| input.events.iter().filter(is_one).count() as f64)
        };
        let closer = typed("+=") - typed("-");
        if way != DVec2::ZERO && ui.input(|input| input.modifiers.shift) {
            session.camera.swing(way * KEY_DEGREES_PER_SECOND * seconds);
        } else if way != DVec2::ZERO {
            session.camera.drag(middle, way * KEY_POINTS_PER_SECOND * scale * seconds);
        }
        if closer != 0.0 {
            session.camera.zoom(ZOOM_PER_NOTCH.powf(closer * NOTCHES_PER_KEY), middle);
        }
    }
}

fn use_tool(ui: &Ui, response: &Response, place: Placement, session: &mut Session) -> Result<()> {
    // Events are taken one by one, so that a whole stroke counts even if it fell between two frames.
    let held = response.id.with("held");
    // Where the pointer last was with a button down, and whether it is swinging the camera.
    let mut last: Option<(Pos2, bool)> = ui.data_mut(|data| data.remove_temp(held));
    let is_ours = |point: Pos2| {
        response.rect.contains(point) && ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
    };
    let is_free = ui.memory(|memory| memory.top_modal_layer().is_none() && !memory.any_popup_open());
    let drag =
        |session: &mut Session, point| place.pointer(session, point).map_or(Ok(()), |pointer| session.drag(pointer));
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { pos, button, pressed: true, modifiers } if is_free && is_ours(pos) => {
                last = Some((pos, modifiers.command));
                if button == PointerButton::Primary && !modifiers.command {
                    place.pointer(session, pos).map_or(Ok(()), |pointer| session.press(pointer, modifiers.shift))?;
                }
            }
            Event::Key { key: Key::Escape, pressed: true, .. } if session.tools.is_busy() => {
                last = None;
                session.cancel();
            }
            Event::PointerButton { pos, pressed: true, .. } if is_ours(pos) => ui.memory_mut(egui::Memory::close_popup),
            Event::PointerMoved(pos) if session.tools.dragged_seed().is_none() => match &mut last {
                Some(_) if session.tools.is_busy() => drag(session, pos)?,
                Some((last, true)) => {
                    let step = std::mem::replace(last, pos) - pos;
                    session.camera.swing(DVec2::new(step.x.into(), step.y.into()) * DEGREES_PER_POINT);
                }
                Some((last, false)) => {
                    session.camera.drag(place.px(*last), place.step_px(pos - std::mem::replace(last, pos)))
                }
                None => {}
            },
            Event::PointerButton { pos, pressed: false, .. } => {
                if last.take().is_some_and(|(start, _)| start.distance(pos) > 3.0) {
                    drag(session, pos)?;
                }
                session.release()?;
            }
            _ => {}
        }
    }
    if let Some(last) = last {
        ui.data_mut(|data| data.insert_temp(held, last));
    }

    let point = ui.input(|input| input.pointer.interact_pos().filter(|_| !input.modifiers.command));
    let Some(pointer) = point.and_then(|point| place.pointer(session, point)) else { return Ok(()) };
    // Moving a seed takes a while on a large map, so that is done once a frame.
    if session.tools.dragged_seed().is_some() && response.dragged() {
        session.drag(pointer)?;
    }
    if response.clicked() {
        session.click(pointer, ui.input(|input| input.modifiers.shift))?;
    }
    if response.double_clicked() && !ui.input(|input| input.modifiers.shift) {
        session.double_click(pointer);
    }
    if response.secondary_clicked() { session.right_click(pointer) } else { Ok(()) }
}
