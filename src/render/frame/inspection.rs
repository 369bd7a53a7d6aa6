//! Views of the renderer's own fields, for learning how it works.

/// A diagram that a renderer can draw in place of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inspection {
    /// The exact label of each pixel: a colour for each province.
    Labels,
    /// The distance to the nearest frontier, with a contour every 8 px.
    Distance,
    /// The coarse label field, without the warp, after this many passes of its flood: a colour for each seed. A texel
    /// that does not hold the seed nearest to it is crossed out.
    Flood(usize),
}

impl Inspection {
    /// `u_mode` in `shaders/passes/inspect.frag`.
    pub(crate) fn mode(self) -> i32 {
        match self {
            Self::Labels => 0,
            Self::Distance => 1,
            Self::Flood(_) => 2,
        }
    }
}
