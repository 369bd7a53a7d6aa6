//! One change of owner, and the name that it goes by.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::map::ids::{CountryId, ProvinceId};

/// A file's changes are numbered from 0 among those that begin together, and a game's from here on.
pub(crate) const FIRST_GAME_SERIAL: u64 = 1 << 32;

/// A front sets out from where earlier fronts have got to, and those from earlier ones still. That is followed this
/// many steps back, so that a long war costs no more to draw, or to keep, than a short one.
pub(crate) const CAUSES_DEEP: usize = 3;

/// Names a change of owner. Ids sort by when the change begins, then by when it was added. They outlast a
/// [`Save`](crate::Save), so a game can keep them in its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ChangeId {
    /// The start's bits, arranged to sort as the number does.
    start: i64,
    pub(crate) serial: u64,
}

impl ChangeId {
    pub(crate) fn new(at: f64, serial: u64) -> Self {
        Self { start: Self::flip((at + 0.0).to_bits() as i64), serial }
    }

    /// Comes after every change that has begun at `time`, and before all others.
    pub(crate) fn after(time: f64) -> Self {
        Self::new(time, u64::MAX)
    }

    /// When the change begins.
    pub fn at(self) -> f64 {
        f64::from_bits(Self::flip(self.start) as u64)
    }

    fn flip(bits: i64) -> i64 {
        if bits < 0 { bits ^ i64::MAX } else { bits }
    }
}

/// What moves a change's front.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Pace {
    /// Time takes it from the progress `from` to the end.
    Timed { from: f64, duration: f64 },
    /// The game sets its progress. Such a change is a siege, and makes nobody an owner.
    Driven { progress: f64 },
}

impl Pace {
    /// When a change that begins `at` is over.
    pub fn end(self, at: f64) -> f64 {
        if let Self::Timed { duration, .. } = self { at + duration } else { f64::INFINITY }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub id: ChangeId,
    /// When its front set out: its own id, or that of the siege that it ends.
    pub since: ChangeId,
    pub pace: Pace,
    /// Sorted, and each only once.
    pub provinces: Vec<ProvinceId>,
    pub to: Option<CountryId>,
    /// Where on the map the front starts, if not at the taker's border.
    pub origin: Option<DVec2>,
    /// Whether the game has let go of it, so that it is kept only for the fronts that set out from it.
    pub is_settled: bool,
}

impl Change {
    pub fn new(id: ChangeId, pace: Pace, provinces: Vec<ProvinceId>, to: Option<CountryId>) -> Self {
        Self { id, since: id, pace, provinces, to, origin: None, is_settled: false }
    }

    pub fn is_siege(&self) -> bool {
        matches!(self.pace, Pace::Driven { .. })
    }

    pub fn end(&self) -> f64 {
        self.pace.end(self.id.at())
    }

    /// The first moment at which it is over, and so hides all that came before it.
    pub fn over(&self) -> ChangeId {
        ChangeId::new(self.end(), 0).max(ChangeId { serial: self.id.serial.saturating_add(1), ..self.id })
    }

    /// The share of its way that the front has gone at `time`, while it runs.
    pub fn progress(&self, time: f64) -> f64 {
        match self.pace {
            Pace::Timed { from, duration } => from + (1.0 - from) * (time - self.id.at()) / duration,
            Pace::Driven { progress } => progress,
        }
    }
}
