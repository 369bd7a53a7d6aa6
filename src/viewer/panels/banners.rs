//! Messages over the map. They neither dim it nor move it.

use egui::{Align2, Color32, Context, Rect, RichText, Ui};

use crate::viewer::app::App;

const FAILURE: Color32 = Color32::from_rgb(0x6e, 0x1c, 0x1c);
const QUESTION: Color32 = Color32::from_rgb(0x5e, 0x47, 0x12);
const NEWS: Color32 = Color32::from_rgb(0x1b, 0x21, 0x2a);
/// Standard error has the rest of a longer message.
const MAX_LINES: usize = 12;

pub fn show(context: &Context, free: Rect, app: &mut App) {
    let area = |name: &str, pivot: Align2, at: egui::Pos2| {
        egui::Area::new(egui::Id::new(name)).pivot(pivot).fixed_pos(at).fade_in(false)
    };
    let has_conflict = app.session.as_ref().is_some_and(|session| session.editor.has_conflict());
    area("troubles", Align2::LEFT_TOP, free.shrink(10.0).left_top()).show(context, |ui| {
        ui.set_max_width(free.width() - 40.0);
        for trouble in app.troubles() {
            banner(ui, FAILURE, |ui| ui.label(excerpt(trouble)));
        }
        if has_conflict {
            banner(ui, QUESTION, |ui| conflict(ui, app));
        } else if app.session.is_none() && app.map_files.trouble.is_none() {
            banner(ui, NEWS, |ui| ui.label("Loading…"));
        }
    });
    if let Some((message, is_failure, _)) = &app.notice {
        area("notice", Align2::LEFT_BOTTOM, free.shrink(10.0).left_bottom())
            .order(egui::Order::Tooltip)
            .interactable(false)
            .show(context, |ui| {
                ui.set_max_width(free.width() - 40.0);
                banner(ui, if *is_failure { FAILURE } else { NEWS }, |ui| ui.label(excerpt(message)));
            });
    }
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

fn conflict(ui: &mut Ui, app: &mut App) {
    ui.colored_label(Color32::WHITE, "The file changed on disk, and your unsaved edits do not fit it.");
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
