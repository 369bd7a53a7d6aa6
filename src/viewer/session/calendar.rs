//! Times as people read them: dates where the map counts years, and numbers elsewhere.

use marchland::Map;

const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const DAYS_BEFORE: [u32; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
/// A map whose timeline starts this far from 0, either way, counts years.
const YEARS: std::ops::Range<f64> = 100.0..20_000.0;

#[derive(Clone, Copy)]
pub struct Calendar {
    counts_years: bool,
}

impl Calendar {
    pub fn of(map: &Map) -> Self {
        Self { counts_years: YEARS.contains(&map.timeline().start.abs()) }
    }

    /// In a form that [`Calendar::read`] takes.
    pub fn show(self, time: f64) -> String {
        if !self.counts_years || time.abs() > 1e5 {
            return rounded(time, 1e4).to_string();
        }
        // An import rounds a day's start to four decimals.
        let days = (time * 365.0 + 0.02).floor();
        let (year, day) = (days.div_euclid(365.0), days.rem_euclid(365.0) as u32);
        let month = DAYS_BEFORE.partition_point(|&before| before <= day) - 1;
        match day - DAYS_BEFORE[month] + 1 {
            day if year < 100.0 => {
                format!("{}{:04}-{:02}-{day:02}", if year < 0.0 { "-" } else { "" }, year.abs(), month + 1)
            }
            day => format!("{day} {} {year}", MONTHS[month]),
        }
    }

    /// The same, where nothing else says that it is a time.
    pub fn label(self, time: f64) -> String {
        format!("{}{}", if self.counts_years { "" } else { "At " }, self.show(time))
    }

    /// As [`Calendar::show`], but as wide all the while that it runs.
    pub fn show_running(self, time: f64) -> String {
        if self.counts_years { self.show(time) } else { format!("{:.2}", rounded(time, 1e2)) }
    }

    pub fn read(text: &str) -> Result<f64, String> {
        marchland::import::time_of(text).map_err(|error| error.to_string())
    }

    /// A time near `time` that is short to write: the start of a day, or a number no finer than `grain`.
    pub fn snapped(self, time: f64, grain: f64) -> f64 {
        match self.counts_years && grain < 0.1 {
            true => rounded(rounded(time, 365.0), 1e4),
            false => rounded(time, 10_f64.powf(-grain.log10().floor()).clamp(1.0, 1e12)),
        }
    }
}

/// To the nearest multiple of 1 / `scale`, and never a negative zero.
pub fn rounded(number: f64, scale: f64) -> f64 {
    (number * scale).round() / scale + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_day_reads_back_as_it_shows_and_no_zero_is_negative() {
        let (years, plain) = (Calendar { counts_years: true }, Calendar { counts_years: false });
        assert_eq!(
            [1444.8603, 1900.0, -43.8].map(|time| years.show(time)),
            ["11 Nov 1444", "1 Jan 1900", "-0044-03-15"]
        );
        for time in [-44.0, 5.0, 867.0, 1936.0]
            .into_iter()
            .flat_map(|year| (0..365).map(move |day| year + f64::from(day) / 365.0))
        {
            let time = years.snapped(time, 0.001);
            assert_eq!(Calendar::read(&years.show(time)), Ok(time), "{}", years.show(time));
        }
        assert_eq!([plain.show_running(-0.001), plain.show(-1e-9), plain.show(2.5)], ["0.00", "0", "2.5"]);
    }
}
