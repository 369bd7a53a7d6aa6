//! A geometry with some seeds changed. Only the cells around those are made again, and the rest are copied.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, Vec2};

use super::{
    Cell, Geometry, Lists, WORTH_A_THREAD, adjacency,
    boxes::Bounds,
    canonical,
    chains::Retracing,
    measures,
    reach::Reach,
    relink::{Patch, relink},
    sort_key, sorted, triangulate,
};
use crate::{Error, Result, map::ids::Roster, threads::both};

/// Where more than one cell in so many changes, it is quicker to start afresh.
const WORTH_PATCHING: usize = 12;
const GONE: u32 = u32::MAX;

pub(crate) struct Reseeding {
    pub roster: Roster,
    pub provinces: usize,
    /// The new place of each old province that stays. Their order is the same.
    pub places: Vec<Option<u32>>,
    /// The provinces whose seeds may have changed, each with all of its seeds.
    pub seeds: Vec<(u32, Vec<Vec2>)>,
}

/// The old cells that go, in order, and the new ones that come, in Z order.
struct Difference {
    gone: Vec<u32>,
    added: Vec<Cell>,
}

impl Geometry {
    /// It is the one that [`Geometry::new`] would make of the same seeds.
    pub fn reseeded(&self, change: &Reseeding) -> Result<Self> {
        let difference = self.difference(change)?;
        let (mut cells, moves, added) = self.merged(change, &difference);
        if WORTH_PATCHING * (difference.gone.len() + added.len()) >= self.cells.len() {
            return Self::of_cells(self.domain, self.warp.clone(), cells, change.provinces);
        }
        let stirred = self.stirred(&difference);
        let moved = |cell: u32| Some(moves[cell as usize]).filter(|&cell| cell != GONE);
        let dirty = sorted(stirred.iter().copied().filter_map(moved).chain(added));
        let rim = stirred.iter().flat_map(|&cell| self.links_of(cell)).filter_map(|link| moved(link.to));
        let local = [&dirty[..], &sorted(rim.filter(|cell| dirty.binary_search(cell).is_err()))].concat();
        let mut patch = Vec::from_iter(local.iter().map(|&cell| cells[cell as usize]));
        let linked = triangulate::link(&mut patch, dirty.len(), &self.domain)?;

        let first_links = patch[..dirty.len()].iter().map(|cell| cell.first_link).collect();
        let (patch, places) = (
            Patch { places: &local, first_links, linked },
            Vec::from_iter(cells.iter().map(|cell| cell.province.place)),
        );
        let (linked, lookup) = both(
            cells.len() > WORTH_A_THREAD,
            || relink(&mut cells, self, &moves, &patch),
            || {
                let hints = self.hints.renumbered(|cell| moved(cell).or(dirty.first().copied()).unwrap_or_default());
                (hints, Lists::grouped(change.provinces, places.iter().copied().zip(0..)))
            },
        );

        let mut is_touched = vec![false; change.provinces];
        let losers = stirred.iter().filter_map(|&cell| change.places[self.cells[cell as usize].province.index()]);
        let places = dirty.iter().map(|&cell| cells[cell as usize].province.place).chain(losers);
        places.for_each(|place| is_touched[place as usize] = true);
        let mut geometry = Self::assembled(self.domain, self.warp.clone(), cells, linked, lookup);
        geometry.take_over(self, &change.places, &is_touched, &dirty);
        Ok(geometry)
    }

    fn difference(&self, change: &Reseeding) -> Result<Difference> {
        let (size, bits) = (self.domain.size.as_vec2(), |seed: Vec2| bytemuck::cast::<_, u64>(seed.to_array()));
        let (mut gone, mut added, mut earlier) = (Vec::new(), Vec::new(), vec![change.places.len(); change.provinces]);
        for (old, place) in change.places.iter().enumerate() {
            match place {
                Some(place) => earlier[*place as usize] = old,
                None => gone.extend(self.cells_of.of(old)),
            }
        }
        for (place, seeds) in &change.seeds {
            let wanted = sorted(seeds.iter().map(|&seed| bits(canonical(seed, size, self.domain.wrap))));
            let mut is_there = vec![false; wanted.len()];
            for &cell in self.cells_of.of(earlier[*place as usize]) {
                match wanted.binary_search(&bits(self.cells[cell as usize].seed)) {
                    Ok(at) => is_there[at] = true,
                    Err(_) => gone.push(cell),
                }
            }
            let (province, new) = (change.roster.province(*place), wanted.iter().zip(is_there).filter(|it| !it.1));
            let seed = |bits: &u64| Vec2::from_array(bytemuck::cast(*bits));
            added.extend(new.map(|(bits, _)| Cell { seed: seed(bits), province, first_link: 0 }));
        }
        gone.sort_unstable();
        added.sort_by_cached_key(|cell| sort_key(cell.seed, size));
        let is_taken = |seed: &Vec2| {
            let found = self.cells.binary_search_by_key(&sort_key(*seed, size), |cell| sort_key(cell.seed, size));
            found.is_ok_and(|cell| gone.binary_search(&(cell as u32)).is_err())
        };
        let twice = added.windows(2).find(|pair| pair[0].seed == pair[1].seed).map(|pair| pair[0].seed);
        match twice.or_else(|| added.iter().map(|cell| cell.seed).find(is_taken)) {
            Some(seed) => Err(Error::Argument(format!("two provinces would have a seed at {seed}"))),
            None => Ok(Difference { gone, added }),
        }
    }

