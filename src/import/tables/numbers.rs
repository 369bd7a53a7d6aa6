//! Columns of numbers, with a decimal point or a decimal comma, and with or without thousands set apart.

use super::{
    cell::is_no_number,
    sheet::{Row, Sheet},
};
use crate::Result;

#[derive(Clone, Copy, PartialEq)]
enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    fn read(self, cell: &str) -> Option<f64> {
        let (mark, other) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let cell = cell.replace('−', "-");
        let (whole, fraction) = cell.split_at(cell.find([mark, 'e', 'E']).unwrap_or(cell.len()));
        let groups: Vec<&str> = whole.split([other, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
        let head = groups[0].trim_start_matches(['-', '+']);
        let is_grouped = (1..=3).contains(&head.len()) && groups[1..].iter().all(|group| group.len() == 3);
        // With a zero before it, it is a code.
        let is_code = head.starts_with('0') && (head.len() > 1 || groups.len() > 1);
        let number: f64 = (groups.concat() + &fraction.replace(mark, ".")).parse().ok()?;
        ((groups.len() == 1 || is_grouped) && !is_code && number.is_finite()).then_some(number)
    }
}

fn readings(cell: &str) -> [Option<f64>; 2] {
    [Decimal::Point, Decimal::Comma].map(|decimal| decimal.read(cell))
}

fn value(row: &Row, column: usize) -> Option<&str> {
    row.get(Some(column)).filter(|cell| !is_no_number(cell))
}

/// Whether `column` has numbers, and nothing else.
pub(super) fn is_numeric(sheet: &Sheet, column: usize) -> bool {
    let mut cells = sheet.rows.iter().filter_map(|row| value(row, column)).peekable();
    cells.peek().is_some() && cells.all(|cell| readings(cell) != [None; 2])
}

/// Whether most values of `column` are not numbers.
pub(super) fn is_wordy(sheet: &Sheet, column: usize) -> bool {
    let cells = || sheet.rows.iter().filter_map(|row| value(row, column));
    2 * cells().filter(|cell| readings(cell) == [None; 2]).count() > cells().count()
}

/// The decimal mark that the first telling cell of `column` has.
fn decimal(sheet: &Sheet, column: usize) -> Option<Decimal> {
    sheet.rows.iter().find_map(|row| match readings(value(row, column)?) {
        [Some(_), None] => Some(Decimal::Point),
        [None, Some(_)] => Some(Decimal::Comma),
        _ => None,
    })
}

/// Reads one column's numbers.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub column: usize,
    decimal: Option<Decimal>,
}

impl Numbers {
    /// A reader for each of `columns`. One that does not show its decimal mark has that of the others, if they agree.
    pub fn of(sheet: &Sheet, columns: &[usize]) -> Vec<Self> {
        let own: Vec<_> = columns.iter().map(|&column| decimal(sheet, column)).collect();
        let shared = own.iter().find_map(|own| *own).filter(|first| own.iter().flatten().all(|other| other == first));
        columns.iter().zip(own).map(|(&column, own)| Self { column, decimal: own.or(shared) }).collect()
    }

    pub fn read(self, sheet: &Sheet, row: &Row) -> Result<Option<f64>> {
        let Some(cell) = value(row, self.column) else { return Ok(None) };
        let cause = match (readings(cell), self.decimal) {
            ([Some(number), _], Some(Decimal::Point)) | ([_, Some(number)], Some(Decimal::Comma)) => {
                return Ok(Some(number));
            }
            // Spreadsheets separate by semicolons where the comma is the decimal mark.
            ([Some(point), Some(comma)], _) if point == comma || (cell.contains('.') && sheet.separator != b';') => {
                return Ok(Some(point));
            }
            ([Some(point), Some(comma)], _) => format!(
                "could be read in two ways, as {point} or as {comma}: leave out separators of thousands, or add a 0 to decimals"
            ),
            ([None, None], _) => "is no number".into(),
            _ => "has another decimal mark than the numbers above it: write them all in one way".into(),
        };
        Err(sheet.fault(row, Some(self.column), format!("`{cell}` {cause}")))
    }
}
