//! `marchland view`

use std::path::PathBuf;

use anyhow::Result;
use marchland::glam::UVec2;

use super::values;
use crate::viewer::{self, Options};

#[derive(clap::Args)]
pub struct Arguments {
    /// The map file [default: the built-in map]
    map: Option<PathBuf>,
    #[command(flatten)]
    style: values::StyleFlag,
    /// The window's size, which a display of twice the density doubles
    #[arg(long, value_name = "WxH", value_parser = values::size, default_value = "1440x810")]
    size: UVec2,
    /// Follow the shaders in this folder [default: the checkout's, when run from one]
    #[arg(long, value_name = "FOLDER")]
    shaders: Option<PathBuf>,
}

pub fn run(Arguments { map, style, size, shaders }: Arguments) -> Result<()> {
    ctrlc::set_handler(viewer::terminate)?;
    viewer::run(size, Options { map, style: style.source()?, shaders })
}
