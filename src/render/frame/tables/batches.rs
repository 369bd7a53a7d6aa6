//! Capsules are drawn in batches, one an instance, as `a_batch` in `shaders/stroke.glsl` reads them.

use std::ops::Range;

pub(crate) const BATCH: usize = crate::shaders::layout("BATCH") as usize;
crate::shaders::layouts!(RUNG_SHIFT);

/// Those that draw `records`, up to `most` in each, and give the shader its `own` two numbers.
pub(super) fn of([x, y]: [f32; 2], rung: usize, records: Range<usize>, most: usize) -> impl Iterator<Item = [f32; 4]> {
    let batch = move |first: usize| {
        [x, y, (rung << RUNG_SHIFT | first >> 8) as f32, ((first & 255) << 8 | most.min(records.end - first)) as f32]
    };
    (records.start..records.end).step_by(most).map(batch)
}
