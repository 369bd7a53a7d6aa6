//! A table of dates, provinces and owners, as a map's history and timeline.

use std::collections::BTreeMap;

use super::{
    Places,
    sheet::{ID, Names, OWNER, Sheet},
};
use crate::{ChangeSpec, MapSpec, Result, Timeline};

const DATE: Names = &["date", "at", "year", "time"];
const DURATION: Names = &["duration"];
/// The history plays in about this long, and a change with no duration in that long.
const PLAY_SECONDS: f64 = 60.0;
const CHANGE_SECONDS: f64 = 1.0;
const MONTH_DAYS: [u32; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/// A number as it is, or a date with its year first as a fractional year. There are no leap years.
fn time(text: &str) -> Option<f64> {
    if let Ok(number) = text.parse::<f64>() {
        return number.is_finite().then_some(number);
    }
    let date = text.split([' ', 'T']).next()?;
    let [day, month, year] = date.rsplitn(3, ['.', '-', '/']).collect::<Vec<_>>().try_into().ok()?;
    // 11/11/44 could be read in three ways.
    let is_year_first = day.len() <= 2 && year.len() > 2;
    let (year, month, day) =
        (year.parse::<i32>().ok()?, month.parse::<usize>().ok()?.checked_sub(1)?, day.parse::<u32>().ok()?);
    let is_valid = is_year_first && (1..=MONTH_DAYS.get(month)? + u32::from(month == 1)).contains(&day);
    let days = MONTH_DAYS[..month].iter().sum::<u32>() + day.checked_sub(1)?;
    is_valid.then(|| ((f64::from(year) + f64::from(days) / 365.0) * 1e4).round() / 1e4)
}

pub(super) fn join(mut sheet: Sheet, places: &Places, spec: &mut MapSpec) -> Result<()> {
    sheet.require_header(&[DATE, ID, OWNER])?;
    let [date, id, owner, duration] = [DATE, ID, OWNER, DURATION].map(|names| sheet.column(names));
    let mut entries = Vec::new();
    for row in &sheet.rows {
        let text = row.get(date).unwrap_or_default();
        let at = time(text).ok_or_else(|| {
            sheet.fault(
                row,
                format!(
                    "`{text}` is no date: give a number, or a real day with its whole year first, as in 1444.11.11"
                ),
            )
        })?;
        let length = row.get(duration).map(|text| {
            time(text)
                .filter(|length| *length >= 0.0)
                .ok_or_else(|| sheet.fault(row, format!("`{text}` is no duration")))
        });
        entries.push((at, places.of(&sheet, row, id)?, row.country(owner), length.transpose()?));
    }
    entries.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (Some(start), Some(end)) = (entries.first().map(|entry| entry.0), entries.last().map(|entry| entry.0)) else {
        return Ok(());
    };
    let per_second = if end > start { 10_f64.powf(((end - start) / PLAY_SECONDS).log10().round()) } else { 1.0 };
    spec.timeline = Timeline { start, per_second };

    for day in entries.chunk_by(|a, b| a.0 == b.0) {
        // Of two rows for one province on one day, the later counts.
        let latest: BTreeMap<usize, _> = day.iter().map(|(_, place, to, length)| (*place, (to, length))).collect();
        let mut changes = BTreeMap::<_, Vec<String>>::new();
        for (place, (to, length)) in latest {
            let province = &mut spec.provinces[place];
            if day[0].0 == start && province.owner.is_none() {
                province.owner.clone_from(to);
            } else {
                changes
                    .entry((to, length.unwrap_or(CHANGE_SECONDS * per_second).to_bits()))
                    .or_default()
                    .push(province.id.clone());
            }
        }
        let change = |((to, length), provinces): ((&Option<String>, u64), _)| ChangeSpec {
            at: day[0].0,
            duration: f64::from_bits(length),
            provinces,
            to: to.clone(),
        };
        spec.history.extend(changes.into_iter().map(change));
    }
    Ok(())
}
