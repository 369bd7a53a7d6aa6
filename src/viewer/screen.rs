//! The map's picture. It is kept in a texture, and drawn again only when it would differ.

use anyhow::Result;
use macroquad::prelude::*;
use marchland::{
    Highlight, Layer, Renderer, Snapshot, Style, View,
    tooling::{Inspection, Shaders},
};

use super::session::Session;

/// All that a picture depends on, but for what was set on the renderer.
#[derive(PartialEq)]
struct Subject {
    view: View,
    time: f64,
    revision: u64,
    hover: Highlight,
    selection: Highlight,
    inspection: Option<Inspection>,
}

pub struct Screen {
    renderer: Renderer,
    shaders: Shaders,
    target: RenderTarget,
    drawn: Option<Subject>,
    /// Counts the changes of style.
    pub style_revision: u64,
    pub hover: Highlight,
    pub inspection: Option<Inspection>,
}

impl Screen {
    pub fn new() -> Result<Self> {
        Ok(Self {
            renderer: Renderer::new(Style::default())?,
            shaders: Shaders::default(),
            target: new_target(UVec2::ONE),
            drawn: None,
            style_revision: 0,
            hover: Highlight::None,
            inspection: None,
        })
    }

    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    /// The renderer, to be changed.
    pub fn renderer_mut(&mut self) -> &mut Renderer {
        self.drawn = None;
        &mut self.renderer
    }

    pub fn set_style(&mut self, style: Style) -> Result<()> {
        self.style_revision += 1;
        Ok(self.renderer_mut().set_style(style)?)
    }

    pub fn set_shaders(&mut self, shaders: Shaders) -> Result<()> {
        if shaders != self.shaders {
            self.renderer_mut().set_shaders(shaders.clone())?;
            self.shaders = shaders;
        }
        Ok(())
    }

    /// Shows the session's map with its top left corner at `corner_px`, and says whether it had to be drawn anew.
    pub fn show(&mut self, session: &Session, corner_px: Vec2) -> Result<bool> {
        let (view, time, revision) =
            (session.camera.view(screen_dpi_scale()), session.clock.time, session.stage.revision);
        let subject = Subject {
            view,
            time,
            revision,
            hover: self.hover.clone(),
            selection: session.highlight(),
            inspection: self.inspection,
        };
        let is_new = self.drawn.as_ref() != Some(&subject) || self.renderer.is_fading();
        if is_new {
            if self.target.texture.size() != view.size.as_vec2() {
                self.target = new_target(view.size);
            }
            self.renderer.hover(subject.hover.clone());
            self.renderer.select(subject.selection.clone());
            self.renderer.inspect(subject.inspection);
            set_camera(&Camera2D { render_target: Some(self.target.clone()), ..Camera2D::default() });
            clear_background(BLACK);
            let drawn = self.renderer.draw_view(session.stage.map(), time, &view);
            set_default_camera();
            self.drawn = Some(subject);
            drawn?;
        }
        let (corner, size) = (corner_px / screen_dpi_scale(), view.size.as_vec2() / screen_dpi_scale());
        let params = DrawTextureParams { dest_size: Some(size), ..DrawTextureParams::default() };
        draw_texture_ex(&self.target.texture, corner.x, corner.y, WHITE, params);
        Ok(is_new)
    }

    /// The map as it shows, without the panels.
    pub fn screenshot(&mut self, session: &Session) -> Result<Snapshot> {
        let view = session.camera.view(screen_dpi_scale());
        self.renderer_mut().hover(Highlight::None);
        self.renderer.select(session.highlight());
        Ok(self.renderer.snapshot(session.stage.map(), session.clock.time, &view, Layer::Map)?)
    }
}

fn new_target(size: UVec2) -> RenderTarget {
    let target = render_target_ex(size.x, size.y, RenderTargetParams { sample_count: 0, depth: false });
    target.texture.set_filter(FilterMode::Nearest);
    target
}
