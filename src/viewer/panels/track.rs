//! The timeline's track. Dragging it scrubs, a click selects the change there, and a selected change can be moved and stretched.

use anyhow::Result;
use egui::{Color32, CursorIcon, Rect, Sense, Ui};
use marchland::{ChangeSpec, edit::Entry};

use super::{form::replacing, widgets};
use crate::viewer::session::{Calendar, Clock, Session, Subject, rounded};

const HEIGHT: f32 = 24.0;
const ROWS: usize = 3;
/// The selected change is drawn at least this wide, and has a handle as wide after its end.
const HANDLE: f32 = 9.0;
/// A long history is thinned to this many bars.
const MAX_BARS: usize = 2000;

/// From times to places along the track, and back.
#[derive(Clone, Copy)]
struct Scale {
    track: Rect,
    first: f64,
    span: f64,
}

impl Scale {
    fn x(self, time: f64) -> f32 {
        egui::lerp(self.track.x_range(), ((time - self.first) / self.span).clamp(0.0, 1.0) as f32)
    }

    fn per_point(self) -> f64 {
        self.span / f64::from(self.track.width().max(1.0))
    }
}

pub fn show(ui: &mut Ui, session: &mut Session) -> Result<()> {
    let (map, history) = (session.map(), &session.spec().history);
    let (start, end) = Clock::course(map);
    let span = map.history_span().unwrap_or(start..=start);
    // There is room after the end, to record the next change or move one there.
    let (first, last) = (start.min(*span.start()), end.max(start).max(*span.end()));
    let span = (1.05 * (last - first)).max(last - first + 2.0 * map.timeline().per_second.abs()).max(f64::MIN_POSITIVE);
    let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    let scale = Scale { track: rect.shrink2(egui::vec2(7.0, 2.0)), first, span };
    ui.painter().rect_filled(scale.track, 3.0, ui.visuals().extreme_bg_color);

    let bars = history.iter().step_by(history.len() / MAX_BARS + 1).enumerate().map(|(row, change)| {
        let (height, left) = (scale.track.height() / ROWS as f32, scale.x(change.at));
        let top = scale.track.top() + height * (row % ROWS) as f32;
        let right = scale.x(change.at + change.duration).max(left + 1.5);
        (change, Rect::from_x_y_ranges(left..=right, top + 1.0..=top + height - 1.0))
    });
    bars.clone().for_each(|(change, bar)| _ = ui.painter().rect_filled(bar, 1.0, color(session, change)));
    // The selected change's handles may lie over the bar that is clicked.
    let click = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked()));
    let click = click.filter(|_| response.contains_pointer() && !response.drag_stopped());
    let clicked = click.and_then(|cursor| {
        let gaps = bars.map(|(change, bar)| (change, bar.distance_to_pos(cursor)));
        gaps.filter(|(_, gap)| *gap < 4.0).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(change, _)| change.clone())
    });
    let selected = match &session.selection {
        Some(Subject::Entry(Entry::Change(change))) if history.contains(change) => Some(change),
        _ => None,
    };
    let edit = selected
        .and_then(|old| handles(ui, scale, session, old).map(|new| replacing(old, Entry::Change, |it| *it = new)));
    let marker =
        Rect::from_center_size(egui::pos2(scale.x(session.clock.time), rect.center().y), egui::vec2(3.0, HEIGHT));
    ui.painter().rect_filled(marker, 1.5, Color32::WHITE);

    if let Some(cursor) = response.interact_pointer_pos() {
        let time = first + span * f64::from(egui::remap_clamp(cursor.x, scale.track.x_range(), 0.0..=1.0));
        session.clock.scrub_to(Calendar::of(map).snapped(time, scale.per_point() / 4.0).max(first));
    }
    clicked.into_iter().for_each(|change| session.selection = Some(Subject::Entry(Entry::Change(change))));
    edit.map_or(Ok(()), |edit| session.edit(edit))
}

fn color(session: &Session, change: &ChangeSpec) -> Color32 {
    let taker = change.to.as_ref().and_then(|id| session.map().find_country(id));
    session.color(taker, change.at).map_or(Color32::GRAY, widgets::color32)
}

/// Draws the selected change, as a drag has it now, and gives what it has become when that ends.
fn handles(ui: &Ui, scale: Scale, session: &Session, old: &ChangeSpec) -> Option<ChangeSpec> {
    let rects = |change: &ChangeSpec| {
        let (left, ys) = (scale.x(change.at), scale.track.y_range());
        let right = scale.x(change.at + change.duration).max(left + HANDLE);
        [Rect::from_x_y_ranges(left..=right, ys), Rect::from_x_y_ranges(right..=right + HANDLE, ys)]
    };
    let (calendar, mut new, mut is_over) = (Calendar::of(session.map()), old.clone(), false);
    for (is_end, rect) in [false, true].into_iter().zip(rects(old)) {
        let id = ui.id().with(("handle", is_end));
        let response = ui.interact(rect, id, Sense::drag());
        let response = response.on_hover_cursor(if is_end { CursorIcon::ResizeHorizontal } else { CursorIcon::Move });
        if response.drag_started() {
            let origin = ui.input(|input| input.pointer.press_origin()).map_or(rect.center().x, |origin| origin.x);
            ui.data_mut(|data| data.insert_temp(id, origin));
        }
        let ends = ui.data(|data| data.get_temp::<f32>(id)).zip(ui.input(|input| input.pointer.interact_pos()));
        let Some((from, to)) =
            ends.filter(|(from, to)| (response.dragged() || response.drag_stopped()) && (to.x - from).abs() > 2.0)
        else {
            continue;
        };
        let moved = |time: f64| calendar.snapped(time + f64::from(to.x - from) * scale.per_point(), scale.per_point());
        if is_end {
            new.duration = rounded((moved(old.at + old.duration) - old.at).max(0.0), 1e8);
        } else {
            new.at = moved(old.at);
        }
        is_over = response.drag_stopped();
        let words = format!("{} to {}", calendar.show(new.at), calendar.show(new.at + new.duration));
        egui::show_tooltip_at_pointer(ui.ctx(), ui.layer_id(), id, |ui| ui.add(egui::Label::new(words).extend()));
    }
    let [body, end] = rects(&new);
    let (fill, rim) = (color(session, old).gamma_multiply(0.45), egui::Stroke::new(1.5, Color32::GOLD));
    ui.painter().rect(body, 2.0, fill, rim, egui::StrokeKind::Inside);
    ui.painter().rect_filled(end.shrink2(egui::vec2(2.0, 3.0)), 2.0, Color32::GOLD);
    is_over.then_some(new)
}
