//! What a frame is asked to show.

use super::{features::Features, inspection::Inspection, layer::Layer, marks::Marks, sight::Sight, view::View};
use crate::{Map, Style, map::ids::Revision};

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub map: &'a Map,
    pub time: f64,
    pub view: &'a View,
    pub sight: &'a Sight,
    pub product: Product,
    pub style: &'a Style,
    pub style_revision: Revision,
    pub marks: &'a Marks,
    pub features: Features,
    /// How far fades move on. It is infinite unless more frames follow, to which work can be put off.
    pub fade_seconds: f32,
}

impl Request<'_> {
    /// Whether it draws any rivers or roads.
    pub fn has_paths(&self) -> bool {
        self.product.is_picture()
            && !self.map.paths().is_empty()
            && self.style.river.width + self.style.road.width > 0.0
    }
}

/// What the last pass makes of the fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Product {
    Layer(Layer),
    Inspection(Inspection),
}

impl Product {
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Layer(Layer::Map | Layer::Ground))
    }

    pub fn has_names(self) -> bool {
        matches!(self, Self::Layer(Layer::Map | Layer::Names))
    }

    /// Whether it shows the distance to the frontiers.
    pub fn is_distance(self) -> bool {
        matches!(self, Self::Layer(Layer::Distance | Layer::Fields) | Self::Inspection(Inspection::Distance))
    }

    /// After how many passes the label flood stops.
    pub fn pass_limit(self) -> usize {
        if let Self::Inspection(Inspection::Flood(passes)) = self { passes } else { usize::MAX }
    }
}
