//! Tells from their names which import some files are for, and runs it with the options that it would choose.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use marchland::{
    edit::Files,
    import::{GeoOptions, Recipe, Source, Tables},
};

use super::{Opened, file_name};
use crate::output::ends_in;

const POLYGONS: [&str; 7] = ["geojson", "json", "topojson", "geojsonl", "geojsons", "gz", "shp"];
const TABLES: [&str; 3] = ["csv", "tsv", "txt"];

/// Whether it is surely meant to be imported. A PNG may be a map's terrain.
pub(super) fn is_source(name: &str) -> bool {
    ends_in(name, &POLYGONS) || ends_in(name, &["bmp"])
}

/// The files that an import of `path` would look for beside it.
pub(super) fn companions(path: &Path) -> Vec<PathBuf> {
    match path {
        _ if ends_in(path, &["shp"]) => {
            ["dbf", "cpg", "prj", "DBF", "CPG", "PRJ"].map(|ending| path.with_extension(ending)).into()
        }
        _ if ends_in(path, &["bmp", "png"]) => {
            ["definition.csv", "default.map"].map(|name| path.with_file_name(name)).into()
        }
        _ => Vec::new(),
    }
}

fn stem(name: &str) -> &str {
    file_name(name).split('.').next().unwrap_or_default()
}

/// The folder of the mod that `files` are of, which may be the empty one.
fn mod_folder(files: &Files) -> Option<String> {
    let folder_of = |name: &String| {
        let path = format!("/{name}");
        let at =
            ["/history/", "/common/", "/map_data/"].iter().find_map(|inner| path.to_ascii_lowercase().find(inner))?;
        (ends_in(name, &["txt"]) && !Path::new(name).is_absolute())
            .then(|| path[..at].trim_start_matches('/').to_owned())
    };
    files.keys().filter_map(folder_of).min_by_key(String::len)
}

/// The year in a name such as `world_1914` or `world_bc500`.
fn year(name: &str) -> Option<String> {
    let stem = stem(name).to_lowercase();
    let before = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    (before.len() < stem.len())
        .then(|| format!("{}{}", if before.ends_with("bc") { "-" } else { "" }, &stem[before.len()..]))
}

/// What to import, and what to call the map.
fn recipe(new: &Files, files: &Files) -> Result<(Recipe, String)> {
    let with =
        |files: &Files, endings: &[&str]| Vec::from_iter(files.keys().filter(|name| ends_in(name, endings)).cloned());
    let (polygons, pictures, all_tables) = (with(new, &POLYGONS), with(new, &["bmp", "png"]), with(files, &TABLES));
    let table = |wanted: &str| all_tables.iter().find(|name| stem(name).eq_ignore_ascii_case(wanted)).cloned();
    let mut tables = Tables {
        provinces: table("provinces"),
        countries: table("countries"),
        history: table("history"),
        ..Tables::default()
    };
    let is_azgaar = |name: &String| {
        let text = String::from_utf8_lossy(&files[name]);
        let has_all = |keys: &[&str]| keys.iter().all(|key| text.contains(&format!("\"{key}\"")));
        has_all(&["info", "settings", "pack"]) || has_all(&["state", "province", "biome", "neighbors"])
    };
    let (source, name) =
        match (mod_folder(new), &polygons[..], pictures.iter().find(|it| stem(it) == "provinces").or(pictures.first()))
        {
            (Some(folder), ..) => {
                let name = if folder.is_empty() { "mod" } else { file_name(&folder) }.to_owned();
                let folder = if folder.is_empty() { ".".into() } else { folder };
                return Ok((
                    Recipe { source: Source::Mod { folder, bases: Vec::new() }, tables: Tables::default() },
                    name,
                ));
            }
            (_, [file], _) if is_azgaar(file) => (Source::Azgaar(file.clone()), file),
            (_, [file], _) => (Source::GeoJson(file.clone(), GeoOptions::default()), file),
            (_, [first, ..], _) => match polygons.iter().map(|name| Some((year(name)?, name.clone()))).collect() {
                Some(dated) => (Source::Dated(dated, GeoOptions::default()), first),
                None => bail!("open one file of polygons, or one for each year with that at the end of its name"),
            },
            (_, [], Some(image)) => {
                tables.default_map = with(files, &["map"]).pop();
                let other = all_tables.iter().find(|name| {
                    ![&tables.provinces, &tables.countries, &tables.history].contains(&&Some((*name).clone()))
                });
                let table = table("definition").or(other.cloned()).or_else(|| tables.provinces.take());
                (Source::Bitmap { image: image.clone(), table, wrap: false }, image)
            }
            (_, [], None) => match new.keys().next().map_or("the zip", |name| file_name(name)) {
                name if ends_in(name, &["seeds", "jpg", "jpeg", "ttf", "otf", "csv", "dbf", "prj", "cpg", "shx"]) => {
                    bail!("{name} goes with another file: open it together with that, or drop that now")
                }
                name => bail!(
                    "{name} is no map, style, bitmap of provinces, GeoJSON, TopoJSON, shapefile, Azgaar export or mod"
                ),
            },
        };
    Ok((Recipe { source, tables }, stem(name).into()))
}

/// Imports `new`, with the tables among `files`.
pub(super) fn import(new: &Files, files: &Files) -> Result<Opened> {
    let (recipe, name) = recipe(new, files)?;
    let folder = if let Source::Mod { folder, .. } = &recipe.source { Some(folder) } else { None };
    let read = |name: &str| match files.get(name.trim_start_matches("./")) {
        Some(bytes) => Ok(bytes.to_vec()),
        None if folder.is_some_and(|folder| folder == name) => {
            let prefix = format!("{name}/");
            let inner = new.keys().filter_map(|path| path.strip_prefix(prefix.trim_start_matches("./")));
            Ok(Vec::from_iter(inner).join("\n").into())
        }
        None => Err(io::ErrorKind::NotFound.into()),
    };
    let mut imported = recipe.run(read, |_| {})?;
    let notes = std::mem::take(&mut imported.notes);
    Ok(Opened { map: Some(imported.into_document(&format!("{name}.ron"))?), is_new: true, style: None, notes })
}
