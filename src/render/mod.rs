//! The renderer: one module and one shader a pass. `ARCHITECTURE.md` follows a frame through them.

mod controls;
pub(crate) mod frame;
mod guest;
pub(crate) mod names;
pub(crate) mod passes;

use self::{
    frame::{
        Frame,
        camera::{BLOCK, Camera},
        features::Features,
        fields::Fields,
        marks::Marks,
        plan::Plan,
        request::{Product, Request},
        sight::Sight,
        tables::Tables,
    },
    names::Names,
    passes::Passes,
};
pub use self::{
    frame::{
        fields::LabelFlood,
        groups::{Group, Groups},
        inspection::Inspection,
        layer::{FIELDS_GLSL, Layer, Snapshot},
        marks::Highlight,
        mode::MapMode,
        view::{Lens, View},
    },
    guest::fit_camera,
};
use crate::{
    Error, Map, Result, Style,
    gpu::{Format, Gpu, Surface, Target},
    map::ids::Revision,
    shaders::Shaders,
};

/// The most pixels in one picture: 8192 by 8192.
const MAX_PIXELS: u64 = 1 << 26;
/// A picture of more pixels than this is drawn in level strips, so that the fields need less memory.
const STRIP_PIXELS: u32 = 4_200_000;

/// Draws maps. It keeps what it has uploaded of the last map that it drew, so give each map a renderer of its own.
/// Two that draw the same map, as for a minimap, share one upload of its geometry.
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
    style_revision: Revision,
    marks: Marks,
    /// macroquad's time at the last frame, and how far the caller has asked fades to move in the next.
    drawn_at: f64,
    fade_step: Option<f32>,
    reuses_fields: bool,
    names: Names,
    inspection: Option<Inspection>,
    /// Made for the first map that is drawn.
    tables: Option<Tables>,
    fields: Fields,
    /// Compiled for the features that a frame needs, when it is drawn: for a plane, and for a globe.
    passes: [Option<Passes>; 2],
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
            style_revision: Revision::next(),
            drawn_at: f64::NEG_INFINITY,
            fade_step: None,
            reuses_fields: false,
            names: Names::new(gpu),
            marks: Marks::default(),
            inspection: None,
            tables: None,
            fields: Fields::new(gpu),
            passes: [None, None],
        })
    }

    /// The style in use.
    pub fn style(&self) -> &Style {
        &self.style
    }

    /// Changes the style. If that turns an effect on or off, the next frame compiles shaders. Otherwise only the
    /// first frame does, and the first that is tilted, on a globe or over terrain.
    ///
    /// # Errors
    /// Refuses a style with numbers out of range, and keeps the old one.
    pub fn set_style(&mut self, style: Style) -> Result<()> {
        style.validate()?;
        if style != self.style {
            (self.style, self.style_revision) = (style, Revision::next());
        }
        Ok(())
    }

    /// Compiles other text for the shaders. It serves every renderer on this [`Gpu`] from its next compilation on.
    ///
    /// # Errors
    /// Gives the driver's messages if they do not compile, and keeps the shaders that did.
    pub fn set_shaders(&mut self, shaders: Shaders) -> Result<()> {
        let last_good = self.gpu.replace_sources(shaders.0);
        let compiled = Passes::compile(&self.gpu, Features::new(&self.style, false)).and_then(|mut passes| {
            passes.composite.prepare(&self.gpu, true, true)?;
            self.names.recompile()?;
            // The shaders also say how tables are laid out.
            crate::shaders::uploader(&self.gpu)?;
            self.tables = None;
            Ok(passes)
        });
        self.passes = [Some(compiled.inspect_err(|_| drop(self.gpu.replace_sources(last_good)))?), None];
        Ok(())
    }

    /// Whether the next frame would differ from the last with nothing changed: something is fading or pulsing, or names
    /// are moving.
    pub fn is_fading(&self) -> bool {
        self.marks.modes.is_fading()
            || self.marks.highlights(&self.style).any(|(_, outline)| outline.pulse > 0.0)
            || self.names.is_moving()
            || self.tables.as_ref().is_some_and(|tables| tables.plots.powers.is_fading())
            || self.has_fronts_to_make()
    }

    pub(crate) fn has_fronts_to_make(&self) -> bool {
        self.tables.as_ref().is_some_and(|tables| tables.fronts.is_waiting())
    }

    /// Whether to skip the floods in a frame whose view, owners and fronts are those of the last. The pixels are the
    /// same. It saves power while the camera rests, and above 4 million pixels it takes more GPU memory.
    pub fn reuse_fields(&mut self, reuses: bool) {
        self.reuses_fields = reuses;
    }

    /// Has the next frame move fades on by `seconds`, as when recording a film. Otherwise they run on macroquad's
    /// clock, apart from the map's time, and a snapshot shows them finished.
    pub fn step_fades(&mut self, seconds: f32) {
        self.fade_step = Some(seconds.max(0.0));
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
        self.gpu.clear(target.surface());
        self.draw_to(target.surface(), map, time, view, layer)?;
        let mut snapshot = Snapshot { size: view.size, pixels: target.read() };
        if matches!(layer, Layer::Map | Layer::Ground | Layer::Names) {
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
        let inspection = self.inspection.filter(|_| matches!(layer, Layer::Map | Layer::Ground));
        let product = inspection.map_or(Product::Layer(layer), Product::Inspection);
        let fade_seconds = self.fade_step.take().unwrap_or(f32::INFINITY);
        map.geometry.trace_ahead();
        self.marks.follow(map);
        self.marks.modes.advance(fade_seconds);
        let (style, marks, style_revision) = (&self.style, &self.marks, self.style_revision);
        let sight = &Sight::new(view);
        let (features, compiled) =
            (Features::new(style, sight.globe.is_some()), &mut self.passes[usize::from(sight.globe.is_some())]);
        let request = Request { map, time, view, sight, product, style, style_revision, marks, features, fade_seconds };
        let passes = match compiled.take().filter(|passes| passes.features == features) {
            Some(passes) => compiled.insert(passes),
            None => compiled.insert(Passes::compile(&self.gpu, features)?),
        };
        let (gpu, plan) = (&self.gpu, &Plan::new(&request));
        let tables = match &mut self.tables {
            Some(tables) => tables,
            none => none.insert(Tables::new(gpu, map)?),
        };

        // The line field's sheets lie one above another, and must fit in a texture together.
        let most_rows = (gpu.max_side() / plan.lines.sheets).saturating_sub(2 * plan.guard_px + BLOCK).max(BLOCK);
        let is_whole = self.reuses_fields || inspection.is_some();
        let strips = if is_whole { 1 } else { (view.size.x * view.size.y).div_ceil(STRIP_PIXELS) };
        let rows = view.size.y.div_ceil(strips.max(view.size.y.div_ceil(most_rows))).next_multiple_of(BLOCK);
        gpu.batch(|| {
            tables.update(&request)?;
            for first in (0..view.size.y).step_by(rows as usize).filter(|_| layer != Layer::Names) {
                let camera = &Camera::new(&request, plan, first..first + rows.min(view.size.y))?;
                // The fields go first, so that a view too large for the GPU is refused before anything is uploaded.
                self.fields.resize(camera, plan)?;
                // Fields that are not for reuse are cleared while the CPU aims.
                if !self.reuses_fields {
                    self.fields.clear(gpu, plan);
                }
                let camera = &tables.aim(&request, plan, camera)?;
                let frame = &mut Frame { gpu, request: &request, plan, camera, tables, fields: &mut self.fields };
                if frame.fields.made_from != Some(frame.inputs()) {
                    if self.reuses_fields {
                        frame.fields.clear(gpu, plan);
                    }
                    make_fields(passes, frame)?;
                }
                passes.composite.run(surface.rows(first, rows), frame)?;
                if surface.has_depth && !sight.is_flat && product.is_picture() {
                    passes.depth.run(surface.rows(first, rows), frame);
                }
            }
            if product.is_picture() {
                passes.routes.run(gpu, surface, &request, tables)?;
            }
            gpu.start();
            self.names.let_pass(fade_seconds);
            if product.has_names() {
                self.names.draw(surface, &request, tables)?;
            }
            if layer != Layer::Names {
                tables.fronts.catch_up(map);
            }
            Ok(())
        })
    }
}

/// The passes before the composite, in their order. The GPU is started early, so that it works while the CPU does, but
/// seldom, since that holds up both.
fn make_fields(passes: &Passes, frame: &mut Frame<'_>) -> Result<()> {
    passes.labels.run(&passes.flooder, frame);
    passes.blocks.run(frame);
    frame.gpu.start();
    frame.tables.trace_pieces(frame.request.map, frame.camera)?;
    passes.cuts.run(frame)?;
    passes.near.run(frame);
    passes.lines.run(frame);
    passes.outlines.run(frame);
    passes.tiles.run(frame);
    passes.distances.run(&passes.flooder, frame);
    passes.bands.run(frame);
    frame.fields.made_from = Some(frame.inputs());
    Ok(())
}

pub(crate) fn refuse_oversize(view: &View) -> Result<()> {
    let (width, height) = view.size.into();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Error::Limit(format!("a picture of {width}x{height} is past the limit of {MAX_PIXELS} pixels")));
    }
    if !(0.1..=8.0).contains(&view.pixel_ratio) {
        return Err(Error::Camera(format!("the pixel ratio is {}, and must be from 0.1 to 8", view.pixel_ratio)));
    }
    Ok(())
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("style", &self.style).finish_non_exhaustive()
    }
}
