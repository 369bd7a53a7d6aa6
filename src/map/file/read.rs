//! Reads a map file and those it includes into one spec, and remembers which file each entry came from.

use std::io;

use glam::Vec2;
use serde::Deserialize;

use super::{
    VERSION, seed_file,
    spelling::id_pairs,
    tally::{LISTS, Tally},
};
use crate::{
    ChangeSpec, CountryChangeSpec, CountrySpec, Fault, Geography, MapSpec, PathSpec, PlaceSpec, ProvinceSpec,
    RelationSpec, Result, Route, Terrain, Timeline, WarpSpec,
    source::{Source, Step, beside, or_default, path, spans, unreadable},
};

const MAX_FILES: usize = 4096;
const MAX_DEPTH: usize = 16;

/// The text of a map file. An included file has the lists alone.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
struct MapFile {
    version: Option<u64>,
    size: Option<Vec2>,
    wrap: Option<bool>,
    warp: Option<WarpSpec>,
    timeline: Option<Timeline>,
    geography: Option<Geography>,
    terrain: Option<Terrain>,
    seed_file: Option<String>,
    #[serde(default, deserialize_with = "or_default")]
    include: Vec<String>,
    #[serde(default, deserialize_with = "or_default")]
    countries: Vec<CountrySpec>,
    #[serde(default, deserialize_with = "or_default")]
    provinces: Vec<ProvinceSpec>,
    #[serde(default, deserialize_with = "or_default")]
    history: Vec<ChangeSpec>,
    #[serde(default, deserialize_with = "or_default")]
    relations: Vec<RelationSpec>,
    #[serde(default, deserialize_with = "or_default")]
    country_history: Vec<CountryChangeSpec>,
    #[serde(default, deserialize_with = "id_pairs")]
    crossings: Vec<[String; 2]>,
    #[serde(default, deserialize_with = "or_default")]
    paths: Vec<PathSpec>,
    #[serde(default, deserialize_with = "or_default")]
    places: Vec<PlaceSpec>,
    #[serde(default, deserialize_with = "or_default")]
    routes: Vec<Route>,
}

impl MapFile {
    fn parse(source: &Source, tally: &mut Tally, earlier: Option<&MapFiles>) -> Result<Self> {
        tally.add(source)?;
        if let Some(file) = earlier.and_then(|earlier| earlier.file_with(source)) {
            return Ok(file);
        }
        let parsed: Result<Self> = source.parse();
        // A later version may have fields that this one refuses, so its number is read without the parser.
        let version = match &parsed {
            Ok(file) => file.version,
            Err(_) => spans::find(&source.text, &path!["version"]).and_then(|span| source.text[span].parse().ok()),
        };
        match version {
            Some(version) if version != VERSION => {
                let advice = if version > VERSION { ": update Marchland to open it" } else { "" };
                let message =
                    format!("the file is version {version}, and this release reads version {VERSION}{advice}");
                Err(source.fault_at(&path!["version"], message).into())
            }
            _ => parsed,
        }
    }
}

/// One of a map's files.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub source: Source,
    /// How many entries of each of `LISTS` come from earlier files.
    firsts: [usize; LISTS.len()],
    /// What it says, less those lists.
    rest: MapFile,
}

/// A map's files, depth first, and what they say together.
#[derive(Clone, Debug, Default)]
pub(crate) struct MapFiles {
    pub spec: MapSpec,
    pub parts: Vec<Part>,
    /// The seed file's record of drawing.
    #[cfg_attr(not(feature = "edit"), expect(dead_code, reason = "only edits and updates read it"))]
    pub drawn: Vec<u8>,
    tally: Tally,
}

type Reader<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

impl MapFiles {
    pub fn read(name: &str, read: Reader<'_>) -> Result<Self> {
        Self::read_after(name, None, read)
    }

    /// A file that is as it was in `earlier` is not parsed again.
    pub fn read_after(name: &str, earlier: Option<&Self>, read: Reader<'_>) -> Result<Self> {
        let source = Source::decode(name, &read(name).map_err(unreadable(name))?)?;
        let mut tally = Tally::default();
        let file = MapFile::parse(&source, &mut tally, earlier)?;
        let size = file.size.ok_or_else(|| {
            source.fault_at(&[], "the field `size` is missing; if another file includes this one, open that one")
        })?;
        let (wrap, timeline) = (file.wrap.unwrap_or_default(), file.timeline.unwrap_or_default());
        let read_shapes = |relative: &String| {
            let name = beside(name, relative);
            let bytes = read(&name).map_err(|cause| format!("cannot read {name}: {cause}"));
            let shapes = bytes.and_then(|bytes| seed_file::decode(&bytes).map_err(|fault| format!("{name} {fault}")));
            shapes.map_err(|message| source.fault_at(&path!["seed_file"], message))
        };
        let (shapes, drawn) = file.seed_file.as_ref().map(read_shapes).transpose()?.unwrap_or_default();
        let mut terrain = file.terrain.clone().unwrap_or_default();
        for (field, file) in [("picture", &mut terrain.picture), ("heights", &mut terrain.heights)] {
            let Some(file) = file.as_mut().filter(|_| cfg!(feature = "terrain")) else { continue };
            let name = beside(name, &file.name);
            let refuse = |cause| source.fault_at(&path!["terrain", field], format!("cannot read {name}: {cause}"));
            file.bytes = read(&name).map_err(refuse)?.into();
        }
        let spec = MapSpec {
            size,
            wrap,
            warp: file.warp,
            timeline,
            geography: file.geography,
            terrain,
            seed_file: file.seed_file.clone(),
            shapes,
            ..MapSpec::default()
        };
        let mut files = Self { spec, parts: Vec::new(), drawn, tally };
        files.add(source, file, (read, earlier), 0)?;
        Ok(files)
    }

