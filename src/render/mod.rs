//! The renderer: one module and one shader a pass. `ARCHITECTURE.md` follows a frame through them.

mod cells;
mod composite;
mod distance_field;
mod edge_field;
mod fronts;
mod inspection;
pub(crate) mod label_field;
pub(crate) mod look;
pub(crate) mod marks;
mod passes;
mod plots;
pub(crate) mod scene;
mod snapshot;
pub(crate) mod view;

use glam::IVec2;

pub use inspection::Inspection;
pub use label_field::LabelFlood;
pub use marks::Highlight;
pub use snapshot::{Layer, Snapshot};
pub use view::View;

use self::{composite::Product, look::Look, marks::Marks, passes::Passes, scene::Scene};
use crate::{
    Error, Map, Result, Shaders, Style,
    gpu::{Format, Gpu, Surface, Target},
};

/// The most pixels in one picture: 8192 by 8192.
const MAX_PIXELS: u64 = 1 << 26;

/// Draws maps. It keeps what it has uploaded of the last map that it drew, so give each map a renderer of its own.
///
/// ```no_run
/// # use macroquad::prelude::*;
/// # use marchland::{Map, Renderer, Style};
/// # async fn game(camera: Camera2D) -> marchland::Result<()> {
/// let map = Map::open("world.ron")?;
/// let mut renderer = Renderer::new(Style::default())?;
/// loop {
///     set_camera(&camera);
///     renderer.draw(&map, get_time())?;
///     next_frame().await;
/// }
/// # }
/// ```
pub struct Renderer {
    gpu: Gpu,
    style: Style,
    marks: Marks,
    inspection: Option<Inspection>,
    scene: Scene,
    /// Compiled for the style and the geometry when they are first drawn.
    passes: Option<Passes>,
}

impl Renderer {
    /// A renderer for macroquad's window. It must be made in macroquad's main loop.
    ///
    /// # Errors
    /// Refuses a style with numbers out of range, and says what is needed if OpenGL is too old.
    pub fn new(style: Style) -> Result<Self> {
        Self::with_gpu(&Gpu::macroquad()?, style)
    }

    /// A renderer for any context, such as one with no window.
    ///
    /// # Errors
    /// Refuses a style with numbers out of range.
    pub fn with_gpu(gpu: &Gpu, style: Style) -> Result<Self> {
        style.validate()?;
        Ok(Self {
            gpu: gpu.clone(),
            style,
            marks: Marks::default(),
            inspection: None,
            scene: Scene::new(gpu)?,
            passes: None,
        })
    }

    /// The style in use.
    pub fn style(&self) -> &Style {
        &self.style
    }

    /// Changes the style. If that turns an effect on or off, the next frame compiles shaders.
    ///
    /// # Errors
    /// Refuses a style with numbers out of range, and keeps the old one.
    pub fn set_style(&mut self, style: Style) -> Result<()> {
        style.validate()?;
        if look::defines(&style) != look::defines(&self.style) {
            self.passes = None;
        }
        self.style = style;
        Ok(())
    }

    /// Compiles other text for the shaders. It serves every renderer on this [`Gpu`] from its next compilation on.
    ///
    /// # Errors
    /// Gives the driver's messages if they do not compile, and keeps the shaders that did.
    pub fn set_shaders(&mut self, shaders: Shaders) -> Result<()> {
        let last_good = self.gpu.replace_shaders(shaders);
        let geometry_defines = self.passes.as_ref().map_or(&[][..], |passes| passes.geometry_defines);
        let compiled = Passes::compile(&self.gpu, &self.style, geometry_defines).and_then(|passes| {
            passes.composite.check_others()?;
            Ok(passes)
        });
        self.passes = Some(compiled.inspect_err(|_| drop(self.gpu.replace_shaders(last_good)))?);
        Ok(())
    }

    /// Draws `map` as it is at `time`, through macroquad's current camera, whose world units are map units.
    ///
    /// It lands above what has been drawn so far and below what is drawn next, in the camera's viewport and target.
    ///
    /// # Errors
    /// Refuses a time that is not finite, a camera that shows no area, and a viewport too large for the GPU.
    pub fn draw(&mut self, map: &Map, time: f64) -> Result<()> {
        let canvas = self.gpu.macroquad_canvas()?;
        self.draw_to(canvas.surface, map, time, &View::of_canvas(&canvas), Layer::Map)
    }

    /// Like [`Renderer::draw`], but shows `view` in place of what the camera sees, from the viewport's top left corner.
    ///
    /// # Errors
    /// As for [`Renderer::draw`].
    pub fn draw_view(&mut self, map: &Map, time: f64, view: &View) -> Result<()> {
        let surface = self.gpu.macroquad_canvas()?.surface;
        // macroquad shows a render target's first row at the top, and GL shows the window's at the bottom.
        if surface.pass.is_some() {
            return self.draw_to(Surface { size: view.size, ..surface }, map, time, view, Layer::Map);
        }
        let corner = surface.corner + IVec2::Y * (surface.size.y as i32 - view.size.y as i32);
        self.draw_to(Surface { corner, size: view.size, ..surface }, map, time, &view.flipped(), Layer::Map)
    }

    /// Draws one frame off screen and reads a layer of it back. It waits for the GPU.
    ///
    /// # Errors
    /// As for [`Renderer::draw`].
    pub fn snapshot(&mut self, map: &Map, time: f64, view: &View, layer: Layer) -> Result<Snapshot> {
        if view.size.min_element() == 0 {
            return Ok(Snapshot { size: view.size, pixels: Vec::new() });
        }
        refuse_oversize(view)?;
        let mut target = Target::new(&self.gpu, Format::Rgba8);
        target.resize(view.size)?;
        target.clear();
        self.draw_to(target.surface(), map, time, view, layer)?;
        let mut snapshot = Snapshot { size: view.size, pixels: target.read() };
        if layer == Layer::Map {
            snapshot.unpremultiply();
        }
        Ok(snapshot)
    }

    /// Draws a frame. The rows of `view` are in the order of those of `surface`.
    pub(crate) fn draw_to(&mut self, surface: Surface, map: &Map, time: f64, view: &View, layer: Layer) -> Result<()> {
        if view.size.min_element() == 0 {
            return Ok(());
        }
        refuse_oversize(view)?;
        let inspection = self.inspection.filter(|_| layer == Layer::Map);
        let product = inspection.map_or(Product::Layer(layer), Product::Inspection);
        let look = Look::new(&self.style, map, &self.marks, view.pixel_ratio, product.least_reach_px());
        let shot = self.scene.prepare(map, &self.marks, time, view, look.reach_px())?;
        let passes = match &mut self.passes {
            Some(passes) if passes.geometry_defines == shot.cells.defines() => passes,
            stale => stale.insert(Passes::compile(&self.gpu, &self.style, shot.cells.defines())?),
        };
        passes.fields.labels.pass_limit = inspection.map_or(usize::MAX, Inspection::pass_limit);
        passes.fields.run(&shot, &look)?;
        passes.composite.run(surface, product, &shot, &look, &passes.fields)
    }
}

pub(crate) fn refuse_oversize(view: &View) -> Result<()> {
    let (width, height) = view.size.into();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Error::Argument(format!("a picture of {width}x{height} is past the limit of {MAX_PIXELS} pixels")));
    }
    if !(0.1..=8.0).contains(&view.pixel_ratio) {
        return Err(Error::Argument(format!("the pixel ratio is {}, and must be from 0.1 to 8", view.pixel_ratio)));
    }
    Ok(())
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("style", &self.style).finish_non_exhaustive()
    }
}
