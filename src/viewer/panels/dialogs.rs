//! Questions that wait for an answer, and the help.

use egui::{Context, Key, KeyboardShortcut, Ui};
use marchland::generate;

use super::{keys::commands, widgets};
use crate::viewer::{
    app::{App, Dialog},
    host::IS_PAGE,
    opening::file_name,
    session::{Editor, Tool},
};

const GESTURES: [(&str, &str); 8] = [
    ("Drag, arrows, W A S D", "Pan. With a tool, drag with the middle or right button."),
    ("Wheel, + and -", "Zoom. Shift with the wheel or a trackpad pans."),
    ("Ctrl+drag, Shift+arrows", "Turn and tilt"),
    ("Ctrl+C", "Copy the cursor's position as RON"),
    ("Two fingers", "Pan, and pinch to zoom"),
    ("Esc", "Give up a stroke, or select nothing"),
    ("Drop files", "Open a map or a style, or import"),
    ("Save in your editor", "The map and the style reload"),
];

pub fn show(context: &Context, app: &mut App) {
    let Some(mut dialog) = app.dialog.clone() else { return };
    let modal = egui::Modal::new(egui::Id::new(std::mem::discriminant(&dialog)))
        .frame(egui::Frame::popup(&context.style()).inner_margin(16));
    let answer = modal.show(context, |ui| {
        let is_help = matches!(dialog, Dialog::Help);
        ui.set_width((context.screen_rect().width() - 50.0).clamp(100.0, if is_help { 680.0 } else { 420.0 }));
        let answer = ask(ui, &mut dialog, app);
        ui.button(if is_help { "Close" } else { "Cancel" }).clicked().then_some(Answer::Cancel).or(answer)
    });
    app.dialog = Some(dialog.clone()).filter(|_| !answer.should_close());
    match (answer.inner, dialog) {
        (None, _) => {}
        (Some(Answer::Yes), Dialog::World(options)) => {
            let countries = options.countries.min(options.provinces);
            app.dialog = None;
            app.generate(generate::Options { countries, ..options });
        }
        (Some(Answer::Yes), Dialog::Unsaved(departure)) => app.ask_to_save(Some(departure)),
        (Some(Answer::No), Dialog::Unsaved(departure)) => app.depart(departure),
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
        Dialog::Choosing(_) => {
            ui.heading("Choose in the file dialog");
            return None;
        }
        Dialog::World(options) => {
            world(ui, options);
            ("Make it", true)
        }
        Dialog::Unsaved(_) => {
            ui.heading(format!("{} is not saved", file_name(app.session.as_ref()?.editor.document().name())));
            let (saves, discards) = (ui.button("Save it").clicked(), ui.button("Go on without saving").clicked());
            return (saves || has_entered).then_some(Answer::Yes).or(discards.then_some(Answer::No));
        }
        Dialog::Overwrite { name, .. } => {
            ui.heading(format!("{name} has changed on disk"));
            ui.label("It holds changes that are not in this window, and saving would lose them.");
            ("Overwrite it", false)
        }
    };
    (ui.button(yes).clicked() || (is_safe && has_entered)).then_some(Answer::Yes)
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
        (1..).zip(Tool::ALL).map(|(number, tool)| (format!("{number}: {}", tool.name()), tool.usage().to_owned()));
    let commands = Vec::from_iter(commands().map(|(_, name, modifiers, key)| {
        (ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key)), name.to_owned())
    }));
    let height = (ui.ctx().screen_rect().height() - 130.0).max(60.0);
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    widgets::list(height).show(ui, |ui| {
        let widest = ui.ctx().screen_rect().width() - 200.0;
        egui::Grid::new("keys").spacing([18.0, 2.0]).max_col_width(widest.max(100.0)).show(ui, |ui| {
            for (keys, action) in gestures.chain(tools).chain(commands) {
                ui.strong(keys);
                ui.add(egui::Label::new(action).wrap());
                ui.end_row();
            }
        });
        if IS_PAGE {
            ui.weak("The fonts' licences are in licences.txt, beside this page.");
        }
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
