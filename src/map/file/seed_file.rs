//! The seed file: the seeds of an imported map, which are too many to keep in what people edit.
//!
//! It is `MAGIC`, a version byte, and then in the postcard format the import's origin, as bytes that only an update
//! reads, and a [`Body`]. Any bytes after that record what was drawn on the ground, for an update to draw again. Version
//! 1 has no origin.

use glam::{IVec2, Vec2};
use serde::Deserialize;

use crate::{Shapes, limits};

const MAGIC: &[u8] = b"Marchland seeds\n";
/// What the record of drawing begins with.
pub(crate) const DRAWN: &[u8] = b"drawn\n";
const VERSION: u8 = 2;
/// No body within the limit on seeds is longer.
const MAX_BYTES: usize = 64 << 20;

#[derive(Deserialize)]
struct Body {
    /// Map units in a step.
    step: f32,
    /// Each shape's name, and the steps from each of its seeds to the next, starting at the origin.
    shapes: Vec<(String, Vec<(i32, i32)>)>,
}

/// The finest step of which every multiple within `size` is a 32-bit float.
#[cfg(feature = "edit")]
pub(crate) fn step(size: Vec2) -> f32 {
    size.max_element().next_up() - size.max_element()
}

/// The nearest seed to `point` that a file can hold.
#[cfg(feature = "edit")]
pub(crate) fn snapped(point: glam::DVec2, domain: crate::map::geometry::Domain) -> Vec2 {
    let size = domain.size.as_vec2();
    let step = f64::from(step(size));
    crate::map::geometry::canonical(((domain.wrapped(point) / step).round() * step).as_vec2(), size, domain.wrap)
}

/// Each seed is on a multiple of `step(size)`.
#[cfg(feature = "edit")]
pub(crate) fn encode(shapes: &Shapes, size: Vec2, origin: &[u8]) -> Vec<u8> {
    const SHAPES_A_THREAD: usize = 256;
    let step = step(size);
    let steps = |seeds: &[Vec2]| -> Vec<(i32, i32)> {
        let places =
            seeds.iter().map(|seed| (*seed / step).as_dvec2()).map(|steps| (steps + 0.5 * steps.signum()).as_ivec2());
        places.scan(IVec2::ZERO, |last, place| Some((place - std::mem::replace(last, place)).into())).collect()
    };
    // Postcard writes a list as its length and then its items, so those can be made apart.
    let (shapes, head) =
        (Vec::from_iter(shapes), postcard::to_allocvec(&(origin, step, shapes.len())).unwrap_or_default());
    let mut parts = vec![Vec::new(); shapes.len().div_ceil(SHAPES_A_THREAD)];
    crate::threads::each(shapes.chunks(SHAPES_A_THREAD).zip(&mut parts), |(some, bytes)| {
        for (name, seeds) in some {
            *bytes = postcard::to_extend(&(name, steps(seeds)), std::mem::take(bytes)).unwrap_or_default();
        }
    });
    [MAGIC, &[VERSION], &head].into_iter().chain(parts.iter().map(Vec::as_slice)).collect::<Vec<_>>().concat()
}

fn damaged() -> String {
    "is damaged: restore it, or import the map again with --force".into()
}

/// The origin, which may be empty, and the body. The error says what is wrong with the file.
pub(crate) fn parts(bytes: &[u8]) -> Result<(&[u8], &[u8]), String> {
    match bytes.strip_prefix(MAGIC) {
        Some([1, body @ ..]) => Ok((&[], body)),
        Some([VERSION, rest @ ..]) => postcard::take_from_bytes(rest).map_err(|_| damaged()),
        Some([version, ..]) => Err(format!("is version {version}, and this release reads versions 1 to {VERSION}")),
        _ => Err("is no seed file, or was damaged by being treated as text".into()),
    }
}

/// The shapes, and the record of drawing, which may be empty. The error says what is wrong with the file.
pub(super) fn decode(bytes: &[u8]) -> Result<(Shapes, Vec<u8>), String> {
    let (_, body) = parts(bytes)?;
    if body.len() > MAX_BYTES {
        return Err(format!("is past the limit of {} seeds", limits::SEEDS));
    }
    let Ok((Body { step, shapes }, rest)) = postcard::take_from_bytes(body) else { return Err(damaged()) };
    let drawn = if rest.is_empty() { rest } else { rest.strip_prefix(DRAWN).ok_or_else(damaged)? };
    let seeds = |steps: Vec<(i32, i32)>| {
        let mut place = IVec2::ZERO;
        let advance = |step_to_next: (i32, i32)| {
            place = place.wrapping_add(step_to_next.into());
            place.as_vec2() * step
        };
        steps.into_iter().map(advance).collect::<Vec<Vec2>>()
    };
    Ok((shapes.into_iter().map(|(name, steps)| (name, seeds(steps))).collect(), drawn.to_vec()))
}

/// A file with this origin, and the `body` that [`parts`] gave.
#[cfg(feature = "import")]
pub(crate) fn joined(origin: &[u8], body: &[u8]) -> Vec<u8> {
    [MAGIC, &[VERSION], &postcard::to_allocvec(origin).unwrap_or_default(), body].concat()
}
