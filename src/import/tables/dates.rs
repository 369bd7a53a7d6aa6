//! A column of dates, as fractional years. The column as a whole settles whether the day or the month is first.

use chrono::{Datelike, Month, NaiveDate, NaiveTime, Timelike, Weekday};

use super::sheet::Sheet;
use crate::{Error, Result};

const CLOCKS: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];
/// Days from New Year to 28 February.
const LAST_OF_FEBRUARY: f64 = 58.0;

/// What one cell can mean.
#[derive(Clone, Copy, PartialEq)]
enum Date {
    Plain(f64),
    /// Its year is first, and it shows that.
    YearFirst(f64),
    /// As `28.06.14`: this if the year is first, and of an unknown century if it is last.
    Short(Option<f64>),
    /// With the day first, and with the month first.
    YearLast([Option<f64>; 2]),
}

/// Every year has 365 days' room, so that a date has one fraction. 28 and 29 February share a day.
pub(in crate::import) fn time(year: i32, month: u32, day: u32, share_of_day: f64) -> Option<f64> {
    // Every fourth year, since the dates may be Julian.
    let (is_leap, rounded) = (year % 4 == 0, |time: f64, scale: f64| (time * scale).round() / scale);
    let (days, share) = match (month, day) {
        (2, 28 | 29) if is_leap => (LAST_OF_FEBRUARY, (f64::from(day - 28) + share_of_day) / 2.0),
        _ => (f64::from(NaiveDate::from_ymd_opt(1, month, day)?.ordinal0()), share_of_day),
    };
    let [start, end] = [days, days + 1.0].map(|days| rounded(f64::from(year) + days / 365.0, 1e4));
    Some(if share == 0.0 { start } else { rounded(start + (end - start) * share, 1e8) })
}

/// The text before any time of day, and that time as a share of the day. A time zone is passed over.
fn without_clock(text: &str) -> Option<(&str, f64)> {
    let Some(colon) = text.find(':') else { return Some((text, 0.0)) };
    let date = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let clocks = CLOCKS.iter().filter_map(|form| NaiveTime::parse_and_remainder(&text[date.len()..], form).ok());
    let (clock, zone) = clocks.min_by_key(|(_, rest)| rest.len())?;
    let is_zone = matches!(zone.trim(), "" | "Z" | "UTC" | "GMT") || zone.trim().starts_with(['+', '-']);
    is_zone.then(|| (date.strip_suffix('T').unwrap_or(date), f64::from(clock.num_seconds_from_midnight()) / 86_400.0))
}

/// `text` with a last `p.m.` or `6 pm` written as in `6:00 PM`.
fn with_plain_clock(text: &str) -> Option<String> {
    let lettered = text.trim_end_matches('.').strip_suffix(['m', 'M'])?.trim_end().trim_end_matches('.');
    let bare = lettered.strip_suffix(['a', 'A', 'p', 'P'])?;
    let (half, clock) = (&lettered[bare.len()..], bare.trim_end());
    let minutes = if clock.contains(':') { "" } else { ":00" };
    clock.ends_with(|c: char| c.is_ascii_digit()).then(|| format!("{clock}{minutes} {half}M"))
}

