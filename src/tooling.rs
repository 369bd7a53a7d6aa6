//! What the `marchland` program is built with, and a game does not need: for map editors and other tools.

pub use crate::{
    error::Printable,
    render::{Inspection, LabelFlood},
    shaders::Shaders,
    source::{read_file, real_name},
};
