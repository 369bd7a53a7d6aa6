//! Names the files that the program writes, and writes them whole or not at all.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::Mutex,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use image::{ColorType, ImageEncoder, codecs::png::PngEncoder};
use marchland::{Snapshot, glam::UVec2};
use tempfile::NamedTempFile;

/// Windows' errors for a file that is open elsewhere, and how often to try again.
const DENIED: i32 = 5;
const IN_USE: i32 = 32;
const RETRIES: u32 = 30;

/// Held while several files take their places.
static SAVING: Mutex<()> = Mutex::new(());

/// A file that is complete and on disk, beside the one whose place it is to take. Dropping it removes it.
struct Staged {
    file: NamedTempFile,
    path: PathBuf,
}

impl Staged {
    fn new(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        let attempt = || {
            // Through a link, it is the file linked to that is replaced.
            let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
            let old = fs::metadata(&path).ok();
            ensure!(old.as_ref().is_none_or(fs::Metadata::is_file), "it is not a plain file");
            ensure!(old.as_ref().is_none_or(|old| !old.permissions().readonly()), "it is read-only");
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            ensure!(folder.is_dir(), "there is no folder {}", folder.display());
            let file =
                tempfile::Builder::new().prefix(".marchland-").make_in(folder, |path| fs::File::create_new(path))?;
            if let Some(old) = old {
                file.as_file().set_permissions(old.permissions())?;
            }
            let mut buffer = BufWriter::new(file.as_file());
            write(&mut buffer)?;
            buffer.into_inner().map_err(|error| error.into_error())?.sync_all()?;
            Ok(Self { file, path })
        };
        attempt().with_context(|| format!("cannot write {}", path.display()))
    }

    /// On Windows, tempfile's `persist` cannot replace a file that is open. `rename` can, if whoever has it open lets
    /// it be deleted. Others, such as a virus scanner or a sync program, soon let go.
    fn commit(self) -> Result<()> {
        let is_held = |error: &io::Error| cfg!(windows) && matches!(error.raw_os_error(), Some(DENIED | IN_USE));
        let mut temporary = self.file.into_temp_path();
        let mut outcome = fs::rename(&temporary, &self.path);
        for _ in 0..RETRIES {
            if outcome.as_ref().is_err_and(is_held) {
                std::thread::sleep(Duration::from_millis(100));
                outcome = fs::rename(&temporary, &self.path);
            }
        }
        temporary.disable_cleanup(outcome.is_ok());
        let hint = if outcome.as_ref().is_err_and(is_held) { ", which another program may have open" } else { "" };
        outcome.with_context(|| format!("cannot write {}{hint}", self.path.display()))
    }
}

/// Has `write` fill a file beside `path`, which takes its place only once it is complete and on disk.
pub fn save_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    Staged::new(path, write)?.commit()
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    save_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Saves `files` in their order, and then removes `spent`. None takes its place until all are on disk.
pub fn save_together(files: &[(&Path, &[u8])], spent: Option<&Path>) -> Result<()> {
    let _saving = SAVING.lock();
    let staged = files.iter().map(|(path, bytes)| Staged::new(path, |file| Ok(file.write_all(bytes)?)));
    staged.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Staged::commit)?;
    spent.map_or(Ok(()), |path| fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display())))
}

/// Ends the program once no [`save_together`] is under way.
#[cfg(not(target_arch = "wasm32"))]
pub fn end_between_saves() {
    let _saving = SAVING.lock();
    std::process::exit(130);
}

/// Whether both exist, and are one file.
pub fn is_same_file(a: impl AsRef<Path>, b: impl AsRef<Path>) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

/// The folder that `file` is in, from the root and through no link.
pub fn real_folder(file: &Path) -> PathBuf {
    let folder = Path::new(".").join(file.parent().unwrap_or(file));
    fs::canonicalize(&folder).unwrap_or(folder)
}

/// The way to `file` from a [`real_folder`], as every system can follow it.
pub fn path_from(folder: &Path, file: &Path) -> String {
    let path = file.file_name().map_or_else(|| real_folder(&file.join("_")), |name| real_folder(file).join(name));
    let way = pathdiff::diff_paths(&path, folder).unwrap_or(path);
    if way.as_os_str().is_empty() { ".".into() } else { way }.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The first of the paths that `name` gives for 1, 2, 3 and so on at which there is no file.
pub fn free_path(name: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..u32::MAX).map(name).find(|path| !path.exists()).unwrap_or_default()
}

/// Where a picture that was given no name goes.
pub fn free_picture_path() -> PathBuf {
    free_path(|number| format!("marchland-{number}.png").into())
}

pub fn png_of(size: UVec2, color: ColorType, samples: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes).write_image(samples, size.x, size.y, color)?;
    Ok(bytes)
}

pub fn png(picture: &Snapshot) -> Result<Vec<u8>> {
    png_of(picture.size, ColorType::Rgba8, picture.pixels.as_flattened())
}

pub fn ends_in(name: impl AsRef<Path>, endings: &[&str]) -> bool {
    name.as_ref().extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// Guards an input against being named as the output.
pub fn require_ending(path: &Path, endings: &[&str]) -> Result<()> {
    ensure!(ends_in(path, endings), "{} must end in .{}", path.display(), endings.join(" or ."));
    Ok(())
}

/// Guards a map that someone may have edited.
pub fn refuse_to_replace(path: &Path, force: bool) -> Result<()> {
    ensure!(force || !path.exists(), "{} already exists: add --force to replace it", path.display());
    Ok(())
}
