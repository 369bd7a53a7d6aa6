//! What the sources of a history share: how provinces are grouped into changes, how long those take, and the pace.

use std::collections::BTreeMap;

use crate::{ChangeSpec, Timeline};

/// A front takes this many years, or this share of the time that it has.
const MOST_YEARS: f64 = 1.0;
const SHARE_OF_GAP: f64 = 0.9;
/// A history plays in about this long.
const PLAY_SECONDS: f64 = 60.0;

/// The provinces that go to one taker at one time and pace. Times are kept as their bits.
#[derive(Default)]
pub(super) struct Changes(BTreeMap<(u64, Option<String>, u64), Vec<String>>);

impl Changes {
    pub fn add(&mut self, province: &str, at: f64, to: &Option<String>, duration: f64) {
        self.0.entry((at.to_bits(), to.clone(), duration.to_bits())).or_default().push(province.into());
    }

    /// Those before the year 0 are not in the order of time.
    pub fn specs(self) -> impl Iterator<Item = ChangeSpec> {
        self.0.into_iter().map(|((at, to, duration), provinces)| ChangeSpec {
            at: f64::from_bits(at),
            duration: f64::from_bits(duration),
            provinces,
            to,
        })
    }
}

/// How long a front takes that must be over within `gap` years.
pub(super) fn front_years(gap: f64) -> f64 {
    (SHARE_OF_GAP * gap).min(MOST_YEARS)
}

/// One that plays from `start` to `end` at a round pace.
pub(super) fn timeline(start: f64, end: f64) -> Timeline {
    let per_second = if end > start { 10_f64.powf(((end - start) / PLAY_SECONDS).log10().round()) } else { 1.0 };
    Timeline { start, per_second }
}
