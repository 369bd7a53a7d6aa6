//! A table of dates, provinces and owners, as a map's history and timeline.

use std::collections::BTreeMap;

use super::{
    Places, dates,
    numbers::Numbers,
    sheet::{ID, Names, OWNER, Sheet},
};
use crate::{
    Error, MapSpec, Result,
    import::changes::{Changes, timeline},
};

const DATE: Names = &["date", "at", "year", "time"];
const DURATION: Names = &["duration"];

/// A row with no duration has `usual`.
pub(super) fn join(mut sheet: Sheet, usual: f64, places: &Places, spec: &mut MapSpec) -> Result<()> {
    if !(usual.is_finite() && usual >= 0.0) {
        return Err(Error::Argument(format!("the duration is {usual}, and must be finite and not negative")));
    }
    super::slips::require_header(&mut sheet, ID, &[DATE, ID, OWNER])?;
    let [date, id, owner, duration] = [DATE, ID, OWNER, DURATION].map(|names| sheet.column(names));
    let (durations, mut entries) = (Numbers::of(&sheet, duration.as_slice()).pop(), Vec::new());
    for (row, at) in sheet.rows.iter().zip(dates::read(&sheet, date)?) {
        let length = durations.map_or(Ok(None), |durations| durations.read(&sheet, row))?.unwrap_or(usual);
        if length < 0.0 {
            return Err(sheet.fault(row, duration, format!("`{length}` is no duration")));
        }
        entries.push((at, places.of(&sheet, row, id)?, row.country(owner), length));
    }
    entries.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (Some(start), Some(end)) = (entries.first().map(|entry| entry.0), entries.last().map(|entry| entry.0)) else {
        return Ok(());
    };
    spec.timeline = timeline(start, end);

    for day in entries.chunk_by(|a, b| a.0 == b.0) {
        // Of two rows for one province on one day, the later counts.
        let latest: BTreeMap<usize, _> = day.iter().map(|(_, place, to, length)| (*place, (to, length))).collect();
        let mut changes = Changes::default();
        for (place, (to, length)) in latest {
            let province = &mut spec.provinces[place];
            if day[0].0 == start && province.owner.is_none() {
                province.owner.clone_from(to);
            } else {
                changes.add(&province.id, day[0].0, to, *length);
            }
        }
        spec.history.extend(changes.specs());
    }
    Ok(())
}
