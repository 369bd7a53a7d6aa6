//! Follows the cracks between pixels of different provinces, each once, from one junction to the next.

use glam::IVec2;

use super::pixels::Pixels;
use crate::limits;

pub(super) const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

pub(super) struct Trace {
    /// The corners of pixels that it passes. A ring with no junction ends where it began.
    pub corners: Vec<IVec2>,
    /// As for a chain.
    pub sides: [u32; 2],
    pub is_ring: bool,
}

/// The provinces on the two sides of the crack that leaves `corner` along `way`.
fn sides(pixels: &Pixels, corner: IVec2, way: IVec2) -> [u32; 2] {
    [way.perp(), -way.perp()].map(|side| pixels.at(corner + (way + side - 1) / 2))
}

/// There are none if they would need too many seeds.
pub(super) fn trace(pixels: &Pixels) -> Option<Vec<Trace>> {
    let row = pixels.size.x + 1;
    let place = |corner: IVec2| (corner.y * row + corner.x) as usize;
    let corners = || (0..=pixels.size.y).flat_map(|y| (0..row).map(move |x| IVec2::new(x, y)));
    // A bit for each way in which a crack leaves the corner and is not traced yet, and one for a junction.
    const JUNCTION: u8 = 16;
    let cracks = |corner: IVec2| {
        let [here, west, north, both] =
            [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_Y, IVec2::NEG_ONE].map(|step| pixels.at(corner + step));
        let ways = u8::from(here != north)
            | u8::from(here != west) << 1
            | u8::from(west != both) << 2
            | u8::from(north != both) << 3;
        ways | if ways.count_ones() > 2 { JUNCTION } else { 0 }
    };
    let mut open: Vec<u8> = corners().map(cracks).collect();
    if open.iter().filter(|&&ways| ways >= JUNCTION).count() > limits::SEEDS / 4
        || open.iter().filter(|&&ways| ways > 0).count() > 5 * limits::SEEDS
    {
        return None;
    }

    let mut traces = Vec::new();
    for is_ring in [false, true] {
        for start in corners() {
            while open[place(start)] & 15 != 0 && (open[place(start)] < JUNCTION) == is_ring {
                let (mut corner, first_way) = (start, open[place(start)].trailing_zeros() as usize);
                let mut trace = Trace { corners: vec![start], sides: sides(pixels, start, WAYS[first_way]), is_ring };
                loop {
                    let way = open[place(corner)].trailing_zeros() as usize;
                    open[place(corner)] &= !(1 << way);
                    corner += WAYS[way];
                    open[place(corner)] &= !(1 << (way ^ 2));
                    trace.corners.push(corner);
                    if corner == start || open[place(corner)] >= JUNCTION {
                        break;
                    }
                }
                traces.push(trace);
            }
        }
    }
    Some(traces)
}
