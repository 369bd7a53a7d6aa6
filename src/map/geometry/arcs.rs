//! How far along its whole border each edge lies, so that dashes run on from one edge to the next.

use glam::DVec2;

use super::Geometry;
use crate::ProvinceId;

struct Piece {
    across: ProvinceId,
    from: DVec2,
    to: DVec2,
    /// Its places in `spans`: from this side, and from the other.
    borders: [usize; 2],
}

/// For each of `geometry.spans`, what to add to a place along it to get the length of border so far. From the other
/// side the same point gets the same length, negated.
pub(crate) fn arcs(geometry: &Geometry) -> Vec<f32> {
    let (mut arcs, mut pieces) = (vec![0.0; geometry.spans.len()], Vec::new());
    for province in geometry.provinces() {
        pieces.clear();
        for &cell in geometry.cells_of(province) {
            let links = geometry.links_of(cell).iter().filter(|link| link.border != 0);
            for (link, edge) in links.zip(geometry.borders_of(cell)).filter(|(_, edge)| edge.across > province) {
                let back =
                    geometry.links_of(link.to).iter().find(|back| back.to == cell && back.delta.dot(link.delta) < 0.0);
                let borders = [link, back.unwrap_or(link)].map(|link| link.border as usize - 1);
                let [from, to] = [edge.from, edge.to].map(|end| geometry.domain.wrapped(end));
                pieces.push(Piece { across: edge.across, from, to, borders });
            }
        }
        pieces.sort_by(|a, b| a.across.cmp(&b.across).then((a.from.x + a.from.y).total_cmp(&(b.from.x + b.from.y))));
        pieces.chunk_by(|a, b| a.across == b.across).for_each(|border| chain(geometry, border, &mut arcs));
    }
    arcs
}

/// Follows the pieces of one border, which are sorted by the sum of their starts' coordinates, end to start.
fn chain(geometry: &Geometry, pieces: &[Piece], arcs: &mut [f32]) {
    let slack = 1e-6 * geometry.domain.size.max_element();
    let after = |place: usize| {
        let end = pieces[place].to;
        let first = pieces.partition_point(|piece| piece.from.x + piece.from.y < end.x + end.y - slack);
        let near =
            (first..pieces.len()).take_while(|&next| pieces[next].from.x + pieces[next].from.y < end.x + end.y + slack);
        let gap = |next: &usize| pieces[*next].from.distance(end);
        near.filter(|next| *next != place && gap(next) < slack).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    };
    let next: Vec<Option<usize>> = (0..pieces.len()).map(after).collect();
    let (mut is_start, mut is_done) = (vec![true; pieces.len()], vec![false; pieces.len()]);
    next.iter().flatten().for_each(|&place| is_start[place] = false);
    // What the starts leave over are rings.
    for start in (0..pieces.len()).filter(|&place| is_start[place]).chain(0..pieces.len()) {
        let (mut at, mut length) = (Some(start), 0.0);
        while let Some(place) = at.filter(|&place| !std::mem::replace(&mut is_done[place], true)) {
            let [own, other] = pieces[place].borders;
            let [from, to] = geometry.spans[own];
            (arcs[other], arcs[own]) = (from - length, length - from);
            (at, length) = (next[place], length + to - from);
        }
    }
}
