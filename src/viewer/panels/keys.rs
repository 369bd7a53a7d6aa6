//! The commands that menus and keys share, and the keys of each.

use egui::{Context, Event, Key, KeyboardShortcut, Memory, Modifiers, Ui};
use marchland::{edit::Edit, generate};

use super::{Panels, widgets};
use crate::viewer::{
    app::{App, Departure, Dialog, Output},
    host::IS_PAGE,
    session::{Editor, Subject, Tool},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    New,
    NewWorld,
    Open,
    OpenMod,
    SaveAs,
    Save,
    Screenshot,
    ExportGeoJson,
    ExportSvg,
    Quit,
    Redo,
    Undo,
    Merge,
    Search,
    Fit,
    Globe,
    Play,
    Seeds,
    HidePanels,
    Help,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

/// A shortcut with Shift comes before the same without, which would match it too.
const COMMANDS: [(Command, &str, Modifiers, Key); 20] = [
    (Command::New, "New map", CTRL, Key::N),
    (Command::NewWorld, "New world…", CTRL, Key::G),
    (Command::OpenMod, "Open a mod's folder…", CTRL_SHIFT, Key::O),
    (Command::Open, "Open…", CTRL, Key::O),
    (Command::SaveAs, "Save as…", CTRL_SHIFT, Key::S),
    (Command::Save, "Save", CTRL, Key::S),
    (Command::Screenshot, "Screenshot", CTRL, Key::P),
    (Command::ExportSvg, "Export as SVG", CTRL_SHIFT, Key::E),
    (Command::ExportGeoJson, "Export as GeoJSON", CTRL, Key::E),
    (Command::Quit, "Quit", CTRL, Key::Q),
    (Command::Redo, "Redo", CTRL_SHIFT, Key::Z),
    (Command::Undo, "Undo", CTRL, Key::Z),
    (Command::Search, "Search", CTRL, Key::F),
    (Command::Merge, "Merge the provinces", Modifiers::NONE, Key::M),
    (Command::Fit, "Fit the map", Modifiers::NONE, Key::F),
    (Command::Globe, "Globe or plane", Modifiers::NONE, Key::G),
    (Command::Play, "Play or pause", Modifiers::NONE, Key::Space),
    (Command::Seeds, "Show the seeds", Modifiers::NONE, Key::E),
    (Command::HidePanels, "Hide the panels", Modifiers::NONE, Key::H),
    (Command::Help, "Help", Modifiers::NONE, Key::F1),
];
const TOOL_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

/// Those that there are here. A page is closed by its browser, which also asks where a download goes.
pub fn commands() -> impl Iterator<Item = (Command, &'static str, Modifiers, Key)> {
    COMMANDS.into_iter().filter(|(command, ..)| !(IS_PAGE && matches!(command, Command::Quit | Command::SaveAs)))
}

impl Command {
    pub fn run(self, context: &Context, panels: &mut Panels, app: &mut App) {
        match self {
            Self::New => app.ask_to(Departure::Empty),
            Self::NewWorld => app.dialog = Some(Dialog::World(generate::Options::default())),
            Self::Open | Self::OpenMod => app.pick(self == Self::OpenMod),
            Self::SaveAs => app.ask_where(Output::Map(None)),
            Self::ExportGeoJson => app.ask_where(Output::GeoJson),
            Self::ExportSvg => app.ask_where(Output::Svg),
            Self::Merge => app.attempt(|session| session.merger().map_or(Ok(()), |merger| session.edit(merger))),
            Self::Save => app.ask_to_save(None),
            Self::Screenshot => app.screenshot(),
            Self::Quit => app.ask_to(Departure::Quit),
            Self::Redo => app.attempt(|session| session.with_editor(Editor::redo)),
            Self::Undo => app.undo(),
            Self::Search => {
                panels.is_hidden = false;
                context.memory_mut(|memory| memory.request_focus(widgets::search_id()));
            }
            Self::Fit => app.session.iter_mut().for_each(|session| session.camera.fit()),
            Self::Globe => app.session.iter_mut().for_each(|session| session.camera.toggle_globe()),
            Self::Play => {
                app.session.iter_mut().for_each(|session| session.clock.toggle(session.editor.document().map()))
            }
            Self::Seeds => panels.shows_seeds ^= true,
            Self::HidePanels => panels.is_hidden ^= true,
            Self::Help => app.dialog = Some(Dialog::Help),
        }
    }

    /// An entry of a menu.
    pub fn button(self, ui: &mut Ui, panels: &mut Panels, app: &mut App) {
        let Some((_, name, modifiers, key)) = commands().find(|entry| entry.0 == self) else { return };
        let editor = app.session.as_ref().map(|session| &session.editor);
        let is_enabled = match self {
            Self::Undo => editor.is_some_and(Editor::can_undo),
            Self::Redo => editor.is_some_and(Editor::can_redo),
            Self::Merge => app.session.as_ref().is_some_and(|session| session.merger().is_some()),
            _ => true,
        };
        let button =
            egui::Button::new(name).shortcut_text(ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key)));
        if ui.add_enabled(is_enabled, button).clicked() {
            ui.close_menu();
            self.run(ui.ctx(), panels, app);
        }
    }
}

