//! Times the renderer beside the textbook jump-flood pipeline, on the same views of the same map.

mod edits;
mod floods;
mod scatter;
mod textbook;

use std::time::Instant;

use glam::{DVec2, DVec3, IVec2, UVec2};
use serde::Serialize;

use self::textbook::Textbook;
pub use self::{
    edits::{EditTime, EditTimes, edits},
    floods::flood,
    scatter::scattered,
};
use crate::{
    CountryId, Groups, Layer, Map, ProvinceId, Renderer, Result, Style, View,
    gpu::{Format, Gpu, Output, Program, Target, uniforms},
    render::refuse_oversize,
    shaders::{self, Shaders},
};

/// Frames drawn before any is timed, in which shaders compile and the GPU's clocks rise. A driver may compile
/// again when it first sees uniforms change, so they are not all one frame.
const WARM_UP: u32 = 12;
const PROVINCES_PER_FRONT: usize = 4;
const OWNER_CHANGES: usize = 1000;
const CONQUESTS: usize = 200;
const FRAME_SECONDS: f32 = 1.0 / 60.0;

/// What to time.
#[derive(Clone, Debug)]
pub struct Options {
    /// The picture's size in pixels.
    pub size: UVec2,
    /// How many frames to time.
    pub frames: u32,
    /// How many fronts to start, each over a few provinces. They run in every frame.
    pub fronts: usize,
    /// 1 shows the whole map; more looks that much closer at one of its frontiers.
    pub zoom: f64,
    /// A longitude, a latitude and a zoom, as for [`View::of_globe`], to look at in place of that.
    pub globe: Option<DVec3>,
    /// Degrees, as for [`View::tilted`].
    pub tilt: f64,
    /// Degrees, as for [`View::turned`].
    pub turn: f64,
    /// The style to draw in.
    pub style: Style,
    /// What stands in for the countries. The textbook pipeline draws the countries all the same.
    pub groups: Groups,
    /// The shaders to compile.
    pub shaders: Shaders,
}

/// Milliseconds over many frames.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spread {
    /// Half of the frames took longer.
    pub median: f64,
    /// One frame in a hundred took longer.
    pub p99: f64,
}

/// What it costs to start many fronts at once.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Conquests {
    /// How many were begun: fewer than 200 if the map has too few frontiers.
    pub count: usize,
    /// The CPU time that making all their fronts takes.
    pub total_ms: f64,
    /// How many frames pass until all show.
    pub frames: usize,
    /// The most by which one of those frames takes longer than the usual.
    pub worst_delay_ms: f64,
}

/// What was measured. Each frame is timed from its first call until the GPU has finished it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What the driver calls the GPU.
    pub renderer: String,
    /// How many fronts were started: fewer than asked if the map has too few frontiers.
    pub fronts: usize,
    /// A frame.
    pub frame_ms: Spread,
    /// The part of a frame before the call returns, with the driver's share.
    pub cpu_ms: Spread,
    /// A frame of the textbook pipeline.
    pub textbook_ms: Spread,
    /// One full-screen copy, which is the least that any frame can cost.
    pub copy_ms: Spread,
    /// A frame that begins with 1,000 calls of `set_owner`.
    pub set_owner_ms: Spread,
    /// A frame that begins with as many more fronts setting out.
    pub new_fronts_ms: Spread,
    /// A frame in which the groups, or else the realms, come to stand in for the countries, or the countries come back.
    pub regroup_ms: Spread,
    /// 200 conquests of one province each, begun in one tick.
    pub conquests: Conquests,
    /// A frame at rest, with [`Renderer::reuse_fields`].
    pub at_rest_ms: Spread,
    /// What the renderer holds on the GPU, in millions of bytes.
    pub gpu_mb: f64,
    /// Each pass, and its median on the GPU's own clock.
    pub passes_ms: Vec<(&'static str, f64)>,
}

uniforms! {
    struct CopyUniforms { u_shift: IVec2 }
}

