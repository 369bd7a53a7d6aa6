//! Whose name may lie on each point of the map.

use glam::DVec2;

use crate::{
    ChangeId, CountryId, ProvinceId,
    map::ledger::Change,
    render::frame::{request::Request, tables::Powers},
};

#[derive(Default)]
pub(super) struct Land {
    /// The number of the power that each province counts for, or 0. It is the taker's once a front is halfway through.
    pub holders: Vec<u16>,
    /// Whether a front is running over each.
    pub is_contested: Vec<bool>,
}

pub(super) fn halfway(change: &Change) -> f64 {
    (change.id.at() + change.end()) / 2.0
}

fn shown_as(powers: &Powers, province: ProvinceId, holder: Option<CountryId>) -> u16 {
    powers.list[usize::from(powers.number(province, holder))].shown_as
}

impl Land {
    /// Brings `province` up to date, and gives its holder before and now, and whether anything has changed.
    pub fn update(&mut self, request: &Request<'_>, powers: &Powers, province: ProvinceId) -> ([u16; 2], bool) {
        let (ledger, moment, mut is_contested) = (&request.map.ledger, ChangeId::after(request.time), false);
        let mut running = ledger.running(province, moment).inspect(|_| is_contested = true);
        let taker = running.find(|change| halfway(change) <= request.time);
        drop(running);
        let holder = taker.map_or_else(|| ledger.settled_holder(province, moment), |change| change.to);
        let holder = shown_as(powers, province, holder);
        let before = std::mem::replace(&mut self.holders[province.index()], holder);
        let was_contested = std::mem::replace(&mut self.is_contested[province.index()], is_contested);
        ([before, holder], before != holder || was_contested != is_contested)
    }

    /// The powers that the fronts in `province` run between.
    pub fn parties(&self, request: &Request<'_>, powers: &Powers, province: ProvinceId) -> impl Iterator<Item = u16> {
        let (ledger, moment) = (&request.map.ledger, ChangeId::after(request.time));
        let parties = self.is_contested[province.index()].then(|| {
            ledger.running(province, moment).map(|change| change.to).chain([ledger.settled_holder(province, moment)])
        });
        parties.into_iter().flatten().map(move |holder| shown_as(powers, province, holder))
    }

    /// Whether `holder` has all of up to 128 `points` of seed space, which are in `province`, and will when each front has
    /// gone `ahead` more of its way.
    pub fn keeps(
        &self,
        (request, powers): (&Request<'_>, &Powers),
        (province, holder): (ProvinceId, u16),
        points: impl ExactSizeIterator<Item = DVec2> + Clone,
        ahead: f64,
    ) -> bool {
        if !self.is_contested[province.index()] {
            return self.holders[province.index()] == holder;
        }
        let (map, moment) = (request.map, ChangeId::after(request.time));
        // A bit for each point that no later front has come to.
        let mut open = u128::MAX >> (128 - points.len());
        for change in map.ledger.running(province, moment) {
            // A live frame does not wait for a front to be made.
            let front = match request.fade_seconds.is_finite() {
                true => map.holdings().last_front(change).map(|last| last.0),
                false => Some(map.holdings().front(change)),
            };
            let (progress, is_own) = (change.progress(request.time), shown_as(powers, province, change.to) == holder);
            let Some(front) = front.filter(|_| progress > 0.0) else { continue };
            let (patch, reach) =
                (&front.patches[front.patch_index(province)], if is_own { progress } else { progress + ahead });
            let reached =
                (0..).zip(points.clone()).filter(|(_, point)| patch.at(&map.geometry.domain, *point) <= reach);
            let reached = open & reached.fold(0, |bits, (place, _)| bits | 1 << place);
            open ^= reached;
            if reached != 0 && (!is_own || open == 0) {
                return is_own;
            }
        }
        shown_as(powers, province, map.ledger.settled_holder(province, moment)) == holder
    }
}
