//! The folder of a Paradox game or of a mod, laid over those that it builds on.

mod calendar;
mod chronicle;
mod colors;
mod files;
mod games;
mod ground;
mod heights;
mod layer;
mod names;
mod script;
mod series;
mod slips;
mod text;
mod world;

use std::{path::Path, sync::Arc};

use glam::{DVec2, Vec2};

use self::{
    calendar::Calendar,
    colors::Palette,
    files::{File, Files},
    games::{Game, Rules},
    ground::Settings,
    heights::Heights,
    layer::Layer,
    names::Names,
    slips::Slips,
    world::World,
};
use super::{
    Job, Tables,
    bitmap::{Tracing, Way},
    layers::Scenery,
    refusal,
};
use crate::{Error, Geography, MapSpec, Projection, Result, TerrainFile};

/// Provinces that go to one owner on one day are one change.
const MAX_CHANGES: usize = 500_000;

/// The slow work on a mod's pictures, which the next import need not do again if they are the same.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    tracing: Option<Arc<Tracing>>,
    heights: Option<Heights>,
}

pub(super) fn import(folder: &str, bases: &[String], tables: &Tables, job: &mut Job<'_>) -> Result<MapSpec> {
    if [&tables.layers.lakes, &tables.layers.seas].into_iter().flatten().any(|name| !name.is_empty()) {
        return Err(Error::Argument("a mod has its own lakes and seas: leave out --lakes and --seas".into()));
    }
    let (layers, rules) = stack(folder, bases, job)?;
    let slips = Slips::default();
    let read = read(folder, rules, &mut Files::new(layers, rules.replaces_subfolders, job, &slips));
    job.notes.extend(slips.notes());
    let (mut spec, seeds, tracing) = read?;

    tables.join(&mut spec, job)?;
    Scenery::read(&tables.layers, tracing.borders.domain, job)?.lay(&tracing.borders, &seeds, &mut spec, job)?;
    for (province, seeds) in spec.provinces.iter_mut().zip(seeds) {
        province.shapes = vec![province.id.clone()];
        spec.shapes.insert(province.id.clone(), seeds);
    }
    if spec.countries.is_empty() {
        job.notes.push(format!("{folder}: its histories give nobody any land: does the mod need --base?"));
    }
    Ok(spec)
}

/// The folders from the lowest up, and the rules of the game that the lowest is for.
fn stack(folder: &str, bases: &[String], job: &mut Job<'_>) -> Result<(Vec<Layer>, Rules)> {
    let (mut layers, mut found) = (Vec::new(), None::<(&Game, &str)>);
    for name in bases.iter().map(String::as_str).chain([folder]) {
        (job.progress)(&format!("listing {name}"));
        job.origin.sources.push(name.into());
        let layer = innermost(Path::new(name), job)?;
        match (found, Game::of(&layer)) {
            // A small mod has few marks, and may share them with other games.
            (Some((game, base)), Some(own)) if own.marks_in(&layer) > game.marks_in(&layer) + 1 => {
                return Err(refusal(name, format!("it is for {}, and its base {base} for {}", own.name, game.name)));
            }
            (None, Some(game)) => found = Some((game, name)),
            (None, None) if name != folder => return Err(refusal(name, "it is no game's folder: give another --base")),
            _ => {}
        }
        layers.push(layer);
    }
    let Some((Game { name, rules: Some(rules), .. }, _)) = found else {
        let cause = found.map_or_else(
            || {
                "it has no map and no history: if it is a mod that changes neither, give the game's folder as --base"
                    .into()
            },
            |(game, _)| format!("it is for {}, which is not supported", game.name),
        );
        let advice = "for any other, `marchland import bitmap` reads a bitmap of provinces and its table";
        return Err(refusal(
            folder,
            format!("{cause}. The games that come in whole are {}; {advice}", Game::supported()),
        ));
    };
    job.notes.push(format!("{folder}: read as {name}"));
    Ok((layers, *rules))
}

/// The later games are installed in `game`, and a repository may keep its one mod in a folder of its own.
fn innermost(root: &Path, job: &mut Job<'_>) -> Result<Layer> {
    let layer = Layer::list(root, job)?;
    if Game::of(&layer).is_some() && !layer.has("game") {
        return Ok(layer);
    }
    let is_mod = |path: &Path| ["map", "map_data", "history", "common"].iter().any(|inner| path.join(inner).is_dir());
    let mut inner =
        Vec::from_iter(root.read_dir().into_iter().flatten().flatten().map(|it| it.path()).filter(|it| is_mod(it)));
    inner.sort();
    match (inner.iter().find(|path| path.ends_with("game")), &inner[..]) {
        (Some(game), _) => Layer::list(game, job),
        _ if Game::of(&layer).is_some() => Ok(layer),
        (_, []) => Ok(layer),
        (_, [only]) => Layer::list(only, job),
        (_, [first, ..]) => Err(refusal(
            &root.to_string_lossy(),
            format!("it holds several mods: give one, such as {}", first.display()),
        )),
    }
}

