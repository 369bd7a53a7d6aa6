//! A thin layer over miniquad: the context, render targets, data tables and programs. It knows no shader.
#![allow(unsafe_code)]

mod buffers;
mod deletion;
mod device;
mod glsl;
#[cfg(feature = "headless")]
pub(crate) mod headless;
mod image;
mod program;
mod stage;
mod surface;
mod table;
mod target;
#[cfg(feature = "bench")]
mod timer;
mod uniforms;

pub(crate) use buffers::{Indices, Instances};
pub(crate) use deletion::Deletion;
pub use device::Gpu;
pub(crate) use device::Host;
pub(crate) use glsl::Sources;
pub(crate) use image::Image;
pub(crate) use program::{Output, Program, ProgramSpec};
pub(crate) use stage::{Record, Stage};
pub(crate) use surface::Surface;
pub(crate) use table::{Mirrored, Table, Uploader};
pub(crate) use target::{Format, Target};
pub(crate) use uniforms::{Uniform, member_name, uniforms};
