//! A table as people save it: any separator, with titles, comments and empty rows, and columns that go by many names.

use super::cell::{is_nobody, is_nothing, whole};
use crate::{Error, Fault, Faults, Result, Rgba, import::MAX_NOTES, limits, source::Source};

pub(super) const SEPARATORS: &[u8] = b";,\t|";
/// The separator is told from this many rows.
const SAMPLE_ROWS: usize = 200;
const MAX_CELLS: usize = 16_000_000;

/// The names that a column may have, in lower case and with nothing but letters and digits. The first is the usual one.
pub(super) type Names = &'static [&'static str];
pub(super) const ID: Names = &["id", "province", "provinceid", "provid"];
pub(super) const NAME: Names = &["name", "provincename", "countryname"];
pub(super) const OWNER: Names = &["owner", "country", "tag", "to"];
pub(super) const COLOR: Names = &["color", "colour", "hex", "rgb"];
pub(super) const CHANNELS: [Names; 3] = [&["red", "r"], &["green", "g"], &["blue", "b"]];

pub(super) struct Row {
    /// Where it begins in the text.
    pub start: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// A cell that is not empty.
    pub fn get(&self, column: Option<usize>) -> Option<&str> {
        self.cells.get(column?).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// A cell that is not empty, and does not say that it is.
    pub fn value(&self, column: Option<usize>) -> Option<&str> {
        self.get(column).filter(|cell| !is_nothing(cell))
    }

    pub fn id(&self, column: Option<usize>) -> Option<String> {
        self.get(column).map(|cell| whole(cell).to_owned())
    }

    pub fn country(&self, column: Option<usize>) -> Option<String> {
        self.id(column).filter(|id| !is_nobody(id))
    }

    /// How many cells there are up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    fn column(&self, names: Names) -> Option<usize> {
        let key = |cell: &String| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        names.iter().find_map(|name| self.cells.iter().position(|cell| key(cell) == *name))
    }
}

pub(super) struct Sheet {
    pub source: Source,
    pub separator: u8,
    /// Empty until it is found.
    pub header: Row,
    pub rows: Vec<Row>,
}

impl Sheet {
    pub fn new(mut source: Source) -> Result<Self> {
        source.text = source.text.replace("\r\n", "\n").replace('\r', "\n");
        if source.text.contains('\0') {
            return Err(source.fault(0..0, "this is not a table of text: save it as CSV, in UTF-8").into());
        }
        if source.text.bytes().filter(|byte| *byte == b'\n' || SEPARATORS.contains(byte)).count() > MAX_CELLS {
            return Err(source.fault(0..0, format!("the table has more than the limit of {MAX_CELLS} cells")).into());
        }
        // The right separator is the one that cuts the most rows into the same number of cells.
        let evenness = |&separator: &u8| {
            let sample = rows(&source.text, separator).take(SAMPLE_ROWS).filter(|row| row.width() > 1);
            let mut widths = Vec::from_iter(sample.map(|row| row.cells.len()));
            widths.sort_unstable();
            (widths.len(), widths.chunk_by(|a, b| a == b).map(|same| (same.len(), same[0])).max())
        };
        let separator = SEPARATORS.iter().copied().max_by_key(evenness).unwrap_or(b';');
        let most = limits::PROVINCES.max(limits::TRANSFERS);
        let rows = rows(&source.text, separator).take(most + 2).collect();
        let sheet = Self { rows, separator, header: Row { start: 0, cells: Vec::new() }, source };
        if let Some(row) = sheet.rows.get(most + 1) {
            return Err(sheet.fault(row, None, format!("the table has more than the limit of {most} rows")));
        }
        let is_open = |cell: &String| cell.contains('\n') && cell.contains(char::from(separator));
        match sheet.rows.iter().find_map(|row| Some((row, row.cells.iter().position(is_open)?))) {
            Some((row, column)) => Err(sheet.fault(row, Some(column), "a quotation mark on this line is not closed")),
            None => Ok(sheet),
        }
    }

    /// Takes the first row that names all of `needed` as the header, and drops what stands above it, and notes below
    /// the table. If no column is called one of `id`, a first column with no name has the ids.
    pub fn find_header(&mut self, id: Names, needed: &[Names]) -> bool {
        let rows = || self.rows.iter().take(SAMPLE_ROWS);
        let has = |row: &Row, names: Names| row.column(names).is_some();
        let is_unnamed = |row: &Row| row.cells[0].is_empty() && !has(row, id);
        let with_unnamed_ids = |row: &Row| {
            is_unnamed(row)
                && needed.iter().all(|&names| names == id || has(row, names))
                && [NAME, OWNER, COLOR].into_iter().any(|names| has(row, names))
        };
        let place = rows().position(|row| row.cells.len() > 1 && needed.iter().all(|names| has(row, names)));
        let place = place.or_else(|| rows().position(with_unnamed_ids));
        let Some(mut header) = place.and_then(|place| self.rows.drain(..=place).next_back()) else { return false };
        self.rows.retain(|row| row.cells != header.cells);
        while self.rows.pop_if(|row| row.width() == 1 && row.cells[0].contains(' ')).is_some() {}
        if is_unnamed(&header) {
            header.cells[0] = id[0].into();
        }
        self.header = header;
        self.clear_missing(self.column(id));
        true
    }

