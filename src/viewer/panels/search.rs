//! The search field, and the matches that drop from it.

use egui::{Key, Modifiers, Ui};

use super::widgets::search_id;
use crate::viewer::session::{Matches, Session};

const LIST_WIDTH: f32 = 280.0;

#[derive(Default)]
pub struct Search {
    query: String,
    /// With the query and the showing of the stage that they are for.
    matches: (String, u64, Matches),
    /// The place of the match that Enter takes.
    marked: usize,
}

impl Search {
    pub fn is_open(&self) -> bool {
        !self.query.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let pressed = |key: Key| self.is_open() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (step, is_closed) =
            (isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp)), pressed(Key::Escape));
        let field = egui::TextEdit::singleline(&mut self.query).id(search_id()).hint_text("Search");
        let field = ui.add(field.desired_width(ui.available_width().min(200.0) - 8.0));
        if is_closed {
            self.query.clear();
        }
        if self.query.trim().is_empty() {
            return;
        }
        if (&self.matches.0, self.matches.1) != (&self.query, session.stage.showings) {
            (self.matches, self.marked) =
                ((self.query.clone(), session.stage.showings, session.search(&self.query)), 0);
        }
        let Matches { best, more } = &self.matches.2;
        self.marked = (self.marked as isize + step).rem_euclid(best.len().max(1) as isize) as usize;
        let mut chosen =
            best.get(self.marked).filter(|_| field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)));
        let list =
            egui::Area::new(search_id().with("matches")).order(egui::Order::Foreground).pivot(egui::Align2::RIGHT_TOP);
        let list = list.fixed_pos(field.rect.right_bottom() + egui::vec2(4.0, 4.0)).show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(LIST_WIDTH.min(ui.ctx().screen_rect().width() - 30.0));
                for (place, found @ (_, name, notes)) in best.iter().enumerate() {
                    let mut text = egui::text::LayoutJob::default();
                    for part in [egui::RichText::new(format!("{name}  ")).strong(), egui::RichText::new(notes)] {
                        part.append_to(&mut text, ui.style(), egui::FontSelection::Default, egui::Align::Center);
                    }
                    let row =
                        egui::Button::new(text).truncate().frame(place == self.marked).selected(place == self.marked);
                    chosen = ui.add(row).clicked().then_some(found).or(chosen);
                }
                match (best.len(), more) {
                    (0, _) => drop(ui.weak("Nothing has such a name.")),
                    (_, 1..) => drop(ui.weak(format!("…and {more} more: type on"))),
                    _ => {}
                }
            })
        });
        let press = ui.input(|input| input.pointer.press_origin());
        if chosen.is_some() || press.is_some_and(|at| !field.rect.contains(at) && !list.response.rect.contains(at)) {
            chosen.into_iter().for_each(|found| session.go_to(found.0.clone()));
            self.query.clear();
        }
    }
}
