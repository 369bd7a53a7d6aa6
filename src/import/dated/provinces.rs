//! A province for each piece, with an id that an update gives to the same ground.

use std::collections::{HashMap, HashSet};

use glam::DVec2;

use super::{eras::Eras, quilt::Quilt, survey::Measure};
use crate::{
    Kind, ProvinceSpec,
    import::{Job, seeding::contain::Areas},
};

const MARKS: &str = "marks";

/// An id that was given out, and a point in its ground, as whole thousandths of a map unit.
type Mark = (String, Option<[i64; 2]>);

pub(super) fn provinces(quilt: &Quilt, measures: &[Measure], eras: &Eras, job: &mut Job<'_>) -> Vec<ProvinceSpec> {
    let areas = Areas::new(&quilt.chains, quilt.domain, quilt.pieces.len());
    let (mut marks, mut ids) = (job.chosen::<Vec<Mark>>(MARKS).unwrap_or_default(), HashMap::new());
    for (place, (_, point)) in marks.iter_mut().enumerate() {
        let piece = point.take().and_then(|point| areas.province_at(DVec2::from(point.map(|it| it as f64 / 1e3))));
        piece.into_iter().for_each(|piece| _ = ids.entry(piece as usize).or_insert(place));
    }
    let mut used: HashSet<String> = marks.iter().map(|mark| mark.0.clone()).chain(["sea".into()]).collect();
    let (mut order, mut counts) = (Vec::from_iter(0..quilt.pieces.len()), HashMap::new());
    order.sort_by(|&a, &b| measures[b].area.total_cmp(&measures[a].area));
    let mut provinces =
        vec![ProvinceSpec { id: "sea".into(), kind: Kind::Sea, ..ProvinceSpec::default() }; order.len()];
    for piece in order.into_iter().filter(|&piece| !quilt.pieces[piece].is_sea()) {
        let about =
            quilt.pieces[piece].shape.map(|shape| eras.shapes[shape as usize].about.clone()).unwrap_or_default();
        let mark = ids.get(&piece).copied().unwrap_or_else(|| {
            let name = about.name.as_ref().or(about.owner.as_ref()).map_or(String::new(), |name| name.to_lowercase());
            let words = Vec::from_iter(name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
            let stem = if words.is_empty() { "land".into() } else { words.join("-") };
            let (mut id, count) = (stem.clone(), counts.entry(stem.clone()).or_insert(1));
            while !used.insert(id.clone()) {
                *count += 1;
                id = format!("{stem}-{count}");
            }
            marks.push((id, None));
            marks.len() - 1
        });
        marks[mark].1 = areas.point_in(piece as u32).map(|point| (point * 1e3).round().as_i64vec2().into());
        // A name of one date would be wrong at the others.
        provinces[piece] = ProvinceSpec { id: marks[mark].0.clone(), name: None, ..about };
    }
    job.choose(MARKS, marks);
    provinces
}
