//! Exact, antialiased country and province borders with moving conquests, for macroquad games.
//!
//! Load a [`Map`], make a [`Renderer`], and [`draw`](Renderer::draw) in each frame.

#[cfg(feature = "bench")]
pub mod bench;
mod color;
#[cfg(feature = "edit")]
pub mod edit;
mod error;
mod flood;
#[cfg(feature = "generate")]
pub mod generate;
mod gpu;
mod graph;
mod map;
mod render;
mod source;
mod style;
mod tiled_noise;
#[cfg(feature = "watch")]
mod watch;

pub use color::Rgba;
pub use error::{Error, Fault, Faults, Place, Result};
pub use glam;
pub use gpu::{Gpu, Shaders};
pub use map::{
    Attribute, ChangeId, ChangeSpec, Missing, Relation, RelationSpec, Save, Country, CountryId, CountrySpec, Kind, Map, MapSpec, Province, ProvinceId, ProvinceSpec,
    Timeline, WarpSpec, limits,
};
pub use render::{Highlight, Inspection, LabelFlood, Layer, MapMode, Renderer, Snapshot, View};
pub use style::{Band, Fog, Font, Gradient, Lettering, Line, Outline, Preset, Ripples, Shadow, Stripes, Style};
#[cfg(feature = "watch")]
pub use watch::Watcher;
