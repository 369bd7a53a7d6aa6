//! Where a draw lands.

use glam::{IVec2, UVec2};
use miniquad::RenderPass;

/// A rectangle to draw to: of a render target, or of the window if there is no `pass`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    pub pass: Option<RenderPass>,
    /// GL's name for the pass, if it is one of ours.
    pub framebuffer: Option<u32>,
    pub corner: IVec2,
    pub size: UVec2,
    /// Whether it may have a depth buffer of the caller's.
    pub has_depth: bool,
    /// So many pixels along each of its sides are left as they are.
    pub margin: u32,
}

impl Surface {
    /// All of a render target that has no depths of the caller's.
    pub fn of(pass: RenderPass, size: UVec2) -> Self {
        Self { pass: Some(pass), framebuffer: None, corner: IVec2::ZERO, size, has_depth: false, margin: 0 }
    }

    /// Up to `count` of its rows, from `first` on.
    pub fn rows(self, first: u32, count: u32) -> Self {
        Self {
            corner: self.corner + IVec2::Y * first as i32,
            size: UVec2::new(self.size.x, count.min(self.size.y - first)),
            ..self
        }
    }
}
