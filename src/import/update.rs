//! From what was imported to a map's files: new ones, or those of an earlier import with their hand edits kept.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use glam::Vec2;

use super::{Imported, Origin, SeedFile, abridged, merge::Merge, refusal};
use crate::{
    Map, MapSpec, Result, Shapes, TerrainFile,
    edit::{Document, Files, ground::record::Record},
    map::file::seed_file,
    source::beside,
};

fn reader(files: &Files) -> impl Fn(&str) -> std::io::Result<Vec<u8>> {
    |name| Ok(files.get(name).map(|bytes| bytes.to_vec()).unwrap_or_default())
}

fn usual_seed_file(map: &str) -> String {
    format!("{}.seeds", Path::new(map).file_stem().unwrap_or_default().to_string_lossy())
}

/// Names the terrain's files after the seed file, so that each is shared by no more maps than that is.
fn name_pictures(spec: &mut MapSpec, seed_file: &str) {
    for picture in [&mut spec.terrain.picture, &mut spec.terrain.heights].into_iter().flatten() {
        let stem = seed_file.rsplit_once('.').map_or(seed_file, |(stem, _)| stem);
        picture.name = format!("{stem}.{}", picture.name);
    }
}

/// Fixes each missing colour as `map` shows it. Left open, it would change with any owner.
fn fix_colors(spec: &mut MapSpec, map: &Map) {
    for country in spec.countries.iter_mut().filter(|country| country.color.is_none()) {
        country.color =
            map.find_country(&country.id).and_then(|id| map.country(id)).map(|shown| shown.color.to_string());
    }
}

impl Imported {
    /// The files of a map called `name`: that one, a seed file, which is beside it unless `spec` names one, and any
    /// pictures, which are beside the seed file.
    ///
    /// # Errors
    /// Lists the faults of a map that is past a limit.
    pub fn into_document(self, name: &str) -> Result<Document> {
        self.into_document_after(name, None)
    }

    /// As [`Imported::into_document`]. If `earlier` has the same seeds, its geometry is shared and not built again.
    ///
    /// # Errors
    /// As for [`Imported::into_document`].
    pub fn into_document_after(self, name: &str, earlier: Option<&Document>) -> Result<Document> {
        let (mut spec, origin) = (self.spec, self.origin);
        let relative = spec.seed_file.get_or_insert_with(|| usual_seed_file(name)).clone();
        name_pictures(&mut spec, &relative);
        let shapes = std::mem::take(&mut spec.shapes);
        let load = |spec: &MapSpec, earlier: Option<&Document>| {
            let bytes = seed_file::encode(&shapes, spec.size, &origin.packed(spec));
            let mut files = Files::from([
                (beside(name, &relative), bytes.into()),
                (name.into(), spec.to_string().into_bytes().into()),
            ]);
            let pictures = spec.terrain.files().into_iter().filter_map(|(_, file)| file);
            files.extend(pictures.map(|file| (beside(name, &file.name), file.bytes.clone())));
            Document::load(name, reader(&files), earlier)
        };
        let document = load(&spec, earlier)?;
        if spec.countries.iter().all(|country| country.color.is_some()) {
            return Ok(document);
        }
        fix_colors(&mut spec, document.map());
        load(&spec, Some(&document))
    }

