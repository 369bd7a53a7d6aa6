//! Rows that do not fit their header, since a separator within a cell has moved the cells after it.

use super::{
    cell::is_any,
    sheet::{CHANNELS, ID, Names, Row, SEPARATORS, Sheet},
};
use crate::Result;

/// Finds the header, and holds the rows to it.
pub(super) fn require_header(sheet: &mut Sheet, id: Names, needed: &[Names]) -> Result<()> {
    if sheet.find_header(id, needed) {
        return refuse_slipped_rows(sheet);
    }
    let names: Vec<String> = needed.iter().map(|names| format!("`{}`", names[0])).collect();
    let message = format!("the table needs a row of column names, with {} among them", names.join(" and "));
    Err(sheet.source.fault(0..0, message).into())
}

/// A cell past the last heading shows a slip. An empty one does too, unless every row simply ends in a separator.
pub(super) fn refuse_slipped_rows(sheet: &Sheet) -> Result<()> {
    let (width, separator) = (sheet.header.cells.len(), char::from(sheet.separator));
    let length = |row: &Row| {
        let comment = row.cells.iter().skip(width).position(|cell| cell.starts_with('#'));
        comment.map_or(row.cells.len(), |comment| width + comment)
    };
    let shortest = sheet.rows.iter().map(length).min().unwrap_or(width);
    let required = [ID, CHANNELS[0], CHANNELS[1], CHANNELS[2]].map(|names| sheet.column(names));
    let may_end_empty = !required.contains(&Some(width - 1)) && !is_any(&sheet.header.cells[width - 1], &["x"]);
    let is_leftover = |cell: &String| cell == "x" || cell.bytes().all(|byte| SEPARATORS.contains(&byte));
    let slip = |row: &Row| {
        let extra = row.cells.get(width..length(row)).filter(|extra| !extra.is_empty())?;
        let is_pushed = may_end_empty
            && row.width() > 2
            && extra.iter().all(String::is_empty)
            && (length(row) > shortest || looks_cut(sheet, row, &required));
        extra.iter().position(|cell| !is_leftover(cell)).or(is_pushed.then_some(0))
    };
    sheet.refuse_all(sheet.rows.iter().filter_map(|row| Some((row, width + slip(row)?))), |(row, column)| {
        let advice =
            format!("put quotation marks around a cell with {separator:?} in it, or take the last {separator:?} out");
        let message = format!("this row has {} cells, and the header {width}: {advice}", length(row));
        sheet.place(row, Some(column), message)
    })
}

/// Whether two cells read as the halves of one, such as `12,000` or `Korea, South`. Those of `whole` columns are none.
fn looks_cut(sheet: &Sheet, row: &Row, whole: &[Option<usize>]) -> bool {
    let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
    let is_spaced: Vec<bool> = sheet.written(row).take(row.width()).map(|cell| cell.starts_with(' ')).collect();
    let is_cut = |column: usize| {
        let [before, cell] = [column - 1, column].map(|column| &*row.cells[column]);
        let group = cell.split('.').next().unwrap_or_default();
        let is_thousands =
            sheet.separator == b',' && is_digits(before) && before.len() <= 3 && is_digits(group) && group.len() == 3;
        (is_thousands && !whole.contains(&Some(column - 1))) || is_spaced.get(column) > is_spaced.get(1)
    };
    (2..row.width()).any(is_cut)
}