    /// What `source` says, if it is one of these files.
    fn file_with(&self, source: &Source) -> Option<MapFile> {
        fn own<T: Clone>(list: &[T], first: usize, end: Option<usize>) -> Vec<T> {
            list[first..end.unwrap_or(list.len())].to_vec()
        }
        let place = self.parts.iter().position(|part| part.source == *source)?;
        let (spec, Part { firsts, rest, .. }) = (&self.spec, &self.parts[place]);
        let end = |list: usize| self.parts.get(place + 1).map(|next| next.firsts[list]);
        Some(MapFile {
            countries: own(&spec.countries, firsts[0], end(0)),
            provinces: own(&spec.provinces, firsts[1], end(1)),
            history: own(&spec.history, firsts[2], end(2)),
            relations: own(&spec.relations, firsts[3], end(3)),
            country_history: own(&spec.country_history, firsts[4], end(4)),
            crossings: own(&spec.crossings, firsts[5], end(5)),
            paths: own(&spec.paths, firsts[6], end(6)),
            places: own(&spec.places, firsts[7], end(7)),
            routes: own(&spec.routes, firsts[8], end(8)),
            ..rest.clone()
        })
    }

    fn add(
        &mut self,
        source: Source,
        mut file: MapFile,
        (read, earlier): (Reader<'_>, Option<&Self>),
        depth: usize,
    ) -> Result<()> {
        /// Moves `more` to the end of `list`, and gives where it starts. A million provinces are not worth copying.
        fn join<T>(list: &mut Vec<T>, more: &mut Vec<T>) -> usize {
            let (first, more) = (list.len(), std::mem::take(more));
            if first == 0 {
                *list = more
            } else {
                list.extend(more)
            }
            first
        }
        let (spec, parent) = (&mut self.spec, self.parts.len());
        let firsts = [
            join(&mut spec.countries, &mut file.countries),
            join(&mut spec.provinces, &mut file.provinces),
            join(&mut spec.history, &mut file.history),
            join(&mut spec.relations, &mut file.relations),
            join(&mut spec.country_history, &mut file.country_history),
            join(&mut spec.crossings, &mut file.crossings),
            join(&mut spec.paths, &mut file.paths),
            join(&mut spec.places, &mut file.places),
            join(&mut spec.routes, &mut file.routes),
        ];
        self.parts.push(Part { source, firsts, rest: file.clone() });

        for (index, relative) in file.include.iter().enumerate() {
            let parent = &self.parts[parent].source;
            let refuse = |message: String| parent.fault_at(&path!["include", index], message);
            let name = beside(&parent.name, relative);
            if self.parts.iter().any(|part| part.source.name == name) {
                return Err(refuse(format!("{name} is included twice, or includes itself")).into());
            }
            if depth == MAX_DEPTH || self.parts.len() == MAX_FILES {
                return Err(refuse(format!("a map has at most {MAX_FILES} files, nested {MAX_DEPTH} deep")).into());
            }
            let bytes = read(&name).map_err(|cause| refuse(format!("cannot read {name}: {cause}")))?;
            let source = Source::decode(&name, &bytes)?;
            let part = MapFile::parse(&source, &mut self.tally, earlier)?;
            let settings = [
                ("size", part.size.is_some()),
                ("wrap", part.wrap.is_some()),
                ("warp", part.warp.is_some()),
                ("timeline", part.timeline.is_some()),
                ("geography", part.geography.is_some()),
                ("terrain", part.terrain.is_some()),
                ("seed_file", part.seed_file.is_some()),
            ];
            if let Some((field, _)) = settings.into_iter().find(|(_, given)| *given) {
                let message = format!("`{field}` belongs in the main file, not in an included one");
                return Err(source.fault_at(&path![field], message).into());
            }
            self.add(source, part, (read, earlier), depth + 1)?;
        }
        Ok(())
    }

    /// Turns a path in the whole spec into a file's place in `parts`, and the path in that file.
    pub fn home(&self, path: &[Step]) -> (usize, Vec<Step>) {
        let mut path = path.to_vec();
        if let [Step::Field(field), Step::Item(index), ..] = &mut path[..]
            && let Some(list) = LISTS.iter().position(|list| list == field)
        {
            let part = self.parts.partition_point(|part| part.firsts[list] <= *index) - 1;
            *index -= self.parts[part].firsts[list];
            return (part, path);
        }
        (0, path)
    }

    pub fn place(&self, path: &[Step], message: String) -> Fault {
        let (part, path) = self.home(path);
        self.parts[part].source.fault_at(&path, message)
    }
}