/// Draws `map` with a moving camera and running fronts, with both pipelines.
///
/// # Errors
/// Fails as [`Renderer::draw`] does.
pub fn run(gpu: &Gpu, map: &Map, options: &Options) -> Result<Report> {
    let (mut map, frames) = (map.clone(), options.frames.max(1));
    let start = map.timeline().start;
    let (unbegun, battles) =
        (battles(&map, start, CONQUESTS, 1), battles(&map, start, options.fronts, PROVINCES_PER_FRONT));
    battles.iter().try_for_each(|battle| map.transfer(&battle.prize, battle.taker, start, 1.0).map(drop))?;
    let focus = battles
        .get(battles.len() / 2)
        .filter(|_| options.zoom > 1.0)
        .map_or(map.size().as_dvec2() / 2.0, |battle| battle.place);
    let shot = |frame: u32| {
        let share = f64::from(frame) / f64::from(frames);
        let (sin, cos) = (share * std::f64::consts::TAU).sin_cos();
        let units_per_px = (map.size().as_dvec2() / options.size.as_dvec2()).max_element() / options.zoom;
        let extent = options.size.as_dvec2() * units_per_px * (0.93 + 0.05 * sin);
        let flat = View::of_rect(focus + extent * (0.02 * DVec2::new(cos, sin) - 0.5), extent, options.size);
        let above = options.globe.map_or(flat, |at| {
            View::of_globe(
                &map,
                at.truncate() + 2.0 / at.z * DVec2::new(cos, sin),
                at.z / (0.93 + 0.05 * sin),
                options.size,
            )
        });
        (start + 0.2 + 0.6 * share, above.turned(options.turn).tilted(options.tilt))
    };
    refuse_oversize(&shot(0).1)?;
    let mut targets = [(); 2].map(|()| Target::new(gpu, Format::Rgba8));
    targets.iter_mut().try_for_each(|target| target.resize(options.size))?;
    let surface = targets[0].surface();

    let (mut renderer, other_bytes) = (Renderer::with_gpu(gpu, options.style.clone())?, gpu.memory());
    renderer.set_shaders(options.shaders.clone())?;
    renderer.set_groups(&options.groups);
    let draw = |renderer: &mut Renderer, map: &Map, frame: u32| {
        let (time, view) = shot(frame);
        renderer.step_fades(FRAME_SECONDS);
        renderer.draw_to(surface, map, time, &view, Layer::Map)
    };
    // Loading is not timed here: one frame that may take its time makes the fronts and lays out the names.
    renderer.draw_to(surface, &map, shot(0).0, &shot(0).1, Layer::Map)?;
    let (frame_ms, cpu_ms) = time(gpu, frames, |frame| draw(&mut renderer, &map, frame))?;
    let passes_ms = profile(gpu, frames, |frame| draw(&mut renderer, &map, frame))?;
    let gpu_mb = (gpu.memory() - other_bytes) as f64 / 1e6;

    let (mut changing, bursts) = (map.clone(), frames.div_ceil(4));
    let (new_fronts_ms, _) = time(gpu, bursts, |_| {
        let begun = battles.iter().map(|battle| changing.transfer(&battle.prize, battle.taker, shot(0).0 - 0.01, 1.0));
        let begun: Vec<_> = begun.collect::<Result<_>>()?;
        draw(&mut renderer, &changing, 0)?;
        begun.into_iter().try_for_each(|change| changing.cancel(change))
    })?;
    let provinces: Vec<ProvinceId> =
        map.ledger.provinces().step_by(map.provinces().len() / OWNER_CHANGES + 1).collect();
    let (set_owner_ms, _) = time(gpu, bursts, |frame| {
        for &province in provinces.iter().cycle().take(OWNER_CHANGES) {
            let model = map.neighbours(province).get(frame as usize % 3).unwrap_or(&province);
            changing.set_owner(province, map.owner(*model, start))?;
        }
        draw(&mut renderer, &changing, frame)
    })?;
    let other = if options.groups == Groups::default() { Groups::realms() } else { options.groups.clone() };
    let groupings = [other, Groups::default()];
    let mut turns = groupings.iter().cycle();
    let (regroup_ms, _) = time(gpu, bursts, |frame| {
        turns.next().into_iter().for_each(|groups| renderer.set_groups(groups));
        draw(&mut renderer, &map, frame)
    })?;
    renderer.set_groups(&options.groups);
    renderer.draw_to(surface, &map, shot(0).0, &shot(0).1, Layer::Map)?;
    let conquests = conquests(&map, &unbegun, shot(0).0, frame_ms.median, |map, frame| {
        draw(&mut renderer, map, frame.min(frames - 1))?;
        gpu.finish();
        Ok(renderer.has_fronts_to_make())
    })?;
    renderer.reuse_fields(true);
    renderer.draw_to(surface, &map, shot(0).0, &shot(0).1, Layer::Map)?;
    let (at_rest_ms, _) = time(gpu, bursts, |_| draw(&mut renderer, &map, 0))?;
    drop(renderer);

    let mut textbook = Textbook::new(gpu, &map, &options.style, options.globe.is_some())?;
    let (textbook_ms, _) = time(gpu, frames, |frame| {
        let (time, view) = shot(frame);
        gpu.batch(|| textbook.draw_to(surface, &map, time, &view))
    })?;
    let copy = Program::new(gpu, shaders::cover("textbook/copy.frag", &["u_picture"], Output::Replace), &[])?;
    let (copy_ms, _) = time(gpu, frames, |_| {
        copy.cover(targets[1].surface(), &[targets[0].texture()], &CopyUniforms { u_shift: IVec2::ZERO });
        Ok(())
    })?;
    Ok(Report {
        renderer: gpu.name(),
        fronts: battles.len(),
        frame_ms,
        cpu_ms,
        textbook_ms,
        copy_ms,
        set_owner_ms,
        new_fronts_ms,
        regroup_ms,
        conquests,
        at_rest_ms,
        gpu_mb,
        passes_ms,
    })
}

