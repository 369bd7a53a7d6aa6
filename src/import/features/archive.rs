//! Zipped and gzipped files.

use std::{
    fmt::Display,
    io::{Cursor, Read},
    path::Path,
};

use zip::ZipArchive;

use crate::{
    Error, Result,
    import::{refusal, tables::cell::is_any},
    source::MAX_FILE_BYTES,
};

pub(super) fn ends_in(name: &str, endings: &[&str]) -> bool {
    Path::new(name).extension().is_some_and(|own| is_any(&own.to_string_lossy(), endings))
}

fn damaged(name: &str, cause: impl Display) -> Error {
    refusal(name, format!("it cannot be unpacked: {cause}"))
}

fn too_large(name: &str, what: &str) -> Error {
    refusal(name, format!("{what} unpacks to more than the limit of {} MB", MAX_FILE_BYTES >> 20))
}

pub(super) fn gunzip(name: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let mut unpacked = Vec::new();
    match flate2::read::MultiGzDecoder::new(bytes).take(MAX_FILE_BYTES + 1).read_to_end(&mut unpacked) {
        Ok(length) if length as u64 > MAX_FILE_BYTES => Err(too_large(name, "it")),
        Ok(_) => Ok(unpacked),
        Err(cause) => Err(damaged(name, cause)),
    }
}

pub(super) struct Zip<'a> {
    name: &'a str,
    archive: ZipArchive<Cursor<&'a [u8]>>,
    entries: Vec<String>,
}

impl<'a> Zip<'a> {
    pub fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(name, cause))?;
        // macOS adds a twin of each file, whose name begins with `._`.
        let is_real = |entry: &&str| !entry.rsplit('/').next().is_some_and(|file| file.starts_with("._"));
        Ok(Self { name, entries: archive.file_names().filter(is_real).map(String::from).collect(), archive })
    }

    /// The one entry with any of `endings`. Of several, `object` names one.
    pub fn only(&self, endings: &[&str], object: Option<&str>) -> Result<Option<String>> {
        let found = Vec::from_iter(self.entries.iter().filter(|entry| ends_in(entry, endings)));
        let is_named = |entry: &&&String| {
            let path = Path::new(entry);
            let names = [path.file_stem(), path.file_name(), Some(path.as_os_str())];
            object.is_some_and(|object| names.into_iter().flatten().any(|name| name.eq_ignore_ascii_case(object)))
        };
        match found.iter().find(is_named) {
            None if found.len() > 1 => {
                let listing = Vec::from_iter(found.iter().take(20).map(|entry| entry.as_str())).join(", ");
                Err(refusal(self.name, format!("it holds {listing}: choose with --object, or unpack it and give one")))
            }
            named => Ok(named.or(found.first()).map(|entry| entry.to_string())),
        }
    }

    /// Each of the `wanted` entries that it has, in any letter case. None is unpacked if together they are too large.
    pub fn unpack(&mut self, wanted: &[String]) -> Result<Vec<Option<Vec<u8>>>> {
        let (name, mut total) = (self.name, 0_u64);
        let find = |wanted: &String| self.entries.iter().find(|entry| entry.eq_ignore_ascii_case(wanted));
        let entries = Vec::from_iter(wanted.iter().map(find));
        for entry in entries.iter().flatten() {
            total = total.saturating_add(self.archive.by_name(entry).map_err(|cause| damaged(name, cause))?.size());
        }
        if total > MAX_FILE_BYTES {
            return Err(too_large(name, &wanted[0]));
        }
        let mut unpack = |entry: &String| {
            let file = self.archive.by_name(entry).map_err(|cause| damaged(name, cause))?;
            let (size, mut unpacked) = (file.size(), Vec::new());
            // The checksum is tested at the end, which lies past a size that is true.
            if file.take(size + 1).read_to_end(&mut unpacked).map_err(|cause| damaged(name, cause))? as u64 != size {
                return Err(damaged(name, format!("{entry} is not of the size that the zip gives")));
            }
            Ok(unpacked)
        };
        entries.into_iter().map(|entry| entry.map(&mut unpack).transpose()).collect()
    }
}
