//! The hash table that `relation_between` in `shaders/plots.glsl` reads.

use crate::{
    Map,
    gpu::Record,
    map::politics::{Topic, Value},
    shaders::layouts,
};

layouts!(RELATION_HASH, RELATION_HASH_SHIFT);

/// Adds it to `records`, with those of `time` or none, and gives its first place and its last slot. At least half of it
/// is empty.
pub(super) fn list(records: &mut Vec<Record>, map: &Map, time: Option<f64>) -> [u32; 2] {
    let relations = time.into_iter().flat_map(|time| map.politics.at(time)).filter_map(|fact| match fact {
        (Topic::Relation(pair), Value::Relation(kind)) => Some((pair, *kind)),
        _ => None,
    });
    let (first, mask) = (records.len(), (2 * relations.clone().count()).next_power_of_two() - 1);
    records.resize(first + mask + 1, Record::default());
    for ([a, b], relation) in relations {
        let key = (u32::from(a.place) + 1) << 16 | (u32::from(b.place) + 1);
        let mut slot = (key.wrapping_mul(RELATION_HASH) >> RELATION_HASH_SHIFT) as usize;
        while records[first + (slot & mask)][0] != 0 {
            slot += 1;
        }
        records[first + (slot & mask)] = [key, relation as u32 + 1, 0, 0];
    }
    [first as u32, mask as u32]
}
