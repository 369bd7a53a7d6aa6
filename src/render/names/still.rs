//! Where names go on a map that stands still, for those that write it as something other than pixels.

use glam::DVec2;

use super::{
    body::{parts, room},
    fit::{Fit, MOST_SPACING, Pose},
    text::halves,
};
use crate::{Font, Lettering, Map, ProvinceId, style::font::spells};

const NODES: f64 = 900.0;
/// The reader's font may be wider than ours, so a name takes only this share of its room.
const SHARE: f32 = 0.82;

/// A name on a straight line. Lengths are map units.
pub(crate) struct Inscription {
    pub middle: DVec2,
    pub radians: f32,
    pub size: f32,
    /// The room between letters, as a share of the size.
    pub spacing: f32,
    /// Each row, and how far below the middle its baseline is.
    pub rows: Vec<(String, f32)>,
}

/// `words` on each large part of `provinces`, which are sorted, no larger than `most_size`. If it `may_lean`, it is
/// spread over the part too. One that lies across the seam is on both sides of it.
pub(crate) fn inscriptions(
    map: &Map,
    provinces: &[ProvinceId],
    (words, lettering): (&str, Lettering),
    most_size: f32,
    may_lean: bool,
) -> Vec<Inscription> {
    let (fonts, words) = ([Font::built_in()], if lettering.capitals { words.to_uppercase() } else { words.into() });
    // A letter that the font lacks will come from one of the reader's, and is given the room of a wide one.
    let face = fonts[0].face();
    let is_known = |letter: char| letter.is_whitespace() || face.as_ref().is_some_and(|face| spells(face, letter));
    let measured: String = words.chars().map(|letter| if is_known(letter) { letter } else { 'W' }).collect();
    let inscription = |part: Vec<ProvinceId>| {
        let mut room = room(map, &part, if may_lean { NODES } else { NODES / 4.0 });
        room.survey(usize::MAX, |point| map.province_at(point).is_some_and(|it| part.binary_search(&it).is_ok()));
        let pose = if may_lean { Pose::Leaning } else { Pose::Level };
        let Fit { text, arc, .. } = Fit::new(&room, &measured, lettering, &fonts, pose, None)?;
        let (size, rows) = ((SHARE * arc.em).min(most_size), halves(&words).filter(|_| text.rows() > 1));
        let rows = rows.map_or(vec![words.as_str()], Vec::from).into_iter().zip(text.baselines(lettering.capitals));
        let spacing = if may_lean {
            text.spacing_for(SHARE * arc.length / size).clamp(0.0, MOST_SPACING)
        } else {
            lettering.spacing
        };
        let rows = Vec::from_iter(rows.map(|(row, ems)| (row.to_owned(), ems * size)));
        let (domain, reach) = (map.geometry.domain, f64::from(arc.length) / 2.0);
        let laps = [0.0, -1.0, 1.0].into_iter().take(if domain.wrap { 3 } else { 1 });
        let copies = laps.map(move |lap| domain.wrapped(arc.middle) + DVec2::X * lap * domain.size.x);
        let copies = copies.filter(move |middle| (-reach..domain.size.x + reach).contains(&middle.x));
        Some(copies.map(move |middle| Inscription { middle, radians: arc.angle, size, spacing, rows: rows.clone() }))
    };
    parts(map, provinces).into_iter().filter_map(inscription).flatten().collect()
}
