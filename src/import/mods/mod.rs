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
mod stack;
mod text;
mod world;

use std::sync::Arc;

use glam::{DVec2, Vec2};

use self::{
    calendar::Calendar,
    colors::Palette,
    files::{File, Files},
    games::Rules,
    ground::Settings,
    heights::Heights,
    names::Names,
    slips::Slips,
    world::World,
};
use super::{
    Job, Tables,
    bitmap::{Tracing, Way},
    layers::{Scenery, given},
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
    if given(&tables.layers.lakes).or(given(&tables.layers.seas)).is_some() {
        return Err(Error::Argument("a mod has its own lakes and seas: leave out --lakes and --seas".into()));
    }
    let (layers, rules) = stack::stack(folder, bases, job)?;
    let slips = Slips::default();
    let (mut spec, seeds, tracing) =
        read(rules, &mut Files::new(folder, layers, rules.replaces_subfolders, job, &slips))?;
    job.notes.extend(slips.notes());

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

/// The map with no shapes, and each province's seeds.
fn read(rules: Rules, files: &mut Files<'_, '_>) -> Result<(MapSpec, Vec<Vec<Vec2>>, Arc<Tracing>)> {
    let (map, bitmap) = if rules.is_later { ("map_data", "provinces.png") } else { ("map", "provinces.bmp") };
    let (folder, slips) = (files.folder, files.slips);
    let settings = Settings { folder: map, script: files.script(&format!("{map}/default.map")) };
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
        let note = format!("{folder}: it has no {map}/default.map, which lists the water: does it need --base?");
        files.job.notes.push(note);
    }

    let packing = files.script("map_data/heightmap.heightmap");
    let says_wraps = settings.script.word_of("wrap_x").or(packing.word_of("should_wrap_x"));
    let wraps = !rules.is_later || says_wraps.is_some_and(|word| word.eq_ignore_ascii_case("yes"));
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
    let (names, palette, calendar) =
        (Names::read(files), Palette::read(files, rules.is_later)?, Calendar::read(files)?);
    let (countries, crossings, namesakes) = Default::default();
    let mut world = World { provinces, countries, crossings, namesakes, names, palette, calendar, slips };
    settings.set_kinds(&mut world);
    (rules.read)(files, &settings, &mut world)?;
    if let Some(file) = settings.file(files, "adjacencies", "adjacencies.csv") {
        ground::read_crossings(&files.text(&file.path), &mut world);
    }
    for province in world.provinces.values().filter(|it| it.patches.is_empty() && !it.owners.0.is_empty()) {
        let id = &province.spec.id;
        slips.add(slips.file(&image), format_args!("{id} has a history but no pixels, and is left out"));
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