fn parse(text: &str) -> Option<Date> {
    if let Ok(number) = text.replacen(',', ".", 1).parse::<f64>() {
        return number.is_finite().then_some(Date::Plain(number));
    }
    let plain = with_plain_clock(text);
    let (date, share) = without_clock(plain.as_deref().unwrap_or(text))?;
    let words = date
        .split(['.', '-', '/', ',', ' '])
        .filter(|word| !matches!(*word, "" | "at") && word.parse::<Weekday>().is_err());
    let (mut named, mut parts) = (None, Vec::new());
    for word in words {
        match if word.eq_ignore_ascii_case("sept") { Ok(Month::September) } else { word.parse() } {
            Ok(month) if named.is_none() => named = Some(month.number_from_month()),
            _ => {
                let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
                parts.push((digits.parse::<u32>().ok().filter(|number| *number < 1_000_000)?, digits.len()));
            }
        }
    }
    let sign = if date.starts_with('-') { -1 } else { 1 };
    let on = |year: u32, month: u32, day: u32| time(sign * year as i32, month, day, share);
    match (named, &parts[..]) {
        (Some(month), &[(year, 3..), (day, ..=2)] | &[(day, ..=2), (year, 3..)]) => {
            on(year, month, day).map(Date::Plain)
        }
        (Some(month), &[(year, 3..)]) | (None, &[(year, 3..), (month, ..=2)] | &[(month, ..=2), (year, 4)]) => {
            on(year, month, 1).map(Date::Plain)
        }
        (Some(_), [_, _]) => Some(Date::Short(None)),
        (None, &[(first, ..=2), (second, ..=2), (year, 3..)]) => {
            Some([on(year, second, first), on(year, first, second)])
                .filter(|both| *both != [None; 2])
                .map(Date::YearLast)
        }
        (None, &[(year @ ..=31, ..=2), (month, _), (day, 2)]) if sign > 0 => Some(Date::Short(on(year, month, day))),
        (None, &[(year, _), (month, _), (day, _)]) => on(year, month, day).map(Date::YearFirst),
        // Hearts of Iron adds the hour.
        (None, &[(year, 3..), (month, _), (day, _), (hour @ ..=24, _)]) => {
            time(sign * year as i32, month, day, f64::from(hour) / 24.0).map(Date::YearFirst)
        }
        _ => None,
    }
}

/// The time of each row.
pub(super) fn read(sheet: &Sheet, column: Option<usize>) -> Result<Vec<f64>> {
    let texts = Vec::from_iter(sheet.rows.iter().map(|row| row.get(column).unwrap_or_default()));
    let refuse = |row: usize, cause: &str| sheet.fault(&sheet.rows[row], column, format!("`{}` {cause}", texts[row]));
    of(&texts, refuse, |row| format!("line {}", sheet.source.line_of(sheet.rows[row].start)))
}

/// The time of each of `texts`. `refuse` makes the error for the one at a place, and `title` says where one is.
pub(in crate::import) fn of(
    texts: &[impl AsRef<str>],
    refuse: impl Fn(usize, &str) -> Error,
    title: impl Fn(usize) -> String,
) -> Result<Vec<f64>> {
    let date = |row: usize| {
        parse(texts[row].as_ref())
            .ok_or_else(|| refuse(row, "is no date: give a number, or a real day, as in 1444-11-11"))
    };
    let dates: Vec<Date> = (0..texts.len()).map(date).collect::<Result<_>>()?;
    let is_year_first = dates.iter().any(|date| matches!(date, Date::YearFirst(_)))
        && !dates.iter().any(|date| matches!(date, Date::YearLast(_)));
    let order = dates.iter().enumerate().find_map(|(row, date)| match date {
        Date::YearLast([Some(_), None]) => Some((0, row)),
        Date::YearLast([None, Some(_)]) => Some((1, row)),
        _ => None,
    });
    let settled = |(row, date): (usize, Date)| match (date, order) {
        (Date::Plain(time) | Date::YearFirst(time), _) => Ok(time),
        (Date::Short(Some(time)), _) if is_year_first => Ok(time),
        (Date::Short(_), _) => Err(refuse(row, "is ambiguous: write the whole year, as in 1914-06-28 or 0028-06-14")),
        (Date::YearLast(both), Some((order, telling))) => both[order].ok_or_else(|| {
            let (first, line) = (["day", "month"][order], title(telling));
            refuse(row, &format!("cannot have the {first} first, as {line} has: write all dates in one way"))
        }),
        (Date::YearLast([Some(time), other]), None) if other == Some(time) => Ok(time),
        (Date::YearLast(_), None) => Err(refuse(
            row,
            "is ambiguous, and no row shows whether the day or the month is first: write the year first, as in 1944-06-21",
        )),
    };
    dates.into_iter().enumerate().map(settled).collect()
}

/// The time that a number or a date stands for, as a table's cell would: `1444-11-11` is 1444.8603.
///
/// # Errors
/// Says why `text` is neither, or could be either of two days.
pub fn time_of(text: &str) -> Result<f64> {
    Ok(of(&[text.trim()], |_, cause| Error::Argument(format!("`{text}` {cause}")), |_| String::new())?[0])
}
