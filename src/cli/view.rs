//! `marchland view`

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use marchland::{Layer, Map, Renderer, View, glam::UVec2};

use super::{context::with_gpu, values};
use crate::{
    output,
    viewer::{self, Options},
    worlds,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The map file, or the folder of a mod [default: the built-in map]
    map: Option<PathBuf>,
    /// The game's own folder, for what the mod leaves as it is. Give it again for each mod in between
    #[arg(long = "base", value_name = "FOLDER")]
    bases: Vec<String>,
    #[command(flatten)]
    style: values::StyleFlag,
    /// The window's size, which a display of twice the density doubles
    #[arg(long, value_name = "WxH", value_parser = values::size, default_value = "1440x810")]
    size: UVec2,
    /// Follow the shaders in this folder [default: the checkout's, when run from one]
    #[arg(long, value_name = "FOLDER")]
    shaders: Option<PathBuf>,
}

pub fn run(Arguments { map, bases, style, size, shaders }: Arguments) -> Result<()> {
    ensure!(bases.is_empty() || map.as_ref().is_some_and(|map| map.is_dir()), "--base goes with the folder of a mod");
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return draw_instead(map, bases, &style, size);
    }
    super::signals::on_end(viewer::terminate)?;
    // Only Linux has a folder for state alone.
    let recovery = dirs::state_dir().or_else(dirs::data_local_dir).map(|folder| folder.join("marchland"));
    viewer::run(size, Options { map, bases, style: style.source()?, shaders, recovery })
}

/// Draws what the window would have shown first.
fn draw_instead(map: Option<PathBuf>, bases: Vec<String>, style: &values::StyleFlag, size: UVec2) -> Result<()> {
    let style = style.load()?;
    let map = match map {
        None => Map::load(worlds::UNTITLED, worlds::reader(&worlds::built_in()))?,
        Some(folder) if folder.is_dir() => {
            let document = worlds::Mod::new(&folder, bases).load(|name| marchland::tooling::read_file(name))?.0;
            // The picture goes to the current folder, which must not be the mod's.
            if std::fs::canonicalize(".")?.starts_with(folder.canonicalize()?) {
                std::env::set_current_dir(std::env::temp_dir())?;
            }
            document.map().clone()
        }
        Some(file) => Map::open(file)?,
    };
    values::warn_of_fonts(&style, &map);
    with_gpu(move |gpu| {
        let view = View::of_whole(map.size(), size);
        let picture = Renderer::with_gpu(gpu, style)?.snapshot(&map, map.timeline().start, &view, Layer::Map)?;
        let path = std::path::absolute(output::free_picture_path())?;
        output::save(&path, &output::png(&picture)?)?;
        Ok(writeln!(
            std::io::stdout(),
            "There is no display for the viewer, so the map is drawn to {}",
            path.display()
        )?)
    })
}