pub fn handle(context: &Context, panels: &mut Panels, app: &mut App) {
    let is_busy = app.session.as_ref().is_some_and(|session| session.tools.is_busy());
    let pressed = |modifiers: Modifiers, key: Key| context.input_mut(|input| input.consume_key(modifiers, key));
    panels.postponed.take_if(|_| !is_busy).into_iter().for_each(|command| command.run(context, panels, app));
    if pressed(Modifiers::NONE, Key::F1) && app.dialog.take_if(|dialog| matches!(dialog, Dialog::Help)).is_none() {
        app.dialog.get_or_insert(Dialog::Help);
    }
    // egui would count a popup as open even when the widget that it belongs to has gone.
    if context.memory(Memory::any_popup_open) && (app.dialog.is_some() || pressed(Modifiers::NONE, Key::Escape)) {
        context.memory_mut(Memory::close_popup);
    }
    if app.dialog.is_some() {
        return;
    }
    let is_typing = context.wants_keyboard_input();
    for (command, _, modifiers, key) in commands() {
        let belongs_to_field = modifiers.is_none() || matches!(command, Command::Undo | Command::Redo);
        if is_busy {
            // A stroke counts once the button is let go, and a save has to wait for that.
            if !belongs_to_field && pressed(modifiers, key) {
                panels.postponed = Some(command);
            }
        } else if !is_typing && pressed(modifiers, key) {
            command.run(context, panels, app);
        } else if !belongs_to_field && pressed(modifiers, key) {
            // What was typed counts once its field is left, which takes this frame.
            context.memory_mut(|memory| memory.stop_text_input());
            panels.postponed = Some(command);
        }
    }
    let (Some(session), false) = (&mut app.session, is_typing || is_busy) else { return };
    for (tool, key) in Tool::ALL.into_iter().zip(TOOL_KEYS) {
        session.tools.tool = if pressed(Modifiers::NONE, key) { tool } else { session.tools.tool };
    }
    // An Esc that leaves a field or shuts the search has done enough.
    if !panels.was_typing && !panels.search.is_open() && pressed(Modifiers::NONE, Key::Escape) {
        // egui has no other way to shut a menu.
        context.data_mut(|data| data.remove_by_type::<egui::menu::BarState>());
        // Esc gives up what was refused, and then the selection.
        session.selection.take_if(|_| panels.form.fault.is_none());
        panels.form.fault = None;
    }
    if let Some(pointer) = panels.pointer.filter(|_| context.input(|input| input.events.contains(&Event::Copy))) {
        let seed = pointer.seed(session.map());
        let text = format!("({}, {})", seed.x, seed.y);
        app.tell(format!("Copied {text}"));
        context.copy_text(text);
    }
    if pressed(Modifiers::NONE, Key::Delete) {
        app.attempt(|session| match session.selection.take_if(|subject| matches!(subject, Subject::Entry(_))) {
            Some(Subject::Entry(entry)) => session.edit(Edit::Remove(entry)),
            _ => Ok(()),
        });
    }
    if pressed(CTRL, Key::Y) {
        Command::Redo.run(context, panels, app);
    }
}
