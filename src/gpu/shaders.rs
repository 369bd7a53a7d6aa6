//! The text of the shaders: the files of `shaders/`, the dialect, and `#include`.

use std::{borrow::Cow, collections::HashMap, fmt::Write, io};

use super::Gpu;
use crate::{
    Error, Result,
    source::{Source, unreadable},
};

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../shaders/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "bands.frag",
    "cells.glsl",
    "clearance.glsl",
    "composite.frag",
    "cover.vert",
    "decode.glsl",
    "distance_field.glsl",
    "edge_field.glsl",
    "edges.frag",
    "effects/band.glsl",
    "effects/holder.glsl",
    "effects/lines.glsl",
    "effects/overlays.glsl",
    "effects/paper.glsl",
    "effects/pattern.glsl",
    "effects/water.glsl",
    "fill.frag",
    "flood.frag",
    "flood/decode.glsl",
    "flood/mask.glsl",
    "flood/point.vert",
    "flood/resolve.frag",
    "flood/seed_mask.frag",
    "frame.glsl",
    "fronts.glsl",
    "glyph.frag",
    "glyph.vert",
    "inspect.frag",
    "label_field.glsl",
    "layer.frag",
    "line_kinds.glsl",
    "nearby.glsl",
    "nearest_holders.frag",
    "plain_edges.frag",
    "plots.glsl",
    "polish.frag",
    "prelude.glsl",
    "scatter.frag",
    "scatter.vert",
    "seed_distance.frag",
    "spline.glsl",
    "table.glsl",
    "textbook/brute_force.frag",
    "textbook/composite.frag",
    "textbook/copy.frag",
    "textbook/frontiers.frag",
    "textbook/labels.frag",
    "textbook/scatter_cell.frag",
    "textbook/scatter_offset.frag",
    "tile_field.glsl",
    "tiles.frag",
    "unpack.frag",
    "warp.glsl",
];

/// The text of every shader. The default is the built-in text; load an edited copy to try a change without rebuilding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shaders(HashMap<&'static str, Cow<'static, str>>);

impl Default for Shaders {
    fn default() -> Self {
        Self(FILES.iter().map(|&(name, text)| (name, text.into())).collect())
    }
}

impl Shaders {
    /// Reads a copy of the crate's `shaders/` in `folder`, getting the bytes of each file from `read`.
    ///
    /// # Errors
    /// Names a file that cannot be read.
    pub fn load(folder: &str, mut read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        let file = |&(name, _): &(&'static str, &str)| {
            let path = format!("{folder}/{name}");
            Ok((name, Source::decode(&path, &read(&path).map_err(unreadable(&path))?)?.text.into()))
        };
        FILES.iter().map(file).collect::<Result<_>>().map(Self)
    }
}

/// The first lines of a shader for the context whose version string is `version`.
pub(super) fn dialect(version: &str) -> Result<&'static str> {
    let mut numbers = version.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u32>().ok());
    let number = (numbers.next().unwrap_or_default(), numbers.next().unwrap_or_default());
    let (is_web, is_es) = (version.starts_with("WebGL"), version.starts_with("OpenGL ES"));
    match number {
        (2.., _) if is_web => Ok("#version 300 es\n"),
        (3.., _) if is_es => Ok("#version 300 es\n"),
        _ if is_web => {
            Err(Error::Gl("Marchland needs WebGL 2: set `platform.webgl_version` in the window's `Conf`".into()))
        }
        (4.., _) | (3, 3..) => Ok("#version 330\n"),
        // miniquad asks Windows for 3.1, and drivers that answer to the letter still compile later GLSL.
        (3, 1..) => Ok("#version 150\n#extension GL_ARB_shader_bit_encoding : enable\n"),
        _ => Err(Error::Gl(format!(
            "Marchland needs OpenGL 3.2 or OpenGL ES 3, and this context is \"{version}\": install your GPU's driver, \
             or Mesa (on Debian and Ubuntu: apt install libgl1-mesa-dri)"
        ))),
    }
}

/// A shader with its includes put in, each once.
pub(super) struct Text {
    pub code: String,
    /// The files, by the numbers that `#line` gives them.
    files: Vec<String>,
}

impl Text {
    pub fn assemble(gpu: &Gpu, name: &str, defines: &[&str]) -> Result<Self> {
        let mut text = Self { code: gpu.0.dialect.to_owned(), files: Vec::new() };
        for define in defines {
            let _ = writeln!(text.code, "#define {define}");
        }
        let shaders = gpu.0.shaders.borrow();
        text.include("prelude.glsl", &shaders)?;
        text.include(name, &shaders)?;
        Ok(text)
    }

    fn include(&mut self, name: &str, shaders: &Shaders) -> Result<()> {
        if self.files.iter().any(|file| file == name) {
            return Ok(());
        }
        let missing = || Error::Shader {
            name: name.to_owned(),
            log: "it is included, but is none of the renderer's files".into(),
        };
        let source = shaders.0.get(name).ok_or_else(missing)?;
        let number = self.files.len();
        self.files.push(name.to_owned());
        let _ = writeln!(self.code, "#line 1 {number}");
        for (index, line) in source.lines().enumerate() {
            if let Some(included) = line.strip_prefix("#include ") {
                self.include(included.trim().trim_matches('"'), shaders)?;
                let _ = writeln!(self.code, "#line {} {number}", index + 2);
            } else {
                self.code.extend([line, "\n"]);
            }
        }
        Ok(())
    }

    /// Adds to the driver's `log` which file each number in it stands for.
    pub fn explain(&self, log: &str) -> String {
        let files: Vec<_> = self.files.iter().enumerate().map(|(number, name)| format!("{number} is {name}")).collect();
        format!("{}\n(source {})", log.trim_end(), files.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::dialect;

    #[test]
    fn each_context_gets_its_dialect_or_advice() {
        assert_eq!(dialect("4.5 (Core Profile) Mesa 22.3.6").unwrap(), "#version 330\n");
        assert_eq!(dialect("OpenGL ES 3.2 Mesa").unwrap(), "#version 300 es\n");
        assert_eq!(dialect("WebGL 2.0 (OpenGL ES 3.0 Chromium)").unwrap(), "#version 300 es\n");
        assert!(dialect("3.2.0 NVIDIA").unwrap().starts_with("#version 150"));
        assert!(dialect("WebGL 1.0").unwrap_err().to_string().contains("webgl_version"));
        for old in ["2.1 Mesa 22.3.6", "OpenGL ES 2.0", "3.0", ""] {
            assert!(dialect(old).unwrap_err().to_string().contains("install"));
        }
    }
}
