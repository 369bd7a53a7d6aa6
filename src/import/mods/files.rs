//! A mod's files laid over those of its bases.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    layer::{Layer, normal},
    script::{self, Node},
    slips::Slips,
    text::Text,
};
use crate::{
    Result,
    import::{Job, refusal},
    source::read_file,
};

/// The most values in the scripts of one folder, which are in memory together.
const MAX_VALUES: usize = 6_000_000;
const MAX_TEXT_BYTES: usize = 32 << 20;

#[derive(Clone)]
pub(super) struct File {
    /// Its layer's place, from the lowest.
    pub layer: usize,
    /// Its path in the layer, in lower case.
    pub key: String,
    pub path: PathBuf,
}

impl File {
    pub fn name(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

pub(super) struct Files<'a, 'b> {
    /// The mod's folder, as it was given.
    pub folder: &'a str,
    layers: Vec<Layer>,
    /// Whether a `replace_path` hides the folders within the one that it names.
    replaces_subfolders: bool,
    pub job: &'a mut Job<'b>,
    pub slips: &'a Slips,
}

impl<'a, 'b> Files<'a, 'b> {
    pub fn new(
        folder: &'a str,
        layers: Vec<Layer>,
        replaces_subfolders: bool,
        job: &'a mut Job<'b>,
        slips: &'a Slips,
    ) -> Self {
        let mut files = Self { folder, layers, replaces_subfolders, job, slips };
        for layer in 1..files.layers.len() {
            files.layers[layer].replaced = files.replaced_by(layer);
        }
        files
    }

    /// The descriptor is in the folder, or else beside it. Victoria 3 has JSON in its place.
    fn replaced_by(&mut self, layer: usize) -> Vec<String> {
        let Layer { root, files, .. } = &self.layers[layer];
        let metadata = files.get(".metadata/metadata.json").cloned();
        let inner = files.iter().filter(|(key, _)| key.ends_with(".mod") && !key.contains('/'));
        let mut descriptors = Vec::from_iter(inner.map(|(_, path)| path.clone()));
        let beside = root.canonicalize().ok().map(|root| PathBuf::from(format!("{}.mod", root.display())));
        descriptors.extend(beside.filter(|path| descriptors.is_empty() && path.is_file()));

        let mut replaced = Vec::new();
        for path in descriptors {
            let descriptor = script::parse(&self.text(&path), self.slips);
            replaced.extend(descriptor.find_all("replace_path").map(|node| normal(&node.word)));
        }
        if let Some(Text { at, text }) = metadata.map(|path| self.text(&path)) {
            match serde_json::from_str::<serde_json::Value>(&text) {
                Ok(json) => {
                    let paths = json["game_custom_data"]["replace_paths"].as_array().into_iter().flatten();
                    replaced.extend(paths.filter_map(|path| path.as_str()).map(normal));
                }
                Err(error) => self.slips.add(at.on_line(error.line() as u32), format_args!("it is no JSON: {error}")),
            }
        }
        replaced
    }

    /// The topmost file at `path`.
    pub fn find(&self, path: &str) -> Option<File> {
        let key = normal(path);
        let mut layers = self.layers.iter().enumerate().rev();
        layers.find_map(|(layer, own)| Some(File { layer, path: own.files.get(&key)?.clone(), key: key.clone() }))
    }

    /// The files with this `ending` in `folder` and below it, in the order of their paths, as the games load them.
    pub fn list(&self, folder: &str, ending: &str) -> Vec<File> {
        let (prefix, mut found) = (format!("{folder}/"), BTreeMap::<&String, File>::new());
        for (layer, own) in self.layers.iter().enumerate() {
            let hides = |key: &str, replaced: &String| {
                let rest = key.strip_prefix(&**replaced).and_then(|rest| rest.strip_prefix('/'));
                rest.is_some_and(|rest| self.replaces_subfolders || !rest.contains('/'))
            };
            found.retain(|key, _| !own.replaced.iter().any(|replaced| hides(key, replaced)));
            let within = own.files.range(prefix.clone()..).take_while(|(key, _)| key.starts_with(&prefix));
            for (key, path) in within.filter(|(key, _)| key.ends_with(ending)) {
                found.insert(key, File { layer, key: key.clone(), path: path.clone() });
            }
        }
        found.into_values().collect()
    }

    /// One that cannot be read is a slip, and empty.
    pub fn text(&mut self, path: &Path) -> Text {
        let at = self.slips.file(&path.to_string_lossy());
        // A name that was unpacked in an old code page cannot be put to the reader.
        match path.to_str().map_or_else(|| read_file(path), &mut *self.job.reader) {
            Ok(bytes) if bytes.len() <= MAX_TEXT_BYTES => return Text::decode(at, &bytes),
            Ok(_) => self.slips.add(at, format_args!("it is past the limit of {} MB of text", MAX_TEXT_BYTES >> 20)),
            Err(cause) => self.slips.add(at, format_args!("it cannot be read: {cause}")),
        }
        Text { at, text: String::new() }
    }

    pub fn parse(&mut self, file: &File) -> Node {
        script::parse(&self.text(&file.path), self.slips)
    }

    /// One that is not there is empty.
    pub fn script(&mut self, path: &str) -> Node {
        self.find(path).map(|file| self.parse(&file)).unwrap_or_default()
    }

    /// Every script in `folder`. A later one overrides an earlier, so a mod's come after its base's.
    pub fn each_script(&mut self, folder: &str) -> Result<Vec<(File, Node)>> {
        let mut files = self.list(folder, ".txt");
        files.sort_by_key(|file| file.layer);
        let (mut scripts, mut values) = (Vec::new(), 0);
        for file in files {
            let script = self.parse(&file);
            values += script.walk().count();
            if values > MAX_VALUES {
                let excess = format!("the scripts in {folder} are past the limit of {MAX_VALUES} values");
                return Err(refusal(self.folder, excess));
            }
            scripts.push((file, script));
        }
        Ok(scripts)
    }

    /// The same, as one.
    pub fn scripts(&mut self, folder: &str) -> Result<Node> {
        let children = self.each_script(folder)?.into_iter().flat_map(|(_, script)| script.children).collect();
        Ok(Node { children, ..Node::default() })
    }
}
