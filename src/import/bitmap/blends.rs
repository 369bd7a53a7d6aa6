//! Colours that are blends of their neighbours: a few are slips, and many are a blurred picture.

use std::collections::HashSet;

use glam::{IVec2, Vec3};

use super::pixels::Pixels;
use crate::{
    Result,
    import::{refusal, seeding::NONE},
};

/// Fewer blended colours than the first are always slips, and as many as the second never are.
const COLORS: [usize; 2] = [6, 256];
/// Between those, they are slips if they have few pixels, or few for the length of the borders.
const FEW_PIXELS: usize = 24;
const BORDER_PX_A_SLIP: usize = 20;

/// Those of `suspects`, the colours that no table vouches for, that never fill a square of four pixels and are blends
/// of the colours on either side, or a shade off the one beside them. It refuses a picture whose edges are made of them.
pub(super) fn strays(name: &str, pixels: &Pixels, suspects: &[(u32, IVec2)]) -> Result<Vec<(u32, IVec2)>> {
    let mut thin: HashSet<u32> = suspects.iter().map(|suspect| suspect.0).collect();
    let mut last = NONE;
    for pixel in pixels.places().take_while(|_| !suspects.is_empty()) {
        let color = pixels.at(pixel);
        if color != last && [IVec2::X, IVec2::Y, IVec2::ONE].into_iter().all(|step| pixels.at(pixel + step) == color) {
            last = color;
            thin.remove(&color);
        }
    }
    let blends: Vec<(u32, IVec2)> =
        suspects.iter().copied().filter(|(color, pixel)| thin.contains(color) && is_blend(pixels, *pixel)).collect();
    if blends.len() < COLORS[0] || 2 * blends.len() <= thin.len() || are_few(pixels, &blends) {
        return Ok(blends);
    }
    let (count, IVec2 { x, y }) = (blends.len(), blends[0].1);
    Err(refusal(
        name,
        format!(
            "{count} of its colours are blends of those beside them, the first at ({x}, {y}): it was saved with \
             antialiasing, was resized smoothly, or was once a JPEG. Paint with a hard pencil, and keep it as a PNG or a BMP"
        ),
    ))
}

fn is_blend(pixels: &Pixels, pixel: IVec2) -> bool {
    let rgb = |pixel: IVec2| Vec3::from([16, 8, 0].map(|shift| (pixels.at(pixel) >> shift & 255) as f32));
    [IVec2::X, IVec2::Y].into_iter().any(|step| {
        let (before, run) = (rgb(pixel - step), rgb(pixel + step) - rgb(pixel - step));
        let share = (rgb(pixel) - before).dot(run) / run.length_squared();
        let is_between = share > 0.0 && share < 1.0 && rgb(pixel).distance(before + run * share) < 3.0;
        is_between || (0.5..10.0).contains(&rgb(pixel).distance(before))
    })
}

fn are_few(pixels: &Pixels, blends: &[(u32, IVec2)]) -> bool {
    let colors: HashSet<u32> = blends.iter().map(|blend| blend.0).collect();
    let is_at_border = |pixel: &IVec2| {
        [IVec2::X, IVec2::Y].into_iter().any(|step| ![pixels.at(*pixel), NONE].contains(&pixels.at(*pixel + step)))
    };
    let (border, blended) = pixels.places().filter(is_at_border).fold((0, 0), |(border, blended), pixel| {
        (border + 1, blended + usize::from(colors.contains(&pixels.at(pixel))))
    });
    colors.len() < COLORS[1] && blended <= FEW_PIXELS.max(border / BORDER_PX_A_SLIP)
}