/// The map with no shapes, and each province's seeds.
fn read(folder: &str, rules: Rules, files: &mut Files<'_, '_>) -> Result<(MapSpec, Vec<Vec<Vec2>>, Arc<Tracing>)> {
    let (map, bitmap) = if rules.is_later { ("map_data", "provinces.png") } else { ("map", "provinces.bmp") };
    let (settings, slips) =
        (Settings { folder: map, script: files.script(&format!("{map}/default.map")) }, files.slips);
    let needed = |file: Option<File>, name: &str| {
        file.ok_or_else(|| {
            refusal(folder, format!("it has no {map}/{name}: give the folder of the game that it changes as --base"))
        })
    };
    let image = settings.file(files, "provinces", bitmap).or_else(|| files.find(&format!("{map}/provinces.png")));
    let image = needed(image, bitmap)?.name();
    let table =
        rules.has_table.then(|| needed(settings.file(files, "definitions", "definition.csv"), "definition.csv"));
    let table = table.transpose()?.map(|file| files.text(&file.path));

    if settings.script.children.is_empty() && !rules.has_kinds_in_table {
        files
            .job
            .notes
            .push(format!("{folder}: it has no {map}/default.map, which lists the water: does it need --base?"));
    }

    let packing = files.script("map_data/heightmap.heightmap");
    let wraps = !rules.is_later
        || settings
            .script
            .get("wrap_x")
            .map_or(packing.says_yes("should_wrap_x"), |_| settings.script.says_yes("wrap_x"));
    let Memory { tracing, heights } = files.job.origin.memory.clone();
    let tracing = Tracing::of(&image, Way { wraps, is_upside_down: rules.is_upside_down }, tracing, files.job)?;
    let size = tracing.borders.domain.size;
    let heights = heights::read(files, (&settings, &packing), size.as_vec2(), heights.as_ref())?;
    files.job.origin.memory = Memory { tracing: Some(Arc::clone(&tracing)), heights: heights.clone() };

    (files.job.progress)("reading the histories");
    let provinces = table.map_or_else(
        || ground::by_color(&tracing),
        |table| ground::by_table(&table, (slips.file(&image), &tracing), rules.unlisted, slips),
    );
    let (names, palette, calendar) = (Names::read(files), Palette::read(files, rules.is_later), Calendar::read(files));
    let (countries, crossings, namesakes) = Default::default();
    let mut world = World { provinces, countries, crossings, namesakes, names, palette, calendar, slips };
    settings.set_kinds(&mut world);
    (rules.read)(files, &settings, &mut world);
    files.excess.take().map_or(Ok(()), |excess| Err(refusal(folder, excess)))?;
    if let Some(file) = settings.file(files, "adjacencies", "adjacencies.csv") {
        ground::read_crossings(&files.text(&file.path), &mut world);
    }
    for province in world.provinces.values().filter(|it| it.patches.is_empty() && !it.owners.0.is_empty()) {
        slips
            .add(slips.file(&image), format_args!("{} has a history but no pixels, and is left out", province.spec.id));
    }

    let mut spec = chronicle::write(&world, rules.usual_start);
    if spec.history.len() + spec.country_history.len() > MAX_CHANGES {
        return Err(refusal(folder, format!("its history is past the limit of {MAX_CHANGES} changes")));
    }
    (spec.size, spec.wrap, spec.geography) = (size.as_vec2(), wraps, wraps.then(|| around_globe(size)));
    heights.iter().for_each(|heights| files.job.origin.remember_picture("heights", &heights.png));
    spec.terrain.heights = heights.map(|heights| TerrainFile { name: "heights.png".into(), bytes: heights.png });
    let patches = world.provinces.values().map(|province| &province.patches).filter(|patches| !patches.is_empty());
    let seeds = patches.map(|patches| patches.iter().flat_map(|&it| &tracing.patches[it].seeds).copied().collect());
    Ok((spec, seeds.collect(), tracing))
}

/// No game says where its equator is, so it is taken to be in the middle.
fn around_globe(size: DVec2) -> Geography {
    let north = ((Projection::Miller.latitude(180.0 * size.y / size.x) * 100.0).ceil() / 100.0).min(90.0);
    Geography { projection: Projection::Miller, bounds: [-180.0, -north, 180.0, north] }
}
