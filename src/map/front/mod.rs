//! Fronts. The holder of a point is the latest change that has arrived, so changes layer, and any time can be drawn.
//!
//! A front follows from the ledger and the geometry alone.

mod arrival;
mod contour;
mod facets;
mod footing;
mod grid;
mod kept;
mod march;
mod sweep;

use std::{
    cell::OnceCell,
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
    sync::Arc,
};

use glam::DVec2;

pub(crate) use self::{
    arrival::{BLOCK_SAMPLES, Front, Patch},
    contour::Contour,
    kept::MadeFronts,
};
use self::{
    footing::{Crossing, Footing, Hold},
    kept::{Kept, Made, State},
};
use super::{
    geometry::{Geometry, sorted},
    ids::{CountryId, ProvinceId},
    ledger::{CAUSES_DEEP, Change, ChangeId, Ledger},
};

/// Of the fronts that are crossing a province, a new one heeds this many, the latest. What lies under those is taken to
/// be another's. So its cost does not grow with how many overlap.
const MOST_CAUSES: usize = 4;

/// Ownership and geometry together, which is what it takes to say who holds a point.
#[derive(Clone, Copy)]
pub(crate) struct Holdings<'a> {
    pub geometry: &'a Geometry,
    pub ledger: &'a Ledger,
    pub made: &'a MadeFronts,
}

