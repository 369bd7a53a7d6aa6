//! The maps that the program brings or makes, as files.

use std::io;

use marchland::{
    Result,
    edit::Files,
    generate::{Options, landscape, world},
};

/// What a map's main file is called until it is saved.
pub const UNTITLED: &str = "untitled.ron";

pub fn built_in() -> Files {
    let files: [(&str, &[u8]); 3] = [
        (UNTITLED, include_bytes!("../maps/continent.ron")),
        ("world-500-13-12.picture.jpg", include_bytes!("../maps/world-500-13-12.picture.jpg")),
        ("world-500-13-12.heights.png", include_bytes!("../maps/world-500-13-12.heights.png")),
    ];
    files.into_iter().map(|(name, bytes)| (name.into(), bytes.into())).collect()
}

/// The terrain's files are named after `options`, so the map's text is the same whatever it is saved as.
pub fn generated(options: Options) -> Result<Files> {
    let (Options { provinces, countries, seed, wrap }, mut spec) = (options, world(options)?);
    let (number, [flag, mark]) = (seed as i64, if wrap { [" --wrap", "-wrap"] } else { [""; 2] });
    landscape(&mut spec, seed, &format!("world-{provinces}-{countries}-{number}{mark}"))?;
    let command = format!("marchland generate --provinces {provinces} --countries {countries} --seed {number}{flag}");
    let mut files = alone(format!("// {command}\n{spec}").as_bytes());
    let terrain = spec.terrain.files().into_iter().filter_map(|(_, file)| file.cloned());
    files.extend(terrain.map(|file| (file.name, file.bytes)));
    Ok(files)
}

/// A map of one file.
pub fn alone(bytes: &[u8]) -> Files {
    [(UNTITLED.into(), bytes.into())].into()
}

/// Gives a loader the bytes of `files`.
pub fn reader(files: &Files) -> impl FnMut(&str) -> io::Result<Vec<u8>> {
    |name| files.get(name).map(|bytes| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
}