    /// R puts all text in quotation marks, and writes a bare `NA` where there is no value.
    fn clear_missing(&mut self, id: Option<usize>) {
        let quoted = |row: &Row| Vec::from_iter(self.written(row).map(|cell| cell.starts_with('"')));
        let (mut is_all_quoted, mut missing) = (quoted(&self.header), Vec::new());
        if !is_all_quoted.contains(&true) {
            return;
        }
        for (place, row) in self.rows.iter().enumerate() {
            for (column, (cell, _)) in row.cells.iter().zip(quoted(row)).enumerate().filter(|(_, cell)| !cell.1) {
                if cell == "NA" {
                    missing.push((place, column));
                } else if let Some(is_quoted) = is_all_quoted.get_mut(column) {
                    *is_quoted &= !cell.starts_with(char::is_alphabetic) || cell == "TRUE" || cell == "FALSE";
                }
            }
        }
        missing.retain(|&(_, column)| Some(column) != id && is_all_quoted.get(column) == Some(&true));
        missing.into_iter().for_each(|(place, column)| self.rows[place].cells[column] = "n/a".into());
    }

    /// The cells on a row's first line as they stand in the text, each with the separator after it.
    pub fn written(&self, row: &Row) -> impl Iterator<Item = &str> {
        let (line, mut is_quoted) = (self.source.text[row.start..].lines().next().unwrap_or_default(), false);
        line.split_inclusive(move |c: char| {
            is_quoted ^= c == '"';
            c == char::from(self.separator) && !is_quoted
        })
    }

    /// Reports all of `slips` in one run.
    pub fn refuse_all<T>(&self, mut slips: impl Iterator<Item = T>, fault: impl FnMut(T) -> Fault) -> Result<()> {
        let listed: Vec<Fault> = slips.by_ref().take(MAX_NOTES).map(fault).collect();
        if listed.is_empty() { Ok(()) } else { Err(Error::Invalid(Faults { listed, unlisted: slips.count() })) }
    }

    pub fn column(&self, names: Names) -> Option<usize> {
        self.header.column(names)
    }

    /// A fault of one cell, or with no `column` of the row.
    pub fn place(&self, row: &Row, column: Option<usize>, message: impl Into<String>) -> Fault {
        let mut cells = self.written(row);
        let start = row.start + cells.by_ref().take(column.unwrap_or(0)).map(str::len).sum::<usize>();
        let length = cells.next().map_or(0, |cell| cell.trim_end_matches(char::from(self.separator)).len());
        self.source.fault(start..start + length, message)
    }

    pub fn fault(&self, row: &Row, column: Option<usize>, message: impl Into<String>) -> Error {
        self.place(row, column, message).into()
    }

    /// Reads a row's colour, from one column or from three.
    pub fn color_reader(&self) -> impl Fn(&Row) -> Result<Option<Rgba>> {
        let (whole_color, channels) = (self.column(COLOR), CHANNELS.map(|names| self.column(names)));
        let channel = |cell: &str| whole(cell).parse::<u8>().ok();
        move |row| {
            let parts: Vec<&str> = match row.value(whole_color) {
                Some(text) => text.split([' ', ',', ';', '(', ')', '{', '}']).filter(|part| !part.is_empty()).collect(),
                None => channels.iter().filter_map(|&column| row.value(column)).collect(),
            };
            let color = match parts[..] {
                [] => return Ok(None),
                [hex] if row.value(whole_color).is_some() => {
                    format!("#{}", hex.trim_start_matches(['#', 'x'])).parse().ok()
                }
                [red, green, blue] => match [red, green, blue].map(channel) {
                    [Some(red), Some(green), Some(blue)] => Some(Rgba([red, green, blue, 255])),
                    _ => None,
                },
                _ => None,
            };
            color.map(Some).ok_or_else(|| {
                let is_bad = |column: &Option<usize>| row.get(*column).and_then(channel).is_none();
                let column =
                    row.value(whole_color).map_or(channels.into_iter().find(is_bad).flatten(), |_| whole_color);
                let advice = "give #rrggbb, or three numbers from 0 to 255";
                self.fault(row, column, format!("`{}` is not a colour: {advice}", parts.join(" ")))
            })
        }
    }
}

/// The rows that are neither empty nor comments.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten().filter_map(move |record| {
        let rest = text[record.position()?.byte() as usize..].trim_start_matches('\n');
        // A quoted cell with a space before it comes with its quotation marks.
        let trimmed = |cell: &str| {
            let inner = cell.trim().strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
            inner.filter(|_| cell.starts_with(' ')).unwrap_or(cell).trim().to_owned()
        };
        let cells: Vec<String> = record.iter().map(trimmed).collect();
        let is_comment =
            cells[0].starts_with('#') && (cells.len() == 1 || cells[0].len() < 7 || cells[0].parse::<Rgba>().is_err());
        (!is_comment && cells.iter().any(|cell| !cell.is_empty()))
            .then_some(Row { start: text.len() - rest.len(), cells })
    })
}
