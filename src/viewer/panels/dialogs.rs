//! Questions that wait for an answer, and the help.

use std::path::{Path, PathBuf};

use egui::{Context, Key, KeyboardShortcut, Ui};
use marchland::generate;

use super::keys::COMMANDS;
use crate::viewer::{
    app::{App, Departure, Dialog},
    session::{Editor, Tool},
};

const GESTURES: [(&str, &str); 7] = [
    ("Drag, arrows, W A S D", "Pan. With a tool, drag with the middle or right button."),
    ("Wheel, + and -", "Zoom. Shift with the wheel or a trackpad pans."),
    ("Ctrl+drag, Shift+arrows", "Turn and tilt"),
    ("Ctrl+C", "Copy the cursor's position as RON"),
    ("Esc", "Select nothing"),
    ("Drop a file", "Open a map or a style"),
    ("Save in your editor", "The map and the style reload"),
];

pub fn show(context: &Context, app: &mut App) {
    let Some(mut dialog) = app.dialog.clone() else { return };
    let modal = egui::Modal::new(egui::Id::new(std::mem::discriminant(&dialog)))
        .frame(egui::Frame::popup(&context.style()).inner_margin(16));
    let answer = modal.show(context, |ui| {
        ui.set_width(
            if matches!(dialog, Dialog::Help) { 680.0_f32 } else { 420.0 }
                .min(context.screen_rect().width() - 50.0)
                .max(100.0),
        );
        let answer = ask(ui, &mut dialog, app);
        if ui.button(if matches!(dialog, Dialog::Help) { "Close" } else { "Cancel" }).clicked() {
            Some(Answer::Cancel)
        } else {
            answer
        }
    });
    app.dialog = Some(dialog.clone()).filter(|_| !answer.should_close());
    match (answer.inner, dialog) {
        (None, _) => {}
        (Some(Answer::Yes), Dialog::Open { path }) => {
            app.dialog = None;
            app.open(path.trim().into());
        }
        (Some(Answer::Yes), Dialog::World(options)) => {
            let countries = options.countries.min(options.provinces);
            app.ask_to(Departure::World(generate::Options { countries, ..options }));
        }
        (Some(Answer::Yes), Dialog::Unsaved(departure)) => app.ask_to_save(Some(departure)),
        (Some(Answer::No), Dialog::Unsaved(departure)) => app.depart(departure),
        (Some(Answer::Yes), Dialog::SaveAs { path, then }) => app.save_as(&map_path(&path), then),
        (Some(Answer::Yes), Dialog::Overwrite { then, .. }) => app.save(Editor::save, then),
        _ => app.dialog = None,
    }
}

enum Answer {
    Yes,
    No,
    Cancel,
}

fn ask(ui: &mut Ui, dialog: &mut Dialog, app: &App) -> Option<Answer> {
    let has_entered = ui.input(|input| input.key_pressed(Key::Enter));
    // What cannot be taken back needs a click.
    let (yes, is_safe) = match dialog {
        Dialog::Help => {
            help(ui);
            return None;
        }
        Dialog::Open { path } => {
            path_field(ui, "Open a map or a style", path);
            ("Open", true)
        }
        Dialog::World(options) => {
            world(ui, options);
            ("Make it", true)
        }
        Dialog::Unsaved(_) => {
            ui.heading(format!("{} has unsaved edits", app.session.as_ref()?.editor.document().name()));
            let (saves, discards) = (ui.button("Save them").clicked(), ui.button("Discard them").clicked());
            return (saves || has_entered).then_some(Answer::Yes).or(discards.then_some(Answer::No));
        }
        Dialog::SaveAs { path, .. } => {
            path_field(ui, "Save the map as", path);
            if path.trim().is_empty() {
                return None;
            }
            if map_path(path).exists() { ("Replace the file that is there", false) } else { ("Save", true) }
        }
        Dialog::Overwrite { name, .. } => {
            ui.heading(format!("{name} has changed on disk"));
            ui.label("It holds changes that are not in this window, and saving would lose them.");
            ("Overwrite it", false)
        }
    };
    (ui.button(yes).clicked() || (is_safe && has_entered)).then_some(Answer::Yes)
}

fn map_path(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim());
    if path.extension().is_none() { path.with_extension("ron") } else { path.to_owned() }
}

fn path_field(ui: &mut Ui, heading: &str, path: &mut String) {
    ui.heading(heading);
    ui.weak(format!("A path, from {}", std::env::current_dir().unwrap_or_default().display()));
    let id = egui::Id::new("path");
    ui.memory_mut(|memory| memory.request_focus(id));
    ui.add(egui::TextEdit::singleline(path).id(id).hint_text("world.ron").desired_width(f32::INFINITY));
}

fn world(ui: &mut Ui, options: &mut generate::Options) {
    ui.heading("A new world");
    ui.add(egui::Slider::new(&mut options.provinces, 10..=5000).logarithmic(true).text("provinces"));
    // On the way to typing 1000 provinces there are 10, which must not lower the countries for good.
    let mut countries = options.countries.min(options.provinces);
    let slider = egui::Slider::new(&mut countries, 1..=options.provinces.min(200)).logarithmic(true).text("countries");
    if ui.add(slider).changed() {
        options.countries = countries;
    }
    ui.horizontal(|ui| {
        ui.add(egui::DragValue::new(&mut options.seed).prefix("seed "));
        if ui.button("Another").clicked() {
            options.seed = (ui.input(|input| input.time) * 1e4) as u64 % 1_000_000;
        }
        ui.checkbox(&mut options.wrap, "East joins west");
    });
}

fn help(ui: &mut Ui) {
    ui.heading("Marchland");
    let gestures = GESTURES.into_iter().map(|(keys, action)| (keys.to_owned(), action.to_owned()));
    let tools =
        (1..).zip(Tool::ALL).map(|(number, tool)| (format!("{number}: {}", tool.words().0), tool.words().1.to_owned()));
    let commands = COMMANDS.map(|(_, name, modifiers, key)| {
        (ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key)), name.to_owned())
    });
    let height = (ui.ctx().screen_rect().height() - 130.0).max(60.0);
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    egui::ScrollArea::both().auto_shrink([false, true]).max_height(height).min_scrolled_height(height).show(ui, |ui| {
        egui::Grid::new("keys").spacing([18.0, 2.0]).show(ui, |ui| {
            for (keys, action) in gestures.chain(tools).chain(commands) {
                ui.strong(keys);
                ui.label(action);
                ui.end_row();
            }
        });
    });
}

#[cfg(test)]
mod tests {
    use egui::{Event, Modifiers};

    use super::*;

    #[test]
    fn typing_a_thousand_provinces_leaves_the_countries_alone() {
        let (context, mut options) = (Context::default(), generate::Options { countries: 14, ..Default::default() });
        let press =
            |modifiers, key| vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }];
        let (tab, select_all) = (press(Modifiers::NONE, Key::Tab), press(Modifiers::COMMAND, Key::A));
        let digits = "1000".chars().map(|digit| vec![Event::Text(digit.into())]);
        for events in [vec![], tab.clone(), tab, vec![], select_all].into_iter().chain(digits) {
            let _ = context.run(egui::RawInput { events, ..Default::default() }, |context| {
                egui::CentralPanel::default().show(context, |ui| world(ui, &mut options));
            });
        }
        assert_eq!((options.provinces, options.countries), (1000, 14));
    }
}
