//! The fronts that have been made. What is kept here only saves making them again.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::{HashMap, HashSet};

use super::{
    arrival::{Front, Groups, Patch},
    footing::Footing,
};
use crate::map::{
    geometry::Geometry,
    ids::{ProvinceId, Revision},
    ledger::{CAUSES_DEEP, Change, ChangeId, Ledger},
};

/// The revisions of the geometry and of the ledger.
pub(super) type State = [Revision; 2];

/// A patch, and what it was made from.
#[derive(Debug)]
pub(super) struct Made {
    pub patch: Arc<Patch>,
    pub footing: Footing,
    /// The taker's nearest provinces, if some part of the front had to come from afar.
    pub home: Option<Vec<ProvinceId>>,
}

/// For each number of steps back that causes are followed: a patch, and the state in which it was last found right.
pub(super) type Versions = [Option<(State, Arc<Made>)>; CAUSES_DEEP + 1];

/// What there is of one change's front.
#[derive(Clone, Debug)]
pub(super) struct Kept {
    pub groups: Arc<Groups>,
    /// When those were last found right.
    checked: State,
    pub versions: Vec<Versions>,
    pub whole: Option<(State, Arc<Front>)>,
}

#[derive(Clone, Debug, Default)]
struct Store {
    /// By when they set out.
    fronts: HashMap<ChangeId, Kept>,
    work: usize,
}

#[derive(Debug, Default)]
pub(crate) struct MadeFronts(Mutex<Store>);

impl MadeFronts {
    fn lock(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work` on what is kept for the provinces that `change` now has.
    pub(super) fn with<R>(
        &self,
        geometry: &Geometry,
        ledger: &Ledger,
        change: &Change,
        work: impl FnOnce(&mut Kept) -> R,
    ) -> R {
        let (fronts, state) = (&mut self.lock().fronts, [geometry.revision, ledger.revision]);
        if fronts.len() > 2 * ledger.changes().len() {
            let live: HashSet<ChangeId> = ledger.changes().map(|change| change.since).collect();
            fronts.retain(|since, _| live.contains(since));
        }
        let new = || {
            let groups = Arc::new(Groups::new(geometry, &change.provinces));
            Kept { versions: vec![Versions::default(); groups.list.len()], groups, checked: state, whole: None }
        };
        let kept = fronts.entry(change.since).or_insert_with(new);
        let checked = std::mem::replace(&mut kept.checked, state);
        if checked != state && (checked[0] != state[0] || kept.groups.provinces != change.provinces) {
            *kept = new();
        }
        work(kept)
    }

    /// How many provinces have been marched over so far.
    pub fn work(&self) -> usize {
        self.lock().work
    }

    pub(super) fn count(&self, provinces: usize) {
        self.lock().work += provinces;
    }
}

impl Clone for MadeFronts {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}
