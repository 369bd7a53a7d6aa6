//! Exact, antialiased country and province borders with moving conquests, for macroquad games.
//!
//! Load a [`Map`], make a [`Renderer`], and [`draw`](Renderer::draw) in each frame:
//!
#![doc = concat!("```no_run\n", include_str!("../examples/minimal.rs"), "```")]
//!
//! A [`Style`] says how the map looks. With default features off, nothing else is compiled. `docs/embedding.md` is a
//! guide, and lists the features.

#[cfg(feature = "bench")]
pub mod bench;
mod color;
mod context;
#[cfg(feature = "edit")]
pub mod edit;
mod error;
#[cfg(feature = "export")]
pub mod export;
mod fetch;
pub mod flood;
#[cfg(feature = "generate")]
pub mod generate;
mod gpu;
mod graph;
#[cfg(feature = "import")]
pub mod import;
mod map;
mod render;
mod shaders;
mod source;
mod style;
mod threads;
mod tiled_noise;
pub mod tooling;
#[cfg(feature = "watch")]
mod watch;

pub use color::Rgba;
pub use error::{Error, Fault, Faults, Place, Result};
pub use glam;
pub use gpu::Gpu;
pub use map::{
    Attribute, ChangeId, ChangeSpec, Conquest, Country, CountryChangeSpec, CountryId, CountrySpec, Geography, Handle,
    Kind, Map, MapSpec, Missing, PathKind, PathSpec, PlaceSpec, Projection, Province, ProvinceId, ProvinceSpec,
    Relation, RelationSpec, Route, Save, Shapes, Terrain, TerrainFile, Timeline, WarpSpec, limits,
};
pub use render::{FIELDS_GLSL, Group, Groups, Highlight, Layer, Lens, MapMode, Renderer, Snapshot, View, fit_camera};
pub use style::{
    Band, CloseUp, Fog, Font, Gradient, Lettering, Line, Outline, Preset, Ripples, Shadow, Stripes, Style,
};
#[cfg(feature = "watch")]
pub use watch::Watcher;
