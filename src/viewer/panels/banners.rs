//! Messages over the map. They neither dim it nor move it.

use egui::{Align2, Color32, Context, Rect, RichText, Ui};

use super::widgets;
use crate::viewer::{app::App, opening::file_name};

const FAILURE: Color32 = Color32::from_rgb(0x6e, 0x1c, 0x1c);
const QUESTION: Color32 = Color32::from_rgb(0x5e, 0x47, 0x12);
const NEWS: Color32 = Color32::from_rgb(0x1b, 0x21, 0x2a);
/// Copying a longer message gives the rest.
const MAX_LINES: usize = 12;

pub fn show(context: &Context, free: Rect, app: &mut App) {
    let area = |name: &str, pivot: Align2, at: egui::Pos2| {
        egui::Area::new(egui::Id::new(name)).pivot(pivot).fixed_pos(at).fade_in(false)
    };
    let question = app.session.as_ref().and_then(|session| session.editor.conflict()).map(describe);
    area("troubles", Align2::LEFT_TOP, free.shrink(10.0).left_top()).show(context, |ui| {
        ui.set_max_width(free.width() - 40.0);
        for trouble in app.troubles().into_iter().filter(|trouble| trouble.is_some()) {
            banner(ui, FAILURE, |ui| failure(ui, trouble));
        }
        if let Some(question) = question {
            banner(ui, QUESTION, |ui| conflict(ui, question, app));
        } else if app.offer.is_some() {
            banner(ui, QUESTION, |ui| offer(ui, app));
        }
        if let Some(what) = app.doing() {
            banner(ui, NEWS, |ui| ui.label(format!("{what}…")));
        }
    });
    if let Some((message, _)) = &app.notice {
        area("notice", Align2::LEFT_BOTTOM, free.shrink(10.0).left_bottom())
            .order(egui::Order::Tooltip)
            .interactable(false)
            .show(context, |ui| {
                ui.set_max_width(free.width() - 40.0);
                banner(ui, NEWS, |ui| ui.label(excerpt(message)));
            });
    }
}

fn failure(ui: &mut Ui, trouble: &mut Option<String>) {
    let Some(message) = trouble.clone() else { return };
    ui.label(excerpt(&message));
    ui.horizontal(|ui| {
        if ui.small_button("Copy").clicked() {
            ui.ctx().copy_text(message);
        }
        trouble.take_if(|_| ui.small_button("Dismiss").clicked());
    });
}

fn banner<T>(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui) -> T) {
    egui::Frame::new().fill(fill).corner_radius(5).inner_margin(10).show(ui, contents);
}

fn excerpt(message: &str) -> RichText {
    let more = message.lines().nth(MAX_LINES).map(|_| "…");
    RichText::new(message.lines().take(MAX_LINES).chain(more).collect::<Vec<_>>().join("\n"))
        .monospace()
        .color(Color32::WHITE)
}

fn offer(ui: &mut Ui, app: &mut App) {
    let Some(offer) = &app.offer else { return };
    let age = match offer.age_seconds() as u64 / 60 {
        0..2 => "a moment".into(),
        minutes @ 2..120 => format!("{minutes} minutes"),
        minutes @ 120..2880 => format!("{} hours", minutes / 60),
        minutes => format!("{} days", minutes / 1440),
    };
    let is_on_disk = app.session.as_ref().is_some_and(|session| session.editor.is_on_disk);
    let map = if is_on_disk { "this map" } else { file_name(offer.name()) };
    ui.colored_label(Color32::WHITE, format!("Edits to {map} from {age} ago were never saved."));
    ui.horizontal(|ui| {
        for (label, restores) in [("Restore them", true), ("Discard them", false)] {
            if widgets::is_meant(&ui.button(label)) {
                app.answer_offer(restores);
            }
        }
    });
}

fn describe(clashes: &[String]) -> String {
    match clashes {
        [] => "The file changed on disk, and your unsaved edits do not fit it.".into(),
        [one] => format!("Both the file on disk and your unsaved edits change {one}."),
        [first, rest @ ..] => {
            format!("Both the file on disk and your unsaved edits change {first}, and {} more.", rest.len())
        }
    }
}

fn conflict(ui: &mut Ui, question: String, app: &mut App) {
    ui.colored_label(Color32::WHITE, question);
    ui.colored_label(Color32::WHITE, "Undo brings back the version that you do not choose.");
    ui.horizontal(|ui| {
        for (label, keep_mine) in [("Keep my edits", true), ("Take the file's version", false)] {
            if ui.button(label).clicked() {
                app.attempt(|session| {
                    session.with_editor(|editor| {
                        editor.resolve(keep_mine);
                        Ok(())
                    })
                });
            }
        }
    });
}
