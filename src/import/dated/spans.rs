//! When each feature begins and ends.

use crate::{
    Error, Result,
    import::{features::Collection, geo::provinces::Properties, tables},
};

/// No date is farther from the year 0. Larger numbers are seconds or the like.
const MAX_YEAR: f64 = 1e7;
/// Words for an end that has not come.
const OPEN: [&str; 6] = ["present", "now", "current", "today", "ongoing", "none"];
/// The year that databases give for the same.
const NEVER: f64 = 9999.0;
const DAY: f64 = 1.0 / 365.0;

/// The time of each of `texts`. `refuse` makes the error for one, from its place and the cause.
pub(super) fn times(texts: &[&str], refuse: impl Fn(usize, &str) -> Error) -> Result<Vec<f64>> {
    let plain = Vec::from_iter(texts.iter().map(|text| plain(text)));
    let times = tables::dates::of(&plain, &refuse, |place| format!("`{}`", texts[place]))?;
    match times.iter().position(|time| time.abs() > MAX_YEAR) {
        Some(place) => Err(refuse(place, "is no year: give a year, or a day, as in 1444-11-11")),
        None => Ok(times),
    }
}

/// `text` with `18500101` and `500 BC` spelt as a table would have them.
fn plain(text: &str) -> String {
    let lower = text.to_lowercase();
    match ["bce", "bc"].iter().find_map(|era| lower.strip_suffix(era).or(lower.strip_prefix(era))) {
        Some(year) => format!("-{}", year.trim()),
        None if text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_digit()) => {
            format!("{}-{}-{}", &text[..4], &text[4..6], &text[6..])
        }
        None => text.into(),
    }
}

/// The least and the most that a year, a month or a day so written can last.
fn length(text: &str) -> [f64; 2] {
    let text = plain(text);
    match text.parse::<f64>() {
        Ok(year) if year.fract() == 0.0 => [1.0, 1.0],
        Err(_) if text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).count() == 2 => {
            [27.5 * DAY, 31.5 * DAY]
        }
        _ => [f64::EPSILON.sqrt(), 1.5 * DAY],
    }
}

/// The time at which each feature is first there, and that at which it no longer is. Either may be infinite.
pub(super) fn spans(collection: &Collection, properties: [Option<&str>; 2]) -> Result<Vec<[f64; 2]>> {
    let mut cells = Vec::new();
    for (side, wanted) in properties.into_iter().enumerate().filter_map(|(side, wanted)| Some((side, wanted?))) {
        let key = Properties::of(collection).require(wanted)?;
        let values =
            collection.features.iter().enumerate().filter_map(|(index, it)| Some((index, side, it.value(key)?)));
        cells.extend(values.filter(|cell| !OPEN.contains(&&*cell.2.to_lowercase())));
    }
    let refuse = |place: usize, cause: &str| {
        collection.fault(cells[place].0, &format!("has the date `{}`, which {cause}", cells[place].2))
    };
    let times = times(&Vec::from_iter(cells.iter().map(|cell| &*cell.2)), refuse)?;
    let mut spans = vec![[f64::NEG_INFINITY, f64::INFINITY]; collection.features.len()];
    for (&(index, side, _), time) in cells.iter().zip(times) {
        spans[index][side] = if side == 1 && time.floor() == NEVER { f64::INFINITY } else { time };
    }
    if let Some(index) = spans.iter().position(|[from, until]| until < from) {
        return Err(collection.fault(index, "ends before it begins"));
    }

    // An end may be the last day that a feature is there, or the first that it is not. Its successors show which.
    let mut starts = Vec::from_iter(spans.iter().map(|span| span[0]));
    starts.sort_by(f64::total_cmp);
    let start_in = |[least, most]: [f64; 2]| {
        starts.get(starts.partition_point(|&start| start < least)).copied().filter(|&start| start <= most)
    };
    let ends = cells.iter().filter(|cell| cell.1 == 1).map(|(index, _, text)| {
        let (until, length) = (spans[*index][1], length(text));
        (*index, length[1], [[0.0; 2], length].map(|after| start_in(after.map(|after| until + after))))
    });
    let ends = Vec::from_iter(ends);
    let [met, followed] = [0, 1].map(|way| ends.iter().filter(|end| end.2[way].is_some()).count());
    for (index, length, successors) in ends {
        let [from, until] = &mut spans[index];
        match successors {
            [at, Some(next)] if at.is_none() || followed > met || from == until => *until = next,
            [at, None] if from == until || (at.is_none() && followed > met && length == 1.0) => *until += length,
            _ => {}
        }
    }
    Ok(spans)
}
