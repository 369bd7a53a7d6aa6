//! Rows of labelled fields, each of which makes an edit, and says beneath itself what is wrong with one.

use egui::{Color32, Id, Ui};
use marchland::{
    Error,
    edit::{Edit, Entry},
};

use super::widgets;

const LABEL_WIDTH: f32 = 72.0;
const FAULT: Color32 = Color32::from_rgb(0xff, 0x9a, 0x8c);

#[derive(Default)]
pub struct Form {
    /// What the text that is being typed would do.
    pub draft: Option<Edit>,
    /// The edit to make now, and its row.
    pub edit: Option<(Id, Edit)>,
    /// The row whose last edit was refused, and why.
    pub fault: Option<(Id, String)>,
    /// The editor's count of steps. Another, such as an undo, gives that up.
    pub steps: u64,
}

/// Why an edit was refused, without the line of a file that the user never typed.
pub fn cause(error: &anyhow::Error) -> String {
    match error.downcast_ref() {
        Some(Error::Invalid(faults)) => faults.listed.first().map(|fault| fault.message.clone()).unwrap_or_default(),
        _ => format!("{error:#}"),
    }
}

pub fn optional(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

pub fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.replace(',', ".").parse().map_err(|_| format!("`{text}` is not a number that fits here"))
}

/// The edit that makes `change` to a copy of `old`, and puts that in its place.
pub fn replacing<T: Clone>(old: &T, entry: fn(T) -> Entry, change: impl FnOnce(&mut T)) -> Edit {
    let mut new = old.clone();
    change(&mut new);
    Edit::Replace { old: entry(old.clone()), new: entry(new) }
}

/// Gives the field `label` the keys, with all its text selected.
pub fn offer_to_retype(ui: &Ui, label: &str) {
    use egui::text::{CCursor, CCursorRange};
    let (field, mut state) = (ui.id().with(label).with("field"), egui::text_edit::TextEditState::default());
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX))));
    state.store(ui.ctx(), field);
    ui.memory_mut(|memory| memory.request_focus(field));
}

impl Form {
    pub fn row(&mut self, ui: &mut Ui, label: &str, widget: impl FnOnce(&mut Ui) -> Option<Edit>) {
        self.lay_out(ui, label, |_, ui, _| widget(ui));
    }

    fn lay_out(&mut self, ui: &mut Ui, label: &str, widget: impl FnOnce(&mut Self, &mut Ui, Id) -> Option<Edit>) {
        let id = ui.id().with(label);
        let contents = |ui: &mut Ui| {
            ui.allocate_ui(egui::vec2(LABEL_WIDTH, 18.0), |ui| {
                ui.set_width(LABEL_WIDTH);
                ui.add(egui::Label::new(egui::RichText::new(label).weak()).truncate())
            });
            widget(self, ui, id)
        };
        let edit = ui.push_id(label, |ui| ui.horizontal(contents).inner).inner;
        self.answer(ui, id, edit);
    }

    fn answer(&mut self, ui: &mut Ui, id: Id, edit: Option<Edit>) {
        self.edit = edit.map(|edit| (id, edit)).or(self.edit.take());
        if let Some((_, cause)) = self.fault.as_ref().filter(|(row, _)| *row == id) {
            ui.add(egui::Label::new(egui::RichText::new(cause).color(FAULT)).wrap());
        }
    }

    /// One with no label, as wide as the panel.
    pub fn bare(&mut self, ui: &mut Ui, key: &str, widget: impl FnOnce(&mut Ui) -> Option<Edit>) {
        let edit = widget(ui);
        self.answer(ui, ui.id().with(key), edit);
    }

    /// A row that only tells.
    pub fn note(&mut self, ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
        self.row(ui, label, |ui| {
            contents(ui);
            None
        });
    }

    pub fn button(&mut self, ui: &mut Ui, label: &str, edit: impl FnOnce() -> Edit) {
        self.bare(ui, label, |ui| widgets::is_meant(&ui.button(label)).then(edit));
    }

    /// A field that shows `text`. If something else is typed, `edit` says what that does, and it is done once the field
    /// is left. What was refused stays in the field until it is mended, or given up with Esc.
    pub fn text(&mut self, ui: &mut Ui, label: &str, text: &str, edit: impl FnOnce(&str) -> Result<Edit, String>) {
        self.hinted(ui, [label, ""], text, edit);
    }

    /// The same, with a hint for when it is empty.
    pub fn hinted(
        &mut self,
        ui: &mut Ui,
        [label, hint]: [&str; 2],
        text: &str,
        edit: impl FnOnce(&str) -> Result<Edit, String>,
    ) {
        self.lay_out(ui, label, |form, ui, id| {
            let is_at_fault = |form: &Self| form.fault.as_ref().is_some_and(|(row, _)| *row == id);
            let (kept, field) = (ui.data_mut(|data| data.remove_temp::<(String, bool)>(id)), id.with("field"));
            let mut typed = kept
                .filter(|(_, was_typing)| *was_typing || is_at_fault(form))
                .map_or_else(|| text.into(), |kept| kept.0);
            let response =
                ui.add(egui::TextEdit::singleline(&mut typed).id(field).hint_text(hint).desired_width(f32::INFINITY));
            let is_given_up = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape));
            form.fault.take_if(|(row, _)| *row == id && (response.changed() || is_given_up));
            // A field that was only clicked in follows a change of `text`.
            if typed == text || is_given_up {
                return None;
            }
            let kept = (typed.clone(), response.has_focus());
            ui.data_mut(|data| data.insert_temp(id, kept));
            match Some(typed.trim()).filter(|typed| *typed != text).map(edit)? {
                Ok(edit) if response.lost_focus() => return Some(edit),
                Ok(edit) if response.has_focus() => form.draft = Some(edit),
                Err(cause) if response.lost_focus() => form.fault = Some((id, cause)),
                _ => {}
            }
            None
        });
    }
}