impl Holdings<'_> {
    /// Who holds `seed_pos`, a point in `province`, at `time`.
    pub fn holder(self, province: ProvinceId, seed_pos: DVec2, time: f64) -> Option<CountryId> {
        let moment = ChangeId::after(time);
        let arrived = self.ledger.running(province, moment).find(|change| {
            let progress = change.progress(time);
            progress > 0.0
                && self.patch_over(change, province, CAUSES_DEEP).at(&self.geometry.domain, seed_pos) <= progress
        });
        arrived.map_or_else(|| self.ledger.settled_holder(province, moment), |change| change.to)
    }

    /// It is the same `Arc` for as long as it is the same front.
    pub fn front(self, change: &Change) -> Arc<Front> {
        let last = match self.last_front(change) {
            Some((front, true)) => return front,
            last => last.map(|(front, _)| front),
        };
        let groups = self.kept(change, |kept| Arc::clone(&kept.groups));
        let patches = Vec::from_iter(groups.list.iter().map(|group| self.patch_over(change, group[0], CAUSES_DEEP)));
        let front = last.filter(|last| last.patches == patches).unwrap_or_else(|| Arc::new(Front { patches, groups }));
        self.kept(change, |kept| kept.whole = Some((self.state(), Arc::clone(&front))));
        front
    }

    /// The front that was last made over the provinces of `change`, and whether it is known to be right still.
    pub fn last_front(self, change: &Change) -> Option<(Arc<Front>, bool)> {
        self.kept(change, |kept| kept.whole.clone()).map(|(state, front)| (front, state == self.state()))
    }

    fn state(self) -> State {
        [self.geometry.revision, self.ledger.revision]
    }

    fn kept<R>(self, change: &Change, work: impl FnOnce(&mut Kept) -> R) -> R {
        self.made.with(self.geometry, self.ledger, change, work)
    }

    /// The part of the front of `change` that crosses `province`, with its causes followed `depth` steps back.
    fn patch_over(self, change: &Change, province: ProvinceId, depth: usize) -> Arc<Patch> {
        let (groups, place, versions) = self.kept(change, |kept| {
            let place = kept.groups.place_of(province);
            (Arc::clone(&kept.groups), place, kept.versions[place].clone())
        });
        if let Some((_, made)) = versions[depth].as_ref().filter(|version| version.0 == self.state()) {
            return Arc::clone(&made.patch);
        }
        let (group, home) = (&groups.list[place], OnceCell::new());
        let (footing, home_now) =
            (self.footing(change, group, depth), || home.get_or_init(|| self.home(change, group)).clone());
        let is_right =
            |made: &Arc<Made>| made.footing == footing && made.home.as_ref().is_none_or(|h| *h == home_now());
        let made = versions.into_iter().flatten().map(|version| version.1).find(is_right).unwrap_or_else(|| {
            let (patch, needs_home) = sweep::patch(self.geometry, group, &footing, &home_now);
            self.made.count(group.len());
            Arc::new(Made { patch: Arc::new(patch), footing, home: needs_home.then(home_now) })
        });
        self.kept(change, |kept| kept.versions[place][depth] = Some((self.state(), Arc::clone(&made))));
        Arc::clone(&made.patch)
    }

    fn footing(self, change: &Change, group: &[ProvinceId], depth: usize) -> Footing {
        let marching = group.iter().filter(|_| change.origin.is_none());
        let near = sorted(marching.flat_map(|own| self.geometry.neighbours(*own).iter().chain([own])).copied());
        // There are many more fronts beside it than under it, and they shape it less.
        let depth_at = |province| if depth > 1 && group.binary_search(&province).is_err() { depth - 1 } else { depth };
        let holds = near.into_iter().filter_map(|province| self.hold(change, province, depth_at(province))).collect();
        Footing { origin: change.origin, holds }
    }

    /// What the taker of `change` holds of `province` as its front sets out. At no `depth`, an earlier front counts
    /// as over once it is halfway.
    fn hold(self, change: &Change, province: ProvinceId, depth: usize) -> Option<Hold> {
        let (time, (mut causes, mut has_rest)) = (change.since.at(), self.causes(change, province));
        if depth == 0 {
            let over = causes.drain(..).find(|cause| cause.progress(time) > 0.5);
            has_rest = over.map_or(has_rest, |cause| cause.to == change.to);
        }
        while causes.pop_if(|earliest| (earliest.to == change.to) == has_rest).is_some() {}
        let crossing = |cause: &Change| Crossing {
            patch: self.patch_over(cause, province, depth - 1),
            progress: cause.progress(time),
            is_takers: cause.to == change.to,
        };
        (has_rest || !causes.is_empty()).then(|| Hold {
            province,
            crossings: causes.into_iter().map(crossing).collect(),
            has_rest,
        })
    }

    /// The fronts that are under way in `province` as that of `change` sets out, and whether the taker holds what they
    /// have not reached. How far a siege has come is not a matter of time, so no front may rest on one.
    fn causes<'b>(&'b self, change: &Change, province: ProvinceId) -> (Vec<&'b Change>, bool) {
        let running = self.ledger.running(province, change.since);
        let mut all = running.filter(|cause| !cause.is_siege() && cause.progress(change.since.at()) > 0.0);
        let causes = all.by_ref().take(MOST_CAUSES).collect::<Vec<_>>();
        let is_all = causes.len() < MOST_CAUSES || all.next().is_none();
        (causes, is_all && self.ledger.settled_holder(province, change.since) == change.to)
    }

    /// Those of the taker's provinces that may be the nearest to some part of `group`, sorted.
    fn home(self, change: &Change, group: &[ProvinceId]) -> Vec<ProvinceId> {
        let (domain, measures) = (self.geometry.domain, self.geometry.measures());
        let span = |province: ProvinceId| {
            let (measure, centre) = (measures[province.index()], measures[group[0].index()].centre);
            let apart = domain.shortest((measure.centre - centre).as_dvec2()).length() as f32;
            [(apart - measure.half.length()).max(0.0), apart + measure.half.length()]
        };
        let (radius, mut reach) = (group.iter().map(|&own| span(own)[1]).fold(0.0, f32::max), f32::INFINITY);
        // Outward from the group, the nearest first. Distances are not negative, so their bits sort as they do.
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0, group[0]))]), HashSet::from([group[0]]));
        let mut home = Vec::new();
        while let Some(Reverse((_, province))) = queue.pop().filter(|next| f32::from_bits(next.0.0) <= reach) {
            let (causes, has_rest) = self.causes(change, province);
            if measures[province.index()].area > 0.0 && (has_rest || causes.iter().any(|cause| cause.to == change.to)) {
                home.push(province);
                reach = reach.min(span(province)[1] + 2.0 * radius);
            }
            let around = self.geometry.neighbours(province).iter().filter(|&&next| seen.insert(next));
            queue.extend(around.map(|&next| Reverse((span(next)[0].to_bits(), next))));
        }
        home.sort_unstable();
        home
    }
}