    /// `earlier` with this ground in place of its own, and with all that has changed in the sources since it was
    /// imported. What was edited by hand stays, and where both changed one value, `notes` says so.
    ///
    /// The seeds go to the file that `spec` names, or else to one named after the map.
    ///
    /// # Errors
    /// Refuses a map that was not imported, a source that is not the map's, and hand edits that do not fit the new ground.
    pub fn update(&mut self, earlier: &Document) -> Result<Document> {
        let (name, old) = (earlier.name(), earlier.spec());
        let old_seeds = SeedFile::named_in(name, &earlier.files()[name])
            .ok_or_else(|| refusal(name, "it was not imported, so there is nothing to update"))?;
        let last = Origin::load(&old_seeds.name, reader(earlier.files()))?;
        let record = Record::of(earlier).ok_or_else(|| {
            refusal(&old_seeds.name, "its record of what was drawn is damaged: import the map again with --force")
        })?;
        self.check_ground(earlier, &last, &record)?;
        let base = last.made()?;

        let mut new = self.spec.clone();
        let mut shapes = std::mem::take(&mut new.shapes);
        if old.size != new.size {
            self.notes.push(format!("the map's size changes from {} to {}", old.size, new.size));
        }
        let record = self.keep_drawn(record, earlier, &last, &mut shapes)?;
        let known: HashSet<String> = shapes.keys().cloned().collect();
        let claims =
            old.provinces.iter().flat_map(|province| province.shapes.iter().map(|shape| (shape, &province.id)));
        self.notes.extend(abridged(claims.filter(|(shape, _)| !known.contains(*shape)).map(|(shape, id)| {
            shapes.insert(shape.clone(), Vec::new());
            format!("the shape `{shape}` of the province `{id}` is no longer in the source")
        })));

        let own = if old_seeds.is_named_after_map() { old_seeds.relative.clone() } else { usual_seed_file(name) };
        let relative = new.seed_file.take().unwrap_or(own);
        let mut files = earlier.files().clone();
        files.remove(&old_seeds.name);
        name_pictures(&mut new, &relative);
        for (place, theirs) in [&mut new.terrain.picture, &mut new.terrain.heights].into_iter().enumerate() {
            let made = base.as_ref().and_then(|base| base.terrain.files()[place].1);
            let file = theirs.as_mut().and_then(|theirs| self.picture(old.terrain.files()[place], made, theirs, &last));
            files.extend(file.map(|file| (beside(name, &file.name), file.bytes)));
        }
        // A colour that was picked once stays.
        let picked: HashMap<_, _> =
            base.iter().flat_map(|base| &base.countries).map(|country| (&country.id, &country.color)).collect();
        for country in new.countries.iter_mut().filter(|country| country.color.is_none()) {
            country.color = picked.get(&country.id).and_then(|&color| color.clone());
        }
        let seeds =
            |made: &MapSpec| record.added_to(seed_file::encode(&shapes, made.size, &self.origin.packed(made))).into();
        files.insert(beside(name, &relative), seeds(&new));

        let (mut document, conflicts) = Merge::new(base.as_ref(), old, &new, &relative).apply(earlier, files)?;
        self.notes.extend(abridged(conflicts));
        let mut colored = new.clone();
        fix_colors(&mut colored, earlier.map());
        fix_colors(&mut colored, document.map());
        if colored != new {
            let mut files = document.files().clone();
            files.insert(beside(name, &relative), seeds(&colored));
            document = Merge::new(Some(&new), document.spec(), &colored, &relative).apply(&document, files)?.0;
        }
        Ok(document)
    }

    /// The picture to write, unless the map was given another by hand, or none. One that was painted on stays.
    fn picture(
        &mut self,
        (field, ours): (&str, Option<&TerrainFile>),
        made: Option<&TerrainFile>,
        theirs: &mut TerrainFile,
        last: &Origin,
    ) -> Option<TerrainFile> {
        if ours.map(|file| &file.name) != made.map(|file| &file.name) {
            return None;
        }
        if let Some(painted) = ours.filter(|ours| !last.made_picture(field, &ours.bytes)) {
            if !last.made_picture(field, &theirs.bytes) {
                self.notes.push(format!("{} keeps its edits, though the source has changed", painted.name));
            }
            theirs.bytes = painted.bytes.clone();
        }
        Some(theirs.clone())
    }

    /// Refuses ground that other options, or another source, must have made. It notes each polygon that has moved.
    fn check_ground(&mut self, earlier: &Document, last: &Origin, record: &Record) -> Result<()> {
        let (old, new) = (earlier.spec(), &self.spec);
        let (shared, mut moved) = moved_shapes(&old.shapes, &new.shapes);
        moved.retain(|name| record.strokes.iter().all(|stroke| stroke.to != **name));
        let has_own_seeds = old.provinces.iter().any(|province| !province.seeds.is_empty());
        // Features keep their places, unless the frame was changed on purpose. A bitmap may be painted in any way.
        let should_stay = self.origin.frame().is_some_and(|frame| last.frame().is_none_or(|last| last == frame));
        // Every map of polygons has the shape `sea`.
        let mut land = new.provinces.iter().filter(|province| !province.kind.is_water()).peekable();
        let is_foreign = land.peek().is_some() && land.all(|province| !old.shapes.contains_key(&province.id));
        let cause = if is_foreign && !old.shapes.is_empty() {
            "none of its shapes is in the source"
        } else if should_stay && old.size == new.size && 2 * moved.len() > shared {
            "most of its provinces would move"
        } else if should_stay && old.size != new.size && has_own_seeds && last.frame().is_none() {
            "the ground would shift under the seeds that were placed by hand"
        } else {
            let moved = moved.into_iter().filter(|_| should_stay && old.size == new.size);
            self.notes.extend(abridged(moved.map(|name| format!("the shape `{name}` now lies elsewhere"))));
            return Ok(());
        };
        let advice = "give the flags, and any --bounds, that it was first imported with, or start again with --force";
        Err(refusal(earlier.name(), format!("{cause}: {advice}")))
    }
}

/// How many shapes have seeds in both, and those of them that now have their middle outside where they were.
fn moved_shapes<'a>(old: &'a Shapes, new: &Shapes) -> (usize, Vec<&'a String>) {
    let bounds = |seeds: &[Vec2]| seeds.iter().map(|&seed| (seed, seed)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let shared = Vec::from_iter(old.iter().filter_map(|(name, seeds)| {
        let ((min, max), now) = (bounds(seeds)?, bounds(new.get(name)?)?);
        let middle = now.0.midpoint(now.1);
        Some((middle.clamp(min, max) != middle).then_some(name))
    }));
    (shared.len(), shared.into_iter().flatten().collect())
}
