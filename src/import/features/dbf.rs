//! The table of a shapefile.

use std::io::Cursor;

use serde_json::{Map, Value};
use shapefile::dbase::{
    FieldValue, ReaderBuilder, UnicodeLossy,
    encoding::{DynEncoding, EncodingRs},
};

use crate::import::likely_encoding;

const MAX_CELLS: usize = 16_000_000;
const DELETED: u8 = b'*';

/// A deleted row is `None`, since its shape is still there.
type Rows = Vec<Option<Map<String, Value>>>;

/// The rows, and a note if their encoding is a guess. `cpg` names it. The error says what is wrong with the file.
pub(super) fn rows(table: &[u8], cpg: Option<&[u8]>) -> Result<(Rows, Option<String>), String> {
    let damaged = |cause| format!("is damaged or cut short: {cause}");
    let open = |encoding: DynEncoding| ReaderBuilder::new().with_encoding(encoding).build(Cursor::new(table));
    let layout = open(UnicodeLossy.into()).map_err(damaged)?;
    let (header, columns) = (layout.header(), layout.fields().len());
    if (header.num_records as usize).saturating_mul(columns.max(1)) > MAX_CELLS {
        return Err(format!("has more than the limit of {MAX_CELLS} cells"));
    }
    let body = table.get(header.offset_to_first_record.into()..).unwrap_or_default();

    let mut note = None;
    let encoding = cpg.and_then(named).unwrap_or_else(|| {
        let guess = likely_encoding(body);
        note = (guess != encoding_rs::UTF_8)
            .then(|| format!("read as {}; if names look wrong, name the encoding in a .cpg file", guess.name()));
        EncodingRs::from(guess).into()
    });
    let mut records = open(encoding).and_then(|mut reader| reader.read()).map_err(damaged)?.into_iter();
    let row = |bytes: &[u8]| {
        let record = (bytes[0] != DELETED).then(|| records.next()).flatten()?;
        Some(record.into_iter().map(|(name, cell)| (name, value(cell))).collect())
    };
    Ok((body.chunks(header.size_of_record.max(1).into()).take(header.num_records as usize).map(row).collect(), note))
}

fn named(cpg: &[u8]) -> Option<DynEncoding> {
    let label = String::from_utf8_lossy(cpg);
    let by_label = encoding_rs::Encoding::for_label(label.trim_start_matches('\u{feff}').as_bytes());
    by_label.map(|encoding| EncodingRs::from(encoding).into()).or_else(|| DynEncoding::from_name(&label))
}

fn value(cell: FieldValue) -> Value {
    match cell {
        FieldValue::Character(text) => text.into(),
        FieldValue::Memo(text) => text.into(),
        FieldValue::Logical(truth) => truth.into(),
        FieldValue::Numeric(number) => number.map_or(Value::Null, exact),
        FieldValue::Float(number) => number.and_then(|it| it.to_string().parse().ok()).map_or(Value::Null, exact),
        FieldValue::Integer(number) => number.into(),
        FieldValue::Currency(number) | FieldValue::Double(number) => exact(number),
        FieldValue::Date(date) => date.map(|it| format!("{:04}-{:02}-{:02}", it.year(), it.month(), it.day())).into(),
        FieldValue::DateTime(time) => value(FieldValue::Date(Some(time.date()))),
    }
}

/// A whole number stays one, as an id must.
fn exact(number: f64) -> Value {
    if number as i64 as f64 == number { (number as i64).into() } else { number.into() }
}
