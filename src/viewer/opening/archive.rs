//! Several files as one zip, and back.

use std::io::{Cursor, Read, Write};

use anyhow::{Context, Result, ensure};
use marchland::edit::Files;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::file_name;
use crate::output::ends_in;

const MAX_BYTES: u64 = 1 << 30;
/// A mod's art and sound, which are most of it.
const PASSED_OVER: [&str; 9] = ["dds", "tga", "ogg", "wav", "mp3", "bank", "mesh", "anim", "psd"];

pub fn packed(files: &Files) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        // A name that leads out of the folder would not be unpacked, and is found by its last part.
        zip.start_file(if name.contains("..") { file_name(name) } else { name }, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// `files`, with what each zip holds in its place.
pub fn unpacked(mut files: Files) -> Result<Files> {
    for name in
        Vec::from_iter(files.keys().filter(|name| ends_in(name, &["zip"]) && !name.contains("history/")).cloned())
    {
        let bytes = files.remove(&name).unwrap_or_default();
        unpack(&bytes, &mut files).with_context(|| format!("cannot unpack {name}"))?;
    }
    Ok(files)
}

fn unpack(bytes: &[u8], files: &mut Files) -> Result<()> {
    let mut zip = ZipArchive::new(Cursor::new(bytes))?;
    // macOS adds a twin of each file, whose name begins with `._`.
    let is_wanted =
        |name: &&str| !(name.ends_with('/') || file_name(name).starts_with("._") || ends_in(name, &PASSED_OVER));
    let names = Vec::from_iter(zip.file_names().filter(is_wanted).map(String::from));
    let total =
        names.iter().try_fold(0_u64, |total, name| zip.by_name(name).map(|file| total.saturating_add(file.size())))?;
    ensure!(total <= MAX_BYTES, "it holds more than the limit of {} MB", MAX_BYTES >> 20);
    for name in names {
        let (file, mut bytes) = (zip.by_name(&name)?, Vec::new());
        let size = file.size();
        ensure!(
            file.take(size + 1).read_to_end(&mut bytes)? as u64 == size,
            "{name} is not of the size that the zip gives"
        );
        files.insert(name.replace('\\', "/"), bytes.into());
    }
    Ok(())
}
