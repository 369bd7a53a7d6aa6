//! The links of a geometry in which a few cells have changed: theirs are new, and the rest are copied.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering},
};

use super::{Cell, Geometry, Link, Spans, triangulate::Linked};
use crate::threads;

/// One thread copies about this many links at a time.
const SHARE: usize = 1 << 17;

/// The cells that were linked anew.
pub(super) struct Patch<'a> {
    /// Their places among all, in order, and then those of the others that they are linked to.
    pub places: &'a [u32],
    /// Where the links of each start in `linked`.
    pub first_links: Vec<u32>,
    pub linked: Linked,
}

/// Links `cells`, and sets the `first_link` of each. `moves` has the place among them of each cell of `old`.
pub(super) fn relink(cells: &mut [Cell], old: &Geometry, moves: &[u32], patch: &Patch<'_>) -> Linked<Spans> {
    let stretches = stretches(cells, old, moves, patch);
    let mut links: Vec<Link> = bytemuck::zeroed_vec(stretches.iter().map(|(stretch, _)| stretch.len()).sum());
    let (mut rest, borders) = (&mut links[..], AtomicUsize::new(0));
    let jobs = stretches.into_iter().map(|(stretch, is_new)| (rest.split_off_mut(..stretch.len()), stretch, is_new));
    threads::each(jobs, |(copies, stretch, is_new)| {
        let (from, targets, shift) =
            if is_new { (&patch.linked.links, patch.places, old.spans.len() as u32) } else { (&old.links, moves, 0) };
        let mut count = 0;
        for (copy, link) in copies.unwrap_or_default().iter_mut().zip(&from[stretch]) {
            *copy = link.shifted(shift);
            copy.to = targets[link.to as usize];
            count += usize::from(link.border() != 0);
        }
        borders.fetch_add(count, Ordering::Relaxed);
    });
    let mut spans = old.spans.clone();
    spans.added.extend(&patch.linked.spans);
    if spans.len() > borders.into_inner() * 5 / 4 {
        let in_use = links.iter_mut().filter(|link| link.border() != 0).zip(1..);
        spans = Spans::new(
            in_use
                .map(|(link, place)| spans.of(std::mem::replace(link, Link::new(link.to, place, link.laps())).border()))
                .collect(),
        );
    }
    Linked { links, spans, widest: patch.linked.widest.max(old.widest) }
}

/// The stretches of links to copy, in order, and whether each is of the patch.
fn stretches(cells: &mut [Cell], old: &Geometry, moves: &[u32], patch: &Patch<'_>) -> Vec<(Range<usize>, bool)> {
    let (mut stretches, mut count) = (Vec::<(Range<usize>, bool)>::new(), 0);
    let (new, mut next_new, mut next_old) = (&patch.places[..patch.first_links.len()], 0, 0);
    for (index, cell) in (0..).zip(cells) {
        let is_new = new.get(next_new) == Some(&index);
        let own = if is_new {
            next_new += 1;
            let end = patch.first_links.get(next_new).map_or(patch.linked.links.len(), |&next| next as usize);
            patch.first_links[next_new - 1] as usize..end
        } else {
            next_old += moves[next_old..].iter().take_while(|&&moved| moved != index).count() + 1;
            old.link_range(next_old as u32 - 1)
        };
        (cell.first_link, count) = (count as u32, count + own.len());
        match stretches.last_mut() {
            Some((last, was_new)) if (last.end, *was_new) == (own.start, is_new) && last.len() < SHARE => {
                last.end = own.end
            }
            _ => stretches.push((own, is_new)),
        }
    }
    stretches
}
