//! Fronts. The holder of a point is the latest change that has arrived, so changes layer, and any time can be drawn.
//!
//! A front follows from the ledger and the geometry alone. What is kept here only saves making it again.

mod arrival;
mod contour;
mod footing;
mod grid;
mod march;
mod sweep;

use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use glam::DVec2;

use self::footing::{Crossing, Footing, Hold};
pub(crate) use self::{
    arrival::{BLOCK_SAMPLES, Front, Patch},
    contour::Contour,
};
use super::{
    geometry::Geometry,
    ids::{CountryId, ProvinceId, Revision},
    ledger::{CAUSES_DEEP, Change, ChangeId, Ledger},
};

/// A front, and what it was made from.
#[derive(Debug)]
struct Made {
    front: Arc<Front>,
    footing: Footing,
    /// The taker's nearest provinces, if some part of the front had to come from afar.
    home: Option<Vec<ProvinceId>>,
}

/// For each number of steps back that causes are followed: the front, and the state in which it was last found right.
type Versions = [Option<([Revision; 2], Arc<Made>)>; CAUSES_DEEP + 1];

/// The fronts that have been made, by when they set out.
#[derive(Debug, Default)]
pub(crate) struct MadeFronts(Mutex<HashMap<ChangeId, Versions>>);

impl MadeFronts {
    fn lock(&self) -> MutexGuard<'_, HashMap<ChangeId, Versions>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for MadeFronts {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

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
            progress > 0.0 && self.front(change).arrival(&self.geometry.domain, province, seed_pos) <= progress
        });
        arrived.map_or_else(|| self.ledger.settled_holder(province, moment), |change| change.to)
    }

    pub fn front(self, change: &Change) -> Arc<Front> {
        self.front_at_depth(change, CAUSES_DEEP)
    }

    /// The front that was last made over the provinces of `change`, and whether it is known to be right still.
    pub fn last_front(self, change: &Change) -> Option<(Arc<Front>, bool)> {
        let (state, made) = self.made.lock().get(&change.since)?[CAUSES_DEEP].clone()?;
        let fits = made.footing.geometry == self.geometry.revision && made.footing.provinces == change.provinces;
        fits.then(|| (Arc::clone(&made.front), state == self.state()))
    }

    fn state(self) -> [Revision; 2] {
        [self.geometry.revision, self.ledger.revision]
    }

    fn front_at_depth(self, change: &Change, depth: usize) -> Arc<Front> {
        let versions = match self.made.lock().get(&change.since) {
            Some(versions) => match &versions[depth] {
                Some((state, made)) if *state == self.state() => return Arc::clone(&made.front),
                _ => versions.clone(),
            },
            None => Versions::default(),
        };
        let (footing, home) = (self.footing(change, depth), OnceCell::new());
        let home_now = || home.get_or_init(|| self.home(change)).clone();
        let is_right =
            |made: &Arc<Made>| made.footing == footing && made.home.as_ref().is_none_or(|h| *h == home_now());
        let made = versions.into_iter().flatten().map(|version| version.1).find(is_right).unwrap_or_else(|| {
            let (front, needs_home) = sweep::front(self.geometry, &footing, &home_now);
            Arc::new(Made { front: Arc::new(front), footing, home: needs_home.then(home_now) })
        });
        let mut all = self.made.lock();
        if all.len() > 2 * self.ledger.changes().len() {
            let live: HashSet<ChangeId> = self.ledger.changes().map(|change| change.since).collect();
            all.retain(|since, _| live.contains(since));
        }
        all.entry(change.since).or_default()[depth] = Some((self.state(), Arc::clone(&made)));
        Arc::clone(&made.front)
    }

    fn footing(self, change: &Change, depth: usize) -> Footing {
        let marching = change.provinces.iter().filter(|_| change.origin.is_none());
        let mut near: Vec<ProvinceId> =
            marching.flat_map(|own| self.geometry.neighbours(*own).iter().chain([own])).copied().collect();
        near.sort_unstable();
        near.dedup();
        Footing {
            geometry: self.geometry.revision,
            provinces: change.provinces.clone(),
            origin: change.origin,
            holds: near.into_iter().filter_map(|province| self.hold(change, province, depth)).collect(),
        }
    }

    /// What the taker of `change` holds of `province` as its front sets out. At no `depth`, an earlier front counts
    /// as over once it is halfway.
    fn hold(self, change: &Change, province: ProvinceId, depth: usize) -> Option<Hold> {
        let (time, mut rest) = (change.since.at(), self.ledger.settled_holder(province, change.since));
        let mut causes: Vec<&Change> = self.causes(change, province).collect();
        if depth == 0 {
            rest = causes.drain(..).find(|cause| cause.progress(time) > 0.5).map_or(rest, |cause| cause.to);
        }
        let has_rest = rest == change.to;
        while causes.pop_if(|earliest| (earliest.to == change.to) == has_rest).is_some() {}
        let crossing = |cause: &Change| Crossing {
            front: self.front_at_depth(cause, depth - 1),
            progress: cause.progress(time),
            is_takers: cause.to == change.to,
        };
        (has_rest || !causes.is_empty()).then(|| Hold {
            province,
            crossings: causes.into_iter().map(crossing).collect(),
            has_rest,
        })
    }

    /// The fronts that are under way in `province` as that of `change` sets out. How far a siege has come is not a
    /// matter of time, so no front may rest on one.
    fn causes<'b>(&'b self, change: &Change, province: ProvinceId) -> impl Iterator<Item = &'b Change> + use<'b> {
        let since = change.since;
        self.ledger.running(province, since).filter(move |cause| !cause.is_siege() && cause.progress(since.at()) > 0.0)
    }

    /// Those of the taker's provinces that may be the nearest to some part of `change`.
    fn home(self, change: &Change) -> Vec<ProvinceId> {
        let (domain, measures) = (self.geometry.domain, self.geometry.measures());
        let Some(centre) = change.provinces.first().map(|first| measures[first.index()].centre) else { return vec![] };
        let span = |province: &ProvinceId| {
            let measure = measures[province.index()];
            let apart = domain.shortest((measure.centre - centre).as_dvec2()).length() as f32;
            [apart - measure.half.length(), apart + measure.half.length()]
        };
        let is_home = |&province: &ProvinceId| {
            measures[province.index()].area > 0.0
                && (self.ledger.settled_holder(province, change.since) == change.to
                    || self.causes(change, province).any(|cause| cause.to == change.to))
        };
        let mut home: Vec<ProvinceId> = self.ledger.provinces().filter(is_home).collect();
        let radius = change.provinces.iter().map(|own| span(own)[1]).fold(0.0, f32::max);
        let reach = home.iter().map(|province| span(province)[1]).fold(f32::INFINITY, f32::min) + 2.0 * radius;
        home.retain(|province| span(province)[0] <= reach);
        home
    }
}
