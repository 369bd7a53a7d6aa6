//! The earlier games' lists of countries: each tag, with the file that has its colour.

use std::path::Path;

use crate::import::mods::{
    calendar::ALWAYS,
    files::Files,
    script::Node,
    world::{World, tag},
};

/// A country with no English name has that of its file.
pub(super) fn read(list: &Node, files: &mut Files<'_, '_>, world: &mut World<'_>) {
    for node in list.children.iter().filter(|node| node.word.to_lowercase().ends_with(".txt")) {
        let Some(tag) = tag(&node.key) else { continue };
        let stem = Path::new(&node.word.replace('\\', "/")).file_stem().map(|stem| stem.to_string_lossy().into_owned());
        let name = world.names.get(&tag).or(stem);
        world.country(&tag).names.set(ALWAYS, name);
        match files.find(&format!("common/{}", node.word)) {
            Some(file) => world.paint(&tag, &files.parse(&file)),
            None => world.slips.add(node.at, format_args!("there is no file common/{}", node.word)),
        }
    }
}
