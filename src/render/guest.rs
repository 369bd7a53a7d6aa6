//! Drawing inside a macroquad frame: through its camera, into its target, between its own draws.

use glam::{DVec2, IVec2, Vec2};
use macroquad::{
    camera::Camera2D,
    texture::RenderTarget,
    window::{screen_height, screen_width},
};

use super::{Layer, Renderer, View};
use crate::{Error, Map, Result, context::Canvas, gpu::Surface};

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

impl Renderer {
    /// Draws `map` as it is at `time`, through macroquad's current camera, whose world units are map units.
    ///
    /// It lands above what has been drawn so far and below what is drawn next, in the camera's viewport and target.
    ///
    /// # Errors
    /// Refuses a time that is not finite, a camera that shows no area or has perspective, and a viewport too large for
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
        if canvas.clip_from_world.row(3).truncate() != glam::Vec3::ZERO {
            return Err(Error::Camera(
                "the camera has perspective: use `draw_into`, and put the texture on a mesh".into(),
            ));
        }
        self.draw_to(canvas.surface, map, time, &View::of_canvas(&canvas), layer)
    }

    /// Like [`Renderer::draw`], but shows `view` in place of what the camera sees, from the viewport's top left corner.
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

    /// Fills `target` with the whole map, whatever the camera is, for a table or a globe in 3D. Texture coordinates
    /// run from the map's top left corner, and colours are premultiplied by their alpha.
    ///
    /// # Errors
    /// As for [`Renderer::draw`].
    pub fn draw_into(&mut self, target: &RenderTarget, map: &Map, time: f64) -> Result<()> {
        self.begin_live_frame()?;
        let (pass, size) = (Some(target.render_pass.raw_miniquad_id()), target.texture.size().as_uvec2());
        self.gpu.clear(pass);
        let view = View::of_rect(DVec2::ZERO, map.size().into(), size);
        self.draw_to(Surface { pass, corner: IVec2::ZERO, size }, map, time, &view, Layer::Map)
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
