//! Makes a map or a style of whatever files the user hands over together.

pub mod archive;
mod sources;

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};
use marchland::{
    Map, Style,
    edit::{Document, Files},
    tooling::read_file,
};

use crate::{output::ends_in, worlds};

/// A file that has one of these, and is no style, is meant for a map.
const MAP_WORDS: [&str; 7] = ["Map(", "provinces", "include", "paths", "places", "history", "countries"];

#[derive(Default)]
pub struct Opened {
    pub map: Option<Document>,
    /// Whether that was made here, and so is in no file yet.
    pub is_new: bool,
    pub style: Option<Style>,
    /// What an import found odd.
    pub notes: Vec<String>,
}

/// The file that another names, and that was not handed over.
#[derive(Debug, thiserror::Error)]
#[error("{by} needs {}: drop that too, or open them all together", file_name(.name))]
pub struct Missing {
    pub name: String,
    by: String,
}

pub fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Whether a `.ron` file that is no style is meant for a map's main file, and is not one that a map includes.
pub fn is_main(bytes: &[u8]) -> bool {
    let alone = Map::load(worlds::UNTITLED, worlds::reader(&worlds::alone(bytes)));
    !alone.is_err_and(|error| error.to_string().contains("`size` is missing"))
}

/// Runs `load` on the file `name`. A picker hands files over without their folders, so one may go by its name alone.
fn load<T>(
    name: &str,
    files: &Files,
    load: impl FnOnce(&mut dyn FnMut(&str) -> io::Result<Vec<u8>>) -> marchland::Result<T>,
) -> Result<T> {
    let mut missing = None;
    let loaded = load(&mut |wanted| {
        let namesake = || files.iter().find(|(own, _)| file_name(own).eq_ignore_ascii_case(file_name(wanted)));
        let Some((_, bytes)) = files.get_key_value(wanted).or_else(namesake) else {
            missing = Some(Missing { name: wanted.into(), by: file_name(name).into() });
            return Err(io::ErrorKind::NotFound.into());
        };
        Ok(bytes.to_vec())
    });
    loaded.map_err(|error| missing.map_or_else(|| error.into(), Into::into))
}

/// Opens `new`, with any of the `earlier` files that it needs or completes.
pub fn open(new: Files, earlier: &Files) -> Result<Opened> {
    let new = archive::unpacked(new)?;
    let files: Files = earlier.clone().into_iter().chain(new.clone()).collect();
    let texts = |files: &Files| Vec::from_iter(files.keys().filter(|name| ends_in(name, &["ron"])).cloned());
    let is_source = new.keys().any(|name| sources::is_source(name));
    let waiting = texts(earlier).into_iter().filter(|name| !is_source && !new.contains_key(name));

    let (mut opened, mut failure) = (Opened::default(), None);
    for name in texts(&new).into_iter().chain(waiting) {
        let style = load(&name, &files, |read| Style::load(&name, read));
        let text = String::from_utf8_lossy(&files[&name]).replace('\0', "");
        let is_map = MAP_WORDS.iter().any(|word| text.contains(word));
        match style {
            Ok(style) => opened.style = opened.style.or(Some(style)),
            Err(error) if !is_map => failure = failure.or(Some(error)),
            Err(_) if opened.map.is_some() => {}
            Err(_) => match load(&name, &files, |read| Document::load(&name, read, None)) {
                Ok(document) => opened.map = Some(document),
                Err(error) if is_main(&files[&name]) => return Err(error),
                Err(_) => {
                    failure = failure
                        .or(Some(anyhow!("{name} is a part of a map: open it together with the one that includes it")))
                }
            },
        }
    }
    match failure {
        _ if opened.map.is_some() => Ok(opened),
        Some(failure) => Err(failure),
        None if opened.style.is_some() && !is_source => Ok(opened),
        None => Ok(Opened { style: opened.style, ..sources::import(&new, &files)? }),
    }
}

/// The files at `paths`, and those beside them that belong to them.
pub fn read(paths: &[PathBuf]) -> Result<Files> {
    let mut files = Files::new();
    for path in paths {
        if path.is_dir() {
            bail!("{} is a folder: open a mod's folder by itself", path.display());
        }
        let name = |path: &Path| path.to_string_lossy().into_owned();
        files.insert(name(path), read_file(path).with_context(|| format!("cannot read {}", path.display()))?.into());
        let beside =
            sources::companions(path).into_iter().filter_map(|path| Some((name(&path), read_file(&path).ok()?.into())));
        files.extend(beside);
    }
    Ok(files)
}