struct Battle {
    prize: Vec<ProvinceId>,
    taker: CountryId,
    place: DVec2,
}

/// Begins all `battles` at `time`, and draws frames for as long as `draw` says that more is to come.
fn conquests(
    map: &Map,
    battles: &[Battle],
    time: f64,
    usual_ms: f64,
    mut draw: impl FnMut(&Map, u32) -> Result<bool>,
) -> Result<Conquests> {
    let mut war = map.clone();
    battles.iter().try_for_each(|battle| war.transfer(&battle.prize, battle.taker, time - 0.05, 1.0).map(drop))?;
    let (apart, start) = (war.clone(), Instant::now());
    apart.ledger.changes().for_each(|change| drop(apart.holdings().front(change)));
    let (total_ms, mut frames) = (start.elapsed().as_secs_f64() * 1e3, Vec::new());
    loop {
        let start = Instant::now();
        let goes_on = draw(&war, frames.len() as u32)?;
        frames.push(start.elapsed().as_secs_f64() * 1e3);
        if !goes_on || frames.len() > 10 * battles.len() {
            let worst_delay_ms = frames.iter().fold(usual_ms, |worst, &frame| worst.max(frame)) - usual_ms;
            return Ok(Conquests { count: battles.len(), total_ms, frames: frames.len(), worst_delay_ms });
        }
    }
}

/// Up to `count` conquests of up to `size` provinces, spread over the frontiers that the map has at `start`.
fn battles(map: &Map, start: f64, count: usize, size: usize) -> Vec<Battle> {
    let rival = |province: ProvinceId| {
        let owner = map.owner(province, start)?;
        let mut edges = map.geometry.edges_around(province);
        edges.find_map(|edge| Some((map.owner(edge.across, start).filter(|&other| other != owner)?, edge.from)))
    };
    let marches: Vec<_> = map.provinces().filter_map(|(province, _)| Some((province, rival(province)?))).collect();
    let mut battles = Vec::new();
    for &(province, (taker, point)) in marches.iter().step_by((marches.len() / count.max(1)).max(1)).take(count) {
        let kin = map
            .neighbours(province)
            .iter()
            .copied()
            .filter(|&next| map.owner(next, start) == map.owner(province, start));
        let prize: Vec<_> = std::iter::once(province).chain(kin).take(size).collect();
        battles.push(Battle { prize, taker, place: map.geometry.to_map_space(point) });
    }
    battles
}

fn spread(mut times: Vec<f64>) -> Spread {
    times.sort_by(f64::total_cmp);
    Spread { median: times[times.len() / 2], p99: times[times.len() * 99 / 100] }
}

/// The time until the GPU has finished each frame, and until `draw` returns.
fn time(gpu: &Gpu, frames: u32, mut draw: impl FnMut(u32) -> Result<()>) -> Result<(Spread, Spread)> {
    (0..WARM_UP.min(frames + 2)).rev().try_for_each(|frame| draw(frame % frames))?;
    gpu.finish();
    let (mut whole, mut cpu) = (Vec::new(), Vec::new());
    for frame in 0..frames.max(1) {
        let start = Instant::now();
        draw(frame)?;
        cpu.push(start.elapsed().as_secs_f64() * 1e3);
        gpu.finish();
        whole.push(start.elapsed().as_secs_f64() * 1e3);
    }
    Ok((spread(whole), spread(cpu)))
}

/// Timer queries slow a frame, so passes are timed in frames of their own.
fn profile(gpu: &Gpu, frames: u32, mut draw: impl FnMut(u32) -> Result<()>) -> Result<Vec<(&'static str, f64)>> {
    let mut passes: Vec<(&'static str, Vec<f64>)> = Vec::new();
    for frame in (0..frames).step_by(4) {
        let (drawn, times) = gpu.profile(|| draw(frame));
        drawn?;
        for (name, time) in times {
            match passes.iter_mut().find(|pass| pass.0 == name) {
                Some(pass) => pass.1.push(time),
                None => passes.push((name, vec![time])),
            }
        }
    }
    Ok(passes.into_iter().map(|(name, times)| (name, spread(times).median)).collect())
}