    /// The new cells, where each old one is among them, and where the added ones are.
    fn merged(&self, change: &Reseeding, Difference { gone, added }: &Difference) -> (Vec<Cell>, Vec<u32>, Vec<u32>) {
        let key = |cell: &Cell| sort_key(cell.seed, self.domain.size.as_vec2());
        let (mut cells, mut moves) =
            (Vec::with_capacity(self.cells.len() + added.len()), Vec::with_capacity(self.cells.len()));
        let (mut gone, mut places) = (gone.iter().peekable(), Vec::new());
        for next in added.iter().map(Some).chain([None]) {
            let end = next.map_or(self.cells.len(), |next| self.cells.partition_point(|old| key(old) < key(next)));
            while moves.len() < end {
                let stop = gone.peek().map_or(end, |&&cell| end.min(cell as usize));
                let staying = &self.cells[moves.len()..stop];
                moves.extend(cells.len() as u32..(cells.len() + staying.len()) as u32);
                let heir = |old: &Cell| change.roster.province(change.places[old.province.index()].unwrap_or_default());
                cells.extend(staying.iter().map(|old| Cell { province: heir(old), ..*old }));
                moves.extend(gone.next_if(|_| stop < end).map(|_| GONE));
            }
            places.extend(next.map(|_| cells.len() as u32));
            cells.extend(next);
        }
        (cells, moves, places)
    }

    /// The old cells that go, gain ground or lose some.
    fn stirred(&self, Difference { gone, added }: &Difference) -> Vec<u32> {
        let mut reach = Reach::new(self);
        let losers = added.iter().flat_map(|cell| reach.near([cell.seed.as_dvec2(); 2], 1.001, 0.0));
        let heirs = gone.iter().flat_map(|&cell| self.links_of(cell)).map(|link| link.to);
        sorted(losers.chain(heirs).chain(gone.iter().copied()))
    }

    /// Keeps what `old` has worked out about the provinces that have no cell among the `dirty` ones.
    fn take_over(&mut self, old: &Self, places: &[Option<u32>], is_touched: &[bool], dirty: &[u32]) {
        let mut earlier = vec![None; is_touched.len()];
        for (old, place) in places.iter().enumerate().filter_map(|(old, place)| Some((old, (*place)? as usize))) {
            earlier[place] = Some(old).filter(|_| !is_touched[place]);
        }
        // A border changes only where the cells on both of its sides do.
        let kept_pair = |[a, b]: [u32; 2]| {
            let pair = [places[a as usize]?, places[b as usize]?];
            pair.iter().any(|&place| !is_touched[place as usize]).then_some(pair)
        };
        let pairs = old.provinces().flat_map(|a| old.neighbours(a).iter().map(move |b| [a.place, b.place]));
        self.neighbours = adjacency::neighbours(self, pairs.filter_map(kept_pair), |it| is_touched[it.index()]);
        if let Some(known) = old.measures.get() {
            let measure =
                |(id, old): (_, &Option<usize>)| old.map_or_else(|| measures::measure(self, id), |it| known[it]);
            self.measures = Vec::from_iter(self.provinces().zip(&earlier).map(measure)).into();
        }
        if let Some(known) = old.anchors.get() {
            self.anchors =
                Vec::from_iter(earlier.iter().map(|old| old.map_or(OnceLock::new(), |it| known[it].clone()))).into();
        }
        if let Some(chains) = old.chains.get() {
            let on_map = |edge: super::Edge| [edge.from, edge.to].map(|end| self.domain.wrapped(self.on_map(end)));
            let ends: Vec<DVec2> = dirty.iter().flat_map(|&cell| self.borders_of(cell)).flat_map(on_map).collect();
            let changed = Vec::from_iter(ends.chunks(64).map(|some| Bounds::around(some.iter().copied())));
            self.chains =
                Arc::new(chains.retraced(self, &Retracing { kept_pair: &kept_pair, is_touched, changed })).into();
        }
    }
}
