//! Drawing inside a macroquad frame: through its camera, into its target, between its own draws.

use glam::{DMat4, DVec2, DVec3, IVec2, Mat4, Vec2};
use macroquad::{
    camera::{Camera, Camera2D},
    texture::{RenderPass, RenderTarget},
    window::{screen_dpi_scale, screen_height, screen_width},
};

use super::{Layer, Renderer, View};
use crate::{Map, Result, context::Canvas, gpu::Surface};

/// However long ago the last frame was, a fade that has begun since then still shows.
const MOST_FADE_STEP_SECONDS: f32 = 0.15;

/// A camera that shows all of `map` in the window, north up. Change its `target` and `zoom` to look closer.
pub fn fit_camera(map: &Map) -> Camera2D {
    let window = Vec2::new(screen_width(), screen_height()).max(Vec2::ONE);
    Camera2D {
        target: map.size() / 2.0,
        zoom: 2.0 / window * (window / map.size()).min_element(),
        ..Camera2D::default()
    }
}

impl View {
    /// What a macroquad camera shows of the map's plane, in its viewport.
    pub fn of_camera(camera: &dyn Camera) -> Self {
        let target = camera.render_pass().map(|pass| pass.color_texture.size());
        let pixel_ratio = if target.is_some() { 1.0 } else { screen_dpi_scale() };
        let whole = target.unwrap_or_else(|| miniquad::window::screen_size().into()).as_uvec2();
        let size = camera
            .viewport()
            .map_or(whole, |(.., width, height)| IVec2::new(width, height).max(IVec2::ZERO).as_uvec2());
        let view = Self::of_clip(camera.matrix(), camera.depth_enabled(), size, pixel_ratio);
        if target.is_some() { view } else { view.flipped() }
    }
}

/// It draws in the window's top left corner.
impl Camera for View {
    fn matrix(&self) -> Mat4 {
        let scale = (DVec2::new(2.0, -2.0) / self.size.as_dvec2()).extend(1.0);
        (DMat4::from_translation(DVec3::new(-1.0, 1.0, 0.0)) * DMat4::from_scale(scale) * self.px_from_world())
            .as_mat4()
    }

    fn depth_enabled(&self) -> bool {
        self.lens.is_some()
    }

    fn render_pass(&self) -> Option<RenderPass> {
        None
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        let (size, window_height) = (self.size.as_ivec2(), miniquad::window::screen_size().1 as i32);
        Some((0, window_height - size.y, size.x, size.y))
    }
}

impl Renderer {
    /// Draws `map` as it is at `time`, through macroquad's current camera, whose world units are map units.
    ///
    /// It lands above what has been drawn so far and below what is drawn next, in the camera's viewport and target. To a
    /// `Camera3D` the map is the plane z = 0, to be seen from negative z. Its depth is written, so draw your pieces after it.
    ///
    /// # Errors
    /// Refuses a time that is not finite, a camera that shows no area, and a viewport too large for
    /// the GPU.
    pub fn draw(&mut self, map: &Map, time: f64) -> Result<()> {
        self.draw_layer(map, time, Layer::Map)
    }

    /// Like [`Renderer::draw`], for any layer. Draw [`Layer::Fields`] through a camera with a render target, and
    /// give its texture to a material that has [`FIELDS_GLSL`](crate::FIELDS_GLSL) in it.
    ///
    /// # Errors
    /// As for [`Renderer::draw`].
    pub fn draw_layer(&mut self, map: &Map, time: f64, layer: Layer) -> Result<()> {
        let canvas = self.begin_live_frame()?;
        let view = View::of_clip(canvas.clip_from_world, canvas.has_depth, canvas.surface.size, canvas.pixel_ratio);
        self.draw_to(canvas.surface, map, time, &view, layer)
    }

    /// Like [`Renderer::draw`], but shows `view` in place of what the camera sees, from the viewport's top left corner.
    /// This is how a globe is drawn.
    ///
    /// # Errors
    /// As for [`Renderer::draw`].
    pub fn draw_view(&mut self, map: &Map, time: f64, view: &View) -> Result<()> {
        let surface = self.begin_live_frame()?.surface;
        // macroquad shows a render target's first row at the top, and GL shows the window's at the bottom.
        if surface.pass.is_some() {
            return self.draw_to(Surface { size: view.size, ..surface }, map, time, view, Layer::Map);
        }
        let corner = surface.corner + IVec2::Y * (surface.size.y as i32 - view.size.y as i32);
        self.draw_to(Surface { corner, size: view.size, ..surface }, map, time, &view.flipped(), Layer::Map)
    }

    /// Fills `target` with the whole map, whatever the camera is, for any mesh of your own. Texture coordinates
    /// run from the map's top left corner, and colours are premultiplied by their alpha.
    ///
    /// # Errors
    /// As for [`Renderer::draw`].
    pub fn draw_into(&mut self, target: &RenderTarget, map: &Map, time: f64) -> Result<()> {
        self.begin_live_frame()?;
        let surface = Surface::of(target.render_pass.raw_miniquad_id(), target.texture.size().as_uvec2());
        self.gpu.clear(surface);
        let view = View::of_rect(DVec2::ZERO, map.size().into(), surface.size);
        self.draw_to(surface, map, time, &view, Layer::Map)
    }

    /// Where macroquad would draw next, in a frame whose fades run on its clock.
    fn begin_live_frame(&mut self) -> Result<Canvas> {
        let canvas = self.gpu.canvas()?;
        let now = macroquad::time::get_time();
        let seconds = (now - std::mem::replace(&mut self.drawn_at, now)) as f32;
        self.fade_step.get_or_insert(if seconds.is_finite() { seconds.min(MOST_FADE_STEP_SECONDS) } else { seconds });
        Ok(canvas)
    }
}
