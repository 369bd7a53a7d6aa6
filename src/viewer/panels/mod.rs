//! The widgets. They show the app's state and give it commands, and hold none of the map themselves.

mod banners;
mod bridge;
mod canvas;
mod dialogs;
mod fonts;
mod form;
mod input;
mod inspector;
mod keys;
mod layout;
mod legend;
mod marks;
mod options;
mod search;
mod sidebar;
mod timeline;
mod toolbar;
mod track;
mod widgets;

use egui::Color32;
use marchland::{
    CountryId, Faults, Font,
    glam::{Vec2, vec2},
};

pub use self::bridge::Bridge;
use super::{app::App, session::Pointer};

/// In a window narrower than this, the side panel is shut at first, and opens below the map.
const NARROW: f32 = 700.0;

/// What the panels leave for the map.
#[derive(Default)]
pub struct Layout {
    pub corner_px: Vec2,
    pub size_px: Vec2,
    /// Whether the user is doing something, or a widget is moving.
    pub is_attended: bool,
    pub is_typing: bool,
}

#[derive(Default)]
pub struct Panels {
    is_hidden: bool,
    shows_seeds: bool,
    /// Whether to show the side panel, once the user has said.
    wants_sidebar: Option<bool>,
    search: search::Search,
    form: form::Form,
    /// The countries in the order of their names, and what that order is for.
    countries: Option<((u64, usize), Vec<CountryId>)>,
    /// Those of the style that the panels have.
    fonts: Option<Vec<Font>>,
    postponed: Option<keys::Command>,
    /// Whether the next pass is to leave the field that is being typed in.
    ends_typing: bool,
    /// Whether the last pass ended in a field.
    was_typing: bool,
    legend: Option<legend::Legend>,
    /// What the renderer's groups were made from: the grouping, a showing of the stage, and a style.
    grouped: Option<(String, [u64; 2])>,
    /// Where the cursor last was over the map.
    pointer: Option<Pointer>,
    /// Whether the province there is to light up.
    hovers: bool,
    /// For one showing of the stage and one style, the warning about fonts, and the map's own.
    warnings: Option<([u64; 2], Option<String>, Faults)>,
    frame_seconds: f64,
}

impl Panels {
    pub fn new(context: &egui::Context) -> Self {
        context.options_mut(|options| {
            options.line_scroll_speed = 40.0;
            options.zoom_with_keyboard = false;
            // One slow frame between a press and its release must not lose the click.
            options.input_options.max_click_duration = f64::INFINITY;
        });
        context.set_theme(egui::Theme::Dark);
        context.style_mut(|style| {
            style.visuals.panel_fill = Color32::from_rgb(0x1b, 0x21, 0x2a);
            style.visuals.window_fill = style.visuals.panel_fill;
            style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(200);
            style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(215);
            // Weak text is faded toward this.
            style.visuals.widgets.noninteractive.weak_bg_fill = Color32::from_gray(110);
            style.interaction.selectable_labels = false;
            style.spacing.item_spacing = egui::vec2(8.0, 5.0);
        });
        Self::default()
    }

    fn shows_sidebar(&self, context: &egui::Context) -> bool {
        self.wants_sidebar.unwrap_or(context.screen_rect().width() >= NARROW)
    }

    fn bars(&mut self, context: &egui::Context, app: &mut App) {
        let screen = context.screen_rect().size();
        if self.is_hidden {
            let corner = egui::Area::new("show".into()).anchor(egui::Align2::RIGHT_TOP, [-16.0, 16.0]);
            self.is_hidden =
                !corner.show(context, |ui| ui.button("☰").on_hover_text("Show the panels (H)").clicked()).inner;
            return;
        }
        egui::TopBottomPanel::top("toolbar").show(context, |ui| toolbar::show(ui, self, app));
        egui::TopBottomPanel::bottom("timeline").show(context, |ui| timeline::show(ui, self, app));
        if self.shows_sidebar(context) && screen.x < NARROW.min(screen.y) {
            egui::TopBottomPanel::bottom("low sidebar")
                .exact_height(0.4 * screen.y)
                .show(context, |ui| sidebar::show(ui, true, self, app));
        } else if self.shows_sidebar(context) {
            let panel =
                egui::SidePanel::right("sidebar").default_width(250.0).width_range(220.0..=(screen.x / 2.0).max(220.0));
            panel.show(context, |ui| sidebar::show(ui, screen.y < 450.0, self, app));
        }
    }

    pub fn run(&mut self, bridge: &mut Bridge, app: &mut App) -> Layout {
        let of_style = &app.screen.renderer().style().fonts;
        if self.fonts.as_ref().is_none_or(|own| {
            own.iter().map(|it| it.bytes().as_ptr()).ne(of_style.iter().map(|it| it.bytes().as_ptr()))
        }) {
            fonts::set(bridge.context(), self.fonts.insert(of_style.clone()));
        }
        let mut layout = Layout::default();
        bridge.run(|context| {
            if app.has_quit {
                return;
            }
            if std::mem::take(&mut self.ends_typing) {
                context.memory_mut(egui::Memory::stop_text_input);
            }
            keys::handle(context, self, app);
            app.session.iter_mut().for_each(|session| session.editor.draft = None);
            self.bars(context, app);
            let free = context.available_rect();
            egui::CentralPanel::default().frame(egui::Frame::NONE).show(context, |ui| canvas::show(ui, self, app));
            let session = app.session.as_mut().filter(|_| !self.is_hidden);
            let below_options = session.map_or(free, |session| options::show(context, free, session));
            banners::show(context, below_options, app);
            dialogs::show(context, app);
            // These hold ids, so they come after all that can change the map.
            legend::regroup(self, app);
            legend::show(context, free, self, app);
            let hovered = self.pointer.filter(|_| self.hovers).zip(app.session.as_ref());
            app.screen.hover =
                hovered.and_then(|(pointer, session)| session.stage.map().province_at(pointer.map_pos)).into();

            let px = |point: egui::Pos2| (vec2(point.x, point.y) * context.pixels_per_point()).round();
            let has_input = context
                .input(|input| !input.events.is_empty() || !input.keys_down.is_empty() || input.pointer.any_down());
            self.was_typing = context.wants_keyboard_input();
            layout = Layout {
                corner_px: px(free.min),
                size_px: px(free.max) - px(free.min),
                is_typing: self.was_typing,
                is_attended: has_input || context.requested_repaint_last_pass(),
            };
        });
        layout
    }

    /// Acts on the input that has come, and on what was typed without Enter, so that the app has every edit.
    pub fn finish_input(&mut self, bridge: &mut Bridge, app: &mut App) {
        self.run(bridge, app);
        self.ends_typing = true;
        self.run(bridge, app);
    }

    /// Counts a frame in which the map moved toward the frame time.
    pub fn count_frame(&mut self, seconds: f64) {
        self.frame_seconds += (seconds - self.frame_seconds) * (0.05 + seconds).min(1.0);
    }
}