/// Gets the file at `address`, and each that it turns out to need.
pub async fn fetch(address: &str) -> Result<Opened> {
    let (site, name) = address.split_at(address.len() - file_name(address).len());
    let (mut files, mut wanted) = (Files::new(), name.to_owned());
    loop {
        let escaped = wanted.replace('%', "%25").replace('#', "%23").replace('?', "%3F");
        let bytes = macroquad::file::load_file(&format!("{site}{escaped}")).await;
        files.insert(wanted.clone(), bytes.map_err(|_| anyhow!("cannot fetch {site}{wanted}"))?.into());
        match open(files.clone(), &Files::new()).map_err(anyhow::Error::downcast::<Missing>) {
            Ok(opened) => return Ok(opened),
            Err(Ok(missing))
                if files.contains_key(name) && ends_in(name, &["ron"]) && !missing.name.starts_with('/') =>
            {
                wanted = missing.name
            }
            Err(Ok(missing)) => return Err(missing.into()),
            Err(Err(error)) => return Err(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(entries: &[(&str, &[u8])]) -> Files {
        entries.iter().map(|(name, bytes)| ((*name).into(), (*bytes).into())).collect()
    }

    fn failure(new: Files, earlier: &Files) -> String {
        open(new, earlier).err().unwrap().to_string()
    }

    #[test]
    fn a_map_and_its_seeds_open_together_in_either_order_and_from_a_zip() {
        let (map, seeds) = (
            include_bytes!("../../../tests/released/imported.ron"),
            include_bytes!("../../../tests/released/imported.seeds"),
        );
        let (map, seeds) = (files(&[("imported.ron", map)]), files(&[("imported.seeds", seeds)]));
        assert!(failure(map.clone(), &Files::new()).starts_with("imported.ron needs imported.seeds"));
        assert!(failure(seeds.clone(), &Files::new()).contains("together with"));
        let both: Files = map.clone().into_iter().chain(seeds.clone()).collect();
        let zip = files(&[("world.zip", &archive::packed(&both).unwrap())]);
        for (new, earlier) in
            [(map.clone(), seeds.clone()), (seeds, map), (both.clone(), Files::new()), (zip, Files::new())]
        {
            assert_eq!(*open(new, &earlier).unwrap().map.unwrap().files(), both);
        }
    }

    #[test]
    fn a_style_and_included_files_come_with_their_map() {
        let main = br#"Map(size: (9, 9), include: ["parts/a.ron"])"#;
        let all = files(&[("a.ron", b"(provinces: [(id: 1)])"), ("look.ron", b"(base: Plain)"), ("z.ron", main)]);
        let opened = open(all, &Files::new()).unwrap();
        assert!(
            opened.map.unwrap().spec().provinces.len() == 1 && opened.style == Some(marchland::Preset::Plain.style())
        );
        assert!(failure(files(&[("look.ron", b"(bsae: Plain)")]), &Files::new()).contains("did you mean `base`"));
    }

    #[test]
    fn what_import_reads_is_imported_under_its_own_name() {
        let square = |side: u32| {
            format!(
                r#"{{"type": "Feature", "properties": {{"NAME": "A", "biome": 1, "neighbors": []}}, "geometry": {{"type": "Polygon", "coordinates": [[[0, 0], [{side}, 0], [9, 9], [0, 9]]]}}}}"#
            )
        };
        let opened = open(files(&[("data/isle.geojson", square(9).as_bytes())]), &Files::new()).unwrap();
        assert!(opened.is_new && opened.map.unwrap().name() == "isle.ron");
        let years =
            files(&[("world_1900.geojson", square(9).as_bytes()), ("world_1914.geojson", square(20).as_bytes())]);
        assert_eq!(open(years, &Files::new()).unwrap().map.unwrap().spec().history[0].at, 1914.0);

        let mut bitmap = io::Cursor::new(Vec::new());
        image::RgbImage::from_fn(16, 8, |x, _| image::Rgb([x as u8 / 8 + 1; 3]))
            .write_to(&mut bitmap, image::ImageFormat::Bmp)
            .unwrap();
        let table = b"province;red;green;blue;name\n1;1;1;1;West\n2;2;2;2;East\n";
        let plain =
            open(files(&[("provinces.bmp", bitmap.get_ref()), ("definition.csv", table)]), &Files::new()).unwrap();
        assert_eq!(plain.map.unwrap().spec().provinces[1].name.as_deref(), Some("East"));
        let game = files(&[
            ("all/Mine/map/provinces.bmp", bitmap.get_ref()),
            ("all/Mine/map/definition.csv", table),
            ("all/Mine/map/default.map", b"sea_starts = { }"),
            ("all/Mine/common/country_tags/tags.txt", b"SWE = \"countries/Sweden.txt\""),
            ("all/Mine/history/provinces/1 - West.txt", b"owner = SWE"),
        ]);
        let document =
            open(files(&[("mod.zip", &archive::packed(&game).unwrap())]), &Files::new()).unwrap().map.unwrap();
        assert_eq!((document.name(), document.spec().provinces[0].owner.as_deref()), ("Mine.ron", Some("SWE")));
    }
}
