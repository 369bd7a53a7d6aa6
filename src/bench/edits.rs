//! Times edits of the ground, beside making the whole map again.

use std::time::Instant;

use glam::{DVec2, Vec2};
use serde::Serialize;

use super::{FRAME_SECONDS, Options, Spread, battles, spread};
use crate::{
    Layer, ProvinceSpec, Renderer, Result, View,
    edit::{Area, Document, Edit},
    gpu::{Format, Gpu, Target},
};

/// Each edit is made at this many frontiers, spread over the map.
const PLACES: usize = 9;

/// What one kind of edit costs.
#[derive(Clone, Debug, Serialize)]
pub struct EditTime {
    /// Which.
    pub name: &'static str,
    /// From the call until the GPU has finished a frame that shows it.
    pub shown_ms: Spread,
    /// The part of that before the frame.
    pub edited_ms: Spread,
}

/// What [`edits`] measured.
#[derive(Clone, Debug, Serialize)]
pub struct EditTimes {
    /// What the driver calls the GPU.
    pub renderer: String,
    /// The last is the baseline: the same files, loaded afresh.
    pub edits: Vec<EditTime>,
}

/// Edits `document` at some of its frontiers, each seen from so near that its provinces are a tenth of the picture across.
///
/// # Errors
/// Fails as [`Renderer::draw`] does.
pub fn edits(gpu: &Gpu, document: &Document, options: &Options) -> Result<EditTimes> {
    let (map, time, mut target) = (document.map(), document.map().timeline().start, Target::new(gpu, Format::Rgba8));
    target.resize(options.size)?;
    let mut renderer = Renderer::with_gpu(gpu, options.style.clone())?;
    let mut show = |document: &Document, view: &View, seconds: f32| {
        renderer.step_fades(seconds);
        renderer.draw_to(target.surface(), document.map(), time, view, Layer::Map).map(|()| gpu.finish())
    };
    let names = ["brush", "lasso", "cut", "merge", "move a seed", "undo", "load afresh"];
    let mut times = names.map(|_| [Vec::new(), Vec::new()]);
    for battle in battles(map, time, PLACES, 2) {
        let (province, at) = (battle.prize[0], battle.place.as_vec2());
        let (side, id) = (map.area(province).sqrt() as f32, |province| {
            map.province(province).map(|it| it.id.clone()).unwrap_or_default()
        });
        let extent = DVec2::new(options.size.x.into(), options.size.y.into()) * 10.0 * f64::from(side)
            / f64::from(options.size.x);
        let view = View::of_rect(battle.place - extent / 2.0, extent, options.size);
        let around =
            |radius: f32| Vec::from_iter((0..60).map(|step| at + Vec2::from_angle(step as f32 * 0.1) * radius));
        let (middle, new) =
            (map.anchor(province).unwrap_or(at), ProvinceSpec { id: "\u{a0}".into(), ..ProvinceSpec::default() });
        let seeded = document.apply(&Edit::AddSeed { province: id(province), at: middle + side / 77.0 })?;
        let edits = [
            Edit::Draw {
                to: id(province),
                area: Area::Brush { points: around(side / 2.0), radius: side / 8.0 },
                from: None,
            },
            Edit::Found { province: new.clone(), like: None, area: Area::Lasso(around(side / 2.0)), from: None },
            Edit::Cut {
                province: id(province),
                line: vec![middle - side / 50.0, middle + side / 50.0],
                new_id: new.id,
            },
            Edit::Merge {
                into: id(province),
                others: map.neighbours(province).iter().take(1).map(|&it| id(it)).collect(),
            },
            Edit::MoveSeed { province: id(province), from: middle + side / 77.0, to: middle - side / 77.0 },
        ];
        let brushed = seeded.apply(&edits[0])?;
        for (kind, [shown, edited]) in times.iter_mut().enumerate() {
            let before = if kind == edits.len() { &brushed } else { &seeded };
            show(before, &view, f32::INFINITY)?;
            let start = Instant::now();
            let after = match edits.get(kind) {
                Some(edit) => before.apply(edit)?,
                None if kind == edits.len() => before.with_files(seeded.files())?,
                None => Document::load(before.name(), |name| Ok(before.files()[name].to_vec()), None)?,
            };
            edited.push(start.elapsed().as_secs_f64() * 1e3);
            show(&after, &view, FRAME_SECONDS)?;
            shown.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    let measured = names.into_iter().zip(times).filter(|(_, [shown, _])| !shown.is_empty());
    let edits =
        measured.map(|(name, [shown, edited])| EditTime { name, shown_ms: spread(shown), edited_ms: spread(edited) });
    Ok(EditTimes { renderer: gpu.name(), edits: edits.collect() })
}
