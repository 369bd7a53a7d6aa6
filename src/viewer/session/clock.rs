//! The time that the viewer shows, and how it plays.

use marchland::{Map, MapSpec};

use super::calendar::rounded;

/// A loop rests this long on its last frame.
const REST_SECONDS: f64 = 2.0;
/// Times that play this close together are as good as one.
const INSTANT_SECONDS: f64 = 1e-6;

#[derive(Debug)]
pub struct Clock {
    pub time: f64,
    pub is_playing: bool,
    pub loops: bool,
    /// How many times the timeline's own pace.
    pub speed: f64,
    rested_seconds: f64,
}

impl Clock {
    pub fn new(map: &Map) -> Self {
        Self { time: map.timeline().start, is_playing: true, loops: false, speed: 1.0, rested_seconds: 0.0 }
    }

    /// The times at which playing starts and stops. The second is the earlier if the timeline runs backwards.
    pub fn course(map: &Map) -> (f64, f64) {
        let start = map.timeline().start;
        let span = map.history_span().unwrap_or(start..=start);
        (start, if map.timeline().per_second < 0.0 { start.min(*span.start()) } else { start.max(*span.end()) })
    }

    /// A time at which every province still has its first owner.
    pub fn before_history(map: &Map) -> f64 {
        let start = map.timeline().start;
        map.history_span().map_or(start, |span| start.min(span.start().next_down()))
    }

    /// The time in as few digits as leave it the same instant, and on the same side of every change in the history.
    pub fn short_time(&self, spec: &MapSpec) -> f64 {
        let is_as_good = |short: &f64| {
            (short - self.time).abs() <= INSTANT_SECONDS * spec.timeline.per_second.abs()
                && spec.history.iter().all(|change| (change.at <= *short) == (change.at <= self.time))
        };
        (0..16).map(|decimals| rounded(self.time, 10_f64.powi(decimals))).find(is_as_good).unwrap_or(self.time)
    }

    fn is_at_end(&self, map: &Map) -> bool {
        (self.time - Self::course(map).1) * map.timeline().per_second >= 0.0
    }

    pub fn advance(&mut self, map: &Map, seconds: f64) {
        let (start, end) = Self::course(map);
        if !self.is_playing {
            return;
        }
        if !self.is_at_end(map) {
            self.time += seconds * self.speed * map.timeline().per_second;
            self.time = if self.is_at_end(map) { end } else { self.time };
            self.rested_seconds = 0.0;
        } else if self.loops && start != end {
            self.rested_seconds += seconds;
            self.time = if self.rested_seconds < REST_SECONDS { self.time } else { start };
        } else {
            self.is_playing = false;
        }
    }

    /// Pauses or plays. From the end it plays from the start.
    pub fn toggle(&mut self, map: &Map) {
        self.is_playing = !self.is_playing;
        if self.is_playing && self.is_at_end(map) {
            self.time = Self::course(map).0;
        }
    }

    pub fn scrub_to(&mut self, time: f64) {
        (self.time, self.is_playing) = (time, false);
    }
}
