//! The files of `shaders/`, and the numbers that they share with the Rust code.

use std::io;

use miniquad::PrimitiveType;

use crate::{
    Result,
    gpu::{Gpu, Output, ProgramSpec, Sources, Uploader},
    source::{Source, unreadable},
};

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../shaders/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "block_field.glsl",
    "calm.glsl",
    "camera.glsl",
    "capsule.glsl",
    "capsule_vertex.glsl",
    "cells.glsl",
    "cover.vert",
    "cut_field.glsl",
    "decode.glsl",
    "distance_field.glsl",
    "effects/air.glsl",
    "effects/band.glsl",
    "effects/holder.glsl",
    "effects/lines.glsl",
    "effects/overlays.glsl",
    "effects/paper.glsl",
    "effects/pattern.glsl",
    "effects/terrain.glsl",
    "effects/water.glsl",
    "fill.frag",
    "flood.frag",
    "flood/decode.glsl",
    "flood/mask.glsl",
    "flood/point.vert",
    "flood/resolve.frag",
    "flood/seed_mask.frag",
    "foot.glsl",
    "fronts.glsl",
    "globe.glsl",
    "glyph.frag",
    "glyph.glsl",
    "glyph.vert",
    "highlights.glsl",
    "label_field.glsl",
    "layout.glsl",
    "line_kinds.glsl",
    "near_field.glsl",
    "passes/bands.frag",
    "passes/blocks.frag",
    "passes/chain.vert",
    "passes/composite.frag",
    "passes/crossing.vert",
    "passes/cut.frag",
    "passes/cut.vert",
    "passes/depth.frag",
    "passes/front.vert",
    "passes/inspect.frag",
    "passes/layer.frag",
    "passes/line.frag",
    "passes/near.frag",
    "passes/nearest_holders.frag",
    "passes/outline.frag",
    "passes/polish.frag",
    "passes/route.frag",
    "passes/route.vert",
    "passes/scatter.vert",
    "passes/tiles.frag",
    "plots.glsl",
    "prelude.glsl",
    "route.glsl",
    "scatter.frag",
    "spline.glsl",
    "stage.glsl",
    "stroke.glsl",
    "table.glsl",
    "textbook/brute_force.frag",
    "textbook/composite.frag",
    "textbook/copy.frag",
    "textbook/frontiers.frag",
    "textbook/labels.frag",
    "textbook/scatter_cell.frag",
    "textbook/scatter_offset.frag",
    "unpack.frag",
    "warp.glsl",
];

/// The text of every shader. The default is the built-in text; load an edited copy to try a change without rebuilding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shaders(pub(crate) Sources);

impl Default for Shaders {
    fn default() -> Self {
        Self(Sources {
            prelude: "prelude.glsl",
            files: FILES.iter().map(|&(name, text)| (name, text.into())).collect(),
        })
    }
}

impl Shaders {
    /// Reads a copy of the crate's `shaders/` in `folder`, getting the bytes of each file from `read`.
    ///
    /// # Errors
    /// Names a file that cannot be read.
    pub fn load(folder: &str, mut read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        let file = |&(name, _): &(&'static str, &str)| {
            let path = crate::source::beside(&format!("{folder}/_"), name);
            Ok((name, Source::decode(&path, &read(&path).map_err(unreadable(&path))?)?.text.into()))
        };
        Ok(Self(Sources { files: FILES.iter().map(file).collect::<Result<_>>()?, ..Self::default().0 }))
    }
}

/// A program that runs `fragment` once for each pixel of its surface.
pub(crate) const fn cover(fragment: &'static str, samplers: &'static [&'static str], output: Output) -> ProgramSpec {
    ProgramSpec {
        vertex: "cover.vert",
        fragment,
        samplers,
        instance: None,
        primitive: PrimitiveType::Triangles,
        output,
    }
}

pub(crate) fn uploader(gpu: &Gpu) -> Result<Uploader> {
    Uploader::new(gpu, cover("unpack.frag", &["u_stage"], Output::Replace))
}

/// The number that `shaders/layout.glsl` gives `name`. In a constant, a name that it lacks fails the build.
pub(crate) const fn layout(name: &str) -> u32 {
    let (mut text, name) = (include_bytes!("../shaders/layout.glsl").as_slice(), name.as_bytes());
    while let [before, rest @ ..] = text {
        let mut at = 0;
        while *before == b' ' && at < name.len() && rest[at] == name[at] {
            at += 1;
        }
        if at == name.len() && rest[at] == b' ' && rest[at + 1] == b'=' && rest[at + 3].is_ascii_digit() {
            let mut number = 0;
            while rest[at + 3].is_ascii_digit() {
                (number, at) = (10 * number + (rest[at + 3] - b'0') as u32, at + 1);
            }
            return number;
        }
        text = rest;
    }
    panic!("shaders/layout.glsl has no such number")
}

/// Declares constants with the names and the values that they have in `shaders/layout.glsl`.
macro_rules! layouts {
    ($($name:ident),*) => { $(const $name: u32 = $crate::shaders::layout(stringify!($name));)* };
}
pub(crate) use layouts;

#[cfg(test)]
mod tests {
    #[test]
    fn each_number_in_a_struct_is_highp_as_adreno_needs() {
        let bodies = super::FILES.iter().flat_map(|(_, text)| text.split("\nstruct ").skip(1));
        let members = Vec::from_iter(bodies.flat_map(|rest| rest.lines().skip(1).take_while(|line| *line != "};")));
        assert!(members.len() > 50);
        for member in members.iter().map(|line| line.trim()).filter(|line| line.starts_with(char::is_lowercase)) {
            assert!(member.starts_with("highp ") || member.starts_with("bool "), "{member}");
        }
    }
}
